//! Makes a program of the code of all its routines.

use super::CodeBuilder;
use crate::{
    architecture::Architecture,
    image::Image,
    occupancy::registers_at_entry,
    program::{Action, Effect, Op, Program, Routine, Together, tcgen05::ByThread},
};
use ptx_explorer_launch::{Geometry, Shape};
use ptx_explorer_source::{Code, SourceMap};
use std::collections::BTreeSet;

/// How many instructions a note names.
const NAMED: usize = 8;

fn excess_note(message: String) -> Action {
    let help = "the run goes on, as a roomier card would";
    Action::Note { code: Code::Launch, message, help }
}

fn unrecorded_note(all: &BTreeSet<String>) -> Option<Action> {
    let mut named: Vec<_> = all.iter().take(NAMED).cloned().collect();
    named.extend((all.len() > NAMED).then(|| format!("and {} more", all.len() - NAMED)));
    let message = format!("this was not compared with a card: {}", named.join(", "));
    let help = "it follows the PTX ISA here";
    (!all.is_empty()).then_some(Action::Note { code: Code::Unrecorded, message, help })
}

fn takes_descriptors(op: &Op) -> bool {
    match op {
        Op::Collective(it) => matches!(it.action, Together::Wgmma(_)),
        _ => matches!(op.action(), Some(Action::Tcgen05(ByThread::Multiply(_)))),
    }
}

impl CodeBuilder {
    /// Puts the notes on the whole run before the kernel's first operation.
    fn open_with(&mut self, notes: Vec<Action>, routines: &mut [Routine]) {
        let (count, site) = (notes.len(), self.sites[0]);
        let effect = |action| Effect { action, inputs: Vec::new(), outputs: Vec::new() };
        self.ops.splice(..0, notes.into_iter().map(|note| Op::Effect(Box::new(effect(note)))));
        self.sites.splice(..0, vec![site; count]);
        let entries = routines[1..].iter_mut().map(|routine| &mut routine.entry);
        self.labels.iter_mut().chain(entries).for_each(|place| *place += count);
    }

    pub fn finish(
        mut self,
        mut routines: Vec<Routine>,
        image: Image,
        geometry: Geometry,
        source: SourceMap,
        job: &crate::Job<'_>,
    ) -> Program {
        let architecture = Architecture::of(job.target.sm);
        let Geometry { grid, block, cluster, most_registers, occupancy } = geometry;
        let excess = architecture.excess(image.shared_bytes, cluster.map_or(1, Shape::count));
        let notes = [excess.map(excess_note), unrecorded_note(&self.unrecorded)];
        let opening_notes = notes.iter().flatten().count();
        self.open_with(notes.into_iter().flatten().collect(), &mut routines);
        for op in &mut self.ops {
            match op {
                Op::Jump(target) => *target = self.labels[*target],
                Op::Branch { yes, no, .. } => (*yes, *no) = (self.labels[*yes], self.labels[*no]),
                _ => {}
            }
        }
        Program {
            has_descriptors: self.ops.iter().any(takes_descriptors),
            ops: self.ops,
            sites: self.sites,
            source,
            opening_notes,
            routines,
            objects: image.objects,
            shared: image.shared,
            grid,
            block,
            cluster,
            dynamic_shared: job.launch.shared_bytes,
            architecture,
            registers_at_entry: registers_at_entry(occupancy, most_registers, self.most_registers),
            loosely_aligned: image.loosely_aligned,
        }
    }
}
