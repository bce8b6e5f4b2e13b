//! The keys that name a model or an image.

use std::path::{Path, PathBuf};

use super::settings::Scene;
use super::typed_key::Key;
use crate::scene::key;

impl Scene {
    pub(crate) fn files(&self) -> impl Iterator<Item = (Key<Option<PathBuf>>, &Path)> {
        let of_objects = self.objects.iter().enumerate().flat_map(|(index, object)| {
            let model = object.file.as_deref().map(|path| (key!(objects[index].file), path));
            [model, object.texture.as_deref().map(|path| (key!(objects[index].texture), path))]
        });
        let others =
            [(key!(sky.file), &self.sky.file), (key!(wave.picture.file), &self.wave.picture.file)];
        of_objects.chain(others.map(|(key, path)| Some((key, path.as_deref()?)))).flatten()
    }
}
