//! The types of random kernels, and values of them that lie on edges.

use crate::differential::values::shaped;
use fastrand::Rng;
use llvm_ir_parser::{Type, low_bits};

/// No scalar or vector is larger.
pub const MOST_BYTES: u32 = 32;

pub const I1: Type = Type::Int(1);
pub const I32: Type = Type::Int(32);

/// Of a scalar, or of a vector's lane.
pub fn bits(ty: &Type) -> u32 {
    match ty.scalar() {
        Type::Int(bits) => *bits,
        Type::Half | Type::BFloat => 16,
        Type::Float => 32,
        _ => 64,
    }
}

pub fn lanes(ty: &Type) -> Option<u32> {
    match ty {
        Type::Vector(lanes, _) => Some(*lanes),
        _ => None,
    }
}

/// With the shape of `ty`.
pub fn like(ty: &Type, lane: Type) -> Type {
    shaped(lanes(ty), lane)
}

/// The type that holds `ty` in memory with no bit of padding, which IR leaves open.
pub fn stored(ty: &Type) -> Type {
    match ty.scalar() {
        Type::Int(bits) => like(ty, Type::Int(bits.next_power_of_two().max(8))),
        _ => ty.clone(),
    }
}

pub fn bytes(ty: &Type) -> u32 {
    bits(&stored(ty)) / 8 * lanes(ty).unwrap_or(1)
}

/// As an overloaded intrinsic's name has it.
pub fn suffix(ty: &Type) -> String {
    match ty {
        Type::Vector(lanes, lane) => format!("v{lanes}{}", suffix(lane)),
        Type::BFloat => "bf16".into(),
        Type::Int(bits) => format!("i{bits}"),
        _ => format!("f{}", bits(ty)),
    }
}

pub fn members(ty: &Type) -> Vec<Type> {
    match ty {
        Type::Struct(fields) | Type::Packed(fields) => fields.clone(),
        Type::Array(length, one) => vec![(**one).clone(); *length as usize],
        _ => Vec::new(),
    }
}

/// Whether `test` holds of one of the scalars and vectors that `ty` is made of.
pub fn has_part(ty: &Type, test: fn(&Type) -> bool) -> bool {
    match &members(ty)[..] {
        [] => test(ty),
        all => all.iter().any(|member| has_part(member, test)),
    }
}

pub fn integer_bits(rng: &mut Rng, bits: u32) -> u128 {
    let power = 1u128 << rng.u32(..bits);
    let edges =
        [0, 1, u128::MAX, power, power - 1, !power + 1, 1 << (bits - 1), low_bits(bits - 1)];
    let value = match rng.u32(..4) {
        0 => rng.choice(edges).unwrap(),
        1 => rng.i128(-20..100) as u128,
        _ => rng.u128(..),
    };
    value & low_bits(bits)
}

fn fraction_bits(ty: &Type) -> u32 {
    match ty {
        Type::Half => 10,
        Type::BFloat => 7,
        Type::Float => 23,
        _ => 52,
    }
}

/// Mostly near 1, where sums round and conversions are in range. A NaN is quiet, since IR lets an
/// operation take a signalling one for either kind.
pub fn float_bits(rng: &mut Rng, ty: &Type) -> u128 {
    let (width, length) = (bits(ty), fraction_bits(ty));
    let top = low_bits(width - 1 - length);
    let (any, kept) = (rng.u128(..) & low_bits(length), rng.u32(..=length));
    let (exponent, fraction) = match rng.u32(..24) {
        0 => (0, 0),
        1 => (0, any >> kept),
        2 => (top, 0),
        3 => (top, 1 << (length - 1)),
        4 => (top - 1, low_bits(length)),
        5..8 => (rng.u128(1..top), any),
        8..14 => (top / 2 - 2 + rng.u128(..8), any >> (length - 3) << (length - 3)),
        _ => (top / 2 - 6 + rng.u128(..20), any >> kept << kept),
    };
    u128::from(rng.bool()) << (width - 1) | exponent << length | fraction
}

fn listed(types: Vec<Type>, mut member: impl FnMut(&Type) -> String) -> String {
    let members: Vec<_> = types.iter().map(|ty| format!("{ty} {}", member(ty))).collect();
    members.join(", ")
}

