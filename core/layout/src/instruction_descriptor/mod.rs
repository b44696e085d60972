//! The 32 bits that tell `tcgen05.mma` its shape and its types.

mod rules;

use crate::{
    descriptor::Major,
    warp::{Input, Scale, Sum},
};
use ptx_explorer_ptx::{Element, ScalarType};

/// The instruction's `.kind`, which says how the bits are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    F16,
    Tf32,
    F8F6F4,
    I8,
    MxF8F6F4,
    MxF4,
    MxF4NvF4,
}

/// Some bits with one meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    pub shift: u32,
    pub bits: u32,
}

/// Who computes the product.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Issue {
    OneBlock,
    /// `.cta_group::2`
    Pair,
    /// `.ws`, which is for one block.
    WeightStationary,
}

/// What is said of A, or of B.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Side {
    pub element: Element,
    pub is_negated: bool,
    pub major: Major,
    /// The byte of a cell at which its scales start.
    pub scale_byte: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InstructionDescriptor {
    pub kind: Kind,
    pub m: u32,
    pub n: u32,
    pub a: Side,
    pub b: Side,
    pub result: Element,
    pub is_sparse: bool,
    /// Which column has the metadata.
    pub selector: u32,
    pub saturates: bool,
    /// For the kinds that scale blocks.
    pub scale: Option<Element>,
    /// K is 96, which only the fp4 kinds can have.
    pub is_deep: bool,
    /// The most by which `.ws` may shift the columns of B.
    pub most_shift: u32,
}

const fn field(name: &'static str, shift: u32, bits: u32) -> Field {
    Field { name, shift, bits }
}

const SELECTOR: Field = field("sparsity selector", 0, 2);
const SPARSE: Field = field("sparse", 2, 1);
const SATURATE: Field = field("saturate", 3, 1);
const RESULT: Field = field("type of D", 4, 2);
const TYPES: [Field; 2] = [field("type of A", 7, 3), field("type of B", 10, 3)];
const NEGATE: [Field; 2] = [field("negate A", 13, 1), field("negate B", 14, 1)];
const TRANSPOSE: [Field; 2] = [field("transpose A", 15, 1), field("transpose B", 16, 1)];
const N: Field = field("N / 8", 17, 6);
const M: Field = field("M / 16", 24, 5);
const SHIFT: Field = field("most shift of B", 30, 2);
const SCALE_BYTES: [Field; 2] = [field("scale byte of A", 29, 2), field("scale byte of B", 4, 2)];
const SCALE: Field = field("type of scales", 23, 1);
const DEEP: Field = field("K is 96", 31, 1);

const SHIFTS: [u32; 4] = [0, 8, 16, 32];

/// The types that a field can name, each with its code.
pub type Types = &'static [(u32, Element)];

impl Field {
    pub fn of(self, bits: u32) -> u32 {
        bits >> self.shift & ((1 << self.bits) - 1)
    }

    fn with(self, value: u32) -> u32 {
        (value & ((1 << self.bits) - 1)) << self.shift
    }
}

impl Kind {
    pub const ALL: [Self; 7] = {
        use Kind::*;
        [F16, Tf32, F8F6F4, I8, MxF8F6F4, MxF4, MxF4NvF4]
    };

    /// What follows `kind::`.
    pub fn name(self) -> &'static str {
        ["f16", "tf32", "f8f6f4", "i8", "mxf8f6f4", "mxf4", "mxf4nvf4"][self as usize]
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// What an element of A or B takes in memory, with its padding.
    pub fn slot_bits(self) -> u32 {
        match self {
            Self::Tf32 => 32,
            Self::F16 => 16,
            Self::F8F6F4 | Self::I8 | Self::MxF8F6F4 => 8,
            Self::MxF4 | Self::MxF4NvF4 => 4,
        }
    }

