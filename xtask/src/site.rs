//! Builds the page into `target/site`: all of `public/`, and under `pkg/` the WebAssembly modules
//! and the scripts of `app/editor/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::node::Node;
use crate::shell::Run;
use crate::wasm::WasmTools;
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub enum Profile {
    /// What is released: slow to build, and as small as it can be.
    Small,
    Quick,
}

/// Each file's place in the site, and where it comes from.
type Sources = BTreeMap<PathBuf, PathBuf>;

/// Each module's name in the site, and its crate's folder.
const MODULES: [(&str, &str); 2] = [("app", "app/page"), ("worker", "app/worker")];

fn module(
    tools: &WasmTools,
    target: &Path,
    (name, folder): (&str, &str),
    profile: Profile,
) -> Result<Sources> {
    let pkg = target.join(format!("{name}-pkg"));
    // wasm-bindgen names snippets by hash and never removes the old ones.
    if pkg.exists() {
        fs::remove_dir_all(&pkg).with_context(|| format!("removing {}", pkg.display()))?;
    }
    tools
        .command("wasm-pack")
        .args(["--log-level", "error", "build", folder])
        .args(["--target", "web", "--mode", "no-install"])
        .args(["--no-opt", "--no-pack", "--no-typescript"])
        .args(match profile {
            Profile::Small => ["--profile=wasm"],
            Profile::Quick => ["--profile=wasm-quick"],
        })
        .args(["--out-name", name, "--out-dir"])
        .arg(&pkg)
        .env("CARGO_TARGET_DIR", target)
        .run()?;
    let mut sources = files_in(&pkg, Path::new("pkg"))?;
    sources.remove(Path::new("pkg/.gitignore"));
    if let Profile::Small = profile {
        let shrunk = target.join("shrunk");
        fs::create_dir_all(&shrunk)?;
        for file in sources.values_mut().filter(|file| has_extension(file, "wasm")) {
            *file = shrink(tools, file, &shrunk)?;
        }
    }
    Ok(sources)
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own == extension)
}

fn scripts(workspace: &Workspace, web: &Node) -> Result<Sources> {
    let out = workspace.target.join("web");
    if out.exists() {
        fs::remove_dir_all(&out).with_context(|| format!("removing {}", out.display()))?;
    }
    let mut npm = web.command("npm");
    npm.args(["run", "--silent", "build", "--"])
        .arg(format!("--outdir={}", out.display()))
        .run()?;
    files_in(&out, Path::new("pkg/web"))
}

/// Puts a minified copy in the place of each style sheet, and of each module's script.
fn minify(web: &Node, sources: &mut Sources, out: &Path) -> Result<()> {
    let mut npm = web.command("npm");
    npm.args(["run", "--silent", "minify", "--"]).arg(format!("--outdir={}", out.display()));
    for (place, source) in sources {
        if place.starts_with("css")
            || place.parent() == Some("pkg".as_ref()) && has_extension(place, "js")
        {
            npm.arg(format!("{}={}", place.with_extension("").display(), source.display()));
            *source = out.join(place);
        }
    }
    npm.run()
}

pub fn build(workspace: &Workspace, profile: Profile) -> Result<PathBuf> {
    let (tools, web) = (WasmTools::get(workspace)?, Node::prepare(workspace, "app/editor")?);
    let mut sources = files_in(&workspace.root.join("public"), Path::new(""))?;
    sources.extend(scripts(workspace, &web)?);
    for each in MODULES {
        sources.extend(module(&tools, &workspace.target.join("wasm"), each, profile)?);
    }
    if let Profile::Small = profile {
        minify(&web, &mut sources, &workspace.target.join("minified"))?;
    }
    let site = workspace.target.join("site");
    mirror(&sources, &site).with_context(|| format!("writing {}", site.display()))?;
    Ok(site)
}

/// Runs wasm-opt, which is slow, unless it last ran on this same module.
fn shrink(tools: &WasmTools, module: &Path, folder: &Path) -> Result<PathBuf> {
    let stem = folder.join(module.file_stem().unwrap_or_default());
    let (last_input, output) = (stem.with_extension("in.wasm"), stem.with_extension("opt.wasm"));
    if !output.exists() || !same_contents(module, &last_input)? {
        // Emptied first, so that an interrupted run is not taken for a finished one.
        fs::write(&last_input, [])?;
        let mut wasm_opt = tools.command("wasm-opt");
        wasm_opt.arg("-Oz");
        // These take most of the time, which only the first load repays.
        if stem.ends_with("app_bg") {
            wasm_opt.args(["--flatten", "--rereloop", "-Oz", "-Oz"]);
        }
        // Functions that are alike compress best when they are small, unmerged and side by side.
        wasm_opt.arg("--one-caller-inline-max-function-size=30");
        wasm_opt.args(["--skip-pass=merge-similar-functions", "--reorder-functions-by-name"]);
        wasm_opt.args(["--strip-debug", "--strip-producers"]);
        wasm_opt.arg(module).arg("-o").arg(&output).run()?;
        fs::copy(module, &last_input)?;
    }
    Ok(output)
}

fn files_in(folder: &Path, place: &Path) -> Result<Sources> {
    let mut files = Sources::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let relative = entry.path().strip_prefix(folder)?;
            files.insert(place.join(relative), entry.path().to_owned());
        }
    }
    Ok(files)
}

/// Makes `site` hold just these files. Those that are right already keep their time stamps, since a
/// new one would rebuild the server.
fn mirror(sources: &Sources, site: &Path) -> Result<()> {
    fs::create_dir_all(site)?;
    for entry in WalkDir::new(site).min_depth(1).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            if fs::read_dir(entry.path())?.next().is_none() {
                fs::remove_dir(entry.path())?;
            }
        } else if !sources.contains_key(entry.path().strip_prefix(site)?) {
            fs::remove_file(entry.path())?;
        }
    }
    for (place, source) in sources {
        let file = site.join(place);
        if !same_contents(source, &file)? {
            fs::create_dir_all(file.parent().unwrap_or(site))?;
            fs::write(&file, fs::read(source)?)?;
        }
    }
    Ok(())
}

fn same_contents(source: &Path, copy: &Path) -> Result<bool> {
    let wanted = fs::read(source).with_context(|| format!("reading {}", source.display()))?;
    Ok(fs::read(copy).is_ok_and(|found| found == wanted))
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn mirroring_touches_only_what_changed() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (public, site) = (folder.path().join("public"), folder.path().join("site"));
        fs::create_dir_all(public.join("old"))?;
        for name in ["same.css", "edited.html", "old/removed.svg"] {
            fs::write(public.join(name), name)?;
        }
        mirror(&files_in(&public, Path::new(""))?, &site)?;
        assert!(site.join("old/removed.svg").exists());

        let same = fs::File::options().write(true).open(site.join("same.css"))?;
        same.set_modified(SystemTime::UNIX_EPOCH)?;
        fs::write(public.join("edited.html"), "new")?;
        fs::remove_dir_all(public.join("old"))?;
        mirror(&files_in(&public, Path::new(""))?, &site)?;

        let modified = fs::metadata(site.join("same.css"))?.modified()?;
        assert_eq!(modified, SystemTime::UNIX_EPOCH);
        assert_eq!(fs::read_to_string(site.join("edited.html"))?, "new");
        assert!(!site.join("old").exists());
        Ok(())
    }
}
