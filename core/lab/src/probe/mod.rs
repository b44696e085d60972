//! A kernel around one call of an intrinsic, so that it can be run on values that a user gives.
//!
//! Lane `l` reads each operand from place `l` of that operand's buffer, and writes each result
//! likewise. A pointer's value is a byte offset into memory of its own, which is a buffer too.

mod builder;
mod lowered;
mod operands;
mod protocol;
mod values;

use builder::Builder;
use llvm_ir_parser::{Module, Statement, Type, Typed};
use lowered::Lowered;
use operands::{Role, default_value, elements, role};
use protocol::{BARRIER, phase_test};
use ptx_explorer_catalog::{
    answer::{Answer, Question, Status},
    call::{self, TRIPLE},
};
use ptx_explorer_launch::{Launch, LaunchError, Shape};
use ptx_explorer_ptx::Opcode;
use serde::{Deserialize, Serialize};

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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProbeInput {
    pub name: String,
    pub kind: String,
    /// As given, or the default: a number, a list that repeats over the lanes, or a formula of `lane`.
    pub value: String,
    /// Why `value` cannot be used. The launch has zeros in its place, and is not to be run.
    pub problem: Option<String>,
}

impl Probe {
    /// `values` are by operand name. With a pointer among the operands, only lane 0 makes the call,
    /// unless the instruction needs the whole warp.
    pub fn new(question: &Question<'_>, values: &[(String, String)]) -> Result<Self, LaunchError> {
        let answer = question.answer();
        if answer.status != Status::Lowers || question.call().signature.pattern.is_some() {
            return Err(LaunchError(
                "only an intrinsic that lowers on the target can be run".into(),
            ));
        }
        Self::build(question, &answer, values).map_err(LaunchError)
    }

    fn build(
        question: &Question<'_>,
        answer: &Answer,
        values: &[(String, String)],
    ) -> Result<Self, String> {
        let (call, ptx) = (question.call(), &Lowered::new(&answer.template));
        if ptx.has_family("tensormap.replace") {
            return Err("a tensor map is opaque, so there would be nothing to see".into());
        }
        let roles: Vec<_> =
            call.operands.iter().enumerate().map(|(at, (ty, _))| role(ty, at, ptx)).collect();
        let is_wide = ptx.needs_whole_warp();
        let varies = ptx.reads(|name| name.starts_with("%lane") || name.starts_with("%tid"))
            || values.iter().any(|(_, text)| values::varies(text));
        let lanes =
            if is_wide || varies && roles.iter().all(|&role| role == Role::Value) { 32 } else { 1 };
        let (mut builder, mut inputs, mut has_barrier) = (Builder::new(), Vec::new(), false);
        let names: Vec<_> = question.operand_names().collect();
        for (position, ((ty, argument), &name)) in call.operands.iter().zip(&names).enumerate() {
            let role = roles[position];
            match argument {
                call::Argument::Register => {}
                call::Argument::Constant(_) => continue,
                _ => {
                    return Err("an operand that is the address of a global cannot be given".into());
                }
            }
            if matches!(role, Role::Value | Role::Global | Role::Shared) {
                let given = values
                    .iter()
                    .find(|(operand, text)| operand == name && !text.trim().is_empty());
                let mut usual = default_value(name, ty, role, position, ptx);
                usual.truncate(usual.find(',').filter(|_| lanes == 1).unwrap_or(usual.len()));
                let value = given.map_or(usual, |(_, text)| text.clone());
                let (kind, ty, local) = match role {
                    Role::Value => (ty.to_string(), ty, name.to_owned()),
                    _ => ("byte offset".into(), &Type::Int(32), format!("{name}.offset")),
                };
                let fill = values::fill(&value, elements(ty)?, lanes);
                builder.input(name, &local, ty, lanes, fill.clone().unwrap_or_default())?;
                inputs.push(ProbeInput { name: name.into(), kind, value, problem: fill.err() });
            }
            if role == Role::Barrier {
                let barrier = builder.shared_variable(BARRIER, Type::Int(64), 8);
                builder.cast(name, &barrier, ty);
                has_barrier = true;
            } else if role != Role::Value {
                builder.pointer((name, position), ty, role, lanes, ptx);
            }
        }
        if has_barrier {
            builder.prepare_barrier(ptx);
        }
        builder.surround(call, &names, ptx, lanes);
        match &call.result {
            Type::Void => {}
            Type::Struct(fields) => {
                let result = Typed::local(&call.result, "result");
                for (at, field) in fields.iter().enumerate() {
                    let name = format!("result.{at}");
                    builder.after.push(Statement::extract_value(&result, at).named(&name));
                    builder.output(&name, field, lanes)?;
                }
            }
            ty => builder.output("result", ty, lanes)?,
        }
        if has_barrier && !ptx.has_family("mbarrier.inval") && answer.target.sm.number >= 90 {
            builder.after.push(phase_test().named("phase.over"));
            builder.output("phase.over", &Type::Int(1), lanes)?;
        }
        let Builder { launch, variables, mut kernel, after, columns, memories, .. } = builder;
        kernel.push(call.instruction(|position| names[position].to_owned()).named("result"));
        kernel.extend(after);
        kernel.ret(None);
        let mut head = Module::new();
        head.set_triple(TRIPLE);
        let variables: String = variables.iter().map(|variable| format!("{variable}\n")).collect();
        let ir = format!("{head}\n{variables}{kernel}\n\n{}\n", call.bare_declaration());
        let is_for_clusters = ptx.has("cluster")
            || ptx.has_opcode(&[Opcode::Mapa, Opcode::Clusterlaunchcontrol])
            || ptx.reads(|name| name.contains("cluster"));
        let cluster = is_for_clusters.then_some(Shape::ONE);
        Ok(Self {
            ir,
            launch: Launch { block: Some(Shape([lanes, 1, 1])), cluster, ..launch },
            lanes,
            inputs,
            columns,
            memories,
        })
    }
}
