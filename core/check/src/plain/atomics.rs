//! Atomics and fences. The constructs have the usual ones, and feature probes have the other scopes,
//! `volatile`, `unordered` and local memory.

use super::{pointer_space, with_feature};
use crate::{
    calls::{Judgement, Shape, judge_construct},
    context::Setup,
    finding::Finding,
    operations::not_measured,
    stack::Memory,
};
use llvm_ir_parser::{Type, tree::Instruction};
use ptx_explorer_measured::Release;
use ptx_explorer_source::Code;

const SYSTEM: &str = "system";
const ONE_THREAD: &str = "singlethread";
/// Those that the constructs have besides the system's, which has no name in IR.
const SCOPES: [&str; 3] = ["device", "block", "cluster"];
const SCOPES_HELP: &str =
    "NVPTX has the scopes \"block\", \"cluster\" and \"device\", and the system's by default.";
pub const LOCAL_SPACE: u32 = 5;

struct Atomic<'i, 'a> {
    it: &'i Instruction<'a>,
    shape: &'i Shape,
    /// Empty for the system's.
    scope: &'a str,
    orderings: Vec<&'a str>,
    /// Empty for all but `atomicrmw`.
    operation: &'a str,
}

impl<'i, 'a> Atomic<'i, 'a> {
    fn new(it: &'i Instruction<'a>, shape: &'i Shape) -> Self {
        let scope = it.word("syncscope").and_then(|word| word.argument).unwrap_or_default();
        let orderings =
            it.attributes.iter().map(|word| word.name).filter(|&one| one != "syncscope");
        let operation = it.flags.last().filter(|_| it.opcode == "atomicrmw");
        Self {
            it,
            shape,
            scope: scope.trim().trim_matches('"'),
            orderings: orderings.collect(),
            operation: operation.map_or("", |word| word.name),
        }
    }

