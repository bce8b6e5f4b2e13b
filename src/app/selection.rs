//! The commands that pick, add, copy, remove and frame a scene's items.

use anyhow::{Context, Result};
use cgmath::InnerSpace;

use super::placing::{Addition, add_object};
use super::state::AppState;
use super::tools::Tool;
use crate::core::{Vec3, round_step, snapped};
use crate::scene::{
    Camera, Document, Instance, ItemId, ItemKind, Object, Wall, key, orbited_camera,
};

impl AppState {
    /// Undo may have taken it away.
    pub fn selected(&self) -> Option<ItemId> {
        self.chrome.selected.filter(|&item| self.document().has(item))
    }

    pub fn tool(&self) -> Tool {
        self.chrome.tool.unwrap_or(Tool::all_of(self.view)[0])
    }

    pub(super) fn take(&mut self, tool: Tool) {
        let fits = match tool {
            Tool::Place(_) => self.view.shows_cells(),
            tool => Tool::all_of(self.view).contains(&tool),
        };
        if fits {
            self.chrome.tool = Some(tool).filter(|&tool| tool != Tool::all_of(self.view)[0]);
            self.chrome.selected.take_if(|_| !tool.transforms());
        } else {
            self.notify(format!("The {} view has no {} tool", self.view.title(), tool.name()));
        }
    }

    /// An object or a light comes with the tool that shows its handles.
    pub(super) fn select(&mut self, item: Option<ItemId>) {
        self.chrome.selected = item;
        self.chrome.tool.take_if(|tool| matches!(tool, Tool::Place(_)));
        if item.is_some() && !self.view.shows_cells() && !self.tool().transforms() {
            self.chrome.tool = Some(Tool::Move);
        }
    }

    pub(super) fn add(&mut self, addition: Addition) -> Result<()> {
        let (item, edit) = addition.to(self.document());
        self.show_added(item, self.document().with(&[edit])?)
    }

    fn show_added(&mut self, item: ItemId, document: Document) -> Result<()> {
        self.current_mut().change_to(document)?;
        (self.chrome.tool, self.chrome.panel) = (None, true);
        self.select(Some(item));
        Ok(())
    }

    /// `opened` is a model file, opened as a scene of its own.
    pub(super) fn add_model(&mut self, opened: &Document) -> Result<()> {
        let instance = opened.sides()[0].instances().find(|one| one.object.file.is_some());
        let Instance { object, model, .. } = instance.context("that file holds no model")?;
        let stem = object.file.as_deref().and_then(|file| file.file_stem()).unwrap_or_default();
        let stem = stem.to_string_lossy().replace('.', "-");
        let name = if stem.trim().parse::<usize>().is_ok() { "model" } else { &stem };
        let object = Object {
            shape: object.shape,
            file: object.file.clone(),
            rotation: object.rotation,
            ..Object::default()
        };
        let (item, edit) = add_object(self.document(), name, object, model);
        self.show_added(item, self.document().knowing_files_of(opened).with(&[edit])?)
    }

    /// `opened` is a sky's file, opened as a scene of its own.
    pub(super) fn add_sky(&mut self, opened: &Document) -> Result<()> {
        let edits = [key!(sky.show).to(true), key!(sky.file).to(opened.scene().sky.file.clone())];
        let document = self.document().knowing_files_of(opened).with(&edits)?;
        self.current_mut().change_to(document)
    }

    /// `opened` is an image's file, opened as a scene of its own. The image goes on the selection, or on the inspected
    /// object, or on what lies in the middle of the picture.
    pub(super) fn add_texture(&mut self, opened: &Document) -> Result<()> {
        let (scene, world) = (self.scene(), &self.document().sides()[0]);
        let pinhole = scene.camera.pinhole([1000; 2]);
        let spot =
            pinhole.pixel_of_spot(if scene.inspect.show { scene.inspect.at } else { [0.0; 2] });
        let (start, way) = pinhole.ray(spot.map(f64::from));
        let is_own = |one: &Instance| one.index < scene.objects.len();
        let seen = || world.cast(start, way, is_own).first().map(|hit| hit.index);
        let selected =
            self.selected().filter(|item| item.kind == ItemKind::Object).map(|item| item.index);
        let index = selected.or_else(seen).or_else(|| Some(world.instances().find(is_own)?.index));
        let index = index.context("there is no object to put the image on; add one first")?;
        let key = key!(objects[index]);
        // The image multiplies the colour, and would otherwise not look like itself.
        let white = scene.objects[index]
            .texture
            .is_none()
            .then(|| [key.color().to([1.0; 3]), key.checker().to(0.0)]);
        let edits = Vec::from_iter(
            white
                .into_iter()
                .flatten()
                .chain([key.texture().to(opened.scene().objects[0].texture.clone())]),
        );
        self.show_added(
            ItemId { kind: ItemKind::Object, index },
            self.document().knowing_files_of(opened).with(&edits)?,
        )
    }

