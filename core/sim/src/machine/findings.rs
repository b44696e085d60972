//! Gives diagnostics their places, and names threads.

use super::{Machine, ThreadId};
use crate::{
    limits::ALIKE,
    program::{Pc, Site},
    race::{Agent, Record},
    stop::Stop,
};
use ptx_explorer_launch::{Outcome, Place, RunDiagnostic};
use ptx_explorer_source::{Code, Severity};

/// How many of a thread's callers a diagnostic shows: the nearest ones, and the kernel.
const SHOWN_CALLERS: usize = 3;

impl Machine<'_> {
    /// The block's number, and the thread's in it.
    pub fn identity(&self, agent: Agent) -> (u64, u32) {
        let after = self.roster.partition_point(|(first, _)| *first <= agent);
        let (first, block) = self.roster[after.saturating_sub(1)];
        (block, agent - first)
    }

    /// ` of block 3`, where there are several.
    pub fn of_block(&self, number: u64) -> String {
        if self.program.grid.count() > 1 { format!(" of block {number}") } else { String::new() }
    }

    pub fn agent_name(&self, agent: Agent) -> String {
        let (block, thread) = self.identity(agent);
        format!("thread {thread}{}", self.of_block(block))
    }

    pub fn thread_name(&self, thread: ThreadId) -> String {
        self.agent_name(self.agent(thread))
    }

    /// `thread 3`, or `the TMA load of thread 3`.
    pub fn author(&self, record: Record) -> String {
        let name = self.agent_name(record.agent(&self.async_accesses));
        match record.async_access(&self.async_accesses) {
            Some(async_access) => format!("the {} of {name}", async_access.operation.name()),
            None => name,
        }
    }

    fn place(&self, agent: Agent, pc: Pc, step: u64, label: String) -> Place {
        let (Site { line, column }, (block, thread)) =
            (self.program.sites[pc], self.identity(agent));
        Place { line, column, label, step, block, thread, source: None, callers: Vec::new() }
    }

    /// What the thread is doing, at its place in the kernel itself: a helper's loop is the same for
    /// every wait.
    pub(super) fn outermost_record(&self, thread: ThreadId) -> Record {
        let mut record = self.record(thread);
        record.pc = self.strand(thread).outermost() as u32;
        record
    }

    pub fn recorded_place(&self, record: Record, label: String) -> Place {
        self.place(record.agent(&self.async_accesses), record.pc as Pc, record.step.into(), label)
    }

    /// Where the thread is, and then the calls that brought it there.
    pub(super) fn stack(&self, id: ThreadId, step: u64, label: String) -> Vec<Place> {
        let strand = self.strand(id);
        let place = |pc, label| self.place(self.agent(id), pc, step, label);
        let (outermost, inner) = strand.callers.split_at(strand.callers.len().min(1));
        let callers = inner.iter().rev().take(SHOWN_CALLERS - 1).chain(outermost);
        let callers = callers.map(|caller| place(caller.at(), "called from here".into()));
        [place(strand.frame.at(), label)].into_iter().chain(callers).collect()
    }

    fn locate(&self, thread: ThreadId, finding: &mut RunDiagnostic) {
        let stack = self.stack(thread, self.steps, self.thread_name(thread));
        (finding.line, finding.column) = (Some(stack[0].line), Some(stack[0].column));
        finding.detail.places.splice(..0, stack);
    }

    pub fn placed(&self, thread: ThreadId, mut stop: Stop) -> Stop {
        if stop.0.finding.line.is_none() && self.exists(thread) {
            self.locate(thread, &mut stop.0.finding);
        }
        stop
    }

    pub(super) fn stopped(&mut self, stop: Stop) {
        let Stop(cause) = self.placed(self.running, stop);
        self.outcome.get_or_insert(cause.outcome);
        self.findings.push(cause.finding);
        (0..self.threads.len()).for_each(|thread| self.give_up(thread));
    }

    /// Whether a finding with this code would add nothing. A note is made once for a run, and
    /// anything else, like what says that an instruction is unrecorded, once for a line.
    fn is_said(&self, severity: Severity, code: Code, line: impl Fn() -> u32) -> bool {
        let alike = self.findings.iter().filter(|finding| finding.code == code);
        alike.enumerate().any(|(earlier, finding)| {
            severity == Severity::Note && code != Code::Unrecorded
                || finding.line == Some(line())
                || earlier + 1 >= ALIKE
        })
    }

    pub fn add_once(&mut self, finding: RunDiagnostic) {
        if !self.is_said(finding.severity, finding.code, || finding.line.unwrap_or(0)) {
            self.findings.push(finding);
        }
    }

    /// Gives a finding the places of two things that nothing orders. The second is its own.
    pub fn between(
        &self,
        mut finding: RunDiagnostic,
        records: [Record; 2],
        labels: [String; 2],
    ) -> RunDiagnostic {
        for ((record, label), number) in records.into_iter().zip(labels).zip(1..) {
            let place = self.recorded_place(record, format!("({number}) {label}"));
            (finding.line, finding.column) = (Some(place.line), Some(place.column));
            finding.detail.places.push(place);
        }
        finding
    }

    /// Adds such a finding, once for a line. An error is a race.
    pub fn report_unordered(
        &mut self,
        finding: RunDiagnostic,
        records: [Record; 2],
        labels: [String; 2],
    ) {
        if finding.severity == Severity::Error {
            self.outcome.get_or_insert(Outcome::Race);
        }
        self.add_once(self.between(finding, records, labels));
    }

    /// Says something at the thread's place, and goes on. `words` gives the message and the help.
    /// An error that does not stop the run is a race.
    pub fn remark(
        &mut self,
        thread: ThreadId,
        severity: Severity,
        code: Code,
        words: impl FnOnce(&Self) -> (String, &'static str),
    ) {
        if !self.is_said(severity, code, || self.program.sites[self.at(thread)].line) {
            let (message, help) = words(self);
            let mut finding = RunDiagnostic::new(severity, code, message).help(help);
            self.locate(thread, &mut finding);
            self.findings.push(finding);
            if severity == Severity::Error {
                self.outcome.get_or_insert(Outcome::Race);
            }
        }
    }
}
