//! The picture as the pointer meets it: what lies under a point, and what moving that means.

use egui::{Context, Pos2};

use super::light_handles;
use super::light_handles::Handle;
use super::overlay::Overlay;
use super::vertex_handles::{self, VertexHandle};
use crate::app::{AppState, Command, DragMode, Tool};
use crate::core::{Pinhole, Size, Vec3, distance, rounded};
use crate::scene;
use crate::scene::{
    Camera, CompareMode, Edges, ItemId, ItemKind, Object, Profile, ResolvedScene, Scene, Shape,
    Stage, TankMapping, View, Wall, WaterDrop, Wave, key, orbited_camera,
};

/// How near the pointer must be to take hold of the wipe or the inspected pixel, in points.
const PICK_RADIUS: f32 = 13.0;

pub struct Viewport<'a> {
    pub ctx: &'a Context,
    pub app: &'a AppState,
    pub overlay: &'a Overlay,
    pub size: Size,
}

/// Something that can be dragged.
#[derive(Clone, Copy)]
pub enum DragTarget {
    Light(Handle),
    Spot,
    Wipe,
    TankItem(ItemId, DragMode),
    /// A fixed end of a string: 0 on the left, and 1 on the right.
    StringEnd(usize),
    /// A corner of a triangle.
    Vertex(VertexHandle),
    /// A sphere in the pool, and the way from the pointer to its centre.
    Ball(usize, Vec3),
}

/// The centre of the picture's pixel under a point of egui's.
pub fn pixel_at(ctx: &Context, point: Pos2) -> [f64; 2] {
    // The pointer stands on a pixel's corner, where rounding could tip it into the one before.
    [point.x, point.y].map(|along| (f64::from(along * ctx.pixels_per_point()) + 0.01).floor() + 0.5)
}

impl<'a> Viewport<'a> {
    pub fn new(ctx: &'a Context, app: &'a AppState, overlay: &'a Overlay) -> Self {
        let pixels = ctx.content_rect().size() * ctx.pixels_per_point();
        Self {
            ctx,
            app,
            overlay,
            size: [pixels.x, pixels.y].map(|side| (side.round() as u32).max(1)),
        }
    }
    pub fn scene(&self) -> &Scene {
        self.app.scene()
    }

    pub fn pixel(&self, point: Pos2) -> [f64; 2] {
        pixel_at(self.ctx, point)
    }

    /// The scene as it is drawn.
    pub fn world(&self) -> &ResolvedScene {
        &self.app.document().sides()[0]
    }

    /// Where a point in space shows, unless it is behind the eye or far off the screen.
    pub fn point_of(&self, point: Vec3) -> Option<Pos2> {
        let pixel = self
            .pinhole()
            .project(point)
            .filter(|pixel| pixel.iter().all(|along| along.abs() < 1e5))?;
        Some(Pos2::from(pixel.map(|along| along as f32)) / self.ctx.pixels_per_point())
    }

    /// The pool's walls are objects too, but none of the scene's.
    pub fn object_under(&self, point: Pos2) -> Option<ItemId> {
        let (start, way) = self.pinhole().ray(self.pixel(point));
        let hits = self
            .world()
            .cast(start, way, |one| one.index < self.scene().objects.len() && self.shows_world());
        hits.first().map(|hit| ItemId { kind: ItemKind::Object, index: hit.index })
    }

    /// Whether things show where they are, so that they can be picked up. In a space of the pipeline they do not.
    pub fn shows_world(&self) -> bool {
        self.scene().shown_space().is_none()
    }

    pub fn pinhole(&self) -> Pinhole {
        self.scene().shown_pinhole(self.size)
    }

    pub fn mapping(&self) -> TankMapping {
        TankMapping::new(self.scene(), self.size)
    }

    /// The point of the level water under `point`, in the tank or beyond it.
    pub fn in_tank(&self, point: Pos2) -> Option<[f64; 2]> {
        self.mapping().to_tank(self.pixel(point)).filter(|_| self.scene().has_water())
    }

    /// Whether a drag turns a camera.
    pub fn is_in_space(&self) -> bool {
        !self.scene().has_water() || self.mapping().pinhole.is_some()
    }

    /// Moves the camera, or in the outside view the onlooker.
    pub fn move_camera(&self, change: impl FnOnce(&Camera) -> Camera) -> Command {
        let (key, camera) = orbited_camera(self.scene());
        Command::Edit(change(&camera).placed_at(&key))
    }

    /// Whether no panel or menu is in the way.
    pub fn is_bare(&self, point: Pos2) -> bool {
        self.ctx.layer_id_at(point).is_none_or(|layer| layer.order == egui::Order::Background)
            && !self.ctx.any_popup_open()
    }

    /// The handles come and go with the panel, so that hiding it leaves a clean picture.
    pub fn light_handles(&self) -> Vec<Handle> {
        if self.shows_world() && (self.app.chrome.panel || self.app.tool().transforms()) {
            light_handles::handles(self.scene(), &self.pinhole())
        } else {
            Vec::new()
        }
    }

