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

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=lessons");
    println!("cargo::rerun-if-changed=glossary.toml");
    let mut folders = fs::read_dir("lessons")?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    folders.sort();
    let mut lessons = Vec::new();
    for folder in folders {
        let mut lesson = toml_file(&folder.join("lesson.toml"))?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        lesson["id"] = name.split_once('-').ok_or("a lesson's folder is named NN-id")?.1.into();
        lesson["kernel"] = fs::read_to_string(folder.join("kernel.ll"))?.into();
        lesson["launch"] = fs::read_to_string(folder.join("launch.json"))?.into();
        lessons.push(lesson);
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let heading = |lesson: &Value| {
        let [id, title] = ["id", "title"].map(|key| lesson[key].as_str().unwrap_or_default());
        format!("Heading {{ id: {id:?}, title: {title:?} }},")
    };
    let headings: String = lessons.iter().map(heading).collect();
    fs::write(out.join("contents.rs"), format!("[{headings}]"))?;
    let course = json!({ "lessons": lessons, "glossary": toml_file(Path::new("glossary.toml"))? });
    Ok(fs::write(out.join("course.json"), course.to_string())?)
}
