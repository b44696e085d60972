//! Whether the driver can tell how much stack a module's kernels need.

use petgraph::{algo::toposort, graphmap::DiGraphMap};
use ptx_explorer_ptx::{Module, Opcode, Operand, StatementKind};
use std::collections::HashSet;

/// It cannot with recursion, a call through a pointer or a dynamic `alloca`.
pub fn has_unbounded_stack(ptx: &str) -> bool {
    let module = Module::parse(ptx);
    let defined: HashSet<_> = module.functions.iter().map(|function| function.name).collect();
    let mut calls = DiGraphMap::<&str, ()>::new();
    for function in &module.functions {
        for statement in &function.body {
            match &statement.kind {
                StatementKind::Directive(one)
                    if matches!(one.name, ".callprototype" | ".calltargets") =>
                {
                    return true;
                }
                StatementKind::Instruction(one) if one.name.opcode == Opcode::Alloca => {
                    return true;
                }
                StatementKind::Instruction(one) => {
                    let words = one.operands.iter().flat_map(Operand::words);
                    for callee in words.filter(|word| defined.contains(word)) {
                        calls.add_edge(function.name, callee, ());
                    }
                }
                _ => {}
            }
        }
    }
    toposort(&calls, None).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stack_whose_depth_is_not_in_the_text_is_unbounded() {
        let with = |body: &str| {
            has_unbounded_stack(&format!(
                ".func g() {{ {body} }} .func f() {{ call.uni g, (); }} .entry k() {{ call.uni f, (); }}"
            ))
        };
        assert!(!with(".local .b8 depot[4096]; call.uni vprintf, (a, b); // f"));
        assert!(with("call.uni f, ();"));
        assert!(with("call.uni g, ();"));
        assert!(with("alloca.u64 %rd1, %rd2, 16;"));
        assert!(with("p: .callprototype ()_ (); call %rd1, (), p;"));
    }
}
