//! A matrix that is spread over the registers of some threads.

use serde::{Deserialize, Serialize};

/// Where one element is held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub row: u16,
    pub column: u16,
    /// In the warp, or for `wgmma` in the warpgroup.
    pub thread: u8,
    /// Among those of the operand.
    pub register: u8,
    /// Of its lowest bit in that register.
    pub shift: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fragment {
    pub rows: usize,
    pub columns: usize,
    /// What one element takes of a register.
    pub bits: u32,
    /// Of each thread.
    pub registers: usize,
    /// Ordered by register, then by shift, then by thread.
    pub places: Vec<Place>,
}

/// One matrix of an instruction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    /// Such as `A`, or `C and D`.
    pub name: String,
    /// What its rows and its columns are, such as `M` and `K`.
    pub axes: [String; 2],
    pub fragment: Fragment,
    /// For `ldmatrix` and `stmatrix`: the lane that gives the address of each row.
    pub addressed_by: Vec<u8>,
    /// Which of the instruction's operands hold it, counted from 0.
    pub positions: Vec<usize>,
    /// How many separate matrices are stacked along its rows.
    pub matrices: usize,
}

/// What can be drawn of an instruction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    /// None, if the layout is unspecified.
    pub operands: Vec<Operand>,
    /// Sentences on what the drawing does not show.
    pub remarks: Vec<String>,
}

impl Operand {
    /// One matrix, whose rows have no addresses.
    pub fn new(name: &str, positions: &[usize], axes: [&str; 2], fragment: Fragment) -> Self {
        Self {
            name: name.into(),
            axes: axes.map(String::from),
            fragment,
            addressed_by: Vec::new(),
            positions: positions.into(),
            matrices: 1,
        }
    }
}

impl Fragment {
    /// Of threads that each hold so many `elements`, packed from the low bits of their first
    /// register on. `at` gives the row and the column of a thread's element.
    pub fn new(
        [rows, columns]: [usize; 2],
        bits: u32,
        [threads, elements]: [usize; 2],
        at: impl Fn(usize, usize) -> (usize, usize),
    ) -> Self {
        let per_register = (32 / bits as usize).max(1);
        let mut places = Vec::with_capacity(threads * elements);
        for element in 0..elements {
            for thread in 0..threads {
                let (row, column) = at(thread, element);
                places.push(Place {
                    row: row as u16,
                    column: column as u16,
                    thread: thread as u8,
                    register: (element / per_register) as u8,
                    shift: (element % per_register * bits as usize) as u8,
                });
            }
        }
        Self { rows, columns, bits, registers: elements.div_ceil(per_register), places }
    }

    /// The same registers, with rows for columns.
    pub fn transposed(mut self) -> Self {
        for place in &mut self.places {
            (place.row, place.column) = (place.column, place.row);
        }
        Self { rows: self.columns, columns: self.rows, ..self }
    }
}