    pub fn factors(self) -> Types {
        use Element::*;
        match self {
            Self::F16 => &[(0, F16), (1, Bf16)],
            Self::Tf32 => &[(2, Tf32)],
            Self::I8 => &[(0, U8), (1, S8)],
            Self::F8F6F4 | Self::MxF8F6F4 => {
                &[(0, E4m3), (1, E5m2), (3, E2m3), (4, E3m2), (5, E2m1)]
            }
            Self::MxF4 | Self::MxF4NvF4 => &[(1, E2m1)],
        }
    }

    pub fn results(self) -> Types {
        match self {
            Self::F16 | Self::F8F6F4 => &[(1, Element::F32), (0, Element::F16)],
            Self::I8 => &[(2, Element::S32)],
            _ => &[(1, Element::F32)],
        }
    }

    /// None, for a kind that scales no blocks.
    pub fn scales(self) -> Types {
        match self {
            Self::MxF8F6F4 | Self::MxF4 => &[(1, Element::Ue8m0)],
            Self::MxF4NvF4 => &[(0, Element::Ue4m3), (1, Element::Ue8m0)],
            _ => &[],
        }
    }

    pub fn is_scaled(self) -> bool {
        !self.scales().is_empty()
    }

    /// From the lowest bits up.
    pub fn fields(self) -> Vec<Field> {
        let own: &[Field] = match self {
            Self::MxF8F6F4 => &[SCALE_BYTES[0], SCALE_BYTES[1], SCALE],
            Self::MxF4 | Self::MxF4NvF4 => &[SCALE_BYTES[0], SCALE_BYTES[1], SCALE, DEEP],
            _ => &[SELECTOR, SATURATE, RESULT, SHIFT],
        };
        let mut all = [&[SPARSE, N, M][..], &TYPES, &NEGATE, &TRANSPOSE, own].concat();
        all.sort_by_key(|field| field.shift);
        all
    }
}

impl Side {
    /// Its element, as a tensor core takes it.
    pub fn input(self) -> Input {
        match self.element {
            Element::Bf16 => Input::Bf16,
            Element::Tf32 => Input::Tf32,
            Element::E4m3 => Input::E4m3,
            Element::E5m2 => Input::E5m2,
            Element::E3m2 => Input::E3m2,
            Element::E2m3 => Input::E2m3,
            Element::E2m1 => Input::E2m1,
            Element::S8 => Input::S8,
            Element::U8 => Input::U8,
            _ => Input::F16,
        }
    }
}

impl Issue {
    pub fn blocks(self) -> u32 {
        if self == Self::Pair { 2 } else { 1 }
    }
}

fn code_of(types: Types, element: Element) -> u32 {
    types.iter().find(|(_, known)| *known == element).map_or(0, |(code, _)| *code)
}

impl InstructionDescriptor {
    /// A plain product of the kind's first types.
    pub fn new(kind: Kind, m: u32, n: u32) -> Self {
        let element = kind.factors()[0].1;
        let side = Side { element, is_negated: false, major: Major::K, scale_byte: 0 };
        Self {
            kind,
            m,
            n,
            a: side,
            b: side,
            result: kind.results()[0].1,
            is_sparse: false,
            selector: 0,
            saturates: false,
            scale: kind.scales().first().map(|(_, element)| *element),
            is_deep: false,
            most_shift: 0,
        }
    }

