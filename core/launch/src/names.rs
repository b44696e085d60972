//! The names that a kernel goes by, and which kernel a launch means.

use crate::LaunchError;
use ptx_explorer_catalog::names::{demangled, qualified};

/// A message has at most so many characters of a name.
const SHOWN_CHARACTERS: usize = 100;
const LISTED_KERNELS: usize = 12;

/// From the most exact to the least: the symbol, `void ns::k<4>(float*)`, the same without `void`,
/// `ns::k<4>`, `ns::k` and `k`.
struct Spellings([String; 6]);

impl Spellings {
    fn of(symbol: &str) -> Self {
        let (signature, instance) = (demangled(symbol), qualified(symbol));
        let call = signature.strip_prefix("void ").unwrap_or(&signature).to_owned();
        let template = instance.split('<').next().unwrap_or_default().to_owned();
        let bare = template.rsplit("::").next().unwrap_or_default().to_owned();
        Self([symbol.into(), signature, call, instance, template, bare])
    }

    /// The shortest qualified one that none of the `others` has.
    fn distinct<'s>(&self, others: impl Iterator<Item = &'s Self> + Clone) -> &str {
        let is_own = |at: &usize| others.clone().all(|other| !other.0.contains(&self.0[*at]));
        &self.0[[4, 3, 2].into_iter().find(is_own).unwrap_or(0)]
    }
}

/// Without its middle, if it is long.
pub(crate) fn clipped(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= SHOWN_CHARACTERS {
        return text.into();
    }
    let half = SHOWN_CHARACTERS / 2;
    characters[..half].iter().chain(&['…']).chain(&characters[characters.len() - half..]).collect()
}

/// What a message calls a kernel: demangled, and without template arguments that are long.
pub fn short_name(symbol: &str) -> String {
    let name = qualified(symbol);
    match name.split_once('<') {
        Some((template, _)) if name.len() > SHOWN_CHARACTERS => clipped(template) + "<…>",
        _ => clipped(&name),
    }
}

fn title(all: &[Spellings], at: usize) -> String {
    clipped(all[at].distinct(all[..at].iter().chain(&all[at + 1..])))
}

fn listed(all: &[Spellings], which: &[usize]) -> String {
    let titles: Vec<_> = which.iter().take(LISTED_KERNELS).map(|&at| title(all, at)).collect();
    titles.join(", ") + if which.len() > LISTED_KERNELS { ", …" } else { "" }
}

/// The kernels that have this name as their most exact spelling. Spaces do not count.
fn named(all: &[Spellings], name: &str) -> Vec<usize> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| !c.is_whitespace())
    }
    let having = |spelling: usize| -> Vec<usize> {
        (0..all.len()).filter(|&at| letters(&all[at].0[spelling]).eq(letters(name))).collect()
    };
    (0..6).map(having).find(|found| !found.is_empty()).unwrap_or_default()
}

/// Of a module's kernels, each with its symbol. There is at least one.
pub(crate) fn choose<K>(
    name: Option<&str>,
    mut kernels: Vec<(String, K)>,
) -> Result<K, LaunchError> {
    if let Some(at) = kernels.iter().position(|(symbol, _)| Some(symbol.as_str()) == name) {
        return Ok(kernels.swap_remove(at).1);
    }
    let all: Vec<_> = kernels.iter().map(|(symbol, _)| Spellings::of(symbol)).collect();
    let every: Vec<_> = (0..all.len()).collect();
    let found = name.map_or_else(|| every.clone(), |name| named(&all, name));
    Err(LaunchError(match (name.map(clipped), &found[..]) {
        (_, &[at]) => return Ok(kernels.swap_remove(at).1),
        (None, _) => {
            format!("`kernel` must name one of the module's kernels: {}", listed(&all, &every))
        }
        (Some(name), []) => {
            format!("the module has no kernel `{name}`; it has {}", listed(&all, &every))
        }
        (Some(name), _) => {
            format!("{} kernels are named `{name}`: {}", found.len(), listed(&all, &found))
        }
    }))
}
