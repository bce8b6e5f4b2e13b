//! The Phong view, and how it explains a pixel stage by stage.

use std::ops::Range;

use anyhow::Result;
use async_trait::async_trait;
use cgmath::InnerSpace;

use super::explanation::Fragment;
use super::lobe::lobe;
use super::pieces::depth_rule;
use super::rasteriser::Rasteriser;
use super::replay::{Listed, Replayer};
use super::shadow_maps::ShadowMaps;
use super::stages::{Coverage, DepthTests, MapTest, ShadowTest, TestedFragment, VertexPath};
use crate::core::{Vec3, distance};
use crate::gpu::{Framebuffer, Rect};
use crate::render::explain::{Detail, Records, TextureLookup};
use crate::render::layouts::Layer;
use crate::render::view::{Drawn, Replay, Sample, ViewInput, ViewRenderer};
use crate::render::wave::Tank;
use crate::scene::{Channel, Inspect, Instance, Shape, Stage};

/// A triangle's coverage is read back for at most so many pixels.
const MAX_MARKED: u32 = 160 * 90;

pub struct PhongView(Rasteriser);

impl PhongView {
    pub fn new(input: ViewInput) -> Result<Self> {
        Rasteriser::new(input).map(Self)
    }

    /// Those of the shadow maps come first.
    fn shadow_pieces(&self) -> usize {
        self.0.shadows.as_ref().map_or(0, ShadowMaps::pieces)
    }

    async fn paths_of(
        &self,
        replayer: &Replayer<'_>,
        instance: &Instance<'_>,
        triangle: u32,
    ) -> Result<Vec<VertexPath>> {
        let records = replayer.vertices(instance.index, triangle).await?;
        Ok(records
            .iter()
            .filter_map(|records| VertexPath::read(records, instance, &self.0.pinhole))
            .collect())
    }

    /// The vertex that `inspect` names, or else the corner of the pixel's triangle that has the most weight.
    async fn vertex(
        &self,
        replayer: &Replayer<'_>,
        inspect: &Inspect,
        fragment: &Fragment,
    ) -> Result<Option<VertexPath>> {
        let resolved = &self.0.input.resolved;
        let named = inspect.vertex.and_then(|point| {
            let instance = resolved
                .instance(inspect.object.map(|index| index as usize).or(fragment.object)?)?;
            let gap =
                |vertex: Vec3| Some((instance.as_given(vertex) - Vec3::from(point)).magnitude2());
            Some((instance, instance.best_vertex(&resolved.scene.phong, gap)?.number))
        });
        let of_pixel = || {
            let heaviest = (0..fragment.corners.len()).max_by(|&a, &b| {
                fragment.corners[a].weight.total_cmp(&fragment.corners[b].weight)
            })?;
            Some((resolved.instance(fragment.object?)?, 3 * fragment.triangle? + heaviest as u32))
        };
        let Some((instance, number)) = named.or_else(of_pixel) else { return Ok(None) };
        Ok(self
            .paths_of(replayer, &instance, number / 3)
            .await?
            .into_iter()
            .nth(number as usize % 3))
    }

