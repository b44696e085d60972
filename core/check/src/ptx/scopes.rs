//! The names that are in sight at one place of a module.

use super::symbol::Symbol;
use std::collections::HashMap;

/// A name is compared with others only if it is no longer than this.
const LONGEST_GUESSED: usize = 200;

/// One name, or with a count the numbered names of `%r<4>`.
#[derive(Clone)]
pub struct Declared<'a> {
    pub name: &'a str,
    /// The number, and its text.
    pub count: Option<(u64, &'a str)>,
    pub symbol: Symbol<'a>,
}

#[derive(Default)]
struct Scope<'a> {
    /// Its `{`.
    brace: &'a str,
    names: HashMap<&'a str, Declared<'a>>,
    ranges: HashMap<&'a str, Declared<'a>>,
    /// For each stem, the single name that has the least number after it.
    least: HashMap<&'a str, (u64, &'a str)>,
}

/// The module's own is outermost, and is never closed.
pub struct Scopes<'a> {
    module: Scope<'a>,
    inner: Vec<Scope<'a>>,
}

/// `%r` and 12 for `%r12`. ptxas takes all the digits, so `x1<4>` declares nothing that can be named.
pub fn numbered(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}

/// The one of `known` that `word` is a slip for.
pub fn nearest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let most = (word.len() / 3).min(2);
    let is_close =
        |other: &&str| word.len() <= LONGEST_GUESSED && other.len().abs_diff(word.len()) <= most;
    let ranked =
        known.into_iter().filter(is_close).map(|one| (strsim::osa_distance(word, one), one));
    ranked.min().filter(|(slips, _)| (1..=most).contains(slips)).map(|(_, one)| one)
}

impl<'a> Scope<'a> {
    fn find(&self, name: &str) -> Option<&Declared<'a>> {
        let single = self.names.get(name);
        let of_range = || {
            let (stem, number) = numbered(name)?;
            self.ranges.get(stem).filter(|range| range.count.is_some_and(|count| number < count.0))
        };
        single.filter(|one| !matches!(one.symbol, Symbol::Label)).or_else(of_range).or(single)
    }
}

impl<'a> Scopes<'a> {
    pub fn new() -> Self {
        Self { module: Scope::default(), inner: Vec::new() }
    }

    fn outwards(&self) -> impl Iterator<Item = &Scope<'a>> {
        self.inner.iter().rev().chain([&self.module])
    }

    fn innermost(&self) -> &Scope<'a> {
        self.inner.last().unwrap_or(&self.module)
    }

    pub fn depth(&self) -> usize {
        self.inner.len()
    }

    /// The `{` of the innermost.
    pub fn brace(&self) -> &'a str {
        self.innermost().brace
    }

    pub fn open(&mut self, brace: &'a str) {
        self.inner.push(Scope { brace, ..Scope::default() });
    }

    pub fn close(&mut self) {
        self.inner.pop();
    }

    pub fn find(&self, name: &str) -> Option<&Symbol<'a>> {
        self.outwards().find_map(|scope| scope.find(name)).map(|found| &found.symbol)
    }

    /// The innermost range that has this stem, however short it is.
    pub fn range(&self, stem: &str) -> Option<&Declared<'a>> {
        self.outwards().find_map(|scope| scope.ranges.get(stem))
    }

    /// What the innermost scope has already of that name. A label may share one with a range.
    pub fn clash(&self, new: &Declared<'a>) -> Option<&Declared<'a>> {
        let scope = self.innermost();
        match (new.count, &new.symbol) {
            (Some((count, _)), _) => scope.ranges.get(new.name).or_else(|| {
                scope.names.get(scope.least.get(new.name).filter(|least| least.0 < count)?.1)
            }),
            (None, Symbol::Variable(_)) => scope.find(new.name),
            (None, _) => scope.names.get(new.name),
        }
    }

    /// It takes the place of one of the same name.
    pub fn insert(&mut self, new: Declared<'a>) {
        let scope = self.inner.last_mut().unwrap_or(&mut self.module);
        if new.count.is_some() {
            scope.ranges.insert(new.name, new);
            return;
        }
        if let (Some((stem, number)), Symbol::Variable(_)) = (numbered(new.name), &new.symbol) {
            let least = scope.least.entry(stem).or_insert((number, new.name));
            *least = (number, new.name).min(*least);
        }
        scope.names.insert(new.name, new);
    }

    /// A name in sight that `word` is a slip for, of a symbol that `fits`.
    pub fn near(&self, word: &str, fits: impl Fn(&Symbol<'a>) -> bool) -> Option<String> {
        let names = self.outwards().flat_map(|scope| scope.names.values());
        let single = nearest(word, names.filter(|one| fits(&one.symbol)).map(|one| one.name));
        single.map(str::to_owned).or_else(|| {
            let (_, number) = numbered(word)?;
            let ranges = self.outwards().flat_map(|scope| scope.ranges.values());
            let long_enough = ranges.filter(|one| one.count.is_some_and(|count| number < count.0));
            let names: Vec<_> = long_enough
                .filter(|one| fits(&one.symbol))
                .map(|one| format!("{}{number}", one.name))
                .collect();
            nearest(word, names.iter().map(String::as_str)).map(str::to_owned)
        })
    }
}
