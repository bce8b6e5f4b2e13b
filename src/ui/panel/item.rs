//! The settings of one item: the few that matter for its shape, and then the rest.

use egui::{CollapsingHeader, RichText, Ui};

use super::controls::Controls;
use super::{object, swatches};
use crate::app::{Command, Finish};
use crate::scene::{
    ItemId, ItemKind, Key, Light, LineSegment, Medium, Object, Probe, Protractor, RayShape,
    RaySource, Scene, Source, SourceShape, Stopwatch, Wall, WallShape, key,
};
use crate::ui::theme;

pub fn show(ui: &mut Ui, controls: &mut Controls, item: ItemId, commands: &mut Vec<Command>) {
    let scene = controls.document.scene();
    if item.kind == ItemKind::Object {
        swatches::show(ui, controls, item);
        if !scene.view.is_traced()
            && matches!(Finish::of(&scene.objects[item.index]), Finish::Mirror | Finish::Glass)
        {
            ui.label(
                RichText::new("The rasteriser draws no mirrors or glass.")
                    .small()
                    .color(theme::ink(ui, theme::WARNING)),
            );
            commands
                .extend(ui.button("Ray trace this scene").clicked().then_some(Command::SwitchView));
        }
        let (object, key) = (&scene.objects[item.index], item.key::<Object>());
        let (mut is_microfacet, mut is_tinted) =
            (object.roughness.is_some(), object.attenuation_color.is_some());
        ui.horizontal(|ui| {
            let switch = ui.checkbox(&mut is_microfacet, "Physically based");
            if switch
                .on_hover_text(
                    "A surface of microfacets, with a roughness, in place of Phong's model.",
                )
                .changed()
            {
                controls.edits.push(key.roughness().to(is_microfacet.then_some(0.3)));
            }
            if scene.view.is_traced()
                && object.glass > 0.0
                && ui.checkbox(&mut is_tinted, "Tinted").changed()
            {
                controls
                    .edits
                    .push(key.attenuation_color().to(is_tinted.then_some([0.4, 0.8, 0.6])));
            }
        });
    }
    let mut first = keys_of(scene, item);
    first.iter().for_each(|key| controls.row(ui, key.clone()));
    first.push(item.key::<Object>().hidden().cast());
    if item.kind == ItemKind::Object {
        let key = item.key::<Object>();
        object::vertices(ui, controls, item.index);
        object::texture(ui, controls, item.index, commands);
        if scene.objects[item.index].texture.is_some() {
            let of_texture: [Key; _] =
                [key.filter().cast(), key.wrap().cast(), key.texture_scale().cast()];
            of_texture.iter().for_each(|key| controls.row(ui, key.clone()));
            first.extend(of_texture);
        }
        first.push(key.show_matrices().cast());
        CollapsingHeader::new("Transforms and parent")
            .show_unindented(ui, |ui| object::transforms(ui, controls, item.index));
    }
    CollapsingHeader::new("All its settings")
        .show_unindented(ui, |ui| controls.table(ui, &item.key(), item.kind.fields(), &first));
}

fn keys_of(scene: &Scene, item: ItemId) -> Vec<Key> {
    macro_rules! fields {
        ($table:ty: $($name:ident),+) => { vec![$(item.key::<$table>().$name().cast()),+] };
    }
    let (wave, index) = (&scene.wave, item.index);
    match item.kind {
        ItemKind::Object => {
            let (object, is_traced) = (&scene.objects[index], scene.view.is_traced());
            let surface = match object.roughness {
                Some(_) if is_traced => fields!(Object: roughness, metallic, glass, ior),
                Some(_) => fields!(Object: roughness, metallic, ambient),
                None if is_traced => fields!(Object: mirror, glass, ior),
                None => fields!(Object: ambient, diffuse, specular, shininess),
            };
            let glass = if is_traced && object.glass > 0.0 {
                fields!(Object: attenuation_color, thin)
            } else {
                Vec::new()
            };
            [surface, glass, fields!(Object: position, rotation, scale)].concat()
        }
        ItemKind::Light if scene.lights[index].direction.is_some() => {
            fields!(Light: color, direction)
        }
        ItemKind::Light => fields!(Light: color, position, falloff),
        ItemKind::Source => match wave.sources[index].shape {
            SourceShape::Point if wave.sources[index].velocity != [0.0; 2] => {
                fields!(Source: frequency, amplitude, velocity, repeat)
            }
            _ if wave.sources[index].sweeps() => {
                fields!(Source: frequency, sweep_to, sweep_time, amplitude)
            }
            _ if wave.sources[index].orbit > 0.0 => {
                fields!(Source: frequency, amplitude, orbit, orbit_time)
            }
            SourceShape::Point | SourceShape::Edge => {
                fields!(Source: frequency, amplitude, phase, pulse)
            }
            SourceShape::Ring => fields!(Source: frequency, count, phase_step, length),
            SourceShape::Line => fields!(Source: frequency, amplitude, pulse, angle),
            SourceShape::Array => fields!(Source: frequency, amplitude, count, phase_step),
        },
        ItemKind::Wall => match wave.walls[index].shape {
            WallShape::Slits => fields!(Wall: slits, width, spacing, angle),
            WallShape::Zones => fields!(Wall: focus, wavelength, angle),
            WallShape::Line | WallShape::Path => fields!(Wall: boundary, thickness, angle),
            _ => fields!(Wall: boundary, focus, length, angle),
        },
        ItemKind::Medium => fields!(Medium: speed, depth, length, angle),
        ItemKind::Rays => match wave.rays[index].shape {
            RayShape::Beam => fields!(RaySource: angle, count, white, partial, focus, wavefront),
            RayShape::Fan => fields!(RaySource: angle, spread, count, partial, focus, wavefront),
            RayShape::Principal => fields!(RaySource: position),
        },
        ItemKind::Probe => fields!(Probe: position),
        ItemKind::Screen | ItemKind::Ruler => fields!(LineSegment: length, angle),
        ItemKind::Protractor => fields!(Protractor: opening, angle, length),
        // Slow motion makes periods easy to count.
        ItemKind::Stopwatch => {
            [fields!(Stopwatch: start, stop), vec![key!(wave.steps_per_second).cast()]].concat()
        }
    }
}
