//! `lower`

use crate::{
    args::{Global, LoweringArgs},
    output::{Outcome, tool_diagnostic},
    tools::Tools,
};
use ptx_explorer_check::Completed;
use ptx_explorer_jobs::{
    Lowerer,
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_lowering::{InspectRequest, Inspection, LowerRequest, Resources};
use ptx_explorer_protocol::api::LowerResponse;
use ptx_explorer_source::Diagnostic;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Lower {
    /// LLVM IR, as text or bitcode, or PTX; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    lowering: LoweringArgs,
    #[arg(long, value_enum, default_value = "ptx")]
    emit: Emit,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Emit {
    /// What `llc` makes of the module; PTX gets the target that the flags name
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
    pub fn run(self, global: Global) -> Result<Outcome> {
        let tools = Tools::new(global)?;
        let request = self.lowering.request(tools.read(&self.file, self.lowering.llvm())?);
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
        let (text, diagnostics) = match &emitted {
            Emitted::Ptx(lowered) => (&lowered.ptx, &lowered.diagnostics),
            Emitted::Sass { sass, lowered, .. } => (sass, &lowered.diagnostics),
            Emitted::Ir { ir, diagnostics } => (ir, diagnostics),
        };
        global.print(&emitted, || text.clone().unwrap_or_default())?;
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
