//! Turns the scene's sources into the splats that `glsl/passes/wave_source.frag` adds to the water.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::hand::Hand;
use crate::core::narrow;
use crate::render::layouts::PackedSplat;
use crate::scene::{Edges, Source, SourceShape, Wave};

/// A blurred point or line of flow, in cells.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Splat {
    centre: [f64; 2],
    half_span: [f64; 2],
    blur: f64,
    end_blur: f64,
    /// At its middle, in height for each unit of time.
    flow: f64,
    #[serde(default)]
    response: Response,
}

/// What `glsl/passes/wave_source.frag` needs to give a splat the same amplitude in any medium.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub speed_power: i32,
    pub blur_phase: f64,
}

/// What keeps a source smooth through live edits.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct PhaseState {
    /// When it was put in the water.
    born: f64,
    /// Cycles added so that a change of frequency leaves its phase where it was.
    cycles: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SourceDriver {
    #[serde(rename = "memories")]
    states: Vec<PhaseState>,
    last: Vec<Splat>,
    /// The absorbing layer on the left that `last` was placed for, and that on top if it differed.
    layer: u32,
    #[serde(default)]
    top_layer: Option<u32>,
    /// The side, counted left, right, top and bottom, and its height now.
    #[serde(default)]
    shaken_edges: Vec<(usize, f64)>,
    /// On the left end and the right one.
    #[serde(default)]
    pub hands: [Hand; 2],
}

impl SourceDriver {
    /// The drive for `new` sources, where `old` ones ran until `time`.
    pub fn with_settings(&self, old: &[Source], new: &[Source], time: f64) -> Self {
        let state = |(index, source): (usize, &Source)| {
            // After a removal the numbers have shifted, but the rest are unchanged.
            let was = if new.len() < old.len() {
                old.iter().position(|known| known == source)
            } else {
                (index < old.len()).then_some(index)
            };
            was.map_or(PhaseState { born: time, cycles: 0.0 }, |was| {
                let PhaseState { born, cycles } = self.states.get(was).copied().unwrap_or_default();
                let clock = if source.pulse > 0.0 { 0.0 } else { time };
                PhaseState {
                    born,
                    cycles: cycles + (old[was].cycles_by(clock) - source.cycles_by(clock)),
                }
            })
        };
        Self { states: new.iter().enumerate().map(state).collect(), ..self.clone() }
    }

    pub fn born(&self, source: usize) -> f64 {
        self.states.get(source).map_or(0.0, |state| state.born)
    }

    pub fn shaken_edges(&self) -> impl Iterator<Item = &(usize, f64)> {
        // They may have come from a damaged PNG.
        self.shaken_edges.iter().filter(|(side, _)| *side < 4)
    }

    /// The splats of the substep whose middle is at `time`.
    pub fn next(
        &mut self,
        wave: &Wave,
        grid: &Grid,
        time: f64,
        dt: f64,
    ) -> Vec<(PackedSplat, Response)> {
        let state = |index: usize| self.states.get(index).copied().unwrap_or_default();
        let (mut now, mut shaken) = (Vec::new(), Vec::new());
        for (index, source) in wave.sources.iter().enumerate() {
            if source.shape == SourceShape::Edge {
                let tones = tones(source, state(index), wave, time + dt / 2.0);
                let height = tones.map(|tone| tone.height(source.phase / 360.0)).sum::<f64>();
                shaken.extend(wave.edge_shaken_by(source).map(|side| (side, height)));
            } else {
                let (tones, age) =
                    (tones(source, state(index), wave, time), time - state(index).born);
                now.extend(tones.flat_map(|tone| splats(source, tone, wave, grid, age)));
            }
        }
        for (side, hand) in self.hands.iter_mut().enumerate() {
            let height = hand.follow(wave.speed * dt / wave.dx);
            if height != 0.0 && wave.edges.by_axis()[0][side] == Edges::Fixed {
                shaken.push((side, height));
            }
        }
        let pack = |splat: &Splat, sign: f64, shift: [f64; 2]| {
            let packed = PackedSplat {
                centre: narrow([0, 1].map(|axis| splat.centre[axis] + shift[axis])),
                half_span: narrow(splat.half_span),
                strength: (splat.flow * dt) as f32,
                blur: splat.blur as f32,
                sign: sign as f32,
                end_blur: splat.end_blur as f32,
            };
            (packed, splat.response)
        };
        let ([left, top], was) =
            (grid.layer[0], [self.layer, self.top_layer.unwrap_or(self.layer)]);
        let shift = [0, 1].map(|axis| f64::from(grid.layer[0][axis]) - f64::from(was[axis]));
        let taken_back = self.last.iter().map(|splat| pack(splat, -1.0, shift));
        let packed = now.iter().map(|splat| pack(splat, 1.0, [0.0; 2])).chain(taken_back).collect();
        (self.last, self.shaken_edges) = (now, shaken);
        (self.layer, self.top_layer) = (left, (top != left).then_some(top));
        packed
    }
}