/// `scalar` in every lane.
pub fn splat(ty: &Type, scalar: impl ToString) -> String {
    match lanes(ty) {
        Some(lanes) => {
            let lanes = vec![ty.scalar().clone(); lanes as usize];
            format!("<{}>", listed(lanes, |_| scalar.to_string()))
        }
        None => scalar.to_string(),
    }
}

pub fn constant(rng: &mut Rng, ty: &Type) -> String {
    let mut of = |types| listed(types, |ty| constant(rng, ty));
    match ty {
        Type::Vector(lanes, lane) => format!("<{}>", of(vec![(**lane).clone(); *lanes as usize])),
        Type::Array(..) => format!("[{}]", of(members(ty))),
        Type::Struct(_) => format!("{{ {} }}", of(members(ty))),
        Type::Packed(_) => format!("<{{ {} }}>", of(members(ty))),
        Type::Int(bits) => integer_bits(rng, *bits).to_string(),
        Type::Half => format!("0xH{:04X}", float_bits(rng, ty)),
        Type::BFloat => format!("0xR{:04X}", float_bits(rng, ty)),
        Type::Float => {
            format!("0x{:016X}", f64::from(f32::from_bits(float_bits(rng, ty) as u32)).to_bits())
        }
        _ => format!("0x{:016X}", float_bits(rng, ty)),
    }
}

/// The types that one kernel uses. They are few, so that one operation feeds the next.
pub struct Palette {
    integers: Vec<Type>,
    floats: Vec<Type>,
    lanes: u32,
}

impl Palette {
    pub fn new(rng: &mut Rng, has_bfloat: bool) -> Self {
        let mut integer = || match rng.u32(..12) {
            0 | 1 => rng.u32(2..64),
            2 => rng.u32(65..128),
            _ => rng.choice([1, 8, 8, 16, 16, 32, 32, 64, 64, 128]).unwrap(),
        };
        let integers = (0..3).map(|_| Type::Int(integer())).collect();
        let formats = [Type::Half, Type::Float, Type::Double, Type::BFloat];
        let formats = &formats[..3 + usize::from(has_bfloat)];
        let floats = (0..2).map(|_| rng.choice(formats).unwrap().clone()).collect();
        Self { integers, floats, lanes: rng.choice([2, 2, 2, 3, 4, 4, 8]).unwrap() }
    }

    pub fn avoid_three_bits(&mut self) {
        if self.lanes == 3 && self.integers.contains(&I1) {
            self.lanes = 4;
        }
    }

    pub fn integer_lane(&self, rng: &mut Rng) -> Type {
        rng.choice(&self.integers).unwrap().clone()
    }

    pub fn float_lane(&self, rng: &mut Rng) -> Type {
        rng.choice(&self.floats).unwrap().clone()
    }

    pub fn scalar(&self, rng: &mut Rng) -> Type {
        if rng.bool() { self.integer_lane(rng) } else { self.float_lane(rng) }
    }

    /// With fewer lanes if they are wide.
    pub fn vector_of(&self, lane: Type) -> Type {
        Type::Vector(self.lanes.min(MOST_BYTES / bytes(&lane)), Box::new(lane))
    }

    pub fn now_and_then_a_vector(&self, rng: &mut Rng, lane: Type) -> Type {
        if rng.u32(..4) == 0 { self.vector_of(lane) } else { lane }
    }

    /// A scalar or a vector.
    pub fn plain(&self, rng: &mut Rng) -> Type {
        let lane = self.scalar(rng);
        self.now_and_then_a_vector(rng, lane)
    }

    /// Its members have no bits of padding.
    pub fn aggregate(&self, rng: &mut Rng) -> Type {
        let member = |rng: &mut Rng| match rng.u32(..8) {
            0 => self.aggregate(rng),
            _ => stored(&self.plain(rng)),
        };
        match rng.u32(..3) {
            0 => Type::Array(rng.u64(1..4), Box::new(member(rng))),
            _ => Type::Struct((0..rng.u32(1..4)).map(|_| member(rng)).collect()),
        }
    }

    pub fn any(&self, rng: &mut Rng) -> Type {
        if rng.u32(..4) == 0 { self.aggregate(rng) } else { self.plain(rng) }
    }
}
