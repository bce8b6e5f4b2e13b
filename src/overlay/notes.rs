//! The words over a picture: its caption, and the deliberate mistakes in it.

use egui::{Align2, Context, Rect, RichText, TextWrapMode};

use super::theme::{self, WARNING};
use crate::scene::{Document, Mistake};

/// Each returns the room that it took.
pub fn caption(ctx: &Context, space: Rect, text: &str) -> Option<Rect> {
    (!text.is_empty() && space.width() > 300.0).then(|| {
        theme::card_at(ctx, "caption", space, Align2::CENTER_BOTTOM, false, |ui| {
            ui.label(RichText::new(text).size(15.0));
        })
    })
}

/// `brief` leaves out the causes, for when room is short.
pub fn mistakes(ctx: &Context, space: Rect, document: &Document, brief: bool) -> Option<Rect> {
    let sides: Vec<Vec<Mistake>> =
        document.setups().iter().map(|setup| setup.scene.mistakes_made()).collect();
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
    let brief = brief || space.width() < 440.0 || space.height() < 70.0 * named.len() as f32;
    (!named.is_empty()).then(|| {
        theme::card_at(ctx, "mistakes", space, Align2::RIGHT_TOP, false, |ui| {
            ui.set_max_width(250.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.weak(if named.len() == 1 { "Deliberate mistake" } else { "Deliberate mistakes" });
            for (title, cause) in named {
                ui.add_space(3.0);
                ui.add(
                    egui::Label::new(RichText::new(title).color(WARNING))
                        .wrap_mode(TextWrapMode::Extend),
                );
                if !brief {
                    ui.small(cause);
                }
            }
        })
    })
}
