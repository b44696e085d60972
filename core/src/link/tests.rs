use super::*;
use fastrand::Rng;
use ptx_explorer_ptx::{PtxVersion, SmKind};
use ptx_explorer_registry::{Release, Stage};

fn text(rng: &mut Rng, least: usize) -> String {
    let alphabet: Vec<char> = "ab09._-:, &=#%+'\"<>/\\\n\0é→𝄞".chars().collect();
    (0..rng.usize(least..10)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

fn any_link(rng: &mut Rng) -> Link {
    let kind = [SmKind::Plain, SmKind::Architecture, SmKind::Family][rng.usize(..3)];
    let version = PtxChoice::Version(PtxVersion(rng.u16(10..200)));
    let mut link = Link {
        llvm: rng.bool().then(|| rng.u32(..)),
        sm: rng.bool().then(|| Sm::new(rng.u16(10..200), kind)),
        ptx: [None, Some(PtxChoice::Default), Some(version)][rng.usize(..3)],
        name: rng.bool().then(|| text(rng, 1)),
        args: Vec::new(),
        overloads: (0..rng.usize(..3)).map(|_| text(rng, 1)).collect(),
        short_ptr: rng.bool(),
        query: text(rng, 0),
        family: rng.bool().then(|| text(rng, 1)),
        only_working: rng.bool(),
    };
    for _ in 0..rng.usize(..5) {
        link.set_arg(&text(rng, 0), Some(text(rng, 0)));
    }
    link
}

#[test]
fn any_link_survives_being_written_and_read() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let link = any_link(&mut rng);
        let fragment = link.to_string();
        // Nothing that a browser would escape, or that a chat tool would cut from the end.
        let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-:,&=%+".contains(c);
        assert!(fragment[1..].chars().all(is_safe), "{fragment}");
        assert!(!fragment.ends_with(['.', ',', ':', '_', '-']), "{fragment}");
        assert_eq!(Link::parse(&fragment), (link, Vec::new()), "{fragment}");
    }
}

#[test]
fn whatever_is_read_from_a_mangled_link_can_be_written_again() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let mut fragment = any_link(&mut rng).to_string();
        fragment.truncate(rng.usize(..=fragment.len()));
        fragment.insert_str(rng.usize(..=fragment.len()), &text(&mut rng, 0));
        let (link, _) = Link::parse(&fragment);
        assert_eq!(Link::parse(&link.to_string()), (link, Vec::new()), "{fragment}");
    }
}

#[test]
fn the_format_is_fixed() {
    let fragment = "#v=1&llvm=23&sm=sm_90a&ptx=9.2&name=ldu.global.i&overload=i32&overload=p1\
                    &arg.multicast=1&arg.x=-4&short-ptr=1&q=tma+load&family=tma&works=1";
    let link = Link {
        llvm: Some(23),
        sm: Some(Sm::new(90, SmKind::Architecture)),
        ptx: Some(PtxChoice::Version(PtxVersion(92))),
        name: Some("ldu.global.i".into()),
        args: vec![("multicast".into(), "1".into()), ("x".into(), "-4".into())],
        overloads: vec!["i32".into(), "p1".into()],
        short_ptr: true,
        query: "tma load".into(),
        family: Some("tma".into()),
        only_working: true,
    };
    assert_eq!(link.to_string(), fragment);
    assert_eq!(Link::parse(fragment), (link, Vec::new()));
}

#[test]
fn a_bare_address_has_no_problem() {
    for fragment in ["", "#", "#v=1", "#v=1&view=explore"] {
        assert_eq!(Link::parse(fragment), (Link::default(), Vec::new()), "{fragment}");
    }
}

#[test]
fn a_faulty_link_says_so_and_keeps_the_rest() {
    let problems = |rest: &str| {
        let (link, problems) = Link::parse(&format!("#name=llvm.nvvm.exit&{rest}"));
        assert_eq!(link, Link { name: Some("exit".into()), ..Link::default() });
        problems
    };
    assert_eq!(problems(""), [LinkProblem::Unversioned]);
    assert_eq!(problems("v=2&z=1"), [LinkProblem::Newer(2), LinkProblem::Unknown("z=1".into())]);
    assert_eq!(problems("v=1&view=lab"), [LinkProblem::Unknown("view=lab".into())]);
    for field in ["sm=sm_", "ptx=9.", "llvm=x", "arg.mul", "q=%C3", "q=%2", "works=2", "name="] {
        assert_eq!(problems(&format!("v=1&{field}")), [LinkProblem::Unreadable(field.into())]);
    }
    assert_eq!(problems(&"v=1&".repeat(MAX_FIELDS)), [LinkProblem::TooLong]);
}

