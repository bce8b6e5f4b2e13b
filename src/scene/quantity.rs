//! Formulas of a scene's settings and of its instruments' readings.

use std::collections::BTreeMap;

use toml::Value;

use super::assign::as_number;
use super::edit::value_at;
use super::laws::Law;
use super::schema::{Kind, Unit, setting_at};
use super::settings::Scene;
use super::wave::Wave;
use crate::core::{Expression, fold, nearest};

/// Each quantity may use the next, and this ends a circle.
const MAX_NAMES: usize = 200;

/// What an instrument reads, by the instrument's place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Time,
    Energy,
    Height(usize),
    Amplitude(usize),
    Period(usize),
    Frequency(usize),
    Intensity(usize),
    /// The frequency of a peak in a probe's spectrum, counted from the lowest.
    Tone(usize, usize),
    PeakIntensity(usize),
    FringeSpacing(usize),
    /// The place along a screen of a fringe, counted from its middle towards its end.
    Bright(usize, usize),
    Dark(usize, usize),
    Stopwatch(usize),
    /// The time of a probe's greatest height, within its plot.
    Arrival(usize),
    /// The frequency at which a probe's response to a sweep is greatest.
    Resonance(usize),
    /// Where a source's rays meet, along an axis.
    RayFocus(usize, usize),
    /// The way that its middle ray leaves.
    RayHeading(usize),
}

const READINGS: &str = "time, energy, probes.N.height, .amplitude, .period, .frequency, .intensity, .arrival, .resonance and .tone.M, \
                        screens.N.peak, .fringe_spacing, .bright.M and .dark.M, rays.N.heading, .focus_x and .focus_y, and stopwatches.N.time";

impl Reading {
    fn named(scene: &Scene, name: &str) -> Option<Self> {
        fn find<'a>(
            mut names: impl ExactSizeIterator<Item = &'a Option<String>>,
            entry: &str,
        ) -> Option<usize> {
            let numbered = entry.parse().ok().filter(|&index| index < names.len());
            numbered.or_else(|| {
                names.position(|name| name.as_deref().map(fold).as_deref() == Some(entry))
            })
        }
        let wave = &scene.wave;
        let probe = |entry| find(wave.probes.iter().map(|one| &one.name), entry);
        let screen = |entry| find(wave.screens.iter().map(|one| &one.name), entry);
        let rays = |entry| find(wave.rays.iter().map(|one| &one.name), entry);
        Some(match name.split('.').collect::<Vec<_>>()[..] {
            ["time"] => Self::Time,
            ["energy"] => Self::Energy,
            ["probes", entry, "height"] => Self::Height(probe(entry)?),
            ["probes", entry, "amplitude"] => Self::Amplitude(probe(entry)?),
            ["probes", entry, "period"] => Self::Period(probe(entry)?),
            ["probes", entry, "frequency"] => Self::Frequency(probe(entry)?),
            ["probes", entry, "intensity"] => Self::Intensity(probe(entry)?),
            ["probes", entry, "tone", order] => Self::Tone(probe(entry)?, order.parse().ok()?),
            ["probes", entry, "arrival"] => Self::Arrival(probe(entry)?),
            ["probes", entry, "resonance"] => Self::Resonance(probe(entry)?),
            ["rays", entry, "heading"] => Self::RayHeading(rays(entry)?),
            ["rays", entry, "focus_x"] => Self::RayFocus(rays(entry)?, 0),
            ["rays", entry, "focus_y"] => Self::RayFocus(rays(entry)?, 1),
            ["screens", entry, "peak"] => Self::PeakIntensity(screen(entry)?),
            ["screens", entry, "fringe_spacing"] => Self::FringeSpacing(screen(entry)?),
            ["screens", entry, "bright", order] => {
                Self::Bright(screen(entry)?, order.parse().ok()?)
            }
            ["screens", entry, "dark", order] => Self::Dark(screen(entry)?, order.parse().ok()?),
            ["stopwatches", entry, "time"] => {
                Self::Stopwatch(find(wave.stopwatches.iter().map(|one| &one.name), entry)?)
            }
            _ => return None,
        })
    }
}

/// A formula with each of its names looked up in a scene.
pub enum Quantity {
    Number(f64),
    Reading(Reading),
    /// What runs along a plot.
    Variable,
    Formula(Box<Expression>, Vec<Quantity>),
}

struct Lookup<'a> {
    scene: &'a Scene,
    variable: Option<&'a str>,
    names_left: usize,
    /// The number at a key of the scene.
    setting: &'a dyn Fn(&str) -> Option<f64>,
}

