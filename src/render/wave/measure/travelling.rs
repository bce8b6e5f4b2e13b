//! Splits a string's wave into the parts that travel each way, as d'Alembert did.

use anyhow::Result;

use super::findings::Experiment;

/// A source or a change of medium spoils the split for so many cells round it.
const CLEARANCE: f64 = 3.0;

/// A stretch of string: x, and the heights of the parts that go right and left.
pub type Parts = Vec<[f64; 3]>;

impl Experiment<'_> {
    /// With h = f(x - ct) + g(x + ct), the slope of f - g is -(dh/dt) / c.
    pub async fn travelling_parts(&self) -> Result<Vec<Parts>> {
        let (wave, resolved) = (self.wave(), self.tank.resolved());
        let stride = (wave.size[0] as usize).div_ceil(4096);
        let cells = Vec::from_iter((0..wave.size[0] as usize).step_by(stride));
        let points = Vec::from_iter(cells.iter().map(|&cell| [cell as f64 * wave.dx, 0.0]));
        let [now, before] = self.tank.heights_at(&points).await?;
        let speed = |index: usize| {
            wave.speed
                * resolved
                    .arrays
                    .speed_map
                    .as_ref()
                    .map_or(1.0, |map| map.values()[cells[index]].into())
        };
        let is_clear = |index: usize| {
            let places = wave.sources.iter().enumerate().map(|(number, source)| {
                source.position[0] + source.moved(self.tank.source_time(number))[0]
            });
            speed(index) > 0.0
                && places.map(|x| (x - points[index][0]).abs()).all(|gap| gap > CLEARANCE * wave.dx)
        };
        let is_joined = |&a: &usize, &b: &usize| {
            is_clear(a) && is_clear(b) && (speed(a) / speed(b) - 1.0).abs() < 0.02
        };
        let split = |stretch: &[usize]| {
            // What f - g gains over a cell.
            let gain = |index: usize| {
                (before[index] - now[index]) / resolved.substep_time() / speed(index)
                    * wave.dx
                    * stride as f64
            };
            let mut sum = 0.0;
            let differences = Vec::from_iter(stretch.iter().map(|&index| {
                sum += gain(index);
                sum - gain(index) / 2.0
            }));
            // A constant may belong to either part. Both are made 0 where the string is at rest, if much of it is.
            let motions = Vec::from_iter(
                stretch.windows(2).map(|pair| gain(pair[0]).hypot(now[pair[1]] - now[pair[0]])),
            );
            let most = motions.iter().copied().fold(0.0, f64::max);
            let at_rest =
                differences.iter().zip(&motions).filter(|(_, motion)| **motion < 0.01 * most);
            let at_rest = Vec::from_iter(at_rest.map(|(difference, _)| *difference));
            let mut sorted =
                if 10 * at_rest.len() > stretch.len() { at_rest } else { differences.clone() };
            sorted.sort_by(f64::total_cmp);
            let part = |(&index, difference): (&usize, f64)| {
                let (height, difference) =
                    ((now[index] + before[index]) / 2.0, difference - sorted[sorted.len() / 2]);
                [points[index][0], (height + difference) / 2.0, (height - difference) / 2.0]
            };
            stretch.iter().zip(differences).map(part).collect()
        };
        let all = Vec::from_iter(0..cells.len());
        Ok(all.chunk_by(is_joined).filter(|stretch| stretch.len() > 3).map(split).collect())
    }
}
