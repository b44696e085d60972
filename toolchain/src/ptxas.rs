//! Runs ptxas and reads its errors.

use crate::{Error, output_of};
use ptx_explorer_ptx::{Sm, SmKind};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

const CUBIN: &str = "module.cubin";

/// ptxas 13 builds for nothing older, and takes PTX for an older sm when it builds for this one.
const OLDEST_ARCHITECTURE: Sm = Sm::new(75, SmKind::Plain);

#[derive(Debug, Clone)]
pub struct Ptxas(pub PathBuf);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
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
}

/// Reads `ptxas file, line 7; error   : text` and `ptxas fatal   : text`.
fn error(line: &str) -> Option<PtxasError> {
    let (head, text) = line.split_once(" : ")?;
    let head = head.trim_end();
    if !(head.ends_with("error") || head.ends_with("fatal"))
        || text.contains("aborted due to errors")
    {
        return None;
    }
    let number =
        head.split_once(", line ").and_then(|(_, rest)| rest.split(';').next()?.parse().ok());
    Some(PtxasError { line: number, text: text.trim().to_owned() })
}

impl Ptxas {
    /// Such as `13.2.51`.
    pub fn version(&self) -> Result<String, Error> {
        let output = String::from_utf8_lossy(&output_of(Command::new(&self.0).arg("--version"))?)
            .into_owned();
        let version = output.split_once(", V").and_then(|(_, rest)| rest.split_whitespace().next());
        version.map(str::to_owned).ok_or(Error::Failed { tool: "ptxas --version".into(), output })
    }

    /// Leaves the cubin, if there is one, in the folder.
    fn run(&self, ptx: &str, sm: Sm, depth: Depth) -> Result<(TempDir, Vec<PtxasError>), Error> {
        let run = || {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("module.ptx"), ptx)?;
            let mut command = Command::new(&self.0);
            command.current_dir(&folder).arg(format!("-arch={}", sm.max(OLDEST_ARCHITECTURE)));
            command.args((depth == Depth::Object).then_some("-c")).args([
                "module.ptx",
                "-o",
                CUBIN,
            ]);
            Ok((command.output()?, folder))
        };
        let (output, folder) =
            run().map_err(|cause| Error::Run { tool: self.0.display().to_string(), cause })?;
        if output.status.success() {
            return Ok((folder, Vec::new()));
        }
        let log = [output.stdout, output.stderr].concat();
        let mut errors: Vec<_> = String::from_utf8_lossy(&log).lines().filter_map(error).collect();
        if errors.is_empty() {
            let text = if output.status.code().is_some() {
                "it fails and gives no reason"
            } else {
                "it crashes"
            };
            errors.push(PtxasError { line: None, text: text.into() });
        }
        Ok((folder, errors))
    }

    /// No errors means that ptxas accepts the module.
    pub fn errors(&self, ptx: &str, sm: Sm, depth: Depth) -> Result<Vec<PtxasError>, Error> {
        Ok(self.run(ptx, sm, depth)?.1)
    }

    /// The machine code of every function as `nvdisasm` prints it, or ptxas's errors.
    pub fn sass(
        &self,
        nvdisasm: &Path,
        ptx: &str,
        sm: Sm,
    ) -> Result<Result<String, Vec<PtxasError>>, Error> {
        let (folder, errors) = self.run(ptx, sm, Depth::Object)?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        }
        let listing =
            output_of(Command::new(nvdisasm).current_dir(&folder).args(["--print-code", CUBIN]))?;
        Ok(Ok(String::from_utf8_lossy(&listing).into_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_told_from_warnings_and_from_the_summary() {
        let located =
            error("ptxas module.ptx, line 12; error   : Unknown modifier '.x : y'").unwrap();
        assert_eq!((located.line, located.text.as_str()), (Some(12), "Unknown modifier '.x : y'"));
        assert_eq!(error("ptxas fatal   : Unresolved extern function 'f'").unwrap().line, None);
        assert_eq!(error("ptxas module.ptx, line 3; warning : Deprecated"), None);
        assert_eq!(error("ptxas fatal   : Ptx assembly aborted due to errors"), None);
    }
}
