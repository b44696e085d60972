//! Which surveyed types stand for one that was not tried itself.
//!
//! LLVM widens an integer to the next power of two and splits a long vector, so types that it treats
//! alike go together: `i37` as `i33`, or else as `i48`, and `<7 x half>` as `<3 x half>`.

use llvm_ir_parser::Type;

/// No type stands for a wider one.
const WIDEST_INTEGER: u32 = 1024;
const MOST_LANES: u32 = 256;

/// The spaces that the survey tries by themselves. It lets 10 and 11 stand for all others.
const SPACES: [u32; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 101];

fn integers(bits: u32) -> Vec<u32> {
    // Of the widths between two powers of two: one of odd bits, one of odd bytes, one of even bytes.
    let [odd, bytes, even] = match bits {
        1 | 8 | 16 | 32 | 64 | 128 | 256 => return vec![bits],
        2..8 => return vec![bits, 4],
        9..16 => return vec![12, 24],
        17..32 => [17, 24, 24],
        33..64 => [33, 40, 48],
        65..128 => [67, 72, 96],
        512 | WIDEST_INTEGER => return vec![512, 256],
        129..WIDEST_INTEGER => [131, 136, 192],
        _ => return Vec::new(),
    };
    let nearest = match bits.trailing_zeros() {
        // LLVM has faults of its own for a last piece of one bit.
        _ if bits == 65 => bits,
        _ if bits % 128 == 1 => 129,
        ..3 => odd,
        3 => bytes,
        _ => even,
    };
    [nearest, even].into_iter().chain((bits > 128).then_some(256)).collect()
}

fn elements(ty: &Type) -> Vec<Type> {
    match *ty {
        Type::Int(bits) => integers(bits).into_iter().map(Type::Int).collect(),
        Type::Ptr(space @ (4 | 5 | 7)) => vec![Type::Ptr(space), Type::Ptr(3), Type::Ptr(0)],
        Type::Ptr(space @ (2 | 6)) => vec![Type::Ptr(space), Type::Ptr(10)],
        Type::Ptr(space) if SPACES.contains(&space) => vec![Type::Ptr(space), Type::Ptr(0)],
        Type::Ptr(_) => vec![Type::Ptr(10), Type::Ptr(11), Type::Ptr(0)],
        _ => vec![ty.clone()],
    }
}

/// `None` is a scalar.
fn lane_counts(lanes: Option<u32>) -> Vec<Option<u32>> {
    let counts = match lanes {
        None => return vec![None],
        Some(1) => return vec![Some(1), None],
        Some(lanes) if lanes > MOST_LANES => Vec::new(),
        Some(lanes) if lanes.is_power_of_two() => {
            (1..=lanes.ilog2()).rev().map(|n| 1 << n).collect()
        }
        Some(3) => vec![3, 2],
        Some(lanes) => vec![5 + (lanes + 1) % 2, 3, 2],
    };
    counts.into_iter().map(Some).collect()
}

/// LLVM's faults with vectors of such lanes follow no pattern.
fn has_odd_lanes(ty: &Type) -> bool {
    matches!((ty, ty.scalar()), (Type::Vector(..), Type::Int(bits)) if ![1, 8, 16, 32, 64].contains(bits))
}

/// As the registry spells them, the nearest first. Vectors change their lanes together, so where
/// those differ the types stand only for themselves.
pub fn of(types: &[Type]) -> Vec<String> {
    let mut vectors = types.iter().filter_map(Type::lanes);
    let first = vectors.next();
    if vectors.any(|other| Some(other) != first) || types.iter().any(has_odd_lanes) {
        return vec![exactly(types)];
    }
    let mut all = Vec::new();
    for count in lane_counts(first) {
        let mut lists = vec![Vec::new()];
        for ty in types {
            let shaped = |element: Type| match count.filter(|_| ty.lanes().is_some()) {
                Some(count) => Type::Vector(count, Box::new(element)),
                None => element,
            };
            let choices: Vec<_> = elements(ty.scalar()).into_iter().map(shaped).collect();
            let longer = |list: &Vec<Type>| -> Vec<Vec<Type>> {
                choices.iter().map(|one| [&list[..], std::slice::from_ref(one)].concat()).collect()
            };
            lists = lists.iter().flat_map(longer).collect();
        }
        all.extend(lists.iter().map(|list| exactly(list)));
    }
    all
}

pub fn exactly(types: &[Type]) -> String {
    types.iter().map(Type::mangled).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    fn of(types: &[&str]) -> String {
        super::of(&types.iter().map(|ty| ty.parse().unwrap()).collect::<Vec<_>>()).join(" ")
    }

    #[test]
    fn the_nearest_type_comes_first_and_a_huge_one_has_none() {
        assert_eq!(of(&["i37"]), "i33 i48");
        assert_eq!(of(&["<7 x half>", "<7 x i8>"]), "v5f16.v5i8 v3f16.v3i8 v2f16.v2i8");
        assert_eq!(of(&["<8 x float>", "i32"]), "v8f32.i32 v4f32.i32 v2f32.i32");
        assert_eq!(of(&["<4 x i5>"]), "v4i5");
        assert_eq!(of(&["i4096"]), "");
        assert_eq!(of(&["<1000 x i8>"]), "");
    }
}
