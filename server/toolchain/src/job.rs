//! What a worker is asked, and what it answers.

use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkerConfig {
    /// A program that hands its arguments after [`crate::WORKER_COMMAND`] to [`crate::run_worker`].
    pub program: PathBuf,
    pub engine: Engine,
    pub short_ptr: bool,
    pub after_abort: AfterAbort,
    /// The processor time that one job may take, so that a busy machine changes no answer.
    pub job_time: Duration,
}

/// How an LLVM is run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Its shared library, through the C API.
    Library(PathBuf),
    /// Its programs, one run to a job. They can only read IR, so nothing is built in memory.
    Programs { llc: PathBuf, opt: Option<PathBuf> },
}

impl Engine {
    pub fn path(&self) -> &Path {
        let (Self::Library(path) | Self::Programs { llc: path, .. }) = self;
        path
    }

    pub fn optimises(&self) -> bool {
        !matches!(self, Self::Programs { opt: None, .. })
    }

    pub fn builds_in_memory(&self) -> bool {
        matches!(self, Self::Library(_))
    }
}

/// What a worker does once LLVM has reported a fatal error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AfterAbort {
    /// It ends, and a fresh one is forked.
    Replace,
    /// It abandons the job and takes the next. That is several times quicker, and is for the
    /// survey, whose probes are known and whose results are audited.
    Continue,
    /// It ends after every job, abort or not: the reference that the others are held against.
    AlwaysFresh,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// As `llc -O2 -mcpu=… -mattr=+ptx…`.
    Lower { ir: String, sm: Sm, ptx: Option<PtxVersion> },
    /// The same for a module whose intrinsics and annotations are made through LLVM's API, where
    /// nothing is auto-upgraded.
    LowerBuilt { ir: String, sm: Sm, ptx: Option<PtxVersion> },
    /// As `opt -O2 -S`, for the same target.
    Optimise { ir: String, sm: Sm, ptx: Option<PtxVersion> },
    /// Reads a module and prints it, with the attributes that LLVM gives its intrinsics.
    Print { ir: String },
    /// Reads a module and verifies it. The output is empty.
    Verify { ir: String },
    /// A job that lowers or optimises, at another level than 2. `fma` overrides the flags that
    /// allow contraction.
    Tuned { level: u8, fma: Option<bool>, job: Box<Job> },
    /// As `llvm-dis`.
    Disassemble {
        #[serde(with = "hex")]
        bitcode: Vec<u8>,
    },
    /// Prints the module with what it calls of a library in bitcode.
    Link {
        ir: String,
        #[serde(with = "hex")]
        library: Vec<u8>,
    },
    /// What `-mcpu=help` prints.
    TargetHelp,
    /// The data layout of the 64-bit target.
    DataLayout,
    /// Such as `22.1.8`. The library of LLVM 15 cannot tell.
    Version,
}

impl Job {
    pub fn lower(ir: String, sm: Sm, ptx: Option<PtxVersion>, in_memory: bool) -> Self {
        if in_memory { Self::LowerBuilt { ir, sm, ptx } } else { Self::Lower { ir, sm, ptx } }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    /// `None` if there is an error among the messages.
    pub output: Option<String>,
    pub messages: Vec<Message>,
    /// What LLVM wrote to its standard output and error.
    pub log: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub level: Level,
    pub origin: Origin,
    pub text: String,
    /// Line and column, from 1.
    pub place: Option<(u32, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Parser,
    Verifier,
    /// A diagnostic of the back end, after which it goes on.
    BackEnd,
    /// `LLVM ERROR: …`
    Fatal,
    Crash,
    TimeOut,
}

impl Message {
    pub(crate) fn error(origin: Origin, text: impl Into<String>) -> Self {
        Self { level: Level::Error, origin, text: text.into(), place: None }
    }

    /// LLVM copies the bytes of inline asm into the PTX, whatever they are.
    pub(crate) fn of_odd_byte(output: &[u8]) -> Option<Self> {
        let at = str::from_utf8(output).err()?.valid_up_to();
        let (line, byte) = (output[..at].split(|&byte| byte == b'\n').count(), output[at]);
        let text = format!(
            "line {line} of the PTX has the byte 0x{byte:02X}, which is not UTF-8 and is shown as U+FFFD"
        );
        Some(Self { level: Level::Warning, origin: Origin::BackEnd, text, place: None })
    }
}

impl Reply {
    pub(crate) fn failed(origin: Origin, text: impl Into<String>) -> Self {
        Self { messages: vec![Message::error(origin, text)], ..Self::default() }
    }

    pub fn first_error(&self) -> Option<&Message> {
        self.messages.iter().find(|message| message.level == Level::Error)
    }
}
