//! Every lesson with every switch, the designer's exports, and a run of every intrinsic.

use ptx_explorer_catalog::{
    answer::{Pick, Question, Status},
    target::Target,
};
use ptx_explorer_lab::{Lesson, course, designer::design, lessons, probe::Probe};
use ptx_explorer_launch::{Element, Launch, Outcome, RunResult, tensor_map::TensorMap};
use ptx_explorer_measured::{Release, Stage, keep_lines};
use ptx_explorer_protocol::site::{LabIndex, Taught};
use ptx_explorer_sim::{Job, Options};
use serde_json::json;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    sync::LazyLock,
};

fn read_release(llvm: u32) -> Release {
    let read = |stage: Stage| {
        fs::read_to_string(format!("../../registry/data/{llvm}/{}", stage.file_name()))
    };
    let text: String = Stage::ALL.into_iter().flat_map(read).collect();
    Release::open(keep_lines(text.into())).unwrap()
}

static RELEASE: LazyLock<Release> = LazyLock::new(|| read_release(23));

fn job<'a>(ir: &'a str, launch: &'a Launch, release: &'a Release) -> Job<'a> {
    Job {
        ir,
        launch,
        release,
        target: Target::resolve(release, None, None).unwrap(),
        options: Options::default(),
    }
}

fn run(lesson: &Lesson, ir: &str, seed: u64) -> RunResult {
    assert_eq!(lesson.llvm, RELEASE.id);
    let (target, options) =
        (lesson.target(&RELEASE).unwrap(), Options { seed, ..Options::default() });
    Job { target, options, ..job(ir, &lesson.parsed_launch(), &RELEASE) }.run()
}

fn values(bytes: &[u8], element: Element) -> Vec<f64> {
    bytes.chunks(element.bytes()).map(|one| element.value(one)).collect()
}

fn left_by(id: &str, buffer: &str) -> Vec<f64> {
    let lesson = Lesson::named(id).unwrap();
    values(
        &run(lesson, &lesson.kernel, 0).buffers[buffer].0,
        lesson.parsed_launch().buffers[buffer].element,
    )
}

#[test]
fn every_lesson_completes_quietly_and_alike_on_every_schedule() {
    assert!(lessons().len() >= 12);
    for lesson in lessons() {
        let first = run(lesson, &lesson.kernel, 0);
        for seed in 0..8 {
            let result = run(lesson, &lesson.kernel, seed);
            let said: Vec<_> = result
                .diagnostics
                .iter()
                .filter(|one| one.code.name() != "wgmma-rounding")
                .collect();
            assert!(
                said.is_empty() && result.buffers == first.buffers,
                "{}, seed {seed}: {said:?}",
                lesson.id
            );
        }
    }
}

#[test]
fn the_lessons_compute_what_they_say() {
    assert_eq!(left_by("threads", "out")[..2], [630.0, 620.0]);
    assert_eq!(left_by("tile-load", "out")[7..9], [143.0, 168.0]);
    assert_eq!(left_by("edges", "out").iter().filter(|&&value| value != 0.0).count(), 24);
    assert_eq!(
        left_by("swizzle", "out"),
        (0..128).map(|at| f64::from(32 * (at / 4) + 4 + at % 4)).collect::<Vec<_>>()
    );
    assert_eq!(left_by("reduction", "tensor")[3], 30.0);
    assert_eq!(left_by("ring", "out")[1], f64::from(6 + 256 * 15));
    for row in left_by("rms-norm", "y").chunks(32) {
        assert!((row.iter().map(|y| y * y).sum::<f64>() - 32.0).abs() < 1e-3);
    }
    let [a, b, c] = ["a", "b", "c"].map(|name| left_by("gemm", name));
    let cell = |at: usize| (0..64).map(|k| a[at / 16 * 64 + k] * b[at % 16 * 64 + k]).sum();
    assert_eq!(c, (0..1024).map(cell).collect::<Vec<f64>>());
}

