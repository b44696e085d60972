//! PTX modules as wholes: those that are refused, how they may be spelt, and their registers.

use crate::{read, release, run, run_with, values};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{Element::U32, Launch, Outcome};
use ptx_explorer_sim::{
    Job, Options,
    debug::{Debugger, Focus},
};
use serde_json::{Value, json};

const HEADER: &str = ".version 8.8 .target sm_90 .address_size 64";
const STORES_SEVEN: &str = "st.global.u32 [o], 7;";

/// The header is line 1, `outside` is line 2, and `inside` is line 4.
fn module(outside: &str, inside: &str) -> String {
    let start = ".reg .b32 %r<2>; .reg .b64 o; .reg .f32 f; ld.param.u64 o, [out];";
    format!("{HEADER}\n{outside}\n.entry k(.param .u64 out) {{ {start}\n{inside}\n}}\n")
}

fn launch() -> Value {
    json!({"block": 1, "buffers": {"out": {"count": 4}}, "args": [{"buffer": "out"}]})
}

#[track_caller]
fn assert_refused(ptx: &str, outcome: Outcome, line: Option<u32>, words: &str) {
    let result = run(ptx, launch());
    let [finding] = &result.diagnostics[..] else { panic!("{ptx}: {:?}", result.diagnostics) };
    let is_met =
        (result.outcome, finding.line) == (outcome, line) && finding.message.contains(words);
    assert!(is_met, "{ptx}: {finding:?}");
}

#[test]
fn a_malformed_body_is_a_fault_at_its_line_though_no_thread_comes_there() {
    let function = ".func (.param .b32 r) g(.param .b32 a) { ret; }";
    for (inside, words) in [
        ("mov.b32 %r2, 0;", "`%r2` is not declared"),
        ("mov.b32 %r0, %lane;", "`%lane` is not declared"),
        ("{ .reg .pred p; } @p ret;", "`p` is not declared"),
        (".reg .b32 %r1;", "`%r1` is declared twice"),
        ("{ inner: } bra inner;", "no label `inner`"),
        ("a: a:", "`a` is defined twice"),
        ("move.b32 %r0, 0;", "`move` is not a PTX instruction"),
        (".registers 4;", "is no statement"),
        ("add.u32 %r0, %r1;", "takes 3 operands, not 2"),
        ("mov.b32 %r0, 1 ret;", "`,` is missing after `1`"),
        ("mov.b32 %r0, 1", "has no `;`"),
        ("mov.b32 %r0, 1 / 0;", "cannot be read"),
        ("mov.b32 5, %r0;", "cannot be the constant 5"),
        ("mov.b32 %r0, %r1.x;", "part of a `.b32` register"),
        ("add.u64 o, o, %r0;", "`add.u64` cannot have `%r0`, which is a `.b32` register"),
        ("add.f32 f, f, 1;", "cannot be the constant 1"),
        ("st.param.u64 [out], o;", "cannot be written"),
        ("ld.param.u32 %r0, [out + 8];", "byte 8 is outside `out`"),
        ("call (%r0), g, (1, 2);", "`g` has 1 parameter, and this call has 2"),
        ("call g, (1);", "`g` has 1 result, and this call has 0"),
        (".param .b8 big[16]; call (%r0), g, (big);", "`big` has 16 bytes"),
        ("call h;", "no function `h`"),
        ("call k, (o);", "`k` is a kernel"),
        ("brx.idx %r0, nowhere;", "`.branchtargets`"),
    ] {
        assert_refused(
            &module(function, &format!("ret; {inside}")),
            Outcome::Fault,
            Some(4),
            words,
        );
    }
}

#[test]
fn a_malformed_declaration_is_a_fault_at_its_line() {
    for (outside, words) in [
        ("#define N 4", "cannot stand outside a function"),
        ("ret;", "cannot stand outside a function"),
        (".global .u32 v[2] = {1, 2, 3};", "the shape of `v`"),
        (".global .u64 v = missing;", "`missing` is not declared"),
        (".shared .u32 v = 1;", "can have an initialiser"),
        (".global .align 3 .u32 v;", "power of two"),
        (".global .u32 v[];", "needs a length"),
        (".global .u32 v, v;", "`v` is defined twice"),
        (".func open() {", "`open` has no closing brace"),
    ] {
        assert_refused(&module(outside, "mov.u64 o, v;"), Outcome::Fault, Some(2), words);
    }
    assert_refused(".entry k() { ret; }", Outcome::Fault, Some(1), "`.version` and `.target`");
}

