//! What a scene comes to with one set of shaders. A handout stores the solution's, in place of the solution.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::capture;
use crate::io::{
    Array, Picture, {self},
};
use crate::render::{GpuResources, ImageSpec, SceneRenderer};
use crate::scene::{Document, Scene};

/// The folder of a handout that holds them.
pub const EXPECTED: &str = "expected";

pub struct Outputs {
    pub picture: Picture,
    /// Linear RGB. A tank's picture has none.
    pub light: Option<Array>,
    pub heights: Option<Array>,
}

fn paths(folder: &Path, id: &str) -> [PathBuf; 3] {
    [".png", "-light.npy", "-heights.npy"].map(|end| folder.join(format!("{id}{end}")))
}

/// A renderer at the scene's last step.
pub async fn at_last_step(
    resources: &Rc<GpuResources>,
    document: &Document,
) -> Result<SceneRenderer> {
    let mut renderer = SceneRenderer::new(resources, document.with(&[])?.into())?;
    capture::run_steps(&mut renderer, &mut |_, _| ()).await?;
    Ok(renderer)
}

impl Outputs {
    pub async fn of(renderer: &mut SceneRenderer) -> Result<Self> {
        let (spec, quiet) = (ImageSpec::of(renderer.scene()), &mut |_, _| ());
        let mut outputs = Self {
            picture: capture::picture(renderer, spec, quiet).await?,
            light: None,
            heights: None,
        };
        if !renderer.scene().view.shows_cells() {
            outputs.light = Some(capture::array(renderer, spec, quiet).await?);
        }
        if let Some(tank) = renderer.tanks().next() {
            outputs.heights = Some(tank.heights().await?);
        }
        Ok(outputs)
    }

    /// The picture carries no scene, and so no shader. It comes last, so where it is, the rest are.
    pub fn write(&self, folder: &Path, id: &str) -> Result<()> {
        let [picture, light, heights] = paths(folder, id);
        io::make_folder(folder)?;
        for (array, path) in [(&self.light, light), (&self.heights, heights)] {
            array.iter().try_for_each(|array| array.write(&path))?;
        }
        self.picture.write(&picture)
    }

    pub fn read(folder: &Path, id: &str, scene: &Scene) -> Result<Self> {
        let read = || {
            let [picture, light, heights] = paths(folder, id);
            let array = |path: PathBuf, [columns, rows]: [u32; 2], depth: &[usize]| {
                let array = Array::read(&path)?;
                ensure!(
                    array.shape() == [&[rows as usize, columns as usize], depth].concat(),
                    "{} has the wrong size",
                    path.display()
                );
                Ok(array)
            };
            let outputs = Self {
                picture: Picture::read(&picture)?,
                light: (!scene.view.shows_cells())
                    .then(|| array(light, scene.render.size, &[3]))
                    .transpose()?,
                heights: scene
                    .has_water()
                    .then(|| array(heights, scene.wave.cells(), &[]))
                    .transpose()?,
            };
            ensure!(
                outputs.picture.size == scene.render.size,
                "{} has the wrong size",
                picture.display()
            );
            Ok(outputs)
        };
        read().context("the stored outputs are damaged; take them from the handout again")
    }
}
