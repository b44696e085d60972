//! `link`

mod cuda;
mod decode;
mod make;
mod resolve;

use super::serve::Serve;
use crate::{
    args::{Global, LinksArgs},
    input,
    output::Outcome,
};
use ptx_explorer_jobs::failure::Result;
use std::{io, path::PathBuf};

#[derive(clap::Subcommand)]
pub enum Link {
    /// Print the link to an intrinsic, a module, a diff or a lesson
    Make(Box<make::Make>),
    /// Say what a link holds
    Decode(decode::Decode),
    /// Serve the page, and open a link on it in a browser, whatever host it names
    Open {
        /// With any host, or a short link; `-` is standard input
        link: String,
        /// Only print the address
        #[arg(long)]
        no_browser: bool,
        #[command(flatten)]
        serve: Box<Serve>,
    },
    /// Print this machine's short links as JSON Lines
    Export {
        #[command(flatten)]
        links: LinksArgs,
    },
    /// Add short links that `link export` printed
    Import {
        /// `-` is standard input
        file: PathBuf,
        #[command(flatten)]
        links: LinksArgs,
    },
}

impl Link {
    pub fn run(self, global: Global) -> Result<Outcome> {
        match self {
            Self::Make(make) => make.run(global),
            Self::Decode(decode) => decode.run(global),
            Self::Open { link, no_browser, serve } => {
                let fragment = resolve::fragment(&link, &serve.links, global)?;
                serve.open(global, &fragment, !no_browser)
            }
            Self::Export { links } => {
                let count = links.open()?.export(io::BufWriter::new(io::stdout().lock()))?;
                eprintln!("Exported {count} links.");
                Ok(Outcome::Fine)
            }
            Self::Import { file, links } => {
                let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(input::open(&file)?);
                let imported = links
                    .open()?
                    .import(io::BufReader::new(text))
                    .map_err(|failure| failure.in_file(&file))?;
                global.print(&imported, || {
                    let left_out = imported.problems.iter().map(|why| format!("Left out {why}\n"));
                    let (added, known) = (imported.added, imported.known);
                    left_out.collect::<String>()
                        + &format!("Added {added} links; {known} were here already.\n")
                })?;
                Ok(Outcome::fine_if(imported.problems.is_empty()))
            }
        }
    }
}
