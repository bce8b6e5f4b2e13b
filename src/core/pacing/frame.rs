//! How long a moving picture may take to draw, for the whole frame to be on time.

use std::time::Duration;

use crate::core::host::IN_BROWSER;

/// With less than this, a coarser picture would save next to nothing.
const LEAST: Duration = Duration::from_millis(4);

/// The share of a frame that is planned for, since frames vary.
const PLANNED: f64 = 0.92;

/// What one frame took.
#[derive(Clone, Copy, Debug)]
pub struct FrameTimes {
    /// Drawing the draft.
    pub picture: Duration,
    /// All until the GPU had finished the frame, the picture included.
    pub work: Duration,
    /// Showing it. With vsync this is mostly a wait for the retrace, and less work would only lengthen it.
    pub present: Duration,
}

pub struct FrameBudget {
    pub fps: f64,
    /// From one retrace of the display to the next.
    pub refresh: Duration,
    /// What a frame's work takes beside its picture: the water's steps and the cards.
    rest: Duration,
    /// The time left over for showing a frame. That cannot be told from the wait, so this grows while
    /// frames are late, and shrinks while they are not.
    reserve: Duration,
}

impl FrameBudget {
    pub fn new(fps: f64, refresh: Duration) -> Self {
        Self { fps, refresh, rest: Duration::ZERO, reserve: Duration::ZERO }
    }

    /// A display shows a frame for a whole number of retraces: here, about as many as hold `fps`.
    pub fn interval(&self) -> Duration {
        let retraces = (1.0 / self.fps / self.refresh.as_secs_f64() + 0.25).floor().max(1.0);
        self.refresh.mul_f64(retraces)
    }

    /// Vsync can succeed without throttling, so frames also start at least this far apart.
    pub fn least_gap(&self) -> Duration {
        self.refresh.mul_f64(0.95)
    }

    /// Where frames come no faster than `gap` anyway, as for slow water, they may take that long.
    pub fn for_picture(&self, gap: Duration) -> Duration {
        let frame = self.interval().mul_f64(PLANNED);
        let left = frame.max(gap.min(2 * frame)).saturating_sub(self.rest + self.reserve);
        // Where a browser alone takes most of a frame, a blurred picture would be hardly any smoother.
        let least = if IN_BROWSER { self.rest.mul_f64(0.7) } else { Duration::ZERO };
        left.max(LEAST.min(frame / 2)).max(least)
    }

    pub fn note(&mut self, FrameTimes { picture, work, present }: FrameTimes) {
        let interval = self.interval();
        // One stall must not blur many frames.
        self.rest =
            self.rest.mul_f64(0.8) + work.saturating_sub(picture).min(interval).mul_f64(0.2);
        // A frame whose work overran the plan says nothing about showing it.
        if work + present <= interval.mul_f64(1.04) {
            self.reserve = self.reserve.saturating_sub(interval / 1000);
        } else if work < interval.mul_f64(PLANNED) {
            self.reserve = (self.reserve + interval / 50).min(present).min(interval / 4);
        }
    }
}
