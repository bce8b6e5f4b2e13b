//! The words over a picture: its caption, its mistakes, and what it shows or compares.

use egui::{Align2, Color32, Context, Painter, Rect, RichText, TextWrapMode, vec2};
use toml::Value;

use crate::core::short;
use crate::scene::{
    Channel, CompareMode, Document, Factor, Mistake, Scene, Slide, Space, TextureView, View, key,
};
use crate::ui::theme::WARNING;
use crate::ui::{theme, typeset};

/// Returns the space that it took.
pub fn caption(ctx: &Context, space: Rect, text: &str) -> Option<Rect> {
    (!text.is_empty() && space.width() > 300.0).then(|| {
        theme::card_at(ctx, "caption", space, Align2::CENTER_BOTTOM, false, |ui| {
            ui.set_max_width(space.width() - 22.0);
            typeset::label(ui, text, 15.0, theme::TEXT);
        })
    })
}

/// The causes are left out when room is short, and on a slide, whose class is to find them.
pub fn mistakes(ctx: &Context, space: Rect, corner: Align2, document: &Document) -> Option<Rect> {
    let sides: Vec<Vec<Mistake>> =
        document.sides().iter().map(|resolved| resolved.scene.mistakes_made()).collect();
    let mut named: Vec<(String, &str)> = Vec::new();
    for (side, mistakes) in ["A", "B"].into_iter().zip(&sides) {
        for mistake in mistakes {
            let everywhere = sides.iter().all(|mistakes| mistakes.contains(mistake));
            let title = if everywhere {
                mistake.title.into()
            } else {
                format!("{} ({side})", mistake.title)
            };
            if !named.iter().any(|(known, _)| *known == title) {
                named.push((title, mistake.cause));
            }
        }
    }
    let brief = document.scene().slide != Slide::default()
        || space.width() < 280.0
        || space.height() < 60.0 * named.len() as f32;
    (!named.is_empty()).then(|| {
        theme::card_at(ctx, "mistakes", space, corner, false, |ui| {
            ui.set_max_width(256.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.weak(if named.len() == 1 { "Deliberate mistake" } else { "Deliberate mistakes" });
            for (title, cause) in named {
                ui.add_space(3.0);
                ui.add(
                    egui::Label::new(RichText::new(title).color(theme::ink(ctx, WARNING)))
                        .wrap_mode(TextWrapMode::Extend),
                );
                if !brief {
                    ui.small(cause);
                }
            }
        })
    })
}

/// It stays for as long as the picture is drawn without those files.
pub fn not_applied(ctx: &Context, space: Rect, sentences: &[String]) -> Option<Rect> {
    (!sentences.is_empty()).then(|| {
        theme::card_at(ctx, "not applied", space, Align2::RIGHT_TOP, false, |ui| {
            ui.set_max_width(space.width().min(380.0) - 22.0);
            for sentence in sentences.iter().take(4) {
                ui.colored_label(theme::ink(ctx, WARNING), sentence);
            }
            if sentences.len() > 4 {
                ui.weak(format!("Nor are {} more files.", sentences.len() - 4));
            }
        })
    })
}

/// Says so when the picture is only a part of the whole, or a mean of random samples.
pub fn what_is_shown(ctx: &Context, space: Rect, scene: &Scene, samples: u32) {
    let (show, traced) = (&scene.show, scene.view == View::Trace);
    let terms = [("ambient", show.ambient), ("diffuse", show.diffuse), ("specular", show.specular)];
    let mut parts = Vec::new();
    if show.channel != Channel::Color {
        parts.push(format!("Showing {}", show.channel.word().replace('_', " ")));
    } else if show.factor != Factor::All && !scene.is_path_traced() && !scene.has_water() {
        parts.push(format!(
            "Showing only {}",
            ["", "D, the distribution", "F, the Fresnel factor", "G, the geometry factor"]
                [show.factor as usize]
        ));
    } else if terms.iter().any(|(_, on)| !on) {
        let on: Vec<_> = terms.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect();
        parts.push(if on.is_empty() {
            "No lighting".into()
        } else {
            format!("Only {}", on.join(" + "))
        });
    }
    let rest = [
        ("emission", show.emission),
        ("normal maps", show.normal_maps),
        ("background", show.background),
        ("mirrors", show.mirror || !traced),
        ("glass", show.glass || !traced),
    ];
    parts.extend(rest.iter().filter(|(_, on)| !on).map(|(name, _)| format!("No {name}")));
    parts.extend(scene.shown_space().map(|space| {
        match (scene.outside.morph, Space::ALL.get(space as usize + 1)) {
            (1.0, Some(next)) => next.title().into(),
            (morph, Some(next)) if morph > 0.0 => format!("{} → {}", space.title(), next.title()),
            _ => space.title().into(),
        }
    }));
    let shortcuts = [
        scene.phong.cull.then(|| "Back faces culled".into()),
        scene.phong.painter.then(|| "The painter's algorithm".into()),
        scene.phong.depth_bits.map(|bits| format!("Depth in {bits} bits")),
    ];
    parts.extend(shortcuts.into_iter().flatten().filter(|_| scene.view == View::Phong));
    parts.extend(
        (show.textures == TextureView::Coordinates).then(|| "u is red, and v is green".into()),
    );
    parts.extend(show.bvh_level.map(|level| format!("Boxes of level {level}")));
    if scene.is_path_traced() {
        parts.push(format!("{samples} sample{} a pixel", if samples == 1 { "" } else { "s" }));
    }
    if scene.view.shows_cells() {
        parts.clear();
    }
    if scene.compare.mode == CompareMode::Difference {
        let changes: Vec<_> =
            scene.compare.set.iter().map(|(key, value)| setting(key, Some(value))).collect();
        parts.push(format!("Difference from B ({})", changes.join(", ")));
    }
    if !parts.is_empty() {
        theme::card_at(ctx, "shown", space, Align2::CENTER_TOP, false, |ui| {
            drop(ui.label(RichText::new(parts.join("  ·  ")).size(15.0)))
        });
    }
}

/// A key and its value in a few words, such as "model blinn".
fn setting(key: &str, value: Option<&Value>) -> String {
    let name = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
    match value {
        Some(Value::String(word)) if key!(view).covers(key) => {
            if word == "trace" { "traced" } else { "rasterised" }.into()
        }
        Some(Value::String(word)) => format!("{name}: {}", word.replace('_', " ")),
        Some(Value::Boolean(false)) if key!(mistakes).covers(key) => "correct".into(),
        Some(Value::Boolean(true)) if key!(mistakes).covers(key) => name,
        Some(Value::Boolean(on)) => format!("{name} {}", if *on { "on" } else { "off" }),
        Some(Value::Float(number)) => format!("{name}: {}", short(*number)),
        Some(Value::Integer(number)) => format!("{name}: {number}"),
        _ => name,
    }
}

/// The wipe's line and grip, with what differs on each side of it at the height `y`.
pub fn wipe(painter: &Painter, document: &Document, y: f32) {
    let (compare, screen) = (&document.scene().compare, painter.ctx().content_rect());
    let target = screen.lerp_inside(vec2(compare.position as f32, 0.5));
    painter.vline(target.x, screen.y_range(), (4.0, Color32::from_black_alpha(120)));
    painter.vline(target.x, screen.y_range(), (theme::thick(painter.ctx(), 2.0), Color32::WHITE));
    painter.circle(target, 13.0, Color32::from_gray(20), (2.0, Color32::WHITE));
    for way in [-1.0, 1.0] {
        let corners =
            [vec2(9.0, 0.0), vec2(3.0, 4.5), vec2(3.0, -4.5)].map(|corner| target + corner * way);
        painter.add(egui::Shape::convex_polygon(
            corners.into(),
            Color32::WHITE,
            egui::Stroke::NONE,
        ));
    }
    for (side, way) in [("A", -1.0), ("B", 1.0)] {
        let value = |key: &str, changed| if way < 0.0 { document.get(key) } else { Some(changed) };
        let settings: Vec<_> = compare
            .set
            .iter()
            .take(3)
            .map(|(key, changed)| setting(key, value(key, changed)))
            .collect();
        let text = format!("{side}  {}", settings.join(", "));
        let width = painter.layout_no_wrap(text.clone(), theme::TAG_FONT, theme::TEXT).size().x;
        theme::tag(
            painter,
            egui::pos2(target.x + way * (width / 2.0 + 14.0), y),
            &text,
            theme::TEXT,
        );
    }
}
