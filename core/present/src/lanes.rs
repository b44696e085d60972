//! What one call of an intrinsic gave, lane by lane.

use crate::sheet::number;
use ptx_explorer_lab::probe::Probe;
use ptx_explorer_launch::{Element, RunResult};

pub struct Column {
    pub name: String,
    pub is_result: bool,
    /// For each lane.
    pub values: Vec<Value>,
}

/// The elements of a vector have commas between them.
#[derive(Debug, PartialEq, Eq)]
pub struct Value {
    pub decimal: String,
    pub hex: String,
    /// A float's as sign, exponent and fraction; an integer's in bytes.
    pub bits: String,
}

fn bits(element: Element, bytes: &[u8]) -> String {
    let each: Vec<_> = bytes.iter().rev().map(|byte| format!("{byte:08b}")).collect();
    let exponent = match element {
        Element::F16 => 5,
        Element::Bf16 | Element::F32 => 8,
        Element::F64 => 11,
        _ => return each.join(" "),
    };
    let all = each.concat();
    format!("{} {} {}", &all[..1], &all[1..=exponent], &all[exponent + 1..])
}

fn value(element: Element, bytes: &[u8]) -> Value {
    let listed = |show: &dyn Fn(&[u8]) -> String| {
        bytes.chunks_exact(element.bytes()).map(show).collect::<Vec<_>>().join(", ")
    };
    let whole = |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    Value {
        decimal: listed(&|one| number(element, one)),
        hex: listed(&|one| format!("{:#x}", whole(one))),
        bits: listed(&|one| bits(element, one)),
    }
}

/// The results come first, since an instruction may have a dozen operands.
pub fn columns(probe: &Probe, result: &RunResult) -> Vec<Column> {
    let column = |name: &String| {
        let (element, bytes) =
            (probe.launch.buffers.get(name)?.element(), &result.buffers.get(name)?.0);
        let lanes = bytes.chunks((bytes.len() / probe.lanes as usize).max(1));
        Some(Column {
            name: name.clone(),
            is_result: probe.inputs.iter().all(|input| input.name != *name),
            values: lanes.map(|lane| value(element, lane)).collect(),
        })
    };
    let (results, operands): (Vec<_>, Vec<_>) =
        probe.columns.iter().filter_map(column).partition(|one| one.is_result);
    results.into_iter().chain(operands).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shown_in_its_fields() {
        let Value { decimal, hex, bits } = value(Element::F16, &[0x00, 0x3e, 0x00, 0xc0]);
        assert_eq!(
            [decimal, hex, bits],
            ["1.5, -2", "0x3e00, 0xc000", "0 01111 1000000000, 1 10000 0000000000"]
        );
        assert_eq!(value(Element::I16, &[0xfe, 0xff]).bits, "11111111 11111110");
    }
}
