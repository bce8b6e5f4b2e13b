//! A lesson as files: a PNG for each slide, the same as one PDF, and its HTML pages.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};

use super::files::{Progress, picture, run_steps, write_png};
use super::handout::{Page, Sheet};
use super::pdf::Slides;
use crate::core::{Size, tex};
use crate::io::{
    Picture, {self},
};
use crate::render::{GpuResources, ImageSpec, SceneRenderer};
use crate::scene::{Lesson, key};

const PDF: &str = "slides.pdf";

fn slide_path(lesson: &Lesson, slide: usize, folder: &Path) -> PathBuf {
    let (slide, digits) = (&lesson.slides[slide], lesson.steps().to_string().len().max(2));
    let suffix = if slide.is_question { "-question" } else { "" };
    folder.join(format!("step-{:0digits$}{suffix}.png", slide.step))
}

/// All that [`export`] writes.
pub fn exported_paths(lesson: &Lesson, folder: &Path) -> Vec<PathBuf> {
    let slides = (0..lesson.slides.len()).map(|slide| slide_path(lesson, slide, folder));
    slides
        .chain(Sheet::all_of(lesson).into_iter().map(|sheet| sheet.path(folder)))
        .chain([folder.join(PDF)])
        .collect()
}

pub async fn export(
    resources: &Rc<GpuResources>,
    lesson: &Lesson,
    size: Option<Size>,
    folder: &Path,
    progress: Progress<'_>,
) -> Result<Vec<PathBuf>> {
    io::make_folder(folder)?;
    // One size for all, though the steps' bases may each have their own.
    let spec = ImageSpec {
        size: size.unwrap_or(lesson.document(0)?.scene().render.size),
        antialias: false,
    };
    let pages = Sheet::all_of(lesson).into_iter().map(|sheet| Page::start(sheet, lesson, folder));
    let (mut pages, mut pdf) =
        (pages.collect::<Result<Vec<_>>>()?, Slides::new(&tex::plain(&lesson.title)));
    for (index, slide) in lesson.slides.iter().enumerate() {
        let within = &mut |_, _| progress("slides", index as f64 / lesson.slides.len() as f64);
        within("", 0.0);
        let (path, document) =
            (slide_path(lesson, index, folder), Rc::new(lesson.document(index)?));
        let draw = async {
            let mut renderer = SceneRenderer::new(resources, document.clone())?;
            run_steps(&mut renderer, within).await?;
            write_png(&mut renderer, spec, &path, within).await?;
            pdf.add(&Picture::read(&path)?, tex::plain(&slide.title))?;
            // On a page, its words stand beside it as text.
            renderer.set(
                document
                    .with(&[
                        key!(slide.title).to(String::new()),
                        key!(description).to(String::new()),
                    ])?
                    .into(),
            )?;
            let mut png = Vec::new();
            picture(&mut renderer, spec, &mut |_, _| ()).await?.encode(&mut png, None)?;
            pages.iter_mut().try_for_each(|page| page.add(slide, document.scene(), &png))
        };
        draw.await.with_context(|| format!("in step {}", slide.step))?;
    }
    pages.into_iter().try_for_each(Page::finish)?;
    io::write_bytes(&folder.join(PDF), &pdf.finish())?;
    Ok(exported_paths(lesson, folder))
}
