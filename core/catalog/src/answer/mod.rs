//! Everything that is known of one call on one target: the `show` command, and the Explore view.

mod allowed;
mod construct;
mod contract;
mod grid;
mod notes;
mod operands;
mod pick;
mod question;
mod requires;
mod selection;
mod verdict;

pub use allowed::allowed_values;
pub use construct::{ABSENT, denormals_operand, is_compare_and_swap_loop};
pub use contract::{Contract, Overlay, Term};
pub use grid::{Grid, GridCell, GridRow};
pub use notes::crashes_on_constant_handle;
pub use operands::{ChoiceOption, Input, KEYWORD, Operand, Overload, OverloadOption};
pub use pick::{Pick, Problem};
pub use question::Question;
pub use requires::targets_in_words;
pub use selection::{operand_docs, operand_position};
pub use verdict::{Ptxas, Status};

use crate::{
    call::EXAMPLE,
    extract::{external_callee, extract},
    target::Target,
};
use ptx_explorer_measured::{Slot, Template, full_name};
use ptx_explorer_ptx::Module;
use ptx_explorer_written::{self as written};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Answer {
    /// An intrinsic's has `llvm.nvvm.`.
    pub name: String,
    pub target: Target,
    /// Written, not measured, like `family` and `isa` and the operands' names.
    pub description: String,
    pub family: String,
    pub isa: Option<String>,
    pub builtin: Option<String>,
    pub signature: String,
    pub attributes: Vec<String>,
    /// TableGen properties that we do not know.
    pub properties: Vec<String>,
    pub result: String,
    pub operands: Vec<Operand>,
    pub overloads: Vec<Overload>,
    /// Whether short pointers can change this call.
    pub short_ptr_matters: bool,
    /// A whole module.
    pub ir: String,
    /// The answer is for `ir` built through LLVM's API, not read.
    pub in_memory: bool,
    pub status: Status,
    /// A kernel property that leaves no trace in the PTX.
    pub ignored: bool,
    /// Why the status is not `lowers`.
    pub reason: Option<String>,
    pub ptxas: Ptxas,
    /// ptxas's reason, why it cannot judge, or how far it was run.
    pub ptxas_detail: Option<String>,
    /// Registers are `%name` after their operand, `%name_0` for its parts, `%result` and `%tmp0`.
    pub expected: Vec<String>,
    pub exact: bool,
    /// The targets on which this variant lowers, in words.
    pub requires: String,
    /// The nearest target on which it works, where it does not on this one.
    pub suggestion: Option<Target>,
    pub notes: Vec<String>,
    pub problems: Vec<Problem>,
    /// What the optimizer may do to the call; `None` where that was not measured.
    pub optimizer: Option<Contract>,
    pub overlays: Vec<Overlay>,
    pub related: Vec<Related>,
    /// The exact version of LLVM that all this was measured from.
    pub surveyed: String,
    /// `expected` as the registry has it, to tell which operand each register and number is.
    #[serde(skip)]
    pub template: Template,
    /// What each slot of `template` is in `expected`.
    #[serde(skip)]
    pub slots: Vec<(Slot, String)>,
    /// What it becomes on `suggestion`, where it does not lower here.
    #[serde(skip)]
    pub expected_there: Vec<String>,
}

/// Written, not measured.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Related {
    pub name: String,
    pub reason: &'static str,
}

/// Whether real PTX is what an [`Answer`] expected.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Agreement {
    Agrees,
    /// With the instructions that the call really became; none if LLVM refused.
    Differs(Vec<String>),
    /// The answer made no exact claim. With the instructions that the call became.
    NotExact(Vec<String>),
}

impl Question<'_> {
    pub fn answer(&self) -> Answer {
        Answer { optimizer: self.contract(), overlays: self.overlays(), ..self.brief_answer() }
    }

    /// Without the optimizer's contract and the overlays, whose code the page loads later.
    pub fn brief_answer(&self) -> Answer {
        let (name, signature, call) =
            (self.intrinsic.name(), &self.intrinsic.signature, self.call());
        let (status, reason) = self.status();
        let (ptxas, ptxas_detail) = self.ptxas(status);
        let template_on = |target: Option<Target>| {
            let form = self.form_on(target.and_then(|target| target.cell()));
            form.map(|form| form.ptx.clone()).unwrap_or_default()
        };
        let template = template_on((status == Status::Lowers).then_some(self.target));
        let suggestion = self.suggestion(status, ptxas);
        let declaration = match self.intrinsic.is_construct() {
            true => self.essence().join("; "),
            false => call.bare_declaration().to_string(),
        };
        let related =
            written::related(name).filter(|one| self.release.intrinsic(&one.to).is_some());
        Answer {
            name: full_name(name),
            target: self.target,
            description: written::describe(name),
            family: written::family(name).id.clone(),
            isa: written::isa_link(name),
            builtin: signature.builtin.clone(),
            signature: declaration.trim_start_matches("declare ").to_owned(),
            attributes: signature.attributes.clone(),
            properties: signature.properties.clone(),
            result: call.result.to_string(),
            operands: self.operands(),
            overloads: self.overloads(),
            short_ptr_matters: call.has_pointer_into(&self.release.targets.short_spaces),
            ir: call.module(|position| self.selection.docs[position].name.clone()),
            in_memory: call.is_in_memory(),
            status,
            ignored: self.is_ignored(),
            reason,
            ptxas,
            ptxas_detail,
            expected: self.print(&template),
            exact: self.is_exact(),
            requires: self.requires(),
            suggestion,
            notes: self.notes(),
            problems: self.selection.problems.clone(),
            optimizer: None,
            overlays: Vec::new(),
            related: related
                .map(|one| Related { name: full_name(&one.to), reason: &one.reason })
                .collect(),
            surveyed: self.release.version.clone(),
            slots: template.slots().map(|slot| (slot, self.slot_text(slot))).collect(),
            template,
            expected_there: self
                .print(&template_on(suggestion.filter(|_| status != Status::Lowers))),
        }
    }

    /// Holds what the real LLVM made of this question's IR against the registry's answer.
    pub fn compare(&self, real: Option<&str>) -> Agreement {
        let module = real.map(Module::parse).unwrap_or_default();
        let function = module.functions.iter().find(|function| function.name == EXAMPLE);
        // The survey counts a call of an external function as a refusal.
        let function =
            function.filter(|f| !self.intrinsic.is_construct() || external_callee(f).is_none());
        let real = function.map(|f| self.print(&extract(f, self.call()).template));
        let expected = match self.status().0 {
            Status::Lowers => self.form_on(self.target.cell()).map(|form| self.print(&form.ptx)),
            Status::Unsupported => None,
            Status::Unknown => return Agreement::NotExact(real.unwrap_or_default()),
        };
        if !self.is_exact() {
            Agreement::NotExact(real.unwrap_or_default())
        } else if real == expected {
            Agreement::Agrees
        } else {
            Agreement::Differs(real.unwrap_or_default())
        }
    }
}
