//! Links against real releases: those that must open for ever, and those of one's own LLVM.

use crate::data::{RELEASES, release};
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_lowering::Inspection;
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::{
    api::LowerResponse,
    gpu::GpuResult,
    link::{Field, Link, adopt},
    reports::report,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

fn timeline(own: Option<&Release>) -> Timeline<'_> {
    let mut releases: Vec<_> = RELEASES.map(release).collect();
    releases.splice(8..8, own);
    Timeline::new(releases)
}

/// LLVM 22 with a patch that adds one intrinsic, changes one and removes one.
fn fork() -> Release {
    let mut fork = Release { id: "fork".parse().unwrap(), ..release(22).clone() };
    let mut added = fork.intrinsic("exit").unwrap().clone();
    for name in [&mut added.signature.name, &mut added.lowering.name, &mut added.assembly.name] {
        *name = "exit.quietly".into();
    }
    let changed = fork.position("elect.sync").unwrap();
    fork.intrinsics[changed].signature.attributes.push("uniform".into());
    fork.intrinsics.retain(|one| one.name() != "nanosleep");
    fork.intrinsics.push(added);
    fork.sort();
    Release::parse(&fork.text()).unwrap()
}

#[test]
fn a_link_to_ones_own_llvm_shows_the_same_to_a_reader_who_lacks_it() {
    let fork = fork();
    let (authors, readers) = (timeline(Some(&fork)), timeline(None));
    let module = "define+void+@f()+{%0Acall+void+@llvm.nvvm.exit.quietly()%0A\
                  call+void+@llvm.nvvm.nanosleep(i32+1)%0Aret+void%0A}";
    for (fields, shows) in [
        ("name=exit.quietly", "exit;"),
        ("name=elect.sync", "uniform"),
        ("name=nanosleep", "has no `llvm.nvvm.nanosleep`"),
        ("name=elect.sync&history=1", "uniform"),
        ("view=diff&from=22&to=fork", "1 added, 1 removed, 1 changed"),
        ("view=diff&from=21&to=fork", "exit.quietly"),
        ("view=spell&from=21&to=23&names=exit.%2A,nanosleep", "exit.quietly"),
        (&format!("view=workbench&w.ir={module}"), "nanosleep"),
    ] {
        let mut link =
            Link::parse(&format!("v=1&llvm=fork&{fields}")).0.settle(&fork).unwrap().link;
        link.carry_own_records(&authors);
        let fragment = link.sealed();
        let (read, problems) = Link::parse(&fragment);
        assert_eq!(problems, []);
        assert!(fragment.len() < 3000, "{fields}: {}", fragment.len());

        let records = read.fields.get(Field::Own("fork".into())).unwrap();
        assert!(adopt(fork.id, records, &authors).unwrap().is_none(), "{fields}");
        let (adopted, base) = adopt(fork.id, records, &readers).unwrap().unwrap();
        let adopted = Release::parse(&adopted.text()).unwrap();
        let (read, lent) = (read.settle(&adopted).unwrap().link, timeline(Some(&adopted)));
        let markdown = read.markdown(&lent, "", "");
        assert!(base == 22.into() && markdown.contains(shows), "{fields}: {markdown}");
        assert_eq!(markdown, link.markdown(&authors, "", ""));
        if fields.contains("from") {
            assert!(
                report(&lent, &read).unwrap().json == report(&authors, &link).unwrap().json,
                "{fields}"
            );
        }
    }
}

#[test]
fn records_that_are_cut_off_or_of_another_llvm_are_refused() {
    let fork = fork();
    let mut link = Link::parse("v=1&llvm=fork&name=exit").0;
    link.carry_own_records(&timeline(Some(&fork)));
    let records = link.fields.get(Field::Own("fork".into())).unwrap();
    assert!(adopt(fork.id, &records[..records.len() / 2], &timeline(None)).is_err());
    assert!(adopt(22.into(), records, &timeline(None)).is_err());
}

fn assert_records_are_whole<T: Serialize + DeserializeOwned>(link: &Link, field: Field) {
    let read = link.recorded::<T>(field.clone()).map(|one| json!(one.result));
    assert_eq!(read, link.recorded::<Value>(field).map(|one| one.result));
}

#[test]
fn every_link_that_was_ever_given_out_still_opens() {
    #[derive(serde::Deserialize)]
    struct Kept {
        link: String,
        fields: Vec<(String, String)>,
    }
    let shipped = timeline(None);
    for line in include_str!("../../../../samples/links/forever.jsonl").lines() {
        let Kept { link: address, fields } = serde_json::from_str(line).unwrap();
        let (link, problems) = Link::parse(&Link::fragment_in(&address).unwrap());
        assert_eq!((link.pairs(), problems), (fields, Vec::new()), "{address}");
        assert_records_are_whole::<LowerResponse>(&link, Field::RecordedLowering);
        assert_records_are_whole::<Inspection>(&link, Field::RecordedInspection);
        assert_records_are_whole::<[Inspection; 2]>(&link, Field::RecordedComparison);
        assert_records_are_whole::<GpuResult>(&link, Field::RecordedGpuRun);
        let llvm = link.llvm.unwrap();
        let own = link
            .fields
            .get(Field::Own(llvm.to_string()))
            .map(|records| adopt(llvm, records, &shipped).unwrap().unwrap().0);
        let settled =
            link.settle(own.as_ref().unwrap_or_else(|| release(llvm.shipped().unwrap()))).unwrap();
        assert!(
            settled.notices.iter().all(|notice| notice.contains("was made with")),
            "{address}: {:?}",
            settled.notices
        );
    }
}

#[test]
fn a_link_that_is_as_settled_as_a_settled_one_needs_no_settling() {
    let (release, mut tried) = (release(23), 0);
    for intrinsic in release.intrinsics.iter().step_by(11) {
        let link = Link { name: Some(intrinsic.name().into()), ..Link::default() };
        let old = link.settle(release).unwrap().link;
        for ((operand, _), value) in old.args.iter().zip(["1", "x", "", "2"].into_iter().cycle()) {
            let mut link = old.clone();
            link.set_arg(operand, Some(value.into()));
            assert!(link.is_as_settled_as(&old));
            assert_eq!(link.clone().settle(release).unwrap().link, link);
            link.set_arg(operand, None);
            assert!(!link.is_as_settled_as(&old));
            tried += 1;
        }
    }
    assert!(tried > 50, "{tried}");
}
