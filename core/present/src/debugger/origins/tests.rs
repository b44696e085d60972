use super::*;
use crate::debugger::{
    example,
    position::{Grain, Move, Position},
};
use ptx_explorer_ptx::source_map;

/// Line 7 of the source calls a helper at line 3, which calls into a header.
const PTX: &str = r#".version 8.6
.target sm_90
.visible .entry k()
{
  mov.u32 %r1, %tid.x;
  .loc 1 6 3
  ld.shared.u32 %r2, [a];
  .loc 1 6 9
  ld.shared.u32 %r3, [b];
  .loc 1 0 0
  mov.u32 %r4, 0;
  .loc 1 7 3
  .loc 1 3 5, function_name $L__a, inlined_at 1 7 3
  .loc 2 90 1, function_name $L__b, inlined_at 1 3 5
  bar.sync 0;
  .loc 1 8 1
  ret;
}
.file 1 "kernel.cu"
.file 2 "<toolchain>/sync.h"
"#;

fn run(is_compiled: bool) -> (Trace, Origins) {
    let mut trace = example::trace();
    trace.trail =
        (1..).zip([5, 7, 9, 11, 15, 17]).map(|(step, line)| Footstep(step, line)).collect();
    let origins = Origins::new(PTX, source_map(PTX), is_compiled, &trace);
    (trace, origins)
}

#[test]
fn a_step_ends_where_the_thread_leaves_a_line_of_source_in_either_direction() {
    let (mut trace, origins) = run(true);
    let mut position = Position { focus: Default::default(), step: Some(0) };
    let visited =
        [Move::Step, Move::Step, Move::Step, Move::StepBack, Move::StepBack, Move::StepBack].map(
            |way| {
                position = position.after(way, &trace, &origins.trail);
                position.step.unwrap()
            },
        );
    assert_eq!(visited, [4, 5, 6, 5, 4, 0]);

    let mut caption = |step, line, grain| {
        trace.last.line = Some(line);
        position.at(step, &trace).caption(&trace, &trace.last, &origins, grain)
    };
    assert_eq!(caption(1, 5, Grain::Line), "thread 0 has run line 5 of the PTX");
    assert_eq!(caption(2, 7, Grain::Line), "thread 0 is in line 6");
    assert_eq!(caption(4, 11, Grain::Line), "thread 0 has run line 6");
    assert_eq!(
        caption(5, 15, Grain::Instruction),
        "thread 0 has run line 9 of the PTX, from line 3"
    );
}

#[test]
fn a_place_is_named_by_the_authors_frame_and_by_the_text_that_the_editor_has() {
    let names = |is_compiled, line| {
        let origins = run(is_compiled).1;
        let spot = origins.spot(line);
        [origins.number(&spot), origins.heading(&spot)]
    };
    assert_eq!(names(true, 15), ["3", "Line 3, called from line 7"]);
    assert_eq!(names(true, 11), ["PTX 8", "Line 8 of the PTX"]);
    assert_eq!(names(false, 15), ["kernel.cu:3", "kernel.cu:3 (line 15), called from kernel.cu:7"]);
    assert_eq!(names(false, 11), ["11", "Line 11"]);
    assert_eq!(run(false).1.files, [OwnFile { name: "kernel.cu".into(), last_line: 8 }]);
}

#[test]
fn pointing_leads_from_the_source_to_the_shown_ptx_and_back() {
    let (origins, source) = (run(true).1, &Text::Source("kernel.cu".into()));
    let linked = |from, line, to| origins.lines_in(to, &origins.lines_behind(from, line));
    assert_eq!(linked(source, 6, &Text::Module), [6, 7]);
    assert_eq!(linked(source, 7, &Text::Module), [9]);
    assert_eq!(linked(&Text::Module, 9, source), [3, 7]);
    assert_eq!(origins.position(source, &origins.spot(9)), Some((6, 9)));
}

#[test]
fn threads_are_joined_on_a_line_of_source() {
    let origins = run(true).1;
    let company = |line, first, doing: &str| {
        let threads = Vec::from_iter(first..first + 32);
        Company { who: listed("thread", &threads), first, threads, line, doing: doing.into() }
    };
    let all = [(7, 0, "ready"), (9, 32, "ready"), (9, 64, "waiting"), (15, 96, "ready")];
    let joined = origins.joined(&all.map(|(line, first, doing)| company(line, first, doing)));
    let sizes = joined.iter().map(|one| (one.first, one.threads.len()));
    assert_eq!(Vec::from_iter(sizes), [(0, 64), (64, 32), (96, 32)]);
    assert_eq!(joined[0].who, listed("thread", &Vec::from_iter(0..64_u32)));
}

#[test]
fn a_quote_is_trimmed_and_cut() {
    let source = format!("\t a\r\n\n{}", "é".repeat(500));
    let quotes = [0, 1, 2, 3, 4].map(|line| quote(&source, line).map(|it| it.chars().count()));
    assert_eq!(quotes, [None, Some(1), None, Some(QUOTED_CHARACTERS + 2), None]);
}
