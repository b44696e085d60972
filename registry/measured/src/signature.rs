//! An intrinsic's types, from TableGen, and its attributes, from LLVM itself.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Types are spelt as in IR, but for `$0`, `$1`…, which stand for the overload slots.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// Without `llvm.nvvm.`.
    pub name: String,
    /// More than one make a struct.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub operands: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overloads: Vec<OverloadKind>,
    /// The `immarg` operands, by position.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub immediates: BTreeMap<usize, Immediate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub result_attributes: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub operand_attributes: BTreeMap<usize, Vec<String>>,
    /// The clang builtin that TableGen links to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin: Option<String>,
    /// TableGen properties that the survey does not know, as TableGen has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<String>,
    /// The IR of a construct.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
}

/// A construct's IR, with places to fill: `${name}` and `${parameters}` of its function, `${T0}`,
/// `${M0}` and `${S0}` for an overload slot's type, suffix and size in bytes, `${V0}` for an
/// operand, and `${W0}` for the word that an immediate's value stands for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pattern {
    pub ir: String,
    /// For each immediate, by position, a word for each value from 0. A word may have places too.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub words: BTreeMap<usize, Vec<String>>,
    /// The immediate that, at 1, has the module built through LLVM's API and not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_memory: Option<usize>,
    /// It has pointers into local memory that are not among its operands.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub uses_stack: bool,
}

/// What an overload slot takes. Integer and float slots take vectors of them too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OverloadKind {
    AnyInt,
    AnyFloat,
    AnyPtr,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Immediate {
    /// LLVM's name for the operand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The declared range, both ends included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<(i64, i64)>,
    /// The declared intervals, where they leave gaps in `range`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub intervals: Vec<(i64, i64)>,
    /// What it is in a call that leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<i64>,
    /// LLVM's names for its values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub value_names: Vec<(i64, String)>,
}

impl OverloadKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::AnyInt => "anyint",
            Self::AnyFloat => "anyfloat",
            Self::AnyPtr => "anyptr",
        }
    }
}

impl Signature {
    /// The overload slot that a type stands for, if it does.
    pub fn slot(ty: &str) -> Option<usize> {
        ty.strip_prefix('$')?.parse().ok()
    }

    /// A type with `anyptr` and its kin in place of a slot.
    pub fn generic<'a>(&self, ty: &'a str) -> &'a str {
        Self::slot(ty).and_then(|slot| self.overloads.get(slot)).map_or(ty, |kind| kind.name())
    }
}
