//! The wave tank's settings, and the numbers that follow from them.

use std::f64::consts::PI;
use std::path::PathBuf;
use std::sync::Arc;

use super::color_map::ColorMap;
use super::edges::{Boundary, Edges, Sides};
use super::instruments::{LineSegment, Probe, Protractor, Stopwatch};
use super::ray_source::RaySource;
use super::schema::{COORDINATE, Kind, LENGTH, Range, Unit, between, set_or, whole};
use super::tank_items::{Medium, Source, Wall, up_to};
use super::world::Camera;
use crate::core::MAX_SIDE;
use crate::io::Array;
use crate::scene::schema::{choice, settings};

pub const MAX_SUBSTEPS: u32 = 1000;
pub const MAX_PROBES: usize = 8;

/// How far below its top a scale of decibels reaches.
pub const DECIBEL_SPAN: f64 = 40.0;

const HEIGHT: Range = between(-1e9, 1e9).slider(-10.0, 10.0).counted_in(Unit::Length);

choice! {
    pub enum ModeShape {
        Rectangle = "rectangle",
        Disc = "disc",
    }
}

choice! {
    pub enum Profile {
        Smooth = "smooth",
        Disc = "disc",
        Rings = "rings",
        Pluck = "pluck",
    }
}

choice! {
    pub enum WaveView {
        Above = "above",
        Surface = "surface",
        Section = "section",
        Intensity = "intensity",
    }
}

choice! {
    pub enum Layout {
        Fill = "fill",
        Framed = "framed",
    }
}

choice! {
    pub enum Theory {
        Off = "off",
        Fringes = "fringes",
        Snell = "snell",
        Doppler = "doppler",
        Drum = "drum",
    }
}

