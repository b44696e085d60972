//! Finds the rule that matches a name, and from it the family, description, ISA section and parts.

use crate::format::schema::Family;
use std::{collections::BTreeMap, sync::LazyLock};

use crate::format::pattern::{Binding, Pattern};
use crate::format::schema::{self, OTHER_FAMILY};
use crate::format::template::Template;

const ISA_URL: &str = "https://docs.nvidia.com/cuda/parallel-thread-execution/index.html";
const ABSENT_PART: &str = "none";

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Family {}

impl Family {
    /// Whether `id` is its own or its group's.
    pub fn is_within(&self, id: &str) -> bool {
        self.id == id || self.parent.as_deref() == Some(id)
    }

    pub fn group(&self) -> Option<&'static Family> {
        families().iter().find(|group| Some(&group.id) == self.parent.as_ref())
    }
}

/// The whole tree in display order: each group, then its leaves.
pub fn families() -> &'static [Family] {
    &DATA.families
}

pub fn is_family(id: &str) -> bool {
    families().iter().any(|family| family.id == id)
}

/// The leaf that holds this intrinsic; `other` for a name from an LLVM that is not covered.
pub fn family(name: &str) -> &'static Family {
    &DATA.families[find(name).map_or(INDEX.other, |found| found.rule.family)]
}

/// One sentence on what the intrinsic does.
pub fn describe(name: &str) -> String {
    match find(name) {
        Some(found) => found.fill(found.rule.text),
        None => DATA.families[INDEX.other].summary.clone(),
    }
}

/// The URL of the PTX ISA's section, if the intrinsic stands for an instruction or a register.
pub fn isa_link(name: &str) -> Option<String> {
    let found = find(name)?;
    let anchor = found.fill(found.rule.isa);
    (!anchor.is_empty()).then(|| format!("{ISA_URL}#{anchor}"))
}

/// The labels and values that single this name out in its family, or nothing for a small family.
///
/// Every member of a leaf has the same labels in the same order, with `none` for a part it lacks.
pub fn parts(name: &str) -> Vec<(&'static str, String)> {
    let Some(found) = find(name) else {
        return Vec::new();
    };
    let part = |(label, template): &(&'static str, Template)| match template.fill(&found.bindings) {
        value if value.is_empty() => (*label, ABSENT_PART.to_owned()),
        value => (*label, value),
    };
    INDEX.facets[found.rule.family].iter().map(part).collect()
}

/// The glossary keys of the intrinsic's operands, separated by spaces.
pub(crate) fn operand_list(name: &str) -> String {
    find(name).map(|found| found.fill(found.rule.operands)).unwrap_or_default()
}

static DATA: LazyLock<schema::Catalog> = LazyLock::new(|| embedded!("catalog"));
static INDEX: LazyLock<Index> =
    LazyLock::new(|| Index::new(&DATA).expect("the build script checked the rules"));

#[derive(Default)]
struct Index {
    /// For each family.
    facets: Vec<Vec<(&'static str, Template<'static>)>>,
    other: usize,
    rules: Vec<Rule>,
    /// Positions in `rules`, by what a name has before its first dot.
    by_head: BTreeMap<String, Vec<usize>>,
}

struct Rule {
    family: usize,
    pattern: Pattern<'static>,
    set: &'static schema::Texts,
    /// Templates, which are parsed when they are filled: a command fills a few of hundreds.
    text: &'static str,
    isa: &'static str,
    operands: &'static str,
}

struct Found {
    rule: &'static Rule,
    bindings: Vec<Binding<'static>>,
}

impl Found {
    fn fill(&self, template: &'static str) -> String {
        Template::parse(template).expect("the build script checked the rules").fill(&self.bindings)
    }
}

fn find(name: &str) -> Option<Found> {
    let head = name.split('.').next()?;
    INDEX.by_head.get(head)?.iter().find_map(|&position| {
        let rule = &INDEX.rules[position];
        let mut bindings = rule.pattern.bind(name)?;
        bindings.extend(rule.set.iter().map(|(slot, key)| Binding { slot, key, fields: None }));
        Some(Found { rule, bindings })
    })
}

impl Index {
    fn new(data: &'static schema::Catalog) -> Result<Self, String> {
        let mut index = Self::default();
        for (position, family) in data.families.iter().enumerate() {
            if family.id == OTHER_FAMILY {
                index.other = position;
            }

            let facets = family.facets.iter();
            let facets = facets.map(|(label, value)| Ok((label.as_str(), Template::parse(value)?)));
            index.facets.push(facets.collect::<Result<_, String>>()?);
            for rule in &family.rules {
                index.add(Rule {
                    family: position,
                    pattern: Pattern::parse(&rule.name, &data.words)?,
                    set: &rule.set,
                    text: &rule.text,
                    isa: rule.isa.as_ref().unwrap_or(&family.isa),
                    operands: &rule.operands,
                });
            }
        }
        Ok(index)
    }

    fn add(&mut self, rule: Rule) {
        for head in rule.pattern.heads() {
            self.by_head.entry(head).or_default().push(self.rules.len());
        }
        self.rules.push(rule);
    }
}
