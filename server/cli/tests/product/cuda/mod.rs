//! CUDA C++, on the command line and through the route. A compile takes a second or more, so each
//! test asks much of few.

mod confinement;
mod diagnostics;
mod programs;
mod route;

use crate::binary::{Ran, command, feed, store_with};
use ptx_explorer_install::Tool;
use serde_json::Value;
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// An author's files. Commands run in their folder.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        store_with(Tool::Cuda);
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text.as_bytes()));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn feed(&self, arguments: &str, input: &str) -> Ran {
        feed(command(arguments).current_dir(&self.0), input.as_bytes())
    }

    fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }
}

/// `severity line:column`, and the author's nearest place if the diagnostic has one.
fn places(answer: &Value) -> Vec<String> {
    let place = |one: &Value| {
        let (severity, source) = (one["severity"].as_str().unwrap(), &one["source"]);
        let nearest = source["file"].as_str();
        let nearest =
            nearest.map(|file| format!(" {file}:{}:{}", source["line"], source["column"]));
        format!("{severity} {}:{}{}", one["line"], one["column"], nearest.unwrap_or_default())
    };
    answer["diagnostics"].as_array().unwrap().iter().map(place).collect()
}
