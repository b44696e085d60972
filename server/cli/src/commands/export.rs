//! `export`

use crate::{args::Global, output::Outcome};
use ptx_explorer_http::site::{NO_PAGE, Site, inflate};
use ptx_explorer_jobs::failure::{Failure, Result};
use std::{fs, path::PathBuf};

#[derive(clap::Args)]
pub struct Export {
    /// Made if it is missing. The site's files replace those of the same names; others stay.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Take the page from this folder, not the embedded one
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

impl Export {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let mut site = Site::new(self.site.as_deref())?;
        if !site.has_page() {
            return Err(Failure::machine(NO_PAGE));
        }
        site.add_offline_script()?;
        for (path, source) in &site.0 {
            let (file, gzip) = (self.folder.join(path), source.gzip()?);
            let made = file.parent().map_or(Ok(()), fs::create_dir_all);
            made.and_then(|()| fs::write(&file, inflate(&gzip)))
                .map_err(|cause| Failure::file(&file, cause))?;
        }
        let (folder, files): (_, Vec<_>) =
            (self.folder.display().to_string(), site.0.keys().collect());
        global.print(&serde_json::json!({ "folder": folder, "files": files }), || {
            format!("Wrote {} files to {folder}. Any static file host can serve them, under any path.\n", files.len())
        })?;
        Ok(Outcome::Fine)
    }
}
