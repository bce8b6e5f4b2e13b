//! Moving, turning and scaling an object with the pointer. Each result is worked out from where the drag
//! began, and rounded, so that the scene's file reads well.

use std::sync::Arc;

use cgmath::{AbsDiffEq, Deg, InnerSpace, Matrix3, Matrix4, SquareMatrix};

use super::placing::level_surfaces;
use crate::core::{Pinhole, Vec3, linear_part, round_step, rounded, snapped, transformed};
use crate::io::Model;
use crate::scene::{
    Edit, Instance, ItemId, ItemKind, Light, Object, ResolvedScene, Shape, rotation_by,
};

/// The angle that turning snaps to, in degrees.
const ANGLE_STEP: f64 = 15.0;

/// The part of an object or of its handles that is held. The axes are numbered from X.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// Slides it over the surface that it stands on, or else across the picture.
    Body,
    /// These two go by the world's axes.
    Along(usize),
    About(usize),
    /// Along one of its own axes.
    Stretch(usize),
    Resize,
}

/// An object as it was when it was taken hold of. A point light counts as an object with no size.
#[derive(Clone)]
pub struct Transform {
    pub item: ItemId,
    object: Object,
    model: Option<Arc<Model>>,
    /// What acts on it after its `position`.
    outer: Matrix4<f64>,
    pinhole: Pinhole,
    /// The length of a handle, in the world.
    pub reach: f64,
}

impl Transform {
    /// `handle` is the length of a handle in pixels.
    pub fn of(
        world: &ResolvedScene,
        lights: &[Light],
        item: ItemId,
        pinhole: Pinhole,
        handle: f64,
    ) -> Option<Self> {
        let (object, model, outer) = match item.kind {
            ItemKind::Object => {
                let instance = world.instance(item.index)?;
                (instance.object.clone(), instance.model.cloned(), instance.outer)
            }
            ItemKind::Light => {
                let position = lights.get(item.index).filter(|light| !light.hidden)?.position?;
                (
                    Object { position, scale: [0.0; 3], ..Object::default() },
                    None,
                    Matrix4::identity(),
                )
            }
            _ => return None,
        };
        let mut transform = Self { item, object, model, outer, pinhole, reach: 0.0 };
        transform.reach = handle * pinhole.pixel_size(pinhole.depth(transform.instance().centre()));
        (transform.reach > 0.0).then_some(transform)
    }