impl Lookup<'_> {
    fn formula(&mut self, text: &str) -> Result<Quantity, String> {
        let expression = Expression::parse(text)?;
        let parts =
            expression.names.iter().map(|name| self.name(name)).collect::<Result<_, _>>()?;
        Ok(Quantity::Formula(expression.into(), parts))
    }

    fn name(&mut self, name: &str) -> Result<Quantity, String> {
        self.names_left = self
            .names_left
            .checked_sub(1)
            .ok_or(format!("the quantity `{name}` is made from itself, or from too many others"))?;
        match self.scene.quantities.get(name) {
            _ if self.variable == Some(name) => return Ok(Quantity::Variable),
            Some(Value::String(formula)) => return self.formula(formula),
            Some(other) => {
                return as_number(other).map(Quantity::Number).ok_or(format!(
                    "the quantity `{name}` must be a number, or a formula in quotes"
                ));
            }
            None => {}
        }
        let setting = setting_at(Scene::fields(), name);
        let is_angle =
            matches!(setting, Some((_, Kind::Number(range))) if range.unit == Unit::Fixed("°"));
        let number = setting
            .and_then(|_| (self.setting)(name))
            .map(|number| if is_angle { number.to_radians() } else { number });
        number.map(Quantity::Number).or(Reading::named(self.scene, name).map(Quantity::Reading)).ok_or_else(|| {
            match nearest(name, self.scene.quantities.keys().map(String::as_str)) {
                Some(near) if !name.contains('.') => format!("there is no quantity `{name}`; did you mean `{near}`?"),
                _ => format!("the scene has no `{name}`; give one of [quantities], the key of a number, or a reading: {READINGS}"),
            }
        })
    }
}

impl Quantity {
    /// The error says what is wrong with the formula.
    pub fn of(scene: &Scene, formula: &str, variable: Option<&str>) -> Result<Self, String> {
        // Laws are of the tank, so a scene's many objects need not be turned into TOML for each.
        let wave = Value::try_from(&scene.wave).map_err(|error| error.to_string())?;
        let setting =
            |key: &str| as_number(value_at(&wave, key.strip_prefix("wave.")?.split('.'))?);
        Lookup { scene, variable, names_left: MAX_NAMES, setting: &setting }.formula(formula)
    }

    /// It is known only for a formula that is one reading and no more.
    pub fn unit(&self, wave: &Wave) -> String {
        let Self::Formula(expression, parts) = self else { return String::new() };
        match parts[..] {
            [Self::Reading(reading)] if expression.is_one_name => match reading {
                Reading::Time
                | Reading::Period(_)
                | Reading::Arrival(_)
                | Reading::Stopwatch(_) => wave.time_unit.clone(),
                Reading::Frequency(_) | Reading::Tone(..) | Reading::Resonance(_) => {
                    wave.frequency_unit()
                }
                Reading::RayHeading(_) => "rad".into(),
                Reading::Energy => wave.energy_unit(),
                Reading::Intensity(_) | Reading::PeakIntensity(_) => {
                    format!("{}^2", wave.length_unit)
                }
                _ => wave.length_unit.clone(),
            },
            _ => String::new(),
        }
    }

    pub fn readings(&self) -> Vec<Reading> {
        match self {
            Self::Reading(reading) => vec![*reading],
            Self::Formula(_, parts) => parts.iter().flat_map(Self::readings).collect(),
            Self::Number(_) | Self::Variable => Vec::new(),
        }
    }

    /// It is not a number while one of its readings is missing.
    pub fn value(&self, readings: &BTreeMap<Reading, f64>, variable: f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Reading(reading) => readings.get(reading).copied().unwrap_or(f64::NAN),
            Self::Variable => variable,
            Self::Formula(expression, parts) => expression
                .evaluate(&Vec::from_iter(parts.iter().map(|part| part.value(readings, variable)))),
        }
    }
}

impl Scene {
    /// Each formula of the laws that cannot be worked out, by its key, with the cause.
    pub fn law_faults(&self) -> Vec<(String, String)> {
        let of_law = |(index, law): (usize, &Law)| {
            let key = super::key!(laws[index]);
            let theory =
                (key.theory().to_string(), Quantity::of(self, &law.theory, law.variable()).err());
            let measured = (
                key.measured().to_string(),
                law.measured.as_ref().and_then(|formula| Quantity::of(self, formula, None).err()),
            );
            [theory, measured].into_iter().filter_map(|(key, fault)| {
                Some((key.clone(), format!("{key} cannot be worked out: {}", fault?)))
            })
        };
        self.laws.iter().enumerate().flat_map(of_law).collect()
    }
}
