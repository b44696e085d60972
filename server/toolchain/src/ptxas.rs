//! Runs ptxas and reads its errors.

use crate::{Error, confined_output, confined_output_of, limits::TOOL_TIME, output_of};
use ptx_explorer_ptx::{Sm, SmKind};
use std::{
    fs, io,
    path::{Path, PathBuf},
    process::{Command, Output},
};
use tempfile::TempDir;

const INSTRUCTION_BYTES: u64 = 16;
const CUBIN: &str = "module.cubin";

/// ptxas 13 builds for nothing older, and takes PTX for an older sm when it builds for this one.
const OLDEST_ARCHITECTURE: Sm = Sm::new(75, SmKind::Plain);

#[derive(Debug, Clone)]
pub struct Ptxas(pub PathBuf);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// For a virtual architecture: the module is read and checked, and nothing is compiled.
    Read,
    /// A whole program. Device functions that no kernel calls are checked and then dropped, which
    /// is fifty times quicker than compiling them.
    Program,
    /// `-c`: every function is compiled.
    Object,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PtxasError {
    /// From 1.
    pub line: Option<usize>,
    pub text: String,
    /// ptxas read no further.
    pub is_fatal: bool,
}

/// One run of ptxas.
pub struct Assembled {
    /// None means that ptxas accepts the module.
    pub errors: Vec<PtxasError>,
    pub warnings: Vec<PtxasError>,
    /// All that it printed.
    pub log: String,
    pub arguments: String,
    nvdisasm: PathBuf,
    folder: TempDir,
}

/// Reads `ptxas module.ptx, line 7; error   : text` and `ptxas fatal   : text`. A line of another
/// file is of the code that ptxas itself puts in place of some instructions.
fn message(line: &str, kinds: &[&str]) -> Option<PtxasError> {
    let (head, text) = line.split_once(" : ")?;
    let head = head.trim_end();
    if !kinds.iter().any(|kind| head.ends_with(kind)) || text.contains("aborted due to errors") {
        return None;
    }
    let number = head
        .split_once("module.ptx, line ")
        .and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
    Some(PtxasError {
        line: number,
        text: text.trim().to_owned(),
        is_fatal: head.ends_with("fatal"),
    })
}

fn error(line: &str) -> Option<PtxasError> {
    message(line, &["error", "fatal"])
}

/// ptxas gives some of what it ignores as information, with a number.
fn warning(line: &str) -> Option<PtxasError> {
    message(line, &["warning"])
        .or_else(|| message(line, &["info"]).filter(|one| one.text.starts_with("(C")))
}

/// nvdisasm prints only the encoding of an instruction that is newer than itself. This gives it a
/// line like the others', with the opcode `???`.
fn with_unnamed(listing: &str) -> String {
    let (mut text, mut address, mut is_second_half) = (String::new(), 0, false);
    for line in listing.lines() {
        let Some((code, word)) = line.rsplit_once("/* 0x") else {
            text.extend([line, "\n"]);
            continue;
        };
        let own = code.trim_start().strip_prefix("/*").and_then(|rest| rest.split_once("*/"));
        if !is_second_half {
            address = own
                .and_then(|own| u64::from_str_radix(own.0, 16).ok())
                .unwrap_or(address + INSTRUCTION_BYTES);
        }
        match own.is_none() && !is_second_half {
            true => {
                text += &format!("        /*{address:04x}*/                   ??? ; /* 0x{word}\n")
            }
            false => text.extend([line, "\n"]),
        }
        is_second_half = !is_second_half;
    }
    text
}

impl Assembled {
    /// With encodings, and with the lines of PTX if they were kept.
    pub fn disassemble(&self) -> Result<String, Error> {
        let mut command = Command::new(&self.nvdisasm);
        command.args(["--print-code", "--print-line-info-ptx", "-hex", CUBIN]);
        Ok(with_unnamed(&String::from_utf8_lossy(&confined_output_of(
            &mut command,
            self.folder.path(),
        )?)))
    }
}

impl Ptxas {
    /// Such as `13.2.51`.
    pub fn version(&self) -> Result<String, Error> {
        let output = String::from_utf8_lossy(&output_of(Command::new(&self.0).arg("--version"))?)
            .into_owned();
        let version = output.split_once(", V").and_then(|(_, rest)| rest.split_whitespace().next());
        version.map(str::to_owned).ok_or(Error::Failed { tool: "ptxas --version".into(), output })
    }

