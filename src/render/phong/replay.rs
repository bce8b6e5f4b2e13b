//! Runs the rasteriser's real draws again for one pixel or one vertex. The viewport is shifted to put the pixel on one
//! texel of a small framebuffer.

use anyhow::Result;

use super::rasteriser::Rasteriser;
use crate::core::Vec3;
use crate::gpu::{Draw, Format, Framebuffer, Primitive, Rect, Uniforms};
use crate::render::explain::{ROW, Records, replay_uniforms};
use crate::render::layouts::Layer;
use crate::render::view::Sample;
use crate::scene::Channel;

/// The most fragments of one draw that are looked for.
const MAX_LAYERS: usize = 64;

const WITH_DEPTH: &[Format] = &[Format::Float, Format::Depth];

/// What `LIST_FRAGMENT` says of a fragment.
#[derive(Clone, Copy, PartialEq)]
pub struct Listed {
    pub piece: usize,
    /// Its triangle's place in the order of drawing.
    pub primitive: u32,
    pub stored: f64,
    pub depth: f64,
    pub is_front: bool,
}

impl Listed {
    fn read([piece, primitive, stored, depth]: [f32; 4]) -> Option<Self> {
        (piece != 0.0 && primitive >= 0.0).then(|| Self {
            piece: piece.abs() as usize,
            is_front: piece > 0.0,
            primitive: primitive as u32,
            stored: stored.into(),
            depth: depth.into(),
        })
    }
}

pub struct Replayer<'a> {
    rasteriser: &'a Rasteriser,
    pixel: [u32; 2],
    of_sample: Uniforms,
    /// The whole picture, where one fragment does not make the pixel.
    whole: Option<Framebuffer>,
}

impl<'a> Replayer<'a> {
    pub fn new(rasteriser: &'a Rasteriser, pixel: [u32; 2]) -> Result<Self> {
        let (input, pieces) = (&rasteriser.input, &rasteriser.pieces);
        let first_other = pieces.partition_point(|piece| piece.layer == Layer::Opaque);
        let needs_whole =
            first_other < pieces.len() || input.resolved.scene.show.channel == Channel::Overdraw;
        let whole = needs_whole
            .then(|| input.resources.gpu.framebuffer(input.size, WITH_DEPTH))
            .transpose()?;
        // Glass looks into the picture as it is before the glass is drawn.
        let before_glass = 0..pieces.len().min(first_other + 1);
        whole.iter().try_for_each(|whole| {
            rasteriser.queue(whole, before_glass.clone(), Sample::at_centre(0))
        })?;
        Ok(Self {
            rasteriser,
            pixel,
            of_sample: rasteriser.uniforms_for(Sample::at_centre(0))?,
            whole,
        })
    }

    fn slots(&self, count: usize) -> Result<Framebuffer> {
        let count = count.max(1) as u32;
        self.rasteriser
            .input
            .resources
            .gpu
            .framebuffer([count.min(ROW), count.div_ceil(ROW)], WITH_DEPTH)
    }

    async fn read(&self, target: &Framebuffer) -> Result<Vec<[f32; 4]>> {
        self.rasteriser.input.resources.gpu.read(target, 0, Rect::all(target.size)).await
    }

    /// A piece's fragments at the pixel go to one texel, and keep records from `first_record` on.
    fn draw_to(
        &self,
        piece: usize,
        target: &Framebuffer,
        slot: usize,
        first_record: i32,
    ) -> Result<Draw> {
        let key = self.rasteriser.pieces[piece].key.recording();
        let draw = self.rasteriser.draw_of(piece, &key, &self.of_sample, target)?;
        let corner = [slot as u32 % ROW, slot as u32 / ROW].map(|along| along as i32);
        Ok(Draw {
            viewport: Rect {
                corner: [0, 1].map(|axis| corner[axis] - self.pixel[axis] as i32),
                size: self.rasteriser.input.size,
            },
            scissor: Rect { corner, size: [1, 1] },
            uniforms: replay_uniforms(draw.uniforms, self.pixel, 0)
                .with("first_record", first_record),
            ..draw
        })
    }

    /// The fragment that the depth test leaves.
    pub async fn winner(&self) -> Result<Option<Listed>> {
        let (gpu, target) = (&self.rasteriser.input.resources.gpu, self.slots(1)?);
        for piece in 1..self.rasteriser.pieces.len() {
            gpu.draw(self.draw_to(piece, &target, 0, -(piece as i32))?);
        }
        Ok(Listed::read(self.read(&target).await?[0])
            .filter(|listed| listed.piece < self.rasteriser.pieces.len()))
    }

