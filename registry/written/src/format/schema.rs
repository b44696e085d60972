//! The data as the build script hands it to the crate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub type Texts = BTreeMap<String, String>;
/// The spellings that one part of a name can have, each with its fields (`text` at least).
pub type Vocabulary = BTreeMap<String, Texts>;
pub type Vocabularies = BTreeMap<String, Vocabulary>;
/// Operands by `name` or `name@context`.
pub type Glossary = BTreeMap<String, Operand>;
pub type Synonyms = BTreeMap<String, Vec<String>>;

/// The family of the names that no rule matches.
pub const OTHER_FAMILY: &str = "other";
/// In a rule's operands, the registers of the A, B and C fragments of a matrix multiplication.
pub const FRAGMENTS: &str = "FRAGMENTS";

#[derive(Default, Deserialize, Serialize)]
pub struct Catalog {
    /// In display order: each group, then its leaves.
    pub families: Vec<Family>,
    pub words: Vocabularies,
}

/// A node of the two-level family tree. Intrinsics belong to the leaves, which have a `parent`.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    /// Stable, and safe in a URL.
    pub id: String,
    pub title: String,
    pub summary: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// Lower-case words and phrases that people search for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keywords: Vec<String>,
    /// The section of the PTX ISA for the rules that name none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub isa: String,
    /// A label, and the template of its value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facets: Vec<(String, String)>,
    #[serde(default, rename = "rule", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub operands: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub isa: Option<String>,
    /// Slots that the name implies but does not spell.
    #[serde(default, skip_serializing_if = "Texts::is_empty")]
    pub set: Texts,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Operand {
    pub help: String,
    /// The names of the values 0, 1, 2 and so on; empty for a value that is not allowed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Opcodes {
    /// In the order of the tree.
    pub family: Vec<OpcodeFamily>,
    /// Modifiers that mean the same in several instructions.
    pub sets: BTreeMap<String, Texts>,
    pub instructions: BTreeMap<String, Instruction>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OpcodeFamily {
    pub id: String,
    pub title: String,
    /// What its instructions' names start with, with spaces between. The longest start counts.
    pub starts: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Instruction {
    pub text: String,
    #[serde(default, skip_serializing_if = "Texts::is_empty")]
    pub own: Texts,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<String>,
    /// For a set, what its first, second, ... modifier in an opcode applies to. Of several lists, the
    /// first that is long enough for the opcode counts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub roles: BTreeMap<String, Vec<Vec<String>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Aliases {
    pub group: Vec<AliasGroup>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct AliasGroup {
    /// From a name to its intrinsics, which spaces separate.
    pub names: Texts,
    /// Repeats the group for each row, with the row's words in place of `$1`, `$2`, ...
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The plain IR that a compiler makes of the names, where the intrinsics are only the nearest.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub plain: String,
    /// The constants that the names pass, by the operands' names.
    #[serde(default, skip_serializing_if = "Texts::is_empty")]
    pub operands: Texts,
}

impl AliasGroup {
    /// Each name with its intrinsics and its plain IR, for every row of `each`.
    pub fn expand(&self) -> Vec<[String; 3]> {
        let once = [String::new()];
        let rows = if self.each.is_empty() { &once[..] } else { &self.each };
        let mut expanded = Vec::new();
        for row in rows {
            let fill = |text: &String| {
                let columns = row.split_whitespace().zip(1..);
                columns.fold(text.clone(), |text, (word, n)| text.replace(&format!("${n}"), word))
            };
            expanded.extend(self.names.iter().map(|(name, to)| [name, to, &self.plain].map(fill)));
        }
        expanded
    }
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Guidance {
    pub overlay: Vec<Overlay>,
    pub related: Vec<Related>,
    pub proposed: Vec<Proposed>,
    pub renamed: Vec<Renamed>,
}

/// What upstream's attributes fail to promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lack {
    Convergent,
    Memory,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Overlay {
    pub names: Vec<String>,
    pub lacks: Lack,
    /// The last shipped release that needs it, if upstream has caught up.
    pub until: Option<u32>,
    pub reason: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Related {
    pub names: Vec<String>,
    pub to: String,
    pub reason: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Proposed {
    pub name: String,
    pub landed: String,
}

/// A name from before LLVM 15 that no release upgrades. Both are whole names.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Renamed {
    pub name: String,
    pub to: String,
}

/// By the version of PTX: a CUDA release, and the branch of its driver.
pub type Drivers = BTreeMap<String, (String, u32)>;
