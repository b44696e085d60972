//! Holds the instructions of inline asm against what ptxas was measured to take.

use super::{call::Asm, constraints::Constraints, operands};
use crate::{
    context::Context,
    finding::Finding,
    setup::{Examination, Setup},
    support::Support,
};
use ptx_explorer_measured::{Cell, Cells, Release};
use ptx_explorer_ptx::{InstructionName, Opcode, SmKind, asm::operand_number};
use ptx_explorer_source::Code;
use std::collections::HashMap;

/// Every instruction that starts so needs at least what the least of the measured ones needs.
const FAMILIES: &str = "activemask applypriority barrier.cluster clusterlaunchcontrol cp.async \
    cp.async.bulk cp.async.bulk.tensor cp.reduce.async.bulk createpolicy discard dp2a dp4a elect \
    fence fence.proxy.async getctarank griddepcontrol ldmatrix mapa match mbarrier \
    mbarrier.try_wait mma mma.sp mma.sync.aligned.m16n8k16 mma.sync.aligned.m16n8k32 \
    mma.sync.aligned.m16n8k8 movmatrix multimem nanosleep red.async redux setmaxnreg st.async \
    st.bulk stmatrix tanh tcgen05 tensormap.replace wgmma wmma";

/// Whether `name` has the same mnemonic as `measured`, and all its modifiers. Their order counts,
/// but for an access, whose `b32` or `u32` stands for any type too.
fn extends(name: InstructionName<'_>, measured: InstructionName<'_>) -> bool {
    if name.mnemonic() != measured.mnemonic() {
        return false;
    }
    if matches!(name.opcode, Opcode::Ld | Opcode::St | Opcode::Atom | Opcode::Red) {
        let is_any = |modifier| matches!(modifier, "b32" | "u32") && !measured.has("v8");
        return measured.modifiers().all(|modifier| is_any(modifier) || name.has(modifier));
    }
    let mut own = name.modifiers();
    measured.modifiers().all(|modifier| own.any(|other| other == modifier))
}

/// Where an opcode may work: within each inner list, on any member.
fn bounds<'r>(assembler: &'r Release, opcode: &str) -> Vec<Vec<&'r Cells>> {
    let name = InstructionName::new(opcode);
    let mnemonic = name.mnemonic();
    let having = |test: &dyn Fn(&str) -> bool| {
        // Thousands are measured, and the first letters rule out nearly all.
        let passes = |one: &String| one.starts_with(mnemonic) && test(one);
        let groups = assembler.instructions.iter().filter(|group| group.opcodes.iter().any(passes));
        groups.map(|group| &group.on).collect::<Vec<_>>()
    };
    let exact = having(&|measured| measured == opcode);
    if !exact.is_empty() || opcode.starts_with('%') {
        return if exact.is_empty() { Vec::new() } else { vec![exact] };
    }
    // One that was withdrawn, or that only some architectures have, says nothing of its extensions.
    let judged =
        |cell: &Cell| assembler.assembler.as_ref().is_some_and(|one| one.judges.contains(*cell));
    let newest =
        assembler.targets.cells().rfind(|cell| cell.sm.kind == SmKind::Plain && judged(cell));
    let lasting = having(&|measured| extends(name, InstructionName::new(measured)))
        .into_iter()
        .filter(|on| newest.is_some_and(|cell| on.contains(cell)));
    let family =
        FAMILIES.split(' ').filter(|family| name.is_in(family)).max_by_key(|one| one.len());
    let family =
        family.map(|family| having(&|measured| InstructionName::new(measured).is_in(family)));
    lasting.map(|on| vec![on]).chain(family.filter(|all| !all.is_empty())).collect()
}

fn is_judged(assembler: &Release, cell: Cell) -> bool {
    assembler.assembler.as_ref().is_some_and(|ptxas| ptxas.judges.contains(cell))
        && assembler.targets.sm(cell.sm).is_some_and(|one| one.takes.contains(&cell.ptx))
}

fn is_within(bounds: &[Vec<&Cells>], cell: Cell) -> bool {
    bounds.iter().all(|any| any.iter().any(|on| on.contains(cell)))
}

/// False where ptxas was measured to refuse an opcode or a special register. `assembler` is the
/// release that holds those measurements.
pub fn ptxas_takes(assembler: &Release, word: &str, cell: Cell) -> bool {
    !is_judged(assembler, cell) || is_within(&bounds(assembler, word), cell)
}

fn judge(setup: &Setup<'_, '_>, opcode: &str, found: &mut Examination) -> Option<Finding> {
    let assembler = setup.releases.assembler()?;
    let bounds = bounds(assembler, opcode);
    let name = InstructionName::new(opcode);
    let mnemonic = name.mnemonic();
    let is_judged = |cell| is_judged(assembler, cell);
    let works = |cell| is_within(&bounds, cell);
    found.require(setup.release, |cell| works(cell) || !is_judged(cell) && bounds.is_empty());
    if setup.cell.is_some_and(|cell| is_judged(cell) && !works(cell)) {
        let is_later = |cell| !is_judged(cell) && setup.cell < Some(cell);
        let support = Support::new(assembler, |cell| {
            works(cell) || is_later(cell) && nearest_judged(assembler, cell).is_some_and(works)
        });
        let is_unsynced = matches!(name.opcode, Opcode::Shfl | Opcode::Vote) && !name.has("sync");
        let help = is_unsynced.then(|| {
            format!("Write `{mnemonic}.sync`, with the mask of the lanes as its last operand.")
        });
        let fault = format!("ptxas does not take `{opcode}`");
        return Some(support.finding(setup, &fault)?.help(help));
    }
    let mut measured = assembler.instructions.iter().flat_map(|group| &group.opcodes);
    let is_known = opcode.starts_with('%')
        || name.opcode != Opcode::Unknown
        || measured.any(|one| InstructionName::new(one).mnemonic() == mnemonic);
    let message = format!("`{mnemonic}` is not a PTX instruction that we know");
    (!is_known).then(|| Finding::warning(Code::AsmText, message))
}

/// For a target that ptxas cannot judge: the nearest before it, of the same kind, that it can.
fn nearest_judged(assembler: &Release, cell: Cell) -> Option<Cell> {
    let is_kin = |other: &Cell| {
        other.sm.kind == cell.sm.kind && other.sm <= cell.sm && other.ptx <= cell.ptx
    };
    assembler.targets.cells().filter(is_kin).rfind(|&other| is_judged(assembler, other))
}

pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &mut HashMap<String, Option<Finding>>,
) {
    let template = asm.spelt.template;
    for line in asm.lines.iter().filter(|_| asm.site.is_reachable()) {
        let Some(instruction) = line.instruction() else { continue };
        let registers = line.registers().filter(|one| operand_number(one).is_none());
        for word in registers.chain([instruction.name.text]) {
            let known =
                judged.entry(word.into()).or_insert_with(|| judge(cx.setup, word, &mut cx.found));
            let mut finding = known.clone();
            if finding.is_none() && word == instruction.name.text {
                finding = operands::fault(cx, instruction, constraints);
            }
            if let Some(finding) = finding {
                let place =
                    template.find(word).map_or(template, |at| &template[at..at + word.len()]);
                cx.report_at(asm.site, finding.at(cx.span(place)));
            }
        }
    }
}
