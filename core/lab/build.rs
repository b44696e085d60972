//! Gathers the lessons' plain files into the JSON that the crate embeds, and lists their titles.

use serde_json::{Value, json};
use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

fn toml_file(path: &Path) -> Result<Value, Box<dyn Error>> {
    Ok(toml::from_str(&fs::read_to_string(path)?)
        .map_err(|error| format!("{}: {error}", path.display()))?)
}

/// The lesson with the kernel, the key lines and the edits of its twin, and any words that it has.
fn twin(lesson: &Value, folder: &Path) -> Result<Value, Box<dyn Error>> {
    let (mut twin, own) = (lesson.clone(), toml_file(&folder.join("twin.toml"))?);
    twin["kernel"] = fs::read_to_string(folder.join("kernel.cu"))?.into();
    for path in ["/text", "/lines", "/exercise/task", "/exercise/solution"] {
        if let Some((old, new)) = twin.pointer_mut(path).zip(own.pointer(path)) {
            *old = new.clone();
        }
    }
    for switch in twin["switches"].as_array_mut().into_iter().flatten() {
        let id = switch["id"].as_str().unwrap_or_default();
        let missing = || format!("{}: the twin lacks the switch `{id}`", folder.display());
        switch["edits"] = own["switches"].get(id).ok_or_else(missing)?.clone();
    }
    Ok(twin)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=glossary.toml");
    let mut folders = fs::read_dir("lessons")?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    folders.sort();
    let (mut lessons, mut twins) = (Vec::new(), Vec::new());
    for folder in folders {
        let mut lesson = toml_file(&folder.join("lesson.toml"))?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        lesson["id"] = name.split_once('-').ok_or("a lesson's folder is named NN-id")?.1.into();
        lesson["kernel"] = fs::read_to_string(folder.join("kernel.ll"))?.into();
        lesson["launch"] = fs::read_to_string(folder.join("launch.json"))?.into();
        if folder.join("twin.toml").exists() {
            twins.push(twin(&lesson, &folder)?);
        }
        lessons.push(lesson);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let heading = |lesson: &Value| {
        let [id, title] = ["id", "title"].map(|key| lesson[key].as_str().unwrap_or_default());
        let has_twin = twins.iter().any(|twin| twin["id"] == id);
        format!("Heading {{ id: {id:?}, title: {title:?}, has_twin: {has_twin} }},")
    };
    let headings: String = lessons.iter().map(heading).collect();
    fs::write(out.join("contents.rs"), format!("[{headings}]"))?;
    let glossary = toml_file(Path::new("glossary.toml"))?;
    let course = json!({ "lessons": lessons, "twins": twins, "glossary": glossary });
    Ok(fs::write(out.join("course.json"), course.to_string())?)
}
