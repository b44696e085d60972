//! `ldmatrix`, `stmatrix` and `movmatrix`: rows of 16 bytes, and the lanes that hold them.

use crate::Fragment;

pub const ROW_BYTES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Load,
    Store,
    /// From one register to another.
    Move,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Tile {
    M8n8,
    M8n16,
    M16n8,
    M16n16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rows {
    pub direction: Direction,
    tile: Tile,
    pub matrices: usize,
    pub transposes: bool,
    /// A row in memory has 16 elements of so many bits, and then padding. Each gets a byte of its
    /// own, in whose low bits it lies.
    pub packed_bits: Option<u32>,
}

impl Rows {
    /// From a name with all its modifiers.
    pub fn parse(name: &str) -> Option<Self> {
        use {Direction::*, Tile::*};
        let (opcode, modifiers) = name.split_once('.')?;
        let (direction, mut matrices) = match opcode {
            "ldmatrix" => (Load, None),
            "stmatrix" => (Store, None),
            "movmatrix" => (Move, Some(1)),
            _ => return None,
        };
        let (mut tile, mut element, mut packed_bits, mut transposes) = (None, None, None, false);
        for word in modifiers.split('.') {
            match word {
                "sync" | "aligned" | "shared" | "shared::cta" => {}
                "m8n8" => tile = Some(M8n8),
                "m8n16" => tile = Some(M8n16),
                "m16n8" => tile = Some(M16n8),
                "m16n16" => tile = Some(M16n16),
                "x1" | "x2" | "x4" if direction != Move => matrices = word[1..].parse().ok(),
                "trans" => transposes = true,
                "b16" | "b8" | "b8x16" => element = Some(word),
                "b6x16_p32" => packed_bits = Some(6),
                "b4x16_p64" => packed_bits = Some(4),
                _ => return None,
            }
        }
        let rows = Self { direction, tile: tile?, matrices: matrices?, transposes, packed_bits };
        let exists = matches!(
            (direction, rows.tile, transposes, element?),
            (Load | Store, M8n8, _, "b16")
                | (Move, M8n8, true, "b16")
                | (Load, M8n16, false, "b8x16")
                | (Load, M16n16, true, "b8" | "b8x16")
                | (Store, M16n8, true, "b8")
        );
        let is_padded = element == Some("b8x16");
        (exists && is_padded == packed_bits.is_some() && rows.count() <= 32).then_some(rows)
    }

    /// Of all its matrices. Each has its address from the lane with its number.
    pub fn count(&self) -> usize {
        self.matrices * if self.tile == Tile::M16n16 { 16 } else { 8 }
    }

    /// Of an element in a register.
    pub fn bits(&self) -> u32 {
        if self.tile == Tile::M8n8 { 16 } else { 8 }
    }

    /// The rows as they lie in memory, one matrix below the other.
    pub fn fragment(&self) -> Fragment {
        let (rows, per_register) = (self.count(), 32 / self.bits() as usize);
        let extents = [rows, 4 * per_register];
        Fragment::new(extents, self.bits(), [32, rows / 8 * per_register], |lane, element| {
            let (register, part) = (element / per_register, element % per_register);
            let (quad, within) = (lane / 4, lane % 4);
            match self.tile {
                _ if !self.transposes => (8 * register + quad, per_register * within + part),
                Tile::M16n16 => {
                    (16 * (register / 2) + 4 * within + part, quad + 8 * (register % 2))
                }
                _ => (8 * register + 2 * within + part % 2, quad + 8 * (part / 2)),
            }
        })
    }

    /// What `movmatrix` is given.
    pub fn untransposed(self) -> Self {
        Self { transposes: false, ..self }
    }
}
