//! Atomics and fences. The constructs have the usual ones, and feature probes have the other scopes,
//! `volatile`, `unordered` and local memory.

use crate::{
    calls::{CallShape, Judgement, judge_construct},
    finding::Finding,
    operations::not_measured,
    setup::Setup,
    stack::Memory,
};
use llvm_ir_parser::{
    Atomic, AtomicOperation,
    AtomicOrdering::{AcqRel, Monotonic, SeqCst, Unordered},
    Opcode, Type,
    tree::Instruction,
};
use ptx_explorer_catalog::call::{atomic_choices, atomic_construct};
use ptx_explorer_measured::{FeatureName, Release};
use ptx_explorer_source::Code;

const ONE_THREAD: &str = "singlethread";
/// Those that the constructs have besides the system's, which has no name in IR.
const SCOPES: [&str; 3] = ["device", "block", "cluster"];
const SCOPES_HELP: &str =
    "NVPTX has the scopes \"block\", \"cluster\" and \"device\", and the system's by default.";
pub const LOCAL_SPACE: u32 = 5;

struct Access<'i, 'a> {
    it: &'i Instruction<'a>,
    shape: &'i CallShape,
    words: Atomic<'a>,
}

impl<'i, 'a> Access<'i, 'a> {
    fn value(&self) -> Option<&Type> {
        match self.it.op {
            Opcode::AtomicRmw | Opcode::Load => Some(&self.shape.result),
            _ => Some(&self.it.accessed_type()?.ty),
        }
    }

    fn is_load_or_store(&self) -> bool {
        matches!(self.it.op, Opcode::Load | Opcode::Store)
    }

    fn is_foreign(&self) -> bool {
        !["", ONE_THREAD].contains(&self.words.scope) && !SCOPES.contains(&self.words.scope)
    }

    /// Its name in a sentence.
    fn what(&self) -> String {
        let ordering = self.words.orderings.first().map_or("", |ordering| ordering.name());
        let words = [self.it.op.name(), self.words.operation_name, ordering];
        let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        let mut what = format!("`{}`", words.join(" "));
        what.extend(self.value().map(|ty| format!(" on `{ty}`")));
        if !self.words.scope.is_empty() {
            what += &format!(" with the scope \"{}\"", self.words.scope);
        }
        what
    }

    /// As the construct, with `scope` in place of its own.
    fn construct(&self, setup: &Setup<'_, '_>, scope: &str) -> Judgement {
        let it = self.it;
        let name = atomic_construct(it.op, &self.words);
        let choices = atomic_choices(&self.words.orderings, scope);
        // An access moves bits, whatever they stand for.
        let computes =
            it.op == Opcode::AtomicRmw && self.words.operation() != Some(AtomicOperation::Xchg);
        let moved = |ty: &Type| {
            if computes { ty.clone() } else { Type::Int(ty.bits().unwrap_or(64) as u32) }
        };
        let space = it.pointer_space().map(|space| if matches!(space, 1 | 3) { space } else { 0 });
        let operand: fn(usize) -> usize =
            if it.op == Opcode::Store { |at| 1 - at.min(1) } else { |at| at };
        let judge = |space: Option<u32>, choices: Vec<&str>| {
            let overloads =
                self.value().map(moved).into_iter().chain(space.map(Type::Ptr)).collect();
            judge_construct(setup, &name, (overloads, choices), (&self.what(), self.shape), operand)
        };
        let mut whole = judge(space, choices.clone());
        if !whole.found.findings.is_empty() || !whole.found.instructions.is_empty() {
            return whole;
        }
        // The rarer types were tried on a generic pointer, with one choice at a time.
        let scope_at = choices.len() - 1;
        let plain = atomic_choices(&vec![Monotonic; scope_at], "");
        let alone = |at: usize| {
            let mut tried = plain.clone();
            tried[at] = choices[at];
            judge(space.map(|_| 0), tried)
        };
        // The system's scope may need more than its own does, and then the orderings tell nothing.
        if judge(space.map(|_| 0), plain.clone()).found.fails() {
            let scoped = alone(scope_at);
            if !scoped.found.fails() && !scoped.found.instructions.is_empty() {
                return scoped;
            }
        }
        if let Some(failing) = (0..=scope_at).map(alone).find(|one| one.found.fails()) {
            return Judgement { rewrite: None, ..failing };
        }
        whole.add(alone(0).found.findings.into_iter().find(|one| one.code == Code::AtomicLoop));
        whole
    }

    /// The name of the probe that is most like it, with `scope` in place of its own.
    fn probe<'n>(&self, place: &'n str, scope: &'n str, is_loop: bool) -> FeatureName<'n> {
        let kind = match self.it.op {
            Opcode::CmpXchg if is_loop && place == "generic" => "narrow cmpxchg",
            _ if is_loop => "nand",
            Opcode::AtomicRmw => "add",
            op => op.name(),
        };
        let ordering = match self.words.orderings[..] {
            [own, ..] if self.is_load_or_store() => own,
            [Monotonic] | [Monotonic, Monotonic] => Monotonic,
            [SeqCst, ..] | [_, SeqCst] => SeqCst,
            _ => AcqRel,
        };
        let is_volatile = self.is_load_or_store() && self.it.word("volatile").is_some();
        let family = if is_volatile { FeatureName::VolatileAtomic } else { FeatureName::Atomic };
        family(kind, place, ordering.name(), scope)
    }

