//! What is written covers all that is measured.

use crate::data::{RELEASES, release};
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    target::Target,
};
use ptx_explorer_measured::Intrinsic;
use ptx_explorer_written as written;
use std::collections::{BTreeMap, BTreeSet};

fn intrinsics() -> impl Iterator<Item = &'static Intrinsic> {
    RELEASES.flat_map(|llvm| &release(llvm).intrinsics)
}

fn names() -> BTreeSet<&'static str> {
    intrinsics().map(Intrinsic::name).collect()
}

#[test]
fn every_intrinsic_has_a_family_and_a_description_of_its_own() {
    let mut seen = BTreeMap::new();
    for name in names() {
        assert_ne!(written::family(name).id, "other", "{name}");
        assert_eq!(seen.insert(written::describe(name), name), None, "{name}");
    }
}

#[test]
fn every_signature_has_a_distinct_name_for_each_operand() {
    let mut seen = BTreeSet::new();
    for release in RELEASES.map(release) {
        let target = Target::resolve(release, None, None).unwrap();
        for intrinsic in
            release.intrinsics.iter().filter(|i| seen.insert((i.name(), &i.signature.operands)))
        {
            let answer =
                Question::new(release, intrinsic, target, &Pick::default()).unwrap().answer();
            let names: BTreeSet<_> = answer.operands.iter().map(|operand| &operand.name).collect();
            assert_eq!(names.len(), intrinsic.signature.operands.len(), "{}", answer.name);
            assert_eq!(answer.problems, [], "{}", answer.name);
        }
    }
}

#[test]
fn every_modifier_and_attribute_is_explained() {
    let forms = intrinsics()
        .flat_map(|intrinsic| &intrinsic.lowering.variants)
        .flat_map(|variant| &variant.forms);
    let opcodes: BTreeSet<&str> = forms.flat_map(|form| form.ptx.opcodes()).collect();
    let pieces = opcodes.iter().flat_map(|opcode| {
        written::explain_opcode(opcode).into_iter().map(move |piece| (piece, opcode))
    });
    let unexplained: BTreeMap<_, _> = pieces
        .filter(|((_, help), _)| help.is_none())
        .map(|((piece, _), opcode)| (piece, opcode))
        .collect();
    assert_eq!(unexplained, BTreeMap::new());

    let attributes = intrinsics().map(|intrinsic| &intrinsic.signature).flat_map(|signature| {
        signature
            .attributes
            .iter()
            .chain(&signature.result_attributes)
            .chain(signature.operand_attributes.values().flatten())
    });
    let attributes: BTreeSet<_> = attributes.collect();
    assert_eq!(
        attributes.into_iter().find(|attribute| written::explain_attribute(attribute).is_none()),
        None
    );
}

#[test]
fn every_alias_leads_to_an_intrinsic() {
    let names = names();
    for pattern in written::aliases().iter().flat_map(|alias| &alias.intrinsics) {
        let found = match pattern.strip_suffix('*') {
            Some(prefix) => {
                names.range(prefix..).next().is_some_and(|name| name.starts_with(prefix))
            }
            None => names.contains(pattern.as_str()),
        };
        assert!(found, "{pattern}");
    }
}
