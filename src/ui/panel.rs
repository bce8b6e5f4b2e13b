//! The panel: the few controls that matter for this view, with the rest folded away.

use egui::{CollapsingHeader, ComboBox, Context, Rect, ScrollArea, Ui};

use super::controls::{Controls, label_for, menu_row};
use super::overlay::Overlay;
use super::{study_panel, tank_panel, theme};
use crate::app::{AppState, Command, Purpose, views_of};
use crate::scene::{
    CompareMode, Edit, ItemKind, Key, Kind, Object, Scene, View, field_at, is_linked, key, presets,
};

const WIDTH: f32 = 256.0;

#[derive(Default)]
pub struct Panel {
    /// The object that the material rows change; `None` is all of them.
    object: Option<usize>,
    /// The object under the inspector, which becomes that object when it changes.
    inspected: Option<usize>,
    /// Whether the controls change side B of a comparison, and not the whole scene.
    edit_b: bool,
}

impl Panel {
    /// Returns the space that it took.
    pub fn show(
        &mut self,
        ctx: &Context,
        space: Rect,
        app: &AppState,
        overlay: &Overlay,
        commands: &mut Vec<Command>,
    ) -> Option<Rect> {
        let inspected = overlay.explanation().and_then(|explanation| explanation.object());
        if std::mem::replace(&mut self.inspected, inspected) != inspected && inspected.is_some() {
            self.object = inspected;
        }
        let (document, compare) = (&app.current().open_scene.document, &app.scene().compare);
        self.edit_b &= compare.mode != CompareMode::Off;
        let changes = || {
            compare.set.iter().map(|(key, value)| Edit::new(key, value.clone())).collect::<Vec<_>>()
        };
        let side_b = self.edit_b.then(|| document.with(&changes()).ok()).flatten();
        let mut controls =
            Controls { document: side_b.as_ref().unwrap_or(document), edits: Vec::new() };
        let mut whole = Controls { document, edits: Vec::new() };
        let corner = overlay.free_corner(ctx, space)?;
        let taken = theme::card_at(ctx, "panel", space, corner, true, |ui| {
            ui.set_width(WIDTH);
            heading(ui, app, commands);
            lessons(ui, app, commands);
            if let Some(page) = &app.chrome.page {
                exercises(ui, &page.exercises, commands);
            }
            ui.separator();
            let height = (space.height() - ui.min_rect().height() - 70.0).max(40.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    let has_water = app.scene().has_water();
                    if has_water {
                        tank_panel::main(ui, &mut controls, app, commands);
                    } else {
                        self.world(ui, &mut controls);
                    }
                    // One fold for the rest keeps the panel small, and leaves room under it for plots.
                    CollapsingHeader::new("More").show_unindented(ui, |ui| {
                        if has_water {
                            tank_panel::instruments(ui, &mut controls, commands);
                        }
                        CollapsingHeader::new("Take apart")
                            .show_unindented(ui, |ui| study_panel::take_apart(ui, &mut controls));
                        CollapsingHeader::new("Compare").show_unindented(ui, |ui| {
                            study_panel::compare(ui, &mut whole, &mut self.edit_b)
                        });
                        CollapsingHeader::new("Mistakes")
                            .show_unindented(ui, |ui| mistakes(ui, &mut controls, None));
                        CollapsingHeader::new("All settings")
                            .show_unindented(ui, |ui| everything(ui, &mut controls));
                    });
                    mistakes(ui, &mut controls, Some(app.current().open_scene.opened.scene()));
                });
            ui.separator();
            buttons(ui, app, commands);
        });
        for edit in share_out(controls.document.scene(), controls.edits) {
            let is_of_b = side_b.is_some() && !is_linked(&edit.key);
            whole.edits.push(if is_of_b { edit.on_side_b() } else { edit });
        }
        if !whole.edits.is_empty() {
            commands.push(Command::Edit(whole.edits));
        }
        Some(taken)
    }

    fn world(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let scene = controls.document.scene();
        let traced = scene.view.is_traced();
        if traced {
            controls.row(ui, "Method", key!(trace.method));
            controls.row(ui, "Bounces", key!(trace.bounces));
            if scene.is_path_traced() {
                controls.row(ui, "Exposure", key!(display.exposure));
                controls.row(ui, "Aperture", key!(camera.aperture));
            }
        } else {
            controls.row(ui, "Shading", key!(phong.shading));
            controls.row(ui, "Model", key!(phong.model));
        }
        if scene.objects.is_empty() {
            return;
        }
        // Making every object glass at once is never what is meant, so the tracer starts on one.
        let clearest = (0..scene.objects.len())
            .rev()
            .max_by(|&a, &b| scene.objects[a].glass.total_cmp(&scene.objects[b].glass));
        let object = self
            .object
            .filter(|&index| index < scene.objects.len())
            .or(clearest.filter(|_| traced));
        let name = |object: Option<usize>| {
            object.map_or(format!("all (shows {})", scene.object_name(0)), |index| {
                scene.object_name(index)
            })
        };

        menu_row(ui, "Object", "", &name(object), |ui| {
            // The rest of a long list is under "All settings".
            for choice in (!traced)
                .then_some(None)
                .into_iter()
                .chain((0..scene.objects.len().min(200)).map(Some))
            {
                if ui.selectable_label(choice == object, name(choice)).clicked() {
                    self.object = choice;
                }
            }
        });
        let chosen = object.map_or(0..scene.objects.len(), |index| index..index + 1);
        let mut row = |label, field: fn(&Key<Object>) -> Key<f64>| {
            let keys: Vec<_> = chosen.clone().map(|index| field(&key!(objects[index]))).collect();
            controls.row_for_all(ui, label, &keys);
        };
        if traced {
            row("Mirror", Key::<Object>::mirror);
            row("Glass", Key::<Object>::glass);
            row("Index", Key::<Object>::ior);
        } else {
            row("Ambient", Key::<Object>::ambient);
            row("Diffuse", Key::<Object>::diffuse);
            row("Specular", Key::<Object>::specular);
            row("Shininess", Key::<Object>::shininess);
        }
        // Or a drag that takes the glass away would go on with another object.
        if !controls.edits.is_empty() {
            self.object = object;
        }
    }
}

