//! The order in which TMA visits a box, for a map that the driver accepts.

use super::{Interleave, Mode, OobFill, TensorMap};

/// TMA moves 16 bytes at a time, and a swizzle keeps them together.
pub const CHUNK: u64 = 16;

/// 16 bytes of a box.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chunk {
    /// Bytes from the start of the box in shared memory, before the swizzle.
    pub shared: u64,
    /// Of its first element.
    pub coordinates: [i64; 5],
    /// Bytes from the start of the tensor; meaningless if nothing is `inside`.
    pub global: u64,
    /// How many of its bytes, from the first, lie in the tensor. A load fills the rest.
    pub inside: u64,
}

impl TensorMap {
    /// How many elements the box has along each dimension. For im2col: channels, then pixels.
    pub fn box_counts(&self) -> Vec<u64> {
        if self.mode == Mode::Im2col {
            return vec![self.channels, self.pixels];
        }
        let count = |(at, (side, step)): (usize, (&u64, u64))| match self.interleave {
            Interleave::None if at == 0 => *side,
            Interleave::B16 | Interleave::B32 if at + 2 == self.rank() => 1,
            _ => side.div_ceil(step),
        };
        self.box_dims.iter().zip(self.element_strides()).enumerate().map(count).collect()
    }

    pub fn row_bytes(&self) -> u64 {
        self.box_counts()[0] * self.unit_bytes()
    }

    pub fn rows(&self) -> u64 {
        self.box_counts()[1..].iter().product()
    }

    /// From one row to the next in shared memory: a narrow row takes the swizzle's whole span.
    pub fn row_pitch(&self) -> u64 {
        self.row_bytes().max(self.swizzle.span().unwrap_or(0))
    }

    /// What a load counts on its barrier: every element of the box, filled ones too.
    pub fn transaction_bytes(&self) -> u64 {
        self.rows() * self.row_bytes()
    }

    /// The shared memory that the box takes.
    pub fn shared_bytes(&self) -> u64 {
        self.rows() * self.row_pitch()
    }

    /// What a load puts outside the tensor.
    pub fn fill_chunk(&self) -> [u8; CHUNK as usize] {
        let pair = if self.oob_fill == OobFill::Nan { [0xf7, 0x7f] } else { [0, 0] };
        std::array::from_fn(|at| pair[at % 2])
    }

    /// The chunks of the box that starts at `corner`, which must be on a 16-byte boundary.
    /// `offsets` are those of an im2col load.
    pub fn chunks(&self, corner: &[i64], offsets: &[i64]) -> Vec<Chunk> {
        let (rank, unit) = (self.rank(), self.unit_bytes());
        let (strides, steps, counts) = (self.strides(), self.element_strides(), self.box_counts());
        let (row_bytes, pitch) = (self.row_bytes(), self.row_pitch());
        let inner_step = if self.interleave == Interleave::None { 1 } else { steps[0] };
        // Where each dimension starts over, and the last position that it reaches.
        let range = |at: usize| match self.mode {
            Mode::Tile => (corner[at], corner[at] + ((counts[at] - 1) * steps[at]) as i64),
            Mode::Im2col if at + 1 == rank => (0, i64::MAX),
            Mode::Im2col => (self.lower[at - 1], self.dims[at] as i64 - 1 + self.upper[at - 1]),
        };
        let mut position: [i64; 5] = std::array::from_fn(|at| corner.get(at).copied().unwrap_or(0));
        let mut chunks = Vec::new();
        for row in 0..self.rows() {
            let mut coordinates = position;
            coordinates[1..].iter_mut().zip(offsets).for_each(|(at, offset)| *at += offset);
            let start = (1..rank).try_fold(0u64, |start, at| {
                let index = u64::try_from(coordinates[at]).ok().filter(|&i| i < self.dims[at])?;
                Some(start.saturating_add(index.saturating_mul(strides[at - 1])))
            });
            for byte in (0..row_bytes).step_by(CHUNK as usize) {
                coordinates[0] = corner[0] + (byte / unit * inner_step) as i64;
                let along = u64::try_from(coordinates[0]).ok().map(|x| x * unit + byte % unit);
                let (global, inside) = start.zip(along).map_or((0, 0), |(start, along)| {
                    let left = (self.dims[0] * unit).saturating_sub(along);
                    (start.saturating_add(along), left.min(CHUNK))
                });
                chunks.push(Chunk { shared: row * pitch + byte, coordinates, global, inside });
            }
            for at in 1..rank {
                let (first, last) = range(at);
                position[at] += steps[at] as i64;
                if position[at] <= last {
                    break;
                }
                position[at] = first;
            }
        }
        chunks
    }
}
