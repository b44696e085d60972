//! The judge, on the shipped grammar. The product's tests hold it against the real ptxas.

use ptx_explorer_grammar::{Binding, Judgement, Kind, example, judge, sass, shipped};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::statements;

/// A register is named after its kind: `b32_1`.
fn binding(name: &str) -> Binding {
    Kind::parse(name.split('_').next().unwrap()).map_or(Binding::Unknown, Binding::Is)
}

fn cell(sm: &str, ptx: &str) -> Cell {
    Cell { sm: sm.parse().unwrap(), ptx: ptx.parse().unwrap() }
}

fn judged(text: &str) -> Judgement<'static, '_> {
    statements(text)
        .first()
        .map(|first| judge(shipped(), first, &binding, Some(cell("90a", "8.7"))))
        .unwrap_or_default()
}

#[test]
fn a_fault_has_its_place_its_cause_what_is_allowed_and_a_guess() {
    let cases = include_str!("faults.txt").split("\n\n").skip(1);
    for case in cases {
        let text = case.lines().next().unwrap();
        let fault = judged(text).fault.unwrap_or_else(|| panic!("{text} passes"));
        let guessed = fault.guess.map(|guess| {
            let start = guess.replace.as_ptr() as usize - text.as_ptr() as usize;
            format!("{}{}{}", &text[..start], guess.with, &text[start + guess.replace.len()..])
        });
        let lines = [
            Some(text.to_owned()),
            Some(format!("at {}: {}", fault.place, fault.message)),
            fault.help,
            guessed,
        ];
        assert_eq!(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"), case.trim_end());
    }
}

#[test]
fn what_ptxas_takes_passes_however_it_is_written() {
    for text in [
        "ld.u32.global.volatile b32, [b64+-4];",
        "ld.global .v2 .f32 {f32, _}, [global];",
        "@!pred st.global.b32 [ b64 + 0 ], { b32 };",
        "st.global.v2.f32 [b64], {b32, 0f3f800000};",
        "mov.b64 {b32, b32}, b64;",
        "mov.u16 b16, %tid.x;",
        "add.u32 u32, b32+4, (1 << 3) - WARP_SZ;",
        "setp.lt.and.s32 pred|pred, b32, -1, !pred;",
        "vadd.s32.u32.s32.sat b32, b32.b0, b32.h1;",
        "bar.sync 1, 4096;",
        "tex.level.1d.v4.f32.s32 {b32, b32, b32, b32}, [b64, b64, {b32}], {b32, b32};",
        "mov.b32 b32, 7 % 2;",
        "txq.filter_mode.b32 b32, [samplerref];",
        "mov.u64 b64, samplerref;",
        "multimem.st.relaxed.gpu.global.b32 [b64], b32;",
        "red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.or.b32 [b32], b32, [b32];",
        "add.f32 undeclared, b32, 1.5;",
        "call.uni (param), function, (param, param);",
    ] {
        let judgement = judged(text);
        assert_eq!(
            (judgement.fault, judgement.narrow, judgement.untried),
            (None, None, None),
            "{text}"
        );
        assert!(!judgement.requires.is_empty(), "{text}");
    }
}

#[test]
fn a_form_and_its_special_registers_have_their_targets() {
    let works =
        |text, sm, ptx| judged(text).requires.iter().all(|one| one.on.contains(cell(sm, ptx)));
    for mode in ["up", "down", "bfly", "idx"] {
        let text = format!("shfl.{mode}.b32 b32, b32, 1, 31;");
        let on = [("60", "9.3"), ("75", "6.3"), ("75", "6.4")]
            .map(|(sm, ptx)| judged(&text).requires[0].on.contains(cell(sm, ptx)));
        assert_eq!(on, [true, true, false], "{mode}");
    }
    assert!(
        works("min.f32 f32, f32, f32;", "80", "7.0")
            && !works("min.f32 f32, f32, f32, f32;", "90", "8.8")
    );
    assert!(
        works("mov.u32 b32, %cluster_ctarank;", "90", "7.8")
            && !works("mov.u32 b32, %cluster_ctarank;", "89", "7.8")
    );
    assert!(
        works("clmad.lo.u64 b64, b64, b64, b64;", "90", "9.3")
            && !works("clmad.lo.u64 b64, b64, b64, b64;", "90", "9.2")
    );
}

#[test]
fn what_ptxas_only_puts_up_with_is_told_apart() {
    assert_eq!(judged("vote.sync.sync.any.pred pred, pred, -1;").ignored, Some("sync"));
    assert!(judged("vote.sync.sync.any.pred pred, pred;").fault.is_some());
    assert_eq!(judged("ld.global.u32 b32, [b32_1];").narrow, Some("b32_1"));
    assert_eq!(judged("ld.shared.u32 b32, [b32_1];").narrow, None);
}

/// One form of each pattern of each instruction.
fn examples() -> impl Iterator<Item = String> {
    shipped().entries().flat_map(|entry| {
        let picks = entry
            .forms
            .iter()
            .map(|form| Vec::from_iter(form.choices.iter().map(|all| all.iter().last().unwrap())));
        picks.flat_map(move |pick| {
            let forms = entry.forms_of(&pick);
            assert!(!forms.is_empty(), "{} has no operands", entry.spell(&pick));
            let line = |form| {
                format!(
                    "{} {};",
                    entry.spell(&pick),
                    example(form).spell(|at, one| format!("{}_{at}", one.kind.name()))
                )
            };
            Vec::from_iter(forms.iter().map(line))
        })
    })
}

#[test]
fn every_instruction_is_read_and_its_examples_pass() {
    assert_eq!(shipped().entries().count(), shipped().names().count());
    assert!(shipped().names().count() > 200);
    for text in examples() {
        let judgement = judged(&text);
        assert_eq!(
            (judgement.fault, judgement.narrow, judgement.ignored),
            (None, None, None),
            "{text}"
        );
    }
}

#[test]
fn any_text_is_judged_and_a_guess_at_a_name_is_a_valid_name() {
    let (all, mut rng) = (Vec::from_iter(examples()), fastrand::Rng::with_seed(15));
    let pieces = [
        ".", ",", "[", "]", "{", "}", "|", "-", "+", "(", "é", " ", ".u32", ".sync", "_", "!",
        "::", "9", "",
    ];
    let mut guesses = 0;
    for _ in 0..1500 {
        let mut text = rng.choice(&all).unwrap().clone();
        let at = rng.usize(..text.len());
        text.replace_range(at..(at + rng.usize(..4)).min(text.len()), rng.choice(pieces).unwrap());
        let Some(guess) = judged(&text).fault.and_then(|fault| fault.guess) else { continue };
        if let Some(entry) =
            shipped().entry_of(&guess.with).filter(|_| guess.title.starts_with("Write"))
        {
            assert!(!entry.forms_of(&entry.read(&guess.with).unwrap()).is_empty(), "{text}");
            guesses += 1;
        }
    }
    assert!(guesses > 100);
}

#[test]
fn sass_is_of_the_name_that_was_asked_about_or_says_of_which() {
    let of = |name: &str| {
        let entry = shipped().entry_of(name).unwrap();
        sass(shipped(), entry, &entry.read(name).unwrap())
    };
    let mma = of("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32").unwrap();
    assert_eq!(
        (mma.instead, &mma.becomes[0]),
        (None, &(cell("80", "7.0").sm, Some(vec!["HMMA.16816.F32"])))
    );
    let rare = of("ld.acquire.gpu.global.L1::evict_last.L2::128B.v2.s16").unwrap();
    assert!(rare.instead.unwrap().starts_with("ld."));
    assert_eq!(of("bra"), None);
}
