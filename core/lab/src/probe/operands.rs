//! What an operand is to its instruction, and a value for it with which the instruction runs.

use llvm_ir_parser::Type;
use ptx_explorer_launch::{
    Element, Fill, Number,
    tensor_map::{Mode, TensorMap},
};

/// The bytes of the box of [`tensor_map`].
pub const BOX_BYTES: u64 = 64;
pub const WARP_WIDE: [&str; 13] = [
    "shfl",
    "vote",
    "match",
    "redux",
    "elect",
    "activemask",
    "ldmatrix",
    "stmatrix",
    "movmatrix",
    "mma",
    "wgmma",
    "bar.",
    "barrier.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Global,
    Shared,
    Barrier,
    Map,
}

/// The type of a buffer's elements, and how many of them make one value.
pub fn elements(ty: &Type) -> Result<(Element, u64), String> {
    let element = match ty.scalar() {
        Type::Int(1 | 8) => Element::U8,
        Type::Int(16) => Element::I16,
        Type::Int(32) => Element::I32,
        Type::Int(64) | Type::Ptr(_) => Element::I64,
        Type::Half => Element::F16,
        Type::BFloat => Element::Bf16,
        Type::Float => Element::F32,
        Type::Double => Element::F64,
        _ => return Err(format!("a value of type `{ty}` cannot be given")),
    };
    Ok((element, if let Type::Vector(lanes, _) = ty { (*lanes).into() } else { 1 }))
}

pub fn fill(text: &str, each: u64, lanes: u32) -> Fill {
    let text: String = text.split_whitespace().collect();
    let number = |text: &str| {
        // The page's JavaScript would round a long number, and drop the sign of a zero.
        let plain = text.parse().ok().filter(|_| text.len() < 16 && !text.starts_with("-0"));
        plain.map_or_else(|| Number::Spelt(text.into()), Number::Plain)
    };
    let ramp = text.strip_prefix("lane").and_then(|rest| {
        let (step, start) = rest.split_once('+').unwrap_or((rest, "0"));
        let step = if step.is_empty() { "1" } else { step.strip_prefix('*')? };
        step.parse::<f64>().ok().zip(start.parse::<f64>().ok())
    });
    Fill::List(match ramp {
        Some((step, start)) => {
            let value = |at: u64| number(&(start + step * (at / each) as f64).to_string());
            (0..each * u64::from(lanes)).map(value).collect()
        }
        None => text.replace("true", "1").replace("false", "0").split(',').map(number).collect(),
    })
}

/// What an operand is to the PTX. `lines` names its registers `%op0` and so on.
pub fn role(ty: &Type, position: usize, lines: &str) -> Role {
    let Type::Ptr(space) = ty else { return Role::Value };
    let (address, mentions) = (format!("[%op{position}]"), |word| lines.contains(word));
    let is_last_address = lines.rfind('[').is_some_and(|at| lines[at..].starts_with(&address));
    if lines.contains(&format!("[%op{position}, {{")) || mentions("tensormap") {
        Role::Map
    } else if mentions("mbarrier") && is_last_address {
        Role::Barrier
    } else if matches!(space, 3 | 7) || ["matrix", "mapa", "getctarank"].into_iter().any(mentions) {
        Role::Shared
    } else {
        Role::Global
    }
}

pub fn default_value(name: &str, ty: &Type, role: Role, position: usize, lines: &str) -> String {
    let mentions = |word| lines.contains(word);
    let is_in = |open: char, close: char| {
        let before = lines.split_once(&format!("%op{position}")).map_or("", |(before, _)| before);
        before.rfind(open) > before.rfind(close)
    };
    match name {
        _ if role != Role::Value => {
            if mentions("matrix") {
                "lane*16"
            } else {
                "0"
            }
        }
        _ if name.contains("mask") && mentions("cp.") => "1",
        _ if name.contains("mask")
            && mentions(".sync")
            && lines.contains(&format!("%op{position};")) =>
        {
            "0xffffffff"
        }
        _ if mentions("cp.") && (is_in('{', '}') || name.contains("hint")) => "0",
        _ if mentions("cp.async") && !mentions("bulk") => "4",
        _ if mentions("cp.") || mentions("st.bulk") || mentions("_tx") => "64",
        _ if mentions("mapa") || mentions("_wait") || name.contains("hint") => "0",
        _ if mentions("mbarrier") => "1",
        _ if *ty == Type::Int(1) => "1, 0, 0",
        _ if lines.starts_with("bar") => {
            if position == 0 {
                "0"
            } else {
                "32"
            }
        }
        _ if mentions("shfl") && lines.contains(&format!("%op{position}, %op0;")) => {
            if mentions(".up") { "0" } else { "31" }
        }
        _ if mentions("shfl") && position > 1 => "1",
        _ if mentions("match") => "1, 2, 3",
        _ if mentions("mma") => "1",
        _ if WARP_WIDE.iter().any(|word| lines.starts_with(word)) => "lane",
        _ if ty.scalar().is_float() => ["1.5", "2.25", "-0.5"][position % 3],
        _ => ["7", "3", "2"][position % 3],
    }
    .into()
}

pub fn tensor_map(buffer: &str, lines: &str) -> TensorMap {
    let rank = (1..=5).find(|rank| lines.contains(&format!(".{rank}d."))).unwrap_or(1);
    let sides =
        |first: u64, second: u64, rest: u64| [first, second, rest, rest, rest][..rank].to_vec();
    let map =
        TensorMap { buffer: Some(buffer.into()), dims: sides(16, 2, 2), ..TensorMap::default() };
    match lines.contains("im2col") {
        true => TensorMap {
            mode: Mode::Im2col,
            lower: vec![0; rank - 2],
            upper: vec![0; rank - 2],
            channels: 8,
            pixels: 2,
            ..map
        },
        false => TensorMap { box_dims: sides(if rank == 1 { 16 } else { 8 }, 2, 1), ..map },
    }
}