#[test]
fn what_is_valid_and_not_simulated_is_no_fault() {
    let edited = |from, to| module("", "").replace(from, to);
    assert_refused(&edited("size 64", "size 32"), Outcome::Unsupported, Some(1), "32-bit");
    assert_refused(&edited("sm_90", "sm_13"), Outcome::Unsupported, None, "before sm_20");
    let future = module("", "teleport.b32 %r0;").replace("8.8", "12.0");
    assert_refused(&future, Outcome::Unsupported, Some(4), "`teleport.b32`");
    assert_refused(
        &module("", &("{".repeat(300) + &"}".repeat(300))),
        Outcome::Limit,
        Some(4),
        "nested",
    );
}

#[test]
fn a_launch_is_held_to_the_kernels_bounds() {
    for (bounds, words) in [
        (".reqntid 64", "requires [64, 1, 1]"),
        (".explicitcluster", "has no `cluster`"),
        (".reqnctapercluster 2 .blocksareclusters .maxclusterrank 1", "allows 1"),
    ] {
        let ptx = module("", "").replace("out) {", &format!("out) {bounds} {{"));
        assert_refused(&ptx, Outcome::Fault, None, words);
    }
}

#[test]
fn a_module_runs_however_it_is_spelt_and_whatever_its_target() {
    let plain = module("", STORES_SEVEN);
    for ptx in [
        format!("\u{feff}{}\0", plain.replace('\n', "\r\n")),
        plain.replace('\n', " "),
        plain.replace(' ', "\t/* ; } */ "),
        plain.replace("; ", "; // {\n"),
        plain.replace(" .address_size 64", ""),
        plain.replace(".entry", ".align 4 .global.u32 v; .visible.entry"),
        plain.replace("8.8", "2.3").replace("sm_90", "compute_20"),
        plain.replace("8.8", "12.0").replace("sm_90", "sm_200a"),
    ] {
        assert_eq!(values(&run(&ptx, launch()), "out", U32)[0], 7.0, "{ptx}");
    }
}

#[test]
fn what_ptxas_takes_at_the_edge_of_a_target_is_not_refused() {
    let copy =
        "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned";
    for (version, sm, line) in [
        ("6.3", "sm_75", "shfl.bfly.b32 %r0, %r1, 1, 31;".into()),
        ("8.7", "sm_120", format!("{copy} [o], [%r0], 128;")),
    ] {
        let ptx = module("", &line).replace("8.8", version).replace("sm_90", sm);
        assert_ne!(run(&ptx, launch()).outcome, Outcome::Unsupported, "{line}");
    }
}

#[test]
fn the_debugger_shows_the_registers_that_have_been_written() {
    let lines =
        "mov.b32 %r0, -3;\ncvt.rn.f32.s32 %r1, %r0;\nst.global.b32 [o], %r1;\nmov.f32 f, 0.5;";
    let (ir, release) = (&module("", lines), release(23));
    let launch = &Launch::parse(&launch().to_string()).unwrap();
    let target = Target::of_module(release, ir, None, None).unwrap();
    let job = Job { ir, launch, release, target, options: Options::default() };
    let (debugger, focus) = (Debugger::new(&job).unwrap(), Focus { block: 0, thread: 0 });
    let store = debugger.trace(focus).trail.into_iter().rfind(|step| step.1 == 6).unwrap();
    let shown = debugger.snapshot(focus, store.0).values;
    let shown: Vec<_> = shown.iter().map(|it| (&*it.name, it.line, &*it.value)).collect();
    assert_eq!(shown, [("%r1", 5, "-3.0"), ("%r0", 4, "-3"), ("o", 3, "byte 0 of out")]);
}

/// What a slip of the hand does: a word goes, or takes the place of another.
#[test]
fn a_mangled_module_is_run_or_refused_with_a_reason() {
    const ODD: [&str; 9] =
        ["0", "-1", "18446744073709551615", "{", "}", "[]", "()", ".v4", ".b128"];
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("MANGLED").map_or(300, |rounds| rounds.parse().unwrap());
    for file in ["calls", "variables"] {
        let text = read(&format!("core/sim/tests/cases/{file}.ptx"));
        let all: Vec<_> = ptx_explorer_ptx::tokens(&text).map(|token| token.text).collect();
        let kernels: Vec<_> =
            all.windows(3).filter(|it| it[0] == ".entry").map(|it| it[2]).collect();
        for _ in 0..rounds {
            let mut words = all.clone();
            for _ in 0..random.usize(1..6) {
                let choices = ["", all[random.usize(..all.len())], ODD[random.usize(..ODD.len())]];
                words[random.usize(..all.len())] = choices[random.usize(..choices.len())];
            }
            let mut launch = launch();
            launch["kernel"] = kernels[random.usize(..kernels.len())].into();
            let options = Options { seed: 0, max_steps: 20_000, max_memory: 16 << 20 };
            let result = run_with(23, &words.concat(), &launch, options);
            assert!(result.outcome == Outcome::Completed || !result.diagnostics.is_empty());
        }
    }
}
