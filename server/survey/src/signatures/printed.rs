//! Has LLVM print bare declarations and calls, and reads what it adds: the attributes that an
//! intrinsic really has, defaults included, and the names of its immediates' values.

use crate::{Error, Result, lowering::base_call, prober::Prober};
use ptx_explorer_catalog::call::{Call, CallModule};
use ptx_explorer_measured::Signature;
use ptx_explorer_toolchain::Job;
use std::collections::BTreeMap;

/// More values than this have no names.
const MOST_NAMED_VALUES: i64 = 64;

/// Splits at each `separator` that is outside brackets and quotes.
pub fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let pieces = text.split(move |c| {
        quoted ^= c == '"';
        if !quoted {
            depth += i32::from("(<{".contains(c)) - i32::from(")>}".contains(c));
        }
        depth == 0 && !quoted && c == separator
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

fn attributes(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for word in split_outside(text, ' ') {
        match all.last_mut() {
            Some(last) if last == "align" => *last = format!("align {word}"),
            _ => all.push(word.to_owned()),
        }
    }
    all
}

/// `None` if LLVM printed no such declaration, or other types.
fn read_declaration(printed: &str, call: &Call<'_>) -> Option<Signature> {
    let marker = format!(" @{}(", call.callee());
    let (result, rest) =
        printed.lines().find_map(|line| line.strip_prefix("declare ")?.split_once(&marker))?;
    let (operands, group) = rest.rsplit_once(')')?;
    let heading = format!("attributes {} = {{", group.trim());
    let group = printed.lines().find_map(|line| line.strip_prefix(&heading)?.strip_suffix('}'));
    let mut operand_attributes = BTreeMap::new();
    for (position, (text, (ty, _))) in split_outside(operands, ',').zip(&call.operands).enumerate()
    {
        let found = attributes(text.strip_prefix(&ty.to_string())?);
        if !found.is_empty() {
            operand_attributes.insert(position, found);
        }
    }
    Some(Signature {
        attributes: attributes(group.unwrap_or_default()),
        result_attributes: attributes(result.strip_suffix(&call.result.to_string())?),
        operand_attributes,
        ..call.signature.clone()
    })
}

pub fn add_attributes(prober: &Prober, signatures: &mut [Signature]) -> Result<()> {
    let mut module = CallModule::default();
    for signature in &*signatures {
        module.declare(&base_call(signature)?);
    }
    let printed = prober.output(&Job::Print { ir: module.to_string() }, false)?;
    for signature in signatures {
        let read = read_declaration(&printed, &base_call(signature)?);
        *signature = read.ok_or_else(|| {
            Error::Unexpected(format!("LLVM and TableGen differ on {}", signature.name))
        })?;
    }
    Ok(())
}

/// LLVM prints a named value as `/* kind=f16 */ i32 0`.
pub fn add_value_names(prober: &Prober, signature: &mut Signature) -> Result<()> {
    for (position, immediate) in signature.immediates.clone() {
        let (Some(name), Some((low, high))) = (immediate.name, immediate.range) else { continue };
        let (mut call, mut module) = (base_call(signature)?, CallModule::default());
        let values = low..=high.min(low.saturating_add(MOST_NAMED_VALUES));
        for value in values.clone() {
            call.set_immediate(position, value);
            module.add(&call, &format!("f{value}"), |at| format!("a{at}"));
        }
        let printed = prober.output(&Job::Print { ir: module.to_string() }, false)?;
        let marker = format!("/* {name}=");
        let value_name =
            |line: &str| Some(line.split_once(&marker)?.1.split_once("*/")?.0.trim().to_owned());
        let names = printed.lines().filter(|line| line.contains("call ")).map(value_name);
        let named = values
            .zip(names)
            .filter_map(|(value, name)| Some((value, name.filter(|name| !name.is_empty())?)));
        signature.immediates.entry(position).or_default().value_names = named.collect();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_with_spaces_and_commas_stay_whole() {
        assert_eq!(
            attributes(
                " align 16 memory(argmem: read, inaccessiblemem: write) range(i32 0, 3) nounwind \
                 \"vendor\"=\"a (b\" "
            ),
            [
                "align 16",
                "memory(argmem: read, inaccessiblemem: write)",
                "range(i32 0, 3)",
                "nounwind",
                "\"vendor\"=\"a (b\""
            ]
        );
    }
}
