//! Finds the pixel to explain, and has its view replay it.

use anyhow::{Context, Result, ensure};

use super::explanation::{Explanation, Shown};
use super::records::Record;
use crate::core::Size;
use crate::gpu::is_built_in_record;
use crate::render::scene_renderer::SceneRenderer;
use crate::render::view::Replay;
use crate::scene::{Channel, CompareMode, Inspect, Stage, inspected, inspected_pixel, place_at};

/// Explains a pixel of the picture at `size`.
pub async fn explain(renderer: &SceneRenderer, size: Size, pixel: [u32; 2]) -> Result<Explanation> {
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
    let inspect = Inspect { stage: Stage::All, ..renderer.scene().inspect.clone() };
    explain_place(renderer, size, pixel, place, &inspect).await
}

/// Explains what the scene's `[inspect]` table picks.
pub async fn explain_inspected(renderer: &SceneRenderer, size: Size) -> Result<Explanation> {
    explain_place(
        renderer,
        size,
        inspected_pixel(renderer.scene(), size),
        inspected(renderer.scene(), size),
        &renderer.scene().inspect,
    )
    .await
}

async fn explain_place(
    renderer: &SceneRenderer,
    size: Size,
    pixel: [u32; 2],
    place: [u32; 2],
    inspect: &Inspect,
) -> Result<Explanation> {
    let (compare, sides) = (&renderer.scene().compare, renderer.document().sides());
    let side = usize::from(
        compare.mode == CompareMode::Wipe && pixel[0] >= compare.first_column_of_b(size[0]),
    );
    let scene = &sides[side].scene;
    let Replay { detail, records, value } = renderer.replay(side, size, place, inspect).await?;
    let shown = match compare.mode {
        CompareMode::Difference => Some((
            "difference",
            (value - renderer.replay(1, size, place, inspect).await?.value)
                .map(|apart| apart.abs() * compare.gain),
        )),
        _ => (scene.show.channel != Channel::Color).then_some((scene.show.channel.word(), value)),
    };
    let own = |record: &&Record| !is_built_in_record(&record.name);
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
