//! The mistakes in the data that fail the build.

use std::collections::BTreeSet;

use super::pattern::{Binding, Pattern};
use super::schema::{Aliases, Catalog, FRAGMENTS, Family, Glossary, OTHER_FAMILY, Opcodes, Rule};
use super::template::{KEY, Piece, TEXT, Template};

pub fn catalog(catalog: &Catalog, glossary: &Glossary) -> Result<(), String> {
    let mut ids = BTreeSet::new();
    for family in &catalog.families {
        let id = &family.id;
        if id.is_empty() || !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        {
            return Err(format!("the family id `{id}` may hold only a-z, 0-9 and `-`"));
        }
        if !ids.insert(id.as_str()) {
            return Err(format!("the family `{id}` is defined twice"));
        }
        leaf(family, catalog, glossary).map_err(|error| format!("family `{id}`: {error}"))?;
    }
    if !ids.contains(OTHER_FAMILY) {
        return Err(format!("there is no family `{OTHER_FAMILY}`"));
    }
    Ok(())
}

fn leaf(family: &Family, catalog: &Catalog, glossary: &Glossary) -> Result<(), String> {
    let mut slots_of_any_rule = Vec::new();
    for rule in &family.rules {
        let slots = self::rule(rule, family, catalog, glossary)
            .map_err(|error| format!("rule `{}`: {error}", rule.name))?;
        slots_of_any_rule.extend(slots);
    }
    for (label, value) in &family.facets {
        filled(value, &slots_of_any_rule).map_err(|error| format!("facet `{label}`: {error}"))?;
    }
    Ok(())
}

/// Returns every word that can fill a slot of the rule.
fn rule<'a>(
    rule: &'a Rule,
    family: &Family,
    catalog: &'a Catalog,
    glossary: &Glossary,
) -> Result<Vec<Binding<'a>>, String> {
    let mut slots = Pattern::parse(&rule.name, &catalog.words)?.possible_bindings();
    slots.extend(rule.set.iter().map(|(slot, key)| Binding { slot, key, fields: None }));
    filled(&rule.text, &slots)?;
    filled(rule.isa.as_ref().unwrap_or(&family.isa), &slots)?;

    // Fill the operands with each word in front in turn, and with none for the `otherwise` branches.
    let operands = filled(&rule.operands, &slots)?;
    let with_each_word = slots.iter().map(|word| operands.fill(&[&[*word], &slots[..]].concat()));
    for list in with_each_word.chain([operands.fill(&[])]) {
        for entry in list.split_whitespace().filter(|&entry| entry != FRAGMENTS) {
            let key = entry.strip_suffix('*').unwrap_or(entry);
            if !glossary.contains_key(key) {
                return Err(format!("the operand `{key}` is not defined"));
            }
        }
    }
    Ok(slots)
}

/// Parses a template that may use only these slots.
fn filled<'a>(source: &'a str, slots: &[Binding]) -> Result<Template<'a>, String> {
    let template = Template::parse(source)?;
    uses_only(&template, slots)?;
    Ok(template)
}

fn uses_only(template: &Template, slots: &[Binding]) -> Result<(), String> {
    for piece in &template.0 {
        match piece {
            Piece::Literal(_) => {}
            Piece::Field { slot, field } => has_field(slots, slot, field)?,
            Piece::Clauses(list) => {
                list.iter().try_for_each(|slot| has_field(slots, slot, TEXT))?
            }
            Piece::Choice { slot, key, then, otherwise } => {
                has_field(slots, slot, KEY)?;
                if let Some(key) = key
                    && !slots.iter().any(|word| word.slot == *slot && word.key == *key)
                {
                    return Err(format!("`{slot}` is never `{key}`"));
                }
                uses_only(then, slots)?;
                uses_only(otherwise, slots)?;
            }
        }
    }
    Ok(())
}

fn has_field(slots: &[Binding], slot: &str, field: &str) -> Result<(), String> {
    let mut words = slots.iter().filter(|word| word.slot == slot).peekable();
    if words.peek().is_none() {
        return Err(format!("the name has no slot `{slot}`"));
    }
    let lacks =
        |word: &&Binding| field != KEY && !word.fields.is_some_and(|f| f.contains_key(field));
    match words.find(lacks) {
        Some(word) => Err(format!("the word `{}` has no `{field}`", word.key)),
        None => Ok(()),
    }
}

pub fn opcodes(opcodes: &Opcodes) -> Result<(), String> {
    for (name, instruction) in &opcodes.instructions {
        let mut sets = instruction.sets.iter().chain(instruction.roles.keys());
        if let Some(set) = sets.find(|&set| !opcodes.sets.contains_key(set)) {
            return Err(format!("instruction `{name}`: no set is called `{set}`"));
        }
    }
    Ok(())
}

pub fn aliases(aliases: &Aliases) -> Result<(), String> {
    let mut names = BTreeSet::new();
    let groups = aliases.group.iter();
    for (group, [name, intrinsics, _]) in
        groups.flat_map(|group| std::iter::repeat(group).zip(group.expand()))
    {
        if name.contains('$') || intrinsics.contains('$') {
            return Err(format!("alias `{name}`: `each` has no column for a `$`"));
        }
        if intrinsics.trim().is_empty() && group.note.is_none() {
            return Err(format!("alias `{name}` names no intrinsic"));
        }
        if !names.insert(name.clone()) {
            return Err(format!("the alias `{name}` is defined twice"));
        }
    }
    Ok(())
}
