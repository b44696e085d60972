//! `lower`

use crate::{
    args::{Global, LoweringArgs},
    input::{OddBytes, read_bytes},
    limits::IR_FILE_BYTES,
    module::cuda_for_people,
    output::{Outcome, tool_diagnostic},
    tools::{Tools, is_cuda},
};
use ptx_explorer_check::Completed;
use ptx_explorer_install::Tool;
use ptx_explorer_jobs::{
    Lowerer,
    compile::Compiled,
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, Resources};
use ptx_explorer_protocol::api::LowerResponse;
use ptx_explorer_source::Diagnostic;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Lower {
    /// LLVM IR, as text or bitcode, PTX, or CUDA C++; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    lowering: LoweringArgs,
    #[arg(long, value_enum, default_value = "ptx")]
    emit: Emit,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Emit {
    /// What `llc` or the compiler of CUDA C++ makes of the module; PTX gets the target that the flags name
    Ptx,
    /// What ptxas and nvdisasm make of that PTX
    Sass,
    /// The module after `opt`
    Ir,
    /// The module as LLVM is given it: completed, with the options that change its text
    Input,
    /// A test for LLVM's lit and FileCheck
    Lit,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Emitted {
    Ptx(LowerResponse),
    Sass {
        sass: Option<String>,
        resources: Vec<Resources>,
        #[serde(flatten)]
        lowered: LowerResponse,
    },
    Ir {
        ir: Option<String>,
        diagnostics: Vec<Diagnostic>,
    },
}

impl Emitted {
    fn parts(&self) -> (Option<&str>, &[Diagnostic]) {
        match self {
            Self::Ptx(lowered) => (lowered.ptx.as_deref(), &lowered.diagnostics),
            Self::Sass { sass, lowered, .. } => (sass.as_deref(), &lowered.diagnostics),
            Self::Ir { ir, diagnostics } => (ir.as_deref(), diagnostics),
        }
    }
}

fn sass(lowerer: &Lowerer, module: &LowerRequest) -> Result<Emitted> {
    let request =
        InspectRequest { module: module.clone(), sass: true, ..InspectRequest::default() };
    let Inspection { version, is_ptx, sm, ptx_version, ptx, sass, resources, diagnostics, .. } =
        lowerer.inspect(&request)?;
    let (version, surveyed) = match is_ptx {
        true => Default::default(),
        false => (version, releases::release(module.llvm)?.version.clone()),
    };
    let ptx = ptx.map(|pane| pane.text);
    let lowered = LowerResponse { ptx, diagnostics, llvm: version, surveyed, sm, ptx_version };
    Ok(Emitted::Sass { sass: sass.map(|pane| pane.text), resources, lowered })
}

fn module(LowerResponse { ptx: ir, diagnostics, .. }: LowerResponse) -> Emitted {
    Emitted::Ir { ir, diagnostics }
}

impl Lower {
    /// As for PTX, with the compiler's name, and with all diagnostics at the author's lines.
    fn of_cuda(&self, global: Global, tools: &Tools, compiled: &Compiled) -> Result<Outcome> {
        let request =
            self.lowering.request_of_compiled(compiled.ptx.clone().unwrap_or_default())?;
        let refused = || LowerResponse {
            ptx: None,
            diagnostics: Vec::new(),
            llvm: String::new(),
            surveyed: String::new(),
            sm: compiled.sm,
            ptx_version: None,
        };
        let emitted = match (self.emit == Emit::Sass, &compiled.ptx) {
            (false, Some(_)) => Emitted::Ptx(tools.lowerer.lower(&request)?),
            (false, None) => Emitted::Ptx(refused()),
            (true, Some(_)) => {
                tools.install(&request, true)?;
                sass(&tools.lowerer, &request)?
            }
            (true, None) => Emitted::Sass { sass: None, resources: Vec::new(), lowered: refused() },
        };
        let (text, of_ptx) = emitted.parts();
        let diagnostics = [compiled.diagnostics.clone(), compiled.said_at_source(of_ptx)].concat();
        let mut answer = json!(emitted);
        answer["compiler"] = json!(Tool::Cuda.title());
        answer["diagnostics"] = json!(diagnostics);
        global.print(&answer, || text.unwrap_or_default().into())?;
        if !global.json {
            eprint!("{}", cuda_for_people(compiled, &diagnostics));
        }
        Ok(Outcome::fine_if(text.is_some()))
    }

    pub fn run(self, global: Global) -> Result<Outcome> {
        let tools = Tools::new(global)?;
        let bytes = read_bytes(&self.file, IR_FILE_BYTES)?;
        if is_cuda(&self.file, &bytes) {
            self.lowering.request_of_compiled(String::new())?;
            if ![Emit::Ptx, Emit::Sass].contains(&self.emit) {
                return Err(Failure::usage("CUDA C++ has only --emit ptx and --emit sass"));
            }
        }
        let read =
            tools.module_of(&self.file, bytes, &self.lowering.reading(), OddBytes::Escape)?;
        if let Some(compiled) = &read.cuda {
            return self.of_cuda(global, &tools, compiled);
        }
        let request = self.lowering.request(read.text);
        if request.in_memory && ![Emit::Ptx, Emit::Sass].contains(&self.emit) {
            return Err(Failure::usage("--in-memory is for --emit ptx and --emit sass"));
        }
        tools.install(&request, self.emit == Emit::Sass)?;
        let lowerer = &tools.lowerer;
        let emitted = match self.emit {
            Emit::Ptx => Emitted::Ptx(lowerer.lower(&request)?),
            Emit::Sass => sass(lowerer, &request)?,
            Emit::Ir => module(lowerer.optimise(&request)?),
            Emit::Input => module(lowerer.prepare(&LowerRequest {
                ir: Completed::new(&request.ir).module,
                ..request.clone()
            })?),
            Emit::Lit => module(lowerer.lit(&request)?),
        };
        let (text, diagnostics) = emitted.parts();
        global.print(&emitted, || text.unwrap_or_default().into())?;
        for diagnostic in diagnostics.iter().filter(|_| !global.json) {
            eprint!("{}", tool_diagnostic(diagnostic, &self.file, &request.ir));
        }
        if text.is_none() && !global.json {
            eprintln!(
                "`ptx-explorer check` with the same file and target may name the line, and a fix."
            );
        }
        Ok(Outcome::fine_if(text.is_some()))
    }
}
