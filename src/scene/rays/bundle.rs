//! All the rays of one source, with their focus and their wavelets.

use cgmath::{InnerSpace, Matrix2, SquareMatrix, Zero};

use super::lens::Imaging;
use super::surfaces::Point;
use super::tracer::{Meeting, Ray, RayTracer, YELLOW};
use crate::core::{Pose, distance};
use crate::scene::ray_source::{RayShape, RaySource};
use crate::scene::tank_items::Outline;

/// The wavelengths of white light, in nanometres, with the sRGB colour that each is drawn in.
pub const COLORS: [(f64, [u8; 3]); 7] = [
    (680.0, [255, 50, 40]),
    (620.0, [255, 140, 20]),
    (YELLOW, [250, 230, 30]),
    (530.0, [50, 230, 70]),
    (490.0, [30, 210, 240]),
    (450.0, [60, 100, 255]),
    (410.0, [160, 70, 255]),
];

/// Each wavelet is the tips of so many rays.
const WAVELET_RAYS: u32 = 36;

/// The point that lies nearest to the lines along which the rays leave.
#[derive(Clone, Debug)]
pub struct Focus {
    pub at: [f64; 2],
    /// Whether they only seem to come from it.
    pub is_virtual: bool,
    /// Where each of those lines starts, and its heading.
    pub lines: Vec<Pose>,
}

#[derive(Clone, Debug, Default)]
pub struct Bundle {
    pub rays: Vec<Ray>,
    pub is_white: bool,
    /// Whether they start at one point, so that their focus is its image.
    pub has_object: bool,
    pub focus: Option<Focus>,
    pub imaging: Option<Imaging>,
    /// The meeting whose angles are always shown.
    pub labelled: Option<Meeting>,
    /// The points of a wavefront, and the arcs of the wavelets from them.
    pub wavefront: Vec<[f64; 2]>,
    pub wavelets: Vec<Outline>,
}

/// The bundles of some sources, which share one limit on their work.
#[derive(Default)]
pub struct TracedRays {
    pub sources: Vec<RaySource>,
    pub bundles: Vec<Bundle>,
    pub is_cut_short: bool,
}

impl TracedRays {
    pub fn of(tracer: RayTracer, sources: &[RaySource]) -> Self {
        let bundles = sources.iter().map(|source| tracer.bundle(source)).collect();
        Self { sources: sources.into(), bundles, is_cut_short: tracer.is_exhausted() }
    }
}

impl Focus {
    /// Of the rays that have been turned as often as any, so that those which miss a lens do not count.
    fn of(rays: &[Ray]) -> Option<Self> {
        let main = || {
            rays.iter()
                .filter(|ray| ray.is_main && ray.wavelength == YELLOW && ray.points.len() > 1)
        };
        let most = main().map(|ray| ray.turns).max().filter(|&turns| turns > 0)?;
        let line = |ray: &Ray| Pose { position: ray.points[ray.points.len() - 2], ..ray.tip() };
        let lines = Vec::from_iter(main().filter(|ray| ray.turns == most).map(line));
        // Least squares of the distances across the lines.
        let (mut matrix, mut sum) = (Matrix2::zero(), Point::zero());
        for line in &lines {
            let across = Point::new(-line.ahead[1], line.ahead[0]);
            matrix += Matrix2::from_cols(across * across.x, across * across.y);
            sum += across * across.dot(line.position.into());
        }
        let at: [f64; 2] = (matrix.invert().filter(|_| matrix.determinant() > 1e-12)? * sum).into();
        let is_virtual = lines.iter().map(|line| line.to_own(at)[0]).sum::<f64>() < 0.0;
        Some(Self { at, is_virtual, lines })
    }
}

impl RayTracer<'_> {
    pub fn bundle(&self, source: &RaySource) -> Bundle {
        let imaging = (source.shape == RayShape::Principal)
            .then(|| Imaging::of(self.wave, source.position))
            .flatten();
        let starts = imaging.map_or_else(|| source.starts(), |imaging| imaging.principal_rays());
        let mut bundle = Bundle {
            imaging,
            is_white: source.white,
            has_object: source.shape != RayShape::Beam,
            ..Bundle::default()
        };
        let colors = COLORS.iter().map(|&(wavelength, _)| wavelength);
        for wavelength in colors.filter(|&wavelength| source.white || wavelength == YELLOW) {
            for (index, &start) in starts.iter().enumerate() {
                let rays = self.trace(
                    Ray::new(start, wavelength, source.reflections),
                    source.partial,
                    f64::MAX,
                );
                if source.angles && index == starts.len() / 2 && wavelength == YELLOW {
                    bundle.labelled = rays[0].end;
                }
                bundle.rays.extend(rays);
            }
        }
        if source.focus || imaging.is_some() {
            bundle.focus = Focus::of(&bundle.rays);
        }
        let main = bundle
            .rays
            .iter()
            .filter(|ray| ray.is_main && ray.wavelength == YELLOW && source.wavefront > 0.0);
        for centre in main.filter_map(|ray| ray.at_path(source.wavefront)) {
            bundle.wavefront.push(centre.position);
            bundle.wavelets.extend(self.wavelet(centre, source.wavelet_radius));
        }
        bundle
    }

    /// The forward half of where a disturbance at `centre` has got to. In another medium it is no circle.
    fn wavelet(&self, centre: Pose, radius: f64) -> Vec<Outline> {
        let tip = |index: u32| {
            let angle =
                centre.degrees() + 180.0 * (f64::from(index) / f64::from(WAVELET_RAYS) - 0.5);
            let rays = self.trace(
                Ray::new(Pose::new(centre.position, angle), YELLOW, 1),
                false,
                radius * 1.001,
            );
            rays.iter().find_map(|ray| ray.at_path(radius)).map(|pose| pose.position)
        };
        let tips = Vec::from_iter((0..=WAVELET_RAYS).map(tip));
        let is_joined = |a: &Option<_>, b: &Option<_>| {
            a.zip(*b).is_some_and(|(a, b)| distance(a, b) < 0.4 * radius)
        };
        tips.chunk_by(is_joined).map(|arc| arc.iter().flatten().copied().collect()).collect()
    }
}
