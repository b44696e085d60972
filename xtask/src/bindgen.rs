//! The `wasm-bindgen` program that wasm-pack calls, which is xtask under that name. It drives the
//! same library as the published program, whose test runner takes minutes to build.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace::Workspace;

const NAME: &str = "wasm-bindgen";

/// Puts the program into a folder, and gives that.
pub fn install(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.target.join("tools");
    fs::create_dir_all(&folder)?;
    fs::copy(env::current_exe()?, folder.join(NAME).with_extension(env::consts::EXE_EXTENSION))?;
    Ok(folder)
}

pub fn is_this_program() -> bool {
    env::current_exe().is_ok_and(|path| path.file_stem().is_some_and(|stem| stem == NAME))
}

pub fn run() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains("--version") {
        println!("{NAME} {}", wasm_bindgen_shared::version());
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.web(arguments.value_from_str::<_, String>("--target")? == "web")?;
    bindgen.out_name(&arguments.value_from_str::<_, String>("--out-name")?);
    bindgen.typescript(!arguments.contains("--no-typescript"));
    bindgen.debug(arguments.contains("--debug")).omit_default_module_path(false);
    let folder: String = arguments.value_from_str("--out-dir")?;
    let module: String = arguments.free_from_str().context("which module?")?;
    if let [unknown, ..] = &arguments.finish()[..] {
        bail!("this build of wasm-bindgen does not take `{}`", unknown.display());
    }
    bindgen.input_path(module).generate(folder)
}
