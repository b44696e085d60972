//! Gives diagnostics their places, and names threads.

use super::{Machine, ThreadId, strand::Frame};
use crate::{
    limits::CALLERS,
    program::{Pc, Site},
    race::{Agent, Record},
    stop::{Stop, make_own},
};
use ptx_explorer_launch::{Outcome, Place, RunDiagnostic};
use ptx_explorer_source::{Code, Severity, SourcePlace};

/// How many of a thread's callers are places of their own, where there is no line information.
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

    pub fn pc_of(&self, record: Record) -> Pc {
        self.paths.pc(record.point)
    }

    /// The author's, for an operation and the calls that led to it.
    pub(super) fn frames(&self, stack: impl Iterator<Item = Pc>) -> Vec<SourcePlace> {
        let lines: Vec<_> = stack.map(|pc| self.program.sites[pc].line).collect();
        let mut frames = self.program.source.stack(lines[0], &lines[1..]);
        frames.dedup();
        if frames.len() > CALLERS + 1 {
            frames.drain(CALLERS..frames.len() - 1);
        }
        frames
    }

    /// The thread's line of the module or, in a library's function, that of the author's call.
    pub(super) fn authors_line(&self, thread: ThreadId) -> u32 {
        let strand = self.strand(thread);
        let line = |frame: &Frame| self.program.sites[frame.at()].line;
        let is_in_library = self.program.source.location(line(&strand.frame)).is_some();
        let mut lines = [&strand.frame].into_iter().chain(strand.callers.iter().rev()).map(line);
        let own = lines.find(|&line| !is_in_library || self.program.source.own(line).is_some());
        own.unwrap_or(line(&strand.frame))
    }

    /// `stack` is the operation, and the calls that led to it.
    fn place(&self, agent: Agent, stack: &[Pc], step: u64, label: String) -> Place {
        let (Site { line, column }, (block, thread)) =
            (self.program.sites[stack[0]], self.identity(agent));
        let mut frames = self.frames(stack.iter().copied()).into_iter();
        let source = frames.next();
        let near = source.is_none().then(|| self.program.place_before(stack[0])).flatten();
        Place { line, column, label, step, block, thread, source, callers: frames.collect(), near }
    }

    /// What the thread is doing. With no line information, that is at its place in the kernel
    /// itself: a helper's loop is the same for every wait.
    pub(super) fn record_of_wait(&self, thread: ThreadId) -> Record {
        let mut record = self.record(thread);
        if self.program.source.is_empty() {
            record.point = self.strand(thread).outermost() as u32;
        }
        record
    }

    pub fn recorded_place(&self, record: Record, label: String) -> Place {
        let stack: Vec<_> = self.paths.stack(record.point).collect();
        self.place(record.agent(&self.async_accesses), &stack, record.step.into(), label)
    }

    /// Where the thread is, and then the calls that brought it there, unless its frames say that.
    pub(super) fn stack(&self, id: ThreadId, step: u64, label: String) -> Vec<Place> {
        let mut stack: Vec<_> = self.strand(id).frames().map(Frame::at).collect();
        stack.reverse();
        let own = self.place(self.agent(id), &stack, step, label);
        let calls = if own.source.is_some() { &[][..] } else { &stack[1..] };
        let (inner, outermost) = calls.split_at(calls.len().saturating_sub(1));
        let calls = inner.iter().take(SHOWN_CALLERS - 1).chain(outermost);
        let calls =
            calls.map(|&pc| self.place(self.agent(id), &[pc], step, "called from here".into()));
        [own].into_iter().chain(calls).collect()
    }

    fn locate(&self, thread: ThreadId, finding: &mut RunDiagnostic) {
        let stack = self.stack(thread, self.steps, self.thread_name(thread));
        make_own(finding, &stack[0]);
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

    /// Gives a finding the places of two things that nothing orders. The second is its own.
    pub fn between(
        &self,
        mut finding: RunDiagnostic,
        records: [Record; 2],
        labels: [String; 2],
    ) -> RunDiagnostic {
        for ((record, label), number) in records.into_iter().zip(labels).zip(1..) {
            let place = self.recorded_place(record, format!("({number}) {label}"));
            make_own(&mut finding, &place);
            finding.detail.places.push(place);
        }
        finding
    }

    /// Adds such a finding, unless it repeats one. An error is a race.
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
        let point = self.strand(thread).frame.point();
        if self.is_noted(severity, code) || !self.folds.remarked.insert((code, point)) {
            return;
        }
        let (message, help) = words(self);
        let mut finding = RunDiagnostic::new(severity, code, message).help(help);
        if self.at(thread) >= self.program.opening_notes {
            self.locate(thread, &mut finding);
        }
        self.add_once(finding);
        if severity == Severity::Error {
            self.outcome.get_or_insert(Outcome::Race);
        }
    }
}
