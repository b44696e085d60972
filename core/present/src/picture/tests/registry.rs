//! The tables against the PTX that LLVM was measured to make.

use super::*;
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    target::Target,
};
use ptx_explorer_measured::{Release, Stage};

#[test]
fn every_such_intrinsic_has_a_picture_with_the_registers_of_its_ptx() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../registry/data/23");
    let read = |stage: Stage| std::fs::read_to_string(format!("{folder}/{}", stage.file_name()));
    let stages = [Stage::Targets, Stage::Signatures, Stage::Lowering];
    let release = Release::parse(&stages.map(|stage| read(stage).unwrap()).concat()).unwrap();
    let target = Target::resolve(&release, None, None).unwrap();
    let families = "mma. ldmatrix. stmatrix. movmatrix. shfl. tcgen05.ld. tcgen05.st.";
    let (mut count, mut missing) = (0, Vec::new());
    for intrinsic in &release.intrinsics {
        if !families.split(' ').any(|family| intrinsic.name().starts_with(family)) {
            continue;
        }
        count += 1;
        let question = Question::new(&release, intrinsic, target, &Pick::default()).unwrap();
        let subject = Subject::of_call(&question.brief_answer());
        let drawn = |subject| Picture::new(subject, Choices::default(), Scale::Labelled);
        match subject.as_ref().and_then(drawn).map(|picture| picture.content) {
            Some(Content::Fragments(fragments)) => {
                let line = subject.unwrap().line;
                for matrix in fragments.matrices {
                    let registers = matrix.operand.fragment.registers;
                    assert!(matrix.names.iter().all(|names| names.len() == registers), "{line}");
                    assert!(matrix.all_names().iter().all(|name| line.contains(name)), "{line}");
                }
            }
            Some(Content::Shuffle(_)) => {}
            None => missing.push(intrinsic.name()),
        }
    }
    assert_eq!((count, missing), (554, Vec::new()));
}