fn heading(ui: &mut Ui, app: &AppState, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (number, &view) in (1..).zip(View::ALL) {
            if ui
                .selectable_label(view == app.view, view.title())
                .on_hover_text(format!("Key {number}"))
                .clicked()
            {
                commands.push(Command::Show(view));
            }
        }
    });

    let name = app.current().open_scene.name();
    menu_row(ui, "Scene", "[ and ] step through the presets.", &name, |ui| {
        for preset in app.presets.iter().filter(|preset| preset.view() == app.view) {
            let entry = ui.selectable_label(preset.name == name, preset.name);
            if entry.on_hover_text(&preset.document.scene().description).clicked() {
                commands.push(Command::Open(preset.name.into()));
            }
        }
    });
}

fn lessons(ui: &mut Ui, app: &AppState, commands: &mut Vec<Command>) {
    let name =
        app.active_lecture().map_or("start one...".into(), |lecture| lecture.lesson.title.clone());
    menu_row(ui, "Lecture", "PageDown and PageUp turn its slides.", &name, |ui| {
        for name in presets::lesson_names() {
            if ui.selectable_label(false, name).clicked() {
                commands.push(Command::Open(name.into()));
            }
        }
    });
}

fn exercises(ui: &mut Ui, names: &[&'static str], commands: &mut Vec<Command>) {
    menu_row(
        ui,
        "Exercise",
        "Write a shader's formula, and have it checked.",
        "start one...",
        |ui| {
            for &name in names {
                if ui.selectable_label(false, name).clicked() {
                    commands.push(Command::Exercise(name));
                }
            }
        },
    );
}

/// Every mistake of the view or, given the scene as it was opened, those that it has or had.
fn mistakes(ui: &mut Ui, controls: &mut Controls, opened: Option<&Scene>) {
    let scene = controls.document.scene();
    let was_on = |key| {
        opened.is_none_or(|opened| opened.mistakes_made().iter().any(|mistake| mistake.key == key))
    };
    for mistake in scene
        .mistakes
        .of(scene.view)
        .into_iter()
        .filter(|mistake| mistake.on || was_on(mistake.key))
    {
        controls.switch(ui, mistake.title, mistake.switch());
    }
}

fn everything(ui: &mut Ui, controls: &mut Controls) {
    let view = controls.document.scene().view;
    controls.row(ui, "Background", key!(background));
    let (wave, scene) = (key!(wave), Key::<Scene>::ROOT);
    let sections: [Key; _] = [
        scene.camera().cast(),
        scene.sky().cast(),
        scene.lights().cast(),
        scene.objects().cast(),
        scene.phong().cast(),
        scene.trace().cast(),
        scene.pool().cast(),
        wave.cast(),
        wave.rain().cast(),
        wave.drops().cast(),
    ];
    let items = ItemKind::ALL.map(|kind| kind.list().cast());
    for key in &[&sections[..], &items, &[scene.display().cast(), scene.render().cast()]].concat() {
        let Some(field) = field_at(Scene::fields(), key).filter(|_| views_of(key).contains(&view))
        else {
            continue;
        };
        CollapsingHeader::new(label_for(field.name)).show_unindented(ui, |ui| match field.kind {
            Kind::Table(fields) => controls.table(ui, key, fields),
            _ => list(ui, controls, key, &field.kind),
        });
    }
}

/// Shows one entry at a time, so that a long list costs no more than a short one.
fn list(ui: &mut Ui, controls: &mut Controls, key: &Key, kind: &Kind) {
    let (Kind::List(fields), Some(entries)) =
        (kind, controls.document.get(key).and_then(|list| list.as_array()))
    else {
        return;
    };
    let id = egui::Id::unique(("entry", &**key));
    let mut index =
        ui.data(|data| data.get_temp(id)).unwrap_or(0).min(entries.len().saturating_sub(1));
    let name = |index: usize| match entries.get(index) {
        Some(entry) => format!(
            "{index} {}",
            entry.get("name").and_then(|name| name.as_str()).unwrap_or_default()
        ),
        None => "none".into(),
    };
    ui.horizontal(|ui| {
        ComboBox::from_id_salt(id)
            .width(110.0)
            .truncate()
            .show_index(ui, &mut index, entries.len(), name)
            .accessible_name(&**key);
        if ui.button("Add").clicked() {
            index = entries.len();
            controls.edits.push(key.child(index).to(toml::Table::new()));
        }
        if ui.add_enabled(index < entries.len(), egui::Button::new("Remove")).clicked() {
            controls.edits.push(key.to([&entries[..index], &entries[index + 1..]].concat().into()));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, index));
    controls.table(ui, &key.child(index), fields);
}

fn buttons(ui: &mut Ui, app: &AppState, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 2.5;
        for (label, command, enabled) in [
            ("Open", Command::Ask(Purpose::Open), true),
            ("Save", Command::Save, true),
            ("Screenshot", Command::Screenshot, true),
            ("Undo", Command::Undo, !app.current().undo.is_empty()),
            ("Recover", Command::ListUnsaved, true),
        ] {
            if ui.add_enabled(enabled, egui::Button::new(label)).clicked() {
                commands.push(command);
            }
        }
    });
}

/// `mirror + glass` is at most 1, so a slider that raises one pushes the other down.
fn share_out(scene: &Scene, mut edits: Vec<Edit>) -> Vec<Edit> {
    let give_way = |edit: &Edit| {
        let index = edit.key.split('.').nth(1)?.parse().ok()?;
        let (object, key) = (scene.objects.get(index)?, key!(objects[index]));
        let (other, share) = match &edit.key {
            set if key.mirror().covers(set) => (key.glass(), object.glass),
            set if key.glass().covers(set) => (key.mirror(), object.mirror),
            _ => return None,
        };
        Some(other.to(share.min(1.0 - edit.value.as_float()?)))
    };
    edits.extend(edits.iter().filter_map(give_way).collect::<Vec<_>>());
    edits
}
