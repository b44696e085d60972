//! Everything that is known of one form of an instruction on one target.

use super::{
    forms::{self, FORM, FormOption, InstructionOperand},
    index::{Named, kin, named, read},
    makers::Makers,
    name::as_entry,
    picking::{ModifierPicker, aligned, complete, pickers},
    sass::InstructionSass,
};
use crate::{
    answer::{Grid, GridCell, Ptxas, targets_in_words},
    asm::{Effects, FormLine, Style},
    target::Target,
};
use ptx_explorer_grammar::{Entry, Form, Grammar, Kind, Pick};
use ptx_explorer_measured::{Cell, Release};
use ptx_explorer_ptx::{InstructionName, Opcode, PtxVersion, Sm, SmKind};
use ptx_explorer_written as written;
use serde::{Deserialize, Serialize};

/// The first release with a constraint for a register of 128 bits.
const FIRST_WITH_Q: u32 = 19;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstructionAnswer {
    /// `ptx.` and the whole opcode, with its modifiers in the usual order.
    pub name: String,
    /// Without its modifiers.
    pub instruction: String,
    pub target: Target,
    /// Written, not measured, like `family`.
    pub description: String,
    pub family: String,
    /// A line of PTX.
    pub ptx: String,
    pub ptxas: Ptxas,
    /// The targets on which ptxas takes this form, in words.
    pub requires: String,
    /// The nearest of those, where this target is not one.
    pub suggestion: Option<(Sm, PtxVersion)>,
    pub parts: Vec<ModifierPicker>,
    pub forms: Vec<FormOption>,
    pub operands: Vec<InstructionOperand>,
    /// What they are, in their order. Written, not measured.
    pub operands_help: Option<String>,
    pub sass: InstructionSass,
    /// `None` for what inline asm cannot hold.
    pub asm: Option<Asm>,
    /// About the inline asm, or why there is none. Written, not measured.
    pub notes: Vec<String>,
    /// What was asked for and left out.
    pub problems: Vec<String>,
    /// The version of ptxas that all this was measured from.
    pub surveyed: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asm {
    /// A whole module.
    pub ir: String,
    /// A device function.
    pub cuda: String,
    pub effects: Effects,
}

pub struct InstructionQuestion<'g> {
    grammar: &'g Grammar,
    entry: &'g Entry,
    pick: Pick,
    /// Never empty.
    forms: Vec<Form<'g>>,
    chosen: usize,
    constants: Vec<(usize, i64)>,
    target: Target,
    problems: Vec<String>,
}

/// An old PTX version on a new sm is still a question for ptxas, whatever LLVM makes of it.
fn cell_of(target: Target) -> Option<Cell> {
    Some(Cell { sm: target.sm, ptx: target.ptx.version().or(target.written)? })
}

impl<'g> InstructionQuestion<'g> {
    /// `text` is a name, with or without `ptx.` and with its modifiers in any order, or a line of
    /// PTX. A name that lacks modifiers gets them. `None` if it names no instruction.
    pub fn new(
        grammar: &'g Grammar,
        text: &str,
        args: &[(String, String)],
        target: Target,
    ) -> Option<Self> {
        let (words, shape) = read(text);
        let kin = kin(grammar, &words);
        let Named { indexed, modifiers } = named(&kin, &words)?;
        let entry = grammar.entry(&indexed.name)?;
        let cell = cell_of(target).filter(|&cell| grammar.judges(cell));

        let (mut asked, mut problems) = (vec![0; entry.parts.len()], Vec::new());
        for modifier in modifiers {
            if entry.place(&mut asked, modifier).is_none() {
                problems.push(format!("`{}` has no place for `.{modifier}`", entry.name));
            }
        }
        let pick = complete(entry, &asked, None, cell)?;
        let pick = if pick == asked { pick } else { aligned(entry, pick, cell) };
        let lost = (0..pick.len()).filter(|&at| pick[at] != asked[at]);
        for word in lost.filter_map(|at| entry.parts[at].word(asked[at])) {
            problems.push(format!("ptxas does not take `.{word}` with the other modifiers"));
        }

        let forms = entry.forms_of(&pick);
        let given = args.iter().rfind(|(key, _)| key == FORM).map(|(_, value)| value);
        let key = given.or(shape.as_ref()).map(String::as_str);
        let is_call = InstructionName::new(&entry.name).opcode == Opcode::Call;
        let chosen = forms::choose(&forms, key.filter(|_| !is_call), cell).or_else(|| {
            let keys = forms::keys(&forms).join("`, `");
            problems.push(format!("no form has such operands; the forms are `{keys}`"));
            forms::choose(&forms, None, cell)
        })?;
        let mut constants = Vec::new();
        for (key, text) in args.iter().filter(|(key, _)| key != FORM) {
            match forms::constant(&forms[chosen], key, text) {
                Ok(constant) => constants.push(constant),
                Err(problem) => problems.push(problem),
            }
        }
        Some(Self { grammar, entry, pick, forms, chosen, constants, target, problems })
    }

