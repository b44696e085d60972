//! Inline asm that lets the optimizer do what its instructions cannot bear, where the module gives
//! it the chance.

use super::{
    call::Asm,
    constraints::Constraints,
    exposure::{Exposure, limits_memory},
    judged::Judged,
};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::Attribute;
use ptx_explorer_ptx::{Effect, InstructionName, Opcode, TIMERS};
use ptx_explorer_source::{Code, Edit};

fn denies_memory(attribute: &Attribute<'_>) -> bool {
    attribute.name == "readnone"
        || attribute.name == "memory" && attribute.argument.map(str::trim) == Some("none")
}

/// It holds back the accesses after it, and lets those before it pass.
fn only_acquires(name: InstructionName<'_>) -> bool {
    ["acquire", "try_wait", "test_wait", "wait", "wait_all", "wait_group"]
        .iter()
        .any(|modifier| name.has(modifier))
}

/// What the instructions of an asm need, and its call does not say.
struct Untold<'b> {
    /// The instruction, or the timer, that needs it.
    opcode: &'b str,
    lacks_effect: bool,
    lacks_clobber: bool,
    lacks_convergent: bool,
    /// Tells the attributes that make a false claim about memory, if the call has one.
    false_claim: Option<fn(&Attribute<'_>) -> bool>,
    /// It does no more than pass registers between the lanes of a warp.
    only_exchanges: bool,
    orders: bool,
    /// Accesses that come before it must not pass it.
    releases: bool,
}

