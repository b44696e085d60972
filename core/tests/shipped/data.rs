//! Loads the shipped releases, and checks that their files are whole.

use ptx_explorer_registry::{Release, Slot, Stage, StageWriter};
use std::{fs, ops::RangeInclusive, path::Path, sync::OnceLock};

pub const RELEASES: RangeInclusive<u32> = 15..=23;

fn stage_text(llvm: u32, stage: Stage) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../registry/data/{llvm}"));
    fs::read_to_string(folder.join(stage.file_name())).unwrap()
}

fn text(llvm: u32) -> String {
    Stage::ALL.map(|stage| stage_text(llvm, stage)).concat()
}

pub fn release(llvm: u32) -> &'static Release {
    static READ: [OnceLock<Release>; 9] = [const { OnceLock::new() }; 9];
    READ[(llvm - RELEASES.start()) as usize].get_or_init(|| Release::parse(&text(llvm)).unwrap())
}

#[test]
fn every_release_has_all_its_intrinsics_in_under_25_mb() {
    let counts: Vec<_> = RELEASES.map(|llvm| release(llvm).intrinsics.len()).collect();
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
                    !form.ptx.0.iter().any(|line| leftover(line.text())),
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
