//! The matrices of one instruction, tied to the operands of its line of PTX.

use super::{
    board::Board,
    focus::{Focus, is_part},
    grid::{Grid, Scale},
    key::Key,
    matrix::{MOVED, Matrix, Names},
};
use ptx_explorer_layout::{Fragment, Operand};
use ptx_explorer_ptx::{Instruction, InstructionName, Opcode, Operand as Written};
use std::sync::Arc;

pub struct Fragments {
    pub matrices: Vec<Arc<Matrix>>,
    /// The operand with each lane's address of a row.
    pub address: Vec<String>,
    pub threads: usize,
    /// What one of them is called. Tensor memory has lanes of its own, and a warpgroup has none.
    pub holder: &'static str,
    pub is_product: bool,
}

/// Inline asm may have one name for a whole vector.
fn names(written: &Written<'_>, registers: usize) -> Names {
    match written.words()[..] {
        [vector] if registers > 1 => (0..registers).map(|at| format!("{vector}_{at}")).collect(),
        ref words => words.iter().map(|&word| word.into()).collect(),
    }
}

/// The letter of the operand at a position: the PTX ISA's if it has one, and else the first of its
/// name or the next that is free.
fn letter(opcode: Opcode, position: usize, name: &str, earlier: &[Arc<Matrix>]) -> char {
    let usual = match opcode {
        Opcode::Mma => "dabc",
        Opcode::Wgmma | Opcode::Movmatrix => "dab",
        _ => return MOVED,
    };
    let first = name.chars().next().unwrap_or(MOVED).to_ascii_lowercase();
    let free = || (first..='z').find(|&one| earlier.iter().all(|matrix| matrix.letter != one));
    usual.chars().nth(position).or_else(free).unwrap_or(MOVED)
}

fn matrix(line: &Instruction<'_>, mut operand: Operand, earlier: &[Arc<Matrix>]) -> Matrix {
    let first = operand.positions.iter().min().copied().unwrap_or_default();
    let letter = letter(line.name.opcode, first, &operand.name, earlier);
    let is_descriptor = line.name.opcode == Opcode::Wgmma
        && matches!(letter, 'a' | 'b')
        && !matches!(line.operands.get(first), Some(Written::Vector(_)));
    if is_descriptor {
        (operand.fragment.places, operand.fragment.registers) = (Vec::new(), 0);
    }
    let written = operand.positions.iter().filter_map(|&at| line.operands.get(at));
    let names = written.map(|one| names(one, operand.fragment.registers)).collect();
    Matrix::new(letter, operand, names)
}

/// B of a `wgmma`. No register holds it, but its columns feed those of D.
fn right_factor(name: InstructionName<'_>) -> Option<Operand> {
    let (n, k) = name.modifiers().find_map(|word| word.strip_prefix("m64n")?.split_once('k'))?;
    let size = [k.parse().ok()?, n.parse().ok()?];
    Some(Operand::new("B", &[2], ["K", "N"], Fragment::new(size, 32, [0, 0], |_, _| (0, 0))))
}

impl Fragments {
    pub fn new(line: &Instruction<'_>, mut operands: Vec<Operand>) -> Self {
        if line.name.opcode == Opcode::Wgmma {
            operands.splice(1..1, right_factor(line.name));
        }
        let mut matrices = Vec::new();
        for operand in operands {
            matrices.push(Arc::new(matrix(line, operand, &matrices)));
        }
        let places = matrices.iter().flat_map(|matrix| matrix.places());
        let threads = places.map(|place| usize::from(place.thread) + 1).max().unwrap_or(0);
        let address = line.operands.iter().filter(|one| matches!(one, Written::Address(_)));
        let is_warp = !matches!(line.name.opcode, Opcode::Wgmma | Opcode::Tcgen05);
        Self {
            address: address.filter_map(|one| Some((*one.words().first()?).into())).collect(),
            threads: threads.next_multiple_of(32),
            holder: if is_warp { "lane" } else { "thread" },
            is_product: matches!(line.name.opcode, Opcode::Mma | Opcode::Wgmma),
            matrices,
        }
    }

    fn grids(&self, scale: Scale) -> impl Iterator<Item = Grid> {
        self.matrices.iter().flat_map(move |matrix| {
            (0..matrix.stacked()).map(move |index| Grid::new(matrix.clone(), index, scale))
        })
    }

    pub fn boards(&self, scale: Scale) -> Vec<Arc<dyn Board>> {
        let mut boards: Vec<Arc<dyn Board>> = Vec::new();
        if self.threads > 0 {
            let title = if self.holder == "lane" { "Lanes" } else { "Threads" };
            boards.push(Arc::new(Key { threads: self.threads, title }));
        }
        for grid in self.grids(scale) {
            boards.push(Arc::new(grid));
        }
        boards
    }

    pub fn is_large(&self) -> bool {
        self.grids(Scale::Labelled).any(|grid| grid.is_large())
    }

    pub fn legend(&self) -> String {
        let mut held = self.matrices.iter().filter(|matrix| matrix.is_held());
        let Some(matrix) = held.clone().find(|one| one.parts() > 1).or(held.next()) else {
            return String::new();
        };
        let (holder, register) = (self.holder, matrix.label(0));
        let part = match matrix.parts() {
            1 => String::new(),
            _ => format!(" `{register}.1` is its element 1, counted from the low bits."),
        };
        format!("In a cell, `T5` is {holder} 5, and `{register}` is its register 0.{part}")
    }

    pub fn matrix(&self, letter: char) -> Option<&Matrix> {
        self.matrices.iter().map(|matrix| &**matrix).find(|matrix| matrix.letter == letter)
    }

    /// The one whose rows each have an address of their own.
    pub fn addressed(&self) -> Option<&Matrix> {
        self.matrix(MOVED).filter(|matrix| !matrix.operand.addressed_by.is_empty())
    }

    pub fn named(&self, name: &str) -> Option<Focus> {
        if self.addressed().is_some() && self.address.iter().any(|own| own == name) {
            return Some(Focus::Addresses);
        }
        self.matrices.iter().find_map(|matrix| {
            let operand = matrix.letter;
            let exact = matrix.names.iter().find_map(|all| all.iter().position(|own| own == name));
            match exact.filter(|_| matrix.is_held()) {
                Some(register) => Some(Focus::Register { operand, register }),
                None => {
                    let is_whole = matrix.names.iter().flatten().any(|own| is_part(own, name));
                    is_whole.then_some(Focus::Operand(operand))
                }
            }
        })
    }
}
