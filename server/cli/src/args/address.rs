//! Reads the URLs that flags name.

use url::Url;

fn web_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.filter(|url| url.username().is_empty() && url.password().is_none());
    url.ok_or_else(|| "write it as https://ptx.example.org/".into())
}

/// A folder's URL, to which a path or a fragment can be added.
pub fn base_url(text: &str) -> Result<Url, String> {
    let mut url = web_url(text)?;
    let folder = url.path().trim_end_matches("/index.html").trim_end_matches('/').to_owned();
    url.set_path(&(folder + "/"));
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}

/// As a browser writes it in `Origin`.
pub fn origin(text: &str) -> Result<String, String> {
    web_url(text).map(|url| url.origin().ascii_serialization())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_read_as_people_paste_it() {
        for text in [
            "https://A.example/x",
            "https://a.example:443/x/index.html?q#v=1",
            " https://a.example/x/ ",
        ] {
            assert_eq!(base_url(text).unwrap().as_str(), "https://a.example/x/");
            assert_eq!(origin(text).unwrap(), "https://a.example");
        }
        for text in ["", "*", "a.example", "file:///x", "javascript:1", "https://me:word@a.example"]
        {
            assert!(base_url(text).is_err() && origin(text).is_err(), "{text}");
        }
    }
}
