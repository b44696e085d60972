//! Static shared and constant memory and a kernel's parameters, against the limits of the target.

use super::{
    needs::{Condition, Need},
    reader::Reader,
    symbol::{Linkage, Variable},
};
use crate::finding::Finding;
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_source::Code;
use std::collections::HashSet;

/// Adding a kernel's shared memory up costs as much as all that it calls.
const KERNELS_ADDED_UP: usize = 500;

struct Use<'a> {
    space: &'static str,
    bytes: u64,
    /// Such as "the kernel `k` uses".
    user: String,
    largest: Variable<'a>,
}

impl<'a> Use<'a> {
    /// Only parameters are sure to lie in the order of the text, so only they count with their padding.
    fn of(
        space: &'static str,
        user: impl FnOnce() -> String,
        all: &[Variable<'a>],
    ) -> Option<Self> {
        let add = |total: u64, one: &Variable<'_>| {
            let start =
                total.checked_next_multiple_of(one.aligned_to()).filter(|_| space == "param");
            start.unwrap_or(total).saturating_add(one.bytes())
        };
        let largest = *all.iter().rev().max_by_key(|one| one.bytes())?;
        Some(Self { space, bytes: all.iter().fold(0, add), user: user(), largest })
    }
}

/// Those of the kernel and of all that it calls, each once.
fn shared_variables<'a>(reader: &Reader<'a>, kernel: usize) -> Vec<Variable<'a>> {
    let (mut waiting, mut visited) = (vec![kernel], HashSet::from([kernel]));
    let (mut all, mut counted) = (Vec::new(), HashSet::new());
    while let Some(function) = waiting.pop().map(|at| &reader.functions[at]) {
        waiting.extend(function.callees.iter().filter(|&&callee| visited.insert(callee)));
        let own = function.shared.iter().filter(|one| one.linkage != Some(Linkage::Extern));
        all.extend(own.filter(|one| counted.insert(one.name.as_ptr())));
    }
    all
}

fn report(reader: &mut Reader<'_>, Use { space, bytes, user, largest }: &Use<'_>) -> Option<()> {
    let (cell, grammar) = (reader.aim.cell?, reader.grammar);
    let limit = grammar.limit(space, cell).filter(|limit| bytes > limit)?;
    let message = format!(
        "{user} {bytes} bytes of static `.{space}` memory, and {} with PTX {} allows {limit}; `{}` has {}",
        cell.sm,
        cell.ptx,
        demangled(largest.name),
        largest.bytes()
    );
    let help = match *space {
        "shared" => {
            "More must be dynamic: declare `.extern .shared .b8 name[];`, and give its size at launch."
        }
        _ => "Keep large data in global memory.",
    };
    let mut finding =
        reader.at.error(Code::StaticMemory, largest.name, message).help(help.to_owned());
    let is_enough = |other: &_| Condition::Memory(space, *bytes).holds(grammar, *other);
    if let Some(other) = grammar.targets.cells().filter(|other| *other > cell).find(is_enough) {
        finding.target = Some(reader.aim.target(other));
    }
    reader.report(finding);
    Some(())
}

pub fn check(reader: &mut Reader<'_>) {
    let mut uses = Vec::from_iter(Use::of("const", || "this module has".into(), &reader.constants));
    let has_shared = reader.functions.iter().any(|one| !one.shared.is_empty());
    let kernels =
        reader.functions.iter().enumerate().filter(|(_, one)| one.is_kernel && one.is_defined);
    for (number, (at, kernel)) in kernels.clone().enumerate() {
        let user = || format!("the kernel `{}` uses", demangled(kernel.name));
        uses.extend(
            kernel.signature.as_ref().and_then(|one| Use::of("param", user, &one.parameters)),
        );
        let is_followed = has_shared && (number < KERNELS_ADDED_UP || kernel.callees.is_empty());
        uses.extend(
            is_followed.then(|| Use::of("shared", user, &shared_variables(reader, at))).flatten(),
        );
    }
    if has_shared && kernels.skip(KERNELS_ADDED_UP).any(|(_, one)| !one.callees.is_empty()) {
        let message = format!(
            "after {KERNELS_ADDED_UP} kernels, shared memory was not added up for those that make calls"
        );
        reader.report(Finding::note(Code::NotMeasured, message));
    }
    for space in ["shared", "const", "param"] {
        let most = uses.iter().filter(|one| one.space == space).max_by_key(|one| one.bytes);
        reader.needs.extend(most.map(|one| Need {
            condition: Condition::Memory(space, one.bytes),
            what: format!("{} bytes of static `.{space}` memory", one.bytes),
            span: reader.at.span(one.largest.name),
        }));
    }
    for one in &uses {
        report(reader, one);
    }
}
