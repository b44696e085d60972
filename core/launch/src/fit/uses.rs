//! Finds which bytes of its parameters a PTX kernel reads, and which of those it uses as addresses.
//!
//! It follows registers in the order of the text, and not through memory or calls. So it can miss
//! an address, which leaves a number for the user to replace.

use crate::tensor_map::Mode;
use ptx_explorer_ptx::{
    Function, Instruction, InstructionName, Opcode, Operand, Role, ScalarType, literal,
};
use std::collections::{BTreeMap, HashMap};

/// A register is followed for at most so many fields.
const MOST_ORIGINS: usize = 8;
const GREATEST_RANK: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub parameter: usize,
    pub offset: u64,
}

#[derive(Debug, Clone, Copy)]
pub enum Use {
    Value(ScalarType),
    Address,
    TensorMap(MapUse),
}

/// What an instruction needs of its tensor map.
#[derive(Debug, Clone, Copy)]
pub struct MapUse {
    pub rank: usize,
    pub mode: Mode,
    pub is_gathered: bool,
}

impl MapUse {
    /// For a map of which nothing is known.
    pub const MATRIX: Self = Self { rank: 2, mode: Mode::Tile, is_gathered: false };

    fn of(name: InstructionName<'_>, coordinates: usize) -> Self {
        let is_gathered = name.has("tile::gather4") || name.has("tile::scatter4");
        let rank = if is_gathered { 2 } else { coordinates.clamp(1, GREATEST_RANK) };
        Self { rank, mode: Mode::of(name), is_gathered }
    }
}

#[derive(Default)]
struct Tracker<'a> {
    /// The names that stand for the address of a field.
    places: HashMap<&'a str, Field>,
    /// For a register, the fields whose values it may hold, with something added.
    origins: HashMap<&'a str, Vec<Field>>,
    uses: BTreeMap<Field, Use>,
}

impl Field {
    fn plus(self, bytes: u64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl<'a> Tracker<'a> {
    fn place(&self, operand: &Operand<'a>) -> Option<Field> {
        match operand {
            Operand::Sum(base, bytes) => {
                Some(self.places.get(base)?.plus(literal::integer(bytes)?))
            }
            Operand::Address(parts) => self.place(parts.first()?),
            _ => self.places.get(operand.word()?).copied(),
        }
    }

    /// Of an operand's first name, which is the base of an address.
    fn origins_of(&self, operand: &Operand<'a>) -> Vec<Field> {
        let words = operand.words();
        words.first().and_then(|name| self.origins.get(name)).cloned().unwrap_or_default()
    }

    fn use_as_address(&mut self, operand: &Operand<'a>) {
        for field in self.origins_of(operand) {
            self.uses.insert(field, Use::Address);
        }
    }

    fn load(&mut self, results: &Operand<'a>, first: Field, ty: ScalarType) {
        for (result, number) in results.elements().iter().zip(0..) {
            let field = first.plus(number * u64::from(ty.bits() / 8));
            self.uses.entry(field).or_insert(Use::Value(ty));
            if let Some(register) = result.word() {
                self.origins.insert(register, Vec::from_iter((ty.bits() == 64).then_some(field)));
            }
        }
    }

    /// Only one side of a sum is the pointer: one that is known as such, or else the first.
    fn base_of_sum(&self, left: &Operand<'a>, right: &Operand<'a>) -> Vec<Field> {
        let (left, right) = (self.origins_of(left), self.origins_of(right));
        let is_known = |field| matches!(self.uses.get(field), Some(Use::Address));
        if left.is_empty() || right.iter().any(is_known) { right } else { left }
    }

    fn note_addresses(&mut self, instruction: &Instruction<'a>) {
        for operand in &instruction.operands {
            let Operand::Address(parts) = operand else { continue };
            self.use_as_address(operand);
            if let (Some(field), [_, corner]) = (self.place(operand), &parts[..]) {
                let needs = MapUse::of(instruction.name, corner.elements().len());
                self.uses.insert(field, Use::TensorMap(needs));
            }
        }
    }

    fn follow(&mut self, instruction: &Instruction<'a>) {
        self.note_addresses(instruction);
        let Some((result, sources)) = instruction.operands.split_first() else { return };
        let (mut place, opcode) = (None, instruction.name.opcode);
        let mut origins = match (opcode, sources) {
            (Opcode::Ld, [address, ..]) => {
                match self.place(address).zip(instruction.name.types().next()) {
                    Some((first, ty)) => return self.load(result, first, ty),
                    None => Vec::new(),
                }
            }
            (Opcode::Cvta, [source]) => {
                place = self.place(source);
                self.use_as_address(source);
                self.origins_of(source)
            }
            // Each branch may move another pointer into one register.
            (Opcode::Mov, [source]) => {
                place = self.place(source);
                [self.origins_of(source), self.origins_of(result)].concat()
            }
            (Opcode::Add, [left, right]) => {
                let bytes = right.word().and_then(literal::integer);
                place = self.place(left).zip(bytes).map(|(field, bytes)| field.plus(bytes));
                self.base_of_sum(left, right)
            }
            (Opcode::Selp, [first, second, _]) => {
                [self.origins_of(first), self.origins_of(second)].concat()
            }
            (Opcode::Sub | Opcode::And, [base, _]) | (Opcode::Mad, [_, _, base]) => {
                self.origins_of(base)
            }
            _ => Vec::new(),
        };
        if let Some(register) = result.word().filter(|_| instruction.role(0) == Role::Written) {
            origins.truncate(MOST_ORIGINS);
            self.origins.insert(register, origins);
            match place {
                Some(place) => self.places.insert(register, place),
                None => self.places.remove(register),
            };
        }
    }
}

pub fn uses(entry: &Function<'_>) -> BTreeMap<Field, Use> {
    let mut tracker = Tracker::default();
    for (parameter, declaration) in entry.parameters.iter().enumerate() {
        let field = Field { parameter, offset: 0 };
        tracker.places.extend(declaration.variables.first().map(|one| (one.name, field)));
    }
    // Twice, since a block may stand before the one that sets its registers.
    for instruction in entry.instructions().chain(entry.instructions()) {
        tracker.follow(instruction);
    }
    tracker.uses
}
