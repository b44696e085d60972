//! Turns what LLVM said into diagnostics, with the way out where the registry knows one.

use ptx_explorer_core::{
    answer::{Pick, Question, Status},
    api::{Diagnostic, Severity},
    names,
    target::Target,
};
use ptx_explorer_registry::Release;
use ptx_explorer_toolchain::{Level, Message, Origin, Reply};

fn plain(severity: Severity, code: &str, message: String) -> Diagnostic {
    Diagnostic { severity, code: code.into(), line: None, column: None, message, help: None }
}

/// For `Cannot select: intrinsic %llvm.nvvm.…`, which does not say what the intrinsic needs.
fn selection_help(text: &str, release: &Release, target: Target) -> Option<String> {
    let name = text.split_once("intrinsic %")?.1.split_whitespace().next()?;
    let (intrinsic, _) = names::find(release, name)?;
    let answer = Question::new(release, intrinsic, target, &Pick::default()).ok()?.answer();
    match answer.status {
        Status::Unsupported => answer.reason,
        _ => Some(format!(
            "Some operands and overloads lower on this target: see `ptx-explorer show {}`.",
            intrinsic.name()
        )),
    }
}

fn of_message(message: &Message, release: &Release, target: Target) -> Diagnostic {
    let severity = match message.level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Note => Severity::Note,
    };
    let (code, help) = match message.origin {
        Origin::Parser => ("llvm-syntax", None),
        Origin::Verifier => ("llvm-verifier", None),
        Origin::BackEnd => ("llvm-back-end", None),
        Origin::Fatal if target.written.is_none() => ("llvm-fatal", target.caveat(release)),
        Origin::Fatal => ("llvm-fatal", selection_help(&message.text, release, target)),
        Origin::Crash => ("llvm-crash", None),
        Origin::TimeOut => ("time-out", None),
    };
    let (line, column) = message.place.unzip();
    Diagnostic { line, column, help, ..plain(severity, code, message.text.clone()) }
}

pub fn of_reply(reply: &Reply, release: &Release, target: Target) -> Vec<Diagnostic> {
    let log = Some(reply.log.trim()).filter(|log| !log.is_empty());
    let messages = reply.messages.iter().map(|message| of_message(message, release, target));
    messages.chain(log.map(|log| plain(Severity::Note, "llvm-log", log.into()))).collect()
}

/// LLVM 15 to 21 raise a PTX version that is too old for the sm, and say nothing.
pub fn of_changed_version(release: &Release, target: Target) -> Option<Diagnostic> {
    target.caveat(release).map(|caveat| plain(Severity::Warning, "ptx-version-changed", caveat))
}
