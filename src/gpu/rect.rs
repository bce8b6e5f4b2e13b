//! A rectangle of pixels.

use std::ops::Range;

use crate::core::Size;

/// Whole pixels, counted as `gl_FragCoord` counts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub corner: [i32; 2],
    pub size: Size,
}

impl Rect {
    pub fn all(size: Size) -> Self {
        Self { corner: [0, 0], size }
    }

    pub fn area(self) -> u32 {
        self.size[0] * self.size[1]
    }

    pub fn end(self) -> [i32; 2] {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] as i32)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let corner = [0, 1].map(|axis| self.corner[axis].max(other.corner[axis]));
        let size = [0, 1]
            .map(|axis| (self.end()[axis].min(other.end()[axis]) - corner[axis]).max(0) as u32);
        (size[0] > 0 && size[1] > 0).then_some(Self { corner, size })
    }

    pub fn rows(size: Size, rows: Range<u32>) -> Self {
        Self { corner: [0, rows.start as i32], size: [size[0], rows.end - rows.start] }
    }
}
