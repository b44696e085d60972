//! Loads the shipped releases, and checks that their files are whole.

use ptx_explorer_catalog::versions::{Setting, Timeline};
use ptx_explorer_measured::{ReadError, Release, Slot, Stage, StageWriter, keep_lines};
use ptx_explorer_protocol::reports;
use std::{fs, ops::RangeInclusive, path::Path, sync::OnceLock};

pub const RELEASES: RangeInclusive<u32> = 15..=23;

fn stage_text(llvm: u32, stage: Stage) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../registry/data/{llvm}"));
    fs::read_to_string(folder.join(stage.file_name())).unwrap()
}

fn text(llvm: u32) -> String {
    Stage::ALL.into_iter().map(|stage| stage_text(llvm, stage)).collect()
}

/// As the page and its worker read a host's files.
fn open(text: &str) -> Result<Release, ReadError> {
    Release::open(keep_lines(text.into()))
}

pub fn release(llvm: u32) -> &'static Release {
    static READ: [OnceLock<Release>; 9] = [const { OnceLock::new() }; 9];
    READ[(llvm - RELEASES.start()) as usize].get_or_init(|| Release::parse(&text(llvm)).unwrap())
}

#[test]
fn every_release_has_all_its_intrinsics_in_under_25_mb() {
    let counts: Vec<_> = RELEASES.map(|llvm| release(llvm).nvvm().len()).collect();
    assert_eq!(counts, [1590, 1590, 1648, 1668, 1674, 1797, 1998, 2569, 2633]);
    assert!(RELEASES.map(|llvm| text(llvm).len()).sum::<usize>() < 25_000_000);
}

#[test]
fn the_files_are_what_the_writer_writes() {
    for llvm in RELEASES {
        for stage in Stage::ALL {
            assert!(
                StageWriter(release(llvm), stage).text() == stage_text(llvm, stage),
                "{llvm} {stage:?}"
            );
        }
    }
}

