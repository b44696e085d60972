//! Matches a query word by word, in any order, against all that is said of an intrinsic.

use super::{
    query::{Kind, Query},
    ranking::{Field, Ranking, Reason, Tier},
    spelling::{is_type, parts, singular},
    vocabulary::{Vocabulary, Word},
};
use ptx_explorer_written as written;

/// Words of a question that say nothing of its answer.
const FILLER: &str = "a an the of for in on to from with and how do i is intrinsic intrinsics";

// What it costs for a term to match in each way. A field's cost is added.
const WHOLE: u8 = 0;
const SYNONYM: u8 = 1;
const START: u8 = 5;
const INSIDE: u8 = 7;
const SKIPPED: u8 = 8;
const NO_MATCH: u8 = u8::MAX;

/// What it costs for the terms not to stand side by side, as they were typed.
const SCATTERED: u32 = 1;

/// A shorter term is looked for only at the start of a name's parts.
const SHORTEST_FRAGMENT: usize = 3;

fn field_cost(field: Field) -> u8 {
    match field {
        Field::Name => 0,
        Field::Subject => 1,
        Field::Family | Field::Opcode => 2,
        Field::Description => 4,
    }
}

/// For each intrinsic, how well one term matches it, and where.
struct Matches(Vec<(u8, Field)>);

impl Matches {
    fn new(vocabulary: &Vocabulary, term: &str, deepest: Field, intrinsics: usize) -> Self {
        let mut matches = Self(vec![(NO_MATCH, Field::Name); intrinsics]);
        let long = term.len() >= SHORTEST_FRAGMENT;
        for word in vocabulary.forms_of(term) {
            matches.add(word, deepest, |field| WHOLE + field_cost(field));
        }
        for word in vocabulary.starting_with(term) {
            let deepest = if long { deepest } else { Field::Name };
            matches.add(word, deepest, |field| START + field_cost(field));
        }
        let synonyms = [term, singular(term)].into_iter().flat_map(written::synonyms);
        for word in synonyms.filter_map(|synonym| vocabulary.word(parts(synonym).last()?)) {
            // In prose, `f` or `d` is no type.
            let deepest = if is_type(&word.text) { deepest } else { Field::Name };
            matches.add(word, deepest, |field| SYNONYM + field_cost(field));
        }
        if long && !vocabulary.has(term) {
            let in_names = vocabulary.words().iter().filter(|word| word.field == Field::Name);
            for word in in_names.filter(|word| word.text.contains(term)) {
                matches.add(word, Field::Name, |_| INSIDE);
            }
        }
        matches
    }

    fn add(&mut self, word: &Word, deepest: Field, cost: impl Fn(Field) -> u8) {
        if word.field > deepest {
            return;
        }
        for &(index, field) in word.uses.iter().filter(|(_, field)| *field <= deepest) {
            let kept = &mut self.0[index as usize];
            *kept = (*kept).min((cost(field), field));
        }
    }
}

fn match_terms(
    vocabulary: &Vocabulary,
    query: &Query,
    deepest: Field,
    count: usize,
) -> Vec<Matches> {
    let terms = query.terms();
    let mut all: Vec<_> =
        terms.iter().map(|term| Matches::new(vocabulary, term, deepest, count)).collect();
    // "lane id" is `laneid`, and "tensor core" is a keyword as a whole.
    for (at, pair) in terms.windows(2).enumerate() {
        for word in vocabulary.forms_of(&pair.concat()) {
            for matches in &mut all[at..at + 2] {
                matches.add(word, deepest.min(Field::Family), |_| WHOLE);
            }
        }
    }
    let is_filler = |term: &str| FILLER.split(' ').any(|filler| filler == term);
    if !query.is_compound() && !terms.iter().all(|term| is_filler(term)) {
        for (matches, _) in all.iter_mut().zip(&terms).filter(|(_, term)| is_filler(term)) {
            let absent = matches.0.iter_mut().filter(|(cost, _)| *cost >= START);
            absent.for_each(|kept| *kept = (SKIPPED, Field::Name));
        }
    }
    all
}

/// The intrinsics that every term matches, in a field no less telling than `deepest`.
pub fn offer(vocabulary: &Vocabulary, query: &Query, deepest: Field, ranking: &mut Ranking) {
    let all = match_terms(vocabulary, query, deepest, ranking.intrinsics());
    let Some(first) = all.first() else { return };
    for index in (0..first.0.len()).filter(|&index| first.0[index].0 != NO_MATCH) {
        let add = |(total, deepest): (u32, Field), matches: &Matches| match matches.0[index] {
            (NO_MATCH, _) => None,
            (cost, field) => Some((total + u32::from(cost), deepest.max(field))),
        };
        if let Some((cost, field)) = all.iter().try_fold((0, Field::Name), add) {
            let together = all.len() == 1 || vocabulary.has_phrase(index, field, &query.key);
            let cost = cost + if together { 0 } else { SCATTERED };
            let tier = if cost == 0 && field == Field::Name { Tier::InName } else { Tier::Words };
            ranking.offer(index, tier, cost, Reason::Word(field));
        }
    }
}

/// The intrinsics that most terms match: more than half of some words, or a name's first part
/// and as many more as may be.
pub fn offer_nearest(vocabulary: &Vocabulary, query: &Query, ranking: &mut Ranking) {
    let all = match_terms(vocabulary, query, Field::Description, ranking.intrinsics());
    let Some(first) = all.first() else { return };
    let is_name = query.kind == Kind::Name || query.is_compound();
    let mut found = Vec::new();
    for (index, &(head, _)) in first.0.iter().enumerate() {
        let costs = || all.iter().map(|matches| matches.0[index].0).filter(|&cost| cost < START);
        let matched = costs().count();
        if if is_name { head <= field_cost(Field::Family) } else { 2 * matched > all.len() } {
            found.push((index, matched, costs().map(u32::from).sum()));
        }
    }
    let most = found.iter().map(|&(_, matched, _)| matched).max();
    for (index, _, cost) in found.into_iter().filter(|&(_, matched, _)| Some(matched) == most) {
        ranking.offer(index, Tier::Nearest, cost, Reason::Word(first.0[index].1));
    }
}
