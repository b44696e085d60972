//! The folder that holds the toolchains. A toolchain is put together in `staging/` under a lock and
//! renamed into `toolchains/`, so whatever is there is whole.

use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use crate::download::{CHANNEL_URL, Downloads};
use crate::error::AtPath;
use crate::lock::lock;
use crate::pins::{self, Pins};
use crate::progress::Meter;
use crate::{Error, Progress, Tool, link, unpack, wheels};

#[derive(Clone, Debug)]
pub struct Store {
    home: PathBuf,
    offline: bool,
    mirror: Option<String>,
}

impl Store {
    /// The store that `PTX_EXPLORER_HOME`, `PTX_EXPLORER_OFFLINE` and `PTX_EXPLORER_MIRROR` describe.
    /// Its home defaults to `ptx-explorer` in the user's cache folder.
    pub fn from_env() -> Result<Store, Error> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let home = setting("PTX_EXPLORER_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("ptx-explorer")))
            .ok_or(Error::NoHome)?;
        Ok(Store {
            offline: setting("PTX_EXPLORER_OFFLINE").is_some_and(|on| on != "0" && on != "false"),
            mirror: setting("PTX_EXPLORER_MIRROR").map(|url| url.to_string_lossy().into()),
            ..Store::at(home)
        })
    }

    /// A store in `home`, whatever the environment says. Nothing is created before an install.
    pub fn at(home: impl AsRef<Path>) -> Store {
        let home = home.as_ref();
        Store {
            home: path::absolute(home).unwrap_or_else(|_| home.to_owned()),
            offline: false,
            mirror: None,
        }
    }

    /// Refuses installs if `offline`. `false` leaves `PTX_EXPLORER_OFFLINE` in force, so a command
    /// line flag can be passed as it is.
    #[must_use]
    pub fn offline(mut self, offline: bool) -> Store {
        self.offline |= offline;
        self
    }

    /// Takes conda packages from `url`, which holds `linux-64/` and `noarch/`.
    #[cfg(test)]
    pub(crate) fn mirror(mut self, url: impl Into<String>) -> Store {
        self.mirror = Some(url.into());
        self
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The folder into which each toolchain is renamed.
    pub fn toolchains(&self) -> PathBuf {
        self.home.join("toolchains")
    }

    pub fn is_offline(&self) -> bool {
        self.offline
    }

    pub fn is_installed(&self, tool: Tool) -> bool {
        self.prefix(tool).is_some()
    }

    /// The folder of an installed toolchain, with its `bin`, `lib` and `include`.
    pub fn prefix(&self, tool: Tool) -> Option<PathBuf> {
        let folder = self.folder(tool).ok().filter(|folder| folder.is_dir())?;
        let whole = tool.requires().into_iter().all(|it| self.is_installed(it));
        whole.then_some(folder)
    }

    /// A release's shared library, which `dlopen` loads by this path alone.
    pub fn libllvm(&self, major: u32) -> Option<PathBuf> {
        self.file(Tool::Llvm(major), &link::library_path(major))
    }

    /// An `llvm-tblgen` that reads this release's files, and the folder to give it with `-I`.
    pub fn tblgen(&self, major: u32) -> Option<(PathBuf, PathBuf)> {
        let (program, includes) = Tool::tblgen_and_includes(major);
        let program = self.file(program, "bin/llvm-tblgen")?;
        Some((program, self.file(includes, "include")?))
    }

    /// LLVM 23 has none.
    pub fn llc(&self, major: u32) -> Option<PathBuf> {
        self.file(Tool::LlvmDev(major), "bin/llc")
    }

    /// LLVM 23 has none.
    pub fn opt(&self, major: u32) -> Option<PathBuf> {
        self.file(Tool::LlvmDev(major), "bin/opt")
    }

    pub fn libdevice(&self) -> Option<PathBuf> {
        self.file(Tool::Ptxas, "nvvm/libdevice/libdevice.10.bc")
    }

    pub fn ptxas(&self) -> Option<PathBuf> {
        self.file(Tool::Ptxas, "bin/ptxas")
    }

    /// Installs `tool` and what it requires, and returns its [prefix](Self::prefix). If it is there
    /// already, returns at once and reports no progress.
    pub fn install(
        &self,
        tool: Tool,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        let folder = self.folder(tool)?;
        let missing = self.missing(tool);
        if missing.is_empty() {
            return Ok(folder);
        }
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(Error::UnsupportedHost { title: tool.title() });
        }
        if self.offline {
            return Err(Error::Offline { title: tool.title(), name: tool.to_string() });
        }
        for &tool in &missing {
            if tool.pins()?.wheels.is_some() {
                link::check_programs(tool)?;
            }
        }

        let total_bytes = missing.iter().map(|tool| tool.download_bytes()).sum();
        let mut meter = Meter::new(total_bytes, progress);
        for tool in missing {
            self.install_one(tool, tool.pins()?, &self.folder(tool)?, &mut meter)?;
        }
        meter.step("done");
        Ok(folder)
    }