    fn selection_or_notice(&mut self) -> Option<ItemId> {
        if self.selected().is_none() {
            self.notify("Pick something first, in the picture or in the panel's list");
        }
        self.selected()
    }

    pub(super) fn delete(&mut self) -> Result<()> {
        let Some(item) = self.selection_or_notice() else { return Ok(()) };
        let edits = self.document().remove(item);
        self.chrome.selected = None;
        self.current_mut().edit(&edits)
    }

    /// The copy stands beside the item, so that both can be seen.
    pub(super) fn duplicate(&mut self) -> Result<()> {
        let Some(item) = self.selection_or_notice() else { return Ok(()) };
        let (document, scene) = (self.document(), self.scene());
        let (copy, added) = document.duplicate(item);
        let pinhole = scene.camera.pinhole([1, 1]);
        let beside = |position: [f64; 3], size: f64| {
            let (mut position, axis) =
                (position, if pinhole.right.x.abs() > pinhole.right.z.abs() { 0 } else { 2 });
            let shift = snapped(1.25 * size, round_step(size / 5.0)).copysign(pinhole.right[axis]);
            position[axis] = snapped(position[axis] + shift, 1e-9 * round_step(size));
            copy.key::<Object>().position().to(position)
        };
        let moved = match item.kind {
            ItemKind::Object => self.instance(item).and_then(|one| {
                let size = one.bounds().map(|[low, high]| (high.x - low.x).max(high.z - low.z))?;
                Some(beside(one.object.position, size))
            }),
            ItemKind::Light => {
                scene.lights[item.index].position.map(|at| beside(at, pinhole.distance / 10.0))
            }
            _ => item.in_tank(&scene.wave).map(|old| {
                let (wave, [x, y]) = (&scene.wave, old.position);
                let shift = f64::from(wave.size[0].min(wave.size[1]) / 10) * wave.dx;
                let places = [[x + shift, y + shift], [x - shift, y - shift]];
                copy.key::<Wall>()
                    .position()
                    .to(places.into_iter().find(|&at| wave.contains(at)).unwrap_or([x, y]))
            }),
        };
        self.current_mut().edit(&Vec::from_iter([added].into_iter().chain(moved)))?;
        self.select(Some(copy));
        Ok(())
    }

    fn instance(&self, item: ItemId) -> Option<Instance<'_>> {
        self.document().sides()[0].instance(item.index).filter(|_| item.kind == ItemKind::Object)
    }

    /// Fills the picture with the selection, or with every object that has an end.
    pub(super) fn frame(&mut self) -> Result<()> {
        let (scene, selected) = (self.scene(), self.selected());
        let (key, camera) = orbited_camera(scene);
        let pinhole = camera.pinhole([1, 1]);
        let of_light = selected
            .filter(|item| item.kind == ItemKind::Light)
            .and_then(|item| scene.lights[item.index].position);
        let of_light = of_light.map(|at| (Vec3::from(at), pinhole.distance / 6.0));
        let of_object = selected
            .and_then(|item| self.instance(item))
            .and_then(|one| Some((one.centre(), one.radius()?)));
        let of_all = || {
            let boxes = self.document().sides()[0].instances().filter_map(|one| one.bounds());
            let [low, high] = boxes
                .reduce(|[a, b], [low, high]| [a.zip(low, f64::min), b.zip(high, f64::max)])?;
            Some(((low + high) / 2.0, (high - low).magnitude() / 2.4))
        };
        let Some((centre, radius)) = of_light
            .or(of_object)
            .or_else(of_all)
            .filter(|_| !self.view.shows_cells() && scene.shown_space().is_none())
        else {
            self.notify("There is no object to frame");
            return Ok(());
        };
        let eye = centre - pinhole.forward * 1.45 * radius / (camera.fov.to_radians() / 2.0).sin();
        let edits = Camera { eye: eye.into(), target: centre.into(), ..camera }.placed_at(&key);
        self.current_mut().edit(&edits)
    }
}
