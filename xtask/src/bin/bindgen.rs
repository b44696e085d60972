//! The `wasm-bindgen` program as wasm-pack calls it for the page. It drives the same library as
//! the published program, which takes minutes longer to build for the sake of its test runner.

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains("--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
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
