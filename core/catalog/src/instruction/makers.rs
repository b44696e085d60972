//! Finds the intrinsics, and the plain IR, that a release makes an instruction of.

use crate::answer::Pick;
use ptx_explorer_grammar::{Entry, Grammar};
use ptx_explorer_measured::{Intrinsic, Release, ReleaseId, Variant, full_name};
use ptx_explorer_ptx::{InstructionName, Opcode};
use serde::Serialize;

/// So many stand for those that make other forms.
const NEAREST: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Maker {
    /// An intrinsic's has `llvm.nvvm.`.
    pub name: String,
    /// As LLVM spells it.
    pub instruction: String,
    /// The variant that makes it.
    #[serde(skip)]
    pub pick: Pick,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Makers {
    pub llvm: ReleaseId,
    /// What becomes the instruction with these modifiers, or with others that say the same.
    pub exact: Vec<Maker>,
    /// If nothing does: some of what becomes it with the most similar ones.
    pub nearest: Vec<Maker>,
}

fn maker(intrinsic: &Intrinsic, variant: &Variant, opcode: &str) -> Maker {
    let key = &variant.key;
    let args =
        intrinsic.lowering.chosen(key).map(|(at, value)| (at.to_string(), value.to_string()));
    let pick = Pick { args: args.collect(), overloads: key.types.clone(), short_ptr: key.short };
    Maker { name: full_name(intrinsic.name()), instruction: opcode.into(), pick }
}

/// The modifier in one part, with one spelling for those that have two. `None` too for one that says
/// what the instruction does without it.
fn meaning<'e>(entry: &'e Entry, pick: &[u8], part: usize) -> Option<&'e str> {
    match (InstructionName::new(&entry.name).opcode, entry.parts[part].word(pick[part])?) {
        (_, "shared::cta") => Some("shared"),
        (Opcode::Ld | Opcode::St, "weak") | (Opcode::Cp, "tile" | "cta_group::1") => None,
        (Opcode::Mbarrier | Opcode::Barrier, "release" | "acquire" | "cta") => None,
        (_, word) => Some(word),
    }
}

impl Makers {
    /// Only the instruction with the longest name in a call's PTX counts: the rest pack or select.
    /// A call that becomes a loop makes none of its instructions alone.
    pub(super) fn new(grammar: &Grammar, entry: &Entry, pick: &[u8], release: &Release) -> Self {
        let mnemonic = InstructionName::new(&entry.name).mnemonic();
        let distance = |opcode: &str| {
            (InstructionName::new(opcode).mnemonic() == mnemonic).then_some(())?;
            let own = grammar.entry_of(opcode).filter(|own| own.name == entry.name)?;
            let other = own.read(opcode).ok()?;
            let differs = |&at: &usize| meaning(entry, pick, at) != meaning(entry, &other, at);
            Some((0..pick.len()).filter(differs).count())
        };
        let mut found = Vec::new();
        for intrinsic in release.intrinsics.iter() {
            let mut all = Vec::new();
            for variant in &intrinsic.lowering.variants {
                let forms = variant.forms.iter().filter(|form| {
                    !form.ptx.instruction_names().any(|name| name.opcode == Opcode::Bra)
                });
                let main = forms.filter_map(|form| form.ptx.opcodes().max_by_key(|one| one.len()));
                all.extend(main.filter_map(|opcode| Some((distance(opcode)?, variant, opcode))));
            }
            let best = all.into_iter().min_by_key(|&(distance, ..)| distance);
            found.extend(
                best.map(|(far, variant, opcode)| (far, maker(intrinsic, variant, opcode))),
            );
        }
        found.sort_by_key(|&(distance, _)| distance);
        let exact = found.partition_point(|&(distance, _)| distance == 0);
        let mut all = found.into_iter().map(|(_, maker)| maker);
        let nearest = if exact == 0 { NEAREST } else { 0 };
        let exact = all.by_ref().take(exact).collect();
        Self { llvm: release.id, exact, nearest: all.take(nearest).collect() }
    }
}
