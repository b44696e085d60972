//! Judges each query once for a module, and an aggregate by the types in it.

use super::Query;
use crate::{calls::Judgement, context::Context, finding::Finding, flow::Site, setup::surveyed};
use indexmap::IndexSet;
use llvm_ir_parser::{Type, tree::Module};
use ptx_explorer_source::Severity;
use std::collections::{HashMap, hash_map::Entry};

/// How many types are looked at in one aggregate.
const TYPE_STEPS: usize = 1 << 12;
const LONGEST_PASSED_BITS: u64 = 1024;

#[derive(Default)]
pub struct QueryCache(HashMap<Query, Judgement>);

pub fn is_aggregate(module: &Module<'_>, ty: &Type) -> bool {
    matches!(module.resolve(ty), Type::Array(..) | Type::Struct(_) | Type::Packed(_))
}

/// The types in an aggregate that are none themselves, each with whether it is inside an array.
fn leaves<'m>(module: &'m Module<'_>, ty: &'m Type) -> Vec<(&'m Type, bool)> {
    let (mut all, mut at) = (IndexSet::from([(ty, false)]), 0);
    while let Some(&(next, is_element)) = all.get_index(at).filter(|_| at < TYPE_STEPS) {
        match module.resolve(next) {
            Type::Array(1.., element) => _ = all.insert((element, true)),
            Type::Struct(fields) | Type::Packed(fields) => {
                all.extend(fields.iter().take(TYPE_STEPS).map(|field| (field, is_element)));
            }
            _ => {}
        }
        at += 1;
    }
    all.into_iter().filter(|(one, _)| !is_aggregate(module, one)).collect()
}

/// An operation that has probes named `… member`, `… element` and `… empty` is judged by those.
fn parts(cx: &Context<'_, '_>, query: &Query) -> Vec<Query> {
    let (module, release) = (cx.module, surveyed(cx.setup));
    let [ty] = &query.types[..] else { return vec![query.clone()] };
    if !is_aggregate(module, ty) {
        return vec![Query { types: vec![module.resolve(ty).clone()], ..query.clone() }];
    }
    let named = |word| {
        Some(format!("{} {word}", query.name)).filter(|name| release.operation(name).is_some())
    };
    let leaves = leaves(module, ty);
    if leaves.is_empty() {
        return named("empty").map(|name| Query::new(name, [])).into_iter().collect();
    }
    let part = |(leaf, is_element): (&Type, bool)| {
        let name = named("element").filter(|_| is_element).or_else(|| named("member"));
        let (name, types) =
            (name.unwrap_or(query.name.clone()), vec![module.resolve(leaf).clone()]);
        Query { name, types, ..query.clone() }
    };
    leaves.into_iter().map(part).collect()
}

/// A vector is aligned to its size, and PTX limits the alignment of what is passed. So one that is
/// over that limit goes as the longest that was tried.
fn as_long_vector(part: &Query) -> Option<Query> {
    let [ty @ Type::Vector(..)] = &part.types[..] else { return None };
    (ty.bits()? > LONGEST_PASSED_BITS).then_some(())?;
    let name = match part.name.trim_end_matches(" member").trim_end_matches(" element") {
        "indirect argument" => "argument",
        "indirect result" => "call result",
        name @ ("parameter" | "unused parameter" | "kernel parameter") => name,
        name @ ("argument" | "result" | "call result") => name,
        _ => return None,
    };
    Some(Query::new(name, [Type::Vector(64, Box::new(Type::Float))]))
}

impl QueryCache {
    /// Also says whether it is new. `what` names it in a sentence, and depends on the query alone.
    fn get(
        &mut self,
        cx: &Context<'_, '_>,
        query: Query,
        what: impl FnOnce(&Query) -> String,
    ) -> (&Judgement, bool) {
        let place = match self.0.entry(query) {
            Entry::Occupied(known) => return (known.into_mut(), false),
            Entry::Vacant(place) => place,
        };
        let (mut whole, what) = (Judgement::new(cx.setup), what(place.key()));
        let parts = parts(cx, place.key());
        let long: Vec<_> = parts.iter().filter_map(as_long_vector).collect();
        for part in parts.into_iter().chain(long) {
            let judgement = part.judge(cx.setup, &what);
            whole.found.absorb(&judgement.found);
            whole.found.findings.extend(judgement.found.findings);
        }
        whole.found.findings.sort_by_key(|finding| finding.severity as u8);
        whole.found.findings.truncate(1);
        (place.insert(whole), true)
    }

    /// For what is no instruction. Notes come only the first time.
    pub fn findings(
        &mut self,
        cx: &mut Context<'_, '_>,
        query: Query,
        what: impl FnOnce(&Query) -> String,
    ) -> Vec<Finding> {
        let (judgement, is_new) = self.get(cx, query, what);
        if is_new {
            cx.found.absorb(&judgement.found);
        }
        let findings = judgement.found.findings.iter();
        findings.filter(|one| is_new || one.severity != Severity::Note).cloned().collect()
    }

    /// Reports it at an instruction, and says whether it fails.
    pub fn report<'a>(
        &mut self,
        cx: &mut Context<'a, '_>,
        site: Site<'_, 'a>,
        query: Query,
        what: impl FnOnce(&Query) -> String,
    ) -> bool {
        let (judgement, is_new) = self.get(cx, query, what);
        judgement.report(cx, site, site.it.core, is_new);
        judgement.found.fails()
    }
}
