//! The `wasm-bindgen` program that wasm-pack calls, which is xtask under that name. It drives the
//! same library as the published program, whose test runner takes minutes to build. Before
//! that, it cuts out of the page what is loaded on demand.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace::Workspace;

const NAME: &str = "wasm-bindgen";
/// The module that has split points. `app/page/src/parts.rs` lists them.
pub const SPLIT_MODULE: &str = "app";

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
    let name: String = arguments.value_from_str("--out-name")?;
    bindgen.out_name(&name);
    bindgen.typescript(!arguments.contains("--no-typescript"));
    bindgen.debug(arguments.contains("--debug")).omit_default_module_path(false);
    let folder: PathBuf = arguments.value_from_str("--out-dir")?;
    let mut module: PathBuf = arguments.free_from_str().context("which module?")?;
    if let [unknown, ..] = &arguments.finish()[..] {
        bail!("this build of wasm-bindgen does not take `{}`", unknown.display());
    }
    if name == SPLIT_MODULE {
        module = split(&module, &folder)?;
        // The parts import these, and call each other by the linker's names.
        bindgen.keep_lld_exports(true).demangle(false);
    }
    bindgen.input_path(module).generate(folder)
}

/// Writes each part and the script that loads them into `folder`. Gives the module that is left.
fn split(module: &Path, folder: &Path) -> Result<PathBuf> {
    let (whole, first) = (fs::read(module)?, module.with_extension("first.wasm"));
    let script = format!("./{SPLIT_MODULE}.js");
    let mut options = wasm_split_cli_support::Options::new(&whole);
    (options.output_dir, options.main_out_path) = (folder, &first);
    (options.main_module, options.link_name) = (&script, "./parts.js");
    wasm_split_cli_support::transform(options).map_err(|error| anyhow!("{error:#}"))?;
    Ok(first)
}