    /// All that lie on the pixel, in the order of drawing. With no depth test a draw leaves its last, and the
    /// triangles before that one are then drawn again.
    pub async fn fragments(&self) -> Result<Vec<Listed>> {
        let (gpu, pieces) = (&self.rasteriser.input.resources.gpu, &self.rasteriser.pieces);
        let mut left =
            Vec::from_iter((1..pieces.len()).map(|piece| (piece, pieces[piece].vertices.clone())));
        let mut found = Vec::new();
        for _ in 0..MAX_LAYERS {
            if left.is_empty() {
                break;
            }
            let target = self.slots(left.len())?;
            for (slot, (piece, vertices)) in left.iter().enumerate() {
                let draw = self.draw_to(*piece, &target, slot, -(*piece as i32))?;
                gpu.draw(Draw { vertices: vertices.clone(), depth_test: false, ..draw });
            }
            let last = Vec::from_iter(
                self.read(&target)
                    .await?
                    .into_iter()
                    .filter_map(Listed::read)
                    .filter(|one| one.piece < pieces.len()),
            );
            left = Vec::from_iter(
                last.iter()
                    .map(|one| (one.piece, pieces[one.piece].vertices.start..3 * one.primitive)),
            );
            left.retain(|(_, vertices)| !vertices.is_empty());
            found.extend(last);
        }
        found.sort_by_key(|one| (one.piece, one.primitive));
        Ok(found)
    }

    /// A fragment gives one record, so its triangle is drawn once for each. With no fragment, they are the sky's.
    pub async fn records(&self, fragment: Option<Listed>) -> Result<Records> {
        let (piece, primitive) =
            fragment.map_or((0, 0), |fragment| (fragment.piece, fragment.primitive));
        let (gpu, mut records) = (&self.rasteriser.input.resources.gpu, Records::default());
        let program = self
            .rasteriser
            .input
            .resources
            .programs
            .get(&self.rasteriser.pieces[piece].key.recording())?;
        loop {
            let (count, first) = (2 * ROW as usize, records.0.len() as i32);
            let target = self.slots(count)?;
            for slot in 0..count {
                gpu.draw(Draw {
                    vertices: 3 * primitive..3 * primitive + 3,
                    ..self.draw_to(piece, &target, slot, first)?
                });
            }
            if !records.take(&program, &self.read(&target).await?)? {
                return Ok(records);
            }
        }
    }

    /// What the picture holds at the pixel, if that is more than the winner's own value.
    pub async fn whole_value(&self, winner: Option<Listed>) -> Result<Option<Vec3>> {
        let Rasteriser { input, pieces, .. } = self.rasteriser;
        let is_blended = winner.is_some_and(|winner| pieces[winner.piece].layer == Layer::Blended);
        let is_more = is_blended || input.resolved.scene.show.channel == Channel::Overdraw;
        let Some(whole) = self.whole.as_ref().filter(|_| is_more) else { return Ok(None) };
        self.rasteriser.queue(whole, 0..pieces.len(), Sample::at_centre(0))?;
        let rect = Rect { corner: self.pixel.map(|along| along as i32), size: [1, 1] };
        let [r, g, b, _] = input.resources.gpu.read(whole, 0, rect).await?[0];
        Ok(Some([r, g, b].map(f64::from).into()))
    }

    /// The first piece that draws an object's triangles by their own numbers.
    fn piece_of(&self, object: usize) -> Option<usize> {
        self.rasteriser.pieces.iter().position(|piece| piece.object == Some(object))
    }

    /// What the vertex shader records for each corner of one of an object's triangles.
    pub async fn vertices(&self, object: usize, triangle: u32) -> Result<Vec<Records>> {
        let Some(piece) = self.piece_of(object) else { return Ok(Vec::new()) };
        let (gpu, count) = (&self.rasteriser.input.resources.gpu, 2 * ROW);
        let (target, key) = (
            gpu.framebuffer([count, 3], &[Format::Float])?,
            self.rasteriser.pieces[piece].key.recording_vertices(),
        );
        let draw = self.rasteriser.draw_of(piece, &key, &self.of_sample, &target)?;
        let first = 3 * (self.rasteriser.pieces[piece].first_triangle + triangle);
        for corner in 0..3 {
            let uniforms =
                draw.uniforms.clone().with("first_record", 0).with("records_a_row", count as i32);
            let row = Rect::rows(target.size, corner..corner + 1);
            gpu.draw(Draw {
                uniforms: uniforms.with("replayed_vertex", (first + corner) as i32),
                vertices: 0..count,
                primitive: Primitive::Points,
                viewport: row,
                scissor: row,
                depth_test: false,
                ..draw.clone()
            });
        }
        let of_row = |row: &[[f32; 4]]| {
            let mut records = Records::default();
            records.take(&draw.program, row).map(|_| records)
        };
        self.read(&target).await?.chunks(count as usize).map(of_row).collect()
    }

    /// Whether that triangle, drawn alone, covers each pixel.
    pub async fn coverage(&self, object: usize, triangle: u32) -> Result<Vec<bool>> {
        let Some(piece) = self.piece_of(object) else { return Ok(Vec::new()) };
        let (input, own) = (&self.rasteriser.input, &self.rasteriser.pieces[piece]);
        let (target, first) = (
            input.resources.gpu.framebuffer(input.size, WITH_DEPTH)?,
            3 * (own.first_triangle + triangle),
        );
        let draw = self.rasteriser.draw_of(piece, &own.key, &self.of_sample, &target)?;
        input.resources.gpu.draw(Draw { vertices: first..first + 3, ..draw });
        Ok(self.read(&target).await?.into_iter().map(|[.., nearness]| nearness > 0.0).collect())
    }
}
