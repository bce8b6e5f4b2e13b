//! Interference and diffraction: two sources, an array, or one, two or many slits.

use std::f64::consts::TAU;

use anyhow::Result;

use super::signal::peaks;
use super::{Bench, Finding, Profile, Verdict, wavelength};
use crate::geometry::{Pose, distance};
use crate::scene::{Source, SourceShape, WallShape, Wave};

const IN_STEP: &str = "Bright where all the waves arrive in step";

/// A fringe lies where the paths from two points differ by the right length.
struct Pattern {
    law: &'static str,
    /// Midway between the two points, facing square to them.
    pose: Pose,
    gap: f64,
    /// Cycles by which the point on the positive side leads the other.
    lead: f64,
    dark: bool,
    /// The path difference of fringe m is m + `offset` wavelengths.
    offset: f64,
    /// Huygens's wavelets: where each starts, and the cycles by which it leads.
    wavelets: Vec<([f64; 2], f64)>,
    /// Whether they come out of a wall, which makes them weaker to the side.
    in_wall: bool,
}

impl Pattern {
    fn of(wave: &Wave, wavelength: f64) -> Option<Self> {
        if let Some(wall) = wave.walls.iter().find(|wall| wall.shape == WallShape::Slits) {
            let [source] = &wave.sources[..] else { return None };
            let side = |across: f64| wall.pose().to_own(source.pose().to_tank([0.0, across]))[0];
            let half = if source.shape == SourceShape::Point { 0.0 } else { source.length / 2.0 };
            if source.shape == SourceShape::Array || side(-half) * side(half) <= 0.0 {
                return None;
            }
            // The wave may reach one part of the wall before another.
            let lead_at = |across: f64| {
                let point = wall.pose().to_tank([0.0, across]);
                let travelled = match source.shape {
                    SourceShape::Line => source.pose().to_own(point)[0].abs(),
                    _ => distance(point, source.position),
                };
                -travelled / wavelength
            };
            let across = wall.openings().into_iter().flat_map(|[from, to]| {
                (0..12).map(move |part| from + (to - from) * (f64::from(part) + 0.5) / 12.0)
            });
            let wavelets = across
                .map(|across| (wall.pose().to_tank([0.0, across]), lead_at(across)))
                .collect();
            let (law, gap, dark, offset) = match wall.slits {
                1 => ("Dark where a sin θ = m λ", wall.width, true, 0.0),
                2 => ("Dark where d sin θ = (m + ½) λ", wall.spacing, true, 0.5),
                _ => ("Bright where d sin θ = m λ", wall.spacing, false, 0.0),
            };
            let lead = lead_at(gap / 2.0) - lead_at(-gap / 2.0);
            return Some(Self {
                law: match (lead.abs() < 1e-6, dark) {
                    (true, _) => law,
                    (false, true) => "Dark where the slanting waves cancel",
                    (false, false) => IN_STEP,
                },
                pose: wall.pose(),
                gap,
                lead,
                dark,
                offset,
                wavelets,
                in_wall: true,
            });
        }
        let wavelets: Vec<_> = wave
            .sources
            .iter()
            .filter(|source| source.shape != SourceShape::Line)
            .flat_map(|source| source.points())
            .collect();
        let (&(first, first_lead), &(last, last_lead), gaps) =
            (wavelets.first()?, wavelets.get(1..)?.last()?, wavelets.len() as f64 - 1.0);
        let (row, length) = Pose::along(first, last);
        let (law, dark, offset) = if gaps == 1.0 {
            ("Dark where the waves arrive ½ cycle apart", true, 0.5)
        } else {
            (IN_STEP, false, 0.0)
        };
        let pose = Pose::new(row.to_tank([length / 2.0, 0.0]), row.degrees() - 90.0);
        Some(Self {
            law,
            pose,
            gap: length / gaps,
            lead: (last_lead - first_lead) / gaps,
            dark,
            offset,
            wavelets,
            in_wall: false,
        })
    }

    /// How much nearer the positive point is.
    fn path_difference(&self, point: [f64; 2]) -> f64 {
        let [behind, ahead] =
            [-0.5, 0.5].map(|side| distance(point, self.pose.to_tank([0.0, side * self.gap])));
        behind - ahead
    }

    fn degrees_to(&self, point: [f64; 2]) -> f64 {
        let [along, across] = self.pose.to_own(point);
        across.atan2(along.abs()).to_degrees()
    }

