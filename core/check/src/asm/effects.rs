//! Inline asm that lets the optimizer do what its instructions cannot bear.

use super::{call::Asm, constraints::Constraints};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::Attribute;
use ptx_explorer_ptx::{Effect, TIMERS};
use ptx_explorer_source::{Code, Edit};

fn denies_memory(attribute: &Attribute<'_>) -> bool {
    attribute.name == "readnone"
        || attribute.name == "memory" && attribute.argument.map(str::trim) == Some("none")
}

pub fn check<'a>(cx: &mut Context<'a, '_>, asm: &Asm<'_, 'a>, constraints: &Constraints<'_>) {
    let (module, it) = (cx.module, asm.site.it);
    let first_with = |effect| {
        let mut names = asm.lines.iter().filter_map(|line| Some(line.instruction()?.name));
        names.find(|name| name.has_effect(effect))
    };
    let (together, orders) = (first_with(Effect::Convergent), first_with(Effect::OrdersMemory));
    let is_denied = module.expand(&it.attributes).any(denies_memory);
    let timer =
        || TIMERS.into_iter().find(|timer| asm.registers().any(|one| one.starts_with(timer)));
    // What the asm does although it claims to touch no memory.
    let hidden =
        first_with(Effect::Stores).map(|name| name.text).or_else(timer).filter(|_| is_denied);
    let Some(opcode) = orders.or(together).map(|name| name.text).or(hidden) else { return };

    let needs_effect = orders.is_some()
        || hidden.is_some()
        || together.is_some_and(|name| !name.has_effect(Effect::Pure));
    let lacks_effect = needs_effect && !asm.spelt.flags.contains(&"sideeffect");
    let lacks_convergent =
        together.is_some() && module.expand(&it.attributes).all(|one| one.name != "convergent");
    let lacks_clobber = orders.is_some() && !constraints.clobbers_memory;
    let callee = cx.span(it.callee.as_ref().map_or(it.core, |callee| callee.text));
    let (mut lacks, mut risks, mut edits) = (Vec::new(), Vec::new(), Vec::new());
    if lacks_effect {
        lacks.push("`sideeffect`");
        edits.push(Edit::insert(callee.start + "asm".len(), " sideeffect"));
    }
    if lacks_effect || needs_effect && is_denied {
        risks.push("merge it with another, or delete it");
    }
    if lacks_clobber {
        lacks.push("the clobber `~{memory}`");
        risks.push("move loads and stores across it");
        let comma = if asm.spelt.constraints.is_empty() { "" } else { "," };
        edits.push(Edit::insert(cx.span(asm.spelt.constraints).end, format!("{comma}~{{memory}}")));
    }
    if needs_effect && is_denied {
        for attribute in &it.attributes {
            let members = module.expand(std::slice::from_ref(attribute));
            let (denying, kept) =
                members.partition::<Vec<&Attribute<'_>>, _>(|one| denies_memory(one));
            if !denying.is_empty() {
                let kept: Vec<_> = kept.iter().map(|one| one.text).collect();
                edits.push(Edit::replace(cx.span(attribute.text), kept.join(" ")));
            }
        }
    }
    if lacks_convergent {
        lacks.push("`convergent`");
        risks.push("copy or move it into a branch that only some threads take");
        let bundles = it.word("[").map(|bundles| cx.span(bundles.text).start - 1);
        edits.push(Edit::insert(bundles.unwrap_or(cx.span(it.core).end), " convergent"));
    }
    let mut faults =
        Vec::from_iter((!lacks.is_empty()).then(|| format!("lacks {}", lacks.join(" and "))));
    if needs_effect && is_denied {
        faults.push("claims to touch no memory, which undoes `sideeffect`".into());
    }
    if !faults.is_empty() {
        let message = format!("this asm has `{opcode}`, and {}", faults.join(", and "));
        let finding = Finding::warning(Code::AsmEffects, message)
            .help(format!("LLVM may {}.", risks.join("; or ")));
        // What LLVM has deleted or merged so far would start to run.
        let revives = needs_effect && (is_denied || asm.site.is_unused(cx));
        let kind = SafeFix::AsmEffects.only_if(!revives);
        let repair = Repair::new(kind, "Tell the optimizer what this asm does", edits);
        cx.report_at(asm.site, finding.at(callee).repair(repair));
    }
}
