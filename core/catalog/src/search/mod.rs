//! Finds intrinsics by what a person types or pastes: a name, PTX, CUDA, an error, or words.
//!
//! [`read`] picks out of the text what to look for. Each table then offers its matches to one
//! [`Ranking`], which keeps an intrinsic's best. Only when nothing matches are typos forgiven, and
//! after that near misses shown.

mod aliases;
mod constructs;
mod instructions;
pub(crate) mod limits;
mod modifiers;
mod names;
mod operands;
mod pasted;
mod plainness;
mod query;
mod ranking;
mod read;
mod results;
mod spelling;
mod templates;
mod typos;
mod vocabulary;
mod words;

pub use results::{Hit, Results};

use aliases::Aliases;
use constructs::Constructs;
use instructions::Instructions;
use names::Names;
use plainness::Orders;
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_written as written;
use query::{Kind, Query};
use ranking::{Field, Ranking, Reason, Tier};
use vocabulary::Vocabulary;

const NEAREST: &str = " These are nearest.";

/// Everything that searching one release needs.
#[derive(Debug, Clone)]
pub struct Index {
    llvm: ReleaseId,
    constructs: Constructs,
    names: Names,
    aliases: Aliases,
    instructions: Instructions,
    vocabulary: Vocabulary,
    families: Vec<&'static written::Family>,
    orders: Orders,
}

impl Index {
    pub fn new(release: &Release) -> Self {
        let families: Vec<_> =
            release.nvvm().iter().map(|intrinsic| written::family(intrinsic.name())).collect();
        let instructions = Instructions::new(release);
        Self {
            llvm: release.id,
            constructs: Constructs::new(release),
            names: Names::new(release),
            aliases: Aliases::new(release),
            vocabulary: Vocabulary::new(release, &families, &instructions),
            orders: Orders::new(release, &families),
            instructions,
            families,
        }
    }

    /// An empty query gives every intrinsic, in the order of their names.
    pub fn search(&self, text: &str) -> Results {
        let Some(query) = Query::read(text, &self.aliases, &self.instructions) else {
            let hits = (0..self.families.len()).map(Hit::new).collect();
            return Results { hits, note: None, is_exact: true };
        };
        let mut ranking = self.matches(&query);
        let is_exact =
            !ranking.is_overruled() && ranking.best().is_some_and(|best| best != Tier::Misspelt);
        if ranking.is_empty() {
            ranking = self.forgiving(&query).unwrap_or_else(|| self.near_misses(&query));
        }
        let (found, note) = ranking.finish(&self.orders);
        let hit = |(index, reason)| {
            let operands = if let Reason::Alias(_, operands) = reason { operands } else { &[] };
            Hit { index, via: self.via(index, reason), operands }
        };
        Results { hits: found.into_iter().map(hit).collect(), note, is_exact }
    }

    /// Plain IR and kernel properties alone.
    pub fn search_constructs(&self, text: &str) -> Vec<Hit> {
        self.constructs.search(text).concat()
    }

    /// Intrinsics and constructs. A construct that has the query in its name comes first, unless an
    /// intrinsic does too.
    pub fn search_all(&self, text: &str) -> Results {
        let (Results { hits, note, is_exact }, [named, described]) =
            (self.search(text), self.constructs.search(text));
        let is_named = note.is_none() && hits.first().is_some_and(|hit| hit.via.is_none());
        let is_generic = text.starts_with("llvm.") && !text.starts_with("llvm.n");
        let joined = |lists: [Vec<Hit>; 3]| lists.into_iter().flatten().collect();
        match named.is_empty() || is_named && !is_generic {
            true => Results { hits: joined([hits, named, described]), note, is_exact },
            false => Results { hits: joined([named, hits, described]), note: None, is_exact: true },
        }
    }

