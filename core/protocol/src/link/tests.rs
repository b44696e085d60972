use super::*;
use fastrand::Rng;
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_measured::{Release, Stage};
use ptx_explorer_ptx::{PtxVersion, SmKind};

fn text(rng: &mut Rng, least: usize) -> String {
    let alphabet: Vec<char> = "ab09._-:, &=#%+'\"<>/\\\n\0é→𝄞".chars().collect();
    (0..rng.usize(least..10)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

fn any_link(rng: &mut Rng) -> Link {
    let kind = [SmKind::Plain, SmKind::Architecture, SmKind::Family][rng.usize(..3)];
    let version = PtxChoice::Version(PtxVersion(rng.u16(10..200)));
    let mut link = Link {
        view: View::WORDS[rng.usize(..3)].0,
        history: rng.bool(),
        from: rng.bool().then(|| rng.u32(..).into()),
        to: rng.bool().then(|| "22.1.8-x_".parse().unwrap()),
        names: (0..rng.usize(..3)).map(|_| text(rng, 1).replace(',', "*")).collect(),
        unread: (0..rng.usize(..3)).map(|_| rng.usize(1..9999)).collect(),
        uses: text(rng, 0),
        within: rng.bool().then(|| text(rng, 1)),
        llvm: rng.bool().then(|| rng.u32(..).into()),
        sm: rng.bool().then(|| Sm::new(rng.u16(10..200), kind)),
        ptx: [None, Some(PtxChoice::Default), Some(version)][rng.usize(..3)],
        name: rng.bool().then(|| text(rng, 1)),
        args: Vec::new(),
        overloads: (0..rng.usize(..3)).map(|_| text(rng, 1)).collect(),
        short_ptr: rng.bool(),
        query: text(rng, 0),
        family: rng.bool().then(|| text(rng, 1)),
        only_working: rng.bool(),
        as_asm: rng.bool(),
        sass: rng.bool(),
        fields: Fields::default(),
    };
    for _ in 0..rng.usize(..5) {
        link.set_arg(&text(rng, 0), Some(text(rng, 0)));
        let prefix = ["w.", "lab.", "rec.", "own."][rng.usize(..4)];
        link.fields.set(
            Field::from(&*(prefix.to_owned() + &text(rng, 0))),
            Some(text(rng, 0).repeat(rng.usize(..40))),
        );
    }
    link
}

#[test]
fn any_link_survives_being_written_and_read() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let link = any_link(&mut rng);
        let fragment = link.to_string();
        // Nothing that a browser would escape, or that a chat tool would cut from the end.
        let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-:,&=%+".contains(c);
        assert!(fragment[1..].chars().all(is_safe), "{fragment}");
        assert!(!fragment.ends_with(['.', ',', ':', '_', '-']), "{fragment}");
        assert_eq!(Link::parse(&link.sealed()).1, []);
        assert_eq!(Link::parse(&link.plain()), Link::parse(&fragment));
        assert_eq!(Link::parse(&fragment), (link, Vec::new()), "{fragment}");
    }
}

#[test]
fn a_sealed_link_that_is_cut_or_changed_never_shows_something_else_in_silence() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let whole = any_link(&mut rng).sealed();
        let at = rng.usize("#v=1&sum=".len()..whole.len());
        let (before, after, other) = (&whole[..at], &whole[at + 1..], rng.alphanumeric());
        for damaged in
            [before.into(), format!("{before}{after}"), format!("{before}{other}{after}")]
        {
            let (link, problems) = Link::parse(&damaged);
            assert!(!problems.is_empty() || link == Link::parse(&whole).0, "{whole} {damaged}");
        }
    }
}

#[test]
fn a_module_that_is_cut_off_keeps_its_start() {
    let ir: String =
        (0..150).map(|line| format!("%é{line} = add i32 %a, {} ; & +\n", line * line)).collect();
    let mut link = Link::of_module(LowerRequest { ir: ir.clone(), ..LowerRequest::default() });
    link.record(Field::RecordedInspection, "a result");
    let (fragment, mut longest) = (link.sealed(), 0);
    assert!(fragment.len() < ir.len() / 2);
    for end in fragment.find("&z=").unwrap() + 3..fragment.len() - 3 {
        let (cut, problems) = Link::parse(&fragment[..end]);
        let start = cut.fields.get(Field::Ir).unwrap_or_default();
        assert!(
            problems == [LinkProblem::Damaged] && ir.starts_with(start),
            "{problems:?} {start}"
        );
        longest = start.len().max(longest);
    }
    assert_eq!(longest, ir.len());
}

