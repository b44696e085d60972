//! `mbarrier`

use super::{
    decoder::{Argument, Decoder},
    memory::generic,
};
use crate::{
    bits::mask,
    code::CodeBuilder,
    machine::{Arrival, Awaited, Mbarrier},
    order::{Order, Scope},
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
        code.pure(to, [state], |[state]| Mbarrier::pending_count(state));
        return Some(());
    }
    let at = decoder.arguments.iter().position(|one| matches!(one, Argument::Address(..)))?;
    let address = generic(code, decoder.arguments.remove(at).address()?, space);
    let to = if at == 1 { decoder.arguments.remove(0).register()? } else { code.register() };
    let operands = decoder.arguments.iter().map(Argument::register).collect::<Option<Vec<_>>>()?;
    match (operation, &operands[..]) {
        ("init", &[count]) => code
            .effect(move |m, t| m.init_mbarrier(t, m.get(t, address), m.get(t, count) & mask(32))),
        ("inval", []) => code.effect(move |m, t| m.invalidate_mbarrier(t, m.get(t, address))),
        ("expect_tx" | "complete_tx", &[bytes]) => {
            code.effect(move |m, t| {
                m.transact(
                    t,
                    m.get(t, address),
                    m.get(t, bytes) & mask(32),
                    operation == "expect_tx",
                    order,
                )
            });
        }
        ("arrive" | "arrive_drop", [] | [_]) => {
            let expects = decoder.take("expect_tx");
            let number = operands.first().copied().unwrap_or_else(|| code.constant(1));
            let (drops, must_not_complete) =
                (operation == "arrive_drop", decoder.take("noComplete"));
            code.produce(to, move |m, t| {
                let number = m.get(t, number) & mask(32);
                let (count, expected_bytes) =
                    if expects { (1, Some(number)) } else { (number, None) };
                m.arrive(
                    t,
                    m.get(t, address),
                    Arrival { count, expected_bytes, drops, must_not_complete, order },
                )
            });
        }
        ("test_wait" | "try_wait", &[phase] | &[phase, _]) => {
            let awaited = if decoder.take("parity") { Awaited::Parity } else { Awaited::State };
            code.produce(to, move |m, t| {
                m.test_phase(t, m.get(t, address), awaited(m.get(t, phase)), order).map(u64::from)
            });
        }
        _ => return None,
    }
    Some(())
}
