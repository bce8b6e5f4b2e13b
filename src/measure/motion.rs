//! A moving source: the Doppler shift at each probe or, past the wave speed, the Mach cone.

use anyhow::Result;

use super::signal::{last_cycles, peaks};
use super::{Bench, Finding, Verdict};
use crate::geometry::Pose;
use crate::scene::Source;

const CYCLES: usize = 2;

pub fn verdict(bench: &Bench) -> Result<Verdict> {
    let wave = bench.wave();
    let Some((index, source)) =
        wave.sources.iter().enumerate().find(|(_, source)| source.velocity != [0.0; 2])
    else {
        return Ok(Verdict::needs("a source with a velocity"));
    };
    let (heading, speed) = Pose::along([0.0; 2], source.velocity);
    let track = Pose { position: source.position, ..heading };
    let age = source.age(bench.tank.source_time(index));
    if speed > wave.speed {
        return mach(
            bench,
            Pose { position: track.to_tank([speed * age, 0.0]), ..track },
            speed,
            age,
        );
    }
    if wave.probes.is_empty() || source.frequency == 0.0 {
        return Ok(Verdict::needs("a probe, and a source with a frequency"));
    }
    let started = bench.tank.time() - age;
    let findings =
        (0..wave.probes.len()).map(|probe| doppler(bench, source, track, started, probe)).collect();
    Ok(Verdict {
        law: format!("f' = f / (1 - v cos θ / c), in {}", wave.frequency_unit()),
        findings,
        ..Verdict::default()
    })
}

fn doppler(bench: &Bench, source: &Source, track: Pose, started: f64, probe: usize) -> Finding {
    let (wave, c, v) =
        (bench.wave(), bench.wave().speed, source.velocity[0].hypot(source.velocity[1]));
    let [x, y] = track.to_own(wave.probes[probe].position);
    // When the wave that reaches the probe at `time` left the source.
    let sent = |time: f64| {
        let (t, slack) = (time - started, c * c - v * v);
        t - (v * (x - v * t) + (c * c * (x - v * t).powi(2) + slack * y * y).sqrt()) / slack
    };
    let (period, now) = (1.0 / source.frequency, bench.tank.time());
    let trace = bench.trace(probe, ((CYCLES as f64 + 2.0) * 2.0 * period / wave.dt) as usize);
    let steady =
        |time: f64| sent(time) > 2.0 * period && source.envelope(sent(time), period) > 0.99;
    let span = last_cycles(&trace, CYCLES).filter(|span| span.iter().all(|&time| steady(time)));
    let [from, to] = span.unwrap_or([now, now + period]);
    Finding {
        what: wave.probe_name(probe),
        theory: source.frequency * (sent(to) - sent(from)) / (to - from),
        measured: span.map(|_| CYCLES as f64 / (to - from)),
        unit: wave.frequency_unit(),
    }
}

/// `tip` is the source now, facing the way it goes.
fn mach(bench: &Bench, tip: Pose, speed: f64, age: f64) -> Result<Verdict> {
    let wave = bench.wave();
    let angle = (wave.speed / speed).asin();
    // The flanks are straight as far back as the wave that left at the start.
    let flank = speed * age * angle.cos().powi(2);
    let lines = [-1.0, 1.0]
        .map(|side| vec![tip.position, tip.to_tank([-flank, side * flank * angle.tan()])])
        .into();

    // How far out the highest ridge lies, at two distances behind the tip.
    let ridge = |behind: f64| -> Result<Option<f64>> {
        let reach = 1.6 * behind * angle.tan();
        let points: Vec<_> =
            (0..=200).map(|part| tip.to_tank([-behind, reach * f64::from(part) / 200.0])).collect();
        let [heights, _] = bench.tank.heights_at(&points)?;
        let highest =
            peaks(&heights).max_by(|&a, &b| heights[a as usize].total_cmp(&heights[b as usize]));
        Ok(highest
            .filter(|&index| wave.contains(points[index as usize]) && wave.contains(points[200]))
            .map(|index| reach * index / 200.0))
    };
    let (near, far) = (20.0 * wave.dx, 70.0 * wave.dx);
    let ridges = ridge(near)?.zip(ridge(far)?).filter(|_| flank > 1.5 * far);
    let measured = ridges.map(|(first, second)| (second - first).atan2(far - near).to_degrees());
    Ok(Verdict {
        law: "sin θ = c / v".into(),
        findings: vec![Finding::angle("half angle", angle.to_degrees(), measured)],
        lines,
        ..Verdict::default()
    })
}
