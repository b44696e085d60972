//! The SASS that an instruction was measured to become.

use crate::{
    grammar::Grammar,
    nearest::{differing, moved_into},
};
use ptx_explorer_measured::grammar::Entry;
use ptx_explorer_ptx::Sm;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sass<'g> {
    /// The name that was compiled, if that is not the one that was asked about but the nearest.
    pub instead: Option<String>,
    /// One sm of each generation that has the form, ascending, with the opcodes there. Each opcode
    /// stands once. There are none if it becomes no code, and `None` if ptxas fails to compile it.
    pub becomes: Vec<(Sm, Option<Vec<&'g str>>)>,
}

/// Of a valid pick, with its first list of operands and those in registers.
pub fn sass<'g>(grammar: &'g Grammar, entry: &Entry, pick: &[u8]) -> Option<Sass<'g>> {
    let all = grammar.sass_entry(&entry.name)?.compiled.iter();
    let forms = all.flat_map(|compiled| compiled.forms.iter().map(move |form| (compiled, form)));
    // The later parts are the types and shapes, which decide more than the hints before them.
    let (compiled, form) = forms.min_by_key(|(_, form)| {
        let differing: Vec<usize> = differing(form, pick).collect();
        (differing.len(), differing.last().copied())
    })?;
    let mut becomes = Vec::new();
    for (sms, opcodes) in &compiled.becomes {
        let opcodes = opcodes.as_ref().map(|text| text.split_whitespace().collect::<Vec<_>>());
        becomes.extend(sms.iter().map(|&sm| (sm, opcodes.clone())));
    }
    becomes.sort();
    let instead = (!form.has(pick)).then(|| entry.spell(&moved_into(form, pick)));
    Some(Sass { instead, becomes })
}
