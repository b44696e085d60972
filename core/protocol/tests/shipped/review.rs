//! A diff for a compiler's source: places, remedies, targets, and the link to it.

use crate::versions::TIMELINE;
use ptx_explorer_catalog::versions::{Advice, Diff, Found, How, Reading};
use ptx_explorer_protocol::{
    link::{Link, View},
    reports::{diff::document, report, review::keep_shown},
};

fn found(files: &[&str]) -> Found {
    let mut reading = Reading::new(&TIMELINE);
    for (at, text) in files.iter().enumerate() {
        reading.add_source(&format!("f{at}"), text);
    }
    reading.finish()
}

fn review(from: u32, to: u32, found: &Found) -> Diff {
    TIMELINE.review([from.into(), to.into()], None, Some(found)).unwrap()
}

/// Each that breaks, as its sm, its version, `?` for a guess, and its places.
fn lost(from: u32, to: u32, files: &[&str]) -> Vec<String> {
    let targets = review(from, to, &found(files)).targets.into_iter().filter(|one| one.breaks);
    let words = targets.map(|one| {
        let halves =
            [one.target.sm.map(|sm| sm.to_string()), one.target.ptx.map(|ptx| ptx.to_string())];
        let halves = halves.into_iter().flatten().chain(one.guess.then(|| "?".into()));
        halves.chain(one.places.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" ")
    });
    words.collect()
}

#[test]
fn a_target_is_found_as_sources_and_scripts_write_it() {
    for line in [
        r#"T->createTargetMachine(triple, "sm_75", "+ptx60", options);"#,
        "; RUN: llc < %s -mcpu=sm_75 -mattr=+ptx60 | FileCheck %s",
        "llc -mattr=ptx60 -mcpu sm_75 kernel.ll\r\n",
        r#"attributes #0 = { "target-cpu"="sm_75" "target-features"="+ptx60,+sm_75" }"#,
        "rustflags = ['-C', 'target-cpu=sm_75', '-C', 'target-feature=+ptx60']",
        r#"#nvvm.target<chip = "sm_75", features = "+ptx60">"#,
        r#"TARGETS = {"sm_70": "+ptx60", "sm_75": "+ptx60"}"#,
        r#"{"sm_75", "+ptx60"}, {"sm_80", "+ptx70"},"#,
    ] {
        assert_eq!(lost(19, 23, &[line]), ["sm_75 6.0 f0:1"], "{line}");
    }
    assert_eq!(lost(19, 23, &["llc -mcpu=sm_75 \\\n  -mattr=+ptx60"]), ["sm_75 6.0 f0:1 f0:2"]);
    for line in ["-mcpu=sm_75 -mattr=-ptx60", "asm_75 +ptx60x", "sm_70 +ptx60", "sm_75 +ptx63"] {
        assert_eq!(lost(19, 23, &[line]), [""; 0], "{line}");
    }
}

#[test]
fn a_pairing_that_the_source_does_not_make_is_a_guess_and_is_not_counted() {
    let (sm, ptx) = ("cpu = \"sm_75\"\n", "features = \"+ptx60\"\n");
    assert_eq!(lost(19, 23, &[&[sm, ptx].concat()]), ["sm_75 6.0 ? f0:1 f0:2"]);
    assert_eq!(lost(19, 23, &[sm, ptx]), ["sm_75 6.0 ? f0:1 f1:1"]);
    assert_eq!(lost(19, 23, &[ptx, "old = \"sm_70\"\ncpu = \"sm_$(cap)\""]), ["6.0 ? f0:1"]);
    // A table with an entry on each line keeps its rows.
    assert_eq!(lost(19, 23, &["\"sm_70\",\n\"+ptx60\",\n\"sm_75\",\n\"+ptx63\""]), [""; 0]);

    let diff = review(19, 23, &found(&[sm, ptx, "llvm.nvvm.add.rn.d"]));
    let text = document(&diff).terminal();
    assert!(
        diff.breaking == 0 && text.contains("[guess]") && text.contains("is not known"),
        "{text}"
    );
}

#[test]
fn a_target_is_judged_by_what_each_release_was_measured_to_take() {
    let pair = found(&["-mcpu=sm_75 -mattr=+ptx60"]);
    assert!(review(19, 21, &pair).targets.is_empty());
    let [lost_on_22, never] = [(21, 22), (22, 23)].map(|(from, to)| review(from, to, &pair));
    assert_eq!((lost_on_22.breaking, never.breaking, never.targets.len()), (1, 0, 1));
    assert_eq!(lost_on_22.targets[0].remedy, "Write `+ptx63` or later for sm_75.");

    let back = review(23, 19, &found(&["sm_100a +ptx86"]));
    let remedies: Vec<_> = back.targets.iter().map(|one| &*one.remedy).collect();
    assert!(
        remedies.len() == 2 && remedies[0].contains("`sm_90`") && remedies[1].contains("`+ptx85`")
    );
    // Every release still takes these.
    assert!(review(15, 23, &found(&["[\"sm_35\", \"sm_80\"]"])).targets.is_empty());
}

#[test]
fn every_break_has_a_remedy() {
    for (from, to) in [(20, 21), (21, 22), (22, 23), (22, 21)] {
        let diff = TIMELINE.review([from.into(), to.into()], None, None).unwrap();
        let breaking = diff.groups.iter().filter(|one| one.breaks).flat_map(|one| &one.names);
        for name in breaking.chain(&diff.no_longer_upgraded).chain(diff.remedies.keys()) {
            let says = |one: &Advice| one.how != How::Unknown;
            assert!(diff.remedies[name].iter().any(says), "{name} from {from} to {to}");
        }
    }
}

#[test]
fn the_link_opens_the_same_report_and_holds_no_source() {
    let mut found = found(&[
        "secret(Intrinsic::nvvm_barrier0);\nid = nvvm_##secret;\ncall(\"llvm.nvvm.bar.warp.sync\")",
        "llc -mcpu=sm_75 -mattr=+ptx60 # secret\n\"llvm.nvvm.barrier0\" \"unsafe-fp-math\" sm_35",
    ]);
    found.unread[0].text = None;
    let diff = review(19, 23, &found);
    let text = document(&diff).terminal();
    for part in ["f0:1", "f0:2", "f1:2", "barrier.cta.sync.aligned.all", "`afn`", "`+ptx63`"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    keep_shown(&mut found, &diff);
    let mut link = Link {
        view: View::Diff,
        llvm: Some(23.into()),
        from: Some(19.into()),
        to: Some(23.into()),
        ..Link::default()
    };
    link.set_found(&found);
    assert!(!link.plain().contains("secret") && !link.uses.contains("bar.warp.sync"));
    let (mut read, problems) = Link::parse(&link.sealed());
    assert_eq!((report(&TIMELINE, &read).unwrap().document.terminal(), problems), (text, vec![]));
    read.uses.pop();
    assert!(report(&TIMELINE, &read).is_err());
}

#[test]
fn any_mixture_of_targets_survives_a_link() {
    let words = [
        "sm_75", "sm_", "+ptx", "+ptx60", "ptx999", "\"", "=", "\\\n", "\n", " ", "$", "é",
        "sm_90a",
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let text: String = (0..rng.usize(..24)).map(|_| words[rng.usize(..words.len())]).collect();
        let (found, mut link) = (found(&[&text, "sm_80"]), Link::default());
        link.set_found(&found);
        let read = Link::parse(&link.sealed()).0.found().unwrap().unwrap();
        assert_eq!((read.uses, read.unread.len()), (found.uses, found.unread.len()), "{text:?}");
    }
}
