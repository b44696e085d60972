//! The fields of the designer's form.

use super::{
    bits::{BitField, multiple, number},
    operand::{ElementType, Operand, Side},
    subject::{MOST_STEPS, Subject, hexadecimal},
};
use crate::forms::{Control, MapField};
use ptx_explorer_layout::{
    descriptor::{Descriptor, LARGEST_OFFSET, Major, Reader},
    instruction_descriptor::{Issue, Kind},
};

/// A TMA copy lands on a multiple of so many bytes.
const BOX_ALIGNMENT: u64 = 128;
const MOST_STRIPS: u64 = 1024;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Setting {
    Reader,
    Side,
    Type,
    Major,
    Strips,
    Depth,
    Value,
    Bits(BitField),
    Map(MapField),
    LandsAt,
    First,
    Step,
    Kind,
    Issue,
    InstructionValue,
    InstructionBits(BitField),
}

/// The words for the values of a choice.
struct Choice<T>(Vec<T>, fn(T) -> String);

impl<T: Copy> Choice<T> {
    fn control(self, label: &str, value: T) -> Control {
        Control::choice(label, self.1(value), self.0.into_iter().map(self.1))
    }

    fn read(self, text: &str) -> Result<T, String> {
        let found = self.0.into_iter().find(|&one| self.1(one) == text);
        found.ok_or("that is not one of the choices".into())
    }
}

fn readers() -> Choice<Reader> {
    Choice(vec![Reader::Wgmma, Reader::Tcgen05], |one| format!("{one:?}").to_lowercase())
}

fn sides() -> Choice<Side> {
    Choice(vec![Side::A, Side::B], |one| format!("{one:?}"))
}

fn types(operand: &Operand) -> Choice<ElementType> {
    Choice(operand.types(), |one| one.name.into())
}

fn majors(operand: &Operand) -> Choice<Major> {
    Choice(operand.majors(), |one| format!("{one:?}").to_uppercase())
}

fn kinds() -> Choice<Kind> {
    Choice(Kind::ALL.into(), |one| one.name().into())
}

fn issues() -> Choice<Issue> {
    let all = vec![Issue::OneBlock, Issue::Pair, Issue::WeightStationary];
    Choice(all, |one| ["cta_group::1", "cta_group::2", "ws"][one as usize].into())
}

fn numbers(all: Vec<u64>) -> Choice<u64> {
    Choice(all, |one| one.to_string())
}

impl Setting {
    pub const OF_OPERAND: [Self; 6] =
        [Self::Reader, Self::Side, Self::Type, Self::Major, Self::Strips, Self::Depth];
    /// What an instruction descriptor is read by, and its value.
    pub const OF_PRODUCT: [Self; 3] = [Self::Kind, Self::Issue, Self::InstructionValue];

    pub fn of_bits(subject: &Subject) -> Vec<Self> {
        BitField::of_matrix(subject.operand.reader).into_iter().map(Self::Bits).collect()
    }

    /// Those fields of the map that decide where its elements land, and where the operand is in it.
    pub fn of_box(subject: &Subject) -> Vec<Self> {
        use MapField::{Box, Channels, Dims, Pixels, Strides, Swizzle, Type};
        let mut fields = MapField::of(&subject.map);
        fields
            .retain(|field| [Type, Dims, Strides, Box, Channels, Pixels, Swizzle].contains(field));
        fields.into_iter().map(Self::Map).chain([Self::LandsAt, Self::First, Self::Step]).collect()
    }

    pub fn of_instruction(subject: &Subject) -> Vec<Self> {
        subject.instruction.fields().into_iter().map(Self::InstructionBits).collect()
    }

    pub fn control(&self, subject: &Subject) -> Control {
        let Subject { operand, instruction, .. } = subject;
        let whole = |label: &str, value: u64| Control::text(label, value.to_string(), "0");
        let of = |owner, own: Control| Control { name: format!("{owner} {}", own.name), ..own };
        match self {
            Self::Reader => readers().control("instruction", operand.reader),
            Self::Side => sides().control("operand", operand.side),
            Self::Type => types(operand).control("type", operand.element),
            Self::Major => majors(operand).control("major", operand.major),
            Self::Strips => numbers(operand.strip_counts())
                .control(&operand.axis().to_uppercase(), operand.strips),
            Self::Depth => numbers(operand.depths()).control("K", operand.k),
            Self::Value => Control::text("descriptor", hexadecimal(subject.value), "64 bits"),
            Self::Bits(field) => field.control(subject.value),
            Self::Map(field) => of("map", field.control(&subject.map)),
            Self::LandsAt => whole("lands at", subject.lands_at),
            Self::First => whole(&format!("first {}", operand.axis()), subject.first),
            Self::Step => whole("step along K", subject.step),
            Self::Kind => kinds().control("kind", instruction.kind),
            Self::Issue => issues().control("form", instruction.issue),
            Self::InstructionValue => Control::text(
                "instruction descriptor",
                format!("{:#010x}", instruction.value),
                "32 bits",
            ),
            Self::InstructionBits(field) => of("instruction's", field.control(instruction.value)),
        }
    }

    pub fn write(&self, subject: &mut Subject, text: &str) -> Result<(), String> {
        let operand = &mut subject.operand;
        match self {
            Self::Reader => {
                let read = Descriptor::decode(operand.reader, subject.value).ok();
                operand.reader = readers().read(text)?;
                let same = read.and_then(|read| read.encode(operand.reader));
                subject.value = same.unwrap_or(subject.value);
            }
            Self::Side => operand.side = sides().read(text)?,
            Self::Type => {
                operand.element = types(operand).read(text)?;
                operand.k = operand.depths()[0];
            }
            Self::Major => operand.major = majors(operand).read(text)?,
            Self::Strips => operand.strips = numbers(operand.strip_counts()).read(text)?,
            Self::Depth => operand.k = numbers(operand.depths()).read(text)?,
            Self::Value => subject.value = number(text, 64)?,
            Self::Bits(field) => field.write(&mut subject.value, text)?,
            Self::Map(field) => field.write(&mut subject.map, text)?,
            Self::LandsAt => {
                let most = LARGEST_OFFSET / BOX_ALIGNMENT * BOX_ALIGNMENT;
                subject.lands_at = multiple(text, BOX_ALIGNMENT, most)?;
            }
            Self::First => subject.first = multiple(text, 8, MOST_STRIPS)?,
            Self::Step => subject.step = multiple(text, 1, MOST_STEPS - 1)?,
            Self::Kind => subject.instruction.kind = kinds().read(text)?,
            Self::Issue => subject.instruction.issue = issues().read(text)?,
            Self::InstructionValue => subject.instruction.value = number(text, 32)?,
            Self::InstructionBits(field) => field.write(&mut subject.instruction.value, text)?,
        }
        subject.operand.settle();
        Ok(())
    }

    /// As [`Self::write`], for what the user types. A new start moves to the step that starts there.
    pub fn enter(&self, subject: &mut Subject, text: &str) -> Result<(), String> {
        self.write(subject, text)?;
        if matches!(self, Self::Value | Self::Bits(_)) {
            subject.step = subject.step_of_value().unwrap_or(subject.step);
        }
        Ok(())
    }
}
