//! The affine transforms that an object's matrix is made of.

use cgmath::{Deg, Matrix3, Matrix4};

use super::schema::{COORDINATE, Kind, between};
use crate::scene::schema::settings;

pub const ANGLES: Kind = Kind::Vector(3, between(-1e6, 1e6).slider(-180.0, 180.0).named("°"));

settings! {
    pub struct TransformStep {
        /// Moves it so far.
        translate: Option<[f64; 3]> = None => Kind::Vector(3, COORDINATE.slider(-4.0, 4.0)),
        /// Turns it about the origin: degrees about the fixed X, Y and Z axes, in that order.
        rotate: Option<[f64; 3]> = None => ANGLES,
        /// Stretches it away from the origin.
        scale: Option<[f64; 3]> = None => Kind::Scale,
    }
}

pub fn rotation_by(degrees: [f64; 3]) -> Matrix3<f64> {
    let [x, y, z] = degrees.map(Deg);
    Matrix3::from_angle_z(z) * Matrix3::from_angle_y(y) * Matrix3::from_angle_x(x)
}

/// One factor of a product of matrices, with its letter.
pub type Factor = (&'static str, Matrix4<f64>);

impl TransformStep {
    /// In the order in which they act. An entry of `transforms` has just one.
    pub fn factors(&self) -> impl Iterator<Item = Factor> + use<> {
        let scale = self.scale.map(|[x, y, z]| ("S", Matrix4::from_nonuniform_scale(x, y, z)));
        let rotate = self.rotate.map(|degrees| ("R", rotation_by(degrees).into()));
        let translate = self.translate.map(|way| ("T", Matrix4::from_translation(way.into())));
        [scale, rotate, translate].into_iter().flatten()
    }
}
