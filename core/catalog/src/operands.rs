//! Where the operands of a plain operation come from. LLVM folds `udiv` by 4 where it fails on a
//! register, so the survey tries each kind of constant, and the checker tells them apart.

use llvm_ir_parser::{
    Constant, Type,
    tree::{Operand, Term},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Register,
    /// The same register as the first operand.
    Repeated,
    /// One for which LLVM has no rule: the survey tries 7 and 0.625.
    Constant,
    Zero,
    One,
    MinusOne,
    PowerOfTwo,
    /// An integer such as 3 or 10, whose odd part divides 2^64 - 1. LLVM divides by it in halves.
    Factor,
    /// `undef` or `poison`.
    Undefined,
    /// A constant that the survey does not try: a NaN, an infinity, -0.0, a vector of several kinds.
    Unusual,
}

const SPECIAL: [Source; 6] = [
    Source::Zero,
    Source::One,
    Source::MinusOne,
    Source::PowerOfTwo,
    Source::Factor,
    Source::Undefined,
];

/// The name of a form, with a letter for each operand.
pub fn form_name(form: &[Source]) -> String {
    form.iter().map(|source| source.letter()).collect()
}

/// The forms of so many operands that the survey tries, besides all in registers.
pub fn forms(count: usize) -> Vec<Vec<Source>> {
    let mut forms = Vec::new();
    for constants in 1..1u32 << count {
        let is_constant = |at: usize| constants >> at & 1 == 1;
        let source = |at| if is_constant(at) { Source::Constant } else { Source::Register };
        forms.push((0..count).map(source).collect());
    }
    for at in 0..count {
        for special in SPECIAL {
            let mut form = vec![Source::Register; count];
            form[at] = special;
            forms.push(form);
        }
    }
    forms.extend((count == 2).then(|| vec![Source::Register, Source::Repeated]));
    forms
}

/// A small number as a literal of a floating-point type.
fn float_literal(ty: &Type, value: f64) -> Option<String> {
    let bits = value.to_bits();
    // The sign and the exponent in a type that has 15 bits for the latter.
    let head = (bits >> 63 << 15) | ((bits >> 52 & 0x7ff) + 16383 - 1023);
    let fraction = bits << 12;
    let Type::Other(name) = ty else { return ty.is_float().then(|| format!("{value:?}")) };
    Some(match name.as_str() {
        "fp128" => format!("0xL{:016X}{head:04X}{:012X}", 0, fraction >> 16),
        "x86_fp80" => format!("0xK{head:04X}{:016X}", (1 << 63) | (fraction >> 1)),
        "ppc_fp128" => format!("0xM{bits:016X}{:016X}", 0),
        _ => return None,
    })
}

impl Source {
    fn letter(self) -> char {
        match self {
            Self::Register => 'r',
            Self::Repeated => 's',
            Self::Constant => 'c',
            Self::Zero => '0',
            Self::One => '1',
            Self::MinusOne => 'm',
            Self::PowerOfTwo => 'p',
            Self::Factor => 'f',
            Self::Undefined => 'u',
            Self::Unusual => '?',
        }
    }

    pub fn is_constant(self) -> bool {
        !matches!(self, Self::Register | Self::Repeated)
    }

    /// The constant that the survey tries, where `ty` has one of this kind.
    pub fn literal(self, ty: &Type) -> Option<String> {
        let (integer, float) = match self {
            Self::Zero => return Some("zeroinitializer".into()),
            Self::Undefined => return Some("undef".into()),
            Self::Factor if matches!(ty.scalar(), Type::Int(_)) => (3, 0.0),
            Self::Constant => (7, 0.625),
            Self::One => (1, 1.0),
            Self::MinusOne => (-1, -1.0),
            Self::PowerOfTwo => (4, 4.0),
            Self::Register | Self::Repeated | Self::Factor | Self::Unusual => return None,
        };
        match ty {
            Type::Vector(lanes, element) => {
                let lane = format!("{element} {}", self.literal(element)?);
                Some(format!("<{}>", vec![lane; *lanes as usize].join(", ")))
            }
            Type::Int(..=2) => Some("1".into()),
            Type::Int(_) => Some(integer.to_string()),
            _ => float_literal(ty, float),
        }
    }

