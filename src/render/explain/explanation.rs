//! What is known of one pixel.

use serde::Serialize;

use super::microfacets::Microfacets;
use super::records::Triple;
use super::texture::TextureLookup;
use crate::core::Size;
use crate::render::phong::Fragment;
use crate::render::trace::RayTree;
use crate::render::wave::CellStep;
use crate::scene::{Inspect, View};

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub view: View,
    pub pixel: [u32; 2],
    pub size: Size,
    /// The same, unless the picture shows the tank's cells or the big pixels of `show.pixels`.
    pub place: [u32; 2],
    /// While comparing: 0 for A, 1 for B.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
    /// The scene's samples a pixel. The one explained is at the pixel's centre.
    pub samples: u32,
    #[serde(flatten)]
    pub detail: Detail,
    /// What the picture holds here, where that is a channel or a difference and not the colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    /// Values that an edited shader marks under names of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<(String, Triple)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    pub what: &'static str,
    pub value: Triple,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Detail {
    Phong(Box<Fragment>),
    Trace(RayTree),
    Wave(Box<CellStep>),
}

impl Explanation {
    pub fn fragment(&self) -> Option<&Fragment> {
        match &self.detail {
            Detail::Phong(surface) => Some(surface),
            _ => None,
        }
    }

    pub fn deepest_bounce(&self) -> u32 {
        match &self.detail {
            Detail::Trace(tree) => tree.deepest_bounce(),
            _ => 0,
        }
    }

    /// Those of the fragment, or of what the ray `inspect.ray` hits.
    pub fn microfacets(&self, inspect: &Inspect) -> Option<&Microfacets> {
        match &self.detail {
            Detail::Phong(surface) => surface.microfacets.as_ref(),
            Detail::Trace(tree) => tree.rays.get(inspect.ray as usize)?.microfacets.as_ref(),
            Detail::Wave(_) => None,
        }
    }

    /// Likewise.
    pub fn texture(&self, inspect: &Inspect) -> Option<&TextureLookup> {
        match &self.detail {
            Detail::Phong(surface) => surface.texture.as_ref(),
            Detail::Trace(tree) => tree.rays.get(inspect.ray as usize)?.texture.as_ref(),
            Detail::Wave(_) => None,
        }
    }

    /// The object that shows at the pixel.
    pub fn object(&self) -> Option<usize> {
        match &self.detail {
            Detail::Phong(surface) => surface.object,
            Detail::Trace(tree) => tree.rays.first()?.object,
            Detail::Wave(_) => None,
        }
    }
}
