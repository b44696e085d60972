//! Takes the calling convention out of the PTX of a [`Call`]'s function, and binds what is left
//! to the call's operands and result.

mod classes;
mod construct;
mod convention;
mod layout;

use crate::call::{Argument, Call};
use classes::Classes;
use convention::{Bindings, Place};
use ptx_explorer_measured::{Slot, Template};
use ptx_explorer_ptx::{Function, Opcode, Operand, OwnedStatement, Statement};
use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Extracted {
    pub template: Template,
    /// One word for each operand: its register's width, or `-`.
    pub registers: String,
    /// The operand or constant that the result is, where no instruction computes it.
    pub result_is: Option<String>,
}

/// The first function that `function` calls. A probe defines none, so it is an external one.
pub fn external_callee(function: &Function<'_>) -> Option<String> {
    let call = function
        .instructions()
        .find(|one| one.name.opcode == Opcode::Call && one.guard.is_none())?;
    call.operands.iter().find_map(Operand::word).map(str::to_owned)
}

pub fn extract(function: &Function<'_>, call: &Call<'_>) -> Extracted {
    let mut extracted = from_body(&function.body, call);
    if call.signature.pattern.is_some() {
        extracted.template = construct::steady(extracted.template, function.name);
    }
    if call.is_kernel_property() {
        extracted.template.0.splice(0..0, construct::header(function));
    }
    extracted
}

fn from_body(body: &[Statement<'_>], call: &Call<'_>) -> Extracted {
    let mut classes = Classes::default();
    let code: Vec<_> =
        body.iter().filter(|line| classes.declare(line).is_none() && line.text != "ret;").collect();
    let in_register = |&position: &usize| call.operands[position].1 == Argument::Register;
    let parameters: Vec<usize> = (0..call.operands.len()).filter(in_register).collect();

    // A lone `mov` is the call itself, as for `move.i32` or a bit cast. In a loop, a `mov` carries a
    // value round.
    let branches = code.iter().any(|line| line.is_label());
    let mut bindings = Bindings::find(&code, call, &parameters, &classes, !branches);
    if bindings.kept.is_empty() {
        bindings = Bindings::find(&code, call, &parameters, &classes, false);
    }

    let used: Vec<&str> = bindings.kept.iter().flat_map(|line| line.registers()).collect();
    let result_offsets: HashSet<usize> =
        used.iter().filter_map(|r| bindings.results.get(r)).map(|place| place.offset).collect();
    let operand_slot = |&(position, place): &(usize, Place)| {
        let split = place.offset > 0 || layout::is_split(&call.operands[position].0, place.size);
        Slot::Operand { position, part: split.then(|| place.offset / place.size.max(1)) }
    };

    let mut widths = vec!["-"; call.operands.len()];
    let mut slots: HashMap<&str, Slot> = HashMap::new();
    let mut temporaries = 0..;
    for register in used {
        let Some(width) = classes.width(register) else { continue };
        slots.entry(register).or_insert_with(|| {
            if let Some(operand) = bindings.operands.get(register) {
                widths[operand.0] = width;
                operand_slot(operand)
            } else if let Some(place) = bindings.results.get(register) {
                let rank = result_offsets.iter().filter(|&&offset| offset < place.offset).count();
                Slot::Result { part: (result_offsets.len() > 1).then_some(rank) }
            } else {
                Slot::Temporary(temporaries.next().unwrap_or_default())
            }
        });
    }
    let rename = |register: &str| slots.get(register).map(Slot::to_string);
    let passed = |text: &str| match bindings.operands.get(text) {
        Some(operand) => operand_slot(operand).to_string(),
        None => text.to_owned(),
    };
    let lines =
        bindings.kept.iter().map(|line| OwnedStatement::new(line.text).with_registers(rename));
    Extracted {
        template: Template(lines.collect()),
        registers: widths.join(" "),
        result_is: bindings.passed.filter(|_| result_offsets.is_empty()).map(passed),
    }
}
