//! The lighting equation at one point, as `glsl/lib/lighting.glsl` worked it out.

use cgmath::{ElementWise, Zero};
use serde::Serialize;

use super::records::{Records, Triple};
use crate::core::Vec3;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Terms {
    /// The background counts as emission.
    pub emission: Triple,
    pub ambient: Triple,
    pub diffuse: Triple,
    pub specular: Triple,
    /// The sky's parts of `diffuse` and `specular`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of_sky: Option<[Triple; 2]>,
    /// What the four leave unexplained: what shows through the surface, a wireframe's ink, or whatever an edited shader adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Triple>,
}

impl Terms {
    /// `total` is what they should add up to.
    pub fn read(records: &Records, total: Vec3) -> Self {
        let alpha = records.first("alpha").map_or(1.0, |alpha| alpha.x);
        let [emission, ambient, diffuse, specular, sky_diffuse, sky_specular] =
            ["emission", "ambient", "diffuse", "specular", "sky_diffuse", "sky_specular"]
                .map(|name| Vec3::from(records.triple(name)) * alpha);
        let terms = [emission, ambient, diffuse + sky_diffuse, specular + sky_specular];
        let other = beyond_rounding(total - terms.iter().sum::<Vec3>(), total);
        let of_sky = (!(sky_diffuse + sky_specular).is_zero())
            .then_some([sky_diffuse.into(), sky_specular.into()]);
        let [emission, ambient, diffuse, specular] = terms.map(Into::into);
        Self { emission, ambient, diffuse, specular, of_sky, other }
    }
}

/// `rest`, unless it is only the rounding of `total`.
pub fn beyond_rounding(rest: Vec3, total: Vec3) -> Option<Triple> {
    (0..3).any(|part| rest[part].abs() > 1e-5 * total[part].abs().max(1.0)).then(|| rest.into())
}

#[derive(Clone, Debug, Serialize)]
pub struct LightingTerms {
    /// Where the light was worked out, in the world.
    pub at: Triple,
    pub n: Triple,
    pub v: Triple,
    pub surface_color: Triple,
    /// 1 - mirror - glass.
    pub matte: f64,
    pub ambient: f64,
    pub diffuse: f64,
    pub specular: f64,
    pub shininess: f64,
    pub lights: Vec<LightTerm>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LightTerm {
    pub light: usize,
    /// What arrives, after any falloff.
    pub color: Triple,
    pub l: Triple,
    /// These three are unknown if an edited shader no longer marks them.
    pub r: Option<Triple>,
    pub h: Option<Triple>,
    /// R.V or N.H.
    pub cosine: Option<f64>,
    pub n_dot_l: f64,
    /// The cosine to the power of the shininess.
    pub highlight: f64,
    /// Whether the surface faces the light and nothing blocks it.
    pub lit: bool,
    /// The share of it that a shadow map lets through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unshadowed: Option<f64>,
    /// On microfacets: pi * f * N.L.
    #[serde(skip)]
    response: Option<Vec3>,
}

impl LightingTerms {
    /// `None` where no lighting was worked out, as for the background. `eye` undoes the shaders' shift.
    pub fn read(records: &Records, eye: Vec3) -> Option<Self> {
        let [ambient, diffuse, specular] = records.triple("strengths");
        Some(Self {
            at: (records.first("lit_at")? + eye).into(),
            n: records.triple("N"),
            v: records.triple("V"),
            surface_color: records.triple("color"),
            matte: records.number("matte"),
            ambient,
            diffuse,
            specular,
            shininess: records.number("shininess"),
            lights: records.split("light").1.iter().map(LightTerm::read).collect(),
        })
    }

    /// The light that `inspect.light` picks, or the last if there are fewer.
    pub fn chosen_light(&self, light: u32) -> Option<&LightTerm> {
        self.lights.get(light as usize).or(self.lights.last())
    }
}

impl LightTerm {
    /// What it adds to the colour of the surface that `records` are of.
    pub fn added_to(&self, records: &Records) -> Vec3 {
        let [diffuse, specular] =
            ["diffuse_response", "specular_response"].map(|name| Vec3::from(records.triple(name)));
        let reflected = self.response.unwrap_or(diffuse * self.n_dot_l + specular * self.highlight);
        if self.lit { reflected.mul_element_wise(Vec3::from(self.color)) } else { Vec3::zero() }
    }

    fn read(records: &Records) -> Self {
        // The model that is not in use runs first, and marks a cosine of its own.
        let (_, in_use) = records.split("other_model");
        Self {
            light: records.number("light") as usize,
            color: records.triple("light_color"),
            l: records.triple("L"),
            r: records.first("R").map(Into::into),
            h: records.first("H").map(Into::into),
            cosine: in_use
                .first()
                .unwrap_or(records)
                .first("highlight_cosine")
                .map(|cosine| cosine.x),
            n_dot_l: records.number("lambert"),
            highlight: records.number("shine"),
            lit: records.number("lit") != 0.0,
            unshadowed: records.first("shadow_test").map(|test| test.z),
            response: records.first("light_response"),
        }
    }
}