    fn intensity_at(&self, point: [f64; 2], wavelength: f64) -> f64 {
        let wavelet = |&(start, lead): &([f64; 2], f64)| {
            let far = distance(point, start).max(wavelength / 10.0);
            let size = far.powf(-0.5)
                * if self.in_wall { self.pose.to_own(point)[0].abs() / far } else { 1.0 };
            let (sin, cos) = (TAU * (lead - far / wavelength)).sin_cos();
            [size * cos, size * sin]
        };
        let [real, imaginary] = self
            .wavelets
            .iter()
            .map(wavelet)
            .fold([0.0; 2], |sum, part| [sum[0] + part[0], sum[1] + part[1]]);
        real * real + imaginary * imaginary
    }
}

fn point_at(profile: &Profile, index: f64) -> [f64; 2] {
    let (first, last) = (profile.points[0], profile.points[profile.points.len() - 1]);
    [0, 1].map(|axis| {
        first[axis] + (last[axis] - first[axis]) * index / (profile.points.len() - 1) as f64
    })
}

pub fn verdict(bench: &Bench) -> Result<Verdict> {
    let wave = bench.wave();
    let steady = |first: &&Source| {
        let keeps_step =
            |source: &Source| source.frequency == first.frequency && source.velocity == [0.0; 2];
        wave.sources.iter().all(keeps_step)
    };
    let Some(wavelength) =
        wave.sources.first().filter(steady).and_then(|first| wavelength(wave, first))
    else {
        return Ok(Verdict::needs(
            "sources at rest with one frequency, and that and the speed above 0",
        ));
    };
    if !wave.media.is_empty() || wave.speed_map.is_some() {
        return Ok(Verdict::needs("one speed everywhere, with no media"));
    }
    let (Some(pattern), Some(screen)) = (Pattern::of(wave, wavelength), wave.screens.first())
    else {
        return Ok(Verdict::needs(
            "a screen, and two point sources, an array, or one source wholly behind a wall with slits",
        ));
    };
    let profile = bench.profile(screen)?;
    let sign = if pattern.dark { -1.0 } else { 1.0 };
    let extremes: Vec<f64> =
        peaks(&profile.intensity.iter().map(|value| sign * value).collect::<Vec<_>>()).collect();
    let brightness = |index: f64| profile.intensity[index.round() as usize];
    let brightest = profile.intensity.iter().copied().fold(0.0, f64::max);
    let arrived = brightest > 1e-3 * wave.color_range(&bench.tank.setup().arrays).powi(2);
    let orders: Vec<f64> = profile
        .points
        .iter()
        .map(|&point| pattern.path_difference(point) / wavelength + pattern.lead - pattern.offset)
        .collect();
    let side = pattern.pose.to_own(screen.position)[0].signum();

    let mut verdict = Verdict { law: pattern.law.into(), ..Verdict::default() };
    for (index, pair) in orders
        .windows(2)
        .enumerate()
        .filter(|(_, pair)| pair[0].floor() != pair[1].floor())
        .take(64)
    {
        let order = pair[0].floor().max(pair[1].floor()) + 0.0;
        if pattern.dark && pattern.offset == 0.0 && order == 0.0 {
            continue;
        }
        let expected = point_at(&profile, index as f64 + (order - pair[0]) / (pair[1] - pair[0]));
        // The deepest dip or highest peak within a third of a fringe.
        let near = extremes
            .iter()
            .copied()
            .filter(|&index| (orders[index.round() as usize] - order).abs() < 0.34);
        let measured = near
            .max_by(|&a, &b| (sign * brightness(a)).total_cmp(&(sign * brightness(b))))
            .filter(|_| arrived);
        verdict.findings.push(Finding::angle(
            format!("m = {order}"),
            pattern.degrees_to(expected),
            measured.map(|index| pattern.degrees_to(point_at(&profile, index))),
        ));

        // Equal path differences lie on a hyperbola.
        let half = pattern.path_difference(expected) / 2.0;
        let (breadth, reach) = (
            (pattern.gap.powi(2) / 4.0 - half * half).max(1e-12).sqrt(),
            pattern.pose.to_own(expected)[0].abs(),
        );
        let on_curve =
            |along: f64| pattern.pose.to_tank([side * along, half * (along / breadth).hypot(1.0)]);
        verdict
            .lines
            .push((0..=32).map(|piece| on_curve(reach * f64::from(piece) / 32.0)).collect());
    }
    // A card has room for the few nearest the middle.
    verdict.findings.sort_by(|a, b| a.theory.abs().total_cmp(&b.theory.abs()));
    verdict.findings.truncate(4);
    verdict.findings.sort_by(|a, b| a.theory.total_cmp(&b.theory));
    verdict.intensity =
        profile.points.iter().map(|&point| pattern.intensity_at(point, wavelength)).collect();
    Ok(verdict)
}
