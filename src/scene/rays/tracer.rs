//! Follows a ray through the tank: straight in one medium, curved in a graded one, and by the laws of
//! reflection and of Snell at each face.

use std::cell::Cell;

use cgmath::{InnerSpace, Zero};

use super::surfaces::{Face, Point, Surface};
use crate::core::Pose;
use crate::io::Array;
use crate::scene::edges::Boundary;
use crate::scene::resolved::ResolvedScene;
use crate::scene::speeds::towards_wall;
use crate::scene::tank_items::{Medium, MediumShape};
use crate::scene::wave::Wave;

/// The colour, in nanometres, for which a medium's `speed` is given.
pub const YELLOW: f64 = 589.0;

/// A partial reflection with less of the power than this is not followed.
const FAINTEST: f64 = 0.004;

/// The cells to each side over which a picture or a speed map is blurred.
const BLUR: i64 = 5;

/// The tests that all of a picture's rays may take, so that no scene holds the window up.
const MOST_WORK: usize = 20_000_000;

/// Where a ray meets a wall or another medium.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub at: [f64; 2],
    /// It points back to the side that the ray comes from.
    pub normal: [f64; 2],
    /// Both are in degrees from the normal.
    pub incidence: f64,
    pub refraction: Option<f64>,
    /// The share of the power that is reflected.
    pub reflectance: f64,
}

/// A ray from one change of its power to the next.
#[derive(Clone, Debug)]
pub struct Ray {
    pub points: Vec<[f64; 2]>,
    /// The optical path to each of them: the sum of index times distance.
    pub paths: Vec<f64>,
    pub power: f64,
    pub wavelength: f64,
    /// Whether no partial reflection lies behind it.
    pub is_main: bool,
    /// How many faces have turned it so far.
    pub turns: u32,
    pub end: Option<Meeting>,
    pub(super) heading: Point,
    reflections_left: u32,
}

impl Ray {
    pub fn new(start: Pose, wavelength: f64, reflections: u32) -> Self {
        Self {
            points: vec![start.position],
            paths: vec![0.0],
            power: 1.0,
            wavelength,
            is_main: true,
            turns: 0,
            end: None,
            heading: start.ahead.into(),
            reflections_left: reflections,
        }
    }

    pub fn tip(&self) -> Pose {
        Pose { position: self.points[self.points.len() - 1], ahead: self.heading.into() }
    }

    fn path(&self) -> f64 {
        self.paths[self.paths.len() - 1]
    }

    /// Where it is, and its heading, at an optical path from its source.
    pub fn at_path(&self, path: f64) -> Option<Pose> {
        let piece = self.paths.windows(2).position(|ends| (ends[0]..ends[1]).contains(&path))?;
        let (pose, length) = Pose::along(self.points[piece], self.points[piece + 1]);
        let share = (path - self.paths[piece]) / (self.paths[piece + 1] - self.paths[piece]);
        Some(Pose { position: pose.to_tank([share * length, 0.0]), ..pose })
    }

    fn branch(&self, heading: Point, share: f64) -> Self {
        let (points, paths) = (vec![self.tip().position], vec![self.path()]);
        Self {
            points,
            paths,
            heading,
            power: self.power * share,
            turns: self.turns + 1,
            end: None,
            ..*self
        }
    }
}

pub struct RayTracer<'a> {
    pub(super) wave: &'a Wave,
    of_files: Option<&'a Array>,
    surfaces: Vec<Surface>,
    work: Cell<usize>,
}

impl<'a> RayTracer<'a> {
    /// `time` places the walls that move.
    pub fn new(resolved: &'a ResolvedScene, time: f64) -> Self {
        let (wave, of_files) = (&resolved.scene.wave, resolved.arrays.speeds_of_files.as_deref());
        Self { wave, of_files, surfaces: Surface::all_of(wave, time), work: Cell::new(0) }
    }

    /// Whether some rays were cut short, as there were too many tests to make.
    pub fn is_exhausted(&self) -> bool {
        self.work.get() > MOST_WORK
    }

