//! Whole runs of the simulator, with race detection on: beside plain C loops that do the same work,
//! and as a grid that synchronises grows tenfold.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::samples::{median, milliseconds, verdict};
use crate::shell::Run;
use crate::workspace::Workspace;

const ROUNDS: usize = 5;
/// The first values of a result, which both sides print, agree to within this part.
const TOLERANCE: f64 = 1e-3;
const SOFTMAX_COLUMNS: u64 = 781;

struct Race {
    kernel: &'static str,
    size: u64,
    launch: fn(u64) -> Value,
    /// How many times the loop's time is asked for.
    target: f64,
}

const RACES: [Race; 2] = [
    Race { kernel: "matmul", size: 512, launch: matmul, target: 4.0 },
    Race { kernel: "softmax", size: 4096, launch: softmax, target: 25.0 },
];

/// Each with its blocks, and the threads of each.
const GRIDS: [(&str, u64, u64); 4] = [
    ("grid-barrier", 200, 128),
    ("histogram", 400, 256),
    ("seqcst-per-block", 4000, 256),
    ("seqcst-per-thread", 200, 256),
];

/// The numbers that the C loops make.
fn input(ty: &str, count: u64, period: i32) -> Value {
    let fill: Vec<_> = (0..period).map(|at| f64::from(at - period / 2) / 256.0).collect();
    json!({"type": ty, "count": count, "fill": fill})
}

fn matmul(n: u64) -> Value {
    json!({
        "grid": n / 64 * (n / 64),
        "shared_bytes": 49152,
        "buffers": {
            "a": input("f16", n * n, 1021),
            "b": input("f16", n * n, 1019),
            "out": {"type": "f32", "count": n * n},
        },
        "args": [
            {"buffer": "a"}, {"buffer": "b"}, {"buffer": "out"},
            {"i32": n}, {"i32": n}, {"i32": n}, {"i64": 0}, {"i64": 0},
        ],
    })
}

/// A block for each row, which is the most work for the simulator.
fn softmax(rows: u64) -> Value {
    let count = rows * SOFTMAX_COLUMNS;
    json!({
        "grid": rows,
        "shared_bytes": 4112,
        "buffers": {"x": input("f32", count, 1021), "out": {"type": "f32", "count": count}},
        "args": [
            {"buffer": "out"}, {"buffer": "x"},
            {"i32": SOFTMAX_COLUMNS}, {"i32": rows}, {"i32": SOFTMAX_COLUMNS}, {"i64": 0}, {"i64": 0},
        ],
    })
}

fn synchronising(kernel: &str, blocks: u64, threads: u64) -> Value {
    let args = [json!({"buffer": "p"}), json!({"buffer": "q"}), json!({"i32": 3})];
    json!({
        "grid": blocks,
        "block": threads,
        "buffers": {"p": {"count": 256}, "q": {"count": blocks * threads}},
        "args": args[..if kernel == "seqcst-per-block" { 1 } else { 3 }],
    })
}

/// Its time, and what it printed.
fn timed(command: &mut Command) -> Result<(f64, String)> {
    let (time, output) = milliseconds(|| command.output());
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{command:?} failed:\n{printed}");
    Ok((time, printed))
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

struct Bench<'a> {
    binary: &'a Path,
    samples: &'a Path,
    scratch: &'a Path,
}

impl Bench<'_> {
    fn simulation(&self, file: &str, launch: &Value) -> Result<Command> {
        let (path, mut command) = (self.scratch.join("launch.json"), Command::new(self.binary));
        fs::write(&path, launch.to_string())?;
        command.arg("run").arg(self.samples.join(file)).arg("--launch").arg(path);
        Ok(command)
    }

    /// The two take turns, and must compute the same.
    fn race(&self, race: &Race, extension: &str, flags: &[&str]) -> Result<()> {
        let Race { kernel, size, launch, target } = *race;
        let mut ours = self.simulation(&format!("{kernel}.{extension}"), &launch(size))?;
        let (mut peer, mut pairs) = (Command::new(self.scratch.join(kernel)), Vec::new());
        ours.args(flags);
        peer.arg(size.to_string());
        for _ in 0..ROUNDS {
            let ((time, printed), (loop_time, wanted)) = (timed(&mut ours)?, timed(&mut peer)?);
            let line = printed.lines().find(|line| line.starts_with("out:"));
            let got = numbers(line.and_then(|line| line.rsplit(':').next()).unwrap_or_default());
            let is_near = |(a, b): (&f64, f64)| (a - b).abs() <= TOLERANCE * b.abs();
            let agrees = got.len() == 16 && got.iter().zip(numbers(&wanted)).all(is_near);
            ensure!(agrees, "{kernel} gives {got:?}, and the loop {wanted}");
            pairs.push((time, loop_time));
        }
        let of = |part: fn(&(f64, f64)) -> f64| median(pairs.iter().map(part).collect());
        let (time, loop_time, ratio) = (of(|it| it.0), of(|it| it.1), of(|it| it.0 / it.1));
        let (name, met) =
            (format!("{kernel}.{extension} {}", flags.join(" ")), verdict(ratio <= target));
        println!(
            "  {name:<24}{time:>6.0} ms, loop {loop_time:>4.0} ms, {ratio:>4.1} times  {met}: {target}"
        );
        Ok(())
    }

    fn growth(&self, kernel: &str, blocks: u64, threads: u64) -> Result<()> {
        let time = |blocks| -> Result<f64> {
            let launch = synchronising(kernel, blocks, threads);
            let mut run = self.simulation(&format!("{kernel}.ll"), &launch)?;
            Ok(median((0..3).map(|_| Ok(timed(&mut run)?.0)).collect::<Result<_>>()?))
        };
        let (few, many) = (time(blocks)?, time(10 * blocks)?);
        println!(
            "  {kernel:<20}{blocks:>5} blocks {few:>5.0} ms, tenfold {many:>5.0} ms, {:.1} times",
            many / few
        );
        Ok(())
    }
}

pub fn run(workspace: &Workspace, binary: &Path) -> Result<()> {
    let (samples, scratch) = (workspace.root.join("samples/bench"), tempfile::tempdir()?);
    let bench = Bench { binary, samples: &samples, scratch: scratch.path() };
    println!("Triton's kernels beside a C loop at -O1, as whole processes");
    for race in &RACES {
        let mut compiler = Command::new("cc");
        compiler.arg("-O1").arg(samples.join(format!("{}.c", race.kernel)));
        compiler.args(["-lm", "-o"]).arg(scratch.path().join(race.kernel)).run()?;
        bench.race(race, "ptx", &[])?;
        bench.race(race, "ll", &[])?;
        bench.race(race, "ptx", &["--cores", "1"])?;
    }
    let (time, _) = timed(&mut bench.simulation("matmul.ptx", &matmul(2048))?)?;
    println!("  A matmul of 2048³ completes under the default limits, in {:.1} s", time / 1e3);
    println!("\nKernels that synchronise through atomics");
    GRIDS
        .into_iter()
        .try_for_each(|(kernel, blocks, threads)| bench.growth(kernel, blocks, threads))?;
    println!();
    Ok(())
}
