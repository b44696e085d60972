//! `--public-url`, for the commands that print a link.

use super::address;
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::{
    limits::{ADDRESS_CHARACTERS, COMMENT_CHARACTERS},
    link::{Link, View},
};
use url::Url;

/// Where `serve` is unless it is told otherwise.
const LOCAL_PAGE: &str = "http://127.0.0.1:7890/";

#[derive(clap::Args)]
pub struct PageArgs {
    /// Where colleagues reach the page, for the link
    #[arg(long, value_name = "URL", env = "PTX_EXPLORER_PUBLIC_URL", value_parser = address::base_url)]
    public_url: Option<Url>,
}

impl PageArgs {
    pub fn page(&self) -> &str {
        self.public_url.as_ref().map_or(LOCAL_PAGE, Url::as_str)
    }

    /// The link's fragment, if a reader would open it.
    pub fn seal(&self, link: &Link) -> Result<String> {
        let fragment = link.sealed();
        if let Some(problem) = Link::parse(&fragment).1.first() {
            return Err(Failure::new(
                Kind::TooLarge,
                format!("no reader would open it. {problem}"),
            ));
        }
        if self.public_url.is_none() {
            eprintln!(
                "note: without --public-url or PTX_EXPLORER_PUBLIC_URL, a colleague needs `ptx-explorer link open` for this link"
            );
        }
        Ok(fragment)
    }

    /// Says on standard error if the link, or the Markdown that ends with it, cannot be passed on.
    pub fn warn_if_long(&self, link: &Link, fragment: &str, markdown: Option<&str>) {
        let length = self.page().len() + fragment.len();
        let whole = markdown.map_or(0, |text| text.chars().count());
        let (what, length, limit, taker) = match length {
            _ if length > ADDRESS_CHARACTERS => {
                ("link", length, ADDRESS_CHARACTERS, "a browser, let alone a comment")
            }
            _ if length > COMMENT_CHARACTERS => {
                ("link", length, COMMENT_CHARACTERS, "a comment on GitHub")
            }
            _ if whole > COMMENT_CHARACTERS => {
                ("Markdown", whole, COMMENT_CHARACTERS, "a comment on GitHub")
            }
            _ => return,
        };
        let less = match link.view {
            View::Workbench | View::Lab => "cut the module down, or do without --record",
            _ => "give fewer names or folders",
        };
        eprintln!(
            "warning: the {what} has {length} characters, which is too long for {taker} (at most {limit})\n\
             help: {less}. Or attach it as a file, which `ptx-explorer link open - < FILE` opens. \
             On a server that colleagues reach, Share makes a short link."
        );
    }
}
