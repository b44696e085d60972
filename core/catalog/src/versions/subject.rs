//! What a question across releases is about: a name of any release, with its overload.

use super::Setting;
use crate::answer::{Pick, denormals_operand};
use ptx_explorer_measured::{Intrinsic, Upgrade, full_name};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Subject {
    /// Without `llvm.nvvm.`.
    pub name: String,
    /// The overload suffixes, as far as they were given.
    pub types: Vec<String>,
    /// The name that led to it, if that was only ever proposed.
    pub proposed: Option<String>,
    pub picked: Vec<Picked>,
    /// A sentence for each operand that was picked and cannot be written.
    pub left_out: Vec<String>,
}

/// A constant for one operand. An operand has one position in all the signatures of a name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Picked {
    pub position: usize,
    pub name: String,
    /// As IR spells it.
    pub value: String,
    /// The operand has this value unless it is given another, so a signature may do without it.
    pub is_default: bool,
}

impl Subject {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// With its suffixes, and without `llvm.nvvm.`.
    pub fn text(&self) -> String {
        self.types.iter().fold(self.name.clone(), |text, ty| text + "." + ty)
    }

    pub fn setting(&self) -> Setting {
        let pick = Pick { args: self.args(), overloads: self.types.clone(), short_ptr: false };
        Setting { sm: None, pick }
    }

    pub fn args(&self) -> Vec<(String, String)> {
        self.picked.iter().map(|one| (one.position.to_string(), one.value.clone())).collect()
    }

    /// Whether it is the construct with subnormals flushed, which releases spell in different ways.
    pub fn flushes(&self, construct: &Intrinsic) -> bool {
        let denormals = denormals_operand(construct);
        self.picked.iter().any(|one| Some(one.position) == denormals && one.value != "0")
    }

    pub fn is_called_by(&self, upgrade: &Upgrade) -> bool {
        upgrade.call.callees().eq([full_name(&self.text()).as_str()])
    }
}
