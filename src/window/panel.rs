//! The panel: the few controls that matter for this view, with the rest folded away.

use egui::{CollapsingHeader, ComboBox, Context, Rect, ScrollArea, Ui};

use super::command::{Command, Purpose};
use super::controls::{Controls, label_for, row};
use super::room::Room;
use super::{study, tank_panel};
use crate::overlay::theme;
use crate::scene::schema::{Kind, field_at};
use crate::scene::{CompareMode, Edit, Scene, View, is_linked, presets};

const WIDTH: f32 = 256.0;

/// The views that a key matters to, or `None` if it matters to all.
pub fn views_of(key: &str) -> Option<&'static [View]> {
    match key.split('.').next()? {
        _ if ["phong.shading", "show.wireframe"].contains(&key) => Some(&[View::Phong]),
        "camera" | "sky" | "objects" => Some(&[View::Phong, View::Trace, View::Pool]),
        "pool" => Some(&[View::Pool]),
        "lights" | "phong" | "show" | "outside" => Some(&[View::Phong, View::Trace]),
        "trace" => Some(&[View::Trace]),
        _ if key == "wave.view" => Some(&[View::Wave]),
        "wave" => Some(&[View::Wave, View::Pool]),
        _ => None,
    }
}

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
    /// Returns the room that it took.
    pub fn show(
        &mut self,
        ctx: &Context,
        space: Rect,
        room: &Room,
        commands: &mut Vec<Command>,
    ) -> Option<Rect> {
        let inspected = room.overlay.explanation().and_then(|explanation| explanation.object());
        if std::mem::replace(&mut self.inspected, inspected) != inspected && inspected.is_some() {
            self.object = inspected;
        }
        let (document, compare) = (&room.desk().sheet.document, &room.scene().compare);
        self.edit_b &= compare.mode != CompareMode::Off;
        let changes = || {
            compare.set.iter().map(|(key, value)| Edit::new(key, value.clone())).collect::<Vec<_>>()
        };
        let side_b = self.edit_b.then(|| document.with(&changes()).ok()).flatten();
        let mut controls =
            Controls { document: side_b.as_ref().unwrap_or(document), edits: Vec::new() };
        let mut whole = Controls { document, edits: Vec::new() };
        let corner = room.overlay.free_corner(ctx, &room.desk().stage, space)?;
        let taken = theme::card_at(ctx, "panel", space, corner, true, |ui| {
            ui.set_width(WIDTH);
            heading(ui, room, commands);
            lessons(ui, room, commands);
            ui.separator();
            let height = (space.height() - 155.0).max(40.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    let has_water = room.scene().has_water();
                    if has_water {
                        tank_panel::main(ui, &mut controls, room, commands);
                    } else {
                        self.world(ui, &mut controls);
                    }
                    // One fold for the rest keeps the panel small, and leaves room under it for plots.
                    CollapsingHeader::new("More").show_unindented(ui, |ui| {
                        if has_water {
                            tank_panel::instruments(ui, &mut controls, commands);
                        }
                        CollapsingHeader::new("Take apart")
                            .show_unindented(ui, |ui| study::take_apart(ui, &mut controls));
                        CollapsingHeader::new("Compare").show_unindented(ui, |ui| {
                            study::compare(ui, &mut whole, &mut self.edit_b)
                        });
                        CollapsingHeader::new("Mistakes")
                            .show_unindented(ui, |ui| mistakes(ui, &mut controls, None));
                        CollapsingHeader::new("All settings")
                            .show_unindented(ui, |ui| everything(ui, &mut controls));
                    });
                    mistakes(ui, &mut controls, Some(room.desk().sheet.opened.scene()));
                });
            ui.separator();
            buttons(ui, room, commands);
        });
        for mut edit in share_out(controls.document.scene(), controls.edits) {
            if side_b.is_some() && !is_linked(&edit.key) {
                edit.key.insert_str(0, "compare.set.");
            }
            whole.edits.push(edit);
        }
        if !whole.edits.is_empty() {
            commands.push(Command::Edit(whole.edits));
        }
        Some(taken)
    }

    fn world(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let scene = controls.document.scene();
        let traced = scene.view == View::Trace;
        if traced {
            controls.row(ui, "Method", "trace.method");
            controls.row(ui, "Bounces", "trace.bounces");
            if scene.is_path_traced() {
                controls.row(ui, "Exposure", "display.exposure");
                controls.row(ui, "Aperture", "camera.aperture");
            }
        } else {
            controls.row(ui, "Shading", "phong.shading");
            controls.row(ui, "Model", "phong.model");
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
        row(ui, "Object", "", |ui| {
            ComboBox::from_id_salt("object")
                .selected_text(name(object))
                .width(150.0)
                .truncate()
                .show_ui(ui, |ui| {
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
                })
        });
        let chosen = object.map_or(0..scene.objects.len(), |index| index..index + 1);
        let rows: &[_] = if traced {
            &[("Mirror", "mirror"), ("Glass", "glass"), ("Index", "ior")]
        } else {
            &[
                ("Ambient", "ambient"),
                ("Diffuse", "diffuse"),
                ("Specular", "specular"),
                ("Shininess", "shininess"),
            ]
        };
        for (label, field) in rows {
            controls.row_for_all(
                ui,
                label,
                &chosen.clone().map(|index| format!("objects.{index}.{field}")).collect::<Vec<_>>(),
            );
        }
    }
}

