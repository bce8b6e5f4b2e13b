//! A lesson as slides, and as one HTML page that needs no other file.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::{encode_double_quoted_attribute, encode_text};

use super::files::{Progress, picture, run_steps, write_png};
use crate::core::{Size, host};
use crate::io;
use crate::render::{GpuResources, ImageSpec, SceneRenderer};
use crate::scene::{Lesson, key};

const STYLE: &str = "\
body { font: 17px/1.5 system-ui, sans-serif; color: #1b2230; background: #fff; max-width: 46em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.2em; color: #17559b; margin: 2em 0 0; break-after: avoid }
figure { margin: 1em 0; break-inside: avoid }
img { display: block; width: 100%; height: auto; border-radius: 6px }
figcaption { margin: .5em 0; white-space: pre-line; overflow-wrap: anywhere }
.question { border-left: 4px solid #d98a00; padding-left: .8em }
.question img { width: 55% }
pre { background: #f1f3f7; padding: .8em; white-space: pre-wrap; font-size: .8em }";

pub fn slide_path(lesson: &Lesson, slide: usize, folder: &Path) -> PathBuf {
    let (slide, digits) = (&lesson.slides[slide], lesson.steps().to_string().len().max(2));
    let suffix = if slide.is_question { "-question" } else { "" };
    folder.join(format!("step-{:0digits$}{suffix}.png", slide.step))
}

/// Writes a PNG for each slide, then `handout.html`, and returns their paths.
pub async fn export(
    resources: &Rc<GpuResources>,
    lesson: &Lesson,
    size: Option<Size>,
    folder: &Path,
    progress: Progress<'_>,
) -> Result<Vec<PathBuf>> {
    io::make_folder(folder)?;
    let (mut files, handout) = (Vec::new(), folder.join("handout.html"));
    // One size for all, though the steps' bases may each have their own.
    let spec = ImageSpec {
        size: size.unwrap_or(lesson.document(0)?.scene().render.size),
        antialias: false,
    };
    // It is written as it goes, since a long lesson's pictures would fill the memory.
    let mut page = host().create(&handout).with_context(|| io::cannot("write", &handout))?;
    let title = encode_text(&lesson.title);
    writeln!(page, "<!doctype html>\n<meta charset=\"utf-8\">")?;
    writeln!(page, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(page, "<title>{title}</title>\n<style>\n{STYLE}\n</style>")?;
    writeln!(page, "<h1>{title}</h1>\n<p>{}</p>", encode_text(&lesson.description))?;
    let mut heading = lesson.title.clone();
    for (index, slide) in lesson.slides.iter().enumerate() {
        let within = &mut |_, _| progress("slides", index as f64 / lesson.slides.len() as f64);
        within("", 0.0);
        let path = slide_path(lesson, index, folder);
        let document = Rc::new(lesson.document(index)?);
        let draw = async {
            let mut renderer = SceneRenderer::new(resources, document.clone())?;
            run_steps(&mut renderer, within).await?;
            write_png(&mut renderer, spec, &path, within).await?;
            figure(&mut renderer, spec, slide.step).await
        };
        let figure = draw.await.with_context(|| format!("in step {}", slide.step))?;
        let title = &document.scene().slide.title;
        if std::mem::replace(&mut heading, title.clone()) != *title {
            writeln!(page, "<h2>{}</h2>", encode_text(title))?;
        }
        page.write_all(figure.as_bytes())?;
        files.push(path);
    }
    page.commit(true).with_context(|| io::cannot("write", &handout))?;
    files.push(handout);
    Ok(files)
}

/// The slide again with its words beside it as text, and not drawn on it.
async fn figure(renderer: &mut SceneRenderer, spec: ImageSpec, step: usize) -> Result<String> {
    let document = renderer.document().clone();
    let scene = document.scene();
    renderer.set(
        document
            .with(&[key!(slide.title).to(String::new()), key!(description).to(String::new())])?
            .into(),
    )?;
    let mut png = Vec::new();
    picture(renderer, spec, &mut |_, _| ()).await?.encode(&mut png, None)?;
    let (class, label) =
        if scene.slide.question { ("question", "Predict.") } else { ("answer", "") };
    let mut html = format!(
        "<figure class=\"{class}\">\n<img alt=\"{}\" src=\"data:image/png;base64,{}\">\n<figcaption><b>{step}. {label}</b> {}</figcaption>\n",
        encode_double_quoted_attribute(&scene.slide.title),
        BASE64_STANDARD.encode(png),
        encode_text(&scene.description),
    );
    for shader in scene.shaders.iter().filter(|shader| shader.show) {
        writeln!(html, "<pre>{}</pre>", encode_text(shader.code.trim_end()))?;
    }
    Ok(html + "</figure>\n")
}
