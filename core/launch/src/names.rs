//! The names that a kernel goes by, and which kernel a launch means.

use crate::LaunchError;
use ptx_explorer_catalog::names::{demangled, qualified};
use std::collections::{HashMap, HashSet};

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

/// Those of a module's kernels, which are counted from 0.
pub(crate) struct Names {
    kernels: Vec<Spellings>,
    /// How many kernels have each spelling.
    owners: HashMap<String, usize>,
}

impl Names {
    pub fn new<'s>(symbols: impl Iterator<Item = &'s str>) -> Self {
        let (kernels, mut owners) = (Vec::from_iter(symbols.map(Spellings::of)), HashMap::new());
        for Spellings(own) in &kernels {
            for spelling in own.iter().collect::<HashSet<_>>() {
                *owners.entry(spelling.clone()).or_default() += 1;
            }
        }
        Self { kernels, owners }
    }

    /// The shortest qualified spelling that no other kernel has.
    fn distinct(&self, at: usize) -> &str {
        let [symbol, _, call, instance, template, _] = &self.kernels[at].0;
        [template, instance, call].into_iter().find(|it| self.owners[*it] == 1).unwrap_or(symbol)
    }

    /// What a new launch file calls the kernel.
    pub fn spelling(&self, at: usize) -> &str {
        Some(self.distinct(at))
            .filter(|it| it.len() <= SHOWN_CHARACTERS)
            .unwrap_or(&self.kernels[at].0[0])
    }

    /// What a list calls it. Names that were cut may look alike, so they are numbered.
    pub fn title(&self, at: usize) -> String {
        match self.distinct(at) {
            name if name.len() <= SHOWN_CHARACTERS => name.into(),
            name => format!("{} (kernel {})", clipped(name), at + 1),
        }
    }

    fn listed(&self, which: &[usize]) -> String {
        let titles: Vec<_> = which.iter().take(LISTED_KERNELS).map(|&at| self.title(at)).collect();
        titles.join(", ") + if which.len() > LISTED_KERNELS { ", …" } else { "" }
    }

    /// The kernels that have this name as their most exact spelling. Spaces do not count.
    fn named(&self, name: &str) -> Vec<usize> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| !c.is_whitespace())
        }
        let having = |spelling: usize| -> Vec<usize> {
            let has = |&at: &usize| letters(&self.kernels[at].0[spelling]).eq(letters(name));
            (0..self.kernels.len()).filter(has).collect()
        };
        (0..6).map(having).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The kernel that a launch with this `kernel` means.
    pub fn find(&self, name: Option<&str>) -> Result<usize, LaunchError> {
        let every: Vec<_> = (0..self.kernels.len()).collect();
        let found = name.map_or_else(|| every.clone(), |name| self.named(name));
        Err(LaunchError(match (name.map(clipped), &found[..]) {
            (_, &[at]) => return Ok(at),
            (None, _) => {
                format!("`kernel` must name one of the module's kernels: {}", self.listed(&every))
            }
            (Some(name), []) => {
                format!("the module has no kernel `{name}`; it has {}", self.listed(&every))
            }
            (Some(name), _) => {
                format!("{} kernels are named `{name}`: {}", found.len(), self.listed(&found))
            }
        }))
    }
}

/// Of a module's kernels, each with its symbol. There is at least one.
pub(crate) fn choose<K>(
    name: Option<&str>,
    mut kernels: Vec<(String, K)>,
) -> Result<K, LaunchError> {
    let symbols = kernels.iter().map(|(symbol, _)| symbol.as_str());
    // A symbol is found without demangling the others.
    let at = match symbols.clone().position(|symbol| Some(symbol) == name) {
        Some(at) => at,
        None => Names::new(symbols).find(name)?,
    };
    Ok(kernels.swap_remove(at).1)
}
