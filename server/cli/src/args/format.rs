//! `--format`, of the commands that give diagnostics.

use ptx_explorer_check::render::{self, Listing};
use ptx_explorer_source::Code;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For people
    Text,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0
    Sarif,
}

impl Format {
    /// `codes` are those that the command can give.
    pub fn render(
        self,
        listings: &[Listing<'_>],
        codes: &[Code],
        for_people: impl FnOnce() -> String,
    ) -> String {
        match self {
            Self::Text => for_people(),
            Self::Github => listings.iter().map(render::for_github).collect(),
            Self::Sarif => {
                format!("{:#}\n", render::sarif(listings, codes, env!("CARGO_PKG_VERSION")))
            }
        }
    }
}
