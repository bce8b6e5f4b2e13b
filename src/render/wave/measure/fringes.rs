//! Interference and diffraction: where the fringes lie on the first screen.

use anyhow::Result;

use super::conditions::{is_steady, require, required};
use super::findings::{Experiment, Finding, IntensityProfile, TheoryCheck};
use super::pattern::{ARRANGEMENT, Pattern};
use super::signal::peaks;
use crate::core::distance;

/// The path difference gives a fringe's place only far from the slits, and where the waves are equally
/// strong. If Huygens's sum puts one more than so many degrees away, that is the law instead.
const MOST_DEGREES_APART: f64 = 0.75;

/// Farther to the side, a fringe is too broad and faint to have a place.
const WIDEST_ANGLE: f64 = 50.0;

/// Places are fractional indices into the screen's points.
struct Fringe {
    order: f64,
    by_path_difference: f64,
    by_huygens: f64,
}

fn point_at(profile: &IntensityProfile, index: f64) -> [f64; 2] {
    let (first, last) = (profile.points[0], profile.points[profile.points.len() - 1]);
    [0, 1].map(|axis| {
        first[axis] + (last[axis] - first[axis]) * index / (profile.points.len() - 1) as f64
    })
}

pub async fn check(experiment: &Experiment<'_>) -> Result<TheoryCheck> {
    let (wave, speed) = (experiment.wave(), experiment.uniform_speed()?);
    let screen = required(wave.screens.first(), ARRANGEMENT)?;
    let numbered = experiment.sources_in_open_water()?;
    let sources: Vec<_> = numbered.iter().map(|&(_, source)| source).collect();
    let first = *required(sources.first(), ARRANGEMENT)?;
    let keep_step =
        sources.iter().all(|source| is_steady(source) && source.frequency == first.frequency);
    let wavelength = required(
        first.wavelength(speed).filter(|_| keep_step),
        "steady sources at rest, with one frequency",
    )?;
    let pattern = match (&wave.walls[..], &sources[..]) {
        ([wall], [source]) if wave.speed_map.is_none() => {
            Pattern::of_slits(wave, wall, source, wavelength)?
        }
        _ => experiment
            .require_no_walls()
            .and_then(|()| Pattern::of_points(wave, &sources, wavelength))?,
    };

    let profile = experiment.profile(screen).await?;
    require(profile.points.len() > 2, "a screen within the tank")?;
    let ahead = pattern.pose.to_own(point_at(&profile, profile.points.len() as f64 / 2.0))[0];
    let side = ahead.signum();
    let is_clear = |&point: &[f64; 2]| side * pattern.pose.to_own(point)[0] >= 3.0 * wavelength;
    let is_beyond = pattern.incoming.is_none_or(|(source_side, _)| source_side != side);
    require(
        is_beyond && profile.points.iter().all(is_clear),
        "a screen at least three wavelengths beyond the slits or sources",
    )?;

    // Nearer than this to a grating, each slit still sends a beam of its own.
    let have_merged = pattern.dark || ahead.abs() >= pattern.gap * pattern.width() / wavelength;
    require(have_merged, "a screen far enough off for the beams of all the slits to have merged")?;

    let huygens: Vec<f64> =
        profile.points.iter().map(|&point| pattern.intensity_at(point)).collect();
    let orders: Vec<f64> = profile.points.iter().map(|&point| pattern.order_at(point)).collect();
    let degrees = |index: f64| pattern.degrees_to(point_at(&profile, index));
    let mut fringes = find_fringes(&pattern, &orders, &huygens);
    fringes.retain(|fringe| degrees(fringe.by_huygens).abs() <= WIDEST_ANGLE);
    require(
        !fringes.is_empty(),
        "a distinct fringe on the screen; try a longer screen, or one farther off",
    )?;
    let is_near = |fringe: &Fringe| {
        (degrees(fringe.by_huygens) - degrees(fringe.by_path_difference)).abs()
            <= MOST_DEGREES_APART
    };
    let is_simple = fringes.iter().all(is_near);
    let law = match (is_simple, pattern.dark) {
        (true, _) => pattern.law,
        (false, true) => "Dark where Huygens's wavelets cancel",
        (false, false) => "Bright where Huygens's wavelets add up",
    };

    // The mean intensity takes a while to forget the waves' arrival.
    let reach = speed * (experiment.steady_time(&numbered) - 2.0 * wave.averaging_time())
        - pattern.incoming.map_or(0.0, |(_, way)| way);
    let mut theory_check = TheoryCheck { law: law.into(), ..TheoryCheck::default() };
    for fringe in &fringes {
        let place = if is_simple { fringe.by_path_difference } else { fringe.by_huygens };
        let expected = point_at(&profile, place);
        let has_arrived = reach > distance(expected, pattern.pose.position) + pattern.width() / 2.0;
        let measured =
            extreme_near(&pattern, &orders, &profile.intensity, orders[place.round() as usize])
                .filter(|_| has_arrived);
        theory_check.findings.push(Finding::angle(
            format!("m = {}", fringe.order),
            degrees(place),
            measured.map(degrees),
        ));
        theory_check.lines.push(hyperbola(&pattern, expected, side));
    }
    // A card has room for the few nearest the middle.
    theory_check.findings.sort_by(|a, b| a.theory.abs().total_cmp(&b.theory.abs()));
    theory_check.findings.truncate(4);
    theory_check.findings.sort_by(|a, b| a.theory.total_cmp(&b.theory));
    theory_check.intensity = huygens;
    Ok(theory_check)
}

