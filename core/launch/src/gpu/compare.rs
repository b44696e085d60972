//! Holds a GPU's bytes against others.

use crate::{Buffer, Bytes, Launch, Outcome, RunResult};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    /// Of the simulator.
    pub outcome: Outcome,
    /// `None` where the simulator did not reach the kernel's end.
    pub agrees: Option<bool>,
    pub first_difference: Option<Difference>,
    /// All that, as a sentence.
    pub summary: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub buffer: String,
    /// Of the first byte that differs.
    pub offset: usize,
    /// The index of its element, and that element on either side.
    pub element: usize,
    pub found: String,
    pub expected: String,
}

/// In the order of `expected`, which may leave buffers out.
pub fn first_difference(
    launch: &Launch,
    found: &IndexMap<String, Bytes>,
    expected: &IndexMap<String, Bytes>,
) -> Option<Difference> {
    expected.iter().find_map(|(name, Bytes(expected))| {
        let found = found.get(name).map_or(&[][..], |bytes| &bytes.0);
        let offset =
            (0..found.len().max(expected.len())).find(|&at| found.get(at) != expected.get(at))?;
        let ty = launch.buffers.get(name).map(Buffer::element).unwrap_or_default();
        let start = offset / ty.bytes() * ty.count_in(ty.bytes());
        // Of two that share a byte, the first may be equal.
        let is_equal = ty.get(found, start).is_some_and(|it| ty.get(expected, start) == Some(it));
        let element = start + usize::from(is_equal);
        let digits = ty.width() / 4;
        let show = |bytes: &[u8]| match ty.get(bytes, element) {
            Some(bits) => format!("{} (0x{bits:0digits$x})", ty.text_of(bits)),
            None => "nothing".into(),
        };
        let (found, expected) = (show(found), show(expected));
        Some(Difference { buffer: name.clone(), offset, element, found, expected })
    })
}

impl Difference {
    /// `other` is who gave the expected bytes.
    pub fn sentence(&self, other: &str) -> String {
        let Self { buffer, offset, element, found, expected } = self;
        format!(
            "Byte {offset} of `{buffer}` is the first that differs: element {element} is {found} on \
             the GPU, and {expected} in {other}."
        )
    }
}

impl Comparison {
    pub fn of(launch: &Launch, gpu: &IndexMap<String, Bytes>, simulated: &RunResult) -> Self {
        let outcome = simulated.outcome;
        if !outcome.has_results() {
            let why = simulated.diagnostics.first().map(|finding| format!(": {}", finding.message));
            let summary = format!(
                "There are no bytes to compare, for the simulator's outcome is `{}`{}.",
                outcome.name(),
                why.unwrap_or_default().trim_end_matches('.')
            );
            return Self { outcome, agrees: None, first_difference: None, summary };
        }
        let first_difference = first_difference(launch, gpu, &simulated.buffers);
        let summary = match &first_difference {
            Some(difference) => difference.sentence("the simulator"),
            None => {
                let bytes: usize = gpu.values().map(|bytes| bytes.0.len()).sum();
                format!("The simulator leaves the same {bytes} bytes.")
            }
        };
        Self { outcome, agrees: Some(first_difference.is_none()), first_difference, summary }
    }
}
