//! Measures lowering over HTTP beside `llc`, and beside a warm libLLVM with nothing round it.
//!
//! The three take turns, so that they see the same machine. No two requests have the same module,
//! so none is answered from the cache.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::example::{Example, PTX, RELEASE, SM};
use super::samples::{median, milliseconds, verdict};
use crate::shell::Run;
use crate::workspace::Workspace;

const ROUNDS: usize = 60;
const MODULES_PER_ROUND: usize = 20;
/// Rounds that start the workers and fill the page cache, and are not counted.
const WARM_UP: usize = 3;
const LEAST_TIMES_LLC: f64 = 10.0;
const LEAST_OF_LIBRARY: f64 = 0.8;

/// A program that is ended with the benchmark.
struct Running {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Running {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { output: BufReader::new(child.stdout.take().context("no output")?), child })
    }

    fn line(&mut self) -> Result<String> {
        Ok((&mut self.output).lines().next().context("the program has ended")??)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// An HTTP client's own work would be counted as the server's, so this does the least it can.
fn post(connection: &mut BufReader<TcpStream>, body: &str) -> Result<Vec<u8>> {
    let head = "POST /api/lower HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json";
    let request = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    connection.get_mut().write_all(request.as_bytes())?;
    let mut answer = Vec::new();
    for line in connection.lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        if let Some(length) = line.strip_prefix("content-length: ") {
            answer = vec![0; length.parse()?];
        }
    }
    connection.read_exact(&mut answer)?;
    Ok(answer)
}

fn start_library(workspace: &Workspace) -> Result<Running> {
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--release", "--package", "ptx-explorer-toolchain"]);
    cargo.args(["--example", "warm_library"]).run()?;
    let mut library = Command::new(workspace.target.join("release/examples/warm_library"));
    Running::start(library.arg(workspace.store.libllvm(RELEASE).context("there is no libLLVM")?))
}

pub fn run(workspace: &Workspace, binary: &Path, llc: &Path, example: &Example) -> Result<()> {
    let (folder, mut library) = (tempfile::tempdir()?, start_library(workspace)?);
    let mut serve = Command::new(binary);
    serve.args(["serve", "--port", "0", "--links"]).arg(folder.path().join("links.sqlite"));
    let mut server = Running::start(serve.stderr(Stdio::null()))?;
    let banner = server.line()?;
    let address = banner.split("http://").nth(1).and_then(|rest| rest.split(['/', ' ']).next());
    let mut connection = BufReader::new(TcpStream::connect(address.context(banner.clone())?)?);

    let (mut by_llc, mut by_library, mut by_server) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..WARM_UP + ROUNDS {
        if round == WARM_UP {
            (by_llc, by_library, by_server) = Default::default();
        }
        let module = |turn| example.module(&format!("example_{round}_{turn}"));
        let modules: Vec<_> = (0..MODULES_PER_ROUND).map(module).collect();
        let file = folder.path().join("module.ll");
        fs::write(&file, &modules[0])?;
        let (time, real) = milliseconds(|| Example::llc(llc).args(["-o", "-"]).arg(&file).read());
        by_llc.push(time);

        let job = |ir| json!({"Lower": {"ir": ir, "sm": SM, "ptx": PTX}});
        let jobs = Value::from_iter(modules.iter().map(job));
        writeln!(library.child.stdin.as_ref().context("no input")?, "{jobs}")?;
        let lowered: Vec<(f64, String)> = serde_json::from_str(&library.line()?)?;
        ensure!(lowered[0].1.trim() == real?, "the library and llc disagree");

        for (ir, (time, ptx)) in modules.iter().zip(lowered) {
            by_library.push(time);
            let body = json!({"ir": ir, "llvm": RELEASE, "sm": SM, "ptx": PTX}).to_string();
            let (time, answer) = milliseconds(|| post(&mut connection, &body));
            let answer: Value = serde_json::from_slice(&answer?)?;
            ensure!(answer["ptx"] == ptx, "the server answered {answer}");
            by_server.push(time);
        }
    }

    let [llc, library, http] = [by_llc, by_library, by_server].map(median);
    println!("{:<30}{llc:.2} ms", "llc, one TMA call");
    println!("{:<30}{library:.2} ms", "The warm library alone");
    let (of_llc, of_library) = (llc / http, library / http);
    let goal = verdict(of_llc >= LEAST_TIMES_LLC);
    println!(
        "{:<30}{http:.2} ms, {of_llc:.1} times llc  {goal}: at least {LEAST_TIMES_LLC}",
        "Over HTTP"
    );
    let goal = verdict(of_library >= LEAST_OF_LIBRARY);
    println!(
        "{:<30}{of_library:.2} of the library's speed  {goal}: at least {LEAST_OF_LIBRARY}",
        ""
    );
    Ok(())
}
