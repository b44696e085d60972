//! The LLVM that is to be surveyed: its tools, its folder, and the stages that it allows.

use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    own::Own,
    own_program, releases,
};
use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_survey::{Tools, open_release};
use ptx_explorer_toolchain::Engine;
use std::path::{Path, PathBuf};

pub struct Subject {
    pub tools: Tools<'static>,
    pub folder: PathBuf,
    pub own: Option<&'static Own>,
}

fn incomplete(store: &Store) -> Failure {
    Failure::file(store.home(), "a toolchain is incomplete; delete it and try again")
}

pub fn installed_ptxas(store: &Store) -> Result<PathBuf> {
    install_with_bar(store, Tool::Ptxas)?;
    store.ptxas().ok_or_else(|| incomplete(store))
}

/// The releases in `data` but for `except`, oldest first. They are kept until the command ends.
fn releases_in(data: &Path, except: ReleaseId) -> Result<Vec<&'static Release>> {
    let others = Tool::releases().filter(|&llvm| except != llvm.into());
    let folders = others.map(|llvm| data.join(llvm.to_string()));
    let surveyed = folders.filter(|folder| folder.join(Stage::Signatures.file_name()).exists());
    surveyed.map(|folder| Ok(&*Box::leak(Box::new(open_release(&folder)?)))).collect()
}

impl Subject {
    /// A shipped release need not be in this binary yet: its pins are enough.
    pub fn shipped(store: &Store, llvm: u32, data: &Path) -> Result<Self> {
        let tool: Tool = llvm.to_string().parse().map_err(Failure::usage)?;
        install_with_bar(store, Tool::LlvmDev(llvm))?;
        let engine = Engine::Library(store.libllvm(llvm).ok_or_else(|| incomplete(store))?);
        let tools = Tools {
            tablegen: Some(store.tblgen(llvm).ok_or_else(|| incomplete(store))?),
            shipped: releases_in(data, llvm.into())?,
            ..Tools::new(llvm.into(), tool.version(), engine, own_program()?)
        };
        Ok(Self { tools, folder: data.join(llvm.to_string()), own: None })
    }

    /// One that has `.td` files and no TableGen is read with the newest pinned one.
    pub fn own(store: &Store, own: &'static Own) -> Result<Self> {
        let installation = &own.installation;
        let no_llvm = || Failure::usage(format!("only the registry of LLVM {} is here", own.id));
        let engine = installation.engine.clone().ok_or_else(no_llvm)?;
        let tblgen = || match &installation.tblgen {
            Some(tblgen) => Ok(tblgen.clone()),
            None => Ok::<_, Failure>(
                install_with_bar(store, Tool::newest_tablegen())?.join("bin/llvm-tblgen"),
            ),
        };
        let tablegen =
            installation.include.clone().map(|include| tblgen().map(|tblgen| (tblgen, include)));
        let tools = Tools {
            tablegen: tablegen.transpose()?,
            shipped: releases::shipped_releases()?,
            ..Tools::new(own.id, &installation.version, engine, own_program()?)
        };
        Ok(Self { tools, folder: own.folder.clone(), own: Some(own) })
    }

    pub fn with_ptxas(mut self, store: &Store) -> Result<Self> {
        self.tools.ptxas = Some(installed_ptxas(store)?);
        Ok(self)
    }

    pub fn stages(&self, quick: bool) -> Vec<Stage> {
        let is_wanted = |stage: &Stage| match stage {
            Stage::Targets | Stage::Signatures => true,
            Stage::Optimizer => !quick && self.tools.engine.optimises(),
            _ => !quick,
        };
        Stage::ALL.into_iter().filter(is_wanted).collect()
    }
}
