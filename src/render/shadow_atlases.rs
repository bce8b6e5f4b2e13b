//! Keeps the latest shadow maps, so that an orbit does not draw them again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use crate::core::Size;
use crate::gpu::{Format, Framebuffer, Gpu};
use crate::scene::{LightView, ResolvedScene};

/// One for each side of a comparison.
const KEPT: usize = 2;

/// All that the depths depend on.
#[derive(Clone)]
pub struct AtlasKey {
    pub resolved: Arc<ResolvedScene>,
    pub views: Vec<LightView>,
    pub size: Size,
}

impl PartialEq for AtlasKey {
    fn eq(&self, other: &Self) -> bool {
        let detail = |key: &Self| {
            (key.resolved.scene.phong.segments, key.resolved.scene.phong.subdivisions, key.size)
        };
        let has_same_objects = || {
            Arc::ptr_eq(&self.resolved, &other.resolved)
                || self.resolved.has_objects_of(&other.resolved)
        };
        self.views == other.views && detail(self) == detail(other) && has_same_objects()
    }
}

/// A depth buffer whose tiles are the maps.
pub struct Atlas {
    key: AtlasKey,
    pub depths: Framebuffer,
    pub draws_done: Cell<usize>,
}

#[derive(Default)]
pub struct ShadowAtlases(RefCell<Vec<Rc<Atlas>>>);

impl ShadowAtlases {
    /// It holds only until the next call, which may take over its framebuffer.
    pub fn get(&self, gpu: &Gpu, key: &AtlasKey) -> Result<Rc<Atlas>> {
        let mut kept = self.0.borrow_mut();
        let atlas = match kept.iter().position(|atlas| atlas.key == *key) {
            Some(index) => kept.remove(index),
            None => {
                let others = kept.len().min(KEPT - 1);
                let spare = kept
                    .drain(others..)
                    .map(|old| old.depths.clone())
                    .find(|old| old.size == key.size);
                let depths =
                    spare.map_or_else(|| gpu.framebuffer(key.size, &[Format::Depth]), Ok)?;
                Rc::new(Atlas { key: key.clone(), depths, draws_done: 0.into() })
            }
        };
        kept.insert(0, atlas.clone());
        Ok(atlas)
    }

    /// After an error, a draw that was queued may never have been made.
    pub fn forget(&self) {
        self.0.take();
    }
}
