//! Marks the answers and the tank of a physics exercise.

use std::f64::consts::{PI, TAU};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::marks::{Mark, Status};
use super::problem::{Demand, Instance, Item, NO_SEED};
use crate::capture;
use crate::core::{is_unit, measured_in, short};
use crate::render::{GpuResources, SceneRenderer};
use crate::scene::{Document, is_within, key};

/// A tank that is run only once a formula needs a reading.
pub struct Run<'a> {
    instance: &'a Instance<'a>,
    resources: &'a Rc<GpuResources>,
    document: Rc<Document>,
    renderer: Option<SceneRenderer>,
}

impl<'a> Run<'a> {
    pub fn new(
        instance: &'a Instance,
        resources: &'a Rc<GpuResources>,
        document: Document,
    ) -> Self {
        Self { instance, resources, document: document.into(), renderer: None }
    }

    /// There is none if an instrument cannot tell.
    async fn value(&mut self, item: &Item, key: &str, formula: &str) -> Result<Option<f64>> {
        let quantity = self.instance.quantity(&self.document, item, key, formula)?;
        if quantity.readings().is_empty() {
            return Ok(Some(quantity.value(&Default::default(), f64::NAN))
                .filter(|value| value.is_finite()));
        }
        if self.renderer.is_none() {
            let renderer =
                self.renderer.insert(SceneRenderer::new(self.resources, self.document.clone())?);
            capture::run_steps(renderer, &mut |_, _| ()).await?;
        }
        let experiment = self.renderer.iter().flat_map(SceneRenderer::experiments).next();
        experiment.context("the scene has no water")?.evaluate(&quantity).await
    }

    /// The right answer to a question, in its unit. Only a reading by itself has a known unit to convert from.
    pub async fn answer(&mut self, item: &Item, formula: &str, unit: &str) -> Result<f64> {
        let value = self.value(item, "answer", formula).await?.ok_or_else(|| {
            let message = format!(
                "the answer is no number for the seed \"{}\"; the waves may need more render.steps",
                self.instance.seed
            );
            item.entry.error("answer", &message)
        })?;
        let wave = &self.document.scene().wave;
        match self.instance.quantity(&self.document, item, "answer", formula)?.unit(wave) {
            own if own.is_empty() || !is_unit(&own) => {
                Ok(if unit == "°" { value.to_degrees() } else { value })
            }
            own => measured_in(&format!("{value:e} {own}"), unit).map_err(|_| {
                item.entry
                    .error("unit", &format!("{formula} is in {own}; give a unit of that kind"))
            }),
        }
    }

    /// The first of a condition's inequalities that does not hold, and what its sides came to.
    pub async fn unmet(
        &mut self,
        item: &Item,
        pairs: &[[String; 2]],
    ) -> Result<Option<[String; 2]>> {
        for [smaller, larger] in pairs {
            let found = match (
                self.value(item, "require", smaller).await?,
                self.value(item, "require", larger).await?,
            ) {
                (Some(a), Some(b)) if a <= b => continue,
                (Some(a), Some(b)) => format!("{} is not below {}", short(a), short(b)),
                _ => "the instruments cannot read it".into(),
            };
            return Ok(Some([format!("{smaller} < {larger}"), found]));
        }
        Ok(None)
    }
}

/// What is wrong with a number, in words that do not give the right one away.
fn fault_in(found: f64, right: f64, tolerance: f64) -> Option<String> {
    let is_near = |other: f64| (found - other).abs() <= (tolerance + 1e-9) * other.abs();
    if is_near(right) {
        return None;
    }
    let factors = [
        (2.0, "2"),
        (PI, "π"),
        (TAU, "2π"),
        (180.0 / PI, "180/π, as between degrees and radians"),
        (10.0, "10"),
        (100.0, "100"),
        (1000.0, "1000"),
    ];
    Some(
        match factors.iter().find(|(factor, _)| is_near(right * factor) || is_near(right / factor))
        {
            Some((_, name)) => format!("it is out by a factor of {name}"),
            None if is_near(-right) => "it has the wrong sign".into(),
            None if is_near(right.recip()) => "it is the reciprocal of the answer".into(),
            None => format!("it is not within {}% of the answer", short(100.0 * tolerance)),
        },
    )
}

/// The first change to the physics that a student has made and the marking leaves out.
fn changed_physics(work: &Document, marked: &Document) -> Option<String> {
    let wave = key!(wave);
    let physics: [&str; 14] = [
        &wave.dimensions(),
        &wave.cutoff(),
        &wave.start(),
        &wave.modes(),
        &wave.picture(),
        &wave.sources(),
        &wave.walls(),
        &wave.media(),
        &wave.drops(),
        &wave.speed(),
        &wave.damping(),
        &wave.edges(),
        &wave.size(),
        &wave.dx(),
    ];
    let changes = work.changes_from(marked, Path::new(".")).ok()?;
    changes
        .into_iter()
        .map(|edit| edit.key)
        .find(|key| physics.iter().any(|outer| is_within(key, outer)))
}