    /// What a probe says of it. LLVM's reason names the survey's scope.
    fn probed(&self, setup: &Setup<'_, '_>, probe: FeatureName<'_>) -> Judgement {
        if setup.release.feature(probe).is_none() {
            return Judgement::of(setup, not_measured(setup, &self.what()));
        }
        let mut judgement = Judgement::of_feature(setup, probe, &self.what());
        for finding in judgement.found.findings.iter_mut().filter(|_| self.is_foreign()) {
            finding.message =
                finding.message.replace("\"other\"", &format!("\"{}\"", self.words.scope));
            if finding.code == Code::SmTooNew {
                // An sm from before scopes takes any, and is no way out.
                finding.code = Code::NoLowering;
                finding.message = format!("{} cannot lower {}", setup.llvm(), self.what());
            }
            (finding.help, finding.target) = (Some(SCOPES_HELP.into()), None);
        }
        judgement
    }

    /// Whether LLVM takes any scope for such an atomic, and so heeds none.
    fn ignores_scope(&self, setup: &Setup<'_, '_>, place: &str) -> bool {
        let lowers = |scope| Some(&setup.release.feature(self.probe(place, scope, false))?.lowers);
        lowers("other").is_some() && lowers("other") == lowers("")
    }

    fn access(&self, setup: &Setup<'_, '_>, place: &str) -> Judgement {
        let has_usual_scope = self.words.scope.is_empty() || SCOPES.contains(&self.words.scope);
        let is_plain = self.it.word("volatile").is_none() && self.words.orderings != [Unordered];
        let scope = match self.words.scope {
            _ if has_usual_scope && is_plain && place == "generic" => {
                return self.construct(setup, self.words.scope);
            }
            "" | ONE_THREAD => self.words.scope,
            _ if self.is_foreign() => "other",
            _ if self.ignores_scope(setup, place) => "",
            _ => return self.construct(setup, self.words.scope),
        };
        let probed = self.probed(setup, self.probe(place, scope, false));
        // The construct knows what to write instead.
        let construct = probed.found.fails().then(|| self.construct(setup, ""));
        construct.filter(|one| one.found.fails()).unwrap_or(probed)
    }

    fn update(&self, setup: &Setup<'_, '_>, place: &str) -> Judgement {
        let has_usual_scope = self.words.scope.is_empty() || SCOPES.contains(&self.words.scope);
        let mut construct =
            self.construct(setup, if has_usual_scope { self.words.scope } else { "" });
        if place == "generic" && (has_usual_scope || construct.found.fails()) {
            return construct;
        }
        let is_loop = construct.found.findings.iter().any(|one| one.code == Code::AtomicLoop);
        let scope = match self.words.scope {
            _ if has_usual_scope => "",
            ONE_THREAD => ONE_THREAD,
            _ => "other",
        };
        let probed = self.probed(setup, self.probe(place, scope, is_loop));
        if place != "generic" || probed.found.fails() {
            return probed;
        }
        construct.found.absorb(&probed.found);
        construct.found.findings.extend(probed.found.findings);
        construct
    }

    fn misaligned(&self, setup: &Setup<'_, '_>) -> Option<Judgement> {
        let bits =
            self.value().map(|ty| ty.bits().or(matches!(ty, Type::Ptr(0 | 1)).then_some(64)))??;
        // Of several alignments, LLVM takes the last.
        let bytes: u64 = self.it.clauses.last()?.argument?.parse().ok()?;
        (bytes.saturating_mul(8) < bits).then_some(())?;
        let what = format!("{} with less than its natural alignment", self.what());
        let mut judgement = Judgement::of_feature(setup, FeatureName::MisalignedAtomic, &what);
        // LLVM's reason names the instruction that the survey tried.
        for finding in
            judgement.found.findings.iter_mut().filter(|one| one.code == Code::NoLowering)
        {
            finding.message = format!("{} cannot lower {what}", setup.llvm());
        }
        Some(judgement)
    }

    fn unread_operation(&self, setup: &Setup<'_, '_>) -> Option<Judgement> {
        let (release, probe) = (setup.release, FeatureName::Operation(self.words.operation_name));
        let is_unread = match release.feature(probe) {
            _ if self.words.operation_name.is_empty() => false,
            Some(feature) => feature.unread,
            None => release.id.shipped().is_some() && !release.features.is_empty(),
        };
        is_unread.then_some(())?;
        let reads = |other: &Release| other.feature(probe).is_some_and(|one| !one.unread);
        let mut message =
            format!("{} cannot read `atomicrmw {}`", setup.llvm(), self.words.operation_name);
        message.extend(setup.releases.those(reads).map(|those| format!(", which needs {those}")));
        Some(Judgement::of(setup, Finding::error(Code::Unreadable, message)))
    }
}

/// `memory` is what its pointer points to.
pub fn judge(
    setup: &Setup<'_, '_>,
    it: &Instruction<'_>,
    shape: &CallShape,
    memory: Memory,
) -> Judgement {
    let Some(words) = it.atomic() else { return Judgement::new(setup) };
    let atomic = Access { it, shape, words };
    let misaligned = || atomic.misaligned(setup).filter(|_| memory != Memory::Registers);
    if let Some(judgement) = atomic.unread_operation(setup).or_else(misaligned) {
        return judgement;
    }
    let place = match memory {
        Memory::Registers => return Judgement::new(setup),
        Memory::Argument => {
            let what = format!("{} in a `byval` parameter", atomic.what());
            return Judgement::of(setup, not_measured(setup, &what));
        }
        _ if it.pointer_space() == Some(LOCAL_SPACE) => "local",
        // LLVM leaves the pointer of a volatile update generic.
        Memory::Stack if atomic.is_load_or_store() || it.word("volatile").is_none() => "stack",
        _ => "generic",
    };
    match it.op {
        Opcode::Fence if atomic.is_foreign() => {
            atomic.probed(setup, FeatureName::UnknownScopeFence)
        }
        Opcode::Fence => atomic.construct(setup, atomic.words.scope),
        _ if atomic.is_load_or_store() => atomic.access(setup, place),
        _ => atomic.update(setup, place),
    }
}
