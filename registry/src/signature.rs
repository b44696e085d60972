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