    /// Those of a triangle that is selected, or whose edge functions show.
    pub fn vertex_handles(&self) -> Vec<VertexHandle> {
        let selected =
            self.app.selected().filter(|item| item.kind == ItemKind::Object).map(|item| item.index);
        let studied = self
            .overlay
            .explanation()
            .and_then(|explanation| Some(explanation.fragment()?.coverage.as_ref()?.object));
        let instance = selected.or(studied).and_then(|index| self.world().instance(index));
        instance.filter(|_| self.shows_world()).map(vertex_handles::handles).unwrap_or_default()
    }

    pub fn target_under(&self, point: Pos2) -> Option<DragTarget> {
        let (compare, is_touching) = (&self.scene().compare, self.app.tool() == Tool::Touch);
        let light = self
            .light_handles()
            .into_iter()
            .find(|handle| handle.is_under(point, self.ctx.pixels_per_point()));
        let vertex = self.vertex_handles().into_iter().find(|handle| {
            self.point_of(handle.place).is_some_and(|at| at.distance(point) <= PICK_RADIUS)
        });
        let spot = self
            .overlay
            .inspected_point(self.ctx)
            .filter(|spot| spot.distance(point) <= PICK_RADIUS);
        let on_wipe = (point.x - compare.position as f32 * self.ctx.content_rect().width()).abs()
            <= PICK_RADIUS;
        light
            .map(DragTarget::Light)
            .or(vertex.map(DragTarget::Vertex))
            .or(spot.map(|_| DragTarget::Spot))
            .or((on_wipe && compare.mode == CompareMode::Wipe).then_some(DragTarget::Wipe))
            .or_else(|| self.ball_under(point).filter(|_| is_touching))
            .or_else(|| self.string_end_under(point).filter(|_| is_touching))
            .or_else(|| self.item_under(point).filter(|_| is_touching))
    }

    fn string_end_under(&self, point: Pos2) -> Option<DragTarget> {
        let (wave, fit) = (&self.world().scene.wave, self.mapping().fit);
        let is_under = |&end: &usize| {
            let post =
                fit.to_picture([end as f64 * f64::from(fit.grid[0]), f64::from(fit.grid[1]) / 2.0]);
            wave.edges.by_axis()[0][end] == Edges::Fixed
                && !wave.is_shaken(end)
                && distance(post, self.pixel(point))
                    <= f64::from(2.0 * PICK_RADIUS * self.ctx.pixels_per_point())
        };
        (0..2)
            .find(is_under)
            .filter(|_| wave.is_string() && self.scene().view.shows_cells())
            .map(DragTarget::StringEnd)
    }

    fn item_under(&self, point: Pos2) -> Option<DragTarget> {
        let at = self.in_tank(point).filter(|_| self.scene().view.shows_cells())?;
        let radius = distance(at, self.in_tank(point + egui::vec2(PICK_RADIUS, 0.0))?);
        let wave = &self.world().scene.wave;
        let (item, hold) = ItemId::under(wave, self.app.selected(), at, radius).or_else(|| {
            // A wall that moves can be taken where it has got to, and dragging it moves its start.
            let time =
                self.overlay.readouts.as_ref().filter(|_| wave.walls.iter().any(Wall::moves))?.time;
            let walls = wave.walls.iter().map(|wall| wall.at_time(time)).collect();
            let (item, _) = ItemId::under(&Wave { walls, ..wave.clone() }, None, at, radius)?;
            let start = item.in_tank(wave)?.position;
            Some((item, DragMode::Body([0, 1].map(|axis| start[axis] - at[axis]))))
        })?;
        Some(DragTarget::TankItem(item, hold))
    }

    /// The nearest sphere whose outline holds `point`.
    fn ball_under(&self, point: Pos2) -> Option<DragTarget> {
        let (scene, pinhole) = (self.scene(), self.pinhole());
        let covers = |ball: &Object| {
            let centre = Vec3::from(ball.position);
            pinhole.project(centre).is_some_and(|at| {
                distance(at, self.pixel(point))
                    <= ball.scale[0].abs() / pinhole.pixel_size(pinhole.depth(centre))
            })
        };
        let balls = scene.objects.iter().enumerate().filter(|(_, ball)| {
            let is_free =
                ball.parent.is_none() && ball.transforms.is_empty() && ball.matrix.is_none();
            scene.view == View::Pool
                && ball.shape == Shape::Sphere
                && !ball.hidden
                && is_free
                && covers(ball)
        });
        let (index, ball) = balls.min_by(|a, b| {
            pinhole.depth(a.1.position.into()).total_cmp(&pinhole.depth(b.1.position.into()))
        })?;
        Some(DragTarget::Ball(
            index,
            Vec3::from(ball.position) - pinhole.on_level(self.pixel(point), ball.position[1])?,
        ))
    }

