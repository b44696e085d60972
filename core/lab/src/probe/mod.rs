//! A kernel around one call of an intrinsic, so that it can be run on values that a user gives.
//!
//! Lane `l` reads each operand from place `l` of that operand's buffer, and writes each result
//! likewise. A pointer's value is an offset into memory of its own, which is a buffer too.
//!
//! `protocol` surrounds most calls. Three families need a kernel of their own: `tensor_memory`,
//! `launch_control` and `edited_map`.

mod asm;
mod builder;
mod edited_map;
mod fragments;
mod launch_control;
mod lowered;
mod operands;
mod protocol;
mod subject;
mod tensor_maps;
mod tensor_memory;
mod values;

pub use builder::ProbeInput;

use builder::Builder;
use lowered::Lowered;
use ptx_explorer_catalog::{
    answer::{Question, Status},
    call::TRIPLE,
};
use ptx_explorer_launch::{Launch, LaunchError};
use serde::{Deserialize, Serialize};
use subject::Subject;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Probe {
    pub ir: String,
    pub launch: Launch,
    pub lanes: u32,
    /// The operands that take values.
    pub inputs: Vec<ProbeInput>,
    /// The buffers with an entry for each lane: the operands, and then the results.
    pub columns: Vec<String>,
    /// The buffers that hold what a pointer points to, after the call.
    pub memories: Vec<String>,
}

impl Probe {
    /// `values` are by operand name. With a pointer among the operands, only lane 0 makes the call,
    /// unless the instruction needs the whole warp.
    pub fn new(question: &Question<'_>, values: &[(String, String)]) -> Result<Self, LaunchError> {
        let (answer, call) = (question.brief_answer(), question.call());
        if answer.status != Status::Lowers || call.signature.pattern.is_some() {
            return Err(LaunchError(
                "only an intrinsic that lowers on the target can be run".into(),
            ));
        }
        let (names, ptx) = (question.operand_names().collect(), Lowered::new(&answer.template));
        let subject = Subject { call, names, ptx, sm: answer.target.sm };
        let build = match &subject.ptx {
            ptx if ptx.has_family("tcgen05") => tensor_memory::build,
            ptx if ptx.has_family("clusterlaunchcontrol") => launch_control::build,
            ptx if ptx.has_family("tensormap.replace") => edited_map::build,
            _ => protocol::build,
        };
        let Builder { lanes, launch, mut module, mut kernel, inputs, columns, memories, .. } =
            build(&subject, values).map_err(LaunchError)?;
        kernel.ret(None);
        module.set_triple(TRIPLE);
        module.define(kernel);
        module.declare(call.bare_declaration());
        Ok(Self { ir: module.to_string(), launch, lanes, inputs, columns, memories })
    }
}
