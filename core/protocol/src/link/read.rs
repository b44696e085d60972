//! Reads a fragment.

use super::{
    Link, LinkProblem, MAX_FIELDS, VERSION, View,
    escape::unescape,
    key::{Field, Key},
    packed::{PACKED, unpack},
    quoted,
    write::{SUM, Sum},
};
use ptx_explorer_measured::PREFIX;
use serde::{Deserialize, Deserializer};

fn switch(value: &str) -> Option<bool> {
    match value {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    }
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split('&').filter(|field| !field.is_empty())
}

fn pair(field: &str) -> Option<(String, String)> {
    let (key, value) = field.split_once('=')?;
    Some((unescape(key)?, unescape(value)?))
}

#[derive(Default)]
struct Reader {
    link: Link,
    version: Option<u32>,
    problems: Vec<LinkProblem>,
    count: usize,
}

impl Reader {
    fn field(&mut self, field: &str) {
        self.count += 1;
        if self.count > MAX_FIELDS {
            return;
        }
        match pair(field).and_then(|(key, value)| self.read(key, value)) {
            Some(true) => {}
            Some(false) => self.problems.push(LinkProblem::Unknown(quoted(field))),
            None => self.problems.push(LinkProblem::Unreadable(quoted(field))),
        }
    }

    /// Whether the key is known; `None` where its value cannot be read.
    fn read(&mut self, key: String, value: String) -> Option<bool> {
        let link = &mut self.link;
        let word = || (!value.is_empty()).then(|| value.clone());
        match Key::from(&*key) {
            Key::Version => self.version = Some(value.parse().ok().filter(|&version| version > 0)?),
            Key::View => match View::WORDS.into_iter().find(|&(_, word)| word == value) {
                Some((view, _)) => link.view = view,
                None => return Some(false),
            },
            Key::History => link.history = switch(&value)?,
            Key::AsAsm => link.as_asm = switch(&value)?,
            Key::Sass => link.sass = switch(&value)?,
            Key::From => link.from = Some(value.parse().ok()?),
            Key::To => link.to = Some(value.parse().ok()?),
            Key::Names => {
                link.names =
                    value.split(',').filter(|name| !name.is_empty()).map(str::to_owned).collect()
            }
            Key::Unread => {
                link.unread =
                    value.split(',').map(|line| line.parse().ok()).collect::<Option<_>>()?
            }
            Key::Uses => link.uses = value,
            Key::Within => link.within = Some(word()?),
            Key::Llvm => link.llvm = Some(value.parse().ok()?),
            Key::Sm => link.sm = Some(value.parse().ok()?),
            Key::Ptx => link.ptx = Some(value.parse().ok()?),
            Key::Name => link.name = Some(word()?.trim_start_matches(PREFIX).to_owned()),
            Key::Overload => link.overloads.push(word()?),
            Key::ShortPtr => link.short_ptr = switch(&value)?,
            Key::Query => link.query = value,
            Key::Family => link.family = Some(word()?),
            Key::Works => link.only_working = switch(&value)?,
            Key::Arg(operand) => link.set_arg(&operand, Some(value)),
            Key::Other(_) => {
                let field = Field::from(&*key);
                if field != Field::Exact && field.section().is_none() {
                    return Some(false);
                }
                link.fields.set(field, Some(value));
            }
        }
        Some(true)
    }
}

impl Link {
    /// Reads a fragment, with or without its `#`.
    pub fn parse(fragment: &str) -> (Self, Vec<LinkProblem>) {
        let (mut reader, mut sum) = (Reader::default(), Sum::default());
        let (mut stated, mut packed) = (None, None);
        for field in split(fragment.trim_start_matches('#')) {
            match field.split_once('=') {
                Some((SUM, value)) => {
                    stated = Some(value);
                    continue;
                }
                // There is one, and none within it, so that the limit on its size holds for the link.
                Some((PACKED, value)) if packed.is_none() => packed = Some(value),
                _ => reader.field(field),
            }
            sum.add(field);
        }
        if let Some(value) = packed {
            let (text, problem) = unpack(&unescape(value).unwrap_or_else(|| value.into()));
            let known = reader.problems.len();
            split(&text).take(MAX_FIELDS + 1).for_each(|field| reader.field(field));
            if let Some(problem) = problem {
                reader.problems.truncate(known);
                reader.problems.push(problem);
            }
        }
        let Reader { link, version, mut problems, count } = reader;
        problems.extend((count > MAX_FIELDS).then_some(LinkProblem::TooLong));
        let is_damaged = problems.iter().any(|problem| !matches!(problem, LinkProblem::Unknown(_)));
        match version {
            Some(newer) if newer > VERSION => problems.insert(0, LinkProblem::Newer(newer)),
            None if count > 0 || packed.is_some() => problems.insert(0, LinkProblem::Unversioned),
            _ if !is_damaged && stated.is_some_and(|stated| stated != sum.to_string()) => {
                problems.insert(0, LinkProblem::Altered);
            }
            _ => {}
        }
        (link, problems)
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::parse(&String::deserialize(deserializer)?).0)
    }
}
