//! A pixel of the Phong view.

use serde::Serialize;

use super::stages::{Coverage, DepthTests, ShadowTest, VertexPath};
use crate::core::Vec3;
use crate::render::explain::{LightingTerms, Microfacets, Records, Terms, TextureLookup, Triple};
use crate::scene::Scene;

#[derive(Clone, Debug, Serialize)]
pub struct Fragment {
    pub color: Triple,
    /// Zero for the background.
    pub normal: Triple,
    pub terms: Terms,
    /// The object's place in the scene's list.
    pub object: Option<usize>,
    pub position: Option<Triple>,
    /// The lighting behind the colour: this pixel's own, its triangle's (flat), or that of the
    /// vertex with the most weight (Gouraud).
    pub shading: Option<LightingTerms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microfacets: Option<Microfacets>,
    /// Of a model's surface that can be seen through: the share of the pixel that it covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alpha: Option<f64>,
    /// Counted within its object. An endless plane has none.
    pub triangle: Option<u32>,
    /// These four are there for the stage that `inspect.stage` asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertex: Option<VertexPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<DepthTests>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shadows: Vec<ShadowTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texture: Option<TextureLookup>,
    /// The triangle's vertices.
    pub corners: Vec<ShadedVertex>,
    /// The highlight for an eye from -90 to 90 degrees off the normal, in the plane of N and L,
    /// with the light on the negative side.
    #[serde(skip)]
    pub lobe: Vec<f32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ShadedVertex {
    pub position: Triple,
    pub weight: f64,
    /// `None` with per-pixel shading, which lights no vertices.
    pub color: Option<Triple>,
}

impl Fragment {
    /// `blended` is the pixel, if it holds more than this fragment.
    pub fn read(records: &Records, scene: &Scene, blended: Option<Vec3>) -> Self {
        let eye = scene.eye();
        let color = blended.or(records.first("shaded")).unwrap_or(records.triple("pixel").into());
        let (own, corners) = records.split("corner");
        let heaviest = corners
            .iter()
            .max_by(|a, b| a.number("corner_weight").total_cmp(&b.number("corner_weight")));
        let shading =
            LightingTerms::read(&own, eye).or_else(|| LightingTerms::read(heaviest?, eye));
        let corner = |records: &Records| ShadedVertex {
            position: (Vec3::from(records.triple("corner")) + eye).into(),
            weight: records.number("corner_weight"),
            color: records.first("corner_color").map(Into::into),
        };
        Self {
            color: color.into(),
            normal: own.triple("normal"),
            terms: Terms::read(&own, color),
            object: own.first("object").map(|index| index.x as usize),
            position: own.first("P").map(|position| (position + eye).into()),
            corners: corners.iter().map(corner).collect(),
            microfacets: heaviest.and_then(Microfacets::read).or_else(|| Microfacets::read(&own)),
            alpha: own
                .first("alpha")
                .or(own.first("transmitted").map(|_| Vec3::unit_x()))
                .map(|alpha| alpha.x),
            triangle: None,
            vertex: None,
            coverage: None,
            depth: None,
            shadows: Vec::new(),
            texture: None,
            lobe: Vec::new(),
            shading,
        }
    }

    /// Whether the colour is a blend of three different vertices' light.
    pub fn is_blended(&self) -> bool {
        let at = self.shading.as_ref().map(|shading| shading.at);
        self.corners.iter().any(|corner| corner.color.is_some() && Some(corner.position) == at)
    }
}
