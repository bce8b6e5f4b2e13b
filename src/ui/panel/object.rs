//! An object's texture, a triangle's vertices, and the transforms that follow its position.

use egui::Ui;

use super::controls::{Controls, row};
use super::widgets::menu;
use crate::app::{Command, PRIMARIES, Purpose};
use crate::io::TEST_IMAGES;
use crate::scene::{ItemId, ItemKind, Shape, TransformStep, in_words, key};
use crate::ui::icons::{Icon, IconButton};

/// The menu of parents lists so many objects.
const MOST_PARENTS: usize = 200;

pub fn texture(ui: &mut Ui, controls: &mut Controls, index: usize, commands: &mut Vec<Command>) {
    let (object, key) = (&controls.document.scene().objects[index], key!(objects[index]));
    let name = object
        .texture
        .as_deref()
        .and_then(|path| path.file_name())
        .map(|name| name.to_string_lossy());
    let shown = name.as_deref().map_or("None".into(), |name| {
        if TEST_IMAGES.contains(&name) { in_words(name) } else { name.into() }
    });
    row(
        ui,
        "Texture",
        "An image that multiplies the colour. You can also drop one on the window.",
        |ui| {
            menu(ui, "Texture", &shown, |ui| {
                for image in [None].into_iter().chain(TEST_IMAGES.map(Some)) {
                    if ui
                        .selectable_label(
                            image == name.as_deref(),
                            image.map_or("None".into(), in_words),
                        )
                        .clicked()
                    {
                        controls.edits.push(key.texture().to(image.map(Into::into)));
                    }
                }
                if ui.selectable_label(false, "Image from a file").clicked() {
                    commands.push(Command::Select(Some(ItemId { kind: ItemKind::Object, index })));
                    commands.push(Command::Ask(Purpose::AddTexture));
                }
            })
        },
    );
}

pub fn vertices(ui: &mut Ui, controls: &mut Controls, index: usize) {
    let key = key!(objects[index]);
    if controls.document.scene().objects[index].shape == Shape::Triangle {
        for (corner, name) in ["A", "B", "C"].into_iter().enumerate() {
            controls.part(ui, key.vertices().child(corner), &format!("Vertex {name}"));
            controls.part(ui, key.vertex_colors().child(corner), &format!("Colour {name}"));
        }
        let mut is_colored = controls.document.scene().objects[index].vertex_colors.is_some();
        if ui.checkbox(&mut is_colored, "A colour at each vertex").changed() {
            controls.edits.push(key.vertex_colors().to(is_colored.then_some(PRIMARIES)));
        }
    }
}

pub fn transforms(ui: &mut Ui, controls: &mut Controls, index: usize) {
    let (document, key) = (controls.document, key!(objects[index]));
    let object = &document.scene().objects[index];
    controls.row(ui, key.show_matrices());
    row(ui, "Parent", "Its matrix acts on this object last.", |ui| {
        menu(ui, "Parent", object.parent.as_deref().unwrap_or("None"), |ui| {
            let others = (0..document.scene().objects.len())
                .filter(|&other| !document.sides()[0].moves_with(other, index));
            for parent in [None].into_iter().chain(others.take(MOST_PARENTS).map(Some)) {
                let label = parent.map_or("None".into(), |index| {
                    document.label_of(ItemId { kind: ItemKind::Object, index })
                });
                if ui.selectable_label(false, label).clicked() {
                    controls.edits.extend(document.set_parent(index, parent));
                }
            }
        })
    });
    if object.matrix.is_some() {
        (0..3).for_each(|number| {
            controls.part(ui, key.matrix().child(number), &format!("Row {}", number + 1))
        });
        controls
            .edits
            .extend(ui.button("Remove the matrix").clicked().then(|| key.matrix().to(None)));
        return;
    }
    let mut steps = object.transforms.clone();
    for number in 0..object.transforms.len() {
        controls.table(ui, &key.transforms().entry(number).cast(), TransformStep::fields(), &[]);
        ui.horizontal(|ui| {
            let earlier = format!("Move transform {} up", number + 1);
            if ui
                .add_enabled(number > 0, IconButton::new(Icon::ChevronUp, &earlier).small())
                .on_hover_text(&earlier)
                .clicked()
            {
                steps.swap(number - 1, number);
            }
            let remove = format!("Remove transform {}", number + 1);
            if ui.add(IconButton::new(Icon::X, &remove).small()).on_hover_text(&remove).clicked() {
                steps.remove(number);
            }
        });
    }
    ui.horizontal(|ui| {
        let none = TransformStep::default();
        ui.weak("Then");
        for (name, step) in [
            ("Translate", TransformStep { translate: Some([0.0; 3]), ..none }),
            ("Rotate", TransformStep { rotate: Some([0.0; 3]), ..none }),
            ("Scale", TransformStep { scale: Some([1.0; 3]), ..none }),
        ] {
            steps.extend(ui.button(name).clicked().then_some(step));
        }
    });
    if steps != object.transforms {
        controls.edits.push(key.transforms().to(steps));
    }
}
