//! Every word that is said of an intrinsic, and where it is said.

use super::{
    instructions::Instructions,
    ranking::Field,
    spelling::{joined, parts, singular},
};
use ptx_explorer_measured::Release;
use ptx_explorer_written::{self as written, Family};
use std::collections::HashMap;

#[derive(Debug, Clone)]
pub struct Vocabulary {
    /// In alphabetical order.
    words: Vec<Word>,
    /// For each intrinsic its name and its description, with a dot between the words.
    texts: Vec<[String; 2]>,
}

#[derive(Debug, Clone)]
pub struct Word {
    /// In lower case.
    pub text: String,
    /// The most telling field of any use.
    pub field: Field,
    /// For each intrinsic that has the word, the most telling field.
    pub uses: Vec<(u32, Field)>,
}

impl Vocabulary {
    pub fn new(release: &Release, families: &[&Family], instructions: &Instructions) -> Self {
        let mut builder = Builder::default();
        let mut texts = Vec::new();
        let mut family_words: (&str, Vec<usize>) = ("", Vec::new());
        for (index, (intrinsic, family)) in release.nvvm().iter().zip(families).enumerate() {
            let name = joined(intrinsic.name(), ".");
            builder.add_text(&name, index, Field::Name);
            if family_words.0 != family.id {
                let numbers = words_of(family).iter().map(|word| builder.number(word)).collect();
                family_words = (&family.id, numbers);
            }
            for &number in &family_words.1 {
                builder.add(number, index, Field::Family);
            }
            for modifier in instructions.modifiers_of(index) {
                builder.add_text(&joined(modifier, "."), index, Field::Opcode);
            }
            let description = joined(&written::describe(intrinsic.name()), ".");
            builder.add_text(&description, index, Field::Description);
            texts.push([name, description]);
        }
        let Builder { numbers, mut uses } = builder;
        let word = |(text, number): (String, usize)| {
            let uses = std::mem::take(&mut uses[number]);
            Some(Word { text, field: uses.iter().map(|&(_, field)| field).min()?, uses })
        };
        let mut words: Vec<_> = numbers.into_iter().filter_map(word).collect();
        words.sort_unstable_by(|a, b| a.text.cmp(&b.text));
        Self { words, texts }
    }

    /// Whether the words of `key` stand side by side in an intrinsic's name, or if any of them was
    /// found in another `field`, in its description.
    pub fn has_phrase(&self, index: usize, field: Field, key: &str) -> bool {
        self.texts[index][usize::from(field != Field::Name)].contains(key)
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn starting_with<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a Word> {
        let first = self.words.partition_point(|word| word.text.as_str() < start);
        self.words[first..].iter().take_while(move |word| word.text.starts_with(start))
    }

    /// The word, and in prose its singular or plural.
    pub fn forms_of<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Word> {
        let stem = singular(text);
        self.starting_with(stem).filter(move |word| singular(&word.text) == stem)
    }

    /// The word that is spelt exactly so.
    pub fn word(&self, text: &str) -> Option<&Word> {
        let at = self.words.binary_search_by(|word| word.text.as_str().cmp(text)).ok()?;
        Some(&self.words[at])
    }

    pub fn is_name_part(&self, text: &str) -> bool {
        self.word(text).is_some_and(|word| word.field == Field::Name)
    }

    /// Whether `text` means something as a whole word.
    pub fn has(&self, text: &str) -> bool {
        self.forms_of(text).next().is_some() || !written::synonyms(text).is_empty()
    }
}

/// A phrase such as "tensor core" gives its words, and also itself as one word.
fn words_of(family: &Family) -> Vec<String> {
    let mut words = Vec::new();
    for family in [family].into_iter().chain(family.group()) {
        for phrase in family.keywords.iter().chain([&family.title]) {
            words.extend(parts(phrase).map(str::to_ascii_lowercase));
            words.extend(phrase.contains(' ').then(|| joined(phrase, "")));
        }
    }
    words
}

#[derive(Default)]
struct Builder {
    numbers: HashMap<String, usize>,
    uses: Vec<Vec<(u32, Field)>>,
}

impl Builder {
    fn number(&mut self, word: &str) -> usize {
        self.numbers.get(word).copied().unwrap_or_else(|| {
            self.numbers.insert(word.to_owned(), self.uses.len());
            self.uses.push(Vec::new());
            self.uses.len() - 1
        })
    }

    /// Intrinsics come in order, and each one's fields too.
    fn add(&mut self, number: usize, index: usize, field: Field) {
        let uses = &mut self.uses[number];
        match uses.last_mut().filter(|(last, _)| *last == index as u32) {
            Some((_, kept @ Field::Family)) if field > Field::Family => *kept = Field::Subject,
            Some(_) => {}
            None => uses.push((index as u32, field)),
        }
    }

    fn add_text(&mut self, dotted: &str, index: usize, field: Field) {
        for word in parts(dotted) {
            let number = self.number(word);
            self.add(number, index, field);
        }
    }
}
