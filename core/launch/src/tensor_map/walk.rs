//! The order in which TMA visits a box, for a map that the driver accepts.

use super::{Interleave, Mode, OobFill, TensorMap, choices::PADDED_ROW};

/// TMA moves 16 bytes at a time, and a swizzle keeps them together.
pub const CHUNK: u64 = 16;
/// Of `gather4` and `scatter4`.
pub const GATHERED_ROWS: usize = 4;
/// `im2col::w::128` takes so many runs of so many pixels, each with its halo.
const RUNS: u64 = 4;
const RUN_PIXELS: u64 = 32;

/// Coordinates in the tensor.
type Position = [i64; 5];

/// 16 bytes of a box in shared memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chunk {
    /// Bytes from the start of the box in shared memory, before the swizzle.
    pub shared: u64,
    /// Of its first element.
    pub coordinates: Position,
    /// Bytes from the start of the tensor; meaningless if nothing is `inside`.
    pub global: u64,
    /// How many of its [bytes](TensorMap::chunk_bytes), from the first, lie in the tensor. A load
    /// fills the rest.
    pub inside: u64,
}

impl TensorMap {
    /// Of an im2col box, without a halo.
    pub fn pixel_count(&self) -> u64 {
        if self.mode == Mode::Im2colW128 { RUNS * RUN_PIXELS } else { self.pixels }
    }

    /// How many elements the box has along each dimension. For im2col: channels, then pixels.
    pub fn box_counts(&self) -> Vec<u64> {
        if self.mode != Mode::Tile {
            return vec![self.channels, self.pixel_count()];
        }
        let count = |(at, (side, step)): (usize, (&u64, u64))| match self.interleave {
            Interleave::None if at == 0 => *side,
            Interleave::B16 | Interleave::B32 if at + 2 == self.rank() => 1,
            _ => side.div_ceil(step),
        };
        self.box_dims.iter().zip(self.element_strides()).enumerate().map(count).collect()
    }

    /// How many steps along the first dimension a chunk has, or 1 if a step is several chunks.
    pub fn chunk_elements(&self) -> u64 {
        (8 * self.chunk_bytes()).div_ceil(self.unit_bits())
    }

    /// The bytes of a chunk that are data. After them comes padding.
    pub fn chunk_bytes(&self) -> u64 {
        CHUNK * self.element.bits() / self.element.shared_bits()
    }

    /// A box starts at a first coordinate that is a multiple of this.
    pub fn corner_multiple(&self) -> u64 {
        if self.element.is_padded() { PADDED_ROW } else { self.chunk_elements() }
    }

    /// Of a row of the box in shared memory, with the padding.
    pub fn row_bytes(&self) -> u64 {
        self.box_counts()[0] * self.unit_bits() / 8 * CHUNK / self.chunk_bytes()
    }

    /// With the halo that these offsets ask for.
    pub fn loaded_rows(&self, offsets: &[i64]) -> u64 {
        let halo = offsets.first().map_or(0, |halo| halo.unsigned_abs());
        match self.mode {
            Mode::Tile | Mode::Im2col => self.rows(),
            Mode::Im2colW => self.rows() + halo,
            Mode::Im2colW128 => self.rows() + RUNS * halo,
        }
    }

    /// What is out of range in the halo and the offset of a wide load.
    pub fn halo_problem(&self, offsets: &[i64]) -> Option<String> {
        let halos = if self.mode == Mode::Im2colW { 512 } else { 32 };
        let mut ranges = [("halo", halos), ("offset", 32)].into_iter().zip(offsets);
        let ((name, end), value) =
            ranges.find(|((_, end), value)| self.mode.is_wide() && !(0..*end).contains(*value))?;
        Some(format!("the {name} is {value}, and in {} it is below {end}", self.mode.modifier()))
    }

    pub fn rows(&self) -> u64 {
        self.box_counts()[1..].iter().product()
    }

    /// From one row to the next in shared memory: a narrow row takes the swizzle's whole span.
    pub fn row_pitch(&self) -> u64 {
        self.row_bytes().max(self.swizzle.span().unwrap_or(0))
    }

