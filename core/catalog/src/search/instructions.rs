//! Matches a query against the instructions that the intrinsics become.

use super::{
    modifiers::{self, Difference, Modifier, Wanted},
    operands,
    query::Query,
    ranking::{Ranking, Reason, Tier},
    templates::{self, Role},
};
use ptx_explorer_measured::{Intrinsic, Release};
use ptx_explorer_ptx::{InstructionName, OwnedStatement};
use std::collections::HashMap;

#[derive(Debug, Clone, Default)]
pub struct Instructions {
    /// In the order of the intrinsics; of each, an opcode only once.
    lines: Vec<IndexedInstruction>,
    /// Every mnemonic and modifier, in lower case, with its number.
    numbers: HashMap<String, usize>,
    /// By the number of a mnemonic, the lines that have it.
    by_mnemonic: Vec<Vec<usize>>,
}

#[derive(Debug, Clone)]
struct IndexedInstruction {
    intrinsic: usize,
    /// A special register counts as the opcode of the line that reads it.
    opcode: String,
    modifiers: Vec<Modifier>,
    statement: OwnedStatement,
    role: Role,
}

impl Instructions {
    pub fn new(release: &Release) -> Self {
        let mut table = Self::default();
        for (index, intrinsic) in release.nvvm().iter().enumerate() {
            table.add_intrinsic(index, intrinsic);
        }
        table
    }

    fn add_intrinsic(&mut self, index: usize, intrinsic: &Intrinsic) {
        let mut seen = Vec::new();
        let forms = intrinsic.lowering.variants.iter().flat_map(|variant| &variant.forms);
        for (opcode, statement, role) in forms.flat_map(|form| templates::lines(&form.ptx)) {
            if !seen.contains(&opcode) {
                seen.push(opcode);
                self.add_line(index, opcode, statement, role);
            }
        }
    }

    fn add_line(&mut self, intrinsic: usize, opcode: &str, statement: &OwnedStatement, role: Role) {
        let lower = opcode.to_ascii_lowercase();
        let mut modifiers: Vec<_> =
            modifiers::split(&lower).map(|word| Modifier::new(self.number(word), word)).collect();
        if !modifiers.is_empty() {
            self.by_mnemonic[modifiers.remove(0).number].push(self.lines.len());
            let (opcode, statement) = (opcode.to_owned(), statement.clone());
            self.lines.push(IndexedInstruction { intrinsic, opcode, modifiers, statement, role });
        }
    }

    fn number(&mut self, word: &str) -> usize {
        self.numbers.get(word).copied().unwrap_or_else(|| {
            self.numbers.insert(word.to_owned(), self.by_mnemonic.len());
            self.by_mnemonic.push(Vec::new());
            self.by_mnemonic.len() - 1
        })
    }

    fn lines_of(&self, intrinsic: usize) -> impl Iterator<Item = &IndexedInstruction> {
        let first = self.lines.partition_point(|line| line.intrinsic < intrinsic);
        self.lines[first..].iter().take_while(move |line| line.intrinsic == intrinsic)
    }

    /// The mnemonics and modifiers of all of an intrinsic's variants, each once.
    pub fn modifiers_of(&self, intrinsic: usize) -> Vec<&str> {
        let mut modifiers = Vec::new();
        for modifier in
            self.lines_of(intrinsic).flat_map(|line| InstructionName::new(&line.opcode).parts())
        {
            if !modifiers.contains(&modifier) {
                modifiers.push(modifier);
            }
        }
        modifiers
    }

    /// The opcode to show for an intrinsic.
    pub fn opcode_of(&self, intrinsic: usize) -> Option<&str> {
        let line = self.lines_of(intrinsic).find(|line| line.role != Role::Auxiliary)?;
        Some(&line.opcode)
    }

    /// The lines with the same mnemonic as `opcode`, which is in lower case.
    fn relatives(&self, opcode: &str) -> impl Iterator<Item = &IndexedInstruction> {
        let number = modifiers::split(opcode).next().and_then(|word| self.numbers.get(word));
        number.into_iter().flat_map(|&number| &self.by_mnemonic[number]).map(|&at| &self.lines[at])
    }

