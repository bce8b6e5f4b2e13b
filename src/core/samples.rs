//! Where in a pixel its samples lie.

/// `count` offsets from a pixel's centre, each part within -0.5..0.5.
///
/// They follow the Sobol sequence, so the first few already spread well while a picture refines.
/// Each then moves to the middle of its own row and column of a `count` x `count` grid, which
/// centres the set for any count and puts a lone sample on the centre.
pub fn sample_offsets(count: u32) -> Vec<[f64; 2]> {
    let mut offsets = vec![[0.0; 2]; count as usize];
    for axis in [0, 1] {
        let mut order: Vec<u32> = (0..count).collect();
        // Flipping the top bit starts the sequence at the centre instead of a corner.
        order.sort_by_key(|&index| sobol(index)[axis] ^ (1 << 31));
        for (rank, index) in order.into_iter().enumerate() {
            offsets[index as usize][axis] = (rank as f64 + 0.5) / f64::from(count) - 0.5;
        }
    }
    offsets
}

/// A point of the two-dimensional Sobol sequence, in 32-bit fractions.
fn sobol(index: u32) -> [u32; 2] {
    let (mut y, mut direction) = (0, 1 << 31);
    for bit in 0..32 {
        y ^= direction * (index >> bit & 1);
        direction ^= direction >> 1;
    }
    [index.reverse_bits(), y]
}
