//! A paragraph of words and formulas, broken into lines.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Label, Response, RichText, Sense, Ui, Vec2, vec2};
use ratex_types::DisplayList;

use super::formula;
use crate::core::tex::{
    Span, {self},
};

/// KaTeX's letters are smaller than the text's at the same size.
const FORMULA_SCALE: f32 = 1.12;

enum Content {
    Word(Arc<Galley>),
    /// With the size of its em.
    Formula(Arc<DisplayList>, f32),
}

struct Piece {
    content: Content,
    width: f32,
    /// How far it reaches above and below the baseline.
    reach: [f32; 2],
    /// Whether a line may end after it, and whether it must.
    ends_word: bool,
    ends_line: bool,
}

pub struct Paragraph {
    /// Each with its top left corner.
    pieces: Vec<(Vec2, Content)>,
    pub size: Vec2,
}

fn pieces(ui: &Ui, text: &str, size: f32, width: f32) -> Vec<Piece> {
    // Chinese and Japanese have no spaces, and may break anywhere.
    let is_break = |c: char| c == ' ' || c == '\n' || c >= '\u{2e80}';
    let word = |word: &str| {
        let galley = ui.painter().layout_no_wrap(
            word.replace('\n', " "),
            FontId::proportional(size),
            Color32::PLACEHOLDER,
        );
        let above = formula::baseline_of(&galley);
        let (width, reach) = (galley.size().x, [above, galley.size().y - above]);
        Piece {
            content: Content::Word(galley),
            width,
            reach,
            ends_word: word.ends_with(is_break),
            ends_line: word.ends_with('\n'),
        }
    };
    let of_span = |span| match span {
        Span::Text(text) => text.split_inclusive(is_break).map(word).collect(),
        Span::Formula(one) => match formula::layout(ui.ctx(), one) {
            None => one.typed.split_inclusive(is_break).map(word).collect(),
            Some(list) => {
                // One that is too long for a line shrinks to fit.
                let em = (FORMULA_SCALE * size).min(width / list.width.max(1e-3) as f32);
                let (width, reach) = (
                    em * list.width as f32,
                    [list.height, list.depth].map(|ems| em * ems as f32 + 1.0),
                );
                vec![Piece {
                    content: Content::Formula(list, em),
                    width,
                    reach,
                    ends_word: false,
                    ends_line: false,
                }]
            }
        },
    };
    tex::spans(text).into_iter().flat_map(of_span).collect()
}

impl Paragraph {
    pub fn new(ui: &Ui, text: &str, size: f32, width: f32) -> Self {
        let pieces = pieces(ui, text, size, width);
        let (mut lines, mut used) = (vec![0], 0.0);
        for word in pieces.split_inclusive(|piece| piece.ends_word) {
            let length: f32 = word.iter().map(|piece| piece.width).sum();
            if used > 0.0 && used + length > width + 0.25 * size {
                used = 0.0;
                lines.push(0);
            }
            *lines.last_mut().expect("there is a line") += word.len();
            used = if word[word.len() - 1].ends_line { f32::MAX } else { used + length };
        }
        let (mut pieces, mut paragraph) =
            (pieces.into_iter(), Self { pieces: Vec::new(), size: Vec2::ZERO });
        for count in lines {
            let line = Vec::from_iter(pieces.by_ref().take(count));
            let [above, below] = [0, 1].map(|side| {
                line.iter().map(|piece| piece.reach[side]).fold([0.92, 0.24][side] * size, f32::max)
            });
            let (mut x, baseline) = (0.0, (paragraph.size.y + above).round());
            for Piece { content, width, reach, .. } in line {
                let rim = if matches!(content, Content::Word(_)) { 0.0 } else { 1.0 };
                paragraph.pieces.push((vec2(x, baseline - reach[0] + rim), content));
                x += width;
            }
            paragraph.size = vec2(paragraph.size.x.max(x).min(width), baseline + below);
        }
        paragraph
    }
}

/// Like a label that wraps, for text that may hold formulas.
pub fn label(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    let color = super::theme::ink(ui, color);
    if !text.contains('$') {
        return ui.add(Label::new(RichText::new(text).size(size).color(color)).wrap());
    }
    let paragraph = Paragraph::new(ui, text, size, ui.available_width().max(40.0));
    let (rect, response) = ui.allocate_exact_size(paragraph.size, Sense::hover());
    for (corner, content) in paragraph.pieces {
        match content {
            Content::Word(galley) => ui.painter().galley(rect.min + corner, galley, color),
            Content::Formula(list, em) => {
                formula::paint(ui.painter(), &list, rect.min + corner, em, color)
            }
        }
    }
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_role(egui::accesskit::Role::Label);
        node.set_value(tex::plain(text));
    });
    response
}
