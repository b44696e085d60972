//! Finds plain IR and kernel properties. They are few, so plain matching of words does.

use super::Hit;
use ptx_explorer_measured::Release;
use ptx_explorer_written as written;

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase).collect()
}

#[derive(Debug, Clone)]
struct Entry {
    index: usize,
    name: Vec<String>,
    /// With those of the name.
    text: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Constructs(Vec<Entry>);

impl Constructs {
    pub fn new(release: &Release) -> Self {
        let entries =
            release.constructs().iter().zip(release.nvvm().len()..).map(|(one, index)| {
                let (name, family) = (one.name(), written::family(one.name()));
                let text =
                    format!("{name} {} {}", family.keywords.join(" "), written::describe(name));
                Entry { index, name: words(name), text: words(&text) }
            });
        Self(entries.collect())
    }

    /// Those whose name has every word of `query`, and then those whose description does. The last
    /// word may be unfinished.
    pub fn search(&self, query: &str) -> [Vec<Hit>; 2] {
        let mut query = words(query);
        query.retain(|word| word != "nvvm");
        let holds = |words: &[String]| {
            let has = |(at, wanted): (usize, &String)| {
                words
                    .iter()
                    .any(|word| word == wanted || at + 1 == query.len() && word.starts_with(wanted))
            };
            query.iter().enumerate().all(has)
        };
        let (named, described): (Vec<_>, Vec<_>) =
            self.0.iter().filter(|entry| holds(&entry.text)).partition(|entry| holds(&entry.name));
        let (whole, begun): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|entry| entry.name.last() == query.last());
        let named = [whole, begun].concat();
        let hits = |entries: Vec<&Entry>, via: Option<&str>| {
            entries
                .iter()
                .map(|entry| Hit { via: via.map(str::to_owned), ..Hit::new(entry.index) })
                .collect()
        };
        [hits(named, None), hits(described, Some("description"))]
    }
}
