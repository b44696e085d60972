//! Large grids: on several cores, within a limit of memory, and with counts of their accesses.

use crate::{read, release};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{GlobalCounts, Launch, Outcome, RunResult, SharedCounts};
use ptx_explorer_sim::{Host, Job, Options};
use serde_json::{Value, json};

fn run(ir: &str, launch: &Value, options: Options, host: Host<'_>) -> RunResult {
    let (release, launch) = (release(23), &Launch::parse(&launch.to_string()).unwrap());
    let target = Target::resolve(release, Some("90a".parse().unwrap()), None).unwrap();
    Job { ir, launch, release, target, options }.run_schedules(1, host).0
}

/// A kernel that has its thread in `t`, its block in `b`, and `out` in `p`.
fn kernel(body: &str) -> String {
    format!(
        ".version 8.0\n.target sm_90a\n.address_size 64\n.entry k(.param .u64 out) {{
         .reg .b32 t, b, x, y, z, w; .reg .b64 p, q; .reg .pred c; .shared .align 16 .b8 tile[8192];
         ld.param.u64 p, [out]; mov.u32 t, %tid.x; mov.u32 b, %ctaid.x;\n{body}\n}}"
    )
}

fn blocks(grid: u32) -> Value {
    json!({"grid": grid, "buffers": {"out": {"count": 4096}}, "args": [{"buffer": "out"}]})
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let own = "mad.lo.u32 x, b, 33, t; mad.wide.u32 q, x, 4, p;";
    let bodies = [
        ("st.global.u32 [q], x;", Outcome::Completed),
        (
            "mad.lo.u32 y, b, 32, t; mad.wide.u32 q, y, 1, p; st.global.u8 [q+3], x;",
            Outcome::Completed,
        ),
        (
            "setp.eq.u32 c, b, 9; @c ld.shared.u32 x, [tile]; st.global.u32 [q], x;",
            Outcome::Completed,
        ),
        ("atom.global.add.u32 y, [p+8000], 1; st.global.u32 [q], y;", Outcome::Completed),
        ("mov.u32 y, %clock; st.global.u32 [q], y;", Outcome::Completed),
        ("st.global.u32 [p], 7;", Outcome::Completed),
        ("setp.eq.u32 c, b, 11; @c ld.global.u32 x, [p+4]; st.global.u32 [q], x;", Outcome::Race),
        ("setp.eq.u32 c, b, 0; @c ld.global.u32 x, [p+1452]; st.global.u32 [q], x;", Outcome::Race),
        ("setp.eq.u32 c, b, 7; @c trap; st.global.u32 [q], x;", Outcome::Fault),
        ("st.global.u32 [q], x; setp.eq.u32 c, b, 10; @c bar.sync 1, 64;", Outcome::Hang),
        ("st.global.u32 [q], x; setp.eq.u32 c, b, 10; again: @c bra again;", Outcome::Limit),
    ];
    for ((body, outcome), seed) in bodies.into_iter().flat_map(|it| [(it, 0), (it, 1), (it, 2)]) {
        let options = Options { seed, max_steps: 100_000, ..Options::default() };
        let on = |spare_cores| {
            let host = Host { spare_cores, counts: true, progress: None };
            run(&kernel(&format!("{own}\n{body}")), &blocks(12), options, host)
        };
        let alone = on(0);
        assert_eq!(alone.outcome, outcome, "{body}");
        for spare_cores in [1, 2, 15] {
            assert_eq!(on(spare_cores), alone, "{body} with seed {seed}");
        }
    }
}

