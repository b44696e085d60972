//! What goes round a real lowering: its options, the module as LLVM is given it, the links between
//! lines, comparisons and lit tests. The server runs the tools.

mod align;
mod commands;
mod compare;
mod debug;
mod directives;
mod inspection;
mod libdevice;
mod lines;
mod lit;
mod prepare;
mod readable;
mod request;
mod sass;

pub use commands::{Commands, sass_of_ptx};
pub use compare::{Comparison, DiffLine, Mark, compare};
pub use debug::{for_assembler, is_debug_build};
pub use inspection::{Disassembled, Inspection, Pane, Resources};
pub use libdevice::{LibdeviceRequest, Linked, Unlinked, declares_libdevice};
pub use lines::{ir_origins, ptx_origins, with_line_numbers};
pub use lit::lit_test;
pub use prepare::{with_float_options, without_debug_info};
pub use readable::Readable;
pub use request::{
    BitcodeRequest, HIGHEST_LEVEL, InspectRequest, LowerRequest, Options, USUAL_LEVEL,
};
pub use sass::Listing;
