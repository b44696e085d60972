//! Finds the fragment of a link that a command is given: long or short, with any host.

use crate::{
    args::{Global, LinksArgs},
    input,
};
use ptx_explorer_http::{
    limits::{IR_BYTES, LINK_BYTES, SENDING_TIME},
    short_links::name_of,
};
use ptx_explorer_install::Client;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_protocol::{api::ShortLink, link::Link};
use std::{error::Error, io::Read, path::Path};
use url::Url;

fn ask_its_server(url: Url) -> std::result::Result<ShortLink, Box<dyn Error>> {
    let mut body = Vec::new();
    let answer = Client::new(SENDING_TIME).get(url.as_str())?;
    answer.take(2 * LINK_BYTES as u64).read_to_end(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

/// Gives the fragment. A short link is looked up on this machine, and then on the server that it names.
pub fn fragment(text: &str, links: &LinksArgs, global: Global) -> Result<String> {
    let text = if text == "-" { input::read_text(Path::new("-"), IR_BYTES)? } else { text.into() };
    if let Some(fragment) = Link::fragment_in(&text) {
        return Ok(fragment);
    }
    let short = Url::parse(text.trim().trim_matches(['<', '>'])).ok().and_then(|url| {
        let name = url.path().rsplit_once("/s/")?.1.to_ascii_lowercase();
        Some((url.join(&format!("../api/links/{name}")).ok()?, name))
    });
    let no_link = "that is not a link of PTX Explorer: one has `#v=`, or is a server's `/s/NAME`";
    let (url, name) = short.ok_or_else(|| Failure::input(no_link))?;
    if let Some(fragment) = links.open()?.find(&name)? {
        return Ok(fragment);
    }
    if global.store()?.is_offline() {
        return Err(Failure::machine(
            "this short link is not on this machine, which is set to be offline",
        ));
    }
    let found = ask_its_server(url).map_err(|cause| {
        Failure::machine(format!("the short link's server did not give it: {cause}"))
    })?;
    if name_of(&found.link) != name {
        return Err(Failure::machine("the server gave a link that does not have this short name"));
    }
    Ok(found.link)
}
