//! The instructions stage: where ptxas takes each opcode, whether or not LLVM would emit it there.
//! That is what inline asm needs, and it is the same for every release.

use super::{
    AssemblyStage,
    batch::{Unit, header, judge, units},
    subjects::accepted_call,
};
use crate::Result;
use ptx_explorer_measured::{Cell, Cells, Instructions, Intrinsic, Slot, Template};
use ptx_explorer_ptx::{Opcode, Statement, StatementKind, statements};
use ptx_explorer_toolchain::Depth;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const REGISTERS: &str = ".reg .pred %p<2>; .reg .b16 %h<4>; .reg .b32 %r<8>; .reg .b64 %d<8>;";

/// What a lone instruction shows ptxas to take: the special register that it reads, or else its
/// opcode. With the number of its operands, which may matter too.
fn subject(template: &Template) -> Option<(String, usize)> {
    let lines: Vec<_> = template.0.iter().map(|line| line.parse()).collect();
    let line = match &lines[..] {
        [line] => line,
        // The others in a block only move values to and from its own registers.
        [first, ..] if first.kind == StatementKind::Open => {
            let longest =
                lines.iter().max_by_key(|line| Some(line.instruction()?.name.text.len()))?;
            longest
                .instruction()
                .filter(|one| one.name.opcode == Opcode::Cvt && one.guard.is_none())?;
            longest
        }
        _ => return None,
    };
    let instruction = line.instruction()?;
    let special = line.registers().find(|register| Slot::parse(register).is_none());
    Some((special.unwrap_or(instruction.name.text).to_owned(), instruction.operands.len()))
}

fn written() -> Vec<(String, Unit)> {
    let unit = |(at, line): (usize, &Statement<'_>)| {
        let text = format!(".visible .func written{at}() {{ {REGISTERS}\n{line}\nret; }}\n");
        Some((line.instruction()?.name.text.to_owned(), Unit::new(text)))
    };
    let lines = statements(include_str!("../../data/instructions.ptx"));
    lines.iter().enumerate().filter_map(unit).collect()
}