    fn matches(&self, query: &Query) -> Ranking<'_> {
        let mut ranking = Ranking::new(self.families.len());
        if query.kind != Kind::Name {
            self.instructions.offer(query, &mut ranking);
            if query.statement.is_some() {
                return ranking;
            }
            self.aliases.offer(query, &self.vocabulary, &mut ranking);
        }
        if query.kind != Kind::Cuda {
            self.names.offer(query, &mut ranking);
        } else if ranking.is_empty()
            && let Some(name) = query.builtin_as_name()
        {
            return self.matches(&name);
        }
        if ranking.best().is_none_or(|best| best > Tier::Successor) {
            self.aliases.offer_successors(query, self.llvm, &mut ranking);
        }
        if query.is_compound() && (ranking.is_empty() || ranking.best() == Some(Tier::Suffixed)) {
            self.names.offer_misspelt(query, self.llvm, &mut ranking);
        }
        if query.kind != Kind::Cuda || ranking.is_empty() {
            self.offer_words(query, &mut ranking);
        }
        ranking
    }

    fn offer_words(&self, query: &Query, ranking: &mut Ranking) {
        if !query.is_compound() {
            return words::offer(&self.vocabulary, query, Field::Description, ranking);
        }
        // The parts of `add.rn.f` are no prose.
        words::offer(&self.vocabulary, query, Field::Name, ranking);
        if ranking.is_empty() {
            words::offer(&self.vocabulary, query, Field::Opcode, ranking);
            if !ranking.is_empty() && self.instructions.has_mnemonic(&query.text) {
                ranking.overrule_note(self.not_emitted(query) + NEAREST);
            }
        }
    }

    fn not_emitted(&self, query: &Query) -> String {
        format!("No intrinsic of LLVM {} becomes `{}`.", self.llvm, query.text)
    }

    fn forgiving(&self, query: &Query) -> Option<Ranking<'_>> {
        match query.kind {
            Kind::Cuda => self.misspelt(query).or_else(|| self.corrected(query)),
            Kind::Name | Kind::Any => self.corrected(query).or_else(|| self.misspelt(query)),
        }
    }

    /// The matches of the query with its unknown words respelt.
    fn corrected(&self, query: &Query) -> Option<Ranking<'_>> {
        typos::corrections(&self.vocabulary, &query.text).find_map(|text| {
            let mut ranking = self.matches(&query.with_text(&text));
            ranking.best()?;
            ranking.overrule_note(typos::note(&query.text, &text));
            Some(ranking)
        })
    }

    /// The names and aliases that are one slip from the whole query.
    fn misspelt(&self, query: &Query) -> Option<Ranking<'_>> {
        let mut ranking = Ranking::new(self.families.len());
        if query.statement.is_none() {
            self.names.offer_misspelt(query, self.llvm, &mut ranking);
            self.aliases.offer_misspelt(query, &mut ranking);
        }
        (!ranking.is_empty()).then_some(ranking)
    }

    fn near_misses(&self, query: &Query) -> Ranking<'_> {
        let mut ranking = Ranking::new(self.families.len());
        if query.kind != Kind::Name {
            self.instructions.offer_nearest(query, &mut ranking);
        }
        let is_ptx = query.statement.is_some() || !ranking.is_empty();
        if !is_ptx {
            words::offer_nearest(&self.vocabulary, query, &mut ranking);
        }
        let (llvm, text) = (self.llvm, &query.text);
        let absence = match query.kind {
            _ if is_ptx => self.not_emitted(query),
            Kind::Name => format!("LLVM {llvm} has no `{text}`."),
            _ if ranking.is_empty() => return ranking,
            _ => format!("Nothing in LLVM {llvm} matches all of `{text}`."),
        };
        let nearest = if ranking.is_empty() { "" } else { NEAREST };
        ranking.overrule_note(absence + nearest);
        ranking
    }

    fn via(&self, index: usize, reason: Reason) -> Option<String> {
        match reason {
            Reason::Word(Field::Name) => None,
            Reason::Word(Field::Subject | Field::Family) => {
                Some(self.families[index].title.clone())
            }
            Reason::Word(Field::Opcode) => self.instructions.opcode_of(index).map(str::to_owned),
            Reason::Word(Field::Description) => Some("description".to_owned()),
            Reason::Opcode(opcode) => Some(opcode.to_owned()),
            Reason::Alias(name, _) if name.starts_with("__nvvm") => Some(["clang ", name].concat()),
            Reason::Alias(name, _) => Some(["CUDA ", name].concat()),
        }
    }
}