impl<'b> Untold<'b> {
    fn of<'a>(cx: &Context<'a, '_>, asm: &'b Asm<'b, 'a>, clobbers: bool) -> Option<Self> {
        let attributes = || cx.module.expand(&asm.site.it.attributes);
        let names = || asm.lines.iter().filter_map(|line| Some(line.instruction()?.name));
        let with = |effect| names().filter(move |name| name.has_effect(effect));
        let (together, orders) =
            (with(Effect::Convergent).next(), with(Effect::OrdersMemory).next());
        let has_effect = asm.spelt.flags.contains(&"sideeffect");
        let claim: fn(&Attribute<'_>) -> bool =
            if orders.is_some() { limits_memory } else { denies_memory };
        let is_denied = attributes().any(claim);
        let timer =
            || TIMERS.into_iter().find(|timer| asm.registers().any(|one| one.starts_with(timer)));
        // What the asm does although it claims to touch no memory, or gives a result that nothing uses.
        let store = with(Effect::Stores).next().filter(|_| is_denied || asm.site.is_unused(cx));
        let hidden = store.map(|name| name.text).or_else(|| timer().filter(|_| is_denied));
        let needs_effect = orders.is_some()
            || hidden.is_some()
            || with(Effect::Convergent).any(|name| !name.has_effect(Effect::Pure));
        let is_exchange = |name: InstructionName<'_>| {
            !name.has_effect(Effect::Memory) && name.opcode != Opcode::Setmaxnreg
        };
        Some(Self {
            opcode: orders.or(together).map(|name| name.text).or(hidden)?,
            lacks_effect: needs_effect && !has_effect,
            lacks_clobber: orders.is_some() && !clobbers,
            lacks_convergent: together.is_some()
                && attributes().all(|one| one.name != "convergent"),
            false_claim: (needs_effect && is_denied).then_some(claim),
            only_exchanges: orders.is_none() && hidden.is_none() && names().all(is_exchange),
            orders: orders.is_some(),
            releases: with(Effect::OrdersMemory).any(|name| !only_acquires(name)),
        })
    }

    fn faults(&self) -> Vec<String> {
        let lacks = [
            (self.lacks_effect, "`sideeffect`"),
            (self.lacks_clobber, "the clobber `~{memory}`"),
            (self.lacks_convergent, "`convergent`"),
        ];
        let lacks: Vec<_> = lacks.iter().filter(|one| one.0).map(|one| one.1).collect();
        let lacks = (!lacks.is_empty()).then(|| format!("lacks {}", lacks.join(" and ")));
        let claim = "claims to leave memory alone, which undoes `sideeffect`";
        lacks.into_iter().chain(self.false_claim.map(|_| claim.into())).collect()
    }

    /// What LLVM could do wrong in this function.
    fn risks(&self, asm: &Asm<'_, '_>, exposure: &Exposure) -> Vec<&'static str> {
        let is_denied = self.false_claim.is_some();
        let is_loose = is_denied || !asm.spelt.flags.contains(&"sideeffect");
        // Lanes that stay together get the same values from an exchange wherever it stands.
        let is_lost =
            (self.lacks_effect || is_denied) && (!self.only_exchanges || exposure.diverges());
        let is_passed = match is_loose {
            true => self.orders && (self.lacks_clobber || is_denied) && exposure.has_access(),
            false => self.lacks_clobber && self.releases && exposure.follows_access(asm.site),
        };
        let is_parted = self.lacks_convergent
            && (is_loose && exposure.diverges() || exposure.may_be_copied(asm.site));
        let risks = [
            (is_lost, "merge it with another, or delete it"),
            (is_passed, "move loads and stores across it"),
            (is_parted, "copy or move it into a branch that only some threads take"),
        ];
        risks.iter().filter(|one| one.0).map(|one| one.1).collect()
    }

    fn edits<'a>(&self, cx: &Context<'a, '_>, asm: &Asm<'_, 'a>, callee: usize) -> Vec<Edit> {
        let (it, mut edits) = (asm.site.it, Vec::new());
        if self.lacks_effect {
            edits.push(Edit::insert(callee + "asm".len(), " sideeffect"));
        }
        if self.lacks_clobber {
            let comma = if asm.spelt.constraints.is_empty() { "" } else { "," };
            let end = cx.span(asm.spelt.constraints).end;
            edits.push(Edit::insert(end, format!("{comma}~{{memory}}")));
        }
        if let Some(is_false) = self.false_claim {
            for attribute in &it.attributes {
                let members = cx.module.expand(std::slice::from_ref(attribute));
                let (dropped, kept) =
                    members.partition::<Vec<&Attribute<'_>>, _>(|one| is_false(one));
                if !dropped.is_empty() {
                    let kept: Vec<_> = kept.iter().map(|one| one.text).collect();
                    edits.push(Edit::replace(cx.span(attribute.text), kept.join(" ")));
                }
            }
        }
        if self.lacks_convergent {
            let bundles = it.word("[").map(|bundles| cx.span(bundles.text).start - 1);
            edits.push(Edit::insert(bundles.unwrap_or(cx.span(it.core).end), " convergent"));
        }
        edits
    }
}

pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &Judged,
) {
    let Some(untold) = Untold::of(cx, asm, constraints.clobbers_memory) else { return };
    let faults = untold.faults();
    if faults.is_empty() {
        return;
    }
    let risks = untold.risks(asm, judged.exposure.get_or_init(|| Exposure::of(cx, asm.site.body)));
    if risks.is_empty() {
        return;
    }
    let it = asm.site.it;
    let callee = cx.span(it.callee.as_ref().map_or(it.core, |callee| callee.text));
    let message = format!("this asm has `{}`, and {}", untold.opcode, faults.join(", and "));
    let finding = Finding::warning(Code::AsmEffects, message)
        .help(format!("LLVM may {}.", risks.join("; or ")));
    // What LLVM has deleted or merged so far would start to run.
    let revives = untold.false_claim.is_some() || untold.lacks_effect && asm.site.is_unused(cx);
    let kind = SafeFix::AsmEffects.only_if(!revives);
    let edits = untold.edits(cx, asm, callee.start);
    let repair = Repair::new(kind, "Tell the optimizer what this asm does", edits);
    cx.report_at(asm.site, finding.at(callee).repair(repair));
}
