//! The panel's swatches. A finish and a colour are chosen apart.

use crate::scene::{Edit, Key, Object};

pub const COLORS: [(&str, &str); 8] = [
    ("White", "#f2f2f0"),
    ("Black", "#24262b"),
    ("Red", "#d9362b"),
    ("Orange", "#e8642c"),
    ("Yellow", "#f0c330"),
    ("Green", "#3aa655"),
    ("Blue", "#2f86c9"),
    ("Brown", "#96643c"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Matte,
    Glossy,
    Metal,
    Mirror,
    Glass,
    Glowing,
}

impl Finish {
    pub const ALL: [Self; 6] =
        [Self::Matte, Self::Glossy, Self::Metal, Self::Mirror, Self::Glass, Self::Glowing];

    /// The one that an object is most like.
    pub fn of(object: &Object) -> Self {
        match () {
            _ if object.emission != [0.0; 3] => Self::Glowing,
            _ if object.glass >= 0.5 => Self::Glass,
            _ if object.mirror >= 0.5 => Self::Mirror,
            _ if object.roughness.is_some() && object.metallic >= 0.5 => Self::Metal,
            _ if object.roughness.map_or(object.specular > 0.0, |roughness| roughness < 0.8) => {
                Self::Glossy
            }
            _ => Self::Matte,
        }
    }

    pub fn edits(self, key: &Key<Object>, object: &Object) -> Vec<Edit> {
        let [specular, shininess, mirror, glass] = match self {
            Self::Matte | Self::Glowing => [0.0, 32.0, 0.0, 0.0],
            Self::Glossy | Self::Metal => [0.5, 64.0, 0.0, 0.0],
            Self::Mirror => [0.9, 300.0, 0.9, 0.0],
            Self::Glass => [0.9, 300.0, 0.0, 1.0],
        };
        // A surface that is physically based stays so.
        let roughness = match self {
            Self::Matte | Self::Glowing => 1.0,
            Self::Glossy | Self::Metal => 0.3,
            Self::Mirror | Self::Glass => 0.0,
        };
        vec![
            key.roughness()
                .to((self == Self::Metal || object.roughness.is_some()).then_some(roughness)),
            key.metallic().to(f64::from(self == Self::Metal)),
            key.specular().to(specular),
            key.shininess().to(shininess),
            key.mirror().to(mirror),
            key.glass().to(glass),
            key.emission().to(if self == Self::Glowing { object.color } else { [0.0; 3] }),
        ]
    }
}

/// For the vertices of a new triangle.
pub const PRIMARIES: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
