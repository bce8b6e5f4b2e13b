//! What is read from the GPU for the overlay, so that laying it out needs no GL.

use std::rc::Rc;

use anyhow::Result;

use super::diagrams::Magnified;
use super::error_plot::error_plot;
use super::marks;
use super::plot::Plot;
use super::readouts::Readouts;
use crate::core::{Size, short};
use crate::gpu::Framebuffer;
use crate::io::Picture;
use crate::render::{Explanation, SceneRenderer, Tank, explain_inspected};
use crate::scene::{CompareMode, Document, inspected_pixel};

const MAGNIFIED: Size = [21, 15];

/// All that is written over one picture.
#[derive(Clone)]
pub struct Overlay {
    pub document: Rc<Document>,
    pub size: Size,
    pub samples: u32,
    pub step: u64,
    pub explanation: Option<Rc<Explanation>>,
    pub readouts: Option<Rc<Readouts>>,
    /// Those of side B, under a wipe.
    pub other_readouts: Option<Rc<Readouts>>,
    pub error_plot: Option<Rc<Plot>>,
    pub magnified: Option<Magnified>,
    /// While the outside view shows a space of the pipeline.
    pub camera_picture: Option<Rc<Picture>>,
    pub clock: Option<String>,
    /// The edited shaders that the picture is drawn without.
    pub not_applied: Vec<String>,
    /// The versions of the water that `explanation` and `readouts` are of, once they have been read.
    waters: Option<Vec<u64>>,
}

impl Overlay {
    /// With nothing read yet.
    pub fn new(document: Rc<Document>, size: Size) -> Self {
        Self {
            document,
            size,
            samples: 0,
            step: 0,
            explanation: None,
            readouts: None,
            other_readouts: None,
            error_plot: None,
            magnified: None,
            camera_picture: None,
            clock: None,
            not_applied: Vec::new(),
            waters: None,
        }
    }

    /// Reads what has changed, and draws the inspector's lines on `target`, a displayed picture. With the
    /// inspector closed, the magnifier follows `pointer`, a pixel.
    pub async fn annotate(
        &mut self,
        renderer: &SceneRenderer,
        target: &Framebuffer,
        pointer: Option<[u32; 2]>,
    ) -> Result<()> {
        let (scene, size) = (renderer.scene(), self.size);
        let waters = Some(renderer.tanks().map(Tank::version).collect());
        if !Rc::ptr_eq(&self.document, renderer.document()) || self.waters != waters {
            *self = Self {
                waters,
                step: renderer.step(),
                clock: clock(renderer),
                not_applied: renderer.resources.programs.shaders().not_applied(),
                ..Self::new(renderer.document().clone(), size)
            };
            if let Some(experiment) =
                renderer.experiments().next().filter(|_| scene.view.shows_cells())
            {
                self.readouts = Some(Readouts::read(experiment).await?.into());
                if let Some(other) = renderer
                    .experiments()
                    .nth(1)
                    .filter(|_| scene.compare.mode == CompareMode::Wipe)
                {
                    self.other_readouts = Some(Readouts::read(other).await?.into());
                }
            }
            if scene.inspect.show {
                self.explanation = Some(explain_inspected(renderer, size).await?.into());
            }
        }
        (self.samples, self.magnified) = (renderer.samples(), None);
        self.error_plot = error_plot(renderer).map(Rc::new);
        if scene.shown_space().is_some() {
            let pane = renderer.pane_picture(size)?;
            self.camera_picture =
                Some(renderer.resources.gpu.read_picture(&pane, [0, 0], pane.size).await?.into());
        }
        if scene.inspect.magnifier {
            let pixel = pointer
                .filter(|&[x, y]| !scene.inspect.show && x < size[0] && y < size[1])
                .unwrap_or_else(|| inspected_pixel(scene, size));
            let block = [0, 1].map(|axis| MAGNIFIED[axis].min(size[axis]));
            let first = [0, 1].map(|axis| {
                pixel[axis].saturating_sub(block[axis] / 2).min(size[axis] - block[axis])
            });
            let block = renderer.resources.gpu.read_picture(target, first, block).await?;
            self.magnified = Some(Magnified { block, first, pixel });
        }
        self.explanation().map_or(Ok(()), |explanation| {
            renderer.draw_lines(target, &marks::world_lines(explanation, scene))
        })
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_deref()
    }
}

/// The clock and the Courant number.
fn clock(renderer: &SceneRenderer) -> Option<String> {
    let (tank, resolved) = renderer.tanks().next().map(|tank| (tank, tank.resolved()))?;
    let wave = &resolved.scene.wave;
    let substeps = resolved.substeps();
    let split =
        if substeps > 1 && renderer.tanks().all(|tank| tank.resolved().substeps() == substeps) {
            format!(" in {substeps} substeps")
        } else {
            String::new()
        };
    Some(format!(
        "t = {} {}  ·  c dt/dx = {}{split}",
        short(tank.time()),
        wave.time_unit,
        short(wave.peak_courant(&resolved.arrays))
    ))
}
