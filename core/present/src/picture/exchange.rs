//! What a shuffle does with the operands that it was given, lane by lane and in words.

use super::{
    focus::{Focus, Lit, is_part},
    subject::Subject,
    words::listed,
};
use ptx_explorer_layout::shuffle::Shuffle;
use ptx_explorer_ptx::Instruction;

pub const LANES: usize = 32;
/// Those of the segments that a warp can be cut into.
pub const WIDTHS: [u32; 5] = [32, 16, 8, 4, 2];

/// What a shuffle is drawn with where its operands are registers. `None` is a usual value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Choices {
    /// Its operand `b`: a distance, a mask or a lane.
    pub by: Option<u32>,
    /// One of [`WIDTHS`], from which its operand `c` is made as CUDA makes it.
    pub width: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Reads(usize),
    /// Its source is out of range.
    Keeps,
    /// Its source is not in the member mask.
    Undefined(usize),
    /// It is not in the member mask itself.
    Absent,
}

pub struct Exchange {
    mode: Shuffle,
    b: u32,
    c: u32,
    members: u32,
    pub open: Choices,
    /// As the PTX names them. `result` has the predicate too, if there is one.
    pub result: Vec<String>,
    pub value: String,
    controls: [String; 2],
}

impl Exchange {
    pub fn new(line: &Instruction<'_>, subject: &Subject, choices: Choices) -> Option<Self> {
        let (mode, usual) = line.name.modifiers().find_map(|word| match word {
            "up" => Some((Shuffle::Up, 2)),
            "down" => Some((Shuffle::Down, 2)),
            "bfly" => Some((Shuffle::Butterfly, 2)),
            "idx" => Some((Shuffle::Index, 0)),
            _ => None,
        })?;
        let word = |at: usize| line.operands.get(at)?.word();
        let (b, c) = (subject.value(word(2)?), subject.value(word(3)?));
        let by = choices.by.unwrap_or(usual);
        let width = choices.width.filter(|width| WIDTHS.contains(width)).unwrap_or(32);
        let last = if mode == Shuffle::Up { 0 } else { 31 };
        Some(Self {
            mode,
            b: b.unwrap_or(by),
            c: c.unwrap_or((32 - width) << 8 | last),
            members: word(4).and_then(|mask| subject.value(mask)).unwrap_or(u32::MAX),
            open: Choices { by: b.is_none().then_some(by), width: c.is_none().then_some(width) },
            result: line.operands.first()?.words().into_iter().map(str::to_owned).collect(),
            value: word(1)?.into(),
            controls: [word(2)?.into(), word(3)?.into()],
        })
    }

    /// What its operand `b` is.
    pub fn step_name(&self) -> &'static str {
        match self.mode {
            Shuffle::Up | Shuffle::Down => "Distance",
            Shuffle::Butterfly => "Lane mask",
            Shuffle::Index => "Source lane",
        }
    }

    pub fn is_member(&self, lane: usize) -> bool {
        self.members >> lane & 1 == 1
    }

    pub fn outcome(&self, lane: usize) -> Outcome {
        match self.mode.source(lane as u32, self.b, self.c).map(|source| source as usize) {
            _ if !self.is_member(lane) => Outcome::Absent,
            Some(source) if self.is_member(source) => Outcome::Reads(source),
            Some(source) => Outcome::Undefined(source),
            None => Outcome::Keeps,
        }
    }

    /// Whether a segment starts with this lane.
    pub fn starts_segment(&self, lane: usize) -> bool {
        let segment = |lane: usize| lane as u32 & self.c >> 8 & 31;
        lane > 0 && segment(lane) != segment(lane - 1)
    }

    pub fn lanes(&self, wanted: impl Fn(Outcome) -> bool) -> Vec<usize> {
        (0..LANES).filter(|&lane| wanted(self.outcome(lane))).collect()
    }

    pub fn legend(&self) -> String {
        let b = self.b & 31;
        let rule = match self.mode {
            Shuffle::Up => format!("the lane {b} below it"),
            Shuffle::Down => format!("the lane {b} above it"),
            Shuffle::Butterfly => format!("the lane whose number is its own XOR {b}"),
            Shuffle::Index if self.c >> 8 & 31 == 0 => format!("lane {b}"),
            Shuffle::Index => format!("lane {} of its segment", b & !(self.c >> 8)),
        };
        let keepers = self.lanes(|outcome| outcome == Outcome::Keeps);
        let rest = match keepers.is_empty() {
            true => String::new(),
            false => {
                format!(" That is out of range for {}: a dashed arrow.", listed("lane", keepers))
            }
        };
        format!("Each lane reads {rule}.{rest} `T5` is the value that lane 5 had.")
    }

    pub fn remarks(&self) -> Vec<String> {
        let values = [self.b.cast_signed().to_string(), format!("{:#x}", self.c)];
        let given = self.controls.iter().zip(values).filter(|(name, _)| name.starts_with('%'));
        let given: Vec<_> = given.map(|(name, value)| format!("`{name}` = {value}")).collect();
        let mut remarks = Vec::new();
        if !given.is_empty() {
            remarks.push(format!("It is drawn with {} in every lane.", given.join(" and ")));
        }
        let undefined = self.lanes(|outcome| matches!(outcome, Outcome::Undefined(_)));
        if !undefined.is_empty() {
            let undefined = listed("lane", undefined);
            remarks.push(format!(
                "The result is undefined in {undefined}, whose source is not in the member mask."
            ));
        }
        remarks
    }

    pub fn named(&self, name: &str) -> Option<Focus> {
        match self.result.iter().position(|own| is_part(own, name)) {
            Some(0) => Some(Focus::Operand('d')),
            Some(_) => Some(Focus::Operand('p')),
            None => (self.value == name).then_some(Focus::Operand('a')),
        }
    }

    pub fn lit(&self, focus: Focus) -> Option<Lit> {
        let (result, value) = (self.result.first()?, &self.value);
        let (words, register) = match focus {
            Focus::Thread(lane) if lane < LANES => {
                let names = self.result.iter().chain([value]).cloned().collect();
                return Some(Lit::new(focus, self.lane_in_words(lane, result), names));
            }
            Focus::Operand('a') => (format!("`{value}` is what each lane offers."), value),
            Focus::Operand('d') => (format!("`{result}` is what each lane gets."), result),
            Focus::Operand('p') => {
                let predicate = self.result.get(1)?;
                let whose = listed("lane", self.lanes(is_in_range));
                (
                    format!("`{predicate}` is true where the source is in range: in {whose}."),
                    predicate,
                )
            }
            _ => return None,
        };
        Some(Lit::new(focus, words, vec![register.clone()]))
    }

    fn lane_in_words(&self, lane: usize, result: &str) -> String {
        let value = &self.value;
        let gets = match self.outcome(lane) {
            Outcome::Reads(source) => format!("gets `{value}` of lane {source} in `{result}`"),
            Outcome::Keeps => format!("has a source out of range, so it gets its own `{value}`"),
            Outcome::Undefined(source) => {
                format!("reads lane {source}, which takes no part, so `{result}` is undefined")
            }
            Outcome::Absent => return format!("Lane {lane} is not in the member mask."),
        };
        let readers = self.lanes(|outcome| outcome == Outcome::Reads(lane));
        let readers = listed("lane", readers);
        format!("Lane {lane} {gets}. It is read by {readers}.")
    }
}

pub fn is_in_range(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Reads(_) | Outcome::Undefined(_))
}