    /// Slides a ball along its level. The water sinks where it has gone and rises where it has left.
    pub fn drag_ball(&self, index: usize, offset: Vec3, point: Pos2) -> Option<Vec<Command>> {
        let (wave, ball) = (&self.scene().wave, self.scene().objects.get(index)?);
        let (cell, radius, [x, y, z]) =
            (TankMapping::cell_side(wave), ball.scale[0].abs(), ball.position);
        let [half_x, half_z] = wave.size.map(|side| f64::from(side) * cell / 2.0);
        let [room_x, room_z] = [half_x, half_z].map(|half| (half - radius).max(0.0));
        let wanted = self.pinhole().on_level(self.pixel(point), y)? + offset;
        let to = [wanted.x.clamp(-room_x, room_x), wanted.z.clamp(-room_z, room_z)]
            .map(|along| rounded(along, 1e-3));
        let range = wave.color_range(&self.world().arrays);
        let push = |[x, z]: [f64; 2], sign: f64| {
            Command::AddDrop(WaterDrop {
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
            Command::Edit(vec![key!(objects[index].position).to([to[0], y, to[1]])]),
            push([x, z], 1.0),
            push(to, -1.0),
        ])
    }

    pub fn drag(&self, target: DragTarget, point: Pos2) -> Option<Command> {
        let pixel = self.pixel(point);
        let edit = match target {
            DragTarget::Ball(..) => return None,
            DragTarget::Spot => return self.inspect(point),
            DragTarget::StringEnd(end) => {
                let range = self.world().scene.wave.color_range(&self.world().arrays);
                return Some(Command::HoldEnd(
                    end,
                    range * self.mapping().height_at(pixel).clamp(-2.0, 2.0),
                ));
            }
            DragTarget::TankItem(which, hold) => {
                let wave = &self.scene().wave;
                let at = self.in_tank(point)?;
                let within = [0, 1]
                    .map(|axis| at[axis].clamp(0.0, f64::from(wave.size[axis] - 1) * wave.dx));
                let hold =
                    if which.kind == ItemKind::Probe { DragMode::Body([0.0; 2]) } else { hold };
                return Some(Command::Edit(which.dragged_to(wave, hold, within)));
            }
            DragTarget::Vertex(handle) => handle.moved_to(
                self.scene(),
                self.world(),
                self.size,
                pixel,
                !self.app.chrome.is_free_hand,
            )?,
            DragTarget::Light(handle) => handle.moved_to(self.scene(), &self.pinhole(), pixel)?,
            DragTarget::Wipe => {
                key!(compare.position)
                    .to(rounded(pixel[0] / f64::from(self.size[0]), 1e-4).clamp(0.0, 1.0))
            }
        };
        Some(Command::Edit(vec![edit]))
    }

    /// Opens the inspector on the pixel or cell under `point`; from outside, on the image plane's.
    pub fn inspect(&self, point: Pos2) -> Option<Command> {
        let (scene, pixel) = (self.scene(), self.pixel(point));
        let fit = scene::grid_of(scene, self.size);
        let camera = scene.camera.pinhole(fit.grid);
        let picks_vertex = scene.view == View::Phong && scene.inspect.stage == Stage::Vertex;
        let vertex = (picks_vertex || !self.shows_world())
            .then(|| vertex_handles::follow(scene, self.world(), self.size, pixel))
            .flatten();
        if let Some(edits) = vertex {
            return Some(Command::Edit(edits));
        } else if !self.shows_world() {
            return None;
        }
        let place = if scene.is_seen_from_outside() {
            fit.cell_at(fit.to_picture(camera.pane_pixel(self.pinhole().ray(pixel))?))?
        } else {
            scene::place_at(scene, self.size, pixel)?
        };
        let pick = match scene.view {
            view if view.shows_cells() => key!(inspect.cell).to(Some(place)),
            _ => key!(inspect.at).to(camera
                .spot_at(place.map(|along| f64::from(along) + 0.5))
                .map(|along| rounded(along, 0.1 / camera.half_field))),
        };
        Some(Command::Edit(vec![
            pick,
            key!(inspect.show).to(true),
            key!(inspect.ray).to(0),
            key!(inspect.vertex).to(None),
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
        ((0.15 * self.touch() * self.mapping().fit.scale) as f32 / self.ctx.pixels_per_point())
            .max(1.0)
    }

    /// A drop under `point`. Its `strength` counts in the colour map's range, so it shows in any units.
    pub fn drop_at(&self, point: Pos2, strength: f64) -> Option<Command> {
        let (wave, mapping) = (&self.world().scene.wave, self.mapping());
        // A string is pulled to the pointer. With both ends held that plucks it, and otherwise it makes a pulse.
        let (strength, profile) = match mapping.cut.filter(|_| wave.is_string()) {
            None => (strength, Profile::Rings),
            Some(_) => {
                let is_held =
                    wave.edges.by_axis()[0] == [Edges::Fixed; 2] && wave.sources.is_empty();
                let height = mapping.height_at(self.pixel(point)).clamp(-2.0, 2.0);
                (height, if is_held { Profile::Pluck } else { Profile::Smooth })
            }
        };
        Some(Command::AddDrop(WaterDrop {
            name: None,
            position: self.in_tank(point).filter(|&at| wave.contains(at))?,
            radius: self.touch() * wave.dx,
            height: strength * wave.color_range(&self.world().arrays),
            profile,
        }))
    }
}
