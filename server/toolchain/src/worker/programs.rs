//! Does one job with `llc` or `opt`, for an LLVM that has no shared library.

use super::source::{self, features};
use crate::{
    Error, Job, Level, Message, Origin, Reply, WorkerConfig, confined_output, limits::LOG_BYTES,
};
use std::{
    io::{self, Seek, Write},
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Command, Output},
    time::Duration,
};

/// Before anything has changed the module. `llc` then prints it inside a YAML block.
const PRINT: &str = "-stop-before=pre-isel-intrinsic-lowering";

fn output(program: &Path, arguments: &[String], ir: &str, seconds: u64) -> io::Result<Output> {
    let mut input = tempfile::tempfile()?;
    input.write_all(ir.as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(program);
    // Looking up the names in a stack trace takes longer than any job.
    command.args(arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1").stdin(input);
    confined_output(&mut command, tempfile::tempdir()?.path(), Duration::from_secs(seconds))
}

/// Reads one line of `log`. The verifier gives its report first, and its error line last.
fn message(line: &str, log: &str) -> Option<Message> {
    if let Some(reason) = line.strip_prefix("LLVM ERROR: ") {
        return Some(Message::error(Origin::Fatal, reason));
    }
    if line.contains("cannot be verified") || line.contains("module is broken") {
        let report = log.split(line).next().unwrap_or_default().trim_end();
        return Some(Message::error(Origin::Verifier, report));
    }
    let place = line.split_once("<stdin>:").and_then(|(_, rest)| {
        let mut numbers = rest.split(':').map(str::parse);
        numbers.next()?.ok().zip(numbers.next()?.ok())
    });
    let (level, text) = match (line.rsplit_once("error: "), line.split_once("warning: ")) {
        (Some((_, text)), _) => (Level::Error, text),
        (None, Some((_, text))) => (Level::Warning, text),
        (None, None) => return None,
    };
    let origin = if place.is_some() { Origin::Parser } else { Origin::BackEnd };
    let text = text.trim().trim_start_matches("<unknown>:0:0: ").to_owned();
    Some(Message { level, origin, text, place })
}

fn reply(output: &Output, seconds: u64) -> Reply {
    let kept = &output.stderr[..output.stderr.len().min(LOG_BYTES as usize)];
    let log = String::from_utf8_lossy(kept).into_owned();
    let messages = log.lines().filter_map(|line| message(line, &log)).collect();
    let mut reply = Reply { output: None, messages, log };
    if reply.first_error().is_some() {
        return reply;
    }
    match output.status.signal() {
        _ if output.status.success() => {
            reply.messages.extend(Message::of_odd_byte(&output.stdout));
            reply.output = Some(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        Some(libc::SIGXCPU | libc::SIGKILL) => reply
            .messages
            .push(Message::error(Origin::TimeOut, format!("LLVM did not finish in {seconds}s"))),
        _ => reply
            .messages
            .push(Message::error(Origin::Crash, format!("LLVM crashed ({})", output.status))),
    }
    reply
}

fn module_in(yaml: &str) -> String {
    let block = yaml.lines().skip(1).take_while(|line| *line != "...");
    block.map(|line| format!("{}\n", line.strip_prefix("  ").unwrap_or(line))).collect()
}

fn layout_in(yaml: &str) -> Option<String> {
    Some(yaml.split_once("target datalayout = \"")?.1.split_once('"')?.0.to_owned())
}

fn version_in(text: &str) -> Option<String> {
    Some(text.split_once("LLVM version ")?.1.split_whitespace().next()?.to_owned())
}

pub fn run(
    llc: &Path,
    opt: Option<&Path>,
    config: &WorkerConfig,
    job: &Job,
) -> Result<Reply, Error> {
    // The limit is in whole seconds, and starting the program counts too.
    let seconds = config.job_time.as_secs() + 2;
    let run = |program: &Path, ir: &str, sm: &str, ptx, more: &[&str]| {
        let features = Some(features(ptx)).filter(|features| !features.is_empty());
        let mut arguments = vec![format!("-mtriple={}", source::triple(ir))];
        // `llc` writes a cpu that it is given into every function's attributes.
        arguments.extend((!sm.is_empty()).then(|| format!("-mcpu={sm}")));
        arguments.extend(features.map(|features| format!("-mattr={features}")));
        arguments.extend(config.short_ptr.then(|| "--nvptx-short-ptr".to_owned()));
        arguments.extend(more.iter().map(|&argument| argument.to_owned()));
        let output = output(program, &arguments, ir, seconds);
        let failure = |cause| Error::Run { tool: program.display().to_string(), cause };
        output.map(|output| reply(&output, seconds)).map_err(failure)
    };
    let read = |reply: Reply, read: fn(&str) -> Option<String>| Reply {
        output: reply.output.as_deref().and_then(read),
        ..reply
    };
    let (level, fma, job) = match job {
        Job::Tuned { level, fma, job } => (*level, *fma, &**job),
        plain => (2, None, plain),
    };
    let fma = fma.map(|fuses| if fuses { "--nvptx-fma-level=2" } else { "--nvptx-fma-level=0" });
    let (llc_level, passes) = (format!("-O{level}"), format!("-passes=default<O{level}>"));
    Ok(match (job, opt) {
        (Job::Lower { ir, sm, ptx }, _) => run(
            llc,
            ir,
            &sm.to_string(),
            *ptx,
            &Vec::from_iter([llc_level.as_str()].into_iter().chain(fma)),
        )?,
        (Job::Tuned { .. } | Job::Disassemble { .. } | Job::Link { .. }, _) => Reply::failed(
            Origin::BackEnd,
            "this LLVM has no shared library, which bitcode and libdevice need",
        ),
        (Job::LowerBuilt { .. }, _) => Reply::failed(
            Origin::BackEnd,
            "this LLVM has no shared library, and `llc` cannot build a module in memory",
        ),
        (Job::Optimise { ir, sm, ptx }, Some(opt)) => {
            run(opt, ir, &sm.to_string(), *ptx, &[&passes, "-S"])?
        }
        (Job::Optimise { .. }, None) => {
            Reply::failed(Origin::BackEnd, "this LLVM has neither a shared library nor `opt`")
        }
        (Job::Print { ir }, _) => {
            let reply = run(llc, ir, "", None, &["-O0", "-disable-verify", PRINT])?;
            read(reply, |yaml| Some(module_in(yaml)))
        }
        (Job::Verify { ir }, _) => {
            read(run(llc, ir, "", None, &["-O0", PRINT])?, |_| Some(String::new()))
        }
        (Job::DataLayout, _) => read(run(llc, "", "", None, &[PRINT])?, layout_in),
        (Job::TargetHelp, _) => run(llc, "", "help", None, &[])?,
        (Job::Version, _) => read(run(llc, "", "", None, &["--version"])?, version_in),
    })
}
