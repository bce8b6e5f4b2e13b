//! The picture as the pointer meets it: what lies under a point, and what moving that means.

use egui::{Context, Pos2};

use super::command::Command;
use super::lights::{self, Handle};
use super::room::Room;
use super::tools::{Hold, Which};
use crate::explain;
use crate::geometry::{self, Chart, Lens, Size, Vec3, distance};
use crate::scene::{Camera, CompareMode, Drop, Edit, Object, Profile, Scene, Shape, View};

/// How near the pointer must be to take hold of the wipe or the inspected pixel, in points.
const REACH: f32 = 13.0;

pub struct Surface<'a> {
    pub ctx: &'a Context,
    pub room: &'a Room,
    pub size: Size,
}

/// Something that can be dragged.
#[derive(Clone, Copy)]
pub enum Grip {
    Light(Handle),
    Spot,
    Wipe,
    Thing(Which, Hold),
    /// A sphere in the pool, and the way from the pointer to its centre.
    Ball(usize, Vec3),
}

/// The centre of the picture's pixel under a point of egui's.
pub fn pixel_at(ctx: &Context, point: Pos2) -> [f64; 2] {
    // The pointer stands on a pixel's corner, where rounding could tip it into the one before.
    [point.x, point.y].map(|along| (f64::from(along * ctx.pixels_per_point()) + 0.01).floor() + 0.5)
}

