//! The entries of PTX instructions, against the shipped grammar.

use fastrand::Rng;
use ptx_explorer_catalog::{
    answer::Ptxas,
    asm::Style,
    browse::Filter,
    instruction::{
        Gain, InstructionAnswer, InstructionIndex, InstructionQuestion, Side, TargetDiff, as_entry,
    },
    target::{PtxChoice, Target},
};
use ptx_explorer_grammar::{Entry, Pattern, Pick, shipped};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::PtxVersion;
use ptx_explorer_written as written;
use std::{collections::BTreeSet, fs};

fn target(sm: &str) -> Target {
    let ptx = PtxVersion(90);
    Target {
        llvm: 23.into(),
        sm: sm.parse().unwrap(),
        ptx: PtxChoice::Version(ptx),
        written: Some(ptx),
    }
}

fn asked(text: &str, args: &[(&str, &str)], sm: &str) -> Option<InstructionAnswer> {
    let args: Vec<_> = args.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Some(InstructionQuestion::new(shipped(), text, &args, target(sm))?.answer(&Style::new(23)))
}

fn answer(text: &str) -> InstructionAnswer {
    asked(text, &[], "90a").unwrap()
}

fn any_pick(entry: &Entry, rng: &mut Rng) -> Pick {
    let form = &entry.forms[rng.usize(..entry.forms.len())];
    form.choices.iter().map(|all| all.iter().nth(rng.usize(..all.count())).unwrap()).collect()
}

#[test]
fn every_instruction_and_modifier_is_explained_and_every_instruction_has_a_family() {
    let mut missing = BTreeSet::new();
    for entry in shipped().entries() {
        let words = entry.parts.iter().flat_map(|part| &part.words);
        for name in words.map(|word| format!("{}.{word}", entry.name)).chain([entry.name.clone()]) {
            let unexplained =
                written::explain_opcode(&name).into_iter().filter(|one| one.1.is_none());
            missing.extend(unexplained.map(|(piece, _)| format!("{} {piece}", entry.name)));
        }
        if !entry.rules.is_empty() && written::describe_operands(&entry.name).is_none() {
            missing.insert(format!("the operands of {}", entry.name));
        }
        if written::instruction_family(&entry.name).parent.is_none() {
            missing.insert(format!("the family of {}", entry.name));
        }
    }
    assert!(shipped().names().count() > 150 && missing.is_empty(), "{missing:#?}");
}

/// `BLESS=1` rewrites the file.
#[test]
fn the_pages_list_of_instructions_is_up_to_date() {
    let made_by = "BLESS=1 cargo test -p ptx-explorer-catalog --test instructions";
    let mut index = InstructionIndex::new(shipped());
    index.made_by = made_by.into();
    let (text, path) =
        (serde_json::to_string(&index).unwrap() + "\n", "../../public/instructions.json");
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "run `{made_by}`");
}

#[test]
fn a_valid_name_opens_as_it_is_and_each_button_leads_to_a_valid_name_with_its_modifier() {
    let mut rng = Rng::with_seed(1);
    for entry in shipped().entries() {
        assert_eq!(answer(&entry.name).problems, [""; 0], "{}", entry.name);
        let name = entry.spell(&any_pick(entry, &mut rng));
        let found = answer(&name);
        assert_eq!((found.name, found.problems), (as_entry(&name), Vec::new()));
        for picker in found.parts {
            let chosen: Vec<_> = picker.options.iter().filter(|one| one.chosen).collect();
            assert!(matches!(chosen[..], [only] if only.leads_to == name), "{name}: {picker:?}");
            for option in picker.options {
                let there = entry.read(&option.leads_to).unwrap();
                assert!(!entry.forms_of(&there).is_empty(), "{name}: {option:?}");
                let has = |word: &String| entry.words(&there).any(|own| own == word);
                assert!(option.modifier.iter().all(has), "{name}: {option:?}");
            }
        }
    }
}