/// One of the frequencies that a source plays, at one moment.
#[derive(Clone, Copy)]
struct Tone {
    amplitude: f64,
    period: f64,
    /// Which harmonic it is.
    multiple: f64,
    /// Those of the fundamental so far. A steady push has none.
    cycles: Option<f64>,
}

impl Tone {
    /// Where the fundamental is so many cycles ahead.
    fn height(&self, lead: f64) -> f64 {
        self.amplitude
            * self.cycles.map_or(1.0, |cycles| (TAU * self.multiple * (cycles + lead)).sin())
    }
}

fn tones(source: &Source, state: PhaseState, wave: &Wave, time: f64) -> impl Iterator<Item = Tone> {
    // A steady source has no period, so one is made up for it.
    let (age, frequency) = (time - state.born, source.frequency_at(time));
    let period = if source.frequency > 0.0 { 1.0 / frequency } else { 20.0 * wave.dx / wave.speed };
    let strength = source.amplitude * source.envelope(age, period);
    // A burst is centred on a crest, and each one is the same.
    let cycles = if source.pulse > 0.0 {
        source.age(age) / period - source.pulse / 2.0 + 0.25
    } else {
        source.cycles_by(time) + state.cycles
    };
    let (cycles, is_silent) =
        ((source.frequency > 0.0).then_some(cycles), strength == 0.0 || wave.speed == 0.0);
    source.partials().filter(move |_| !is_silent).map(move |(multiple, share)| Tone {
        amplitude: strength * share,
        period: period / multiple,
        multiple,
        cycles,
    })
}

fn splats(source: &Source, tone: Tone, wave: &Wave, grid: &Grid, age: f64) -> Vec<Splat> {
    // Speed and lengths count cells here.
    let (speed, period, blur) =
        (wave.speed / wave.dx, tone.period, (source.blur / wave.dx).clamp(0.8, 1e4));
    // A line of flow 2 c A radiates height A. A point of flow 4 pi c^2 A / omega does so one
    // wavelength away. The blur weakens short waves, which is made up for as far as is safe.
    let wave_number = TAU / (speed * period);
    let blur_loss = (-(wave_number * blur).powi(2) / 2.0).exp().max(0.5);
    // Soft ends keep a beam clear of the rings that sharp ones would send out.
    let soft_end = (speed * period).min(source.length / wave.dx / 5.0).max(blur);
    let (flow, half_span, slide, end_blur) = match source.shape {
        SourceShape::Line => {
            let [from, to] = source.ends().map(|end| grid.place(end));
            let way = source.pose().ahead;
            let [low, high] = grid.layer;
            let is_past_an_edge = |end: [f64; 2]| {
                (0..2).filter(|&axis| !wave.edges.wraps(axis)).any(|axis| {
                    end[axis] <= f64::from(low[axis]) + 0.5
                        || end[axis] >= f64::from(grid.size[axis] - high[axis]) - 1.5
                })
            };
            // A line that goes right round a periodic tank has no ends.
            let goes_round = (0..2).any(|axis| {
                wave.edges.wraps(axis)
                    && (to[axis] - from[axis]).abs() >= f64::from(grid.size[axis]) - 1.5
            });
            let layer = grid.layer.as_flattened().iter().copied().fold(0, u32::max);
            let [back, on] = [from, to].map(|end| match is_past_an_edge(end) {
                _ if goes_round => f64::from(grid.size[0] + grid.size[1]),
                true => 2.0 * f64::from(layer),
                false => -1.25 * soft_end,
            });
            let across = |cells: f64| [-way[1] * cells, way[0] * cells];
            (
                2.0 * speed / (TAU.sqrt() * blur),
                across((source.length / wave.dx + back + on).max(0.0) / 2.0),
                across((on - back) / 2.0),
                soft_end,
            )
        }
        _ => (4.0 * PI * speed / wave_number / (TAU * blur * blur), [0.0; 2], [0.0; 2], blur),
    };
    let splat = |(point, lead): ([f64; 2], f64)| Splat {
        centre: grid.place(wave.wrapped(
            [0, 1].map(|axis| point[axis] + slide[axis] * wave.dx + source.moved(age)[axis]),
        )),
        response: Response {
            speed_power: if source.shape == SourceShape::Line { 1 } else { 2 },
            blur_phase: wave_number * blur,
        },
        half_span,
        blur,
        end_blur,
        flow: tone.height(lead + source.lead_for_focus(point, wave.speed)) * flow / blur_loss,
    };
    source.points().into_iter().map(splat).collect()
}
