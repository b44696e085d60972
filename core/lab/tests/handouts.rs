//! Every lesson as the page fetches it, with its PTX.

use ptx_explorer_catalog::target::Target;
use ptx_explorer_lab::{CONTENTS, Form, Handout, Heading, Variant};
use ptx_explorer_launch::{Outcome, RunResult};
use ptx_explorer_measured::{Release, Stage, keep_lines};
use ptx_explorer_sim::{Job, Options};
use std::{collections::BTreeSet, fs, sync::LazyLock};

static RELEASE: LazyLock<Release> = LazyLock::new(|| {
    let read =
        |stage: Stage| fs::read_to_string(format!("../../registry/data/23/{}", stage.file_name()));
    let text: String = Stage::ALL.into_iter().flat_map(read).collect();
    Release::open(keep_lines(text.into())).unwrap()
});

fn read(heading: &Heading) -> Handout {
    let text = fs::read_to_string(format!("../../public/{}", heading.path()));
    serde_json::from_str(&text.expect("docs/maintainers/lessons.md says how to write it")).unwrap()
}

fn handouts() -> impl Iterator<Item = Handout> {
    CONTENTS.iter().map(read)
}

fn run(handout: &Handout, form: Form, variant: Variant) -> RunResult {
    let (text, launch) = (handout.text(form, variant), &handout.lesson.parsed_launch());
    let ir = &if form == Form::Cuda { handout.compiled(&text).unwrap() } else { text };
    let target = match form {
        Form::Ir => handout.lesson.target(&RELEASE),
        Form::Ptx | Form::Cuda => Target::of_module(&RELEASE, ir, None, None),
    };
    Job { ir, launch, release: &RELEASE, target: target.unwrap(), options: Options::default() }
        .run()
}

