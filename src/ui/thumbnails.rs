//! The gallery's small pictures. `docs/gallery.sh` draws them.

use std::collections::HashMap;

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use include_dir::{Dir, include_dir};

static THUMBNAILS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/thumbnails");

pub fn thumbnail(name: &str) -> Option<image::RgbImage> {
    Some(
        image::load_from_memory(THUMBNAILS.get_file(format!("{name}.webp"))?.contents())
            .ok()?
            .into_rgb8(),
    )
}

/// Each is decoded when it first scrolls into view.
#[derive(Default)]
pub struct Thumbnails(HashMap<&'static str, Option<TextureHandle>>);

impl Thumbnails {
    pub fn get(&mut self, ctx: &Context, name: &'static str) -> Option<TextureId> {
        let load = || {
            let image = thumbnail(name)?;
            let size = [image.width(), image.height()].map(|side| side as usize);
            Some(ctx.load_texture(name, ColorImage::from_rgb(size, &image), TextureOptions::LINEAR))
        };
        self.0.entry(name).or_insert_with(load).as_ref().map(TextureHandle::id)
    }
}
