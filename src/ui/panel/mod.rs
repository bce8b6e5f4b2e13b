//! The panel: the scene's outline, and the few settings that matter for the selection or the view. The rest
//! are folded away.

mod all_settings;
mod controls;
mod exercise;
mod item;
mod object;
mod outline;
mod pipeline;
mod scene;
mod study;
mod swatches;
mod widgets;

use controls::Controls;
pub use controls::label_of;
use egui::{CollapsingHeader, Context, Rect, RichText, ScrollArea, Ui};

use super::icons::{Icon, IconButton};
use super::overlay::Overlay;
use super::{messages, theme, typeset};
use crate::app::{AppState, Command};
use crate::scene::{CompareMode, Document, Edit, ItemId, ItemKind, Slider, is_linked, key};

#[derive(Default)]
pub struct Panel {
    /// Whether the controls change side B of a comparison, and not the whole scene.
    edit_b: bool,
    /// The last setting from the search that has had the keyboard.
    focused_pin: Option<String>,
    exercise: exercise::ExerciseForm,
}

impl Panel {
    /// Returns the space that it took. With the panel closed, the scene's own sliders still show.
    pub fn show(
        &mut self,
        ctx: &Context,
        space: Rect,
        app: &AppState,
        overlay: &Overlay,
        commands: &mut Vec<Command>,
    ) -> Option<Rect> {
        let (open_scene, scene) = (&app.current().open_scene, app.scene());
        if !app.shows_panel()
            && scene.sliders.is_empty()
            && !app.shows_exercise()
            && app.chrome.pinned.is_none()
        {
            self.focused_pin = None;
            return None;
        }
        self.edit_b &= scene.compare.mode != CompareMode::Off && app.shows_panel();
        let changes = || {
            Vec::from_iter(
                scene.compare.set.iter().map(|(key, value)| Edit::new(key, value.clone())),
            )
        };
        let side_b = self.edit_b.then(|| app.document().with(&changes()).ok()).flatten();
        let mut whole = Controls::new(app.document(), &open_scene.opened);
        let mut controls = match &side_b {
            Some(side_b) => Controls::new(side_b, app.document()),
            None => Controls::new(app.document(), &open_scene.opened),
        };
        let corner = overlay.free_corner(ctx, space)?;
        // The plots go under it. On a phone, most of the picture must stay in view.
        let most = if space.width() < 600.0 {
            0.36 * space.height()
        } else {
            space.height() - overlay.height_of_readouts(ctx)
        };
        let height = most.max(0.36 * space.height()) - 20.0;
        let taken =
            theme::card_at(ctx, "panel", space, corner, true, |ui| {
                ui.set_width(theme::COLUMN);
                ui.spacing_mut().item_spacing.y = 4.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink([false, true])
                    .show(ui, |ui| {
                        let was_free = ui.memory(|memory| memory.focused().is_none());
                        controls.takes_focus = was_free
                            && app.chrome.pinned.is_some()
                            && app.chrome.pinned != self.focused_pin;
                        pinned(ui, &mut controls, app, commands);
                        if app.chrome.pinned.is_none()
                            || was_free && ui.memory(|memory| memory.focused().is_some())
                        {
                            self.focused_pin = app.chrome.pinned.clone();
                        }
                        if app.shows_panel() {
                            self.contents(ui, [&mut controls, &mut whole], app, overlay, commands);
                        } else {
                            if app.shows_exercise() {
                                self.exercise.show(ui, &mut controls, app, commands);
                            } else {
                                scene.sliders.iter().for_each(|slider| controls.large(ui, slider));
                            }
                            if app.chrome.panel {
                                IconButton::new(Icon::ChevronDown, "More settings")
                                    .named(true)
                                    .run(ui, Command::Panel, commands);
                            }
                        }
                        theme::follow_focus(ui);
                    });
            });
        for edit in share_out(controls.document, controls.edits) {
            let is_of_b = side_b.is_some() && !is_linked(&edit.key);
            whole.edits.push(if is_of_b { edit.on_side_b() } else { edit });
        }
        commands.extend((!whole.edits.is_empty()).then_some(Command::Edit(whole.edits)));
        Some(taken)
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        [controls, whole]: [&mut Controls; 2],
        app: &AppState,
        overlay: &Overlay,
        commands: &mut Vec<Command>,
    ) {
        let (open_scene, scene) = (&app.current().open_scene, app.scene());
        let title = Some(
            app.active_lecture().map_or(&scene.title, |lecture| &lecture.lesson.title).clone(),
        )
        .filter(|title| !title.is_empty())
        .unwrap_or_else(|| open_scene.name());
        typeset::label(ui, &title, 16.0, theme::TEXT);
        if app.shows_exercise() {
            IconButton::new(Icon::ChevronLeft, "Back to the exercise").named(true).run(
                ui,
                Command::Panel,
                commands,
            );
        }
        let notes = app.active_lecture().map(|lecture| &lecture.lesson.slides[lecture.slide].notes);
        notes
            .filter(|notes| !notes.is_empty())
            .map(|notes| typeset::label(ui, notes, 14.0, theme::WARNING));
        // With nothing selected, the panel follows the inspector.
        let inspected = overlay
            .explanation()
            .filter(|_| scene.inspect.show)
            .and_then(|explanation| explanation.object());
        let inspected = inspected.map(|index| ItemId { kind: ItemKind::Object, index });
        let subject = app
            .selected()
            .or(inspected)
            .filter(|&item| controls.document.has(item) && app.document().has(item));
        outline::show(ui, app, subject, commands);
        ui.separator();
        match subject {
            Some(item) => {
                outline::heading(ui, app, item, commands);
                item::show(ui, controls, item, commands);
            }
            None => {
                scene::show(ui, controls);
                study::mistakes(ui, controls, Some(open_scene.opened.scene()));
                // One fold for the rest keeps the panel small, and leaves room under it for plots.
                CollapsingHeader::new("More").show_unindented(ui, |ui| {
                    if scene.has_water() {
                        CollapsingHeader::new("Water and instruments")
                            .show_unindented(ui, |ui| scene::instruments(ui, controls, commands));
                    }
                    CollapsingHeader::new("Take apart")
                        .show_unindented(ui, |ui| study::take_apart(ui, controls));
                    if !scene.view.shows_cells() {
                        CollapsingHeader::new("Pipeline")
                            .show_unindented(ui, |ui| pipeline::show(ui, controls));
                    }
                    CollapsingHeader::new("Compare")
                        .show_unindented(ui, |ui| study::compare(ui, whole, &mut self.edit_b));
                    CollapsingHeader::new("Mistakes")
                        .show_unindented(ui, |ui| study::mistakes(ui, controls, None));
                    CollapsingHeader::new("All settings")
                        .show_unindented(ui, |ui| all_settings::show(ui, controls));
                });
            }
        }
        let advice =
            if self.edit_b { "These controls change side B only." } else { messages::advice(app) };
        ui.label(RichText::new(advice).small().weak());
    }
}

