//! egui's triangles, kept as a picture between frames. Without a graphics card they are slow to draw and few
//! of them change, so only the tiles where some have are drawn again.

use std::hash::{BuildHasher, Hash};

use anyhow::Result;
use egui::epaint::{Mesh, Primitive};
use egui::{ClippedPrimitive, PaintCallback, TexturesDelta, pos2};
use egui_glow::Painter;
use foldhash::fast::FixedState;

use super::framebuffer::Framebuffer;
use super::queue::Gpu;
use super::rect::Rect;
use crate::core::Size;

/// The side of a tile, in pixels.
const TILE: u32 = 32;

/// What egui has laid out for one frame.
pub struct InterfaceFrame {
    pub size: Size,
    pub pixels_per_point: f32,
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    /// It decides the colour of the plates, which their primitives do not tell.
    pub theme: egui::Theme,
}

#[derive(Default)]
pub struct InterfaceImage {
    /// With premultiplied alpha.
    image: Option<Framebuffer>,
    /// Row by row from the top, a hash of all that reaches into each tile; 0 where nothing does.
    tiles: Vec<u64>,
}

impl InterfaceImage {
    /// Returns the picture, and the parts of it that are not empty.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        painter: &mut Painter,
        mut frame: InterfaceFrame,
    ) -> Result<(&Framebuffer, Vec<Rect>)> {
        let (size, scale) = (frame.size, frame.pixels_per_point);
        let mut is_all_new = false;
        for (id, deltas) in frame.textures.set.drain() {
            is_all_new |=
                id == egui::TextureId::default() && deltas.iter().any(|delta| delta.is_whole());
            deltas.iter().for_each(|delta| painter.set_texture(id, delta));
        }
        if self.image.as_ref().is_none_or(|image| image.size != size) {
            self.image = Some(gpu.framebuffer(size, &[gpu.picture_format()])?);
            is_all_new = true;
        }
        let image = self.image.as_ref().expect("it was made above");
        let (mut pieces, mut tiles) =
            (frame.pieces(), vec![0; (size[0].div_ceil(TILE) * size[1].div_ceil(TILE)) as usize]);
        for piece in &pieces {
            frame
                .tiles_of(piece)
                .for_each(|tile| tiles[tile] = hash((tiles[tile], piece.hash)) | 1);
        }
        let has_changed = |tile: usize| is_all_new || tiles[tile] != self.tiles[tile];
        pieces.retain(|piece| frame.tiles_of(piece).any(has_changed));
        for area in areas(size, has_changed) {
            image.clear_now(flipped(area, size), Some([0.0; 3]));
            painter.paint_primitives(size, scale, &frame.within(&pieces, area / scale));
        }
        frame.textures.free.drain().for_each(|id| painter.free_texture(id));
        self.tiles = tiles;
        Ok((
            image,
            areas(size, |tile| self.tiles[tile] != 0)
                .into_iter()
                .map(|area| flipped(area, size))
                .collect(),
        ))
    }
}

