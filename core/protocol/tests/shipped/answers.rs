//! Answers whose right values are known.

use crate::data::release;
use ptx_explorer_catalog::{
    answer::{Agreement, Answer, GridCell, Input, Pick, Ptxas, Question, Status},
    names,
    target::Target,
};

/// `llvm sm ptx name`, then `operand=value`, overloads and `short` in any order.
fn question(text: &str) -> Question<'static> {
    let words: Vec<&str> = text.split(' ').collect();
    let release = release(words[0].parse().unwrap());
    let target = Target::resolve(release, words[1].parse().ok(), words[2].parse().ok()).unwrap();
    let (intrinsic, overloads) = names::find(release, words[3]).unwrap();
    let mut pick = Pick { overloads, ..Pick::default() };
    for word in &words[4..] {
        match word.split_once('=') {
            Some((operand, value)) => pick.args.push((operand.into(), value.into())),
            None if *word == "short" => pick.short_ptr = true,
            None => pick.overloads.push((*word).into()),
        }
    }
    Question::new(release, intrinsic, target, &pick).unwrap()
}

fn ask(text: &str) -> Answer {
    question(text).answer()
}

#[test]
fn the_defaults_are_the_newest_that_ptxas_knows_too() {
    let default = |llvm| {
        Target::resolve(release(llvm), None, None).map(|t| format!("{} {}", t.sm, t.ptx)).unwrap()
    };
    assert_eq!(
        [15, 16, 18, 23].map(default),
        ["sm_86 7.5", "sm_90 7.8", "sm_90a 8.3", "sm_90a 9.3"]
    );
}

#[test]
fn support_belongs_to_a_variant() {
    let tma = "cp.async.bulk.tensor.g2s.tile.2d";
    assert_eq!(ask(&format!("23 90a 9.2 {tma} cta_group=0")).status, Status::Lowers);
    let grouped = ask(&format!("23 90a 9.2 {tma} cta_group=1"));
    assert_eq!(
        (grouped.status, grouped.suggestion.unwrap().sm.short()),
        (Status::Unsupported, "100a".into())
    );
    assert!(grouped.expected.is_empty() && grouped.expected_there[0].contains(".cta_group::1"));
    for (llvm, status) in
        [(15, Status::Unsupported), (20, Status::Unsupported), (21, Status::Lowers)]
    {
        assert_eq!(
            ask(&format!("{llvm} 80 7.5 cp.async.ca.shared.global.4 short")).status,
            status,
            "{llvm}"
        );
    }
}

#[test]
fn support_is_not_monotonic() {
    assert_eq!(ask("22 70 6.3 shfl.down.i32").status, Status::Lowers);
    assert_eq!(ask("22 70 6.4 shfl.down.i32").status, Status::Unsupported);
    let withdrawn = ask("22 70 6.4 shfl.down.i32").requires;
    assert_eq!(withdrawn, "sm_30 to sm_62; or sm_70 to sm_75, PTX up to 6.3");
    assert_eq!(ask("22 100a 8.8 tcgen05.wait.ld").status, Status::Lowers);
    assert_eq!(ask("22 120a 8.8 tcgen05.wait.ld").status, Status::Unsupported);
    assert_eq!(ask("22 90 8.8 wgmma.fence.sync.aligned").requires, "sm_90a");
}

#[test]
fn a_ptx_version_that_is_too_old_for_the_sm_goes_as_each_release_takes_it() {
    let [raised, refused] = [20, 23].map(|llvm| ask(&format!("{llvm} 90 6.0 membar.gl")));
    assert_eq!(
        raised.notes,
        ["LLVM 20 writes PTX 7.8 instead of 6.0, which is too old for sm_90."]
    );
    assert_eq!(
        refused.reason.unwrap(),
        "LLVM 23 refuses PTX 6.0 on sm_90, which needs 7.8 or later."
    );
}

#[test]
fn numeric_immediates_have_a_domain_and_a_spelling() {
    assert_eq!(ask("23 90a 9.2 pm.event.mask 0=255").expected, ["pmevent.mask 0xffU;"]);
    assert_eq!(
        ask("23 90a 9.2 cp.async.wait.group 0=0xffffffff").expected,
        ["cp.async.wait_group -1;"]
    );
    assert_eq!(ask("23 90a 9.2 discard.L2").expected, ["discard.L2 [%addr], 128;"]);
    let wrong = ask("23 90a 9.2 discard.L2 1=64");
    assert_eq!(
        (wrong.status, wrong.problems[0].message.as_str()),
        (Status::Unsupported, "64 is out of range: `size` is 128")
    );
    let [default, other] =
        ["", " 1=64"].map(|value| ask(&format!("23 90a 9.2 applypriority.L2.evict.normal{value}")));
    assert_eq!(
        (default.ptxas, other.status, other.ptxas),
        (Ptxas::Accepts, Status::Lowers, Ptxas::Rejects)
    );
}

#[test]
fn choices_are_set_and_shown_by_name() {
    let answer = ask("23 100a 9.2 tcgen05.mma.shared kind=i8 cta_group=2");
    assert!(answer.expected[0].contains(".cta_group::2.kind::i8"), "{:?}", answer.expected);
    let kind = ask("23 103a 9.2 tcgen05.mma.shared")
        .operands
        .into_iter()
        .find(|operand| operand.name == "kind")
        .unwrap();
    let Input::Choice { options } = kind.input else { panic!() };
    let options: Vec<_> =
        options.iter().map(|option| (option.label.as_deref().unwrap(), option.lowers)).collect();
    assert_eq!(options, [("f16", true), ("tf32", true), ("f8f6f4", true), ("i8", false)]);
}