#[test]
fn every_variant_has_ptx_or_a_reason_and_no_calling_convention() {
    for intrinsic in RELEASES.flat_map(|llvm| &release(llvm).intrinsics) {
        let (name, lowering) = (intrinsic.name(), &intrinsic.lowering);
        assert!(!lowering.variants.is_empty(), "{name}");
        let measured: Vec<_> = lowering
            .choices
            .iter()
            .map(|choice| choice.operand)
            .chain(lowering.holes.iter().map(|hole| hole.operand))
            .collect();
        assert!(
            intrinsic.signature.immediates.keys().all(|position| measured.contains(position)),
            "{name}"
        );
        for variant in &lowering.variants {
            assert_eq!(variant.forms.is_empty(), variant.refusal.is_some(), "{name}");
            for form in &variant.forms {
                assert!(!lowering.supports[form.on].is_empty(), "{name}");
                let leftover = |line: &str| {
                    ["_param_", "func_retval", "probe"].iter().any(|word| line.contains(word))
                };
                assert!(
                    name.starts_with("kernel.")
                        || !form.ptx.0.iter().any(|line| leftover(line.text())),
                    "{name}: {:?}",
                    form.ptx
                );
                for slot in form.ptx.slots() {
                    if let Slot::Operand { position, .. } = slot {
                        assert!(lowering.register(form, position).is_some(), "{name}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_file_reads_the_same_with_a_bom_and_crlf() {
    let saved = format!("\u{feff}{}", text(15).replace('\n', "\r\n"));
    assert!(Release::parse(&saved).unwrap() == *release(15));
}

#[test]
fn a_file_with_a_line_of_ptxas_for_each_intrinsic_reads_the_same() {
    let (shared, intrinsics) = (stage_text(15, Stage::Ptxas), release(15).nvvm());
    let count = format!("\"records\":{}", shared.lines().count() - 1);
    let header = shared.lines().next().unwrap();
    let mut single = header.replace(&count, &format!("\"records\":{}", intrinsics.len())) + "\n";
    single
        .extend(intrinsics.iter().map(|one| serde_json::to_string(&*one.assembly).unwrap() + "\n"));
    assert!(single.len() > shared.len());
    assert!(Release::parse(&text(15).replace(&shared, &single)).unwrap() == *release(15));
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let error = |text: &str| Release::parse(text).unwrap_err().to_string();
    let targets = stage_text(15, Stage::Targets);
    assert!(error("").contains("empty"));
    assert!(
        error(&targets.replace("\"format\":1", "\"format\":2")).contains("line 1: it has format 2")
    );
    assert!(
        error(&(targets.clone() + &stage_text(16, Stage::Signatures)))
            .contains("mixes LLVM 15.0.7 and 16.0.6")
    );
    assert!(
        error(&(targets.clone() + &stage_text(15, Stage::Lowering))).contains("has no signature")
    );
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        assert!(Release::parse(&targets[..rng.usize(..targets.len() - 1)]).is_err());
    }
}

#[test]
fn a_hosts_file_that_is_cut_off_or_of_other_intrinsics_is_refused() {
    let whole = stage_text(15, Stage::Targets) + &stage_text(15, Stage::Signatures);
    assert!(open(&whole).is_ok());
    for lost in [2, 10, 1000, whole.len() / 2, whole.len()] {
        assert!(open(&whole[..whole.len() - lost]).is_err(), "{lost}");
    }
    assert!(open("<!doctype html>\n<title>Not found</title>\n").is_err());

    let mut fewer = release(15).clone();
    fewer.intrinsics.remove(0);
    let error = open(&(whole + &StageWriter(&fewer, Stage::Lowering).text())).unwrap_err();
    assert!(error.cause.contains("1589 lowerings for 1590 signatures"), "{error}");
}

#[test]
fn a_registry_with_any_number_changed_is_refused_or_answers_without_a_panic() {
    let mut small = Release { id: "own".parse().unwrap(), ..release(22).clone() };
    let kept = [
        "cp.async.bulk.tensor.g2s.tile.1d",
        "barrier.cta.sync.aligned.all",
        "tcgen05.ld.16x32bx2.x1",
        "ex2.approx",
        "ir.fence",
        "kernel.maxntid",
    ];
    small.intrinsics.retain(|one| kept.contains(&one.name()));
    small.targets.sms.drain(..20);
    small.upgrades.retain(|one| one.name == "barrier0" || kept.contains(&one.name.as_str()));
    small.replacements.clear();
    small.features.clear();
    small.operations.clear();
    small
        .contracts
        .retain(|one| small.intrinsics.iter().any(|kept| kept.signature.effects() == one.effects));
    let (text, mut rng) = (small.text(), fastrand::Rng::with_seed(6));
    let digits: Vec<usize> =
        text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut answered = 0;
    for round in 0..1200 {
        let (mut damaged, at) = (text.clone(), digits[rng.usize(..digits.len())]);
        damaged.replace_range(at..=at, ["7", "99", "", "4294967296"][rng.usize(..4)]);
        let read = if round % 4 == 0 { Release::parse(&damaged) } else { open(&damaged) };
        let Ok(own) = read.and_then(Release::into_own) else { continue };
        let own = Release { id: "damaged".parse().unwrap(), ..own };
        let timeline = Timeline::new(vec![&small, &own]);
        for name in kept {
            let history = timeline.between(name, [small.id, own.id], &Setting::default());
            answered += usize::from(
                history
                    .is_ok_and(|history| !reports::history::document(&history).html().is_empty()),
            );
        }
    }
    assert!(answered > 300);
}

#[test]
fn a_stored_registry_with_an_instructions_stage_opens() {
    let stored = text(23)
        + r#"{"format":1,"stage":"instructions","llvm":"23.1.1","made_by":"ptx-explorer survey --llvm 23","records":1}"#
        + "\n{\"on\":\"90a\",\"opcodes\":[\"wgmma.fence.sync.aligned\"],\"limits\":{\"shared\":232448}}\n";
    for read in [Release::parse(&stored), open(&stored)] {
        assert_eq!(read.unwrap().nvvm().len(), release(23).nvvm().len());
    }
}
