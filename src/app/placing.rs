//! Adding an object or a light where it will be seen, and finding what an object stands on.

use std::sync::Arc;

use cgmath::InnerSpace;

use super::materials::{COLORS, PRIMARIES};
use crate::core::{Pinhole, Vec3, color, round_step, rounded, snapped};
use crate::io::Model;
use crate::scene::{
    Document, Edit, Instance, ItemId, ItemKind, Light, Object, ResolvedScene, Shape,
};

/// Each of these triangles would be tested at every move of the pointer.
const MOST_TRIANGLES_TO_STAND_ON: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Addition {
    Shape(Shape),
    PointLight,
    DistantLight,
}

pub const ADDITIONS: [(&str, Addition); 8] = [
    ("Sphere", Addition::Shape(Shape::Sphere)),
    ("Box", Addition::Shape(Shape::Box)),
    ("Quad", Addition::Shape(Shape::Quad)),
    ("Triangle", Addition::Shape(Shape::Triangle)),
    ("Knot", Addition::Shape(Shape::Knot)),
    ("Plane", Addition::Shape(Shape::Plane)),
    ("Point light", Addition::PointLight),
    ("Distant light", Addition::DistantLight),
];

/// The points at which a ray meets level surfaces that face up, the nearest first. One object is left out, with its children.
pub fn level_surfaces(
    world: &ResolvedScene,
    origin: Vec3,
    direction: Vec3,
    but: Option<usize>,
) -> Vec<Vec3> {
    let wanted = |one: &Instance| {
        but.is_none_or(|but| !world.moves_with(one.index, but))
            && one.model.is_none_or(|model| model.triangles.len() <= MOST_TRIANGLES_TO_STAND_ON)
    };
    let hits = world.cast(origin, direction, wanted).into_iter().filter(|hit| hit.normal.y > 0.99);
    hits.map(|hit| origin + direction * hit.t).collect()
}

/// Half the height of the picture at the camera's target.
fn half_view(pinhole: &Pinhole) -> f64 {
    pinhole.distance * pinhole.half_field / pinhole.focal
}

/// Where a ball of `radius` would stand clear of the rest, as its lowest point: on a surface near the
/// picture's centre if there is one.
fn free_place(world: &ResolvedScene, pinhole: &Pinhole, radius: f64) -> Vec3 {
    let spots = [0.3, 0.05, -0.2, 0.5, -0.6]
        .into_iter()
        .flat_map(|down| [0.0, 0.6, -0.6].map(|across| [1.0 + across, 1.0 + down]));
    let on_surface = spots.clone().filter_map(|spot| {
        let (start, way) = pinhole.ray(spot);
        let seen = world.cast(start, way, |_| true).into_iter().next();
        let level = seen.filter(|hit| hit.normal.y > 0.99 && hit.t < 1.6 * pinhole.distance);
        level.map(|hit| start + way * hit.t)
    });
    let afloat = spots.filter_map(|spot| match world.scene.has_water() {
        true => pinhole.on_level(spot, 0.0),
        false => Some(pinhole.unproject(spot, pinhole.distance)),
    });
    let afloat = afloat
        .map(|centre| centre.map(|along| snapped(along, radius / 5.0)) - Vec3::unit_y() * radius);
    let is_free = |foot: &Vec3| {
        let centre = foot + Vec3::unit_y() * radius;
        let way = pinhole.sight_of(centre);
        world.instances().all(|one| one.clearance(centre) > 0.98 * radius)
            && world.cast(centre - way, way, |_| true).iter().all(|hit| hit.t > 1.0)
    };
    let in_front = || pinhole.unproject([1.0; 2], 0.6 * pinhole.distance) - Vec3::unit_y() * radius;
    on_surface.chain(afloat).find(is_free).unwrap_or_else(in_front)
}

impl Addition {
    pub fn to(self, document: &Document) -> (ItemId, Edit) {
        let (scene, pinhole) = (document.scene(), document.scene().camera.pinhole([2, 2]));
        if let Self::Shape(shape) = self {
            let model = shape.built_in_model();
            // Each takes the next of the bright colours, and a floor is white.
            let (_, hex) = if shape == Shape::Plane {
                COLORS[0]
            } else {
                COLORS[2 + scene.objects.len() % (COLORS.len() - 2)]
            };
            let object = Object {
                shape,
                color: color::from_hex(hex).expect("it is a colour"),
                vertex_colors: (shape == Shape::Triangle).then_some(PRIMARIES),
                ..Object::default()
            };
            return add_object(document, shape.word(), object, model.as_ref());
        }
        // Lights take turns on the two sides, in view and in front of the target.
        let side = if scene.lights.len() % 2 == 0 { -0.55 } else { 0.55 };
        let way = pinhole.right * side + pinhole.up * (0.5 - 0.02 * scene.lights.len() as f64)
            - pinhole.forward * 0.5;
        let at = Vec3::from(scene.camera.target) + way * half_view(&pinhole);
        let is_point = self == Self::PointLight;
        let light = Light {
            name: Some(document.free_name(ItemKind::Light, if is_point { "lamp" } else { "sun" })),
            position: is_point
                .then(|| at.map(|along| rounded(along, 0.1 * half_view(&pinhole))).into()),
            direction: (!is_point).then(|| way.normalize().map(|along| rounded(along, 0.1)).into()),
            color: [if scene.lights.is_empty() { 1.0 } else { 0.5 }; 3],
            ..Light::default()
        };
        document.add(ItemKind::Light, light)
    }
}

/// Sizes `object` to suit the picture, and stands it in a free place.
pub fn add_object(
    document: &Document,
    name: &str,
    mut object: Object,
    model: Option<&Arc<Model>>,
) -> (ItemId, Edit) {
    let (world, pinhole) = (&document.sides()[0], document.scene().camera.pinhole([2, 2]));
    let radius = round_step(half_view(&pinhole) / 3.5);
    object.name = Some(document.free_name(ItemKind::Object, name));
    match Instance::alone(&object, model).half_size() {
        Some(half) => {
            let scale = radius / half.x.max(half.y).max(half.z);
            object.scale = [rounded(scale, scale / 20.0); 3];
            let (foot, placed) =
                (free_place(world, &pinhole, radius), Instance::alone(&object, model));
            let (shift, low) =
                (foot - placed.centre(), placed.bounds().map_or(0.0, |[low, _]| low.y));
            let [x, z] = [shift.x, shift.z].map(|along| snapped(along, radius / 5.0));
            object.position = [x, rounded(foot.y - low, 1e-6 * radius), z];
        }
        None => {
            let lowest = world
                .instances()
                .filter_map(|one| one.bounds())
                .map(|[low, _]| low.y)
                .reduce(f64::min);
            let level = lowest.unwrap_or(document.scene().camera.target[1] - 2.0 * radius);
            (object.position[1], object.specular) = (rounded(level, 1e-6 * radius), 0.0);
            (object.checker, object.checker_fade) = (2.0 * radius, 40.0 * radius);
            object.checker_color = color::from_hex("#a9b1c0").expect("it is a colour");
        }
    }
    document.add(ItemKind::Object, object)
}
