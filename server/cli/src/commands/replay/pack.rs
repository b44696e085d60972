//! The file that `replay` reads: launches, the bytes that they must leave, and their PTX.

use crate::limits::REPLAY_BYTES;
use flate2::read::MultiGzDecoder;
use indexmap::IndexMap;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_http::{limits::IR_BYTES, site::deflate};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{
    Lowerer,
    failure::{Failure, Result},
    limits::COMMAND_TIME,
    releases,
};
use ptx_explorer_lab::lessons;
use ptx_explorer_launch::{Bytes, Launch, Outcome};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_ptx::{PtxVersion, Sm, SmKind};
use ptx_explorer_sim::{Job, Options};
use ptx_explorer_source::Code;
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

const FORMAT: u32 = 1;
/// What the recordings were lowered with.
const RECORDED: (u32, Sm, PtxChoice) =
    (22, Sm::new(90, SmKind::Plain), PtxChoice::Version(PtxVersion(86)));

/// As JSON, compressed with gzip.
#[derive(Serialize, Deserialize)]
pub struct Pack {
    format: u32,
    pub modules: Vec<String>,
    pub cases: Vec<Case>,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub name: String,
    pub module: usize,
    pub launch: Launch,
    pub buffers: IndexMap<String, Bytes>,
    /// `the recording` or `the simulator`.
    pub expected_by: String,
}

#[derive(Deserialize)]
struct Recording {
    name: String,
    file: String,
    launch: Launch,
    outcomes: Vec<Outcome>,
    #[serde(default)]
    buffers: IndexMap<String, Bytes>,
}

fn inflated(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| MultiGzDecoder::new(file).take(REPLAY_BYTES).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Failure::file(path, cause))
}

/// Those that the card completed. Lines of other kinds, such as tensor maps, have no launch.
fn recordings(folder: &Path) -> Result<Vec<Recording>> {
    let mut all = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(1).sort_by_file_name() {
        let path = entry.map_err(Failure::machine)?.into_path();
        if !path.to_string_lossy().ends_with(".jsonl.gz") {
            continue;
        }
        for line in serde_json::Deserializer::from_slice(&inflated(&path)?).into_iter() {
            let line: serde_json::Value = line.map_err(|cause| Failure::file(&path, cause))?;
            if line.get("launch").is_some() {
                all.push(
                    Recording::deserialize(line).map_err(|cause| Failure::file(&path, cause))?,
                );
            }
        }
    }
    all.retain(|one| one.outcomes.contains(&Outcome::Completed) && !one.buffers.is_empty());
    if all.is_empty() {
        Err(Failure::file(folder, "it has no recording of a completed run"))
    } else {
        Ok(all)
    }
}

/// Lowers each module once.
struct Modules<'a> {
    store: &'a Store,
    lowerer: Lowerer,
    lowered: IndexMap<LowerRequest, String>,
}

impl Modules<'_> {
    fn index(
        &mut self,
        name: &str,
        ir: String,
        (llvm, sm, ptx): (u32, Sm, PtxChoice),
    ) -> Result<usize> {
        let (sm, ptx) = (Some(sm), Some(ptx));
        let request =
            LowerRequest { ir, llvm: Some(llvm.into()), sm, ptx, ..LowerRequest::default() };
        if let Some(index) = self.lowered.get_index_of(&request) {
            return Ok(index);
        }
        install_with_bar(self.store, Tool::Llvm(llvm))?;
        let response = self.lowerer.lower(&request)?;
        let why = response.diagnostics.first().map_or("", |first| &first.message);
        let ptx = response.ptx.ok_or_else(|| Failure::input(format!("{name}: {why}")))?;
        Ok(self.lowered.insert_full(request, ptx).0)
    }
}

impl Pack {
    pub fn make(folder: &Path, store: &Store) -> Result<Self> {
        let lowerer = Lowerer::new(store.clone(), COMMAND_TIME);
        let (mut modules, mut cases) =
            (Modules { store, lowerer, lowered: IndexMap::new() }, Vec::new());
        for Recording { name, file, launch, buffers, .. } in recordings(folder)? {
            let ir = crate::input::read_text(&folder.join("kernels").join(file), IR_BYTES)?;
            let module = modules.index(&name, ir, RECORDED)?;
            cases.push(Case { name, module, launch, buffers, expected_by: "the recording".into() });
        }
        for lesson in lessons() {
            let (release, launch) = (releases::release(Some(lesson.llvm))?, lesson.parsed_launch());
            let (target, solution) =
                (lesson.target(release)?, lesson.edited(&lesson.exercise.solution));
            for (part, ir) in [("kernel", lesson.kernel.clone()), ("solution", solution)] {
                let name = format!("lesson-{}-{part}", lesson.id);
                let run =
                    Job { ir: &ir, launch: &launch, release, target, options: Options::default() }
                        .run();
                if run.outcome != Outcome::Completed {
                    return Err(Failure::machine(format!(
                        "{name} does not complete in the simulator"
                    )));
                }
                if run.diagnostics.iter().any(|note| note.code == Code::Approximate) {
                    continue;
                }
                let module = modules.index(&name, ir, (release.major(), lesson.sm, lesson.ptx))?;
                let (launch, expected_by) = (launch.clone(), "the simulator".into());
                cases.push(Case { name, module, launch, buffers: run.buffers, expected_by });
            }
        }
        Ok(Self { format: FORMAT, modules: modules.lowered.into_values().collect(), cases })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let json = serde_json::to_vec(self).map_err(Failure::machine)?;
        fs::write(path, deflate(&json)?).map_err(|cause| Failure::file(path, cause))
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let (bytes, bad) = (inflated(path)?, |cause| Failure::file(path, cause));
        match serde_json::from_slice(&bytes).map_err(bad)? {
            Versioned { format: FORMAT } => serde_json::from_slice(&bytes).map_err(bad),
            Versioned { format } => Err(Failure::other_format(path, format, FORMAT)),
        }
    }
}