/// One triangle, or a whole primitive of another kind.
struct Piece<'a> {
    /// Its primitive's place in the frame.
    primitive: usize,
    corners: &'a [u32],
    /// In points.
    bounds: egui::Rect,
    hash: u64,
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl InterfaceFrame {
    /// In the order in which they are drawn.
    fn pieces(&self) -> Vec<Piece<'_>> {
        let bits = |rect: &egui::Rect| {
            [rect.min.x, rect.min.y, rect.max.x, rect.max.y, self.pixels_per_point]
                .map(f32::to_bits)
        };
        let mut pieces = Vec::new();
        for (primitive, ClippedPrimitive { clip_rect, primitive: kind }) in
            self.primitives.iter().enumerate()
        {
            match kind {
                Primitive::Callback(PaintCallback { rect, .. }) | Primitive::Clear(rect) => pieces
                    .push(Piece {
                        primitive,
                        corners: &[],
                        bounds: *rect,
                        hash: hash((bits(rect), bits(clip_rect), self.theme)),
                    }),
                Primitive::Mesh(mesh) => {
                    let state = hash((bits(clip_rect), mesh.texture_id));
                    let hashes = Vec::from_iter(mesh.vertices.iter().map(|vertex| {
                        let [x, y, u, v, color]: [u32; 5] = bytemuck::cast(*vertex);
                        hash((state, x, y, u, v, color))
                    }));
                    pieces.extend(mesh.indices.chunks_exact(3).map(|corners| {
                        let [a, b, c] = [0, 1, 2].map(|corner| corners[corner] as usize);
                        let bounds = egui::Rect::from_points(
                            &[a, b, c].map(|corner| mesh.vertices[corner].pos),
                        );
                        Piece {
                            primitive,
                            corners,
                            bounds,
                            hash: hash((hashes[a], hashes[b], hashes[c])),
                        }
                    }));
                }
            }
        }
        pieces.retain(|piece| piece.bounds.intersects(self.primitives[piece.primitive].clip_rect));
        pieces
    }

    fn tiles_of(&self, piece: &Piece) -> impl Iterator<Item = usize> {
        let [columns, rows] = self.size.map(|side| side.div_ceil(TILE) as usize);
        let tile = |along: f32, count: usize| {
            ((along * self.pixels_per_point / TILE as f32) as usize).min(count - 1)
        };
        // A plate's edge is rounded to a pixel.
        let egui::Rect { min, max } = piece.bounds.expand(0.5 / self.pixels_per_point);
        let (left, right) = (tile(min.x, columns), tile(max.x, columns));
        (tile(min.y, rows)..tile(max.y, rows) + 1)
            .flat_map(move |row| row * columns + left..row * columns + right + 1)
    }

    /// Those of `pieces` that reach into `area`, cut off at its edges.
    fn within(&self, pieces: &[Piece], area: egui::Rect) -> Vec<ClippedPrimitive> {
        let pieces = Vec::from_iter(pieces.iter().filter(|piece| piece.bounds.intersects(area)));
        let part = |pieces: &[&Piece]| {
            let ClippedPrimitive { clip_rect, primitive } = &self.primitives[pieces[0].primitive];
            let primitive = match primitive {
                Primitive::Mesh(mesh) => {
                    let corners = pieces.iter().flat_map(|piece| piece.corners);
                    let vertices =
                        Vec::from_iter(corners.map(|&corner| mesh.vertices[corner as usize]));
                    Primitive::Mesh(Mesh {
                        indices: (0..vertices.len() as u32).collect(),
                        vertices,
                        texture_id: mesh.texture_id,
                    })
                }
                other => other.clone(),
            };
            Some(ClippedPrimitive { clip_rect: clip_rect.intersect(area), primitive })
                .filter(|part| part.clip_rect.is_positive())
        };
        pieces.chunk_by(|a, b| a.primitive == b.primitive).filter_map(part).collect()
    }
}

/// A few rectangles, in pixels from the top, that cover just the tiles that are wanted.
fn areas(size: Size, is_wanted: impl Fn(usize) -> bool) -> Vec<egui::Rect> {
    let [columns, rows] = size.map(|side| side.div_ceil(TILE) as usize);
    let at = |column: usize, row: usize| {
        pos2((column as u32 * TILE).min(size[0]) as f32, (row as u32 * TILE).min(size[1]) as f32)
    };
    let mut areas: Vec<egui::Rect> = Vec::new();
    for row in 0..rows {
        let wanted =
            Vec::from_iter((0..columns).filter(|column| is_wanted(row * columns + column)));
        for run in wanted.chunk_by(|a, b| a + 1 == *b) {
            let run =
                egui::Rect::from_min_max(at(run[0], row), at(run[run.len() - 1] + 1, row + 1));
            match areas
                .iter_mut()
                .find(|above| above.x_range() == run.x_range() && above.bottom() == run.top())
            {
                Some(above) => above.max = run.max,
                None => areas.push(run),
            }
        }
    }
    areas
}

fn flipped(area: egui::Rect, size: Size) -> Rect {
    Rect {
        corner: [area.left() as i32, size[1] as i32 - area.bottom() as i32],
        size: [area.width() as u32, area.height() as u32],
    }
}
