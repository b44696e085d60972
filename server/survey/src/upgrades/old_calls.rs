//! Lists the calls that earlier releases had and this one lacks, and those that only auto-upgrade
//! knows.

use crate::{Error, Result, lowering::simplest_call, operations::split_operand};
use llvm_ir_parser::{Declaration, Statement, Type, Typed, Value};
use ptx_explorer_catalog::call::Argument;
use ptx_explorer_measured::{
    Intrinsic, PREFIX, Release, Signature, Snippet, UNKNOWN_NAME, Variant,
};
use std::collections::BTreeMap;

/// The overloads of one old intrinsic that are tried.
const MOST_OVERLOADS: usize = 6;

pub struct OldCall {
    pub name: String,
    pub last: Option<u32>,
    pub call: Snippet,
}

/// An operand with a value is part of the call, and must come after those without.
fn snippet(callee: &str, result: &str, operands: &[(&str, Option<&str>)]) -> Snippet {
    let returned = Typed::local(&Type::spelt(result), "result");
    let declaration = Declaration::new(callee, returned.ty.clone())
        .taking(operands.iter().map(|(ty, _)| Type::spelt(ty)));
    let arguments = operands.iter().enumerate().map(|(at, (_, value))| match value {
        Some(value) => Value::Spelt((*value).into()),
        None => Value::Local(format!("op{at}")),
    });
    let body = [declaration.call(arguments).named("result"), Statement::ret(Some(returned))];
    let free = operands.iter().filter(|(_, value)| value.is_none());
    Snippet {
        result: result.to_owned(),
        operands: free.map(|&(ty, _)| ty.to_owned()).collect(),
        constants: BTreeMap::new(),
        declarations: vec![declaration.to_string()],
        body: body.iter().map(Statement::to_string).collect(),
    }
}

fn listed() -> Result<Vec<(String, Snippet)>> {
    let mut file: BTreeMap<String, Vec<String>> =
        toml::from_str(include_str!("../../data/old-calls.toml"))
            .map_err(|error| Error::Unexpected(format!("old-calls.toml: {error}")))?;
    file.insert(UNKNOWN_NAME.into(), vec!["i32".into(), "i32".into()]);
    let call = |(key, types): (&String, &Vec<String>)| {
        let (result, operands) = types.split_first()?;
        let operands = operands.iter().map(|operand| split_operand(operand));
        let callee = format!("{PREFIX}{}", key.replace('|', "."));
        let name = key.split('|').next()?.to_owned();
        Some((name, snippet(&callee, result, &operands.collect::<Vec<_>>())))
    };
    Ok(file.iter().filter_map(call).collect())
}

/// Its first variants that lowered, of those with the usual pointers and choices.
fn derived(intrinsic @ Intrinsic { lowering, .. }: &Intrinsic) -> Result<Vec<Snippet>> {
    let Some(first) = lowering.variants.first() else { return Ok(Vec::new()) };
    let is_usual = |Variant { key, forms, .. }: &&Variant| {
        let is_rare =
            |ty: &String| ty.starts_with('p') && !["p0", "p1", "p3"].contains(&ty.as_str());
        !forms.is_empty()
            && !key.short
            && key.values == first.key.values
            && !key.types.iter().any(is_rare)
    };
    let mut variants: Vec<_> =
        lowering.variants.iter().filter(is_usual).take(MOST_OVERLOADS).collect();
    if variants.is_empty() {
        variants.push(first);
    }
    let of_variant = |variant: &Variant| {
        let call = simplest_call(intrinsic, &variant.key)?;
        let types: Vec<String> = call.operands.iter().map(|(ty, _)| ty.to_string()).collect();
        let operands: Vec<_> = types.iter().map(|ty| (ty.as_str(), None)).collect();
        let constant = |(at, (_, argument)): (usize, &(_, Argument))| match argument {
            Argument::Constant(Value::Bool(flag)) => Some((at, i64::from(*flag))),
            Argument::Constant(Value::Int(value)) => Some((at, *value as i64)),
            _ => None,
        };
        Ok(Snippet {
            constants: call.operands.iter().enumerate().filter_map(constant).collect(),
            ..snippet(&call.callee(), &call.result.to_string(), &operands)
        })
    };
    variants.into_iter().map(of_variant).collect()
}

fn types(signature: &Signature) -> impl Ord {
    let slots: Vec<_> = signature.overloads.iter().map(|kind| kind.name()).collect();
    (signature.results.clone(), signature.operands.clone(), slots)
}

/// Sorted by name. `shipped` is ascending.
pub fn old_calls(release: &Release, shipped: &[&Release]) -> Result<Vec<OldCall>> {
    let mut dropped = BTreeMap::new();
    for earlier in shipped.iter().filter(|other| other.major() <= release.major()) {
        for old in earlier.nvvm() {
            let kept = release.intrinsic(old.name()).map(|new| types(&new.signature));
            if kept != Some(types(&old.signature)) {
                dropped.insert((old.name(), types(&old.signature)), (earlier.major(), old));
            }
        }
    }
    let (listed, mut all) = (listed()?, Vec::new());
    for (name, call) in &listed {
        let has = |other: &&&Release| other.intrinsic(name).is_some();
        let last = shipped.iter().rfind(has).map(|other| other.major());
        if release.intrinsic(name).is_none() && last.is_none_or(|last| last <= release.major()) {
            all.push(OldCall { name: name.clone(), last, call: call.clone() });
        }
    }
    for (last, old) in dropped.into_values() {
        if listed.iter().all(|(name, _)| name != old.name()) {
            let old_call = |call| OldCall { name: old.name().into(), last: Some(last), call };
            all.extend(derived(old)?.into_iter().map(old_call));
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(all)
}
