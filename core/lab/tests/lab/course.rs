//! What holds for every lesson, with each of its switches and its exercise.

use crate::{RELEASE, run};
use ptx_explorer_lab::{course, lessons};
use ptx_explorer_launch::Outcome;
use ptx_explorer_sim::Options;

/// Notes on what has not been compared with a card. They say nothing against a kernel.
const CAVEATS: [&str; 5] =
    ["approximate", "mma-rounding", "tcgen05-unrecorded", "unrecorded", "wgmma-rounding"];

#[test]
fn every_lesson_completes_quietly_and_alike_on_every_schedule() {
    assert!(lessons().len() >= 23);
    for lesson in lessons() {
        let first = run(lesson, &lesson.kernel, 0);
        for seed in 0..8 {
            let result = run(lesson, &lesson.kernel, seed);
            let said: Vec<_> = result
                .diagnostics
                .iter()
                .filter(|one| !CAVEATS.contains(&one.code.name()))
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
        for name in lesson.calls() {
            assert!(RELEASE.intrinsic(name).is_some(), "{name}");
        }
        for line in &lesson.lines {
            assert!(lesson.kernel.contains(&line.find), "{}: {}", lesson.id, line.find);
        }
    }
}
