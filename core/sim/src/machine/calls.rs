//! Frames, calls and returns.

use super::{Group, Machine, strand::Frame};
use crate::{
    address::{RANK_SHIFT, UNDEFINED_FUNCTION, routine_at},
    lanes::{self, Row, WARP},
    limits::CALL_DEPTH,
    program::{Effect, Op, Reg, Routine},
    stop::{Result, Stop},
};
use ptx_explorer_launch::short_name;
use ptx_explorer_source::Code;

impl<'p> Machine<'p> {
    /// Gives some lanes the registers of a routine, from the group's base on.
    pub(super) fn open_frame(&mut self, group: Group, routine: &Routine) -> Result {
        let (end, registers) =
            (group.base + routine.frame.len(), &self.warps[group.warp].registers);
        if registers.len() < end {
            let more = end - registers.len();
            self.allocate(more * size_of::<Row>())?;
            let registers = &mut self.warps[group.warp].registers;
            registers.reserve_exact(more);
            registers.resize(end, [0; WARP]);
        }
        let frame = &mut self.warps[group.warp].registers[group.base..];
        let set = |at: Reg| {
            let (row, value) = (&mut frame[at], routine.frame[at]);
            lanes::for_each(group.lanes, |lane| row[lane] = value);
        };
        match self.recorder {
            // The debugger shows every register.
            Some(_) => (0..routine.frame.len()).for_each(set),
            None => routine.facts.initialised.iter().copied().for_each(set),
        }
        let (rank, warp) = (self.block_of(group.first()).rank as u64, &mut self.warps[group.warp]);
        for &at in routine.shared_addresses.iter().filter(|_| rank > 0) {
            let (row, value) = (&mut warp.registers[group.base + at], routine.frame[at]);
            lanes::for_each(group.lanes, |lane| row[lane] = value.wrapping_add(rank << RANK_SHIFT));
        }
        warp.accumulating.truncate(group.base);
        Ok(())
    }

    fn pass(&mut self, (from, sources): (Group, &[Reg]), (to, targets): (Group, &[Reg])) {
        for (&source, &target) in sources.iter().zip(targets) {
            let values = *self.row(from, source);
            self.set_row(to, target, &values);
        }
    }

    fn callee(&self, address: u64, arguments: usize) -> Result<(usize, &'p Routine)> {
        if address == UNDEFINED_FUNCTION {
            let what = "the function that this points to, which the module only declares";
            return Err(Stop::unsupported(what));
        }
        let number = routine_at(address).filter(|&number| number > 0);
        let Some((number, callee)) =
            number.and_then(|at| Some((at, self.program.routines.get(at)?)))
        else {
            let message = format!("{address:#x} is not the address of a device function");
            return Err(Stop::fault(Code::BadCall, message));
        };
        if callee.parameters.len() != arguments {
            let name = short_name(callee.name.trim_start_matches('@'));
            let message = format!("`{name}` is called with arguments of other types");
            return Err(Stop::fault(Code::BadCall, message));
        }
        Ok((number, callee))
    }

    pub(super) fn call(&mut self, group: Group, call: &Effect) -> Result {
        let (targets, arguments) = (*self.row(group, call.inputs[0]), &call.inputs[1..]);
        let strand = self.strand(group.first());
        if strand.callers.len() >= CALL_DEPTH {
            return Err(Stop::limit(format!("calls are nested more than {CALL_DEPTH} deep")));
        }
        let base = group.base + self.program.routines[strand.frame.routine].frame.len();
        let from = strand.frame.point();
        for (lanes, address) in lanes::alike(targets, group.lanes, u64::MAX) {
            let (outer, inner) = (group.only(lanes), Group { lanes, base, ..group });
            self.running = outer.first();
            let (routine, callee) = self.callee(address, arguments.len())?;
            self.open_frame(inner, callee)?;
            self.pass((outer, arguments), (inner, &callee.parameters));
            for id in outer.threads() {
                let thread = &mut self.threads[id];
                thread.marks.push(thread.local.len());
            }
            let shift = self.paths.enter(self.program, from, routine);
            self.warps[group.warp].strands.change(lanes, |strand| {
                let frame = Frame { routine, pc: callee.entry, base, shift };
                strand.callers.push(std::mem::replace(&mut strand.frame, frame));
            });
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, group: Group, values: &[Reg]) -> Result {
        let Some(&caller) = self.strand(group.first()).callers.last() else {
            return self.exit(group);
        };
        if let Op::Effect(call) = &self.program.ops[caller.at()] {
            self.pass((group, values), (Group { base: caller.base, ..group }, &call.outputs));
        }
        for id in group.threads() {
            let thread = &mut self.threads[id];
            thread.local.truncate(thread.marks.pop().unwrap_or(0));
        }
        self.warps[group.warp].strands.change(group.lanes, |strand| {
            strand.callers.pop();
            strand.frame = caller;
        });
        Ok(())
    }
}