    /// What a load counts on its barrier: every element of the box, filled ones too, and no padding.
    pub fn transaction_bytes(&self) -> u64 {
        self.rows() * self.row_bytes() / CHUNK * self.chunk_bytes()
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
        let rows = self.loaded_rows(offsets) as usize;
        let (halo, offsets) = offsets.split_at(usize::from(self.mode.is_wide()).min(offsets.len()));
        let starts = self.row_starts(corner).map(|mut start| {
            start[1..].iter_mut().zip(offsets).for_each(|(at, offset)| *at += offset);
            start
        });
        if self.mode != Mode::Im2colW128 {
            return self.chunks_of_rows(starts.take(rows));
        }
        // A run's halo is the pixels that follow it, with which the next run starts again.
        let (run, halo) = (RUN_PIXELS as usize, halo.first().map_or(0, |&halo| halo as usize));
        let pixels: Vec<_> = starts.take(rows).collect();
        let runs = (0..RUNS as usize).flat_map(|at| &pixels[at * run..][..run + halo]);
        self.chunks_of_rows(runs.copied())
    }

    /// Those of `gather4` and `scatter4`, which take these rows of a matrix from one column on.
    pub fn gathered_chunks(&self, column: i64, rows: &[i64]) -> Vec<Chunk> {
        self.chunks_of_rows(rows.iter().map(|&row| [column, row, 0, 0, 0]))
    }

    /// Where each row of a box starts. It goes on for ever.
    fn row_starts(&self, corner: &[i64]) -> impl Iterator<Item = Position> + use<> {
        let (rank, steps, counts) = (self.rank(), self.element_strides(), self.box_counts());
        // A dimension's step, where it starts over, and the last position that it reaches.
        let axis = |at: usize| match self.mode {
            Mode::Tile => {
                (steps[at], corner[at], corner[at] + ((counts[at] - 1) * steps[at]) as i64)
            }
            Mode::Im2col if at + 1 == rank => (steps[at], 0, i64::MAX),
            _ if at + 1 == rank => (1, 0, i64::MAX),
            _ if at > self.mode.corners(rank) => (1, corner[at], corner[at]),
            _ => (steps[at], self.lower[at - 1], self.dims[at] as i64 - 1 + self.upper[at - 1]),
        };
        let axes: Vec<_> = (1..rank).map(axis).collect();
        let first = std::array::from_fn(|at| corner.get(at).copied().unwrap_or(0));
        std::iter::successors(Some(first), move |&(mut next): &Position| {
            for (position, &(step, first, last)) in next[1..].iter_mut().zip(&axes) {
                *position += step as i64;
                if *position <= last {
                    break;
                }
                *position = first;
            }
            Some(next)
        })
    }

    fn chunks_of_rows(&self, starts: impl Iterator<Item = Position>) -> Vec<Chunk> {
        let (rank, unit, strides) = (self.rank(), self.unit_bits(), self.strides());
        let (row_bytes, pitch) = (self.row_bytes(), self.row_pitch());
        let (carried, tensor_row) = (self.chunk_bytes(), self.tensor_row_bytes());
        let step = if self.interleave == Interleave::None { 1 } else { self.element_strides()[0] };
        let mut chunks = Vec::new();
        for (row, first) in (0..).zip(starts) {
            let start = (1..rank).try_fold(0u64, |start, at| {
                let index = u64::try_from(first[at]).ok().filter(|&i| i < self.dims[at])?;
                Some(start.saturating_add(index.saturating_mul(strides[at - 1])))
            });
            for at in 0..row_bytes / CHUNK {
                let (bit, mut coordinates) = (8 * at * carried, first);
                coordinates[0] += (bit / unit * step) as i64;
                let along = u64::try_from(coordinates[0]).ok().map(|x| (x * unit + bit % unit) / 8);
                let (global, inside) = start.zip(along).map_or((0, 0), |(start, along)| {
                    (start.saturating_add(along), tensor_row.saturating_sub(along).min(carried))
                });
                let shared = row * pitch + at * CHUNK;
                chunks.push(Chunk { shared, coordinates, global, inside });
            }
        }
        chunks
    }
}
