//! The toolchains that can be installed, and what is known of each without the network.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::pins::{FILES, Pins};

/// A release that comes as wheels has no programs.
fn has_programs(major: u32) -> bool {
    Tool::Llvm(major).pins().is_ok_and(|pins| pins.wheels.is_none())
}

/// A toolchain. Its text form is `22`, `22-dev`, `ptxas`, `cuda`, `wasm` or `node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tool {
    /// A release's libLLVM, which is all that lowering needs.
    Llvm(u32),
    /// What the survey needs besides: `llvm-tblgen`, the `.td` files, `llc` and `opt`.
    LlvmDev(u32),
    Ptxas,
    /// The part of nvcc that turns CUDA C++ into PTX, with every header that it reads.
    Cuda,
    /// Rust with the wasm32 target, `wasm-pack` and `wasm-opt`.
    Wasm,
    Node,
}

impl Tool {
    /// The newest release's programs. Its TableGen reads the `.td` files of later releases too.
    pub fn newest_tablegen() -> Tool {
        Tool::LlvmDev(
            Self::releases().filter(|&major| has_programs(major)).max().unwrap_or_default(),
        )
    }

    /// The shipped releases, oldest first: those that have a pin file.
    pub fn releases() -> impl DoubleEndedIterator<Item = u32> {
        FILES.iter().filter_map(|(stem, _)| stem.strip_prefix("llvm-")?.parse().ok())
    }

    /// Every toolchain, each after those that it requires.
    pub fn all() -> Vec<Tool> {
        let libraries = Self::releases().map(Tool::Llvm);
        let extras = Self::releases().map(Tool::LlvmDev);
        let others = [Tool::Ptxas, Tool::Cuda, Tool::Wasm, Tool::Node];
        libraries.chain(extras).chain(others).collect()
    }

    pub(crate) fn pins(self) -> Result<&'static Pins, Error> {
        Pins::of(&self.stem())?.ok_or_else(|| Error::UnknownTool(self.to_string()))
    }

    /// The pinned version, such as `22.1.2`, or `unknown` for a release that is not shipped.
    pub fn version(self) -> &'static str {
        self.pins().map_or("unknown", |pins| &pins.version)
    }

    /// The size of this toolchain's own downloads, without those that it [requires](Self::requires).
    pub fn download_bytes(self) -> u64 {
        self.pins().map_or(0, Pins::download_bytes)
    }

    /// Who builds it, for a person who is asked to agree to the download.
    pub fn source(self) -> &'static str {
        match self.base().unwrap_or(self).pins() {
            Ok(pins) if pins.wheels.is_some() => "MLC's wheels on PyPI",
            _ if self == Tool::Cuda => "conda-forge, under NVIDIA's CUDA licence",
            _ => "conda-forge",
        }
    }

    /// The name for people, such as `LLVM 22.1.2`.
    pub fn title(self) -> String {
        let version = self.version();
        match self {
            Tool::Llvm(_) => format!("LLVM {version}"),
            Tool::LlvmDev(_) => format!("LLVM {version} (survey tools)"),
            Tool::Ptxas => format!("ptxas {version}"),
            Tool::Cuda => format!("nvcc {version}"),
            Tool::Wasm => format!("Rust {version} (WebAssembly tools)"),
            Tool::Node => format!("Node.js {version}"),
        }
    }

    /// The toolchains that installing this one installs first.
    pub fn requires(self) -> Vec<Tool> {
        match self {
            Tool::LlvmDev(major) if !has_programs(major) => {
                vec![Tool::Llvm(major), Self::newest_tablegen()]
            }
            Tool::LlvmDev(major) => vec![Tool::Llvm(major)],
            _ => Vec::new(),
        }
    }

    /// The toolchain whose shared libraries this one's programs load.
    pub fn base(self) -> Option<Tool> {
        match self {
            Tool::LlvmDev(major) => Some(Tool::Llvm(major)),
            _ => None,
        }
    }

    /// The stem of its pin file and of its folder, such as `llvm-22-dev`.
    pub fn stem(self) -> String {
        match self {
            Tool::Llvm(_) | Tool::LlvmDev(_) => format!("llvm-{self}"),
            _ => self.to_string(),
        }
    }

    /// The toolchains that hold a release's `llvm-tblgen` and its `.td` files.
    pub(crate) fn tblgen_and_includes(major: u32) -> (Tool, Tool) {
        if has_programs(major) {
            (Tool::LlvmDev(major), Tool::LlvmDev(major))
        } else {
            (Self::newest_tablegen(), Tool::Llvm(major))
        }
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Tool::Llvm(major) => f.pad(&major.to_string()),
            Tool::LlvmDev(major) => f.pad(&format!("{major}-dev")),
            Tool::Ptxas => f.pad("ptxas"),
            Tool::Cuda => f.pad("cuda"),
            Tool::Wasm => f.pad("wasm"),
            Tool::Node => f.pad("node"),
        }
    }
}

impl FromStr for Tool {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tool, Error> {
        Tool::all()
            .into_iter()
            .find(|tool| tool.to_string() == text)
            .ok_or_else(|| Error::UnknownTool(text.to_owned()))
    }
}
