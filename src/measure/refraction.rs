//! Snell's law, for the first line source's beam and the first box that it meets.

use anyhow::Result;

use super::{Bench, Finding, Verdict, wavelength};
use crate::geometry::Pose;
use crate::scene::{MediumShape, SourceShape};

/// The way that energy flows, on the whole, within `radius` of `centre`, if any does.
fn flow_direction(bench: &Bench, centre: [f64; 2], radius: f64) -> Result<Option<[f64; 2]>> {
    let dx = bench.wave().dx;
    let spots: Vec<[f64; 2]> = (0..25 * 25)
        .map(|spot| [spot % 25, spot / 25].map(|step| f64::from(step - 12) / 12.0))
        .collect();
    let cross = [[0.0, 0.0], [dx, 0.0], [-dx, 0.0], [0.0, dx], [0.0, -dx]];
    let points = spots.iter().flat_map(|spot| {
        cross.map(|step| [0, 1].map(|axis| centre[axis] + radius * spot[axis] + step[axis]))
    });
    let [now, before] = bench.tank.heights_at(&points.collect::<Vec<_>>())?;

    // The flow is -dh/dt times the slope.
    let (mut flow, mut tallest) = ([0.0; 2], 0.0f64);
    for ((spot, now), before) in spots.iter().zip(now.chunks(5)).zip(before.chunks(5)) {
        let weight = (1.0 - spot[0].hypot(spot[1]).powi(2)).max(0.0) * (before[0] - now[0]);
        let slope = |ahead: usize| now[ahead] - now[ahead + 1] + before[ahead] - before[ahead + 1];
        flow = [flow[0] + weight * slope(1), flow[1] + weight * slope(3)];
        tallest = tallest.max(now[0].abs());
    }
    Ok((tallest > 0.1 * bench.wave().color_range(&bench.tank.setup().arrays)).then_some(flow))
}

pub fn verdict(bench: &Bench) -> Result<Verdict> {
    let wave = bench.wave();
    let source = wave.sources.iter().find(|source| source.shape == SourceShape::Line);
    let medium = wave.media.iter().find(|medium| medium.shape == MediumShape::Box);
    let lacking =
        || Verdict::needs("a line source that faces the flat side of a box of another medium");
    let Some(((source, medium), wavelength)) =
        source.zip(medium).zip(source.and_then(|source| wavelength(wave, source)))
    else {
        return Ok(lacking());
    };

    // In the box's own terms, the beam runs from `start` and meets a face square to the first axis.
    let (start, heading) = (
        medium.pose().to_own(source.position),
        Pose::new([0.0; 2], source.angle - medium.angle).ahead,
    );
    let (inside, way) = (medium.speed_at(start).is_some(), heading[0].signum());
    let face = way * if inside { 0.5 } else { -0.5 } * medium.depth;
    let travelled = (face - start[0]) / heading[0];
    let across = start[1] + heading[1] * travelled;
    if !(travelled > 0.0 && across.abs() < medium.length / 2.0) {
        return Ok(lacking());
    }
    let normal =
        Pose::new(medium.pose().to_tank([face, across]), medium.angle + 90.0 * (1.0 - way));
    let (angle_in, ratio) =
        ((heading[1] * way).asin(), if inside { 1.0 / medium.speed } else { medium.speed });
    let ray =
        |angle: f64, length: f64| normal.to_tank([length * angle.cos(), length * angle.sin()]);
    let mut lines = vec![
        vec![source.position, normal.position],
        vec![ray(0.0, -3.0 * wavelength), ray(0.0, 3.0 * wavelength)],
    ];

    let angle_out = (ratio * angle_in.sin()).asin();
    if angle_out.is_nan() {
        lines.push(vec![normal.position, ray(std::f64::consts::PI - angle_in, travelled)]);
        let law = format!(
            "In at {:.1}°, past the critical angle of {:.1}°: all is reflected",
            angle_in.abs().to_degrees(),
            (1.0 / ratio).asin().to_degrees()
        );
        return Ok(Verdict { law, lines, ..Verdict::default() });
    }
    lines.push(vec![normal.position, ray(angle_out, 8.0 * wavelength)]);
    let radius = 1.5 * wavelength * ratio.max(1.0);
    let flow =
        flow_direction(bench, ray(angle_out, 1.4 * radius / angle_out.cos().max(0.3)), radius)?;
    let measured = flow
        .map(|flow| Pose { position: [0.0; 2], ..normal }.to_own(flow))
        .map(|[along, across]| across.atan2(along));
    let sign = if angle_in < 0.0 { -1.0 } else { 1.0 };
    Ok(Verdict {
        law: format!(
            "sin θ = {} × sin {:.1}°",
            crate::formats::short(ratio),
            angle_in.abs().to_degrees()
        ),
        findings: vec![Finding::angle(
            "refracted",
            (sign * angle_out).to_degrees(),
            measured.map(|angle| (sign * angle).to_degrees()),
        )],
        lines,
        ..Verdict::default()
    })
}
