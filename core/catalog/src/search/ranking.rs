//! Keeps each intrinsic's best match, and puts them in order.

use super::plainness::Orders;

/// The kinds of match, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// A pasted instruction.
    Line,
    Name,
    Alias,
    /// The same opcode, but for defaults and order.
    Opcode,
    /// A name with an overload suffix that it does not take.
    Suffixed,
    /// What does the job of a name from another release.
    Successor,
    /// The first parts of a name.
    NameParts,
    /// Some of an opcode's modifiers.
    Modifiers,
    /// The start of a name, ending within a part.
    NameStart,
    AliasStart,
    /// An alias, or its start, without its underscores or namespace.
    LooseAlias,
    Misspelt,
    /// Whole parts from within a name, side by side.
    InName,
    Words,
    Nearest,
}

/// Where a word stands, most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    /// Said of its family, and again in its own opcode or description.
    Subject,
    /// The title or keywords of its family, or of that family's group.
    Family,
    Opcode,
    Description,
}

#[derive(Debug, Clone, Copy)]
pub enum Reason<'a> {
    /// The least direct field that the query needed.
    Word(Field),
    /// With the constants that it passes.
    Alias(&'a str, &'static [(String, String)]),
    Opcode(&'a str),
}

pub const BY_NAME: Reason = Reason::Word(Field::Name);

#[derive(Clone, Copy)]
struct Match<'a> {
    tier: Tier,
    cost: u32,
    reason: Reason<'a>,
}

pub struct Ranking<'a> {
    matches: Vec<Option<Match<'a>>>,
    best: Option<Tier>,
    note: Option<(Tier, String)>,
}

impl<'a> Ranking<'a> {
    pub fn new(intrinsics: usize) -> Self {
        Self { matches: vec![None; intrinsics], best: None, note: None }
    }

    /// Within a tier, the lower cost comes first.
    pub fn offer(&mut self, index: usize, tier: Tier, cost: u32, reason: Reason<'a>) {
        let kept = &mut self.matches[index];
        if kept.is_none_or(|kept| (tier, cost) < (kept.tier, kept.cost)) {
            *kept = Some(Match { tier, cost, reason });
        }
        self.best = Some(self.best.map_or(tier, |best| best.min(tier)));
    }

    /// A note, which is shown unless something matches in a better tier.
    pub fn remark(&mut self, tier: Tier, note: impl FnOnce() -> String) {
        if self.note.as_ref().is_none_or(|(kept, _)| tier < *kept) {
            self.note = Some((tier, note()));
        }
    }

    pub fn overrule_note(&mut self, note: String) {
        self.note = Some((Tier::Line, note));
    }

    /// Whether the note says that the hits are not what was asked for.
    pub fn is_overruled(&self) -> bool {
        matches!(self.note, Some((Tier::Line, _)))
    }

    pub fn intrinsics(&self) -> usize {
        self.matches.len()
    }

    pub fn best(&self) -> Option<Tier> {
        self.best
    }

    /// A note alone is an answer too.
    pub fn is_empty(&self) -> bool {
        self.best.is_none() && self.note.is_none()
    }

    pub fn finish(self, orders: &Orders) -> (Vec<(usize, Reason<'a>)>, Option<String>) {
        let mut keys = Vec::new();
        for (index, found) in self.matches.iter().enumerate() {
            if let Some(Match { tier, cost, .. }) = *found {
                let order = if tier == Tier::Words { &orders.by_family } else { &orders.plainest };
                let rank = (tier as u128) << 96 | u128::from(cost) << 64;
                keys.push(rank | u128::from(order[index]) << 32 | index as u128);
            }
        }
        keys.sort_unstable();
        let indices = keys.into_iter().map(|key| key as u32 as usize);
        let found = indices.filter_map(|index| Some((index, self.matches[index]?.reason)));
        let note = self.note.filter(|(tier, _)| self.best.is_none_or(|best| *tier <= best));
        (found.collect(), note.map(|(_, note)| note))
    }
}