/// The deepest dip or highest peak within half a fringe of `order`. Any nearer bound would hide an error.
fn extreme_near(pattern: &Pattern, orders: &[f64], intensity: &[f64], order: f64) -> Option<f64> {
    let signed: Vec<f64> =
        intensity.iter().map(|&value| if pattern.dark { -value } else { value }).collect();
    let near = peaks(&signed).filter(|&index| (orders[index.round() as usize] - order).abs() < 0.5);
    near.max_by(|&a, &b| signed[a.round() as usize].total_cmp(&signed[b.round() as usize]))
}

/// Those that Huygens's sum shows distinctly.
fn find_fringes(pattern: &Pattern, orders: &[f64], huygens: &[f64]) -> Vec<Fringe> {
    let brightest = huygens.iter().copied().fold(0.0, f64::max);
    let fringe = |(index, pair): (usize, &[f64])| {
        let order = pair[0].floor().max(pair[1].floor()) + 0.0;
        let is_centre_of_slit = pattern.dark && pattern.offset == 0.0 && order == 0.0;
        let by_huygens =
            extreme_near(pattern, orders, huygens, order).filter(|_| !is_centre_of_slit)?;
        let place = by_huygens.round() as usize;
        let is_near = |index: &usize| (orders[*index] - orders[place]).abs() < 0.5;
        let flanks = [
            (0..place).rev().take_while(is_near).map(|index| huygens[index]).collect::<Vec<_>>(),
            (place..orders.len()).take_while(is_near).map(|index| huygens[index]).collect(),
        ];
        // On both sides the curve must change by a good factor, and the brighter of the two be seen.
        let stands_out = |flank: &Vec<f64>| {
            flank.iter().any(|&other| {
                let [dim, bright] =
                    if pattern.dark { [huygens[place], other] } else { [other, huygens[place]] };
                bright > 1.4 * dim && bright > if pattern.dark { 0.015 } else { 0.1 } * brightest
            })
        };
        let by_path_difference = index as f64 + (order - pair[0]) / (pair[1] - pair[0]);
        let is_cut_off = [flanks[0].len() == place, flanks[1].len() == orders.len() - place];
        let is_distinct = flanks.iter().any(stands_out)
            && (0..2).all(|side| stands_out(&flanks[side]) || is_cut_off[side] && !pattern.dark);
        is_distinct.then_some(Fringe { order, by_path_difference, by_huygens })
    };
    let crossings =
        orders.windows(2).enumerate().filter(|(_, pair)| pair[0].floor() != pair[1].floor());
    crossings.take(64).filter_map(fringe).collect()
}

/// The points with the same path difference as `end`.
fn hyperbola(pattern: &Pattern, end: [f64; 2], side: f64) -> Vec<[f64; 2]> {
    let half = pattern.path_difference(end) / 2.0;
    let (breadth, reach) = (
        (pattern.gap.powi(2) / 4.0 - half * half).max(1e-12).sqrt(),
        pattern.pose.to_own(end)[0].abs(),
    );
    let on_curve =
        |along: f64| pattern.pose.to_tank([side * along, half * (along / breadth).hypot(1.0)]);
    (0..=32).map(|piece| on_curve(reach * f64::from(piece) / 32.0)).collect()
}