#[test]
fn a_name_is_completed_and_what_cannot_stay_is_reported() {
    assert_eq!(answer("ld.v4.global").name, "ptx.ld.global.v4.f32");
    assert_eq!(
        answer("mbarrier.shared.b64.expect_tx.arrive").instruction,
        "mbarrier.arrive.expect_tx"
    );
    assert_eq!(
        answer("wgmma.mma_async").name,
        "ptx.wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16"
    );
    let wrong = answer("ld.global.nc.volatile.f32.shiny");
    assert_eq!(wrong.problems.len(), 2, "{wrong:?}");
    assert!(asked("ptx.nonesuch.f32", &[], "90a").is_none());
}

#[test]
fn a_pasted_line_or_an_argument_chooses_the_operands() {
    assert_eq!(answer("@%p1 setp.lt.f32 %p2|%p3, %f1, %f2;").ptx, "setp.lt.f32 %p|%q, %a, %b;");
    let copy = |args| asked("cp.async.ca.shared.global", args, "90a").unwrap();
    assert_eq!(copy(&[("2", "8")]).ptx, "cp.async.ca.shared.global [%addr], [%addr2], 8;");
    assert_eq!(copy(&[]).operands[2].options, [4, 8, 16]);
    for args in [&[("2", "12")], &[("0", "1")], &[("9", "1")], &[("form", "v")]] {
        assert_eq!(copy(args).problems.len(), 1, "{args:?}");
    }
}

#[test]
fn a_target_that_lacks_a_form_is_offered_one_that_has_it() {
    let on = |sm: &str| asked("tcgen05.fence::after_thread_sync", &[], sm).unwrap();
    let (sm, _) = on("90a").suggestion.unwrap();
    assert_eq!((on("90a").ptxas, on(&sm.short()).ptxas), (Ptxas::Rejects, Ptxas::Accepts));
    assert_eq!(on("999").ptxas, Ptxas::Unknown);
}

#[test]
fn inline_asm_says_what_the_instruction_does() {
    for (name, in_ir, in_cuda) in [
        ("fma.rn.f32", "asm \"fma.rn.f32 $0, $1, $2, $3;\", \"=f,f,f,f\"", "  asm(\n"),
        (
            "st.shared.b32",
            "sideeffect \"st.shared.b32 [$0], $1;\", \"r,r,~{memory}\"",
            "to_shared(addr)",
        ),
        ("ld.b64", "\"=l,l,~{memory}\"(ptr %addr)", "\"l\"(addr)\n      : \"memory\""),
        (
            "vote.sync.all.pred",
            "\"=b,b,r\"(i1 %q, i32 %a) convergent",
            "selp.b32 %0, 1, 0, local_p0;",
        ),
        ("cvt.rn.f16x2.e2m1x2", "cvt.u8.u16 local_a0, $1;", ".reg .b8 local_a0;"),
        ("wgmma.mma_async.m64n8k16.f32.f16.f16", "=f,=f,=f,=f,l,l,b,0,1,2,3,~", "\"+f\"(d[3])"),
        ("tcgen05.ld.red.32x32b.x2.min.u32", "\"=r,=r,=r,r,~", "uint32_t &e, uint32_t addr"),
    ] {
        let asm = answer(name).asm.unwrap();
        assert!(asm.ir.contains(in_ir) && asm.cuda.contains(in_cuda), "{}{}", asm.ir, asm.cuda);
    }
    for name in ["bra", "ret", "call", "ld.param.f32"] {
        assert!(answer(name).asm.is_none() && answer(name).notes.len() == 1, "{name}");
    }
}

#[test]
fn the_search_finds_an_instruction_by_its_name_a_line_a_modifier_or_a_word() {
    let index = InstructionIndex::new(shipped());
    for (query, first) in [
        ("ld.v4.global", "ld.v4.global"),
        ("wgmma mma_async", "wgmma.mma_async"),
        ("wgmma.mma", "wgmma.mma_async"),
        ("cp.async.bulk.2d.tensor", "cp.async.bulk.tensor.2d"),
        ("\t@!%p1 st.global.u32 [%rd1+4], %r2; // done", "st.global.u32"),
        ("asm volatile(\"redux.sync.add.s32 %0, %1, -1;\" : \"=r\"(x));", "redux.sync.add.s32"),
        ("shiftamt", "bfind.shiftamt"),
        ("polynomials", "clmad.hi"),
    ] {
        let hits = index.list(query, Filter::default()).hits;
        assert_eq!(hits.first().map(|hit| &*hit.opcode), Some(first), "{query}");
    }
    let count = |family, sm: Option<&str>| {
        index.list("", Filter { family, works_on: sm.map(target) }).hits.len()
    };
    assert_eq!([count(None, None), count(Some("ptx"), None)], [shipped().names().count(); 2]);
    let tcgen05 = |sm| count(Some("ptx-tcgen05"), Some(sm));
    assert!(tcgen05("90a") == 0 && tcgen05("100a") > 10 && count(Some("tma"), None) == 0);
}

