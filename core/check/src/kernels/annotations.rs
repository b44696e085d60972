//! Reads `!nvvm.annotations`, and adds to it.

use crate::{SafeFix, context::Context, finding::Repair};
use llvm_ir_parser::tree::{Field, Function, Metadata, Module};
use ptx_explorer_source::Edit;
use std::{borrow::Cow, collections::HashMap};

const LIST: &str = "nvvm.annotations";

/// A key, and the field that holds its value.
pub type Pair<'a> = (Cow<'a, str>, &'a Field<'a>);

pub struct Annotations<'a> {
    by_function: HashMap<Cow<'a, str>, Vec<Pair<'a>>>,
    /// New nodes, and the findings that they answer. They share one fix, for they share one list.
    additions: Vec<String>,
    findings: Vec<usize>,
}

impl<'a> Annotations<'a> {
    pub fn of(module: &'a Module<'a>) -> Self {
        let mut by_function = HashMap::<_, Vec<_>>::new();
        for (_, node) in module.listed(LIST) {
            let Some((subject, rest)) = node.fields.split_first() else { continue };
            let pairs =
                rest.chunks_exact(2).filter_map(|pair| Some((pair[0].value.string()?, &pair[1])));
            subject.value.walk(&mut |operand| {
                if let Some(name) = operand.global() {
                    by_function.entry(name.key()).or_default().extend(pairs.clone());
                }
            });
        }
        Self { by_function, additions: Vec::new(), findings: Vec::new() }
    }

    pub fn get(&self, function: &Function<'_>, key: &str) -> Option<&'a Field<'a>> {
        let pairs = self.by_function.get(function.name.key().as_ref())?;
        pairs.iter().find(|(name, _)| name == key).map(|&(_, field)| field)
    }

    /// Whether `key` has several values, of which releases differ on the one that counts.
    pub fn is_disputed(&self, function: &Function<'_>, key: &str) -> bool {
        let pairs = self.by_function.get(function.name.key().as_ref()).into_iter().flatten();
        let mut values = pairs.filter(|pair| pair.0 == key).map(|pair| pair.1.value.integer());
        values.next().is_some_and(|first| values.any(|value| value != first))
    }

    pub fn marks_kernel(&self, function: &Function<'_>) -> bool {
        self.get(function, "kernel")
            .and_then(|field| field.value.integer())
            .is_some_and(|value| value != 0)
    }

    /// Whether the parameter at `position` is listed as a grid constant.
    pub fn lists_grid_constant(
        &self,
        module: &'a Module<'a>,
        function: &Function<'_>,
        position: usize,
    ) -> bool {
        let list =
            self.get(function, "grid_constant").and_then(|field| module.follow(&field.value));
        let is_it = |value: &Metadata<'_>| value.integer() == Some(position as i128 + 1);
        list.is_some_and(|list| list.fields.iter().any(|field| is_it(&field.value)))
    }

    pub fn add_node(&mut self, function: &Function<'_>, pairs: &str) {
        self.additions.push(format!("!{{ptr {}, {pairs}}}", function.name.0));
    }

    /// Makes the new nodes the fix of the finding that was reported last.
    pub fn answers_last(&mut self, cx: &Context<'_, '_>) {
        self.findings.push(cx.found.findings.len() - 1);
    }

    pub fn finish(self, cx: &mut Context<'_, '_>) {
        let module = cx.module;
        let numbered = (module.next_node()..).zip(&self.additions);
        let list: Vec<_> = numbered.clone().map(|(number, _)| format!("!{number}")).collect();
        let mut lines: Vec<_> =
            numbered.map(|(number, node)| format!("!{number} = {node}")).collect();
        let mut edits = Vec::new();
        match module.metadata.iter().find(|definition| definition.name.key() == LIST) {
            Some(old) => {
                let comma = if old.node.fields.is_empty() { "" } else { ", " };
                let brace = module.span(old.text).end - 1;
                edits.push(Edit::insert(brace, format!("{comma}{}", list.join(", "))));
            }
            None => lines.insert(0, format!("!{LIST} = !{{{}}}", list.join(", "))),
        }
        edits.push(Edit::append(module.source, &lines));
        let repair =
            Repair::safe(SafeFix::PropertyAsAnnotation, format!("Add to `!{LIST}`"), edits);
        cx.share_repair(&self.findings, repair);
    }
}