settings! {
    pub struct Wave {
        /// Columns and rows of the grid.
        size as "Grid size": [u32; 2] = [200, 200] => Kind::Vector(2, whole(1, MAX_SIDE).named("cells")),
        /// With 1, it is a string of `size`'s columns, drawn as a curve. Only x counts then.
        dimensions: u32 = 2 => whole(1, 2),
        /// The wave speed c.
        speed as "Wave speed": f64 = 1.0 => between(0.0, 1e9).slider(0.0, 1.0).counted_in(Unit::CellsAStep),
        /// The distance between cells.
        dx as "Cell size": f64 = 1.0 => LENGTH.slider(0.1, 10.0).counted_in(Unit::Length),
        /// The time that one step advances.
        dt as "Time step": f64 = 0.1 => between(1e-18, 1e9).slider(0.05, 1.0).counted_in(Unit::Crossings),
        /// How fast the window runs.
        steps_per_second as "Steps played": f64 = 60.0 => between(0.0, 100_000.0).slider(1.0, 600.0).named("/s"),
        /// Adds -damping * dh/dt to the equation.
        damping: f64 = 0.0 => between(0.0, 1e9).slider(0.0, 0.05).counted_in(Unit::PerCrossing),
        /// Adds -(2 pi cutoff)^2 h to the equation. Waves of a lower frequency cannot travel, and others disperse.
        cutoff as "Cutoff frequency": f64 = 0.0 => between(0.0, 1e18).slider(0.0, 0.06).counted_in(Unit::CyclesACrossing),
        /// The outer ring of cells stays 0 (fixed); a neighbour outside equals the cell itself
        /// (free); the grid wraps (periodic); or it is part of endless water (absorbing).
        /// Periodic edges come in opposite pairs.
        edges: Sides = Edges::Fixed.into() => Kind::OneOrEach(Sides::fields()),
        /// A formula of x and y, or of r and theta about the tank's middle, that is added to the starting heights.
        start as "Starting formula": Option<String> = None => Kind::Text,
        /// An NPY file of starting heights, shaped (rows, columns).
        initial as "Starting heights": Option<PathBuf> = None => Kind::File(&[]),
        /// An NPY file that multiplies `speed` cell by cell. 0 is a wall, held at height 0.
        speed_map: Option<PathBuf> = None => Kind::File(&[]),
        /// The name of the unit of length, for axes, plots and CSV files.
        length_unit: String = "m".into() => Kind::Text,
        /// The name of the unit of time.
        time_unit: String = "s".into() => Kind::Text,
        /// Heights from above, as a lit surface in space, or along one row; or the mean of their squares.
        view as "Display": WaveView = WaveView::Above => WaveView::KIND,
        /// The tank fills the picture, or leaves room beside it for axes and plots.
        layout: Layout = Layout::Fill => Layout::KIND,
        /// Whether the overlays have axes.
        axes: bool = true => Kind::Switch,
        /// The y of the cross-section; the middle row if unset.
        section as "Section at y": Option<f64> = None => COORDINATE.counted_in(Unit::Cells),
        /// How tall the surface view draws `range`, in hundredths of the tank's longer side.
        lift as "Surface height": f64 = 1.5 => between(0.0, 100.0).slider(0.0, 8.0).named("%"),
        /// The time over which the mean intensity forgets. 0 takes 1.5 of the sources' longest period.
        averaging as "Averaging time": f64 = 0.0 => between(0.0, 1e18).slider(0.0, 400.0).counted_in(Unit::Crossings),
        /// The top of the intensity's colour map. 0 takes half of `range` squared.
        intensity_range: f64 = 0.0 => between(0.0, 1e18).slider(0.0, 4.0),
        /// Shows intensity in decibels, with 0 at the top of the colour map.
        decibels: bool = false => Kind::Switch,
        /// When off, the water is drawn level, so that the rays stand alone.
        show_waves: bool = true => Kind::Switch,
        /// Draws the two parts of a string's wave that travel left and right.
        parts as "Travelling parts": bool = false => Kind::Switch,
        /// Plots the probes' spectra, and names the first one's peaks as harmonics.
        spectrum: bool = false => Kind::Switch,
        /// Plots the probes' amplitudes against the frequency of a source that sweeps.
        response as "Response curve": bool = false => Kind::Switch,
        /// Unless this is 0, a polar plot shows the intensity at this distance from the sources' middle.
        pattern as "Polar plot at": f64 = 0.0 => up_to(130.0),
        /// The time that the probes' plot spans. 0 picks one.
        plot_time: f64 = 0.0 => between(0.0, 1e18).slider(0.0, 1000.0).counted_in(Unit::Crossings),
        /// Plots the total energy over time.
        energy as "Energy plot": bool = false => Kind::Switch,
        /// Sets a law against the water, with the error: fringes of two sources, an array or slits;
        /// Snell's angle; the Doppler shift or Mach angle; or a drum's frequencies.
        theory: Theory = Theory::Off => Theory::KIND,
        /// The colour map for heights. "glow" and "diverging" show their sign, also to the colour-blind.
        colors as "Colour map": ColorMap = ColorMap::Glow => ColorMap::KIND,
        /// The colour map spans -range to range. 0 takes half the tallest starting height, or the
        /// largest amplitude of a source.
        range as "Colour range": f64 = 0.0 => between(0.0, 1e9).slider(0.0, 10.0).counted_in(Unit::Length),
        /// Lights the slopes so that they look like water. At 0, colour shows height alone.
        relief: f64 = 0.0 => between(0.0, 100.0).slider(0.0, 4.0),
        /// Blends between cells. When off, each cell is a flat square.
        smooth: bool = true => Kind::Switch,
        /// Drops that keep falling at seeded random places.
        rain: Rain = Rain::default() => Kind::Table(Rain::fields()),
        /// Where the tank is seen from in space. It lies in the plane y = 0, with its longer side 4 long.
        camera: Camera = Camera { eye: [0.0, 3.3, 3.9], target: [0.0, -0.3, 0.0], ..Camera::default() } => Kind::Table(Camera::fields()),
        /// Walls and a medium from a drawing.
        picture: TankPicture = TankPicture::default() => Kind::Table(TankPicture::fields()),
        /// The sources of waves.
        sources: Vec<Source> = Vec::new() => Kind::List(Source::fields()),
        /// Barriers. A later one covers an earlier.
        walls: Vec<Wall> = Vec::new() => Kind::List(Wall::fields()),
        /// Regions of another speed. A later one covers an earlier.
        media: Vec<Medium> = Vec::new() => Kind::List(Medium::fields()),
        /// Sources of rays, which are traced through the same walls and media.
        rays: Vec<RaySource> = Vec::new() => Kind::List(RaySource::fields()),
        /// Points whose height is plotted over time.
        probes: Vec<Probe> = Vec::new() => Kind::List(Probe::fields()),
        /// Lines along which the mean intensity is plotted. Waves pass through them.
        screens: Vec<LineSegment> = Vec::new() => Kind::List(LineSegment::fields()),
        /// Lines that show their length.
        rulers: Vec<LineSegment> = Vec::new() => Kind::List(LineSegment::fields()),
        /// Each shows the angle between its two arms.
        protractors: Vec<Protractor> = Vec::new() => Kind::List(Protractor::fields()),
        /// Each shows a stretch of the tank's time.
        stopwatches: Vec<Stopwatch> = Vec::new() => Kind::List(Stopwatch::fields()),
        /// Bumps that the water starts with.
        drops: Vec<WaterDrop> = Vec::new() => Kind::List(WaterDrop::fields()),
        /// Normal modes that the water starts in, at rest.
        modes: Vec<Mode> = Vec::new() => Kind::List(Mode::fields()),
    }
}

