//! The checker, its fixes and inline asm, held against the real LLVM and ptxas.

mod asm;
mod commands;
mod faults;
mod levels;
mod lowering;
mod probes;
mod ptx;
mod samples;

use crate::{binary::store_with, http::Server};
use ptx_explorer_check::{self as check, Fixed, Releases, Report, Settings};
use ptx_explorer_install::Tool;
use ptx_explorer_lowering::USUAL_LEVEL;
use ptx_explorer_measured::Release;
use ptx_explorer_survey::open_release;
use serde_json::{Value, json};
use std::{fs, ops::RangeInclusive, path::PathBuf, sync::OnceLock};

pub const RELEASES: RangeInclusive<u32> = 15..=23;

pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn sample(path: &str) -> String {
    fs::read_to_string(root().join("samples").join(path)).unwrap()
}

pub fn release(llvm: u32) -> &'static Release {
    static READ: [OnceLock<Release>; 9] = [const { OnceLock::new() }; 9];
    READ[(llvm - RELEASES.start()) as usize]
        .get_or_init(|| open_release(&root().join(format!("registry/data/{llvm}"))).unwrap())
}

fn releases() -> Releases<'static> {
    Releases::new(RELEASES.map(Into::into).collect(), |id| id.shipped().map(release))
}

pub fn major(settings: Settings) -> u32 {
    settings.llvm.unwrap().shipped().unwrap()
}

pub fn check(ir: &str, settings: Settings) -> Report {
    check::check(ir, release(major(settings)), settings, &releases()).unwrap()
}

pub fn fix(ir: &str, settings: Settings, guesses: bool) -> Fixed {
    check::fix(ir, release(major(settings)), settings, &releases(), guesses).unwrap()
}

pub fn settings(json: Value) -> Settings {
    serde_json::from_value(json).unwrap()
}

/// Fails with all of them, so that one run shows every fault.
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n\n{}", faults.len(), faults.join("\n\n"));
}

/// The real tools.
pub struct Real(Server);

impl Real {
    pub fn start() -> Self {
        store_with(Tool::Ptxas);
        Self(Server::with(""))
    }

    fn post(&self, route: &str, llvm: u32, body: &Value) -> (u16, Value) {
        store_with(Tool::Llvm(llvm));
        self.0.request(&format!("POST /api/{route}"), &body.to_string())
    }

    /// Fails with what LLVM or ptxas says against the module.
    pub fn lower(&self, ir: &str, settings: Settings) -> Result<(), String> {
        self.ptx(ir, settings, true).map(drop)
    }

    /// The PTX, which with `ptxas` must assemble too.
    pub fn ptx(&self, ir: &str, settings: Settings, ptxas: bool) -> Result<String, String> {
        self.ptx_at(USUAL_LEVEL, ir, settings, ptxas)
    }

    pub fn ptx_at(
        &self,
        opt_level: u8,
        ir: &str,
        settings: Settings,
        ptxas: bool,
    ) -> Result<String, String> {
        let mut module = json!(settings);
        module["ir"] = ir.into();
        module["options"] = json!({ "opt_level": opt_level });
        let request = json!({ "module": module, "ptxas": ptxas });
        let (status, real) = self.post("inspect", major(settings), &request);
        assert!([200, 400].contains(&status), "{real}");
        // ptxas leaves these to the linker, and no library for a GPU has them.
        let calls_runtime = real["ptx"].to_string().contains("__atomic_");
        match real["ptx"].is_null() || real["assembles"] == false || calls_runtime {
            true => Err(real.get("diagnostics").unwrap_or(&real).to_string()),
            false => Ok(real["ptx"]["text"].as_str().unwrap().into()),
        }
    }
}
