//! Finds the pixel to explain, and has its view replay it.

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::core::{Fit, Size, Vec3};
use crate::render::phong::Fragment;
use crate::render::replay::{Record, Records};
use crate::render::scene_renderer::SceneRenderer;
use crate::render::trace::RayTree;
use crate::render::view;
use crate::render::wave::CellStep;
use crate::scene::{Channel, CompareMode, ResolvedScene, Scene, TankMapping, View};

/// A point, a direction or a linear colour.
pub type Triple = [f64; 3];

#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    pub view: View,
    pub pixel: [u32; 2],
    pub size: Size,
    /// The same, unless the picture shows the tank's cells or the big pixels of `show.pixels`.
    pub place: [u32; 2],
    /// While comparing: 0 for A, 1 for B.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<usize>,
    /// The scene's samples a pixel. The one explained is at the pixel's centre.
    pub samples: u32,
    #[serde(flatten)]
    pub detail: Detail,
    /// What the picture holds here, where that is a channel or a difference and not the colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    /// Values that an edited shader marks under names of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marked: Vec<(String, Triple)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shown {
    pub what: &'static str,
    pub value: Triple,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Detail {
    Phong(Box<Fragment>),
    Trace(RayTree),
    Wave(Box<CellStep>),
}

impl Explanation {
    /// The object that shows at the pixel.
    pub fn object(&self) -> Option<usize> {
        match &self.detail {
            Detail::Phong(surface) => surface.object,
            Detail::Trace(tree) => tree.rays.first()?.object,
            Detail::Wave(_) => None,
        }
    }
}

/// The pixels that a Phong or traced scene is worked out on, and where they lie in a picture: the big
/// ones of `show.pixels`, or else the picture's own.
pub fn grid_of(scene: &Scene, size: Size) -> Fit {
    Fit::new(scene.show.pixels.unwrap_or(size), size)
}

/// The pixel of that grid, or the cell of the tank, at a place in the picture.
pub fn place_at(scene: &Scene, size: Size, pixel: [f64; 2]) -> Option<[u32; 2]> {
    if scene.view == View::Wave {
        TankMapping::new(scene, size).cell_at(pixel)
    } else {
        grid_of(scene, size).cell_at(pixel)
    }
}

/// Where a point of that pixel or cell shows; `[0.5, 0.5]` is its centre.
pub fn place_in_picture(
    scene: &Scene,
    size: Size,
    place: [u32; 2],
    within: [f64; 2],
) -> Option<[f64; 2]> {
    let place = [0, 1].map(|axis| f64::from(place[axis]) + within[axis]);
    match scene.view {
        View::Wave => TankMapping::new(scene, size)
            .to_picture(place.map(|along| (along - 0.5) * scene.wave.dx)),
        _ => Some(grid_of(scene, size).to_picture(place)),
    }
}

/// The pixel or cell that the scene's `[inspect]` table picks.
pub fn inspected(scene: &Scene, size: Size) -> [u32; 2] {
    let grid = if scene.view == View::Wave { scene.wave.size } else { grid_of(scene, size).grid };
    match (scene.view, scene.inspect.cell) {
        (View::Wave, Some([column, row])) => [column.min(grid[0] - 1), row.min(grid[1] - 1)],
        (View::Wave, None) => grid.map(|side| side / 2),
        _ => scene.camera.pinhole(grid).pixel_of_spot(scene.inspect.at),
    }
}

/// The picture's pixel at the middle of that place, or the nearest.
pub fn inspected_pixel(scene: &Scene, size: Size) -> [u32; 2] {
    let pixel = place_in_picture(scene, size, inspected(scene, size), [0.5; 2]).unwrap_or_default();
    [0, 1].map(|axis| (pixel[axis] as u32).min(size[axis] - 1))
}

/// Explains a pixel of the stage's picture at `size`.
pub fn explain(renderer: &SceneRenderer, size: Size, pixel: [u32; 2]) -> Result<Explanation> {
    let ([x, y], [width, height]) = (pixel, size);
    ensure!(
        x < width && y < height,
        "pixel {x},{y} is outside the {width}x{height} picture, which ends at {},{}",
        width - 1,
        height - 1
    );
    let place = place_at(renderer.scene(), size, pixel.map(|along| f64::from(along) + 0.5));
    let place = place.with_context(|| {
        format!("pixel {x},{y} is on the border round the picture; pick one nearer the middle")
    })?;
    explain_place(renderer, size, pixel, place)
}

/// Explains what the scene's `[inspect]` table picks.
pub fn explain_inspected(renderer: &SceneRenderer, size: Size) -> Result<Explanation> {
    explain_place(
        renderer,
        size,
        inspected_pixel(renderer.scene(), size),
        inspected(renderer.scene(), size),
    )
}

fn explain_place(
    renderer: &SceneRenderer,
    size: Size,
    pixel: [u32; 2],
    place: [u32; 2],
) -> Result<Explanation> {
    let (compare, sides) = (&renderer.scene().compare, renderer.document().sides());
    let side = usize::from(
        compare.mode == CompareMode::Wipe && pixel[0] >= compare.first_column_of_b(size[0]),
    );
    let scene = &sides[side].scene;
    let (detail, records, value) = replay(renderer, side, size, place)?;
    let shown = match compare.mode {
        CompareMode::Difference => Some((
            "difference",
            (value - replay(renderer, 1, size, place)?.2).map(|apart| apart.abs() * compare.gain),
        )),
        _ => (scene.show.channel != Channel::Color).then_some((scene.show.channel.word(), value)),
    };
    let own = |record: &&Record| !renderer.resources.programs.is_built_in_record(&record.name);
    Ok(Explanation {
        view: scene.view,
        pixel,
        size,
        place,
        side: (sides.len() > 1).then_some(side),
        samples: scene.render.samples,
        detail,
        shown: shown.map(|(what, value)| Shown { what, value: value.into() }),
        marked: records
            .0
            .iter()
            .filter(own)
            .map(|record| (record.name.clone(), record.value.into()))
            .collect(),
    })
}

/// One side's story of a place, the records it came from, and the value there.
fn replay(
    renderer: &SceneRenderer,
    side: usize,
    size: Size,
    place: [u32; 2],
) -> Result<(Detail, Records, Vec3)> {
    let resolved: &ResolvedScene = &renderer.document().sides()[side];
    let experiment = renderer.experiments().nth(side);
    if let Some(tank) =
        experiment.map(|experiment| experiment.tank).filter(|_| resolved.scene.view == View::Wave)
    {
        let records = tank.replay(place)?;
        let cell = CellStep::read(&records, tank, resolved, place)?;
        let height = Vec3::from([cell.height; 3]);
        return Ok((Detail::Wave(cell.into()), records, height));
    }
    let water =
        experiment.map(|experiment| experiment.tank.water(experiment.instruments)).transpose()?;
    let records = view::replay(
        &renderer.resources,
        resolved,
        grid_of(&resolved.scene, size).grid,
        water.as_ref(),
        place,
        renderer.scene().inspect.sample,
    )?;
    let value = records
        .first("pixel")
        .context("the shader kept no records; it must end with `result = OUTPUT(...)`")?;
    let detail = match resolved.scene.view {
        View::Phong => Detail::Phong(
            Fragment::read(
                &records,
                &renderer.resources,
                &resolved.scene,
                renderer.scene().inspect.light,
            )?
            .into(),
        ),
        _ => Detail::Trace(RayTree::read(&records, &resolved.scene)),
    };
    Ok((detail, records, value))
}