    fn of_wide_float(operand: &Operand<'_>) -> Self {
        let is_spelt =
            |one: &Self| one.literal(&operand.ty.ty).is_some_and(|text| text == operand.text);
        let other = if operand.is_zero() { Self::Zero } else { Self::Constant };
        SPECIAL.into_iter().find(is_spelt).unwrap_or(other)
    }

    fn of_float(bits: u64, (exponent_bits, fraction_bits): (u32, u32)) -> Self {
        let highest = (1 << exponent_bits) - 1;
        let (exponent, is_negative) =
            (bits >> fraction_bits & highest, bits >> (exponent_bits + fraction_bits) == 1);
        let has_fraction = bits.trailing_zeros() < fraction_bits;
        match exponent {
            _ if bits == 0 => Self::Zero,
            _ if exponent == 0 || exponent == highest => Self::Unusual,
            _ if has_fraction => Self::Constant,
            _ if exponent != highest / 2 => Self::PowerOfTwo,
            _ if is_negative => Self::MinusOne,
            _ => Self::One,
        }
    }

    /// An address counts as a register, for LLVM knows nothing of its value.
    pub fn of(operand: &Operand<'_>) -> Self {
        let Some(constant) = operand.constant() else { return Self::Register };
        match constant {
            Constant::Undefined => Self::Undefined,
            Constant::Zero | Constant::Integer(0) => Self::Zero,
            Constant::Integer(1) => Self::One,
            Constant::Integer(-1) => Self::MinusOne,
            Constant::Integer(value) if value.unsigned_abs().is_power_of_two() => Self::PowerOfTwo,
            Constant::Integer(value @ 1..)
                if i128::from(u64::MAX) % (value >> value.trailing_zeros()) == 0 =>
            {
                Self::Factor
            }
            Constant::Integer(_) | Constant::Bytes(_) => Self::Constant,
            Constant::Other if operand.value == Term::Integer => Self::Constant,
            Constant::Float(bits) => operand
                .ty
                .ty
                .float_widths()
                .map_or(Self::Constant, |widths| Self::of_float(bits, widths)),
            Constant::WideFloat => Self::of_wide_float(operand),
            Constant::Splat(lane) => Self::of(lane),
            Constant::Members(members) => {
                let kinds: Vec<_> = members.iter().map(Self::of).collect();
                match kinds.first() {
                    Some(&first) if kinds.iter().all(|&kind| kind == first) => first,
                    // A lane for which LLVM has no rule keeps the operation.
                    _ if kinds.contains(&Self::Constant) => Self::Constant,
                    _ => Self::Unusual,
                }
            }
            _ => Self::Register,
        }
    }

    pub fn of_each(operands: &[Operand<'_>]) -> Vec<Self> {
        let source = |(at, operand): (usize, &Operand<'_>)| match operand.value {
            Term::Local(_) if at == 1 && operand.text == operands[0].text => Self::Repeated,
            _ => Self::of(operand),
        };
        operands.iter().enumerate().map(source).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(ty: &str, literal: &str) -> Source {
        let text = format!("@a = global {ty} {literal}");
        Source::of(llvm_ir_parser::parse(&text).0.globals[0].value.as_ref().unwrap())
    }

    #[test]
    fn each_constant_that_the_survey_tries_is_recognised_as_its_kind() {
        let scalars = "i8 i256 half bfloat float double fp128 x86_fp80 ppc_fp128".split(' ');
        for ty in scalars.chain(["<3 x bfloat>", "<2 x i128>"]) {
            for source in SPECIAL.into_iter().chain([Source::Constant]) {
                let Some(literal) = source.literal(&ty.parse().unwrap()) else {
                    assert_eq!(source, Source::Factor);
                    continue;
                };
                assert_eq!(read(ty, &literal), source, "{ty} {literal}");
            }
        }
    }

    #[test]
    fn other_spellings_are_recognised_too() {
        assert_eq!(read("fp128", "0xL00000000000000003FFF000000000000"), Source::One);
        assert_eq!(read("x86_fp80", "0xKBFFF8000000000000000"), Source::MinusOne);
        assert_eq!(read("bfloat", "0xR3F00"), Source::PowerOfTwo);
        assert_eq!(read("half", "0xH7C00"), Source::Unusual);
        assert_eq!(read("float", "-0.0"), Source::Unusual);
        assert_eq!(read("<2 x i8>", "<i8 0, i8 1>"), Source::Unusual);
    }
}
