//! What to say of one PTX instruction that the grammar has judged, in a module or in inline asm.

use crate::{
    finding::{Finding, Repair},
    support::Support,
};
use ptx_explorer_grammar::{Fault, FaultKind, Grammar, Judgement};
use ptx_explorer_measured::{Cell, Cells};
use ptx_explorer_source::{Code, Edit, Span};

/// The probe of an address of 64 bits that is held in a register of 32.
pub const NARROW_ADDRESS: &str = "32-bit address";

/// What stays an error in a later version of PTX than was measured. A version brings its new operands
/// with new modifiers, and those are not judged.
pub const LASTING: [Code; 7] = [
    Code::Syntax,
    Code::Undefined,
    Code::Redefined,
    Code::Signature,
    Code::Type,
    Code::Operand,
    Code::NotConstant,
];

/// Where the instruction stands.
#[derive(Clone, Copy)]
pub struct Surroundings<'s> {
    pub grammar: &'s Grammar,
    /// Nothing is held against one that ptxas does not know.
    pub cell: Option<Cell>,
    /// Where a slice of the statement lies in the user's text. Without that, a finding has no
    /// place, and a guess is not offered.
    pub locate: &'s dyn Fn(&str) -> Option<Span>,
    /// The error for what the target lacks, from the start of its sentence. For a module of IR,
    /// that is [`Support::finding`].
    pub lacking: &'s dyn Fn(&Support, &str) -> Option<Finding>,
}

/// The instruction works on a target that is in all of these.
pub fn needs<'g>(
    grammar: &'g Grammar,
    judgement: &Judgement<'g, '_>,
) -> impl Iterator<Item = &'g Cells> {
    let narrow = judgement.narrow.and_then(|_| grammar.fact(NARROW_ADDRESS));
    judgement.requires.iter().map(|one| one.on).chain(narrow)
}

impl Surroundings<'_> {
    fn placed(self, finding: Finding, place: &str) -> Finding {
        Finding { span: (self.locate)(place), ..finding }
    }

    fn lacks(self, on: &Cells) -> bool {
        self.cell.is_some_and(|cell| !on.contains(cell) && self.grammar.judges(cell))
    }

    /// The error, if the target is not among those `on` which ptxas takes `what`.
    pub fn unsupported(self, on: &Cells, what: impl FnOnce() -> String) -> Option<Finding> {
        self.lacks(on).then_some(())?;
        let support = Support::among(&self.grammar.targets, |cell| on.contains(cell));
        (self.lacking)(&support, &format!("ptxas does not take {}", what()))
    }

    fn of_fault(self, Fault { kind, place, message, help, guess }: &Fault<'_>) -> Finding {
        let code = match kind {
            FaultKind::Syntax => Code::Syntax,
            FaultKind::Instruction => Code::UnknownInstruction,
            FaultKind::Modifier => Code::Modifier,
            FaultKind::Operand => Code::Operand,
            FaultKind::Register => Code::Type,
            FaultKind::NotConstant => Code::NotConstant,
        };
        let repair = guess.as_ref().and_then(|guess| {
            let edit = Edit::replace((self.locate)(guess.replace)?, &guess.with);
            Some(Repair::guess(&guess.title, vec![edit]))
        });
        self.placed(Finding::late_error(code, message).help(help.clone()).repair(repair), place)
    }

    fn of_narrow(self, register: &str) -> Finding {
        let message = format!("`{register}` has 32 bits, and this address has 64");
        let is_refused = self.grammar.fact(NARROW_ADDRESS).is_some_and(|on| self.lacks(on));
        let finding = match is_refused {
            true => Finding::late_error(Code::Type, message),
            false => Finding::warning(Code::Type, message),
        };
        let help = "Keep the address in a register of 64 bits. If it is an offset into shared \
                    memory, name that state space.";
        self.placed(finding.help(help.to_owned()), register)
    }

    /// The gravest thing that there is to say.
    pub fn finding(self, judgement: &Judgement<'_, '_>) -> Option<Finding> {
        if let Some(fault) = &judgement.fault {
            return Some(self.of_fault(fault));
        }
        let lacked = judgement.requires.iter().find_map(|one| {
            Some(self.placed(self.unsupported(one.on, || format!("`{}`", one.of))?, one.of))
        });
        let untried = |modifier: &str| {
            let message =
                format!("`.{modifier}` was not measured in this place, so the rest is not judged");
            self.placed(Finding::note(Code::NotMeasured, message), modifier)
        };
        let ignored = |modifier: &str| {
            let message = format!("`.{modifier}` has no place here, and ptxas ignores it");
            self.placed(Finding::warning(Code::Modifier, message), modifier)
        };
        lacked
            .or_else(|| judgement.narrow.map(|register| self.of_narrow(register)))
            .or_else(|| judgement.ignored.map(ignored))
            .or_else(|| judgement.untried.map(untried))
    }
}