#[test]
fn no_text_makes_the_search_or_an_entry_panic() {
    let (index, mut rng) = (InstructionIndex::new(shipped()), Rng::with_seed(2));
    let pieces = "ld mma cvt ptx. . . , ; % [ ] { } | \" é @ f32 global v4 - 1 form".split(' ');
    let pieces: Vec<&str> = pieces.chain([" ", "\n"]).collect();
    let mut text =
        || (0..rng.usize(..9)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
    let mut opened = 0;
    for _ in 0..1500 {
        let (query, key, value) = (text(), text(), text());
        index.list(&query, Filter::default());
        opened += usize::from(asked(&query, &[(&key, &value)], "90a").is_some());
    }
    assert!(opened > 20, "{opened}");
}

fn diff(from: &str, to: &str) -> TargetDiff {
    TargetDiff::new(shipped(), [from, to].map(|side| side.parse().unwrap()), None).unwrap()
}

#[test]
fn blackwell_gains_tcgen05_and_wide_loads_and_loses_wgmma() {
    let TargetDiff { added, removed, .. } = diff("sm_90a", "sm_100a");
    assert!(added.instructions.contains(&"tcgen05.mma".into()) && added.sms.is_empty());
    assert!(removed.instructions.contains(&"wgmma.mma_async".into()));
    let loads = added.extended.iter().find(|one| one.instruction == "ld").unwrap();
    assert!(loads.forms.iter().any(|one| one.what.starts_with(".v4 with .b64")), "{loads:?}");
    assert_eq!(diff("sm_80", "sm_80").added, Gain::default());
    assert!(diff("ptx8.5", "8.6").added.sms.contains(&"100a".parse().unwrap()));
    let sides = |sides: [&str; 2]| sides.map(|side| side.parse::<Side>().unwrap());
    for wrong in [["sm_80", "8.0"], ["sm_80", "sm_999"]] {
        assert!(TargetDiff::new(shipped(), sides(wrong), None).is_err(), "{wrong:?}");
    }
}

/// Held against single names, which the diff never looks at.
#[test]
fn a_diff_has_just_the_instructions_that_gain_a_form_and_each_example_is_one() {
    for (from, to) in [("75", "80"), ("89", "90a"), ("90a", "100a"), ("120a", "100a")] {
        let newest =
            |sm: &str| shipped().targets.newest_cells().find(|cell| cell.sm.short() == sm).unwrap();
        let (old, new): (Cell, Cell) = (newest(from), newest(to));
        let added = diff(&format!("sm_{from}"), &format!("sm_{to}")).added;
        let is_new = |entry: &Entry, pick: &[u8]| {
            entry.forms_of(pick).iter().any(|form| form.on.contains(new) && !form.on.contains(old))
        };
        for entry in shipped().entries() {
            let first = |form: &Pattern| -> Pick {
                form.choices.iter().filter_map(|all| all.iter().next()).collect()
            };
            let gains = entry.forms.iter().any(|form| is_new(entry, &first(form)));
            let extended = added.extended.iter().find(|one| one.instruction == entry.name);
            let examples = extended.iter().flat_map(|one| one.modifiers.iter().chain(&one.forms));
            for one in examples.clone() {
                assert!(is_new(entry, &entry.read(&one.example).unwrap()), "{one:?}");
            }
            let is_told = added.instructions.contains(&entry.name) || examples.count() > 0;
            assert_eq!(is_told, gains, "{} from sm_{from} to sm_{to}", entry.name);
        }
    }
}