#[test]
fn a_link_that_unpacks_to_too_much_is_refused_and_none_hides_in_another() {
    let huge = packed::pack(&[("q".into(), "a".repeat(LINK_UNPACKED_BYTES))]);
    let (link, problems) = Link::parse(&format!("#v=1&name=exit&z={huge}"));
    assert_eq!(
        (link.name.as_deref(), &*link.query, problems),
        (Some("exit"), "", vec![LinkProblem::TooLarge])
    );

    let small = packed::pack(&[("q".into(), "a".into())]);
    let nested = packed::pack(&[("z".into(), small.clone())]);
    let (link, problems) = Link::parse(&format!("#v=1&z={nested}&z={small}"));
    assert!(
        link.query.is_empty()
            && matches!(problems[..], [LinkProblem::Unknown(_), LinkProblem::Unknown(_)])
    );
}

#[test]
fn a_record_stays_only_while_it_is_about_the_link() {
    let old = link("view=workbench&llvm=fork&w.ir=a&rec.inspect=1&own.fork=2");
    let kept = |edit: &str| {
        let mut new = Link::parse(&format!("{}&{edit}", old.plain())).0;
        new.drop_stale_records(&old);
        ["rec.inspect", "own.fork"].map(|key| new.fields.get(key.into()).is_some())
    };
    assert_eq!(kept("w.lines=3&w.notes=1:x&q=tma"), [true, true]);
    assert_eq!([kept("w.ir=b"), kept("w.ftz=1"), kept("sm=80")], [[false, true]; 3]);
    assert_eq!(kept("llvm=22"), [false, false]);
}

#[test]
fn whatever_is_read_from_a_mangled_link_can_be_written_again() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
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
        llvm: Some(23.into()),
        sm: Some(Sm::new(90, SmKind::Architecture)),
        ptx: Some(PtxChoice::Version(PtxVersion(92))),
        name: Some("ldu.global.i".into()),
        args: vec![("multicast".into(), "1".into()), ("x".into(), "-4".into())],
        overloads: vec!["i32".into(), "p1".into()],
        short_ptr: true,
        query: "tma load".into(),
        family: Some("tma".into()),
        only_working: true,
        ..Link::default()
    };
    assert_eq!(link.to_string(), fragment);
    assert_eq!(Link::parse(fragment), (link, Vec::new()));

    let fragment = "#v=1&view=diff&from=20&to=trunk&within=tma&names=barrier0,shfl.%2A";
    let link = Link::parse(fragment).0;
    assert_eq!(link.to_string(), fragment);
    assert_eq!(
        link.command().unwrap(),
        "ptx-explorer diff 20 trunk barrier0 'shfl.*' --family tma"
    );
}

#[test]
fn fields_are_written_in_the_order_of_their_keys_with_records_last() {
    let link = link("own.b=1&w.opt=3&w.later=x&lab.in.a=1&exact=2&w.ftz=1&lab.ir=k&w.opt=1");
    let written = "#v=1&exact=2&lab.in.a=1&lab.ir=k&w.ftz=1&w.later=x&w.opt=1&own.b=1";
    assert_eq!(link.to_string(), written);
    assert_eq!(link.fields.get(Field::Input("a".into())), Some("1"));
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
    assert_eq!(problems("v=2&y=1"), [LinkProblem::Newer(2), LinkProblem::Unknown("y=1".into())]);
    assert_eq!(problems("v=1&view=art"), [LinkProblem::Unknown("view=art".into())]);
    for field in ["sm=sm_", "ptx=9.", "llvm=%2F", "arg.mul", "q=%C3", "q=%2", "works=2", "name="] {
        assert_eq!(problems(&format!("v=1&{field}")), [LinkProblem::Unreadable(field.into())]);
    }
    assert_eq!(problems(&"v=1&".repeat(MAX_FIELDS)), [LinkProblem::TooLong]);
}