settings! {
    pub struct Mode {
        /// A mode of the whole tank, with its edges; or of the disc within the first round wall.
        shape: ModeShape = ModeShape::Rectangle => ModeShape::KIND,
        /// Its number along x and along y; or a disc's nodal diameters, and its number along the radius.
        order: [u32; 2] = [1, 1] => Kind::Vector(2, whole(0, 200).slider(0.0, 8.0)),
        /// Its greatest height.
        height: f64 = 1.0 => HEIGHT,
    }
}

settings! {
    pub struct TankPicture {
        /// An image that is stretched over the tank. Its dark parts are walls, and its coloured parts a medium.
        file as "Picture": Option<PathBuf> = None => Kind::File(&[]),
        /// The kind of those walls.
        boundary: Boundary = Boundary::Fixed => Boundary::KIND,
        /// Multiplies the wave speed where the colour is pure. A paler one changes it less.
        speed as "Relative speed": f64 = 0.667 => between(0.01, 100.0).slider(0.3, 2.0).named("c"),
    }
}

settings! {
    pub struct WaterDrop {
        /// A name to use in place of its number, as in `wave.drops.left.height`.
        name: Option<String> = None => Kind::Text,
        /// Its centre, as lengths like `dx`.
        position: [f64; 2] = [100.0, 100.0] => Kind::Vector(2, COORDINATE.counted_in(Unit::Cells)),
        /// Its radius, as a length.
        radius: f64 = 10.0 => LENGTH.slider(2.0, 50.0).counted_in(Unit::Cells),
        /// Its height at the centre.
        height: f64 = 10.0 => HEIGHT,
        /// Where r < radius: smooth is height * (1 + cos(pi r / radius)) / 2; disc is height; rings
        /// is smooth times cos(4 pi r / radius). A pluck falls in straight lines to the tank's edges.
        profile: Profile = Profile::Smooth => Profile::KIND,
    }
}

impl WaterDrop {
    /// As `glsl/passes/wave_drop.frag` adds a round one, at a distance from its centre.
    pub fn height_at(&self, distance: f64) -> f64 {
        let angle = PI * distance / self.radius;
        let shape = match self.profile {
            _ if distance >= self.radius => 0.0,
            Profile::Disc | Profile::Pluck => 1.0,
            Profile::Smooth => (1.0 + angle.cos()) / 2.0,
            Profile::Rings => (1.0 + angle.cos()) / 2.0 * (4.0 * angle).cos(),
        };
        self.height * shape
    }
}