#[test]
fn the_calling_convention_is_gone_and_the_call_is_not() {
    for llvm in [15, 20, 23] {
        let expected = |name| ask(&format!("{llvm} 80 7.5 {name}")).expected;
        assert_eq!(expected("vote.all.sync"), ["vote.sync.all.pred %result, %pred, %member_mask;"]);
        assert!(
            expected("match.all.sync.i32p")[0]
                .starts_with("match.all.sync.b32 %result_0|%result_1, ")
        );
        assert!(expected("lohi.i2d")[0].starts_with("mov.b64 %result, {%"));
        assert_eq!(expected("move.i16").len(), 1);
        assert_eq!(expected("read.ptx.sreg.tid.x"), ["mov.u32 %result, %tid.x;"]);
    }
}

#[test]
fn overloads_are_measured_and_others_are_unknown() {
    let ldmatrix = "23 90a 9.2 llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16";
    assert!(ask(&format!("{ldmatrix}.p3")).expected[0].contains(".shared."));
    assert_eq!(ask(&format!("{ldmatrix} p5")).status, Status::Unsupported);
    assert_eq!(ask(&format!("{ldmatrix} p42")).status, Status::Unknown);
    // A generic pointer does not lower here, so it is not the default.
    assert_eq!(ask("23 90a 9.2 tensormap.replace.rank").overloads[0].chosen, "p1");
}

#[test]
fn ptxas_is_unknown_where_it_cannot_judge() {
    assert_eq!(ask("23 90a 9.3 membar.gl").ptxas, Ptxas::Accepts);
    assert_eq!(ask("23 101a 8.8 membar.gl").ptxas, Ptxas::Unknown);
    let too_old = ask("23 70 9.2 f2bf16.rn");
    assert_eq!(
        (too_old.status, too_old.ptxas, too_old.suggestion.unwrap().sm.number),
        (Status::Lowers, Ptxas::Rejects, 80)
    );
}

#[test]
fn a_constant_handle_gets_a_warning_where_it_crashes() {
    let warns = |llvm| {
        ask(&format!("{llvm} 80 7.5 suq.width 0=1")).notes.iter().any(|note| note.contains("crash"))
    };
    assert_eq!([19, 20].map(warns), [false, true]);
}

#[test]
fn the_grid_has_every_target() {
    let grid = question("23 90a 9.2 elect.sync").grid();
    let cells = || grid.rows.iter().flat_map(|row| &row.cells);
    assert_eq!(cells().filter(|&&cell| cell != GridCell::NoSuchTarget).count(), 667);
    let row = grid.rows.iter().find(|row| row.sm.short() == "90").unwrap();
    let at = |ptx| row.cells[grid.versions.iter().position(|version| version.0 == ptx).unwrap()];
    assert_eq!(
        [77, 78, 80, 93].map(at),
        [
            GridCell::NoSuchTarget,
            GridCell::Unsupported,
            GridCell::Lowers(Ptxas::Accepts),
            GridCell::Lowers(Ptxas::Accepts)
        ]
    );
}

#[test]
fn real_ptx_is_compared_operand_by_operand() {
    let ptx = |sources: &str| {
        format!(
            ".visible .func (.param .b32 func_retval0) example() {{ .reg .b32 %r<4>;
             ld.param.b32 %r1, [example_param_0]; ld.param.b32 %r2, [example_param_1];
             div.rn.f32 %r3, {sources}; st.param.b32 [func_retval0], %r3; ret; }}"
        )
    };
    let div = question("23 90a 9.2 div.rn.f");
    assert_eq!(div.compare(Some(&ptx("%r1, %r2"))), Agreement::Agrees);
    assert_eq!(
        div.compare(Some(&ptx("%r2, %r1"))),
        Agreement::Differs(vec!["div.rn.f32 %result, %b, %a;".into()])
    );
    assert_eq!(div.compare(None), Agreement::Differs(vec![]));
    assert!(matches!(
        question("23 90a 9.2 div.rn.f b=2").compare(Some(&ptx("%r1, 0f40000000"))),
        Agreement::NotExact(_)
    ));
}

#[test]
fn an_explicit_pick_gives_the_same_answer_and_nonsense_never_panics() {
    let (release, mut rng) = (release(23), fastrand::Rng::with_seed(4));
    let target = Target::resolve(release, None, None).unwrap();
    let words = [
        "0",
        "1",
        "2",
        "-1",
        "7",
        "1.5",
        "nan",
        "",
        "é",
        "%x",
        "p3",
        "v2f16",
        "null",
        "99999999999999999999999",
        "1,2",
        "true",
    ];
    for _ in 0..400 {
        let intrinsic = rng.choice(&release.intrinsics).unwrap();
        let mut word = || words[rng.usize(..words.len())].to_owned();
        let pick = Pick {
            args: vec![(word(), word()), ("1".into(), word())],
            overloads: vec![word()],
            short_ptr: word().len() == 1,
        };
        let first = Question::new(release, intrinsic, target, &pick).unwrap();
        let again =
            Question::new(release, intrinsic, target, &first.explicit_pick()).unwrap().answer();
        assert_eq!((first.answer().ir, first.answer().status), (again.ir, again.status));
    }
}

#[test]
fn an_operand_that_lowers_only_as_a_constant_is_treated_as_an_immediate() {
    for llvm in [15, 20] {
        let answer = ask(&format!("{llvm} 80 7.5 bar.sync 0=3"));
        assert_eq!(
            (answer.status, answer.exact, &answer.expected[0][..]),
            (Status::Lowers, true, "bar.sync 3;")
        );
        assert!(answer.notes[0].contains("is not `immarg`"));
    }
}