#[test]
fn the_command_is_quoted_for_a_shell() {
    let fragment = "v=1&llvm=22&sm=90a&ptx=default&name=a.b&overload=p3&arg.x=-1\
                    &arg.y=%3C1,+2%3E&arg.z=it%27s+$HOME&short-ptr=1&q=ignored";
    assert_eq!(
        Link::parse(fragment).0.show_command().unwrap(),
        "ptx-explorer show a.b --llvm 22 --sm sm_90a --ptx default --overload p3 --arg x=-1 \
         --arg 'y=<1, 2>' --arg 'z=it'\\''s $HOME' --short-ptr"
    );
}

const TMA: &str = "cp.async.bulk.tensor.g2s.tile.2d";

/// Without ptxas's stage, so the default PTX version is the release's newest.
fn shipped(llvm: u32) -> Release {
    let folder = format!("{}/../registry/data/{llvm}", env!("CARGO_MANIFEST_DIR"));
    let read = |stage: Stage| std::fs::read_to_string(format!("{folder}/{}", stage.file_name()));
    let stages = [Stage::Targets, Stage::Signatures, Stage::Lowering];
    Release::parse(&stages.map(|stage| read(stage).unwrap()).concat()).unwrap()
}

fn link(fields: &str) -> Link {
    Link::parse(&format!("v=1&{fields}")).0
}

#[test]
fn settling_spells_out_defaults_and_keeps_what_was_typed() {
    let release = shipped(23);
    let settled = link("arg.multicast=true&arg.3=oops&arg.z=1&family=no").settle(&release).unwrap();
    assert_eq!(
        settled.link.to_string(),
        format!(
            "#v=1&llvm=23&sm=sm_90a&ptx=9.3&name={TMA}&arg.x=oops&arg.multicast=true\
             &arg.cache_hint=0&arg.cta_group=0"
        )
    );
    assert_eq!(
        settled.notices,
        ["There is no family `no`.", "In LLVM 23 this intrinsic has no operand `z`."]
    );

    let mut rng = Rng::with_seed(3);
    for intrinsic in &release.intrinsics {
        let mut link = Link { name: Some(intrinsic.name().into()), ..any_link(&mut rng) };
        link.set_arg(&rng.usize(..4).to_string(), Some(text(&mut rng, 0)));
        let once = link.settle(&release).unwrap();
        let twice = once.link.clone().settle(&release).unwrap();
        assert_eq!(twice, Settled { notices: Vec::new(), ..once });
    }
}

#[test]
fn another_release_keeps_what_still_applies() {
    let (new, old) = (shipped(23), shipped(20));
    let carried = |fields: &str| link(fields).settle(&new).unwrap().link.carry(&new, &old).unwrap();
    let tma = carried("sm=103a&arg.multicast=1&arg.y=7");
    assert_eq!(
        tma.link.to_string(),
        format!(
            "#v=1&llvm=20&sm=sm_101a&ptx=8.7&name={TMA}&arg.y=7&arg.multicast=1&arg.cache_hint=0"
        )
    );
    assert_eq!(
        tma.notices,
        [
            "PTX 9.3 became 8.7, the default for LLVM 20.",
            "LLVM 20 does not know sm_103a, so this is sm_101a.",
            "In LLVM 20 this intrinsic has no operand `cta_group`.",
        ]
    );
    assert_eq!(carried("name=exit&ptx=8.0").notices, [""; 0]);
    assert_eq!(carried("name=fabs&overload=f64&ptx=8.0").link.overloads, ["f64"]);
}

#[test]
fn a_sibling_keeps_the_operands_that_are_valid_there() {
    let release = shipped(23);
    let Settled { mut link, target, .. } =
        link("arg.x=1&arg.y=2&arg.dst=?").settle(&release).unwrap();
    link.set_sibling(&release, target, "cp.async.bulk.tensor.g2s.tile.1d");
    let kept: Vec<_> = link.args.iter().map(|(name, _)| name).collect();
    assert_eq!(kept, ["x", "multicast", "cache_hint", "cta_group"]);
}