settings! {
    pub struct Rain {
        /// Drops in 1,000 steps.
        rate as "Rain": f64 = 0.0 => between(0.0, 10_000.0).slider(0.0, 50.0).named("drops"),
        /// Each drop's radius, as a length.
        radius: f64 = 20.0 => LENGTH.slider(2.0, 50.0).counted_in(Unit::Cells),
        /// Each drop's height.
        height: f64 = 1.0 => HEIGHT,
        /// Another number gives other places.
        seed as "Random seed": u32 = 0 => whole(0, u32::MAX),
    }
}

/// What the tank's files, formulas and items come to, cell by cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveArrays {
    pub initial: Option<Arc<Array>>,
    /// With the media and the walls that stand still. 0 is a wall.
    pub speed_map: Option<Arc<Array>>,
    /// Which of those walls are free or absorbing, if any are.
    pub boundary_map: Option<Arc<Array>>,
    /// The speeds that `wave.speed_map` and the picture give alone.
    pub speeds_of_files: Option<Arc<Array>>,
}

impl Wave {
    /// c dt / dx where the speed map is 1.
    pub fn courant(&self) -> f64 {
        self.speed * self.dt / self.dx
    }

    /// c dt / dx in the fastest cell.
    pub fn peak_courant(&self, arrays: &WaveArrays) -> f64 {
        self.courant() * arrays.speed_map.as_ref().map_or(1.0, |map| map.peak())
    }

    /// The kind of each wall, and of the picture's.
    pub fn boundaries(&self) -> impl Iterator<Item = Boundary> {
        let of_picture = self.picture.file.as_ref().map(|_| self.picture.boundary);
        self.walls.iter().map(|wall| wall.boundary).chain(of_picture)
    }

    pub fn has_media(&self) -> bool {
        !self.media.is_empty() || self.speed_map.is_some() || self.picture.file.is_some()
    }

    /// dt over the longest step that is stable. In plain water, that is c dt / dx times sqrt(2).
    pub fn stiffness(&self, arrays: &WaveArrays) -> f64 {
        // A cell by an absorbing wall has three neighbours and half the mass.
        let absorbs = self.boundaries().any(|boundary| boundary == Boundary::Absorbing);
        let weight: f64 = if self.is_string() { 1.0 } else { 2.0 + f64::from(absorbs) };
        (self.peak_courant(arrays) * weight.sqrt()).hypot(PI * self.cutoff * self.dt)
    }

    /// The fewest equal parts of a step that are each stable.
    pub fn substeps(&self, arrays: &WaveArrays) -> u32 {
        // The slack keeps the limit itself, after rounding, at one part.
        ((self.stiffness(arrays) - 1e-12).ceil() as u32).max(1)
    }

    /// The height at the top of the colour map.
    pub fn color_range(&self, arrays: &WaveArrays) -> f64 {
        let drops = self.drops.iter().map(|drop| drop.height.abs());
        let initial = arrays.initial.iter().map(|array| array.peak());
        let rain = (self.rain.rate > 0.0).then_some(self.rain.height.abs());
        let tallest = drops.chain(initial).chain(rain).fold(0.0, f64::max);
        let strongest =
            self.sources.iter().map(|source| source.amplitude.abs()).fold(tallest / 2.0, f64::max);
        [self.range, strongest].into_iter().find(|&range| range > 0.0).unwrap_or(1.0)
    }

    /// The colour map that the picture uses, and the values at its two ends.
    pub fn color_scale(&self, arrays: &WaveArrays) -> (ColorMap, [f64; 2]) {
        let range = self.color_range(arrays);
        match self.view {
            WaveView::Intensity if self.decibels => (ColorMap::Inferno, [-DECIBEL_SPAN, 0.0]),
            WaveView::Intensity => (ColorMap::Inferno, [0.0, self.top_intensity(arrays)]),
            _ => (self.colors, [-range, range]),
        }
    }

