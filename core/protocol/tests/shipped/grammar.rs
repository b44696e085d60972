//! The grammar and the releases were measured apart, and must agree on what ptxas takes.

use crate::data::{RELEASES, release};
use ptx_explorer_grammar::{Binding, judge, shipped};
use ptx_explorer_measured::Cell;
use std::collections::{BTreeSet, HashSet};

#[test]
fn the_grammar_has_every_instruction_that_an_intrinsic_becomes_on_the_targets_that_take_it() {
    let (grammar, mut seen, mut faults) = (shipped(), HashSet::new(), BTreeSet::new());
    for release in RELEASES.rev().map(release) {
        for intrinsic in release.nvvm() {
            for (at, variant) in intrinsic.lowering.variants.iter().enumerate() {
                let Some(verdicts) = intrinsic.assembly.of_variant(at) else { continue };
                for form in
                    variant.forms.iter().filter(|form| seen.insert((&form.ptx, &verdicts.accepts)))
                {
                    let is_taken = |cell: &Cell| {
                        verdicts.accepts.contains(*cell)
                            && intrinsic.lowering.supports[form.on].contains(*cell)
                    };
                    let cells: Vec<Cell> = release.targets.cells().filter(is_taken).collect();
                    for line in form.ptx.0.iter().filter(|_| !cells.is_empty()) {
                        let statement = line.parse();
                        let judgement = judge(
                            grammar,
                            &statement,
                            &|_| Binding::Unknown,
                            cells.first().copied(),
                        );
                        let lacks = |cell: &&Cell| {
                            grammar.judges(**cell)
                                && judgement.requires.iter().any(|one| !one.on.contains(**cell))
                        };
                        faults.extend(
                            cells.iter().find(lacks).map(|cell| format!("{statement} on {cell:?}")),
                        );
                        faults.extend(
                            judgement.fault.map(|fault| format!("{statement} {}", fault.message)),
                        );
                        faults.extend(
                            judgement
                                .untried
                                .or(judgement.ignored)
                                .map(|word| format!("{statement} {word}")),
                        );
                    }
                }
            }
        }
    }
    assert!(seen.len() > 3000);
    assert!(faults.is_empty(), "{faults:#?}");
}
