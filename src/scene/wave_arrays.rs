//! Reads a tank's files, and works out its starting heights and its maps. An edit redoes only what it changes.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_cache::{FileCache, borrow, unreadable};
use super::rules::{self, RuleViolation};
use super::settings::Scene;
use super::speeds::{Maps, Paint};
use super::start::Start;
use super::wave::WaveArrays;
use crate::io::{Array, TextureFile};
use crate::scene::key;

/// What is known for `key`, or else what `make` gives. It is noted in `used`.
fn remembered<K: PartialEq, T: Clone>(
    key: K,
    known: &[(K, T)],
    used: &mut Vec<(K, T)>,
    make: impl FnOnce(&K) -> Result<T, RuleViolation>,
) -> Result<T, RuleViolation> {
    let same = known.iter().find(|(other, _)| *other == key).map(|(_, value)| value.clone());
    let value = same.map_or_else(|| make(&key), Ok)?;
    used.push((key, value.clone()));
    Ok(value)
}

impl WaveArrays {
    pub(super) fn of(
        scene: &Scene,
        known: &FileCache,
        used: &mut FileCache,
    ) -> Result<Self, RuleViolation> {
        let wave = &scene.wave;
        let mut array = |key: &str, path: &Option<PathBuf>| {
            let read = |path| {
                borrow(path, &known.arrays, &mut used.arrays, || Array::read(path).map(Arc::new))
            };
            let array =
                path.as_deref().map(read).transpose().map_err(|error| unreadable(key, error))?;
            // A string's array needs only one axis.
            Ok(array.map(|array| match *array.shape() {
                [columns] if wave.is_string() => {
                    Array::new(vec![1, columns], array.values().into()).into()
                }
                _ => array,
            }))
        };
        let mut arrays = Self {
            initial: array(&key!(wave.initial), &wave.initial)?,
            speed_map: array(&key!(wave.speed_map), &wave.speed_map)?,
            ..Self::default()
        };
        rules::check_arrays(scene, &arrays)?;
        arrays.speeds_of_files = arrays.speed_map.clone();
        let read =
            |path| borrow(path, &known.textures, &mut used.textures, || TextureFile::read(path));
        let picture = wave.picture.file.as_deref().map(read).transpose();
        let picture = picture.map_err(|error| unreadable(&key!(wave.picture.file), error))?;
        if let Some(paint) = Paint::of(wave).filter(|_| scene.has_water()) {
            let (of_files, maps) = remembered(paint, &known.painted, &mut used.painted, |_| {
                rules::check_painting(wave)?;
                let image = picture.as_ref().map(|file| &*file.image);
                let of_files = Maps::of_files(wave, arrays.speed_map.clone(), image);
                Ok((of_files.clone(), Maps::painted(wave, of_files.as_ref())))
            })?;
            arrays.speeds_of_files = of_files.map(|maps| maps.speeds);
            (arrays.speed_map, arrays.boundary_map) = (Some(maps.speeds), maps.boundaries);
        }
        if let Some(start) = Start::of(wave).filter(|_| scene.has_water()) {
            arrays.initial = Some(remembered(start, &known.starts, &mut used.starts, |start| {
                let heights = start.heights(arrays.initial.as_deref()).map(Arc::new);
                heights
                    .map_err(|why| RuleViolation::new(&[&key!(wave.start), &key!(wave.modes)], why))
            })?);
        }
        rules::check_substeps(wave, &arrays).map(|()| arrays)
    }
}