/// The setting that the search has found.
fn pinned(ui: &mut Ui, controls: &mut Controls, app: &AppState, commands: &mut Vec<Command>) {
    let Some(key) = app.chrome.pinned.clone() else { return };
    ui.push_id("pinned", |ui| {
        controls
            .large(ui, &Slider { label: Some(label_of(controls.document, &key)), key, range: None })
    });
    IconButton::new(Icon::X, "Put away").named(true).run(ui, Command::Pin(None), commands);
    if app.shows_panel() || !app.scene().sliders.is_empty() {
        ui.separator();
    }
}

/// `mirror + glass` is at most 1, so a slider that raises one pushes the other down.
fn share_out(document: &Document, edits: Vec<Edit>) -> Vec<Edit> {
    let give_way = |edit: &Edit| {
        let (ItemId { kind: ItemKind::Object, index }, name) = document.item_at(&edit.key)? else {
            return None;
        };
        let (object, key) = (&document.scene().objects[index], key!(objects[index]));
        let (other, share) = match &key.child::<f64>(name) {
            set if key.mirror().covers(set) => (key.glass(), object.glass),
            set if key.glass().covers(set) => (key.mirror(), object.mirror),
            _ => return None,
        };
        Some(other.to(share.min(1.0 - edit.value.as_float()?)))
    };
    // They go first, so that a swatch, which sets both, has the last word.
    [edits.iter().filter_map(give_way).collect(), edits].concat()
}
