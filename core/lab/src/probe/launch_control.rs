//! `clusterlaunchcontrol`: the first block asks to cancel the second, and reads the answer.

use super::{
    asm::{asm, asm_giving, poll},
    builder::Builder,
    subject::Subject,
};
use llvm_ir_parser::{Statement, Type};
use ptx_explorer_launch::Shape;

const FLAG: Type = Type::Int(1);
const ANSWER: Type = Type::Int(128);
const PREPARE: &str = "mbarrier.init.shared.b64 [$0], 1; fence.proxy.async; \
    mbarrier.arrive.expect_tx.shared.b64 _, [$0], 16;";
const ASK: &str = "clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.b128 [$0], [$1];";
const IS_CANCELLED: &str = "{ .reg .b128 answer; ld.shared.b128 answer, [$1]; \
    clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 $0, answer; }";

pub fn build<'g>(
    subject: &Subject<'_>,
    given: &'g [(String, String)],
) -> Result<Builder<'g>, String> {
    let (asks, mut builder) = (subject.ptx.has("try_cancel"), Builder::new(given, 1, 1));
    (builder.launch.grid, builder.launch.cluster) = (Shape([2, 1, 1]), Some(Shape::ONE));
    let (answer, answer_address) = builder.shared_variable("answer", ANSWER, 16);
    let (barrier, barrier_address) = builder.shared_variable("barrier", Type::Int(64), 8);
    let is_first =
        asm_giving(&FLAG, "{ .reg .b32 x; mov.u32 x, %ctaid.x; setp.eq.u32 $0, x, 0; }", &[]);
    let is_first = builder.define("is.first", &FLAG, is_first);
    builder.only_if(&is_first, "first", |builder| {
        builder.kernel.push(asm(PREPARE, &[&barrier_address]));
        if asks {
            for operand in subject.operands() {
                builder.point(operand, [&answer, &barrier][operand.position]);
            }
            builder.call(subject);
        } else {
            builder.kernel.push(asm(ASK, &[&answer_address, &barrier_address]));
        }
        builder.kernel.push(poll(&barrier_address));
        let is_cancelled = asm_giving(&FLAG, IS_CANCELLED, &[&answer_address]);
        let is_cancelled = builder.define("cancelled", &FLAG, is_cancelled);
        builder.output("cancelled", &FLAG)?;
        if asks {
            return Ok(());
        }
        // An answer that cancelled nothing names no block.
        builder.only_if(&is_cancelled, "query", |builder| {
            for operand in subject.operands() {
                builder.define(
                    operand.name,
                    &ANSWER,
                    Statement::load(&ANSWER, &answer).aligned(16),
                );
            }
            builder.call(subject);
            builder.results(&subject.call.result)
        })
    })?;
    Ok(builder)
}