fn heading(ui: &mut Ui, room: &Room, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (number, &view) in (1..).zip(View::ALL) {
            if ui
                .selectable_label(view == room.view, view.title())
                .on_hover_text(format!("Key {number}"))
                .clicked()
            {
                commands.push(Command::Show(view));
            }
        }
    });
    row(ui, "Scene", "[ and ] step through the presets.", |ui| {
        let name = room.desk().sheet.name();
        ComboBox::from_id_salt("preset")
            .selected_text(&name)
            .width(150.0)
            .height(480.0)
            .truncate()
            .show_ui(ui, |ui| {
                for preset in room.presets.iter().filter(|preset| preset.view() == room.view) {
                    let entry = ui.selectable_label(preset.name == name, preset.name);
                    if entry.on_hover_text(&preset.document.scene().description).clicked() {
                        commands.push(Command::Open(preset.name.into()));
                    }
                }
            })
    });
}

fn lessons(ui: &mut Ui, room: &Room, commands: &mut Vec<Command>) {
    row(ui, "Lecture", "PageDown and PageUp turn its slides.", |ui| {
        let name =
            room.giving().map_or("start one...".into(), |lecture| lecture.lesson.title.clone());
        ComboBox::from_id_salt("lesson").selected_text(name).width(150.0).truncate().show_ui(
            ui,
            |ui| {
                for name in presets::lesson_names() {
                    if ui.selectable_label(false, name).clicked() {
                        commands.push(Command::Open(name.into()));
                    }
                }
            },
        )
    });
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
        controls.switch(ui, mistake.title, &format!("mistakes.{}", mistake.key));
    }
}

fn everything(ui: &mut Ui, controls: &mut Controls) {
    let view = controls.document.scene().view;
    controls.row(ui, "Background", "background");
    for key in [
        "camera",
        "sky",
        "lights",
        "objects",
        "phong",
        "trace",
        "pool",
        "wave",
        "wave.rain",
        "wave.drops",
        "wave.sources",
        "wave.walls",
        "wave.media",
        "wave.probes",
        "wave.screens",
        "wave.rulers",
        "display",
        "render",
    ] {
        let Some(field) = field_at(Scene::fields(), key)
            .filter(|_| views_of(key).is_none_or(|views| views.contains(&view)))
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
fn list(ui: &mut Ui, controls: &mut Controls, key: &str, kind: &Kind) {
    let (Kind::List(fields), Some(entries)) =
        (kind, controls.document.get(key).and_then(|list| list.as_array()))
    else {
        return;
    };
    let id = egui::Id::unique(("entry", key));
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
        ComboBox::from_id_salt(id).width(110.0).truncate().show_index(
            ui,
            &mut index,
            entries.len(),
            name,
        );
        if ui.button("Add").clicked() {
            index = entries.len();
            controls.edits.push(Edit::new(format!("{key}.{index}"), toml::Table::new()));
        }
        if ui.add_enabled(index < entries.len(), egui::Button::new("Remove")).clicked() {
            controls
                .edits
                .push(Edit::new(key, [&entries[..index], &entries[index + 1..]].concat()));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, index));
    controls.table(ui, &format!("{key}.{index}"), fields);
}

fn buttons(ui: &mut Ui, room: &Room, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 2.5;
        for (label, command, enabled) in [
            ("Open", Command::Ask(Purpose::Open), true),
            ("Save", Command::Save, true),
            ("Screenshot", Command::Screenshot, true),
            ("Undo", Command::Undo, !room.desk().undo.is_empty()),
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
        let (index, field) = edit.key.strip_prefix("objects.")?.split_once('.')?;
        let object = scene.objects.get(index.parse::<usize>().ok()?)?;
        let (other, share) = match field {
            "mirror" => ("glass", object.glass),
            "glass" => ("mirror", object.mirror),
            _ => return None,
        };
        Some(Edit::new(format!("objects.{index}.{other}"), share.min(1.0 - edit.value.as_float()?)))
    };
    edits.extend(edits.iter().filter_map(give_way).collect::<Vec<_>>());
    edits
}
