//! The queue of work for the GPU. Draws, clears and uploads are only recorded. `finish` submits them
//! in order, compiling each program when it is first needed, and then waits on a fence.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::context::GlContext;
use super::data_texture::DataTexture;
use super::draw::{Blend, Draw};
use super::float_blend::{FloatBlend, Steps};
use super::framebuffer::Framebuffer;
use super::loop_probe::submit_in_safe_parts;
use super::program::Program;
use super::quirks::Quirks;
use super::rect::Rect;
use super::sync::OcclusionQuery;
use super::texture::{Format, Texel, Texture};
use super::waiting::Waiting;
use crate::core::{IN_BROWSER, Rgb, Size, host, poll_until, yield_now};
use crate::io::Picture;

/// Submitting yields to the window after so long.
const TIME_SLICE: Duration = Duration::from_millis(8);

/// An upload of more texels than this gets a sign of progress.
const LONG_UPLOAD: usize = 1 << 20;

/// So does compiling a longer text than this.
const LONG_SOURCE: usize = 8000;

enum Command {
    Draw(Draw, Option<Occlusion>),
    Clear(Framebuffer, Rect, Option<Rgb>),
    Copy(Framebuffer, Rect, Texture),
    Flush,
    /// Each item does a short part of the upload.
    Upload(Option<&'static str>, Box<dyn Iterator<Item = Result<()>>>),
}

/// Whether any fragment of a draw passed, which is known after the next `finish`.
#[derive(Clone, Default)]
pub struct Occlusion(Rc<RefCell<Vec<OcclusionQuery>>>);

impl Occlusion {
    pub fn any_passed(&self) -> bool {
        self.samples() > 0
    }

    /// A true count only with [`Quirks::counts_samples`].
    pub fn samples(&self) -> u32 {
        self.0.borrow().iter().map(OcclusionQuery::passed).sum()
    }
}

pub struct Gpu {
    pub context: Rc<GlContext>,
    pub quirks: Quirks,
    pub waiting: Waiting,
    commands: RefCell<VecDeque<Command>>,
    float_blend: Option<FloatBlend>,
}

impl Gpu {
    pub fn new(context: Rc<GlContext>, quirks: Quirks, waiting: Waiting) -> Rc<Self> {
        let float_blend = quirks.blends_by_hand.then(FloatBlend::new);
        Rc::new(Self { context, quirks, waiting, commands: RefCell::default(), float_blend })
    }

    /// A queue of its own on this thread's context, with no window.
    pub fn headless() -> Result<Rc<Self>> {
        let context = GlContext::headless()?;
        Ok(Self::new(context.clone(), Quirks::of(&context.driver), Waiting::default()))
    }

    /// The same, for pictures so small that they take less time to draw than to compile.
    pub fn for_small_pictures() -> Result<Rc<Self>> {
        let context = GlContext::headless()?;
        let quirks = Quirks { uniforms_as_varyings: false, ..Quirks::of(&context.driver) };
        Ok(Self::new(context, quirks, Waiting::default()))
    }

    /// How many times longer than usual a batch may take. Cores stand idle at the end of each, and without
    /// a window or a graphics card, nothing is kept waiting by a long one.
    pub fn patience(&self) -> u32 {
        if self.context.driver.is_software() && !self.waiting.is_interactive && !IN_BROWSER {
            10
        } else {
            1
        }
    }

    pub fn framebuffer(&self, size: Size, formats: &[Format]) -> Result<Framebuffer> {
        Framebuffer::new(&self.context, size, formats)
    }

    /// The format for a picture that is on its way to a window.
    pub fn picture_format(&self) -> Format {
        if self.quirks.bgra_pictures { Format::Bgra } else { Format::Bytes }
    }

    /// A short list, which is uploaded at once.
    pub fn data<T: Texel>(&self, texels: &[T]) -> Result<DataTexture> {
        let data = DataTexture::reserve(&self.context, self.quirks, texels.len())?;
        data.allocate::<T>().and_then(|()| data.write(0, texels)).map(|()| data)
    }

    /// A list of `count` texels that may be long. Each of its `parts` is made and uploaded in its turn.
    pub fn stream<T: Texel>(
        &self,
        count: usize,
        parts: impl Iterator<Item = Vec<T>> + 'static,
    ) -> Result<DataTexture> {
        let data = DataTexture::reserve(&self.context, self.quirks, count)?;
        let (new, filled, mut next) = (data.clone(), data.clone(), 0);
        let writes = parts.map(move |part| {
            next += part.len();
            filled.write(next - part.len(), &part)
        });
        let steps = std::iter::once_with(move || new.allocate::<T>()).chain(writes);
        self.push(Command::Upload((count > LONG_UPLOAD).then_some("Uploading"), Box::new(steps)));
        Ok(data)
    }

    pub fn draw(&self, draw: Draw) {
        self.push(Command::Draw(draw, None));
    }

    pub fn draw_and_query(&self, draw: Draw, occlusion: &Occlusion) {
        self.push(Command::Draw(draw, Some(occlusion.clone())));
    }