    pub fn instance(&self) -> Instance<'_> {
        self.instance_of(&self.object)
    }

    fn instance_of<'a>(&'a self, object: &'a Object) -> Instance<'a> {
        Instance {
            index: self.item.index,
            object,
            model: self.model.as_ref(),
            texture: None,
            outer: self.outer,
        }
    }

    /// The direction that a handle points in, or turns about.
    pub fn axis(&self, grip: Grip) -> Vec3 {
        match grip {
            Grip::Along(axis) | Grip::About(axis) => Matrix3::identity()[axis],
            Grip::Stretch(axis) => self.instance().axes()[axis],
            Grip::Body | Grip::Resize => self.pinhole.forward,
        }
    }

    /// The edits for a drag of `grip` from one pixel to another.
    pub fn edits(
        &self,
        world: &ResolvedScene,
        grip: Grip,
        [from, to]: [[f64; 2]; 2],
        snaps: bool,
    ) -> Option<Vec<Edit>> {
        let (key, mut new) = (self.item.key::<Object>(), self.object.clone());
        let step = round_step(self.reach / if snaps { 5.0 } else { 50.0 });
        let changed = match grip {
            Grip::Body | Grip::Along(_) => {
                let position = self.moved(world, grip, [from, to], step, snaps)?;
                return Some(vec![key.position().to(self.as_position(position, step / 100.0)?)]);
            }
            Grip::About(axis) => {
                let angle =
                    snapped(self.angle(grip, from, to)?, if snaps { ANGLE_STEP } else { 1.0 });
                new.rotation = self.turned(axis, angle)?;
                key.rotation().to(new.rotation)
            }
            Grip::Stretch(_) | Grip::Resize => {
                new.scale = self.scaled(grip, from, to, step)?;
                key.scale().to(new.scale)
            }
        };
        // It turns and grows about its centre, but one that stands on a surface stays on it.
        let mut shift = self.instance().centre() - self.instance_of(&new).centre();
        if let Some((old, [low, _])) = self.foot(world).zip(self.instance_of(&new).bounds()) {
            shift.y = old.y - low.y;
        }
        let position = self.as_position(
            (self.origin() + shift).map(|along| self.exactly(along)),
            1e-5 * self.reach,
        )?;
        let has_moved = shift.magnitude() > 1e-9 * self.reach;
        Some(vec![changed, key.position().to(if has_moved { position } else { new.position })])
    }

    /// Where its `position` lies in the world.
    fn origin(&self) -> Vec3 {
        transformed(&self.outer, self.object.position.into())
    }

    /// The reverse, to within so much of the world's length.
    fn as_position(&self, origin: Vec3, fineness: f64) -> Option<[f64; 3]> {
        if self.outer == Matrix4::identity() {
            return Some(origin.into());
        }
        let fineness = fineness / self.outer.determinant().abs().cbrt();
        Some(
            transformed(&self.outer.invert()?, origin).map(|along| rounded(along, fineness)).into(),
        )
    }

    /// Fine enough for faces that meet to count as touching.
    fn exactly(&self, length: f64) -> f64 {
        rounded(
            length,
            1e-5 * self.instance().radius().filter(|&radius| radius > 0.0).unwrap_or(self.reach),
        )
    }

    /// How far the pointer has moved, at the depth of its centre.
    fn across_picture(&self, from: [f64; 2], to: [f64; 2]) -> Vec3 {
        let depth = self.pinhole.depth(self.instance().centre());
        self.pinhole.unproject(to, depth) - self.pinhole.unproject(from, depth)
    }

    fn lowest_point(&self) -> Option<Vec3> {
        let (centre, [low, _]) = (self.instance().centre(), self.instance().bounds()?);
        (self.item.kind == ItemKind::Object).then(|| Vec3::new(centre.x, low.y, centre.z))
    }

    /// The surfaces that are under a point, or just over it.
    fn surfaces_at(&self, world: &ResolvedScene, point: Vec3, above: f64) -> Vec<Vec3> {
        level_surfaces(
            world,
            point + Vec3::unit_y() * above,
            -Vec3::unit_y(),
            Some(self.item.index),
        )
    }

    /// Its lowest point, if that lies on a surface.
    fn foot(&self, world: &ResolvedScene) -> Option<Vec3> {
        let (foot, slack) = (self.lowest_point()?, 0.02 * self.reach);
        self.surfaces_at(world, foot, slack)
            .first()
            .filter(|under| under.y > foot.y - slack)
            .map(|_| foot)
    }

    /// How far along an axis through the centre the pointer's ray comes nearest to it.
    fn distance_along(&self, axis: Vec3, pixel: [f64; 2]) -> Option<f64> {
        let (start, ray) = self.pinhole.ray(pixel);
        let (ray, offset) = (ray.normalize(), start - self.instance().centre());
        let cosine = ray.dot(axis);
        let along = (offset.dot(axis) - cosine * offset.dot(ray)) / (1.0 - cosine * cosine);
        (along.is_finite() && (axis * along - offset).dot(ray) > 0.0).then_some(along)
    }

    fn moved(
        &self,
        world: &ResolvedScene,
        grip: Grip,
        [from, to]: [[f64; 2]; 2],
        step: f64,
        snaps: bool,
    ) -> Option<Vec3> {
        let (old, pinhole) = (self.origin(), &self.pinhole);
        let on_grid = |shift: Vec3| {
            old.zip(shift, |old, by| if by == 0.0 { old } else { snapped(old + by, step) })
        };
        if let Grip::Along(axis) = grip {
            let way = self.axis(grip);
            let shift = way * (self.distance_along(way, to)? - self.distance_along(way, from)?);
            let rest = self.lowest_point().filter(|_| snaps && axis == 1).and_then(|foot| {
                let under = *self.surfaces_at(world, foot + shift, step).first()?;
                (under.y > foot.y + shift.y - step).then(|| self.exactly(old.y + under.y - foot.y))
            });
            return Some(rest.map_or(on_grid(shift), |y| Vec3 { y, ..old }));
        }
        let Some(foot) = self.foot(world) else {
            return Some(on_grid(self.across_picture(from, to)));
        };
        let [x, y] = pinhole.project(foot)?;
        let pixel = [x + to[0] - from[0], y + to[1] - from[1]];
        let landing = self.landing(world, pinhole.ray(pixel)).or(pinhole.on_level(pixel, foot.y))?;
        // Near the horizon, a pixel would take it out of sight.
        (pinhole.depth(landing) < 10.0 * pinhole.depth(foot)).then(|| Vec3 {
            y: self.exactly(old.y + landing.y - foot.y),
            ..on_grid(landing - foot)
        })
    }

    /// The surface that a ray from the eye points at. Pointed at the side of a box, it climbs on top.
    fn landing(&self, world: &ResolvedScene, (eye, ray): (Vec3, Vec3)) -> Option<Vec3> {
        let level = level_surfaces(world, eye, ray, Some(self.item.index)).first().copied();
        let is_box = |one: &Instance| {
            one.object.shape == Shape::Box && !world.moves_with(one.index, self.item.index)
        };
        let on_top = world.cast(eye, ray, is_box).first().and_then(|hit| {
            let (side, other) = (eye + ray * hit.t, world.instance(hit.index)?);
            let is_in_front = level.is_none_or(|level| (level - side).dot(ray) > 1e-6 * hit.t);
            let top = other
                .bounds()
                .filter(|_| is_in_front && hit.normal.dot(side - other.centre()) > 0.0)?[1]
                .y;
            let within = Vec3 { y: top, ..side - hit.normal * 0.3 * self.reach };
            self.surfaces_at(world, within, 0.02 * self.reach).first().copied()
        });
        on_top.or(level)
    }

    /// In degrees.
    fn angle(&self, grip: Grip, from: [f64; 2], to: [f64; 2]) -> Option<f64> {
        let (axis, sight) = (self.axis(grip), self.pinhole.sight_of(self.instance().centre()));
        if axis.dot(sight.normalize()).abs() < 0.25 {
            // A ring that is seen edge on is rolled along its near side.
            let moved = self.across_picture(from, to);
            return Some((moved.dot(sight.cross(axis).normalize()) / self.reach).to_degrees());
        }
        let spoke = |pixel| {
            let (start, ray) = self.pinhole.ray(pixel);
            let to_centre = self.instance().centre() - start;
            let t = to_centre.dot(axis) / ray.dot(axis);
            (t > 0.0 && t.is_finite()).then(|| ray * t - to_centre)
        };
        let (from, to) = (spoke(from)?, spoke(to)?);
        Some(from.cross(to).dot(axis).atan2(from.dot(to)).to_degrees())
    }

    /// The three angles of `rotation`, after a turn about one of the world's axes.
    fn turned(&self, axis: usize, degrees: f64) -> Option<[f64; 3]> {
        // The same turn in its parent's space, where a mirroring reverses it.
        let outer = linear_part(&self.outer);
        let about = outer.invert()?[axis].normalize() * outer.determinant().signum();
        let turn =
            Matrix3::from_axis_angle(about, Deg(degrees)) * rotation_by(self.object.rotation);
        let mut simple = self.object.rotation;
        simple[axis] = rounded((simple[axis] + degrees + 180.0).rem_euclid(360.0) - 180.0, 1e-3);
        if rotation_by(simple).abs_diff_eq(&turn, 1e-4) {
            return Some(simple);
        }
        let level = turn.x.x.hypot(turn.x.y);
        // At a quarter turn about Y, the other two axes coincide.
        let [x, z] = match level > 1e-6 {
            true => [turn.y.z.atan2(turn.z.z), turn.x.y.atan2(turn.x.x)],
            false => [(-turn.z.y).atan2(turn.y.y), 0.0],
        };
        Some([x, (-turn.x.z).atan2(level), z].map(|angle| rounded(angle.to_degrees(), 0.01)))
    }

    fn scaled(&self, grip: Grip, from: [f64; 2], to: [f64; 2], step: f64) -> Option<[f64; 3]> {
        let (mut scale, way) = (self.object.scale, self.axis(grip));
        let Grip::Stretch(axis) = grip else {
            let moved = self.across_picture(from, to);
            let factor = (0.5 * moved.dot(self.pinhole.right + self.pinhole.up) / self.reach).exp();
            return Some(scale.map(|part| rounded(part * factor, (part * factor).abs() / 20.0)));
        };
        let factor = (self.distance_along(way, to)? / self.distance_along(way, from)?).max(0.0);
        let step =
            round_step(step / self.instance().unit() / self.outer.determinant().abs().cbrt())
                .min(round_step(scale[axis].abs()));
        scale[axis] = snapped(scale[axis].abs() * factor, step).max(step).copysign(scale[axis]);
        Some(scale)
    }
}
