//! Changes of attributes, after each is put into today's spelling.

use super::{Change, InRelease, Kind};
use ptx_explorer_measured::Signature;
use std::collections::BTreeMap;

/// LLVM 15's words for what `memory(…)` says: the kinds of access, and the kinds of memory.
const ACCESSES: [(&str, &str); 3] =
    [("readnone", "none"), ("readonly", "read"), ("writeonly", "write")];
const LOCATIONS: [(&str, &[&str]); 3] = [
    ("argmemonly", &["argmem"]),
    ("inaccessiblememonly", &["inaccessiblemem"]),
    ("inaccessiblemem_or_argmemonly", &["argmem", "inaccessiblemem"]),
];

/// Their numbers differ from one intrinsic to the next, so a summary leaves them out.
const NUMERIC: [&str; 3] = ["range", "align", "dereferenceable"];

fn keyword(attribute: &str) -> &str {
    attribute.split(['(', ' ', '=', '<']).next().unwrap_or_default()
}

fn by_keyword<'a>(attributes: impl IntoIterator<Item = &'a String>) -> BTreeMap<String, String> {
    let respelt =
        attributes.into_iter().map(|one| if one == "nocapture" { "captures(none)" } else { one });
    respelt
        .filter(|&one| one != "immarg")
        .map(|one| (keyword(one).to_owned(), one.to_owned()))
        .collect()
}

fn of_function(signature: &Signature) -> BTreeMap<String, String> {
    let mut all = by_keyword(signature.attributes.iter().chain(&signature.properties));
    let access = ACCESSES.into_iter().find(|(word, _)| all.remove(*word).is_some());
    let locations = LOCATIONS.into_iter().find(|(word, _)| all.remove(*word).is_some());
    let effects = match (access.map(|(_, access)| access), locations) {
        (None, None) => return all,
        (Some(access), None) | (Some(access @ "none"), _) => access.to_owned(),
        (access, Some((_, locations))) => {
            let each =
                locations.iter().map(|place| format!("{place}: {}", access.unwrap_or("readwrite")));
            each.collect::<Vec<_>>().join(", ")
        }
    };
    all.insert("memory".into(), format!("memory({effects})"));
    all
}

/// A declared range is one fact, whether or not the release also makes an attribute of it.
fn of_operand(signature: &Signature, position: usize) -> BTreeMap<String, String> {
    let mut all = by_keyword(signature.operand_attributes.get(&position).into_iter().flatten());
    if let Some(immediate) = signature.immediates.get(&position) {
        let intervals = if immediate.intervals.is_empty() {
            immediate.range.as_slice()
        } else {
            &immediate.intervals
        };
        let words: Vec<_> =
            intervals.iter().map(|(low, high)| format!("{low} to {high}")).collect();
        all.extend(
            immediate.range.map(|_| ("range".into(), format!("range {}", words.join(", ")))),
        );
    }
    all
}

fn differences(
    holder: &str,
    operand: Option<&str>,
    [old, new]: [BTreeMap<String, String>; 2],
) -> Vec<Change> {
    let keywords: std::collections::BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let change = |keyword: &String| {
        let is_numeric = NUMERIC.contains(&keyword.as_str());
        let short =
            |attribute: &'_ String| if is_numeric { keyword.clone() } else { attribute.clone() };
        let (before, after) = (old.get(keyword), new.get(keyword));
        let summary = match (before, after) {
            _ if before == after => return None,
            (None, Some(is)) => format!("{holder} gains `{}`", short(is)),
            (Some(was), None) => format!("{holder} loses `{}`", short(was)),
            _ if is_numeric => format!("{holder} has another `{keyword}`"),
            _ => format!("{holder} is `{}`, not `{}`", after?, before?),
        };
        let shown = |attribute: Option<&String>| {
            attribute.filter(|_| is_numeric).cloned().into_iter().collect()
        };
        Some(Change {
            example: operand.map(|name| format!("`{name}`")),
            before: shown(before),
            after: shown(after),
            ..Change::new(Kind::Attribute, false, summary)
        })
    };
    keywords.into_iter().filter_map(change).collect()
}

pub fn changes(old: &InRelease<'_>, new: &InRelease<'_>) -> Vec<Change> {
    let both = [&*old.intrinsic.signature, &*new.intrinsic.signature];
    let mut changes = differences("The function", None, both.map(of_function));
    changes.extend(differences(
        "The result",
        None,
        both.map(|one| by_keyword(&one.result_attributes)),
    ));
    for at in 0..old.docs.len().min(new.docs.len()) {
        for change in
            differences("An operand", Some(new.operand(at)), both.map(|one| of_operand(one, at)))
        {
            let is_same = |known: &&mut Change| {
                (&known.summary, &known.before, &known.after)
                    == (&change.summary, &change.before, &change.after)
            };
            match changes.iter_mut().find(is_same).and_then(|known| known.example.as_mut()) {
                Some(operands) => *operands += &format!(", `{}`", new.operand(at)),
                None => changes.push(change),
            }
        }
    }
    changes
}
