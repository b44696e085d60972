//! The measured grammar, of which each instruction is parsed when it is first used.

use ptx_explorer_measured::{
    Cell, Cells, Targets,
    grammar::{Entry, Fact, GrammarFile, GrammarStage, SassEntry, SpecialRegister, longest_stem},
};
use ptx_explorer_ptx::PtxVersion;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{LazyLock, OnceLock},
};

/// Records by their names, each with its line.
type Unparsed<T> = BTreeMap<&'static str, (&'static str, OnceLock<Option<T>>)>;

pub struct Grammar {
    /// The version of ptxas.
    pub ptxas: &'static str,
    /// The pairs of sm and PTX version that it takes. Nothing is known of any other.
    pub targets: Targets,
    pub registers: Vec<SpecialRegister>,
    facts: Vec<Fact>,
    entries: Unparsed<Entry>,
    sass: Unparsed<SassEntry>,
}

/// The grammar in `registry/data/ptx`.
pub fn shipped() -> &'static Grammar {
    static SHIPPED: LazyLock<Grammar> = LazyLock::new(|| {
        let text = |stage| match stage {
            GrammarStage::Targets => include_str!("../../../registry/data/ptx/targets.jsonl"),
            GrammarStage::Registers => include_str!("../../../registry/data/ptx/registers.jsonl"),
            GrammarStage::Directives => include_str!("../../../registry/data/ptx/directives.jsonl"),
            GrammarStage::Forms => include_str!("../../../registry/data/ptx/forms.jsonl"),
            GrammarStage::Sass => include_str!("../../../registry/data/ptx/sass.jsonl"),
        };
        Grammar::read(text).expect("a test reads the shipped grammar")
    });
    &SHIPPED
}

fn unparsed<T>(file: GrammarFile<'static>) -> Unparsed<T> {
    file.lines
        .into_iter()
        .map(|line| (GrammarFile::name_of(line), (line, OnceLock::new())))
        .collect()
}

impl Grammar {
    fn read(text: impl Fn(GrammarStage) -> &'static str) -> Result<Self, String> {
        let file = |stage| GrammarFile::read(stage, text(stage));
        let targets = file(GrammarStage::Targets)?;
        let mut all = Targets { sms: targets.records()?, ..Targets::default() };
        all.versions = Vec::from_iter(all.cells().map(|cell| cell.ptx).collect::<BTreeSet<_>>());
        Ok(Self {
            ptxas: targets.ptxas,
            targets: all,
            registers: file(GrammarStage::Registers)?.records()?,
            facts: file(GrammarStage::Directives)?.records()?,
            entries: unparsed(file(GrammarStage::Forms)?),
            sass: unparsed(file(GrammarStage::Sass)?),
        })
    }

    /// Whether ptxas takes this pair of sm and PTX version.
    pub fn judges(&self, cell: Cell) -> bool {
        self.targets.sm(cell.sm).is_some_and(|sm| sm.takes.contains(&cell.ptx))
    }

    /// Whether a version is newer than ptxas, and so may have more instructions and modifiers.
    pub fn is_later(&self, ptx: PtxVersion) -> bool {
        Some(&ptx) > self.targets.versions.last()
    }

    /// Of every instruction, ascending.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.entries.keys().copied()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.names().filter_map(|name| self.entry(name))
    }

    /// By its own name, such as `cp.async.bulk`.
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        let (line, parsed) = self.entries.get(name)?;
        parsed.get_or_init(|| serde_json::from_str(line).ok()).as_ref()
    }

    /// The instruction that a name with modifiers starts with.
    pub fn entry_of(&self, name: &str) -> Option<&Entry> {
        longest_stem(name, |stem| self.entry(stem))
    }

    pub(crate) fn sass_entry(&self, name: &str) -> Option<&SassEntry> {
        let (line, parsed) = self.sass.get(name)?;
        parsed.get_or_init(|| serde_json::from_str(line).ok()).as_ref()
    }

    /// `name` is with its `%`.
    pub fn special_register(&self, name: &str) -> Option<&SpecialRegister> {
        let at = self.registers.binary_search_by(|one| one.name.as_str().cmp(name)).ok()?;
        Some(&self.registers[at])
    }

    /// Where ptxas takes what the probe of this name in `server/ptx-survey/data/directives.toml` has.
    pub fn fact(&self, name: &str) -> Option<&Cells> {
        self.facts.iter().find(|fact| fact.name == name).map(|fact| &fact.on)
    }

    /// The most bytes of static `shared`, `const` or `param` memory that a kernel may have.
    pub fn limit(&self, space: &str, cell: Cell) -> Option<u64> {
        self.facts
            .iter()
            .filter(|fact| fact.name == space && fact.on.contains(cell))
            .find_map(|fact| fact.limit)
    }
}
