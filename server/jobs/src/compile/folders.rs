//! The folders that the preprocessor reads, and what the author calls the files in them.

use super::source::{Reach, Source};
use crate::{
    failure::{Failure, Result},
    limits::CUDA_SOURCE_BYTES,
};
use ptx_explorer_protocol::compile::TOOLCHAIN_PREFIX;
use ptx_explorer_source::without_mark;
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

pub struct Folders {
    pub own: Option<PathBuf>,
    own_name: PathBuf,
    /// Each with its name.
    includes: Vec<(PathBuf, PathBuf)>,
    /// The deepest first, and last the whole toolchain.
    toolchain: Vec<PathBuf>,
    pub is_remote: bool,
}

/// Without `.`, and without a `..` that follows a name.
fn tidy(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => {
                tidy.pop();
            }
            other => tidy.push(other),
        }
    }
    tidy.display().to_string()
}

impl Folders {
    /// `headers` are the folders under the toolchain's `prefix` that are searched.
    pub fn new(source: &Source<'_>, prefix: &Path, headers: &[PathBuf]) -> Result<Self> {
        let (own, includes) = match source.reach {
            Reach::Nothing => (None, &[][..]),
            Reach::Folders { own, includes } => (own, includes),
        };
        let real = |folder: &Path| {
            let real = Path::new(".").join(folder).join(".").canonicalize();
            real.map_err(|cause| Failure::usage(cause).in_file(folder))
        };
        let includes = includes.iter().map(|name| Ok((real(name)?, name.clone())));
        let mut toolchain = headers.to_vec();
        toolchain.sort_by_key(|folder| std::cmp::Reverse(folder.as_os_str().len()));
        toolchain.push(prefix.into());
        Ok(Self {
            own: own.map(real).transpose()?,
            own_name: own.map(Path::to_owned).unwrap_or_default(),
            includes: includes.collect::<Result<_>>()?,
            toolchain,
            is_remote: matches!(source.reach, Reach::Nothing),
        })
    }

    pub fn includes(&self) -> Vec<PathBuf> {
        self.includes.iter().map(|(real, _)| real.clone()).collect()
    }

    fn toolchain_name(&self, found: &Path) -> Option<String> {
        let rest = self.toolchain.iter().find_map(|folder| found.strip_prefix(folder).ok())?;
        Some(format!("{TOOLCHAIN_PREFIX}{}", rest.display()))
    }

    /// What the author calls a header that the preprocessor found at this path.
    pub fn name_of(&self, found: &str) -> String {
        let found = Path::new(found);
        self.toolchain_name(found).unwrap_or_else(|| {
            let mut includes = self.includes.iter();
            let named =
                includes.find_map(|(real, name)| Some(name.join(found.strip_prefix(real).ok()?)));
            match self.is_remote {
                true => found.display().to_string(),
                false => tidy(&named.unwrap_or_else(|| self.own_name.join(found))),
            }
        })
    }

    pub fn without_paths(&self, text: &str) -> String {
        let hide = |text: String, folder: &PathBuf| {
            text.replace(&format!("{}/", folder.display()), TOOLCHAIN_PREFIX)
        };
        self.toolchain.iter().fold(text.into(), hide)
    }

    /// Where a header really is, if that is under one of `folders`.
    fn under<'a>(
        &self,
        found: &str,
        mut folders: impl Iterator<Item = &'a PathBuf>,
    ) -> Option<PathBuf> {
        let path = self.own.as_deref().unwrap_or(Path::new("/")).join(found);
        path.canonicalize().ok().filter(|real| folders.any(|folder| real.starts_with(folder)))
    }

    pub fn may_read(&self, found: &str) -> bool {
        self.under(found, self.of_author().chain(&self.toolchain)).is_some()
    }

    fn of_author(&self) -> impl Iterator<Item = &PathBuf> {
        self.own.iter().chain(self.includes.iter().map(|(real, _)| real))
    }

    /// A source can write a marker itself, so its word is not taken for what may be read.
    pub fn text_of(&self, found: &str) -> Option<String> {
        let path = self.under(found, self.of_author())?;
        let file = path.metadata().ok()?;
        let bytes =
            (file.is_file() && file.len() <= CUDA_SOURCE_BYTES as u64).then(|| fs::read(path))?;
        Some(without_mark(&String::from_utf8_lossy(&bytes.ok()?)).into())
    }
}