    /// Of the pixel's triangle. Beside a triangle that is an object of its own, the test that it fails is of as much interest.
    async fn coverage(
        &self,
        replayer: &Replayer<'_>,
        pixel: [u32; 2],
        fragment: &Fragment,
    ) -> Result<Option<Coverage>> {
        let (resolved, size) = (&self.0.input.resolved, self.0.input.size);
        let own = fragment.object.and_then(|index| resolved.instance(index)).zip(fragment.triangle);
        let gap = |one: &Instance| {
            self.0
                .pinhole
                .project(one.centre())
                .map_or(f64::MAX, |at| distance(at, pixel.map(f64::from)))
        };
        let lone = || {
            resolved
                .instances()
                .filter(|one| one.object.shape == Shape::Triangle)
                .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let Some((instance, triangle)) = own.or_else(|| Some((lone()?, 0))) else {
            return Ok(None);
        };
        let Some(coverage) =
            Coverage::of(&self.paths_of(replayer, &instance, triangle).await?, triangle, pixel)
        else {
            return Ok(None);
        };
        let covered = if Rect::all(size).area() <= MAX_MARKED {
            replayer.coverage(instance.index, triangle).await?
        } else {
            Vec::new()
        };
        let is_covered =
            own.is_some() || covered.get((pixel[1] * size[0] + pixel[0]) as usize) == Some(&true);
        Ok(Some(Coverage { is_covered, covered, ..coverage }))
    }

    fn depth_tests(&self, listed: Vec<Listed>, winner: Option<Listed>) -> DepthTests {
        let (Rasteriser { input, pinhole, planes, pieces, .. }, mut held) = (&self.0, 1.0);
        let tested = |one: Listed| {
            let (piece, passes) = (&pieces[one.piece], one.stored < held);
            if passes && piece.layer != Layer::Blended {
                held = one.stored;
            }
            let wins = winner.is_some_and(|winner| {
                (winner.piece, winner.primitive) == (one.piece, one.primitive)
            });
            Some(TestedFragment {
                object: piece.object?,
                depth: one.depth,
                stored: one.stored,
                is_front: one.is_front,
                passes: passes || wins,
                wins,
            })
        };
        DepthTests {
            rule: depth_rule(&input.resolved, pinhole, *planes),
            near: planes.near,
            far: planes.far.is_finite().then_some(planes.far),
            fragments: listed.into_iter().filter_map(tested).collect(),
        }
    }

    async fn shadow_tests(&self, records: &Records, inspect: &Inspect) -> Result<Vec<ShadowTest>> {
        let (Some(maps), mut tests) = (&self.0.shadows, Vec::new()) else { return Ok(Vec::new()) };
        let (mut recorded, lights) =
            (records.split("shadow_test").1, self.0.input.resolved.scene.lights.len());
        for light in 0..lights {
            // A light that the surface does not face is not tested.
            let own = recorded
                .extract_if(.., |test| test.number("shadow_test") as usize == light)
                .next()
                .unwrap_or_default();
            let ([_, map, share], all) = (
                own.first("shadow_test").map_or([0.0, -1.0, 0.0], Into::into),
                maps.maps_of(light),
            );
            let map = Some(map as usize).filter(|number| map >= 0.0 && all.contains(number));
            let test = map.map(|map| {
                let (view, [x, y, _], [depth, nearest, lift]) =
                    (&maps.views()[map], own.triple("shadow_place"), own.triple("shadow_depths"));
                let length = |held: f64| {
                    view.depths[0] + held * (view.depths[1] - view.depths[0])
                        - view.eye.w * view.axis.dot(view.eye.truncate())
                };
                MapTest {
                    number: map - all.start,
                    maps: all.len(),
                    side: maps.side,
                    place: [x, f64::from(maps.side) - y],
                    lift,
                    depth: length(depth),
                    nearest: (nearest < 1.0).then(|| length(nearest)),
                }
            });
            let shown =
                map.or(all.last()).filter(|_| light == (inspect.light as usize).min(lights - 1));
            let picture = match shown {
                Some(map) => Some(maps.picture(map).await?.into()),
                None => None,
            };
            tests.push(ShadowTest { light, share, map: test, picture });
        }
        Ok(tests)
    }
}

#[async_trait(?Send)]
impl ViewRenderer for PhongView {
    fn pieces(&self) -> u32 {
        (self.shadow_pieces() + self.0.pieces.len()) as u32
    }

    fn pixels(&self, pieces: Range<u32>) -> f64 {
        let of = |piece: usize| match &self.0.shadows {
            Some(shadows) if piece < shadows.pieces() => shadows.pixels(piece),
            _ => self.0.pieces[piece - self.shadow_pieces()].pixels,
        };
        pieces.map(|piece| of(piece as usize)).sum()
    }

    async fn draw(
        &mut self,
        target: &Framebuffer,
        pieces: Range<u32>,
        sample: Sample,
    ) -> Result<Drawn> {
        let [first, end] = [pieces.start, pieces.end]
            .map(|piece| (piece as usize).saturating_sub(self.shadow_pieces()));
        match &self.0.shadows {
            Some(shadows) if end == 0 => drop(shadows.draw_up_to(pieces.end as usize)?),
            _ => self.0.queue(target, first..end, sample)?,
        }
        Ok(Drawn::Pieces(pieces.len() as u32))
    }

    async fn explain(
        &mut self,
        pixel: [u32; 2],
        inspect: &Inspect,
        _: Option<&Tank>,
    ) -> Result<Replay> {
        let (ViewInput { resources, resolved, .. }, stage) = (&self.0.input, inspect.stage);
        let (replayer, scene) = (Replayer::new(&self.0, pixel)?, &resolved.scene);
        let winner = replayer.winner().await?;
        let records = replayer.records(winner).await?;
        let whole = replayer.whole_value(winner).await?;
        let value = whole.map_or_else(|| records.pixel(), Ok)?;
        let mut fragment =
            Fragment::read(&records, scene, whole.filter(|_| scene.show.channel == Channel::Color));
        let first_triangle = winner.map_or(0, |winner| self.0.pieces[winner.piece].first_triangle);
        fragment.triangle = records
            .first("triangle")
            .map(|number| (number.x as u32).saturating_sub(first_triangle));
        fragment.texture = TextureLookup::read(&records, &*resources.models(resolved)?);
        if stage.covers(Stage::Vertex) {
            fragment.vertex = self.vertex(&replayer, inspect, &fragment).await?;
        }
        if stage.covers(Stage::Triangle) {
            fragment.coverage = self.coverage(&replayer, pixel, &fragment).await?;
        }
        if stage.covers(Stage::Depth) {
            fragment.depth = Some(self.depth_tests(replayer.fragments().await?, winner));
        }
        if stage.covers(Stage::Shadow) {
            fragment.shadows = self.shadow_tests(&records, inspect).await?;
        }
        if let Some(facets) = &mut fragment.microfacets {
            facets.draw_plots(resources).await?;
        } else if let Some(shading) = &fragment.shading
            && let Some(light) = shading.chosen_light(inspect.light)
        {
            fragment.lobe =
                lobe(resources, scene, shading.n.into(), light.l.into(), shading.shininess).await?;
        }
        Ok(Replay { detail: Detail::Phong(fragment.into()), records, value })
    }
}