    fn form(&self) -> &Form<'g> {
        &self.forms[self.chosen]
    }

    /// The nearest sm that has the form, a later one first, with the PTX version if that will do.
    fn suggestion(&self, from: Cell) -> Option<Cell> {
        let cells = self.grammar.targets.cells().filter(|&cell| self.form().on.contains(cell));
        cells.min_by_key(|&Cell { sm, ptx }| {
            let by_sm = (sm.number < from.sm.number, sm.number.abs_diff(from.sm.number));
            (sm != from.sm, by_sm, sm.kind == SmKind::Family, ptx.0.abs_diff(from.ptx.0))
        })
    }

    fn notes(&self, line: &FormLine, style: &Style) -> Vec<String> {
        if let Some(obstacle) = line.obstacle() {
            return vec![obstacle.into()];
        }
        let opcode = self.entry.spell(&self.pick);
        let name = InstructionName::new(&opcode);
        let carries =
            name.has("cc") || matches!(name.opcode, Opcode::Addc | Opcode::Subc | Opcode::Madc);
        let is_late = name.is_in("wgmma.mma_async") || name.is_in("tcgen05.ld");
        let notes = [
            (carries, "Put a whole chain of carries in one asm: no constraint names the carry flag.".into()),
            (line.has_sampler(), "A sampler of its own needs `texmode_independent` in the module's `.target`.".into()),
            (is_late, "The results come later. Pass them through the asm that waits for them too, or the compiler may read them before it.".into()),
            (
                style.major < FIRST_WITH_Q && line.has_register(Kind::B128),
                format!("The constraint `q` needs LLVM {FIRST_WITH_Q} or later."),
            ),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
    }

    /// `style` is that of the release whose IR the inline asm is for.
    pub fn answer(&self, style: &Style) -> InstructionAnswer {
        let Self { grammar, entry, target, .. } = *self;
        let (opcode, form) = (entry.spell(&self.pick), self.form());
        let constant = |at| self.constants.iter().rfind(|one| one.0 == at).map(|one| one.1);
        let line = FormLine::new(&opcode, form, constant);
        let cell = cell_of(target).filter(|&cell| grammar.judges(cell));
        let ptxas = match cell {
            Some(cell) if form.on.contains(cell) => Ptxas::Accepts,
            Some(_) => Ptxas::Rejects,
            None => Ptxas::Unknown,
        };
        let from = cell_of(target).filter(|_| ptxas != Ptxas::Accepts);
        let forms = forms::options(&opcode, &self.forms, self.chosen, cell);
        let asm = line.in_ir(style).zip(line.in_cuda());
        InstructionAnswer {
            name: as_entry(&opcode),
            instruction: entry.name.clone(),
            target,
            description: written::describe_instruction(&entry.name),
            family: written::instruction_family(&entry.name).id.clone(),
            ptx: line.text(),
            ptxas,
            requires: targets_in_words(&grammar.targets, |cell| form.on.contains(cell)),
            suggestion: from.and_then(|from| self.suggestion(from)).map(|cell| (cell.sm, cell.ptx)),
            parts: pickers(entry, &self.pick, &forms[self.chosen].form, cell),
            forms,
            operands: forms::operands(form, &line),
            operands_help: written::describe_operands(&entry.name)
                .filter(|_| !form.operands.is_empty())
                .map(str::to_owned),
            sass: InstructionSass::new(grammar, &opcode),
            asm: asm.map(|(asm, cuda)| Asm { ir: asm.ir, cuda, effects: asm.effects }),
            notes: self.notes(&line, style),
            problems: self.problems.clone(),
            surveyed: grammar.ptxas.into(),
        }
    }

    pub fn grid(&self) -> Grid {
        Grid::new(&self.grammar.targets, |cell| match self.form().on.contains(cell) {
            true => GridCell::Lowers(Ptxas::Accepts),
            false => GridCell::Unsupported,
        })
    }

    pub fn makers(&self, release: &Release) -> Makers {
        Makers::new(self.grammar, self.entry, &self.pick, release)
    }
}

impl InstructionAnswer {
    /// What ptxas says on the target, as a sentence with no full stop.
    pub fn verdict(&self) -> String {
        let ptx = cell_of(self.target).map(|cell| format!(", PTX {}", cell.ptx));
        let on = format!("{}{}", self.target.sm, ptx.unwrap_or_default());
        match self.ptxas {
            Ptxas::Accepts => format!("ptxas accepts it on {on}"),
            Ptxas::Rejects => format!("ptxas rejects it on {on}"),
            Ptxas::Unknown => format!("ptxas {} has no target {on}", self.surveyed),
        }
    }
}