    /// Fails for a type that the kind does not have. [`Self::check`] judges the rest.
    pub fn decode(kind: Kind, bits: u32) -> Result<Self, String> {
        let fields = kind.fields();
        let value = |field: Field| if fields.contains(&field) { field.of(bits) } else { 0 };
        let element = |field: Field, types: Types| {
            let found = types.iter().find(|(code, _)| *code == field.of(bits));
            found.map(|(_, element)| *element).ok_or_else(|| {
                let (name, code, kind) = (field.name, field.of(bits), kind.name());
                let known = types.iter().map(|&(code, element)| {
                    format!("{code} for {}", ScalarType { element, lanes: 1 })
                });
                let known = Vec::from_iter(known).join(", ");
                format!("the {name} is {code}, and `kind::{kind}` has only {known}")
            })
        };
        let side = |at: usize| {
            Ok::<_, String>(Side {
                element: element(TYPES[at], kind.factors())?,
                is_negated: value(NEGATE[at]) == 1,
                major: if value(TRANSPOSE[at]) == 1 { Major::Mn } else { Major::K },
                scale_byte: value(SCALE_BYTES[at]),
            })
        };
        Ok(Self {
            kind,
            m: 16 * value(M),
            n: 8 * value(N),
            a: side(0)?,
            b: side(1)?,
            result: if kind.is_scaled() { Element::F32 } else { element(RESULT, kind.results())? },
            is_sparse: value(SPARSE) == 1,
            selector: value(SELECTOR),
            saturates: value(SATURATE) == 1,
            scale: kind.is_scaled().then(|| element(SCALE, kind.scales())).transpose()?,
            is_deep: value(DEEP) == 1,
            most_shift: SHIFTS[value(SHIFT) as usize],
        })
    }

    /// What the kind has no field for is dropped.
    pub fn encode(&self) -> u32 {
        let (kind, fields) = (self.kind, self.kind.fields());
        let mut values = vec![
            (M, self.m / 16),
            (N, self.n / 8),
            (RESULT, code_of(kind.results(), self.result)),
            (SPARSE, self.is_sparse.into()),
            (SELECTOR, self.selector),
            (SATURATE, self.saturates.into()),
            (SCALE, self.scale.map_or(0, |scale| code_of(kind.scales(), scale))),
            (DEEP, self.is_deep.into()),
            (SHIFT, SHIFTS.iter().filter(|&&most| most < self.most_shift).count() as u32),
        ];
        for (at, side) in [self.a, self.b].into_iter().enumerate() {
            values.extend([
                (TYPES[at], code_of(kind.factors(), side.element)),
                (NEGATE[at], side.is_negated.into()),
                (TRANSPOSE[at], (side.major == Major::Mn).into()),
                (SCALE_BYTES[at], side.scale_byte),
            ]);
        }
        let own = values.into_iter().filter(|(field, _)| fields.contains(field));
        own.fold(0, |all, (field, value)| all | field.with(value))
    }

    pub fn sum(&self) -> Sum {
        match self.result {
            Element::F16 => Sum::F16,
            Element::S32 => Sum::S32,
            _ => Sum::F32,
        }
    }

    pub fn scales(&self) -> Option<Scale> {
        self.scale.map(|it| if it == Element::Ue4m3 { Scale::Ue4m3 } else { Scale::Ue8m0 })
    }

    /// A sparse A stores half as many elements of a row.
    pub fn k(&self) -> u32 {
        if self.is_deep { 96 } else { (256 / self.kind.slot_bits()) << u32::from(self.is_sparse) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_read_is_written_again() {
        let (mut random, mut read) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..50_000 {
            let (kind, bits) = (Kind::ALL[round % Kind::ALL.len()], random.u32(..));
            let Ok(descriptor) = InstructionDescriptor::decode(kind, bits) else { continue };
            let meant = kind.fields().iter().fold(0, |all, field| all | field.with(u32::MAX));
            assert_eq!(descriptor.encode(), bits & meant, "{kind:?} {bits:#x}");
            read += 1;
        }
        assert!(read > 1000, "{read}");
    }

    #[test]
    fn it_reads_what_triton_writes() {
        let read = InstructionDescriptor::decode(Kind::F16, 68_222_992).unwrap();
        let mut wanted = InstructionDescriptor::new(Kind::F16, 64, 64);
        wanted.b.major = Major::Mn;
        assert_eq!((read, read.k()), (wanted, 16));
        assert_eq!(read.check(Issue::OneBlock), Ok(()));
        assert!(read.check(Issue::Pair).unwrap_err().contains("must be 128 or 256"));
    }
}
