//! A random instruction that ptxas takes, and the slips that people make in one.

use fastrand::Rng;
use ptx_explorer_grammar::{Entry, Form, Kind, example, shipped};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{InstructionName, Opcode};

const REGISTERS: [Kind; 6] = [Kind::Pred, Kind::B16, Kind::B32, Kind::B64, Kind::F32, Kind::F64];

/// A register is `<0>`, and has the kind at that position of `registers`.
#[derive(Clone)]
pub struct Line {
    pub words: Vec<String>,
    pub operands: Vec<String>,
    pub registers: Vec<Kind>,
}

/// A form of a random instruction, with the targets that have it. `None` for one that needs more
/// than registers and constants.
pub fn valid(rng: &mut Rng) -> Option<(Line, Vec<Cell>)> {
    let grammar = shipped();
    let entry = grammar.entry(rng.choice(Vec::from_iter(grammar.names()))?)?;
    let choices = rng.choice(&entry.forms)?.choices.iter().map(|all| Vec::from_iter(all.iter()));
    // People leave out most of what they may.
    let pick =
        choices.map(|all| if all[0] == 0 && rng.bool() { 0 } else { all[rng.usize(..all.len())] });
    let pick: Vec<u8> = pick.collect();
    let form = rng.choice(entry.forms_of(&pick))?;
    let (mut operands, mut registers) = (Vec::new(), Vec::new());
    for &rule in &form.operands {
        let one = example(&Form { operands: vec![rule], ..form.clone() });
        operands.push(one.spell(|at, _| format!("<{}>", registers.len() + at)));
        registers.extend(one.placed.iter().map(|placed| placed.kind));
    }
    let name = entry.spell(&pick);
    let is_plain = registers.iter().all(|kind| kind.bits().is_some())
        && InstructionName::new(&name).opcode != Opcode::Call;
    let cells = grammar.targets.cells().filter(|&cell| form.on.contains(cell));
    is_plain.then(|| {
        (
            Line { words: name.split('.').map(str::to_owned).collect(), operands, registers },
            cells.collect(),
        )
    })
}

impl Line {
    pub fn text(&self, register: impl Fn(usize) -> String) -> String {
        let text = format!("{} {};", self.words.join("."), self.operands.join(", "));
        (0..self.registers.len())
            .fold(text, |text, at| text.replace(&format!("<{at}>"), &register(at)))
    }

    /// Mostly one of this instruction, and else one of any.
    fn modifier(&self, rng: &mut Rng) -> Option<String> {
        let grammar = shipped();
        let any: Vec<&Entry> = grammar.entries().collect();
        let entry = grammar
            .entry_of(&self.words.join("."))
            .filter(|_| rng.u32(..3) > 0)
            .or(rng.choice(any))?;
        let part = rng.choice(&entry.parts)?;
        rng.choice(&part.words).cloned()
    }

    fn new_operand(&mut self, rng: &mut Rng) -> String {
        self.registers.extend(rng.choice(REGISTERS));
        let register = format!("<{}>", self.registers.len() - 1);
        [register.clone(), register, "0".into(), "3".into(), "0f3F800000".into()][rng.usize(..5)]
            .clone()
    }

    /// `None` if the slip that was drawn cannot be made in this line.
    pub fn slipped(&self, rng: &mut Rng) -> Option<Self> {
        let mut line = self.clone();
        let (modifier, other) = (rng.choice(1..self.words.len()), rng.choice(1..self.words.len()));
        let operand = rng.choice(0..self.operands.len());
        match rng.u32(..11) {
            0 | 1 => _ = line.words.remove(modifier?),
            2 => line.words.insert(rng.usize(1..=self.words.len()), self.modifier(rng)?),
            3 => line.words[modifier?] = self.modifier(rng)?,
            4 => line.words.swap(modifier?, other?),
            5 => {
                let word = &mut line.words[rng.usize(..self.words.len())];
                let at = rng.usize(..word.len());
                word.replace_range(at..=at, ["", "e", "x", "6"][rng.usize(..4)]);
            }
            6 => _ = line.operands.remove(operand?),
            7 => {
                let new = line.new_operand(rng);
                line.operands.insert(rng.usize(..=self.operands.len()), new);
            }
            8 => line.operands[operand?] = line.new_operand(rng),
            9 => line.registers[rng.choice(0..self.registers.len())?] = rng.choice(REGISTERS)?,
            _ => {
                let (before, after) = self.operands[operand?].split_once('{')?;
                let (first, rest) = after.split_once(", ")?;
                let start = if rng.bool() { String::new() } else { format!("{first}, {first}, ") };
                line.operands[operand?] = format!("{before}{{{start}{rest}");
            }
        }
        let is_same = (&line.words, &line.operands, &line.registers)
            == (&self.words, &self.operands, &self.registers);
        (!is_same).then_some(line)
    }
}