#[test]
fn every_switch_breaks_its_lesson_as_it_says() {
    let mut wrong = Vec::new();
    for (lesson, switch) in
        lessons().iter().flat_map(|one| one.switches.iter().map(move |switch| (one, switch)))
    {
        let broken = lesson.edited(&switch.edits);
        // The page tells from the text alone whether a switch is on.
        let is_plain = switch.edits.iter().all(|(old, new)| {
            [lesson.kernel.matches(old), lesson.kernel.matches(new), broken.matches(new)]
                .map(Iterator::count)
                == [1, 0, 1]
        });
        let result = run(lesson, &broken, 0);
        let said: String = result
            .diagnostics
            .iter()
            .map(|one| format!("{} {:?}; ", one.message, one.help))
            .collect();
        let shows = match &switch.says {
            Some(says) => said.contains(says),
            None => result.buffers != run(lesson, &lesson.kernel, 0).buffers,
        };
        let is_always_seen = switch.outcome == Outcome::Completed
            || (1..4).all(|seed| run(lesson, &broken, seed).outcome != Outcome::Completed);
        if !(is_plain && shows && is_always_seen && result.outcome == switch.outcome) {
            wrong.push(format!(
                "{} {}: {is_plain} {is_always_seen} {:?} {said}",
                lesson.id, switch.id, result.outcome
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_switch_flips_both_ways_and_no_solution_ticks_one() {
    for lesson in lessons() {
        let solution = lesson.edited(&lesson.exercise.solution);
        for switch in &lesson.switches {
            let broken = switch.flipped(&lesson.kernel).unwrap();
            let ticked = [&lesson.kernel, &broken, &solution].map(|kernel| switch.is_on(kernel));
            assert_eq!(ticked, [false, true, false], "{} {}", lesson.id, switch.id);
            assert_eq!(switch.flipped(&broken).as_ref(), Some(&lesson.kernel));
        }
    }
}

#[test]
fn an_exercise_is_passed_by_its_solution_and_not_by_the_lesson() {
    for lesson in lessons() {
        let grade = |ir: &str| {
            lesson.grade(ir, &RELEASE, lesson.target(&RELEASE).unwrap(), Options::default())
        };
        let solved = grade(&lesson.edited(&lesson.exercise.solution));
        assert!(solved.passed, "{}: {}", lesson.id, solved.message);
        assert!(grade(&lesson.kernel).message.contains("and should be"), "{}", lesson.id);
    }
}

#[test]
fn terms_intrinsics_and_key_lines_lead_somewhere() {
    for lesson in lessons() {
        for term in lesson
            .text
            .split('{')
            .skip(1)
            .map(|rest| rest.split('}').next().unwrap().to_lowercase())
        {
            assert!(
                [&term, term.trim_end_matches('s')]
                    .iter()
                    .any(|term| course().glossary.contains_key(*term)),
                "{term}"
            );
        }
        for name in lesson.text.split('`').filter(|code| code.starts_with("llvm.nvvm.")) {
            assert!(RELEASE.intrinsic(name).is_some() && lesson.kernel.contains(name), "{name}");
        }
        for rest in lesson.kernel.split("@llvm.nvvm.").skip(1) {
            let name = rest.split('(').next().unwrap();
            assert!(RELEASE.intrinsic(name).is_some(), "{name}");
        }
        for line in &lesson.lines {
            assert!(lesson.kernel.contains(&line.find), "{}: {}", lesson.id, line.find);
        }
    }
}

#[test]
fn an_exported_kernel_does_not_run_on_a_target_without_tma() {
    let map = TensorMap::parse(r#"{"dims": [32, 8], "box": [16, 4]}"#).unwrap();
    let layout = design(&map, &[0, 0], &[]).layout.unwrap();
    let target = Target::resolve(&RELEASE, Some("sm_80".parse().unwrap()), None).unwrap();
    let result = Job { target, ..job(&layout.kernel, &layout.launch, &RELEASE) }.run();
    assert_eq!(result.outcome, Outcome::Unsupported);
    assert!(result.diagnostics[0].message.contains("for sm_80"), "{:?}", result.diagnostics);
}

#[test]
fn an_exported_kernel_puts_each_element_where_the_designer_shows_it() {
    for (map, corner) in [
        (json!({"dims": [40, 9], "box": [16, 12], "swizzle": "128B"}), vec![28, -1]),
        (
            json!({"type": "u16", "dims": [24, 4, 3], "box": [16, 4, 2], "element_strides": [1, 2, 1], "swizzle": "32B"}),
            vec![8, 1, 1],
        ),
        (
            json!({"mode": "im2col", "dims": [8, 4, 4, 2], "lower": [-1, -1], "upper": [-1, -1], "channels": 8, "pixels": 20}),
            vec![0, -1, 0, 0],
        ),
    ] {
        let map = TensorMap::parse(&map.to_string()).unwrap();
        let layout = design(&map, &corner, &[1, 0]).layout.unwrap();
        let result = job(&layout.kernel, &layout.launch, &RELEASE).run();
        assert_eq!(result.outcome, Outcome::Completed, "{:?}", result.diagnostics);
        let out = values(&result.buffers["out"].0, map.element.element());
        assert_eq!(layout.cells.len() as u64, layout.total_cells);
        for cell in layout.cells {
            let index = cell
                .at
                .iter()
                .zip(&map.dims)
                .rev()
                .fold(0, |index, (at, &size)| index * size as i64 + at);
            assert_eq!(
                out[(cell.shared / layout.unit_bytes) as usize],
                if cell.inside { index as f64 } else { 0.0 }
            );
        }
    }
}

#[test]
fn a_swizzle_as_wide_as_the_row_ends_the_conflicts_of_ldmatrix() {
    let map = TensorMap::parse(r#"{"type": "f16", "dims": [64, 64], "box": [64, 32]}"#).unwrap();
    let layout = design(&map, &[], &[]).layout.unwrap();
    let table: Vec<_> =
        layout.conflicts.iter().map(|it| (it.allowed, it.row, it.column, it.matrix)).collect();
    assert_eq!([table[0], table[3]], [(true, 1, 32, 8), (true, 1, 4, 1)]);
    assert!(!table[1].0 && layout.encode.contains("const cuuint64_t strides[] = {128};"));
}

/// On the default target, or else on the one that Explore suggests.
fn probe(release: &Release, name: &str, values: &[(String, String)]) -> Option<(Probe, RunResult)> {
    let ask =
        |target| Question::new(release, release.intrinsic(name)?, target, &Pick::default()).ok();
    let usual = Target::resolve(release, None, None).unwrap();
    let answer = ask(usual)?.answer();
    let target = answer.suggestion.filter(|_| answer.status != Status::Lowers).unwrap_or(usual);
    let probe = Probe::new(&ask(target)?, values).ok()?;
    let result = Job { target, ..job(&probe.ir, &probe.launch, release) }.run();
    Some((probe, result))
}

#[test]
fn a_probe_starts_from_values_that_suit_the_instruction() {
    let first_value =
        |release: &Release, name| probe(release, name, &[]).unwrap().0.inputs.swap_remove(0).value;
    // `rcp` is no `cp`, and the operand of `barrier0.popc` is no barrier's number.
    assert_eq!(first_value(&RELEASE, "rcp.rn.f"), "1.5");
    assert_eq!(first_value(&read_release(20), "barrier0.popc"), "7");
}

#[test]
fn a_probe_takes_values_for_each_lane() {
    let inputs = probe(&RELEASE, "shfl.sync.down.i32", &[]).unwrap().0.inputs;
    let given =
        [(inputs[1].name.clone(), "lane*10+1".into()), (inputs[2].name.clone(), "1, 2".into())];
    let (_, result) = probe(&RELEASE, "shfl.sync.down.i32", &given).unwrap();
    let result = values(&result.buffers["result"].0, Element::I32);
    assert_eq!([result[0], result[1], result[31]], [11.0, 31.0, 311.0]);
    let inputs = probe(&RELEASE, "shfl.sync.bfly.i32", &[]).unwrap().0.inputs;
    let usual: Vec<_> = inputs.iter().map(|input| &*input.value).collect();
    assert_eq!(usual, ["0xffffffff", "lane", "1", "31"]);
}

/// `BLESS=1` rewrites the file.
#[test]
fn explore_offers_a_run_of_every_intrinsic_that_the_simulator_knows() {
    let (mut runnable, mut wrong) = (BTreeSet::new(), BTreeMap::new());
    let mut seen = BTreeSet::new();
    let shipped = fs::read_dir("../../registry/data")
        .unwrap()
        .filter_map(|folder| folder.unwrap().file_name().to_str()?.parse().ok());
    for release in shipped.collect::<BTreeSet<u32>>().into_iter().rev().map(read_release) {
        for name in release.nvvm().iter().map(|intrinsic| intrinsic.name()) {
            // The newest release decides, which spares most of the runs.
            if !seen.insert(name.to_owned()) {
                continue;
            }
            let Some((_, result)) = probe(&release, name, &[]) else { continue };
            match result.outcome {
                Outcome::Completed => drop(runnable.insert(name.to_owned())),
                Outcome::Unsupported => {}
                _ => drop(wrong.insert(name.to_owned(), result.diagnostics[0].message.clone())),
            }
        }
    }
    assert!(wrong.is_empty(), "{}: {wrong:#?}", wrong.len());
    let taught = lessons().iter().map(|lesson| {
        let Lesson { ref id, ref title, llvm, sm, ptx, .. } = *lesson;
        let calls = lesson.calls().map(Into::into).collect();
        Taught { id: id.clone(), title: title.clone(), llvm, sm, ptx, calls }
    });
    let made_by = "BLESS=1 cargo test -p ptx-explorer-lab";
    let index = LabIndex {
        made_by: made_by.into(),
        runnable: runnable.into_iter().collect(),
        lessons: taught.collect(),
    };
    let index = serde_json::to_string(&index).unwrap() + "\n";
    if std::env::var_os("BLESS").is_some() {
        fs::write("../../public/lab-index.json", &index).unwrap();
    }
    assert!(fs::read_to_string("../../public/lab-index.json").unwrap() == index, "run `{made_by}`");
}