    fn value(&self) -> Option<&'i Type> {
        match self.it.opcode {
            "atomicrmw" | "load" => Some(&self.shape.result),
            "cmpxchg" => self.shape.operand_types().nth(1),
            _ => self.shape.operand_types().next(),
        }
    }

    fn is_access(&self) -> bool {
        matches!(self.it.opcode, "load" | "store")
    }

    fn is_foreign(&self) -> bool {
        !["", ONE_THREAD].contains(&self.scope) && !SCOPES.contains(&self.scope)
    }

    /// Its name in a sentence.
    fn what(&self) -> String {
        let words =
            [self.it.opcode, self.operation].into_iter().chain(self.orderings.first().copied());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let mut what = format!("`{}`", words.join(" "));
        what.extend(self.value().map(|ty| format!(" on `{ty}`")));
        what.extend(
            (!self.scope.is_empty()).then(|| format!(" with the scope \"{}\"", self.scope)),
        );
        what
    }

    /// As the construct, with `scope` in place of its own.
    fn construct(&self, setup: &Setup<'_, '_>, scope: &str) -> Judgement {
        let it = self.it;
        let name = match it.opcode {
            "atomicrmw" => format!("ir.atomicrmw.{}", self.operation),
            opcode if self.is_access() => format!("ir.{opcode}.atomic"),
            opcode => format!("ir.{opcode}"),
        };
        let surveyed = |name: &&'a str| if *name == "unordered" { "monotonic" } else { *name };
        let mut choices: Vec<&str> = self.orderings.iter().map(surveyed).collect();
        choices.push(if scope.is_empty() { SYSTEM } else { scope });
        // An access moves bits, whatever they stand for.
        let moved = |ty: &Type| match self.operation {
            "" | "xchg" => Type::Int(ty.bits().unwrap_or(64) as u32),
            _ => ty.clone(),
        };
        let space = pointer_space(it).map(|space| if matches!(space, 1 | 3) { space } else { 0 });
        let operand: fn(usize) -> usize =
            if it.opcode == "store" { |at| 1 - at.min(1) } else { |at| at };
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
        let mut plain = vec!["monotonic"; scope_at];
        plain.push(SYSTEM);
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
    fn probe(&self, place: &str, scope: &str, is_loop: bool) -> String {
        let kind = match self.it.opcode {
            "cmpxchg" if is_loop && place == "generic" => "narrow cmpxchg",
            _ if is_loop => "nand",
            "atomicrmw" => "add",
            opcode => opcode,
        };
        let ordering = match self.orderings[..] {
            [own, ..] if self.is_access() => own,
            ["monotonic"] | ["monotonic", "monotonic"] => "monotonic",
            ["seq_cst", ..] | [_, "seq_cst"] => "seq_cst",
            _ => "acq_rel",
        };
        let is_volatile = self.is_access() && self.it.word("volatile").is_some();
        let volatile = if is_volatile { " volatile" } else { "" };
        format!("atomic {kind} {place} {ordering} \"{scope}\"{volatile}")
    }

    /// What a probe says of it. LLVM's reason names the survey's scope.
    fn probed(&self, setup: &Setup<'_, '_>, probe: &str) -> Judgement {
        if setup.release.feature(probe).is_none() {
            return Judgement::of(setup, not_measured(setup, &self.what()));
        }
        let mut judgement = with_feature(setup, probe, &self.what());
        for finding in judgement.found.findings.iter_mut().filter(|_| self.is_foreign()) {
            finding.message = finding.message.replace("\"other\"", &format!("\"{}\"", self.scope));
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
        let lowers = |scope| Some(&setup.release.feature(&self.probe(place, scope, false))?.lowers);
        lowers("other").is_some() && lowers("other") == lowers("")
    }

    fn access(&self, setup: &Setup<'_, '_>, place: &str) -> Judgement {
        let has_usual_scope = self.scope.is_empty() || SCOPES.contains(&self.scope);
        let is_plain = self.it.word("volatile").is_none() && self.orderings != ["unordered"];
        let scope = match self.scope {
            _ if has_usual_scope && is_plain && place == "generic" => {
                return self.construct(setup, self.scope);
            }
            "" | ONE_THREAD => self.scope,
            _ if self.is_foreign() => "other",
            _ if self.ignores_scope(setup, place) => "",
            _ => return self.construct(setup, self.scope),
        };
        let probed = self.probed(setup, &self.probe(place, scope, false));
        // The construct knows what to write instead.
        let construct = probed.found.fails().then(|| self.construct(setup, ""));
        construct.filter(|one| one.found.fails()).unwrap_or(probed)
    }

    fn update(&self, setup: &Setup<'_, '_>, place: &str) -> Judgement {
        let has_usual_scope = self.scope.is_empty() || SCOPES.contains(&self.scope);
        let mut construct = self.construct(setup, if has_usual_scope { self.scope } else { "" });
        if place == "generic" && (has_usual_scope || construct.found.fails()) {
            return construct;
        }
        let is_loop = construct.found.findings.iter().any(|one| one.code == Code::AtomicLoop);
        let scope = match self.scope {
            _ if has_usual_scope => "",
            ONE_THREAD => ONE_THREAD,
            _ => "other",
        };
        let probed = self.probed(setup, &self.probe(place, scope, is_loop));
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
        let mut judgement = with_feature(setup, "misaligned atomic", &what);
        // LLVM's reason names the instruction that the survey tried.
        for finding in
            judgement.found.findings.iter_mut().filter(|one| one.code == Code::NoLowering)
        {
            finding.message = format!("{} cannot lower {what}", setup.llvm());
        }
        Some(judgement)
    }

    fn unread_operation(&self, setup: &Setup<'_, '_>) -> Option<Judgement> {
        let (release, probe) = (setup.release, format!("operation {}", self.operation));
        let is_unread = match release.feature(&probe) {
            _ if self.operation.is_empty() => false,
            Some(feature) => feature.unread,
            None => release.id.shipped().is_some() && !release.features.is_empty(),
        };
        is_unread.then_some(())?;
        let reads = |other: &Release| other.feature(&probe).is_some_and(|one| !one.unread);
        let mut message = format!("{} cannot read `atomicrmw {}`", setup.llvm(), self.operation);
        message.extend(setup.releases.those(reads).map(|those| format!(", which needs {those}")));
        Some(Judgement::of(setup, Finding::error(Code::Unreadable, message)))
    }
}

/// `memory` is what its pointer points to.
pub fn judge(
    setup: &Setup<'_, '_>,
    it: &Instruction<'_>,
    shape: &Shape,
    memory: Memory,
) -> Judgement {
    let atomic = Atomic::new(it, shape);
    let misaligned = || atomic.misaligned(setup).filter(|_| memory != Memory::Registers);
    if let Some(judgement) = atomic.unread_operation(setup).or_else(misaligned) {
        return judgement;
    }
    let place = match memory {
        Memory::Registers => return Judgement::new(setup),
        Memory::Argument => {
            return Judgement::of(
                setup,
                not_measured(setup, &format!("{} in a `byval` parameter", atomic.what())),
            );
        }
        _ if pointer_space(it) == Some(LOCAL_SPACE) => "local",
        // LLVM leaves the pointer of a volatile update generic.
        Memory::Stack if atomic.is_access() || it.word("volatile").is_none() => "stack",
        _ => "generic",
    };
    match it.opcode {
        "fence" if atomic.is_foreign() => atomic.probed(setup, "unknown scope fence"),
        "fence" => atomic.construct(setup, atomic.scope),
        _ if atomic.is_access() => atomic.access(setup, place),
        _ => atomic.update(setup, place),
    }
}