#[test]
fn the_command_is_quoted_for_a_shell() {
    let fragment = "v=1&llvm=22&sm=90a&ptx=default&name=a.b&overload=p3&arg.x=-1\
                    &arg.y=%3C1,+2%3E&arg.z=it%27s+$HOME&short-ptr=1&q=ignored";
    assert_eq!(
        Link::parse(fragment).0.command().unwrap(),
        "ptx-explorer show a.b --llvm 22 --sm sm_90a --ptx default --overload p3 --arg x=-1 \
         --arg 'y=<1, 2>' --arg 'z=it'\\''s $HOME' --short-ptr"
    );
}

const TMA: &str = "cp.async.bulk.tensor.g2s.tile.2d";

/// Without ptxas's stage, so the default PTX version is the release's newest.
fn shipped(llvm: u32) -> Release {
    let folder = format!("{}/../../registry/data/{llvm}", env!("CARGO_MANIFEST_DIR"));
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
        link.fields = Fields::default();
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
fn the_wanted_target_comes_back_with_a_release_that_knows_it() {
    let (new, old) = (shipped(23), shipped(20));
    for fields in ["name=exit&sm=103a&ptx=9.0", "name=exit&sm=103a"] {
        let asked = link(fields).settle(&new).unwrap().link;
        let (there, wanted) = Wanted::default().carry(asked.clone(), &new, &old).unwrap();
        assert_ne!(there.link.sm, asked.sm);
        let (back, rest) = wanted.carry(there.link.clone(), &old, &new).unwrap();
        assert_eq!((back.link, rest), (asked, Wanted::default()));

        let chosen = Link { sm: link("sm=80").sm, ..there.link.clone() };
        assert_eq!(wanted.after_edit(&there.link, &chosen), Wanted { sm: None, ..wanted });
    }
}

#[test]
fn a_pinned_baseline_is_the_module_as_it_was() {
    let mut link = link("view=workbench&llvm=22&sm=80&short-ptr=1&w.ftz=1&w.opt=3&w.ir=a");
    let pinned = link.module();
    link.pin_baseline("a");
    link.fields.set(Field::Ir, Some("b".into()));
    link.fields.switch(Field::Ftz, false);
    assert_eq!(link.baseline(), Some(pinned));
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

#[test]
fn a_pasted_link_ends_only_where_what_stands_round_it_closes() {
    for fields in ["q=f(x)&sm=90", "q=:)&sm=90", "sm=90&q=f(g(x))", "q=it's+<2+x+half>&sm=90"] {
        let link = format!("https://ptx.example/#v=1&{fields}");
        for around in [
            "LINK",
            "here's mine (new): LINK\n",
            "[this](LINK), and [more](?a=1&b=2)",
            "(see LINK)",
            "[this](<LINK>)",
            "<LINK>",
            "'LINK' isn't new",
            "`LINK`",
            "<a href=\"LINK\">this</a>",
        ] {
            let pasted = around.replace("LINK", &link);
            assert_eq!(Link::fragment_in(&pasted), Some(format!("#v=1&{fields}")), "{pasted}");
        }
    }
    assert_eq!(Link::fragment_in("#v=1&q=:)").unwrap(), "#v=1&q=:)");
    assert_eq!(Link::fragment_in(" v=1&q=a)b").unwrap(), "#v=1&q=a)b");
}

#[test]
fn any_link_is_found_in_markdown_and_no_text_makes_the_search_panic() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..200 {
        let fragment = any_link(&mut rng).to_string();
        assert_eq!(Link::fragment_in(&format!("[a](http://b/{fragment}).")), Some(fragment));
        let noise =
            (0..20).filter_map(|_| rng.choice("#v=&()<>'\"é :/".chars().collect::<Vec<_>>()));
        let noise: String = noise.collect();
        assert!(Link::fragment_in(&noise).is_some() || !noise.contains('#'));
    }
}