    pub fn assemble(
        &self,
        ptx: &str,
        sm: Sm,
        depth: Depth,
        keeps_lines: bool,
    ) -> Result<Assembled, Error> {
        self.run(ptx, sm, (depth, keeps_lines), |command, folder| {
            confined_output(command, folder, TOOL_TIME)
        })
    }

    /// For the survey's own probes, and never for a user's text. Confining ptxas and reading its
    /// errors from a pipe would cost more than most of these runs do.
    pub fn probe(&self, ptx: &str, sm: Sm, depth: Depth) -> Result<Assembled, Error> {
        self.run(ptx, sm, (depth, false), |command, folder| {
            let log = folder.join("log");
            let status = command.stderr(fs::File::create(&log)?).status()?;
            Ok(Output { status, stdout: Vec::new(), stderr: fs::read(log)? })
        })
    }

    fn run(
        &self,
        ptx: &str,
        sm: Sm,
        (depth, keeps_lines): (Depth, bool),
        start: impl Fn(&mut Command, &Path) -> io::Result<Output>,
    ) -> Result<Assembled, Error> {
        let kind = if depth == Depth::Read { "compute" } else { "sm" };
        let architecture = format!("-arch={kind}_{}", sm.max(OLDEST_ARCHITECTURE).short());
        let flags = [(depth == Depth::Object).then_some("-c"), keeps_lines.then_some("-lineinfo")];
        let arguments =
            [architecture.as_str(), "-v"].into_iter().chain(flags.into_iter().flatten());
        let arguments: Vec<_> = arguments.chain(["module.ptx", "-o", CUBIN]).collect();
        let run = || {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("module.ptx"), ptx)?;
            let mut command = Command::new(&self.0);
            command.current_dir(&folder).args(&arguments);
            Ok((start(&mut command, folder.path())?, folder))
        };
        let (output, folder) =
            run().map_err(|cause| Error::Run { tool: self.0.display().to_string(), cause })?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let mut errors: Vec<_> =
            log.lines().filter(|_| !output.status.success()).filter_map(error).collect();
        if output.status.code().is_none() || errors.is_empty() && !output.status.success() {
            let text = if output.status.code().is_some() {
                "it fails and gives no reason"
            } else {
                "it crashes"
            };
            errors.push(PtxasError { line: None, text: text.into(), is_fatal: true });
        }
        let (warnings, nvdisasm) =
            (log.lines().filter_map(warning).collect(), self.0.with_file_name("nvdisasm"));
        Ok(Assembled { errors, warnings, log, arguments: arguments.join(" "), nvdisasm, folder })
    }

    /// No errors means that ptxas accepts the module.
    pub fn errors(&self, ptx: &str, sm: Sm, depth: Depth) -> Result<Vec<PtxasError>, Error> {
        Ok(self.assemble(ptx, sm, depth, false)?.errors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instruction_that_nvdisasm_cannot_name_keeps_its_line() {
        let listing =
            "k:\n /*0040*/ EXIT ; /* 0x01 */\n   /* 0x02 */\n   /* 0x03 */\n   /* 0x04 */\n";
        let words = with_unnamed(listing).split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(
            words,
            "k: /*0040*/ EXIT ; /* 0x01 */ /* 0x02 */ /*0050*/ ??? ; /* 0x03 */ /* 0x04 */"
        );
    }

    #[test]
    fn errors_are_told_from_warnings_and_from_the_summary() {
        let located =
            error("ptxas module.ptx, line 12; error   : Unknown modifier '.x : y'").unwrap();
        assert_eq!((located.line, located.text.as_str()), (Some(12), "Unknown modifier '.x : y'"));
        assert_eq!(error("ptxas fatal   : Unresolved extern function 'f'").unwrap().line, None);
        assert_eq!(error("ptxas <builtin>, line 3; fatal   : Parsing error").unwrap().line, None);
        assert_eq!(error("ptxas module.ptx, line 3; warning : Deprecated"), None);
        assert_eq!(error("ptxas fatal   : Ptx assembly aborted due to errors"), None);
    }
}