#[test]
fn each_lesson_switch_and_solution_ends_the_same_way_as_ptx() {
    let mut wrong = Vec::new();
    for handout in handouts() {
        for variant in handout.lesson.variants() {
            let [of_ir, of_ptx] = [Form::Ir, Form::Ptx].map(|form| run(&handout, form, variant));
            let [ir_end, ptx_end] = [&of_ir, &of_ptx].map(|run| {
                let codes = run.diagnostics.iter().map(|one| one.code.name());
                (run.outcome, codes.collect::<BTreeSet<_>>())
            });
            let has_same_bytes =
                of_ir.outcome != Outcome::Completed || of_ir.buffers == of_ptx.buffers;
            if ir_end != ptx_end || !has_same_bytes {
                wrong.push(format!("{handout:?} {variant:?}: {ir_end:?} against {ptx_end:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn twins() -> impl Iterator<Item = Handout> {
    CONTENTS.iter().filter(|heading| heading.has_twin).map(read)
}

#[test]
fn each_twin_ends_as_its_lesson_does_and_names_a_line_of_its_source() {
    let ids = Vec::from_iter(twins().map(|handout| handout.lesson.id));
    assert_eq!(ids, ["phases", "tile-load", "store", "ring", "warp-roles"]);
    let mut wrong = Vec::new();
    for handout in twins() {
        for variant in handout.lesson.variants() {
            let [lesson, twin] = [Form::Ir, Form::Cuda].map(|form| run(&handout, form, variant));
            let is_alike = match variant {
                Variant::Broken(switch) => {
                    let says = handout.lesson.switches[switch].says.as_deref().unwrap();
                    twin.diagnostics.iter().any(|one| {
                        let file = one.detail.source.as_ref().map(|place| &*place.file);
                        (one.heading() + &one.help_line()).contains(says)
                            && file == Some("kernel.cu")
                    })
                }
                _ => twin.diagnostics.is_empty() && twin.buffers == lesson.buffers,
            };
            if !is_alike || twin.outcome != lesson.outcome {
                wrong.push(format!("{handout:?} {variant:?}: {:?}", twin.diagnostics));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_twins_switches_keep_its_ptx_at_hand_until_it_is_edited() {
    for handout in twins() {
        let plain = handout.text(Form::Cuda, Variant::Plain);
        let (mine, mut text) = (format!("{plain}// mine"), plain.clone());
        let switches = 0..handout.lesson.switches.len();
        let on = |text: &str| {
            Vec::from_iter(switches.clone().filter(|&one| handout.is_on(Form::Cuda, one, text)))
        };
        for switch in switches.clone() {
            text = handout.flipped(Form::Cuda, switch, &text).unwrap();
            assert!(on(&text) == [switch] && handout.compiled(&text).is_some(), "{handout:?}");
            let edited = handout.flipped(Form::Cuda, switch, &mine).unwrap();
            assert_eq!(edited, format!("{text}// mine"));
            assert_eq!(handout.compiled(&edited), None);
            assert_eq!(handout.flipped(Form::Cuda, switch, &edited).as_ref(), Some(&mine));
        }
        assert!(on(&plain).is_empty() && on(&handout.text(Form::Cuda, Variant::Solved)).is_empty());
        assert!(handout.key_lines(Form::Cuda, &plain).iter().all(Option::is_some), "{handout:?}");
    }
}

#[test]
fn an_exercise_is_graded_in_ptx() {
    let handout = read(Heading::named("transactions").unwrap());
    let (lesson, options) = (&handout.lesson, Options::default());
    let grade = |ptx: &str| lesson.grade(ptx, &RELEASE, lesson.target(&RELEASE).unwrap(), options);
    let solved = handout.text(Form::Ptx, Variant::Solved);
    assert!(grade(&solved).passed);
    assert!(grade(&handout.text(Form::Ptx, Variant::Plain)).message.contains("and should be"));
    assert!(grade(&solved.replace("sm_90", "sm_80")).message.contains("unsupported"));
}

#[test]
fn in_ptx_one_switch_is_on_at_a_time_and_none_undoes_an_edit() {
    for handout in handouts() {
        let (switches, plain) = (0..handout.lesson.switches.len(), Variant::Plain);
        let mut text = handout.text(Form::Ptx, plain);
        for switch in switches.clone() {
            text = handout.flipped(Form::Ptx, switch, &text).unwrap();
            let on = switches.clone().filter(|&one| handout.is_on(Form::Ptx, one, &text));
            assert_eq!(Vec::from_iter(on), [switch], "{handout:?}");
            let mended = handout.flipped(Form::Ptx, switch, &text).unwrap();
            assert_eq!(handout.variant_of(Form::Ptx, &mended), Some(plain), "{handout:?}");
        }
        for edited in [text + "// mine", handout.text(Form::Ptx, Variant::Solved)] {
            assert_eq!(handout.flipped(Form::Ptx, 0, &edited), None, "{handout:?}");
        }
    }
}

#[test]
fn key_lines_are_found_in_the_ptx_after_a_switch_and_after_an_edit() {
    let handout = read(Heading::named("ring").unwrap());
    let broken = handout.text(Form::Ptx, Variant::Broken(2));
    for text in [handout.text(Form::Ptx, Variant::Plain), format!("// mine\n{broken}"), broken] {
        let first_word = |line: Option<u32>| {
            text.lines().nth(line.unwrap() as usize - 1).unwrap().split_whitespace().next()
        };
        let words = handout.key_lines(Form::Ptx, &text).into_iter().filter_map(first_word);
        assert_eq!(Vec::from_iter(words), ["mbarrier.arrive.expect_tx.shared.b64", "call.uni"]);
    }
    for handout in handouts() {
        let lines = handout.key_lines(Form::Ptx, &handout.text(Form::Ptx, Variant::Plain));
        assert!(lines.iter().any(Option::is_some), "{handout:?}");
    }
}

#[test]
fn no_handout_outlives_its_lesson() {
    let files = fs::read_dir("../../public/lessons").unwrap();
    let paths = files.map(|file| format!("lessons/{}", file.unwrap().file_name().display()));
    assert_eq!(BTreeSet::from_iter(paths), CONTENTS.iter().map(Heading::path).collect());
}
