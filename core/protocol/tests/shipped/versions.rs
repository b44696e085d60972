//! History, diffs and what to write, on the shipped releases.

use crate::data::{RELEASES, release};
use ptx_explorer_catalog::{
    answer::Pick,
    name_index::State,
    versions::{Advice, Diff, DiffFilter, Ending, Entry, How, Kind, Setting, Timeline, Upgraded},
};
use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_protocol::reports::diff::document;
use std::sync::LazyLock;

pub static TIMELINE: LazyLock<Timeline<'static>> =
    LazyLock::new(|| Timeline::new(RELEASES.map(release).collect()));

const TMA: &str = "cp.async.bulk.tensor.g2s.tile.2d";

fn diff(from: u32, to: u32) -> Diff {
    TIMELINE.diff(from.into(), to.into(), DiffFilter::default()).unwrap()
}

fn entries(name: &str) -> Vec<Entry> {
    TIMELINE.history(name, &Setting::default()).unwrap().entries
}

fn entry(name: &str, llvm: u32) -> Entry {
    entries(name).into_iter().find(|entry| entry.llvm == llvm.into()).unwrap()
}

fn marks(name: &str) -> String {
    entries(name).iter().map(|entry| entry.state.mark()).collect()
}

fn written(name: &str, llvm: u32) -> Vec<String> {
    entry(name, llvm).instead.into_iter().flat_map(|advice| advice.ir).collect()
}

fn ids(releases: impl IntoIterator<Item = u32>) -> Vec<ReleaseId> {
    releases.into_iter().map(ReleaseId::from).collect()
}

#[test]
fn neighbouring_releases_add_and_remove_so_many() {
    let counts: Vec<_> = (16..=23)
        .map(|to| diff(to - 1, to))
        .map(|diff| (diff.added.len(), diff.removed.len()))
        .collect();
    assert_eq!(
        counts,
        [(0, 0), (58, 0), (20, 0), (6, 0), (141, 18), (217, 16), (581, 10), (95, 31)]
    );
}