    /// Sets depths to the farthest, and colours if one is given.
    pub fn clear(&self, target: &Framebuffer, rect: Rect, color: Option<Rgb>) {
        self.push(Command::Clear(target.clone(), rect, color));
    }

    /// From a framebuffer's first layer, to the same place in a texture.
    pub fn copy(&self, from: &Framebuffer, rect: Rect, to: &Texture) {
        self.push(Command::Copy(from.clone(), rect, to.clone()));
    }

    /// Has the driver start on what comes before, with no wait for it.
    pub fn flush(&self) {
        self.push(Command::Flush);
    }

    fn push(&self, command: Command) {
        self.commands.borrow_mut().push_back(command);
    }

    /// Until all that is queued has been drawn. After an error, the rest of it is dropped.
    pub async fn finish(&self) -> Result<()> {
        if self.commands.borrow().is_empty() {
            return self.context.ensure_alive();
        }
        let (mut slice_start, mut queried) = (host().now(), Vec::new());
        for command in self.commands.take() {
            match command {
                Command::Draw(draw, occlusion) => {
                    queried.extend(occlusion.clone());
                    let is_float_blend = draw.blend != Blend::Replace
                        && draw.target.layers().first().is_some_and(Texture::is_float);
                    match self.float_blend.as_ref().filter(|_| is_float_blend) {
                        Some(by_hand) => {
                            self.blend_by_hand(by_hand.steps(&self.context, &draw)?).await?
                        }
                        None => self.submit(&draw, occlusion).await?,
                    }
                }
                Command::Clear(target, rect, color) => target.clear_now(rect, color),
                Command::Copy(from, rect, to) => from.copy_now(rect, &to),
                Command::Flush => self.context.flush(),
                Command::Upload(activity, steps) => {
                    self.waiting.stall(activity, upload(steps)).await?
                }
            }
            if host().now() - slice_start > TIME_SLICE {
                yield_now().await;
                slice_start = host().now();
            }
        }
        self.waiting.for_gpu(&self.context).await?;
        for Occlusion(queries) in queried {
            poll_until(|| queries.borrow().iter().all(OcclusionQuery::is_ready)).await;
        }
        Ok(())
    }

    async fn blend_by_hand(&self, steps: Vec<Steps>) -> Result<()> {
        for Steps { source, blends } in steps {
            source.target.clear_now(source.scissor, Some([0.0; 3]));
            self.submit(&source, None).await?;
            for (blend, layer) in blends {
                self.submit(&blend, None).await?;
                blend.target.copy_now(blend.scissor, &layer);
            }
        }
        Ok(())
    }

    /// One layer's texels within `rect`, from the lowest row number up.
    pub async fn read(
        &self,
        target: &Framebuffer,
        layer: u32,
        rect: Rect,
    ) -> Result<Vec<[f32; 4]>> {
        self.finish().await?;
        target.read_now(layer, rect)
    }

    /// A block of a displayed picture, counted from the top left.
    pub async fn read_picture(
        &self,
        target: &Framebuffer,
        corner: [u32; 2],
        size: Size,
    ) -> Result<Picture> {
        self.finish().await?;
        target.read_picture_now(corner, size)
    }

    /// Compiles a program now, to learn whether it can be.
    pub async fn compile(&self, program: &Program) -> Result<()> {
        let linking = program.link(&self.context, self.quirks, self.waiting.must_yield());
        self.waiting.stall(compiling(program), linking).await.map(drop)
    }

    /// Goes ahead of the queue, and blocks if the program is not compiled. It is for the window's own
    /// frame, whose one program is tiny.
    pub fn draw_now(&self, draw: &Draw) -> Result<()> {
        draw.submit(pollster::block_on(draw.program.link(&self.context, self.quirks, false))?)
    }

    async fn submit(&self, draw: &Draw, occlusion: Option<Occlusion>) -> Result<()> {
        let work = async {
            let linked =
                draw.program.link(&self.context, self.quirks, self.waiting.must_yield()).await?;
            let mut submit = |part: &Draw| match &occlusion {
                Some(Occlusion(queries)) => {
                    OcclusionQuery::of(&self.context, self.quirks.counts_samples, || {
                        part.submit(linked)
                    })
                    .map(|query| queries.borrow_mut().push(query))
                }
                None => part.submit(linked),
            };
            submit_in_safe_parts(draw, linked, &self.waiting, &mut submit).await
        };
        // Many drivers put off most of their compiling until a program's first draw.
        match draw.program.has_drawn.replace(true) {
            true => work.await,
            false => self.waiting.stall(compiling(&draw.program), work).await,
        }
    }
}

fn compiling(program: &Program) -> Option<&'static str> {
    (program.vertex.text.len() + program.fragment.text.len() > LONG_SOURCE)
        .then_some("Compiling shaders")
}

async fn upload(steps: impl Iterator<Item = Result<()>>) -> Result<()> {
    for step in steps {
        step?;
        yield_now().await;
    }
    Ok(())
}
