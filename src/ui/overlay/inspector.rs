//! The inspector's card: an explanation's lines, with its diagrams.

use egui::{Align, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::marks::{ray_color, vector_color};
use super::{diagrams, microfacet_plots, pictures};
use crate::render::{Detail, Explanation, Line, RayTree, report};
use crate::scene::{Edit, Inspect, ResolvedScene, Scene, Stage, in_words, key};
use crate::ui::{theme, typeset};

pub const WIDTH: f32 = 330.0;

pub struct InspectorCard<'a> {
    pub explanation: &'a Explanation,
    /// The side that is explained.
    pub resolved: &'a ResolvedScene,
    pub inspect: &'a Inspect,
    pub edits: &'a mut Vec<Edit>,
}

impl InspectorCard<'_> {
    pub fn show(&mut self, ui: &mut Ui, height: f32) {
        let (explanation, scene) = (self.explanation, &self.resolved.scene);
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 17.0;
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if ui.small_button("×").on_hover_text("Close (Esc)").clicked() {
                self.edits.push(key!(inspect.show).to(false));
            }
            let is_of_vertex =
                self.inspect.stage == Stage::Vertex && explanation.fragment().is_some();
            let title = if is_of_vertex {
                "The vertex shader".into()
            } else {
                report::title(explanation, scene)
            };
            let title = egui::Label::new(RichText::new(title).heading()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.add(title));
        });
        let (stage, texture) = (self.inspect.stage, explanation.texture(self.inspect));
        match &explanation.detail {
            Detail::Trace(tree) => {
                texture.inspect(|_| self.pick_stage(ui, &[Stage::Texture, Stage::Lighting]));
                self.unfold(ui, tree);
            }
            Detail::Phong(surface) => {
                self.pick_stage(ui, &Stage::ALL[..Stage::All as usize]);
                let is_of_light = stage >= Stage::Shadow && surface.shading.is_some();
                (is_of_light && scene.lights.len() > 1).then(|| self.pick_light(ui, scene));
            }
            Detail::Wave(_) => {}
        }
        let height = (height - ui.min_rect().height() - 20.0).max(40.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                if let Detail::Wave(cell) = &explanation.detail {
                    diagrams::stencil(ui, cell, self.resolved);
                }
                let texture = texture.filter(|_| stage.covers(Stage::Texture));
                texture.iter().for_each(|lookup| pictures::texture(ui, lookup));
                let shows_lighting = stage.covers(Stage::Lighting)
                    || matches!(explanation.detail, Detail::Trace(_)) && texture.is_none();
                let facets = explanation.microfacets(self.inspect).filter(|_| shows_lighting);
                facets.iter().for_each(|facets| microfacet_plots::show(ui, facets, self.inspect));
                for section in report::sections(explanation, scene, Some(self.inspect)) {
                    ui.add_space(6.0);
                    typeset::label(ui, &section.title, 14.0, theme::HEADING);
                    section.lines.iter().for_each(|line| self.line(ui, line));
                }
                ui.add_space(6.0);
                match &explanation.detail {
                    Detail::Phong(surface) if stage == Stage::Shadow => {
                        let room = height - ui.min_rect().height() - 8.0;
                        surface.shadows.iter().for_each(|test| pictures::shadow_map(ui, test, room))
                    }
                    Detail::Phong(_) if facets.is_some() || !shows_lighting => {}
                    Detail::Phong(surface) => diagrams::lobe(
                        ui,
                        surface,
                        self.inspect.light,
                        height - ui.min_rect().height() - 6.0,
                    ),
                    Detail::Wave(cell) => diagrams::ping_pong(ui, cell, self.resolved),
                    Detail::Trace(_) => {}
                }
            });
    }

    fn unfold(&mut self, ui: &mut Ui, tree: &RayTree) {
        let mut sample = self.inspect.sample;
        if self.resolved.scene.is_path_traced()
            && ui.add(egui::Slider::new(&mut sample, 0..=63).text("path shown (N)")).changed()
        {
            self.edits.push(key!(inspect.sample).to(sample));
        }
        let deepest = tree.deepest_bounce();
        let mut bounces = self.inspect.bounces.min(deepest);
        if deepest > 0
            && ui
                .add(egui::Slider::new(&mut bounces, 0..=deepest).text("bounces unfolded (U)"))
                .changed()
        {
            self.edits.push(key!(inspect.bounces).to(if bounces == deepest {
                Inspect::default().bounces
            } else {
                bounces
            }));
        }
    }

    fn pick_stage(&mut self, ui: &mut Ui, stages: &[Stage]) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 4.5;
            // A ray has no vertex, so it shows its lighting then.
            let chosen = Some(self.inspect.stage)
                .filter(|stage| stages.contains(stage))
                .unwrap_or(Stage::Lighting);
            for &stage in stages {
                let name = RichText::new(in_words(stage.word())).size(13.0);
                if ui.selectable_label(stage == chosen, name).clicked() {
                    self.edits.push(key!(inspect.stage).to(stage));
                }
            }
        });
    }

    fn pick_light(&mut self, ui: &mut Ui, scene: &Scene) {
        ui.horizontal_wrapped(|ui| {
            ui.weak(if self.inspect.stage == Stage::Shadow { "Map of" } else { "Arrows for" });
            let chosen = (self.inspect.light as usize).min(scene.lights.len() - 1);
            for light in 0..scene.lights.len() {
                if ui.selectable_label(light == chosen, scene.light_name(light)).clicked() {
                    self.edits.push(key!(inspect.light).to(light as u32));
                }
            }
        });
    }

    fn line(&mut self, ui: &mut Ui, line: &Line) {
        let ray = match &self.explanation.detail {
            Detail::Trace(tree) => line.ray.and_then(|id| tree.rays.get(id)),
            _ => None,
        };
        let tint =
            ray.map(|ray| ray_color(ray.kind)).or(vector_color(&line.label)).unwrap_or(theme::TEXT);
        let indent = 8.0 * line.indent.min(8) as f32;
        ui.horizontal(|ui| {
            ui.add_space(indent);
            let (square, _) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
            if let Some(color) = line.swatch {
                ui.painter().rect(
                    square,
                    3.0,
                    theme::swatch(color, &self.resolved.scene),
                    (1.0, egui::Color32::from_gray(110)),
                    egui::StrokeKind::Inside,
                );
            }
            let label = typeset::label(ui, &line.label, 14.0, tint);
            let label = if ray.is_some() { label.interact(Sense::click()) } else { label };
            if let Some(ray) = ray.filter(|ray| {
                (ray.sphere.is_some() || ray.microfacets.is_some() || ray.texture.is_some())
                    && label.clicked()
            }) {
                self.edits.push(key!(inspect.ray).to(ray.id as u32));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.monospace(&line.value));
        });
        if !line.note.is_empty() {
            ui.horizontal_top(|ui| {
                ui.add_space(indent + 19.0);
                typeset::label(ui, &line.note, 12.5, theme::DIM);
            });
        }
    }
}
