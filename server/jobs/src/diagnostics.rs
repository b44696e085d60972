//! Turns what LLVM said into diagnostics, with the way out where the registry knows one.

use ptx_explorer_catalog::{
    answer::{Pick, Question, Status},
    names,
    target::Target,
};
use ptx_explorer_lowering::is_debug_build;
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::api::version_mismatch;
use ptx_explorer_source::{Code, Diagnostic, Severity};
use ptx_explorer_toolchain::{Level, Message, Origin, PtxasError, Reply};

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

/// LLVM points at a no-break space or a colour code as at any other fault, and they cannot be seen.
fn syntax_help(ir: &str, (line, column): (u32, u32)) -> Option<String> {
    let line = ir.lines().nth((line as usize).checked_sub(1)?)?;
    let found = line.get((column as usize).checked_sub(1)?..)?.chars().next()?;
    (!found.is_ascii_graphic() && !found.is_ascii_whitespace()).then(|| {
        format!(
            "The character here is U+{:04X}, which IR allows only in strings and comments.",
            u32::from(found)
        )
    })
}

fn of_message(message: &Message, ir: &str, release: &Release, target: Target) -> Diagnostic {
    let severity = match message.level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Note => Severity::Note,
    };
    let (code, help) = match message.origin {
        Origin::Parser => {
            (Code::LlvmSyntax, message.place.and_then(|place| syntax_help(ir, place)))
        }
        Origin::Verifier => (Code::LlvmVerifier, None),
        Origin::BackEnd => (Code::LlvmBackEnd, None),
        Origin::Fatal if target.written.is_none() => (Code::LlvmFatal, target.caveat(release)),
        Origin::Fatal => (Code::LlvmFatal, selection_help(&message.text, release, target)),
        Origin::Crash => (Code::LlvmCrash, None),
        Origin::TimeOut => (Code::TimeOut, None),
    };
    let (line, column) = message.place.unzip();
    Diagnostic { line, column, help, ..Diagnostic::new(severity, code, message.text.clone()) }
}

pub fn of_reply(reply: &Reply, ir: &str, release: &Release, target: Target) -> Vec<Diagnostic> {
    let log = Some(reply.log.trim()).filter(|log| !log.is_empty());
    let messages = reply.messages.iter().map(|message| of_message(message, ir, release, target));
    messages.chain(log.map(|log| Diagnostic::note(Code::LlvmLog, log))).collect()
}

/// LLVM 15 to 21 raise a PTX version that is too old for the sm, and say nothing.
pub fn of_changed_version(release: &Release, target: Target) -> Option<Diagnostic> {
    target.caveat(release).map(|caveat| Diagnostic::warning(Code::PtxVersionChanged, caveat))
}

pub fn of_other_llvm(release: &Release, lowers: &str) -> Option<Diagnostic> {
    let message = version_mismatch(release.id, lowers, &release.version)?;
    Some(Diagnostic::note(Code::NotTheSurveyedLlvm, message))
}

pub fn of_debug_build(ir: &str) -> Option<Diagnostic> {
    let message = "this is debug code: the module is unoptimised and has full debug information, \
                   so ptxas does not optimise it either";
    let help = Some("Strip the debug information (`--strip-debug`) for optimised code.".into());
    is_debug_build(ir).then(|| Diagnostic { help, ..Diagnostic::note(Code::DebugBuild, message) })
}

/// `origins` has the module's line for each line of the PTX. `is_ptx` tells that they are one text.
pub fn of_ptxas(
    said: &PtxasError,
    severity: Severity,
    origins: &[Option<u32>],
    is_ptx: bool,
) -> Diagnostic {
    let place = said.line.filter(|_| !is_ptx).map(|line| format!(", at line {line} of the PTX"));
    let place = place.unwrap_or_default();
    let line = said.line.and_then(|line| *origins.get(line.checked_sub(1)?)?);
    Diagnostic {
        line,
        ..Diagnostic::new(severity, Code::Ptxas, format!("ptxas{place}: {}", said.text))
    }
}