impl Surface<'_> {
    pub fn scene(&self) -> &Scene {
        self.room.scene()
    }

    pub fn pixel(&self, point: Pos2) -> [f64; 2] {
        pixel_at(self.ctx, point)
    }

    pub fn lens(&self) -> Lens {
        Lens::shown(self.scene(), self.size)
    }

    pub fn chart(&self) -> Chart {
        Chart::new(self.scene(), self.size)
    }

    /// The point of the level water under `point`, in the tank or beyond it.
    pub fn in_tank(&self, point: Pos2) -> Option<[f64; 2]> {
        self.chart().to_tank(self.pixel(point)).filter(|_| self.scene().has_water())
    }

    /// Whether a drag turns a camera.
    pub fn is_in_space(&self) -> bool {
        !self.scene().has_water() || self.chart().lens.is_some()
    }

    /// Moves the camera, or in the outside view the onlooker.
    pub fn move_camera(&self, change: impl FnOnce(&Camera) -> Camera) -> Command {
        let (key, camera) = geometry::steered(self.scene());
        let camera = change(&camera);
        Command::Edit(vec![
            Edit::new(format!("{key}.eye"), camera.eye.to_vec()),
            Edit::new(format!("{key}.target"), camera.target.to_vec()),
        ])
    }

    /// Whether no panel or menu is in the way.
    pub fn is_bare(&self, point: Pos2) -> bool {
        self.ctx.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
            && !self.ctx.any_popup_open()
    }

    /// The handles come and go with the panel, so that hiding it leaves a clean picture.
    pub fn light_handles(&self) -> Vec<Handle> {
        if self.room.panel { lights::handles(self.scene(), &self.lens()) } else { Vec::new() }
    }

    pub fn grip_under(&self, point: Pos2) -> Option<Grip> {
        let compare = &self.scene().compare;
        let light = self
            .light_handles()
            .into_iter()
            .find(|handle| handle.is_under(point, self.ctx.pixels_per_point()));
        let spot = self
            .room
            .overlay
            .inspected_point(self.ctx, &self.room.desk().stage)
            .filter(|spot| spot.distance(point) <= REACH);
        let on_wipe =
            (point.x - compare.position as f32 * self.ctx.content_rect().width()).abs() <= REACH;
        light
            .map(Grip::Light)
            .or(spot.map(|_| Grip::Spot))
            .or((on_wipe && compare.mode == CompareMode::Wipe).then_some(Grip::Wipe))
            .or_else(|| self.ball_under(point))
            .or_else(|| {
                let (at, beside) = (
                    self.in_tank(point).filter(|_| self.scene().view == View::Wave)?,
                    self.in_tank(point + egui::vec2(REACH, 0.0))?,
                );
                Which::under(&self.scene().wave, self.room.selected, at, distance(at, beside))
                    .map(|(which, hold)| Grip::Thing(which, hold))
            })
    }

    /// The nearest sphere whose outline holds `point`.
    fn ball_under(&self, point: Pos2) -> Option<Grip> {
        let (scene, lens) = (self.scene(), self.lens());
        let covers = |ball: &Object| {
            let centre = Vec3::from(ball.position);
            lens.project(centre).is_some_and(|at| {
                distance(at, self.pixel(point))
                    <= ball.scale[0].abs() * lens.focal / lens.depth(centre)
            })
        };
        let balls = scene.objects.iter().enumerate().filter(|(_, ball)| {
            scene.view == View::Pool && ball.shape == Shape::Sphere && covers(ball)
        });
        let (index, ball) = balls.min_by(|a, b| {
            lens.depth(a.1.position.into()).total_cmp(&lens.depth(b.1.position.into()))
        })?;
        Some(Grip::Ball(
            index,
            Vec3::from(ball.position) - lens.on_level(self.pixel(point), ball.position[1])?,
        ))
    }

    /// Slides a ball along its level. The water sinks where it has gone and rises where it has left.
    pub fn drag_ball(&self, index: usize, offset: Vec3, point: Pos2) -> Option<Vec<Command>> {
        let (wave, ball) = (&self.scene().wave, self.scene().objects.get(index)?);
        let (cell, radius, [x, y, z]) =
            (Chart::cell_side(wave), ball.scale[0].abs(), ball.position);
        let [half_x, half_z] = wave.size.map(|side| f64::from(side) * cell / 2.0);
        let [room_x, room_z] = [half_x, half_z].map(|half| (half - radius).max(0.0));
        let wanted = self.lens().on_level(self.pixel(point), y)? + offset;
        let to = [wanted.x.clamp(-room_x, room_x), wanted.z.clamp(-room_z, room_z)];
        let range = wave.color_range(&self.room.desk().sheet.document.setups()[0].arrays);
        let push = |[x, z]: [f64; 2], sign: f64| {
            Command::Stir(Drop {
                name: None,
                position: [x + half_x, z + half_z].map(|along| (along / cell - 0.5) * wave.dx),
                radius: 1.2 * radius / cell * wave.dx,
                height: sign
                    * 5.0
                    * range
                    * (1.0 - (y / radius).powi(2) / 4.0).max(0.0)
                    * f64::from(y < radius),
                profile: Profile::Smooth,
            })
        };
        Some(vec![
            Command::Edit(vec![Edit::new(
                format!("objects.{index}.position"),
                vec![to[0], y, to[1]],
            )]),
            push([x, z], 1.0),
            push(to, -1.0),
        ])
    }

    pub fn drag(&self, grip: Grip, point: Pos2) -> Option<Command> {
        let pixel = self.pixel(point);
        let edit = match grip {
            Grip::Ball(..) => return None,
            Grip::Spot => return self.inspect(point),
            Grip::Thing(which, hold) => {
                let wave = &self.scene().wave;
                let at = self.in_tank(point)?;
                let within = [0, 1]
                    .map(|axis| at[axis].clamp(0.0, f64::from(wave.size[axis] - 1) * wave.dx));
                let hold = if which.list == "probes" { Hold::Body([0.0; 2]) } else { hold };
                return Some(Command::Edit(which.dragged_to(wave, hold, within)));
            }
            Grip::Light(handle) => handle.moved_to(self.scene(), &self.lens(), pixel)?,
            Grip::Wipe => {
                Edit::new("compare.position", (pixel[0] / f64::from(self.size[0])).clamp(0.0, 1.0))
            }
        };
        Some(Command::Edit(vec![edit]))
    }

    /// Opens the inspector on the pixel or cell under `point`; from outside, on the image plane's.
    pub fn inspect(&self, point: Pos2) -> Option<Command> {
        let (scene, pixel) = (self.scene(), self.pixel(point));
        let fit = explain::grid_of(scene, self.size);
        let camera = Lens::new(&scene.camera, fit.grid);
        let place = if scene.is_seen_from_outside() {
            let onlooker = self.lens();
            fit.cell_at(fit.to_picture(
                camera.pane_pixel(onlooker.eye, onlooker.unproject(pixel, onlooker.distance))?,
            ))?
        } else {
            explain::place_at(scene, self.size, pixel)?
        };
        let pick = match scene.view {
            View::Wave => Edit::new("inspect.cell", place.to_vec()),
            _ => Edit::new(
                "inspect.at",
                camera.spot_at(place.map(|along| f64::from(along) + 0.5)).to_vec(),
            ),
        };
        Some(Command::Edit(vec![
            pick,
            Edit::new("inspect.show", true),
            Edit::new("inspect.ray", 0),
        ]))
    }

    /// The radius of a touch, in cells: enough of them for the grid to carry its rings cleanly.
    fn touch(&self) -> f64 {
        let [columns, rows] = self.scene().wave.size;
        (f64::from(columns.max(rows)) / 20.0)
            .max(16.0)
            .min(f64::from(columns.max(rows)) / 2.0)
            .max(1.0)
    }

    /// How far apart the drops of a wake lie, in points.
    pub fn wake_spacing(&self) -> f32 {
        ((0.15 * self.touch() * self.chart().fit.scale) as f32 / self.ctx.pixels_per_point())
            .max(1.0)
    }

    /// A drop under `point`. Its `strength` counts in the colour map's range, so it shows in any units.
    pub fn drop_at(&self, point: Pos2, strength: f64) -> Option<Command> {
        let wave = &self.scene().wave;
        Some(Command::Stir(Drop {
            name: None,
            position: self.in_tank(point).filter(|&at| wave.contains(at))?,
            radius: self.touch() * wave.dx,
            height: strength
                * wave.color_range(&self.room.desk().sheet.document.setups()[0].arrays),
            profile: Profile::Rings,
        }))
    }
}
