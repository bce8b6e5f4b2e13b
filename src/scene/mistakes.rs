//! Deliberate mistakes. One that is a wrong formula lives in `glsl/mistakes/NAME/`, as a file that
//! stands in for its namesake in `glsl/lib/`. One that is a wrong setting is made in `wrong_settings.rs`.

use super::schema::Kind;
use super::view::View;
use crate::scene::schema::settings;

/// A mistake as the screen names it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    pub key: &'static str,
    pub title: &'static str,
    pub cause: &'static str,
    pub on: bool,
}

macro_rules! mistakes {
    ($($(#[doc = $doc:literal])+ $key:ident: $title:literal in $($view:ident)|+,)+) => {
        settings! {
            pub struct Mistakes {
                $($(#[doc = $doc])+ $key: bool = false => Kind::Switch,)+
            }
        }

        impl Mistakes {
            /// Every mistake that can change a picture of `view`.
            pub fn of(&self, view: View) -> Vec<Mistake> {
                let all = [$(matches!(view, $(View::$view)|+).then_some(Mistake {
                    key: stringify!($key),
                    title: $title,
                    cause: concat!($($doc),+).trim(),
                    on: self.$key,
                }),)+];
                all.into_iter().flatten().collect()
            }
        }
    };
}

mistakes! {
    /// L keeps its length, so N.L grows with the light's distance until it is clipped to 1.
    unnormalised_light: "L is not normalised" in Phong | Trace,
    /// V is minus the eye's position, not the unit vector towards the eye, so the highlight is lost.
    wrong_view_vector: "Wrong view vector" in Phong,
    /// The diffuse strength is left out, so ambient plus diffuse passes 1 and clips to white.
    too_bright: "Too bright" in Phong | Trace | Pool,
    /// Light is worked out at the vertices alone, so a highlight between them is never seen.
    vertices_only: "Lit at the vertices only" in Phong,
    /// Normals are stretched like positions, not by the inverse transpose, so they lean the wrong way.
    wrong_normal_matrix: "Wrong normal matrix" in Phong | Trace | Pool,
    /// The highlight is added without checking N.L > 0, so a light behind the surface still shines on it.
    highlights_from_behind: "Highlights from behind" in Phong | Trace,
    /// Texture coordinates and colours are blended along the screen, with no division by w, so textures bend at each edge.
    affine_interpolation: "Affine interpolation" in Phong,
    /// Linear light goes to a screen that expects sRGB, so the middle tones are too dark.
    no_gamma: "No gamma" in Phong | Trace | Pool,
    /// Each ray goes through its pixel's top left corner, so the picture shifts by half a pixel.
    corner_sample: "Samples the corner" in Trace | Pool,
    /// The light's depth has the wrong sign, so it stands behind the objects and only crescents show.
    light_behind: "Light from behind" in Trace,
    /// A sphere's nearer root is taken even when it is negative, so spheres behind the eye show.
    near_root: "Near root only" in Trace | Pool,
    /// Values are cut down to 8 bits, not rounded, so the picture is half a level too dark.
    truncation: "Truncated to 8 bits" in Phong | Trace | Pool,
    /// New rays start on the surface, so rounding lets them hit it again and speckle it with acne.
    no_ray_offset: "No ray offset" in Trace | Pool,
    /// Drops are discs, whose hard rim excites waves too short for the grid, which ring.
    hard_rim: "Hard rim" in Wave | Pool,
    /// Neighbours are read by rolling the array, so waves leave one edge and enter at the other.
    wrapped_edges: "Edges wrap round" in Wave | Pool,
    /// A step is never split, so the shortest waves grow without end once c dt / dx passes 0.707.
    /// Magenta marks a height that has overflowed.
    no_substeps: "No substeps" in Wave | Pool,
}
