//! A tank's whole state as plain data, for a PNG to carry. Water that was stirred or changed as it
//! ran cannot be worked out again from its scene.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::grid::LANES;
use super::instruments::{Instruments, Reading};
use super::simulation::{OldWater, Tank};
use super::sources::SourceDriver;
use crate::gpu::{Framebuffer, Rect, Texture};
use crate::io::Array;

/// Enough for any plot or spectrum that the overlays draw.
const READINGS_KEPT: usize = 50_000;

/// Each array is shaped (rows, columns), with the absorbing layer, and columns rounded up to four.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedTank {
    pub is_disturbed: bool,
    step: u64,
    substep: u32,
    epoch: (u64, f64),
    newest: usize,
    drive: SourceDriver,
    /// Heights, previous heights, and the absorbing layer's auxiliary field.
    state: Vec<Array>,
    /// Whether the second of those is the heights' last rise instead.
    #[serde(default)]
    stores_rises: bool,
    /// The heights in the other half of the pair, if the inspector shows them.
    older: Option<Array>,
    means: Vec<Array>,
    energies: Vec<[f64; 2]>,
    energy_halvings: u32,
    /// Step, time, and each probe's height.
    readings: Vec<(u64, f64, Vec<f32>)>,
}

impl Tank {
    pub async fn save(&self, instruments: &Instruments, with_older: bool) -> Result<SavedTank> {
        let read = async |layers: Vec<(&Framebuffer, u32)>| {
            let mut arrays = Vec::new();
            for (target, layer) in layers {
                let texels = self.resources.gpu.read(target, layer, Rect::all(target.size)).await?;
                let shape = vec![target.size[1] as usize, (LANES * target.size[0]) as usize];
                arrays.push(Array::new(shape, texels.into_flattened()));
            }
            anyhow::Ok(arrays)
        };
        let (now, probes) = (&self.pair[self.newest], self.resolved.scene.wave.probes.len());
        let readings =
            &instruments.readings[instruments.readings.len().saturating_sub(READINGS_KEPT)..];
        Ok(SavedTank {
            is_disturbed: self.is_disturbed,
            step: self.step,
            substep: self.substep,
            epoch: self.epoch,
            newest: self.newest,
            drive: self.drive.clone(),
            state: read((0..now.layers().len() as u32).map(|layer| (now, layer)).collect()).await?,
            stores_rises: self.grid.stores_rises,
            older: read(Vec::from_iter(with_older.then_some((&self.pair[1 - self.newest], 0))))
                .await?
                .pop(),
            means: read(instruments.means_for(self).map(|mean| (mean, 0)).collect()).await?,
            energies: instruments.energies.clone(),
            energy_halvings: instruments.energy_halvings,
            readings: (readings.iter())
                .map(|reading| (reading.step, reading.time, reading.heights[..probes].to_vec()))
                .collect(),
        })
    }

    /// Takes on a kept state, and returns the instruments' record that goes with it.
    pub fn restore(&mut self, saved: SavedTank) -> Result<Instruments> {
        let size = self.grid.texels();
        let upload = |array: &Array| {
            let shape = [size[1] as usize, (LANES * size[0]) as usize];
            ensure!(array.shape() == shape, "an array has shape {}", array.shape_text());
            Texture::from_texels(&self.resources.gpu.context, size, array.values().as_chunks().0)
        };
        let state = saved.state.iter().map(upload).collect::<Result<Vec<_>>>()?;
        let means = saved.means.iter().map(upload).collect::<Result<Vec<_>>>()?;
        ensure!(state.len() == self.pair[0].layers().len(), "it has {} arrays", state.len());
        let mut older = state.clone();
        older[0] = saved
            .older
            .as_ref()
            .map_or(Ok(state[usize::from(!saved.stores_rises)].clone()), upload)?;
        (self.step, self.substep, self.epoch, self.newest) =
            (saved.step, saved.substep, saved.epoch, saved.newest);
        (self.drive, self.is_disturbed) = (saved.drive, saved.is_disturbed);
        let is_sound = self.newest < 2 && self.epoch.0 <= self.step && saved.energy_halvings < 40;
        ensure!(is_sound && self.substep < self.substeps_in_step(), "its clock is out of range");
        self.move_walls()?;
        for state in [older, state] {
            let old = OldWater {
                state,
                layer: self.grid.layer,
                stores_rises: saved.stores_rises,
                boundary_map: None,
            };
            self.refill(&old, 1.0)?;
        }
        self.shake_edges()?;

        let mut instruments = Instruments::resumed(&self.resources, self.step, &means, size)?;
        (instruments.energies, instruments.energy_halvings) =
            (saved.energies, saved.energy_halvings);
        for (step, time, heights) in saved.readings {
            let mut reading = Reading::blank(step, time);
            let columns =
                reading.heights.get_mut(..heights.len()).context("it has too many probes")?;
            columns.copy_from_slice(&heights);
            instruments.readings.push(reading);
        }
        Ok(instruments)
    }
}

impl SavedTank {
    pub fn step(&self) -> u64 {
        self.step
    }
}