    pub(crate) fn install_one(
        &self,
        tool: Tool,
        pins: &Pins,
        folder: &Path,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let _lock = lock(&self.subfolder("locks")?, &tool.stem(), meter)?;
        if folder.is_dir() {
            meter.advance(pins.download_bytes());
            return Ok(());
        }

        let staging = self.subfolder("staging")?.join(tool.stem());
        if staging.exists() {
            fs::remove_dir_all(&staging).at(&staging)?;
        }
        let result = self.stage(tool, pins, &staging, meter).and_then(|prefix| {
            self.subfolder("toolchains")?;
            fs::rename(prefix, folder).at(folder)
        });
        // If this fails, the next install of this toolchain clears it.
        let _ = fs::remove_dir_all(&staging);
        result
    }

    /// Puts the toolchain together in a folder under `staging`, and returns that folder.
    fn stage(
        &self,
        tool: Tool,
        pins: &Pins,
        staging: &Path,
        meter: &mut Meter,
    ) -> Result<PathBuf, Error> {
        let prefix = staging.join("prefix");
        fs::create_dir_all(&prefix).at(&prefix)?;
        let downloads = Downloads::new(
            self.subfolder("downloads")?,
            self.subfolder("locks")?,
            self.mirror.clone().unwrap_or_else(|| CHANNEL_URL.into()),
        );

        if let (Tool::Llvm(major), Some(wheels)) = (tool, &pins.wheels) {
            for wheel in wheels::fetch(pins, wheels, &downloads, staging, meter)? {
                meter.step("unpacking LLVM's static libraries");
                unpack::wheel(&wheel, wheels, &prefix)?;
            }
            meter.step("linking libLLVM");
            link::shared_library(major, wheels, &prefix, staging)?;
        } else {
            unpack::packages(pins, &downloads, &prefix, meter)?;
        }

        if let Some(base) = tool.base() {
            // Programs look for their libraries in `../lib`. The link is relative so that the home
            // can be moved.
            let link = prefix.join("lib");
            let target = Path::new("..").join(folder_name(base)?).join("lib");
            symlink(&target, &link).at(&link)?;
        }
        Ok(prefix)
    }

    /// What installing `tool` has to add, in order.
    fn missing(&self, tool: Tool) -> Vec<Tool> {
        let required = tool.requires().into_iter();
        let mut missing: Vec<_> = required.flat_map(|it| self.missing(it)).collect();
        if !self.folder(tool).is_ok_and(|folder| folder.is_dir()) {
            missing.push(tool);
        }
        missing
    }

    fn folder(&self, tool: Tool) -> Result<PathBuf, Error> {
        Ok(self.toolchains().join(folder_name(tool)?))
    }

    fn subfolder(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.home.join(name);
        fs::create_dir_all(&folder).at(&folder)?;
        Ok(folder)
    }

    fn file(&self, tool: Tool, path: &str) -> Option<PathBuf> {
        Some(self.prefix(tool)?.join(path)).filter(|path| path.exists())
    }
}

fn folder_name(tool: Tool) -> Result<String, Error> {
    // The server asks at every request, and the pins are part of the program.
    static NAMES: Mutex<Vec<(Tool, String)>> = Mutex::new(Vec::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, name)) = names.iter().find(|(named, _)| *named == tool) {
        return Ok(name.clone());
    }
    let own = tool.pins()?;
    let base = tool.base().map(Tool::pins).transpose()?;
    let fingerprint = pins::fingerprint(base.into_iter().chain([own]));
    let name = format!("{}-{fingerprint}", tool.stem());
    names.push((tool, name.clone()));
    Ok(name)
}

#[cfg(unix)]
fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(not(unix))]
fn symlink(_target: &Path, _link: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