    fn medium_at(&self, point: Point) -> Option<&Medium> {
        self.surfaces.iter().rev().find_map(|surface| match surface.face {
            Face::Interface(index) if surface.holds(point, &self.work) => {
                Some(&self.wave.media[index])
            }
            _ => None,
        })
    }

    /// The speed that the files give a cell, with 0 for a wall.
    fn cell_speed(&self, cell: [i64; 2]) -> f64 {
        let [x, y] =
            [0, 1].map(|axis| cell[axis].clamp(0, i64::from(self.wave.size[axis]) - 1) as usize);
        self.of_files.map_or(1.0, |map| map.values()[y * map.shape()[1] + x].into())
    }

    fn cell_at(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|along| (along / self.wave.dx).round() as i64)
    }

    /// The refractive index, by Cauchy's law for other colours than yellow.
    pub fn index_at(&self, point: [f64; 2], wavelength: f64) -> f64 {
        if let Some(medium) = self.medium_at(point.into()) {
            let speed = medium.speed_along(medium.pose().to_own(point)[0]);
            let share =
                (wavelength.powi(-2) - YELLOW.powi(-2)) / (486f64.powi(-2) - 656f64.powi(-2));
            return (1.0 / speed + medium.dispersion * share).max(1e-3);
        }
        if self.of_files.is_none() {
            return 1.0;
        }
        // The files' cells are blurred, or a ray would be bent by the steps of a slanted face.
        let (middle, mut sum) = (self.cell_at(point.into()), [0.0; 2]);
        let weights = [0, 1].map(|axis| {
            let weight = |cell: i64| {
                (1.0 - ((point[axis] / self.wave.dx - cell as f64) / BLUR as f64).powi(2))
                    .max(0.0)
                    .powi(3)
            };
            Vec::from_iter(
                (middle[axis] - BLUR..=middle[axis] + BLUR).map(|cell| (cell, weight(cell))),
            )
        });
        for &(row, down) in &weights[1] {
            for &(column, across) in &weights[0] {
                let speed = self.cell_speed([column, row]);
                if speed > 0.0 {
                    sum = [sum[0] + across * down / speed, sum[1] + across * down];
                }
            }
        }
        self.work.set(self.work.get() + 30);
        if sum[1] > 0.0 { sum[0] / sum[1] } else { 1.0 }
    }

    /// The gradient of ln n, within the medium that `point` lies in.
    fn gradient(&self, point: Point, wavelength: f64) -> Point {
        let medium = self.medium_at(point);
        let reach = 1e-6 * self.wave.dx;
        let slope = |way: Point| {
            let sides = [point - way * reach, point + way * reach];
            let [low, high] = sides.map(|side| self.index_at(side.into(), wavelength));
            let is_within = sides.into_iter().all(|side| self.medium_at(side) == medium);
            if is_within { (high / low).ln() / (2.0 * reach) } else { 0.0 }
        };
        Point::new(slope(Point::unit_x()), slope(Point::unit_y()))
    }

    /// Moves a ray on to the next face, or to the optical path `limit`. Returns that face and its normal.
    fn advance(&self, ray: &mut Ray, limit: f64) -> Option<(Face, Point)> {
        let (dx, turned) = (self.wave.dx, |v: Point, angle: f64| {
            v * angle.cos() + Point::new(-v.y, v.x) * angle.sin()
        });
        while !self.is_exhausted() && ray.path() < limit {
            // It starts just clear of the face that it has left.
            let from = Point::from(ray.tip().position) + ray.heading * 1e-5 * dx;
            let step = match self.medium_at(from) {
                _ if !self.wave.contains(from.into()) => return None,
                _ if self.of_files.is_some() => Some(dx / 2.0),
                Some(medium) if medium.shape == MediumShape::Gradient => Some(dx),
                _ => None,
            };
            let (reach, half) = (step.unwrap_or(f64::MAX.sqrt()), step.unwrap_or(0.0) / 2.0);
            // The ray equation: the curvature is the part of grad(ln n) across the ray. A short arc's
            // chord heads as the arc does at its middle.
            let gradient = step.map_or(Point::zero(), |_| {
                self.gradient(from + ray.heading * half, ray.wavelength)
            });
            let curvature =
                turned(ray.heading, ray.heading.perp_dot(gradient) * half).perp_dot(gradient);
            let chord = turned(ray.heading, curvature * half);
            let met = (self.surfaces.iter())
                .filter_map(|surface| {
                    Some((surface.meet(from, chord, reach, &self.work)?, surface.face))
                })
                .min_by(|a, b| a.0.0.total_cmp(&b.0.0));
            let length = met.map(|((length, _), _)| length).or(step)?;
            let to = from + chord * length;
            if self.cell_speed(self.cell_at(to)) == 0.0 {
                return self.wall_of_files(from, chord);
            }
            let index = self.index_at((from + chord * length / 2.0).into(), ray.wavelength);
            ray.paths.push(ray.path() + index * length);
            ray.points.push(to.into());
            ray.heading = turned(ray.heading, curvature * length).normalize();
            if let Some(((_, normal), face)) = met {
                return Some((face, normal));
            }
        }
        None
    }

    fn wall_of_files(&self, from: Point, heading: Point) -> Option<(Face, Point)> {
        let map = self.of_files.filter(|_| self.cell_speed(self.cell_at(from)) > 0.0)?;
        let normal = Point::from(towards_wall(self.wave.size, self.cell_at(from), |index| {
            map.values()[index] == 0.0
        }));
        let absorbs =
            self.wave.picture.file.is_some() && self.wave.picture.boundary == Boundary::Absorbing;
        (normal.dot(heading) > 0.0)
            .then_some((if absorbs { Face::Absorber } else { Face::Mirror }, normal))
    }

    /// The ray and all that branch from it, each after the one that it comes from.
    pub fn trace(&self, first: Ray, follows_partial: bool, limit: f64) -> Vec<Ray> {
        let (mut done, mut waiting) = (Vec::new(), vec![first]);
        while let Some(mut ray) = waiting.pop() {
            let Some((face, normal)) =
                self.advance(&mut ray, limit).filter(|(face, _)| *face != Face::Absorber)
            else {
                done.push(ray);
                continue;
            };
            let (at, heading) = (Point::from(ray.tip().position), ray.heading);
            let normal = if normal.dot(heading) > 0.0 { -normal } else { normal };
            let [n1, n2] = [-1e-5, 1e-5].map(|side| {
                self.index_at((at + heading * side * self.wave.dx).into(), ray.wavelength)
            });
            // Where a gradient begins, or a medium is covered by another, nothing changes.
            if face != Face::Mirror && (n1 / n2 - 1.0).abs() < 1e-5 {
                waiting.push(ray);
                continue;
            }
            let cos_i = -normal.dot(heading).min(1.0);
            let sin2_t = (n1 / n2).powi(2) * (1.0 - cos_i * cos_i);
            let cos_t = (face != Face::Mirror && sin2_t < 1.0).then(|| (1.0 - sin2_t).sqrt());
            // Fresnel's law for s-polarised light, since both the height and its slope are continuous.
            let reflectance = cos_t.map_or(1.0, |cos_t| {
                ((n1 * cos_i - n2 * cos_t) / (n1 * cos_i + n2 * cos_t)).powi(2)
            });
            let is_followed =
                cos_t.is_none() || follows_partial && ray.power * reflectance > FAINTEST;
            if is_followed && ray.reflections_left > 0 {
                waiting.push(Ray {
                    is_main: ray.is_main && cos_t.is_none(),
                    reflections_left: ray.reflections_left - 1,
                    ..ray.branch(heading + 2.0 * cos_i * normal, reflectance)
                });
            }
            let refracted = cos_t
                .map(|cos_t| (n1 / n2 * (heading + cos_i * normal) - cos_t * normal).normalize());
            waiting.extend(refracted.map(|heading| ray.branch(heading, 1.0 - reflectance)));
            let degrees = |cosine: f64| cosine.min(1.0).acos().to_degrees();
            let (at, normal) = (at.into(), normal.into());
            ray.end = Some(Meeting {
                at,
                normal,
                incidence: degrees(cos_i),
                refraction: cos_t.map(degrees),
                reflectance,
            });
            done.push(ray);
        }
        done
    }
}