/// The same, or a move of an instrument that a condition reads.
fn ignored_change(work: &Document, marked: &Document) -> Option<String> {
    let wave = key!(wave);
    let instruments = [
        (&wave.probes() as &str, marked.scene().wave.probes.len()),
        (&wave.screens(), marked.scene().wave.screens.len()),
    ]
    .map(|(list, count)| {
        Vec::from_iter((0..count).map(|index| format!("{list}.{index}.position")))
    });
    let moved = instruments.concat().into_iter().find(|key| work.get(key) != marked.get(key));
    changed_physics(work, marked).or(moved)
}

/// An error is the exercise's own.
pub async fn mark_physics(
    instance: &Instance<'_>,
    work: &Document,
    resources: &Rc<GpuResources>,
    mark: &mut Mark,
) -> Result<()> {
    let mut given = Run::new(instance, resources, instance.document.with(&[])?);
    let mut changed = instance.changed_as(work).map(|tank| Run::new(instance, resources, tank));
    for (index, item) in instance.problem.items.iter().enumerate() {
        let name = &item.name;
        let (status, message, mistake) = match (&item.demand, &mut changed) {
            (Demand::Number { answer, unit, tolerance }, _) => {
                let typed: String = work
                    .scene()
                    .homework
                    .answer(name)
                    .unwrap_or_default()
                    .trim()
                    .chars()
                    .take(200)
                    .collect();
                let right = match answer {
                    Some(formula) => Some(given.answer(item, formula, unit).await?),
                    None => None,
                };
                mark.parts[index].expected = right.map(|right| {
                    format!("{} {unit}", short(right)).replace(" °", "°").trim().into()
                });
                let fault = match measured_in(&typed, unit) {
                    Ok(found) => right.and_then(|right| fault_in(found, right, *tolerance)),
                    Err(fault) => Some(fault.into()),
                };
                match fault {
                    _ if typed.is_empty() => (
                        Status::Wrong,
                        format!("{name} has no answer"),
                        Some("there is no answer".into()),
                    ),
                    Some(fault) => {
                        (Status::Wrong, format!("{name} = {typed}: {fault}"), Some(fault))
                    }
                    None if right.is_none() => (
                        Status::Unmarked,
                        format!("{name} = {typed}: the number and its unit can be read"),
                        None,
                    ),
                    None => (Status::Passed, format!("{name} = {typed} is right"), None),
                }
            }
            (Demand::Condition(pairs), Ok(run)) => match run.unmet(item, pairs).await {
                Ok(None) => (Status::Passed, format!("{name} is met"), None),
                Ok(Some([inequality, found])) => {
                    let ignored = ignored_change(work, &run.document)
                        .map_or(String::new(), |key| format!(". The change to {key} does not count, since it is not among those allowed"));
                    let message =
                        format!("{name} is not met: it needs {inequality}, and {found}{ignored}");
                    let is_untouched = run.document.scene() == instance.document.scene();
                    let mistake = if is_untouched {
                        "nothing that may change was changed".into()
                    } else {
                        format!("{inequality} does not hold")
                    };
                    (Status::Wrong, message, Some(mistake))
                }
                Err(error) => {
                    (Status::Broken, format!("{error:#}"), Some("the tank cannot be run".into()))
                }
            },
            (Demand::Condition(_), Err(error)) => {
                (Status::Wrong, format!("{name} is not met: {error:#}"), Some(error.to_string()))
            }
        };
        let part = mark.record(index, status, message);
        (part.text, part.mistake) = (instance.text(&item.entry, "text")?, mistake);
    }
    if mark.status == Status::Passed {
        mark.message =
            Vec::from_iter(mark.parts.iter().map(|part| part.message.as_str())).join("\n");
    }
    let is_asked =
        instance.problem.items.iter().any(|item| matches!(item.demand, Demand::Number { .. }));
    let other_tank = changed.ok().filter(|_| is_asked && mark.status != Status::Passed);
    if let Some(key) = other_tank.and_then(|run| changed_physics(work, &run.document)) {
        mark.message += &format!(
            "\nThe questions are about another tank, whose {key} differs. If you changed the seed by hand, start again with `raywave new` and --seed"
        );
    }
    if mark.seed.as_deref() == Some(NO_SEED) {
        mark.message +=
            "\nThese are the example's numbers. Type your name or number to get your own";
    }
    Ok(())
}