impl AssemblyStage<'_> {
    /// One function for each instruction that some call becomes and that ptxas takes somewhere.
    fn emitted(&self, intrinsics: &[Intrinsic]) -> Result<Vec<(String, Unit)>> {
        let (mut seen, mut wanted) = (BTreeSet::new(), BTreeMap::<Cell, Vec<_>>::new());
        for intrinsic in intrinsics.iter().filter(|one| !one.name().starts_with("kernel.")) {
            let Intrinsic { lowering, assembly, .. } = intrinsic;
            for (at, variant) in lowering.variants.iter().enumerate().filter(|one| !one.1.key.short)
            {
                let Some(verdicts) = assembly.of_variant(at) else { continue };
                let cell = self.targets.cells().rfind(|&cell| verdicts.accepts.contains(cell));
                let form = cell.and_then(|cell| lowering.form(variant, cell));
                let subject =
                    form.and_then(|form| subject(&form.ptx)).filter(|one| seen.insert(one.clone()));
                if let Some(((name, _), cell)) = subject.zip(cell) {
                    let call = accepted_call(intrinsic, assembly, &variant.key)?;
                    wanted.entry(cell).or_default().push((name, seen.len(), call));
                }
            }
        }
        let mut all = Vec::new();
        for (cell, group) in wanted {
            let calls: Vec<_> = group.iter().map(|(_, id, call)| (*id, call)).collect();
            let lowered = group.iter().zip(units(self.prober, &calls, cell, false)?);
            all.extend(lowered.filter_map(|((name, ..), unit)| Some((name.clone(), unit?))));
        }
        Ok(all)
    }

    /// Reads the bound out of ptxas's refusal of far too much.
    fn limit(&self, cell: Cell, space: &str) -> Result<Option<u64>> {
        let code = match space {
            "param" => ".visible .entry k(.param .align 4 .b8 a[40000]) { ret; }\n".into(),
            _ => format!(
                ".{space} .align 4 .b8 a[1048576];\n.visible .entry k(.param .u64 p) {{ {REGISTERS}\n\
                 ld.param.u64 %d0, [p]; mov.u64 %d1, a; add.u64 %d1, %d1, %d0; ld.{space}.u32 %r0, [%d1];\n\
                 st.global.u32 [%d0], %r0; ret; }}\n"
            ),
        };
        let module = header(cell) + &code;
        let errors = self.ptxas.errors(&module, cell.sm, Depth::Program)?;
        Ok(errors.iter().find_map(|error| {
            u64::from_str_radix(error.text.split_once(" max)")?.0.rsplit_once("0x")?.1, 16).ok()
        }))
    }

    pub fn instructions(&self, intrinsics: &[Intrinsic]) -> Result<Vec<Instructions>> {
        let (names, units): (Vec<_>, Vec<_>) =
            self.emitted(intrinsics)?.into_iter().chain(written()).unzip();
        let cells: Vec<Cell> =
            self.targets.cells().filter(|&cell| self.assembler.judges.contains(cell)).collect();
        let accepted = |cell: Cell, among: &[usize]| -> Result<Vec<usize>> {
            let chosen: Vec<_> = among.iter().map(|&at| &units[at]).collect();
            let verdicts = among.iter().zip(judge(&self.ptxas, &chosen, cell, Depth::Program)?);
            Ok(verdicts.filter(|(_, verdict)| verdict.is_none()).map(|(&at, _)| at).collect())
        };
        // What an sm takes with neither its oldest nor its newest version, it takes with none, and
        // what it takes with both it takes with all.
        let measure_row = |row: &[Cell]| -> Result<Vec<(Cell, Vec<usize>)>> {
            let everything: Vec<_> = (0..units.len()).collect();
            let [oldest, newest] =
                [row[0], row[row.len() - 1]].map(|cell| accepted(cell, &everything));
            let (oldest, newest) = (BTreeSet::from_iter(oldest?), BTreeSet::from_iter(newest?));
            let changing: Vec<_> = oldest.symmetric_difference(&newest).copied().collect();
            let taken = |&cell: &Cell| {
                let mut taken = accepted(cell, &changing)?;
                taken.extend(oldest.intersection(&newest));
                Ok((cell, taken))
            };
            row.iter().map(taken).collect()
        };
        let rows: Vec<_> = cells.chunk_by(|a, b| a.sm == b.sm).collect();
        let mut support = BTreeMap::<&str, BTreeSet<Cell>>::new();
        for (cell, taken) in
            rows.par_iter().copied().map(measure_row).collect::<Result<Vec<_>>>()?.concat()
        {
            taken
                .into_iter()
                .for_each(|at| _ = support.entry(&names[at]).or_default().insert(cell));
        }
        let mut groups = BTreeMap::<BTreeSet<Cell>, Instructions>::new();
        for (name, cells) in support {
            groups.entry(cells).or_default().opcodes.push(name.to_owned());
        }
        for space in ["shared", "const", "param"] {
            let mut by_limit = BTreeMap::<u64, BTreeSet<Cell>>::new();
            // Only that of a kernel's parameters depends on the PTX version.
            let step = if space == "param" { 1 } else { usize::MAX };
            let parts: Vec<_> = rows.iter().flat_map(|row| row.chunks(step)).collect();
            let limits = parts.par_iter().map(|part| self.limit(part[part.len() - 1], space));
            for (part, limit) in parts.iter().zip(limits.collect::<Result<Vec<_>>>()?) {
                limit
                    .into_iter()
                    .for_each(|limit| by_limit.entry(limit).or_default().extend(*part));
            }
            for (limit, cells) in by_limit {
                groups.entry(cells).or_default().limits.insert(space.to_owned(), limit);
            }
        }
        let record = |(cells, record): (BTreeSet<Cell>, Instructions)| Instructions {
            on: Cells::new(self.targets, |cell| cells.contains(&cell)),
            ..record
        };
        Ok(groups.into_iter().map(record).collect())
    }
}