    pub fn has_mnemonic(&self, opcode: &str) -> bool {
        self.relatives(&opcode.to_ascii_lowercase()).next().is_some()
    }

    pub fn has_opcode(&self, opcode: &str) -> bool {
        self.relatives(&opcode.to_ascii_lowercase()).any(|line| line.opcode == opcode)
    }

    pub fn is_special_register(&self, token: &str) -> bool {
        !token.starts_with(|c: char| c.is_ascii_lowercase()) && self.has_opcode(token)
    }

    fn wanted(&self, query: &Query) -> Vec<Wanted> {
        let opcode = query.text.to_ascii_lowercase();
        let want = |word: &str| {
            let typing = query.statement.is_none() && opcode.ends_with(word);
            let numbers = match self.numbers.get(word) {
                Some(&number) => vec![number],
                None if typing => {
                    let known = self.numbers.iter().filter(|(known, _)| known.starts_with(word));
                    known.map(|(_, &number)| number).collect()
                }
                None => Vec::new(),
            };
            Wanted::new(numbers, word)
        };
        modifiers::split(&opcode).skip(1).map(want).collect()
    }

    fn compare(&self, query: &Query, wanted: &[Wanted]) -> Vec<(&IndexedInstruction, Difference)> {
        let opcode = query.text.to_ascii_lowercase();
        if opcode.contains(char::is_whitespace) {
            return Vec::new();
        }
        let mut lines: Vec<_> = self.relatives(&opcode).collect();
        if lines.is_empty() && opcode.starts_with('%') {
            lines.extend(self.lines.iter().filter(|line| line.opcode.starts_with(&opcode)));
        }
        lines.retain(|line| {
            line.role != Role::Auxiliary || line.opcode.eq_ignore_ascii_case(&opcode)
        });
        lines
            .into_iter()
            .map(|line| (line, modifiers::difference(wanted, &line.modifiers)))
            .collect()
    }

    /// The lines that have every modifier of the query.
    pub fn offer<'a>(&'a self, query: &Query, ranking: &mut Ranking<'a>) {
        let wanted = self.wanted(query);
        if wanted.iter().any(|want| want.numbers.is_empty() && !want.is_default) {
            return;
        }
        let mut found = self.compare(query, &wanted);
        found.retain(|(_, difference)| difference.missing == 0);
        let tier = |difference: &Difference| match difference.extra {
            _ if query.statement.is_some() => Tier::Line,
            0 if query.text.contains(['.', '%']) => Tier::Opcode,
            _ => Tier::Modifiers,
        };
        offer_lines(&found, query, tier, ranking);
    }

    /// The lines that lack the fewest.
    pub fn offer_nearest<'a>(&'a self, query: &Query, ranking: &mut Ranking<'a>) {
        let mut found = self.compare(query, &self.wanted(query));
        let fewest = found.iter().map(|(_, difference)| difference.missing).min();
        found.retain(|(_, difference)| Some(difference.missing) == fewest);
        offer_lines(&found, query, |_| Tier::Nearest, ranking);
    }
}

fn offer_lines<'a>(
    found: &[(&'a IndexedInstruction, Difference)],
    query: &Query,
    tier: impl Fn(&Difference) -> Tier,
    ranking: &mut Ranking<'a>,
) {
    let pasted = query.statement.as_ref().and_then(OwnedStatement::instruction);
    let fewest = found.iter().map(|(_, difference)| difference.extra).min();
    for (line, difference) in found {
        // Reading operands is the slow part, and only the order at the top is worth it.
        let pasted = pasted.as_ref().filter(|_| Some(difference.extra) == fewest);
        let misfit = pasted.map_or(0, |pasted| operands::misfit(&pasted.operands, &line.statement));
        let respelt = !line.opcode.eq_ignore_ascii_case(&query.text);
        let weightiest_first = [
            difference.extra,
            respelt.into(),
            misfit,
            difference.defaults,
            difference.swapped,
            line.role as u32,
        ];
        let cost = weightiest_first.iter().fold(0, |cost, &count| cost << 5 | count.min(31));
        ranking.offer(line.intrinsic, tier(difference), cost, Reason::Opcode(&line.opcode));
    }
}
