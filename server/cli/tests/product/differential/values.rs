//! Random types and constants. They share nothing with the survey's lists.

use fastrand::Rng;
use llvm_ir_parser::Type;

pub fn word<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

pub fn integer(rng: &mut Rng) -> Type {
    Type::Int(match rng.u32(..10) {
        0 => rng.u32(2..64),
        1 => rng.u32(65..=300),
        2 => 8 * rng.u32(1..=40),
        _ => rng.choice([1, 8, 16, 32, 64, 128, 128, 256]).unwrap(),
    })
}

pub fn float(rng: &mut Rng) -> Type {
    let names = if rng.u32(..8) == 0 {
        "fp128 fp128 x86_fp80 ppc_fp128"
    } else {
        "half bfloat bfloat float double"
    };
    word(rng, names).parse().unwrap()
}

pub fn pointer(rng: &mut Rng) -> Type {
    Type::Ptr(rng.choice([0, 0, 0, 1, 1, 3, 3, 4, 5, 7, 2, 9, 101]).unwrap())
}

pub fn scalar(rng: &mut Rng) -> Type {
    match rng.u32(..7) {
        0 => pointer(rng),
        1..4 => integer(rng),
        _ => float(rng),
    }
}

pub fn some_lanes(rng: &mut Rng) -> u32 {
    rng.choice([1, 2, 2, 2, 3, 4, 4, 5, 8, 16]).unwrap()
}

/// `None` is a scalar.
pub fn lanes(rng: &mut Rng) -> Option<u32> {
    (rng.u32(..3) == 0).then(|| some_lanes(rng))
}

pub fn shaped(lanes: Option<u32>, element: Type) -> Type {
    match lanes {
        Some(lanes) => Type::Vector(lanes, Box::new(element)),
        None => element,
    }
}

pub fn value(rng: &mut Rng) -> Type {
    shaped(lanes(rng), scalar(rng))
}

pub fn aggregate(rng: &mut Rng) -> Type {
    let member = |rng: &mut Rng| if rng.u32(..8) == 0 { aggregate(rng) } else { value(rng) };
    let fields = |rng: &mut Rng| (0..rng.u32(1..4)).map(|_| member(rng)).collect();
    match rng.u32(..5) {
        0 => Type::Packed(fields(rng)),
        1 | 2 => Type::Struct(fields(rng)),
        _ => Type::Array(rng.u64(1..5), Box::new(member(rng))),
    }
}

pub fn any(rng: &mut Rng) -> Type {
    if rng.u32(..5) == 0 { aggregate(rng) } else { value(rng) }
}

pub fn constant(rng: &mut Rng, ty: &Type) -> String {
    let mut listed = |types: &[Type]| {
        let members = types.iter().map(|ty| format!("{ty} {}", constant(rng, ty)));
        members.collect::<Vec<_>>().join(", ")
    };
    match ty {
        Type::Vector(lanes, lane) => {
            format!("<{}>", listed(&vec![(**lane).clone(); *lanes as usize]))
        }
        Type::Array(length, one) => {
            format!("[{}]", listed(&vec![(**one).clone(); *length as usize]))
        }
        Type::Struct(fields) => format!("{{ {} }}", listed(fields)),
        Type::Packed(fields) => format!("<{{ {} }}>", listed(fields)),
        Type::Ptr(_) => "null".into(),
        Type::Int(..8) => word(rng, "0 1 -1").into(),
        Type::Int(_) => word(rng, "0 1 2 -1 3 5 6 8 10 11 13 -9 100").into(),
        Type::Other(name) if name == "fp128" => {
            format!("0xL0000000000000000{}00000000000", word(rng, "00000 3FFF0 40008 C0014"))
        }
        Type::Other(name) if name == "x86_fp80" => {
            format!("0xK{}00000000000000", word(rng, "000000 3FFF80 4000C0"))
        }
        Type::Other(_) => format!("0xM{}0000000000000000000000000000", word(rng, "3FF0 4008")),
        _ => word(rng, "0.0 1.0 2.0 -1.0 0.5 1.5 3.0 -2.5 10.0").into(),
    }
}