    /// The intensity at the top of the colour map, which is 0 dB.
    pub fn top_intensity(&self, arrays: &WaveArrays) -> f64 {
        set_or(self.intensity_range, self.color_range(arrays).powi(2) / 2.0)
    }

    /// An intensity on that scale.
    pub fn in_decibels(&self, arrays: &WaveArrays, intensity: f64) -> f64 {
        (10.0 * (intensity / self.top_intensity(arrays)).log10()).max(-DECIBEL_SPAN)
    }

    fn longest_period(&self) -> Option<f64> {
        self.sources
            .iter()
            .map(|source| 1.0 / source.frequency)
            .filter(|period| period.is_finite())
            .reduce(f64::max)
    }

    pub fn averaging_time(&self) -> f64 {
        set_or(self.averaging, self.longest_period().map_or(100.0 * self.dt, |period| 1.5 * period))
    }

    pub fn plotted_time(&self) -> f64 {
        set_or(self.plot_time, self.longest_period().map_or(600.0 * self.dt, |period| 6.0 * period))
    }

    pub fn cut_row(&self) -> u32 {
        let [_, rows] = self.cells();
        self.section.map_or(rows / 2, |y| (y / self.dx).round() as u32).min(rows - 1)
    }

    pub fn contains(&self, point: [f64; 2]) -> bool {
        (0..self.dimensions as usize).all(|axis| {
            (-0.5..=f64::from(self.size[axis]) - 0.5).contains(&(point[axis] / self.dx))
        })
    }

    pub fn probe_name(&self, index: usize) -> String {
        self.probes
            .get(index)
            .and_then(|probe| probe.name.clone())
            .unwrap_or_else(|| format!("probe {index}"))
    }

    pub fn frequency_unit(&self) -> String {
        if self.time_unit == "s" { "Hz".into() } else { format!("1/{}", self.time_unit) }
    }

    pub fn energy_unit(&self) -> String {
        format!("{}^{}/{}^2", self.length_unit, self.dimensions + 2, self.time_unit)
    }

    /// The size of a slider's unit in this tank.
    pub fn size_of(&self, unit: Unit) -> f64 {
        let crossing = if self.speed > 0.0 { self.dx / self.speed } else { self.dt };
        match unit {
            Unit::Fixed(_) | Unit::Length => 1.0,
            Unit::Cells => self.dx,
            Unit::Crossings => crossing,
            Unit::CyclesACrossing | Unit::PerCrossing => 1.0 / crossing,
            Unit::CellsAStep => self.dx / self.dt,
        }
    }

    /// What is written after a number in that unit.
    pub fn name_of(&self, unit: Unit) -> String {
        match unit {
            Unit::Fixed(name) => name.into(),
            Unit::Cells | Unit::Length => self.length_unit.clone(),
            Unit::Crossings => self.time_unit.clone(),
            Unit::CyclesACrossing => self.frequency_unit(),
            Unit::PerCrossing => format!("/{}", self.time_unit),
            Unit::CellsAStep => format!("{}/{}", self.length_unit, self.time_unit),
        }
    }

    /// The raindrops that land as step `step` ends. They depend on nothing but the step.
    pub fn raindrops(&self, step: u64) -> impl Iterator<Item = WaterDrop> {
        let fallen_by = |step: u64| (step as f64 * self.rain.rate / 1000.0) as u64;
        (fallen_by(step - 1)..fallen_by(step)).map(|number| {
            let mut random = fastrand::Rng::with_seed(u64::from(self.rain.seed) << 32 ^ number);
            WaterDrop {
                name: None,
                position: self.size.map(|cells| random.f64() * f64::from(cells - 1) * self.dx),
                radius: self.rain.radius,
                height: self.rain.height,
                profile: Profile::Rings,
            }
        })
    }
}
