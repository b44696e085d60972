//! Puts the driver's errors in the user's terms.

use crate::Outcome;

pub struct Explanation {
    /// `None` where the machine is at fault, not the kernel.
    pub outcome: Option<Outcome>,
    pub message: String,
    pub help: Option<&'static str>,
}

const SIMULATE: &str = "The simulator names the line and the thread.";

/// The number of a `CUresult`, whose fault it is, what it means and what to do.
const KNOWN: &[(u32, Option<Outcome>, &str, &str)] = {
    use Outcome::{Fault, Limit};
    &[
        (1, Some(Fault), "the driver refuses a value of the launch", ""),
        (
            2,
            Some(Limit),
            "the GPU has too little free memory",
            "Use smaller buffers, or wait for its other users.",
        ),
        (34, None, "the `libcuda` that was found is the toolkit's stub, not a driver", ""),
        (46, None, "the GPU is reserved for another process", ""),
        (100, None, "the CUDA driver finds no GPU", ""),
        (209, Some(Fault), "this PTX cannot be compiled for this GPU", "Choose the GPU's own sm."),
        (214, None, "the GPU's memory has an error that it cannot correct", ""),
        (218, Some(Fault), "the driver cannot compile the PTX", "Its compile log says why."),
        (221, None, "the driver's PTX compiler, `libnvidia-ptxjitcompiler`, is not installed", ""),
        (222, None, "the driver is too old for this PTX version", ""),
        (223, None, "compiling PTX is turned off on this machine, by `CUDA_DISABLE_PTX_JIT`", ""),
        (700, Some(Fault), "the kernel read or wrote outside its memory", SIMULATE),
        (
            701,
            Some(Fault),
            "a block needs more registers than the GPU has",
            "Use fewer threads, or give the kernel `nvvm.maxntid`.",
        ),
        (
            702,
            Some(Limit),
            "the GPU's watchdog ended the kernel, as it does where a GPU drives a display",
            "",
        ),
        (710, Some(Fault), "an assertion in the kernel failed", ""),
        (
            714,
            Some(Fault),
            "a thread overran its stack",
            "Look for deep recursion or a large `alloca`.",
        ),
        (
            715,
            Some(Fault),
            "an instruction refused its operands",
            "With TMA: a box that starts off a 16-byte boundary, a store at a negative coordinate, or a reduction that the type lacks.",
        ),
        (
            716,
            Some(Fault),
            "an address is not aligned as its instruction needs",
            "TMA wants 128 bytes in shared memory, and a bulk copy 16 on both sides.",
        ),
        (
            717,
            Some(Fault),
            "an instruction got a pointer into a space that it cannot use",
            SIMULATE,
        ),
        (718, Some(Fault), "the kernel jumped to an address that holds no code", ""),
        (
            719,
            Some(Fault),
            "the kernel failed: it may have trapped, overrun shared memory, or let the two sides of an mbarrier run out of step",
            SIMULATE,
        ),
        (
            721,
            Some(Fault),
            "the kernel ended with tensor memory still allocated",
            "Free it with `tcgen05.dealloc`.",
        ),
        (801, Some(Fault), "this GPU does not have what the launch asks for", ""),
        (802, None, "the machine's GPUs are not ready; its fabric manager may not be running", ""),
        (803, None, "the driver's library and its kernel module are of different versions", ""),
        (
            912,
            Some(Fault),
            "this GPU cannot make a cluster of that size for this kernel",
            "Every GPU with clusters takes up to 8 blocks.",
        ),
    ]
};

/// `name` is the driver's for `code`, and `call` the function that gave it.
pub fn explain(code: u32, name: &str, call: &str) -> Explanation {
    let unknown = (code, None, "the CUDA driver failed", "");
    let &(_, outcome, meaning, help) = KNOWN.iter().find(|row| row.0 == code).unwrap_or(&unknown);
    let help = Some(help).filter(|help| !help.is_empty());
    Explanation { outcome, message: format!("{meaning} ({name} from {call})"), help }
}
