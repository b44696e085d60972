//! `mbarrier`

use super::{
    decoder::{Argument, Decoder},
    memory::generic,
};
use crate::{
    code::CodeBuilder,
    limits::COUNT_LIMIT,
    order::{Order, Scope},
    program::{Action, MbarrierAction},
};

const OPERATIONS: [&str; 9] = [
    "init",
    "inval",
    "arrive",
    "arrive_drop",
    "expect_tx",
    "complete_tx",
    "test_wait",
    "try_wait",
    "pending_count",
];

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (operation, space) = (decoder.pick(&OPERATIONS)?, decoder.space());
    let order = decoder.order(Order {
        acquire: operation.ends_with("wait"),
        release: operation.starts_with("arrive"),
        scope: Scope::Block,
    });
    decoder.require("b64")?;
    if operation == "pending_count" {
        let [to, state] = decoder.registers()?;
        code.pure(to, [state], |[state]| state & COUNT_LIMIT);
        return Some(());
    }
    let at = decoder.arguments.iter().position(|one| matches!(one, Argument::Address(..)))?;
    let address = generic(code, decoder.arguments.remove(at).address()?, space);
    let to = if at == 1 { Some(decoder.arguments.remove(0).register()?) } else { None };
    let operands = decoder.arguments.iter().map(Argument::register).collect::<Option<Vec<_>>>()?;
    let (action, operand) = match (operation, &operands[..]) {
        ("init", &[count]) => (MbarrierAction::Init, count),
        ("inval", []) => (MbarrierAction::Invalidate, code.constant(0)),
        ("expect_tx" | "complete_tx", &[bytes]) => {
            (MbarrierAction::Transact { expects: operation == "expect_tx" }, bytes)
        }
        ("arrive" | "arrive_drop", [] | [_]) => {
            let (expects, must_not_complete) =
                (decoder.take("expect_tx"), decoder.take("noComplete"));
            let drops = operation == "arrive_drop";
            let number = operands.first().copied().unwrap_or_else(|| code.constant(1));
            (MbarrierAction::Arrive { expects, drops, must_not_complete }, number)
        }
        ("test_wait" | "try_wait", &[phase] | &[phase, _]) => {
            (MbarrierAction::Test { by_parity: decoder.take("parity") }, phase)
        }
        _ => return None,
    };
    code.act(Action::Mbarrier(action, order), &[address, operand], to.as_slice());
    Some(())
}
