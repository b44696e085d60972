//! What the optimizer may do, and our overlays.

use crate::data::{RELEASES, release};
use ptx_explorer_catalog::{
    answer::{Answer, Pick, Question},
    overlays::lacks,
    target::Target,
};
use ptx_explorer_measured::Freedom;
use ptx_explorer_written::{self as written, Lack};

fn answer(llvm: u32, name: &str) -> Answer {
    let release = release(llvm);
    let target = Target::resolve(release, None, None).unwrap();
    Question::new(release, release.intrinsic(name).unwrap(), target, &Pick::default())
        .unwrap()
        .answer()
}

fn freedoms(answer: &Answer, guarded: bool) -> Vec<Freedom> {
    let terms = answer.optimizer.as_ref().unwrap().terms.iter();
    terms
        .filter(|term| term.may && term.guarded == guarded && term.operand.is_none())
        .map(|term| term.freedom)
        .collect()
}

#[test]
fn every_intrinsic_has_a_measured_contract() {
    for release in RELEASES.map(release) {
        let lacking =
            release.nvvm().iter().filter(|one| release.contract(&one.signature).is_none());
        // The optimizer replaces `reflect` with its answer, and a handle's operand is metadata.
        let is_exempt = |name: &str| ["reflect", "texsurf.handle"].contains(&name);
        assert_eq!(
            lacking.map(|one| one.name()).find(|&name| !is_exempt(name)),
            None,
            "{}",
            release.id
        );
    }
}

#[test]
fn every_freedom_is_seen_somewhere_and_none_at_a_barrier() {
    for release in RELEASES.map(release) {
        let seen: std::collections::BTreeSet<_> =
            release.contracts.iter().flat_map(|one| &one.may).collect();
        assert_eq!(seen.len(), 8, "{}: {seen:?}", release.id);
    }
    assert_eq!(freedoms(&answer(23, "barrier.cta.sync.aligned.all"), false), []);
    assert!(freedoms(&answer(15, "add.rn.f"), false).starts_with(&[
        Freedom::Delete,
        Freedom::Merge,
        Freedom::Hoist
    ]));
}

#[test]
fn an_instruction_with_only_side_effects_is_never_deleted() {
    for name in
        ["nanosleep", "pm.event.mask", "griddepcontrol.wait", "setmaxnreg.inc.sync.aligned.u32"]
    {
        for llvm in RELEASES.filter(|&llvm| release(llvm).intrinsic(name).is_some()) {
            assert!(
                !freedoms(&answer(llvm, name), false).contains(&Freedom::Delete),
                "{name} {llvm}"
            );
        }
    }
}

#[test]
fn every_overlay_matches_and_upstream_has_not_caught_up() {
    for overlay in written::overlays() {
        for pattern in &overlay.names {
            let mut needed = 0;
            for release in RELEASES.map(release) {
                for intrinsic in
                    release.nvvm().iter().filter(|one| written::matches(pattern, one.name()))
                {
                    let is_needed = overlay.until.is_none_or(|until| release.major() <= until);
                    assert_eq!(
                        lacks(release, &intrinsic.signature, overlay.lacks),
                        is_needed,
                        "{} on {}",
                        intrinsic.name(),
                        release.id
                    );
                    needed += usize::from(is_needed);
                }
            }
            assert_ne!(needed, 0, "{pattern}");
        }
    }
}

#[test]
fn every_warp_wide_instruction_is_convergent_or_has_an_overlay() {
    for release in RELEASES.map(release) {
        for intrinsic in
            release.nvvm().iter().filter(|one| lacks(release, &one.signature, Lack::Convergent))
        {
            let forms = intrinsic.lowering.variants.iter().flat_map(|variant| &variant.forms);
            let mut parts =
                forms.flat_map(|form| form.ptx.instruction_names()).flat_map(|name| name.parts());
            let is_covered = written::overlays()
                .iter()
                .any(|one| one.lacks == Lack::Convergent && one.covers(intrinsic.name()));
            assert!(
                is_covered || !parts.any(|part| ["sync", "aligned"].contains(&part)),
                "{}",
                intrinsic.name()
            );
        }
    }
    let is_matrix = |name: &&str| name.starts_with("mma.") || name.starts_with("wmma.");
    assert_eq!(release(22).nvvm().iter().map(|one| one.name()).filter(is_matrix).count(), 804);
}

#[test]
fn a_generated_call_carries_the_remedy_only_where_it_is_needed() {
    let (old, new) = (
        answer(21, "ldmatrix.sync.aligned.m8n8.x1.b16"),
        answer(22, "ldmatrix.sync.aligned.m8n8.x1.b16"),
    );
    assert!(
        old.ir.contains(") convergent nomerge\n")
            && freedoms(&old, true).contains(&Freedom::Duplicate)
    );
    assert!(!new.ir.contains("nomerge") && new.overlays.is_empty());
    assert_eq!(
        answer(23, "fence.proxy.tensormap_generic.acquire.gpu").overlays[0].inline_asm.as_deref(),
        Some(
            "call void asm sideeffect \"fence.proxy.tensormap::generic.acquire.gpu [$0], 128;\", \"l,~{memory}\"(ptr %tensor_map) nounwind"
        )
    );
}

#[test]
fn related_entries_exist_and_tma_leads_to_grid_constant() {
    assert_eq!(
        answer(20, "cp.async.bulk.tensor.s2g.tile.1d").related[0].name,
        "kernel.grid_constant"
    );
    for intrinsic in &release(23).intrinsics {
        assert!(
            written::related(intrinsic.name()).all(|one| release(23).intrinsic(&one.to).is_some())
        );
    }
}