#[test]
fn a_diff_backwards_is_the_mirror_of_the_one_forwards() {
    let (forwards, backwards) = (diff(19, 22), diff(22, 19));
    assert_eq!((&forwards.added, &forwards.removed), (&backwards.removed, &backwards.added));
    let names = |diff: &Diff| {
        diff.changed.iter().map(|one| one.name.clone()).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(names(&forwards), names(&backwards));
    let same = diff(21, 21);
    assert!(same.added.is_empty() && same.removed.is_empty() && same.groups.is_empty());
}

#[test]
fn another_spelling_of_an_attribute_is_no_change() {
    let attributes = |llvm, name| &release(llvm).intrinsic(name).unwrap().signature;
    assert_ne!(attributes(15, "add.rn.f").attributes, attributes(16, "add.rn.f").attributes);
    assert!(diff(15, 16).changed.len() < 10);
    let ldmatrix = "ldmatrix.sync.aligned.m8n8.x1.b16";
    assert_ne!(
        attributes(20, ldmatrix).operand_attributes,
        attributes(21, ldmatrix).operand_attributes
    );
    assert_eq!(entry(ldmatrix, 21).changes, []);
}

#[test]
fn one_attribute_on_hundreds_of_records_is_one_row_after_those_that_break() {
    let Diff { groups, changed, .. } = diff(22, 23);
    let rows: Vec<_> =
        groups.iter().filter(|group| group.summary.contains("nocreateundeforpoison")).collect();
    assert_eq!((rows.len(), rows[0].names.len(), rows[0].breaks), (1, 446, false));
    assert!(groups[0].breaks && groups.is_sorted_by_key(|group| !group.breaks));
    assert!(changed[0].breaks && changed.is_sorted_by_key(|one| !one.breaks));
}

#[test]
fn the_barrier_rename_shows_from_the_old_side() {
    assert_eq!(marks("barrier0"), "======-..");
    assert_eq!(
        written("barrier0", 21),
        ["call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)"]
    );
    let fate = &entry("barrier0", 21).upgrades[0];
    assert_eq!(fate.upgrade, Upgraded::Intrinsic);
    assert_eq!(fate.read, Ending::Lowers { ptx: vec!["bar.sync 0;".into()] });
    assert_eq!(fate.built, Some(Ending::External));
    assert!(
        matches!(&entry("barrier0", 23).upgrades[0].built, Some(Ending::Error { message }) if message.contains("unknown intrinsic"))
    );
}

#[test]
fn the_barrier_rename_shows_from_the_new_side() {
    let name = "barrier.cta.sync.aligned.all";
    assert_eq!(marks(name), "......+==");
    assert!(written(name, 19).contains(&"call void @llvm.nvvm.barrier0()".into()));
    assert_eq!(written(name, 19)[0], "call void @llvm.nvvm.barrier.n(i32 %barrier)");
    assert_eq!(entry(name, 19).upgrades[0].read, Ending::External);
    let spell = TIMELINE.spell(&[name.into()], 19.into(), 23.into()).unwrap();
    let everywhere = &spell.names[0].everywhere;
    assert_eq!(everywhere[0].advice.name.as_deref(), Some("llvm.nvvm.barrier.n"));
    assert!(everywhere.iter().all(|one| one.as_text_only == ids(21..=23)));
}

#[test]
fn the_tma_destination_moves_and_an_operand_is_added() {
    let Entry { changes, upgrades, .. } = entry(TMA, 21);
    let breaking: Vec<_> = changes
        .iter()
        .filter(|one| one.breaks)
        .map(|one| (one.kind, one.summary.as_str()))
        .collect();
    assert_eq!(
        breaking,
        [
            (Kind::Operand, "Has the new operand `i32 cta_group`"),
            (Kind::AddressSpace, "`dst` is `ptr addrspace(7)`, not `ptr addrspace(3)`")
        ]
    );
    assert!(
        upgrades[0].becomes[0].contains("addrspacecast ptr addrspace(3) %dst to ptr addrspace(7)")
    );
    assert!(matches!(upgrades[0].built, Some(Ending::Error { .. })));
    let narrowed = entry(TMA, 22).changes;
    assert!(
        narrowed.iter().any(|one| one.kind == Kind::Target)
            && narrowed.iter().all(|one| !one.breaks)
    );
    assert_eq!(entry(TMA, 19).instead[0].how, How::InlineAsm);
}

#[test]
fn single_register_tcgen05_accesses_become_vectors_with_no_upgrade() {
    let Diff { groups, replacements, .. } = diff(22, 23);
    let vectors = groups.iter().filter(|group| group.kind == Kind::VectorType);
    let names: Vec<_> = vectors
        .inspect(|group| assert!(group.breaks && group.summary.contains("`<1 x i32>`, not `i32`")))
        .flat_map(|group| &group.names)
        .collect();
    assert_eq!(names.len(), 6);
    for name in names {
        assert!(name.starts_with("llvm.nvvm.tcgen05.") && name.ends_with(".x1"));
        assert_eq!(replacements[name].old_call.as_ref().unwrap().upgrade, Upgraded::Error);
    }
}

#[test]
fn what_23_adds_comes_with_its_ptx() {
    let additions = diff(22, 23).additions;
    let having = |part: &str| {
        additions
            .iter()
            .filter(|(name, _)| name.contains(part))
            .map(|(_, sample)| sample.ptx.concat())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        having("tcgen05.ld.red.")
            .iter()
            .filter(|ptx| ptx.starts_with("tcgen05.ld.red.sync.aligned."))
            .count(),
        28
    );
    let mmas = having("mxf4nvf4.scale.4x");
    assert_eq!(mmas.len(), 2);
    assert!(mmas.iter().all(|ptx| {
        ["kind::mxf4nvf4", "scale_vec::4X", "ue8m0"].iter().all(|part| ptx.contains(part))
    }));
}

#[test]
fn each_name_that_23_removed_has_its_replacement_or_none() {
    let Diff { removed, replacements, .. } = diff(22, 23);
    let mut counts = [0, 0];
    for name in &removed {
        let (write, fate) =
            (&replacements[name].write[0], replacements[name].old_call.as_ref().unwrap());
        if name.starts_with("llvm.nvvm.atomic.") {
            let instruction = if name.contains(".cas.") { "cmpxchg" } else { "atomicrmw" };
            assert_eq!(
                (write.how, fate.upgrade, &write.ir),
                (How::PlainIr, Upgraded::PlainIr, &fate.becomes)
            );
            assert!(write.ir[0].contains(instruction), "{name}");
            assert_eq!(write.ir[0].contains("syncscope(\"block\")"), name.ends_with(".cta"));
            counts[0] += 1;
        } else {
            assert_eq!((write.how, fate.upgrade), (How::Nothing, Upgraded::Nothing), "{name}");
            counts[1] += 1;
        }
    }
    assert_eq!(counts, [22, 9]);
}

#[test]
fn names_that_only_auto_upgrade_knows_lead_to_plain_ir() {
    assert_eq!(marks("max.i"), ".........");
    assert_eq!(written("llvm.nvvm.clz.i", 18), ["call i32 @llvm.ctlz.i32(i32 %a, i1 false)"]);
    assert!(written("atomic.load.add.f32.p0", 15)[0].starts_with("atomicrmw fadd"));
    assert_eq!(written("tanh.approx.f32", 23), ["call afn float @llvm.tanh.f32(float %a)"]);
    let before = entry("tanh.approx.f32", 20);
    assert_eq!(
        (before.instead[0].how, &before.upgrades[0].read),
        (How::InlineAsm, &Ending::External)
    );
}

#[test]
fn plain_ir_that_works_everywhere_is_named_first() {
    let spell = TIMELINE
        .spell(&["rotate.b32".into(), "elect.sync".into(), "nope".into()], 23.into(), 15.into())
        .unwrap();
    let everywhere = &spell.names[0].everywhere;
    assert_eq!(
        everywhere[0].advice.ir,
        ["call i32 @llvm.fshl.i32(i32 %value, i32 %value, i32 %amount)"]
    );
    assert_eq!(
        (&everywhere[0].as_text_only, &everywhere[1].as_text_only),
        (&Vec::new(), &ids(20..=23))
    );
    assert_eq!(
        (spell.names[1].everywhere.len(), &spell.unknown[..]),
        (0, &["llvm.nvvm.nope".to_owned()][..])
    );
}

#[test]
fn a_proposed_name_leads_to_the_one_that_landed() {
    let landed = |name: &str| {
        entry(name, 23).instead.into_iter().filter_map(|one| one.name).collect::<Vec<_>>()
    };
    assert_eq!(landed("cp.async.bulk.tensor.gmem.to.smem.2d"), [format!("llvm.nvvm.{TMA}")]);
    assert_eq!(
        landed("cp.async.bulk.tensor.smem.to.gmem.im2col.3d"),
        ["llvm.nvvm.cp.async.bulk.tensor.s2g.im2col.3d"]
    );
    assert!(landed("cp.async.bulk.tensor.gmem.to.smem.*").len() >= 5);
}

#[test]
fn a_float_atomic_is_one_atom_on_22_and_a_fenced_loop_on_23() {
    let pick = Pick { args: vec![("ordering".into(), "seq_cst".into())], ..Pick::default() };
    let history = TIMELINE
        .between("atomicrmw fadd", [22.into(), 23.into()], &Setting { sm: None, pick })
        .unwrap();
    let [old, new] = [0, 1].map(|at| history.entries[at].sample.clone().unwrap().ptx);
    assert_eq!(old, ["atom.add.f32 %result, [%addr], %value;"]);
    assert!(
        new[0].starts_with("fence.sc")
            && new[new.len() - 1].starts_with("fence.")
            && new.concat().contains(".cas.")
    );
    let change = history.entries[1]
        .changes
        .iter()
        .find(|one| one.summary == "Becomes a compare-and-swap loop between two fences");
    assert_eq!((&change.unwrap().before, &change.unwrap().after), (&old, &new));
    assert!(diff(22, 23).constructs.iter().any(|one| one.name == "ir.atomicrmw.fadd"));
}

#[test]
fn kernel_properties_are_ignored_on_one_release_and_needed_on_the_next() {
    assert!(
        entry("kernel.maxntid", 20).sample.unwrap().notes[0].contains("ignores this in silence")
    );
    let lost = entry("nvvm.maxntid", 21).changes.remove(0);
    assert_eq!((lost.kind, lost.breaks), (Kind::Ignored, true));
    assert!(
        lost.before.concat().contains(".maxntid 256") && !lost.after.concat().contains(".maxntid")
    );
    let spelt =
        TIMELINE.spell(&["kernel.maxntid".into()], 15.into(), 23.into()).unwrap().names.remove(0);
    let uses_annotation: Vec<_> = spelt
        .releases
        .iter()
        .map(|one| one.write[0].ir.concat().contains("!nvvm.annotations"))
        .collect();
    assert_eq!(uses_annotation, RELEASES.map(|llvm| llvm <= 20).collect::<Vec<_>>());
    assert_eq!(spelt.everywhere[1].as_text_only, ids(21..=23));
}

#[test]
fn the_index_agrees_with_each_history() {
    let index = TIMELINE.index();
    let sample = fastrand::Rng::with_seed(4).choose_multiple(index.marks.iter(), 40);
    for (name, recorded) in sample {
        assert_eq!(&marks(name), recorded, "{name}");
    }
    assert_eq!(index.having("barrier0"), ids(15..=20));
}

#[test]
fn an_own_release_is_compared_with_the_shipped_one_and_does_not_disturb_the_next() {
    let mut fork = Release { id: "fork".parse().unwrap(), ..release(22).clone() };
    let at = fork.position("exit").unwrap();
    fork.intrinsics[at].signature.attributes.push("\"vendor-uniform\"".into());
    fork.intrinsics[0].signature.name = "a.vendor.thing".into();
    let timeline = Timeline::new(vec![release(21), release(22), &fork, release(23)]);
    let states = |name| {
        timeline
            .history(name, &Setting::default())
            .unwrap()
            .entries
            .iter()
            .map(|one| one.state)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        states("a.vendor.thing"),
        [State::Absent, State::Absent, State::Added, State::Absent]
    );
    let diff = timeline.diff(22.into(), fork.id, DiffFilter::default()).unwrap();
    assert_eq!(diff.changed[0].changes[0].summary, "The function gains `\"vendor-uniform\"`");
}

fn best(name: &str, llvm: u32) -> Advice {
    let mut spell = TIMELINE.spell(&[name.into()], llvm.into(), llvm.into()).unwrap();
    spell.names.remove(0).releases.remove(0).write.remove(0)
}

#[test]
fn advice_keeps_to_the_overload() {
    assert_eq!(best("fabs.f64", 20).ir, ["call double @llvm.nvvm.fabs.d(double %value)"]);
    assert_eq!(best("fabs.f64", 21).ir, ["call double @llvm.nvvm.fabs.f64(double %value)"]);
    assert_eq!(best("ex2.approx", 15).ir, ["call float @llvm.nvvm.ex2.approx.f(float %value)"]);
    assert_eq!(best("ex2.approx.ftz.bf16", 21).how, How::InlineAsm);
    let load = best("ldg.global.f.f64.p0", 21).ir;
    assert!(load[0].contains("addrspacecast ptr %addr") && load[1].contains("load double"));
    assert!(best("ldg.global.f.f16.p1", 21).note.unwrap().contains("was not surveyed"));
    assert!(best("ptr.gen.to.global", 19).ir[0].starts_with("call ptr addrspace(1) "));
}

#[test]
fn what_is_said_to_work_everywhere_owes_nothing_to_auto_upgrade() {
    let everywhere = |name: &str| {
        let all = TIMELINE
            .spell(&[name.into()], 15.into(), 23.into())
            .unwrap()
            .names
            .remove(0)
            .everywhere;
        all.into_iter()
            .filter(|one| one.as_text_only.is_empty())
            .map(|one| one.advice.ir.concat())
            .collect::<Vec<_>>()
    };
    assert!(matches!(&everywhere("h2f")[..], [only] if only.contains("fpext half")));
    assert!(
        matches!(&everywhere("maxntidx")[..], [only] if only.contains("nvvm.maxntid") && only.contains("nvvm.annotations"))
    );
    let sine = &everywhere("llvm.sin")[0];
    assert!(sine.contains("unsafe-fp-math") && !sine.contains("denormal"), "{sine}");
    assert_eq!(everywhere("grid_constant"), [""; 0]);
}

#[test]
fn a_replacement_that_is_a_loop_says_so() {
    assert!(best("atomic.add.gen.f.cta", 23).note.unwrap().contains("compare-and-swap loop"));
    assert_eq!(best("atomic.add.gen.f.cta.f64.p0", 23).note, None);
}

#[test]
fn the_headline_counts_all_that_breaks_and_no_name_that_is_still_valid() {
    let headline = |names: &[&str], from: u32| {
        let names: Vec<_> = names.iter().map(|&name| name.to_owned()).collect();
        let filter = DiffFilter { family: None, names: Some(&names) };
        document(&TIMELINE.diff(from.into(), (from + 1).into(), filter).unwrap()).terminal()
    };
    assert!(headline(&["barrier0", "kernel.entry"], 20).contains("In all, 2 can break a caller"));
    assert!(headline(&["ex2.approx.f16"], 21).contains("In all, 0 can break a caller"));
    assert!(headline(&["grid_constant"], 19).contains("In all, 0 can break a caller"));
    assert!(headline(&["grid_constant"], 21).contains("Some variants now crash LLVM"));
    assert!(document(&diff(19, 23)).markdown(None).len() < 65_536);
}

#[test]
fn a_release_with_signatures_alone_is_unknown_and_spoils_no_answer() {
    let intrinsics = release(22).nvvm().iter().cloned().collect();
    let stages = vec![Stage::Targets, Stage::Signatures];
    let quick = Release { id: "quick".parse().unwrap(), stages, intrinsics, ..Release::default() };
    let timeline = Timeline::new(vec![release(20), &quick, release(23)]);
    let spelt = timeline.spell(&["barrier0".into()], 20.into(), 23.into()).unwrap().names.remove(0);
    assert_eq!(
        (spelt.releases[1].write[0].how, &spelt.everywhere[0].not_surveyed[..]),
        (How::Unknown, &[quick.id][..])
    );
}
