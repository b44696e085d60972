//! `lower`

use super::{Global, Outcome, TargetArgs};
use crate::{
    failure::{Failure, Kind, Result},
    jobs::Lowerer,
    limits::{COMMAND_TIME, IR_BYTES},
};
use ptx_explorer_core::api::{Diagnostic, LowerRequest, LowerResponse, Severity};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_toolchain::{Ptxas, PtxasError};
use serde::Serialize;
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";

#[derive(clap::Args)]
pub struct Lower {
    /// LLVM IR as text; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    /// 32-bit pointers into shared, constant and local memory
    #[arg(long)]
    short_ptr: bool,
    #[arg(long, value_enum, default_value = "ptx")]
    emit: Emit,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Emit {
    /// What `llc` makes of the module
    Ptx,
    /// What `ptxas -c` and `nvdisasm` make of that PTX
    Sass,
    /// The module after `opt -O2`
    Ir,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Emitted {
    Ptx(LowerResponse),
    Sass {
        sass: Option<String>,
        #[serde(flatten)]
        lowered: LowerResponse,
    },
    Ir {
        ir: Option<String>,
        diagnostics: Vec<Diagnostic>,
    },
}

fn read_module(path: &Path) -> Result<String> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|cause| Failure::file(path, cause))?),
    };
    let mut bytes = Vec::new();
    source
        .take(IR_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Failure::file(path, cause))?;
    let refuse =
        |kind, cause: &str| Err(Failure::new(kind, format!("{}: {cause}", path.display())));
    if bytes.len() > IR_BYTES {
        refuse(Kind::TooLarge, &format!("a module is at most {} MiB", IR_BYTES >> 20))
    } else if bytes.starts_with(BITCODE_MAGIC) {
        refuse(Kind::Usage, "this is bitcode; make text of it with llvm-dis")
    } else {
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

fn ptxas_diagnostic(error: PtxasError) -> Diagnostic {
    let place = error.line.map(|line| format!(", at line {line} of the PTX")).unwrap_or_default();
    let message = format!("ptxas{place}: {}", error.text);
    Diagnostic {
        severity: Severity::Error,
        code: "ptxas".into(),
        line: None,
        column: None,
        message,
        help: None,
    }
}

fn with_sass(store: &Store, mut lowered: LowerResponse) -> Result<Emitted> {
    let Some(ptx) = &lowered.ptx else { return Ok(Emitted::Sass { sass: None, lowered }) };
    let tools = install_with_bar(store, Tool::Ptxas)?.join("bin");
    let sass = Ptxas(tools.join("ptxas")).sass(&tools.join("nvdisasm"), ptx, lowered.sm)?;
    let sass = sass
        .map_err(|errors| lowered.diagnostics.extend(errors.into_iter().map(ptxas_diagnostic)))
        .ok();
    Ok(Emitted::Sass { sass, lowered })
}

fn for_people(diagnostic: &Diagnostic, path: &Path, ir: &str) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let mut text = format!("{severity}[{}]: {}\n", diagnostic.code, diagnostic.message);
    if let (Some(line), Some(column)) = (diagnostic.line, diagnostic.column) {
        let source = ir.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
        let before = source.char_indices().take_while(|&(at, _)| at + 1 < column as usize);
        let indent: String = before.map(|(_, c)| if c == '\t' { c } else { ' ' }).collect();
        let margin = " ".repeat(line.to_string().len());
        text += &format!(
            "{margin}--> {}:{line}:{column}\n{line} | {source}\n{margin} | {indent}^\n",
            path.display()
        );
    }
    text + &diagnostic.help.as_ref().map(|help| format!("help: {help}\n")).unwrap_or_default()
}

impl Lower {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let ((_, target), ir, store) =
            (self.target.resolve()?, read_module(&self.file)?, global.store()?);
        install_with_bar(&store, Tool::Llvm(target.llvm))?;
        let lowerer = Lowerer::new(store.clone(), COMMAND_TIME);
        let request = LowerRequest {
            ir,
            llvm: Some(target.llvm),
            sm: Some(target.sm),
            ptx: Some(target.ptx),
            short_ptr: self.short_ptr,
        };
        let emitted = match self.emit {
            Emit::Ptx => Emitted::Ptx(lowerer.lower(&request)?),
            Emit::Sass => with_sass(&store, lowerer.lower(&request)?)?,
            Emit::Ir => lowerer
                .optimise(&request)
                .map(|(ir, diagnostics)| Emitted::Ir { ir, diagnostics })?,
        };
        let (text, diagnostics) = match &emitted {
            Emitted::Ptx(lowered) => (&lowered.ptx, &lowered.diagnostics),
            Emitted::Sass { sass, lowered } => (sass, &lowered.diagnostics),
            Emitted::Ir { ir, diagnostics } => (ir, diagnostics),
        };
        global.output().print(&emitted, || text.clone().unwrap_or_default())?;
        for diagnostic in diagnostics.iter().filter(|_| !global.json) {
            eprint!("{}", for_people(diagnostic, &self.file, &request.ir));
        }
        Ok(Outcome::fine_if(text.is_some()))
    }
}
