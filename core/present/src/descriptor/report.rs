//! The verdict on a descriptor, and the descriptors that a box needs.

use super::{
    agreement::Fault,
    bits::{BitField, START, Segment, segments, stray_bits},
    subject::{MOST_STEPS, Subject, hexadecimal},
    tile::Tile,
};
use crate::{Tone, counted, grouped};
use ptx_explorer_layout::descriptor::{Descriptor, Reader};

/// One instruction of a loop along K.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub number: u64,
    /// Such as `16 to 31`.
    pub ks: String,
    /// `None` if no descriptor reads it.
    pub value: Option<u64>,
    /// What to add to the first step's value.
    pub increment: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    pub segments: Vec<Segment>,
    pub tone: Tone,
    pub title: &'static str,
    pub sentences: Vec<String>,
    pub faults: Vec<Fault>,
    /// The value that would agree, if this one does not.
    pub mended: Option<u64>,
    /// If its start is wrong, a step and an address of the box with which that would be right.
    pub landing: Option<(u64, u64)>,
    pub steps: Vec<Step>,
}

fn steps(subject: &Subject, tile: &Tile) -> Vec<Step> {
    let value = |step| subject.tile(step).ok()?.wanted().ok();
    let (first, k) = (value(0), subject.operand.k);
    let step = |number| {
        let value = value(number);
        let increment = value.zip(first).and_then(|(value, first)| value.checked_sub(first));
        Step { number, ks: format!("{} to {}", number * k, (number + 1) * k - 1), value, increment }
    };
    let count = tile.steps().clamp(subject.step + 1, MOST_STEPS);
    let mut all: Vec<_> = (0..count).map(step).collect();
    if all.iter().all(|step| step.value.is_none()) {
        all.clear();
    }
    all
}

fn other_width(Subject { map, operand, .. }: &Subject) -> Option<String> {
    let (of_map, own) = (map.element.shared_bits(), operand.element.room);
    (of_map != own).then(|| {
        format!("The map's elements take {of_map} bits and the operand's {own}, so the box counts as bytes.")
    })
}

impl Report {
    pub fn new(subject: &Subject) -> Self {
        let Subject { operand, value, .. } = *subject;
        let mut report = Self {
            segments: segments(&BitField::of_matrix(operand.reader), value, 64),
            tone: Tone::Bad,
            title: "The instruction cannot use it",
            sentences: Vec::new(),
            faults: Vec::new(),
            mended: None,
            landing: None,
            steps: Vec::new(),
        };
        let tile = subject.tile(subject.step);
        let decoded = Descriptor::decode(operand.reader, value);
        let refusal = decoded.as_ref().ok().and_then(|read| operand.refusal(read.swizzle));
        match (&decoded, refusal, &tile) {
            (Err(cause), ..) => report.sentences.push(format!("Its {cause}.")),
            (_, Some(refusal), _) => report.sentences.push(refusal.into()),
            (_, _, Err(cause)) => {
                (report.tone, report.title) = (Tone::Warn, "There is no box to compare it with");
                report.sentences.push(cause.clone());
            }
            (Ok(descriptor), None, Ok(tile)) => report.compare(descriptor, tile),
        }
        if let Ok(tile) = &tile {
            report.mend(value, tile);
            report.steps = steps(subject, tile);
            report.sentences.extend(other_width(subject));
        }
        if report.faults.iter().any(|fault| fault.field == START) {
            report.landing = subject.other_landing();
        }
        if operand.reader == Reader::Tcgen05 && report.tone == Tone::Good {
            report
                .sentences
                .push("This follows the PTX ISA, and was not compared with a card.".into());
        }
        report.sentences.extend(stray_bits(&report.segments));
        report
    }

    fn compare(&mut self, descriptor: &Descriptor, tile: &Tile) {
        let (operand, mut misread) = (tile.operand, tile.misread(descriptor));
        let all = counted(operand.strips * operand.k, "element");
        if let Some(first) = misread.next() {
            self.title = "It does not agree with the box";
            self.sentences.push(format!(
                "Of {all}, it reads {} from the wrong bytes. The first is {}.",
                grouped(1 + misread.count() as u64),
                operand.name(first)
            ));
        } else {
            (self.tone, self.title) = (Tone::Good, "It agrees with the box");
            let from = operand.name(tile.origin);
            self.sentences
                .push(format!("It reads all {all} from where the box has them, from {from} on."));
        }
        if tile.boxes() > 1 {
            let boxes = tile.boxes();
            self.sentences.push(format!(
                "That takes {boxes} boxes, which must land one right after another."
            ));
        }
    }

    fn mend(&mut self, value: u64, tile: &Tile) {
        match tile.wanted() {
            _ if self.tone == Tone::Good => {}
            Ok(wanted) => (self.faults, self.mended) = (tile.faults(value, wanted), Some(wanted)),
            Err(cause) => {
                self.sentences.push(format!("No descriptor agrees with this box. {cause}"))
            }
        }
    }
}

/// A value as PTX and C write it, and as LLVM does.
pub fn spellings(value: u64) -> [String; 2] {
    [hexadecimal(value), format!("i64 {}", value as i64)]
}
