//! Runs every intrinsic once, and holds what Explore offers and the docs say against that.

use crate::{Called, RELEASE, call, read_release};
use ptx_explorer_catalog::answer::Pick;
use ptx_explorer_lab::{Lesson, lessons};
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::site::{LabIndex, Taught};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    sync::LazyLock,
};

const INDEX: &str = "../../public/lab-index.json";
const MADE_BY: &str = "BLESS=1 cargo test -p ptx-explorer-lab --test probes";

fn quiet_call(release: &Release, name: &str) -> Result<Called, String> {
    let called = call(release, name, &Pick::default(), &[])?;
    match called.trouble() {
        Some(message) => Err(message.into()),
        None => Ok(called),
    }
}

static NEWEST: LazyLock<BTreeMap<&str, Result<Called, String>>> = LazyLock::new(|| {
    let names = RELEASE.nvvm().iter().map(|intrinsic| intrinsic.name());
    names.map(|name| (name, quiet_call(&RELEASE, name))).collect()
});

#[test]
fn every_intrinsic_that_ptxas_accepts_runs_or_is_listed() {
    let page = fs::read_to_string("../../docs/guide/instructions.md").unwrap();
    let rows = page.split_once("## Intrinsics").unwrap().1.lines();
    let cells = rows.filter_map(|row| Some(row.strip_prefix("| ")?.split_once('|')?.0));
    let listed: BTreeSet<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let (mut ran, mut excused, mut wrong) = (0, BTreeMap::<_, usize>::new(), Vec::new());
    for (&name, called) in NEWEST.iter() {
        let verdicts = &RELEASE.intrinsic(name).unwrap().assembly.verdicts;
        let family = name.split('.').next().unwrap();
        match called {
            _ if verdicts.iter().all(|verdict| verdict.accepts.is_empty()) => {}
            Ok(_) => ran += 1,
            Err(_) if listed.contains(family) => *excused.entry(family).or_default() += 1,
            Err(why) => wrong.push(format!("{name}: {why}")),
        }
    }
    println!("of {}, {ran} run, and these are listed: {excused:?}", NEWEST.len());
    assert!(wrong.is_empty(), "{} do not run:\n{}", wrong.len(), wrong.join("\n"));
    assert!(excused.keys().eq(&listed), "the page lists what runs");
}

#[test]
fn a_product_of_ones_counts_its_terms() {
    let (mut products, mut wrong) = (0, Vec::new());
    for (name, called) in NEWEST.iter().filter(|(name, _)| name.split('.').any(|it| it == "mma")) {
        let depth = name.split('.').find_map(|part| part.strip_prefix('m')?.split_once('k'));
        let (Some((_, depth)), Ok(called)) = (depth, called) else { continue };
        let terms = match depth.parse::<f64>().unwrap() {
            _ if name.contains("xor") => 0.0,
            depth if name.contains(".sp.") => depth / 2.0,
            depth => depth,
        };
        products += 1;
        let found = called.values("result.0");
        wrong.extend(found.iter().any(|&value| value != terms + 1.0).then(|| (name, found[0])));
    }
    assert!(products > 400 && wrong.is_empty(), "{products}: {wrong:?}");
}

/// Whether each name runs. The newest release that has it decides.
fn verdicts() -> BTreeMap<String, bool> {
    let mut all: BTreeMap<_, _> =
        NEWEST.iter().map(|(&name, called)| (name.to_owned(), called.is_ok())).collect();
    let folders = fs::read_dir("../../registry/data").unwrap();
    let shipped = folders.filter_map(|folder| folder.unwrap().file_name().to_str()?.parse().ok());
    for release in shipped.collect::<BTreeSet<u32>>().into_iter().rev().skip(1).map(read_release) {
        for name in release.nvvm().iter().map(|intrinsic| intrinsic.name()) {
            all.entry(name.into()).or_insert_with(|| quiet_call(&release, name).is_ok());
        }
    }
    all.extend(RELEASE.constructs().iter().map(|construct| (construct.name().into(), false)));
    all
}

/// The name up to each of its dots, and the whole.
fn starts(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('.').map(|(at, _)| &name[..at]).chain([name])
}

/// `BLESS=1` rewrites the file.
#[test]
fn the_index_offers_a_run_of_every_intrinsic_that_the_simulator_knows() {
    let verdicts = verdicts();
    let with =
        |wanted| verdicts.iter().filter(move |(_, runs)| **runs == wanted).map(|it| &it.0[..]);
    let taken: BTreeSet<_> = with(true).flat_map(starts).collect();
    let unrunnable: BTreeSet<_> =
        with(false).filter_map(|name| starts(name).find(|start| !taken.contains(start))).collect();
    let taught = lessons().iter().map(|lesson| {
        let Lesson { ref id, ref title, llvm, sm, ptx, .. } = *lesson;
        let calls = lesson.calls().map(Into::into).collect();
        Taught { id: id.clone(), title: title.clone(), llvm, sm, ptx, calls }
    });
    let unrunnable = unrunnable.into_iter().map(Into::into).collect();
    let index = LabIndex { made_by: MADE_BY.into(), unrunnable, lessons: taught.collect() };
    let wrong: Vec<_> = verdicts.iter().filter(|(name, runs)| index.runs(name) != **runs).collect();
    let text = serde_json::to_string(&index).unwrap() + "\n";
    if std::env::var_os("BLESS").is_some() {
        fs::write(INDEX, &text).unwrap();
    }
    assert!(wrong.is_empty(), "{wrong:?}");
    assert!(fs::read_to_string(INDEX).unwrap() == text, "run `{MADE_BY}`");
}
