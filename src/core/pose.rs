//! A place and a heading in the tank's plane.

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: [f64; 2],
    /// The unit vector that it faces along.
    pub ahead: [f64; 2],
}

impl Pose {
    pub fn new(position: [f64; 2], degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { position, ahead: [cos, sin] }
    }

    /// At `from` and facing `to`, with the distance between them.
    pub fn along(from: [f64; 2], to: [f64; 2]) -> (Self, f64) {
        let [x, y] = [to[0] - from[0], to[1] - from[1]];
        (Self::new(from, y.atan2(x).to_degrees()), x.hypot(y))
    }

    pub fn degrees(&self) -> f64 {
        self.ahead[1].atan2(self.ahead[0]).to_degrees()
    }

    /// From distances ahead of it and across it, to the tank's x and y.
    pub fn to_tank(&self, [along, across]: [f64; 2]) -> [f64; 2] {
        let [cos, sin] = self.ahead;
        [
            self.position[0] + along * cos - across * sin,
            self.position[1] + along * sin + across * cos,
        ]
    }

    pub fn to_own(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let ([cos, sin], x, y) = (self.ahead, x - self.position[0], y - self.position[1]);
        [x * cos + y * sin, y * cos - x * sin]
    }

    /// How far `point` is from the straight piece that runs `length` ahead of it.
    pub fn distance_to_piece(&self, length: f64, point: [f64; 2]) -> f64 {
        let [along, across] = self.to_own(point);
        (along - along.clamp(0.0, length)).hypot(across)
    }
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Whether a polygon with these sides holds a point, by the even-odd rule.
pub fn encloses(sides: impl Iterator<Item = [[f64; 2]; 2]>, [x, y]: [f64; 2]) -> bool {
    let crosses = |[a, b]: &[[f64; 2]; 2]| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    sides.filter(crosses).count() % 2 == 1
}

/// Fewer points along the same line: each piece runs on until it would stray more than `slack`.
pub fn straightened(line: &[[f64; 2]], slack: f64, longest: usize) -> Vec<[f64; 2]> {
    let strays = |run: &[[f64; 2]]| {
        let (pose, length) = Pose::along(run[0], run[run.len() - 1]);
        run.iter().any(|&point| pose.distance_to_piece(length, point) > slack)
    };
    let mut corners = vec![0];
    for end in 2..line.len() {
        // A limit on a piece keeps the search linear in the line's length.
        let run = &line[corners[corners.len() - 1]..=end];
        if run.len() > longest || strays(run) {
            corners.push(end - 1);
        }
    }
    corners.into_iter().filter_map(|corner| line.get(corner)).chain(line.last()).copied().collect()
}

/// The part of a straight piece that lies within a box, given by its low and high corner.
pub fn clip(mut ends: [[f64; 2]; 2], [low, high]: [[f64; 2]; 2]) -> Option<[[f64; 2]; 2]> {
    for (axis, edge, inwards) in
        [(0, low[0], 1.0), (0, high[0], -1.0), (1, low[1], 1.0), (1, high[1], -1.0)]
    {
        let [a, b] = ends.map(|end| inwards * (end[axis] - edge));
        if a < 0.0 && b < 0.0 {
            return None;
        } else if a < 0.0 || b < 0.0 {
            ends[usize::from(b < 0.0)] =
                [0, 1].map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * a / (a - b));
        }
    }
    Some(ends)
}