#[test]
fn tritons_softmax_is_the_same_from_ir_and_ptx_and_on_several_cores() {
    let buffer = |fill: Value| json!({"type": "f32", "count": 9 * 781, "fill": fill});
    let launch = json!({
        "grid": 5,
        "shared_bytes": 4112,
        "buffers": {"x": buffer(json!({"step": 0.01})), "out": buffer(json!(0))},
        "args": [{"buffer": "out"}, {"buffer": "x"}, {"i32": 781}, {"i32": 9}, {"i32": 781}, {"i64": 0}, {"i64": 0}],
    });
    let of = |file: &str, spare_cores| {
        let host = Host { spare_cores, ..Host::default() };
        run(&read(&format!("samples/bench/softmax.{file}")), &launch, Options::default(), host)
    };
    let alone = of("ptx", 0);
    let sum: f64 = crate::values(&alone, "out", ptx_explorer_launch::Element::F32).iter().sum();
    assert!((sum - 9.0).abs() < 1e-4);
    assert_eq!(of("ptx", 3), alone);
    assert_eq!(of("ll", 1).buffers, alone.buffers);
}

/// The limits are about twice what the runs take, and far below what a square of the grid would.
#[test]
fn grids_that_synchronise_take_memory_in_proportion_and_end_at_the_limit() {
    let all = [
        ("grid-barrier", 100, 20),
        ("histogram", 100, 20),
        ("seqcst-per-block", 4000, 24),
        ("seqcst-per-thread", 400, 4),
    ];
    for (name, grid, most) in all {
        let args = [json!({"buffer": "p"}), json!({"buffer": "q"}), json!({"i32": 2})];
        let launch = json!({
            "grid": grid,
            "block": 128,
            "buffers": {"p": {"count": 256}, "q": {"count": 128 * 100}},
            "args": args[..if name == "seqcst-per-block" { 1 } else { 3 }],
        });
        let within = |max_memory| {
            let (ir, options) = (
                read(&format!("samples/bench/{name}.ll")),
                Options { max_memory, ..Options::default() },
            );
            run(&ir, &launch, options, Host::default()).outcome
        };
        assert_eq!(
            [most << 20, most << 16].map(within),
            [Outcome::Completed, Outcome::Limit],
            "{name}"
        );
    }
}

#[test]
fn bank_conflicts_and_sectors_are_counted_for_each_line() {
    let counts = |stride: u32, access: &str| {
        let body = format!(
            "mul.lo.u32 x, t, {stride}; cvt.u64.u32 q, x; add.u64 q, q, p; mov.u32 y, tile; add.u32 y, y, x;\n{access};"
        );
        let of = |seed| {
            let host = Host { counts: true, ..Host::default() };
            run(&kernel(&body), &blocks(2), Options { seed, ..Options::default() }, host).counts
        };
        assert_eq!(of(5), of(0));
        let [line] = of(0).try_into().expect("one line accesses memory");
        assert_eq!(line.line, 8);
        line
    };
    let (word, four) = ("ld.shared.u32 x, [y]", "ld.shared.v4.u32 {x, y, z, w}, [y]");
    let matrices = "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {x, z}, [y]";
    for (stride, access, passes, conflicts) in [
        (4, word, 1, 0),
        (0, word, 1, 0),
        (8, word, 2, 1),
        (128, word, 32, 31),
        (132, word, 1, 0),
        (1, "ld.shared.u8 x, [y]", 1, 0),
        (8, "ld.shared.v2.u32 {x, z}, [y]", 2, 0),
        (16, four, 4, 0),
        (128, four, 32, 28),
        (16, matrices, 2, 0),
        (64, matrices, 8, 6),
    ] {
        let wanted = SharedCounts { requests: 2, passes: 2 * passes, conflicts: 2 * conflicts };
        assert_eq!(counts(stride, access).shared, Some(wanted), "{access} by {stride}");
    }
    for (stride, access, sectors, needed) in [
        (4, "ld.global.u32 x, [q]", 4, 4),
        (4, "ld.global.u32 x, [q+4]", 5, 4),
        (0, "ld.u32 x, [q]", 1, 1),
        (128, "ld.global.u32 x, [q]", 32, 4),
        (8, "red.global.add.u32 [q], 1", 8, 4),
        (32, "cp.async.cg.shared.global [y], [q], 16", 32, 16),
    ] {
        let wanted = GlobalCounts { requests: 2, sectors: 2 * sectors, needed: 2 * needed };
        assert_eq!(counts(stride, access).global, Some(wanted), "{access} by {stride}");
    }
}
