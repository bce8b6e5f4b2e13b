//! Finds each card of readings a place that no other card has.

use egui::{Align2, Context, Id, Rect, Ui, pos2, vec2};

use super::annotations::Overlay;
use super::readouts::{show_own_laws, show_theory_check};
use crate::ui::theme;
use crate::ui::theme::GAP;

/// A plot's frame is from so low to so high.
const PLOT_HEIGHTS: [f32; 2] = [52.0, 110.0];

/// It is given the height of a plot's frame.
type Contents<'a> = Box<dyn Fn(&mut Ui, f32) + 'a>;

struct Card<'a> {
    name: &'a str,
    /// Its height, but for a plot's frame.
    height: f32,
    is_plot: bool,
    contents: Contents<'a>,
}

impl Overlay {
    fn cards(&self, ctx: &Context) -> Vec<Card<'_>> {
        // Words may wrap, so a card is as high as it was found to be in the last frame.
        let card = |name, guess: f32, is_plot, contents| Card {
            name,
            height: ctx.data(|data| data.get_temp(Id::unique(("height", name)))).unwrap_or(guess),
            is_plot,
            contents,
        };
        let mut cards = Vec::new();
        if let Some(plot) = &self.error_plot {
            cards.push(card(
                "error",
                104.0,
                true,
                Box::new(move |ui: &mut Ui, height: f32| plot.show(ui, height + 30.0)) as Contents,
            ));
        }
        let Some(readouts) = &self.readouts else { return cards };
        if let Some(warning) = &readouts.warning {
            cards.push(card(
                "warning",
                80.0,
                false,
                Box::new(move |ui: &mut Ui, _| {
                    _ = ui.colored_label(theme::ink(ui, theme::WARNING), warning)
                }),
            ));
        }
        if let Some(check) = &readouts.theory_check {
            cards.push(card(
                "theory",
                130.0,
                false,
                Box::new(move |ui: &mut Ui, _| show_theory_check(ui, check)),
            ));
        }
        if !readouts.own_laws.is_empty() {
            cards.push(card(
                "own laws",
                60.0,
                false,
                Box::new(move |ui: &mut Ui, _| show_own_laws(ui, &readouts.own_laws)),
            ));
        }
        if let Some(plot) = &readouts.polar_plot {
            cards.push(card(
                "polar plot",
                104.0,
                true,
                Box::new(move |ui: &mut Ui, height| plot.show(ui, height)),
            ));
        }
        for plot in &readouts.plots {
            cards.push(card(
                &plot.y.name,
                74.0,
                true,
                Box::new(move |ui: &mut Ui, height| plot.show(ui, height)),
            ));
        }
        cards
    }

    /// What they take in one column, with plots of a fair size.
    pub fn height_of_readouts(&self, ctx: &Context) -> f32 {
        self.cards(ctx)
            .iter()
            .map(|card| card.height + GAP / 2.0 + if card.is_plot { 64.0 } else { 0.0 })
            .sum()
    }

    /// They go down the left, under whatever is there, then down the right, and then between.
    pub(super) fn readout_cards(
        &self,
        ctx: &Context,
        space: Rect,
        taken: &mut Vec<Rect>,
        live: bool,
    ) {
        let (cards, width) = (self.cards(ctx), theme::column(ctx) + 22.0);
        let top = taken
            .iter()
            .filter(|card| card.left() < space.left() + width)
            .map(|card| card.bottom())
            .fold(space.top(), f32::max);
        let spare =
            space.bottom() - top - cards.iter().map(|card| card.height + GAP / 2.0).sum::<f32>();
        let plots = cards.iter().filter(|card| card.is_plot).count().max(1);
        // On a phone, the tank lies under them.
        let spare = if space.width() < 2.0 * width { 0.0 } else { spare };
        let frame = (spare / plots as f32 - 1.0).floor().clamp(PLOT_HEIGHTS[0], PLOT_HEIGHTS[1]);
        for card in cards {
            let frame = if card.is_plot { frame } else { 0.0 };
            let lefts = [space.left(), space.right() - width, space.left() + width + GAP / 2.0];
            let mut tops = Vec::from_iter(
                taken.iter().map(|other| other.bottom() + GAP / 2.0).chain([space.top()]),
            );
            tops.sort_by(f32::total_cmp);
            let mut places = lefts.into_iter().flat_map(|left| {
                tops.iter().map(move |&top| {
                    Rect::from_min_size(pos2(left, top), vec2(width, card.height + frame))
                })
            });
            let is_free = |place: &Rect| {
                space.expand(0.5).contains_rect(*place)
                    && !taken.iter().any(|other| other.intersects(*place))
            };
            let Some(place) = places.find(is_free) else { continue };
            let space = Rect::from_min_size(place.min, vec2(width, space.height()));
            let shown = theme::card_at(ctx, card.name, space, Align2::LEFT_TOP, live, |ui| {
                ui.set_width(theme::column(ctx));
                (card.contents)(ui, frame);
                let height = ui.min_rect().height() + 18.0 - frame;
                if (height - card.height).abs() > 0.5 {
                    ctx.data_mut(|data| {
                        data.insert_temp(Id::unique(("height", card.name)), height)
                    });
                    ctx.request_repaint();
                }
            });
            taken.push(shown);
        }
    }
}
