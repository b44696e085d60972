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

const OPERATIONS: [&str; 10] = [
    "init",
    "inval",
    "arrive",
    "arrive_drop",
    "expect_tx",
    "complete_tx",
    "test_wait",
    "try_wait",
    "pending_count",
    "check_layout",
];

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (operation, space) = (decoder.pick(&OPERATIONS)?, decoder.space());
    let order = decoder.order(Order {
        acquire: operation.ends_with("wait"),
        release: operation.starts_with("arrive"),
        scope: Scope::Block,
    });
    decoder.require("b64")?;
    let layout = decoder.find(|word| word.strip_prefix("layout::v")?.parse::<u8>().ok());
    // The two kinds of phase differ only after a report, and nothing that runs here makes one.
    let phase = decoder.pick(&["phase_type::primary", "phase_type::conditional"]);
    if layout.is_some() || phase.is_some() {
        decoder.note_new(code);
    }
    if operation == "pending_count" {
        let [to, state] = decoder.registers()?;
        code.pure(to, [state], |[state]| state & COUNT_LIMIT);
        return Some(());
    }
    let at = decoder.arguments.iter().position(|one| matches!(one, Argument::Address(..)))?;
    let address = generic(code, decoder.arguments.remove(at).address()?, space);
    let results = decoder.arguments.drain(..at).map(|result| result.registers());
    let results = results.collect::<Option<Vec<_>>>()?.concat();
    let (to, report) = results.split_at(results.len().min(1));
    let operands = decoder.arguments.iter().map(Argument::register).collect::<Option<Vec<_>>>()?;
    let (action, operand) = match (operation, &operands[..]) {
        ("init", &[count]) => (MbarrierAction::Init { layout: layout.unwrap_or(0) }, count),
        ("check_layout", []) => (MbarrierAction::HasLayout(layout?), code.constant(0)),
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
    code.act(Action::Mbarrier(action, order), &[address, operand], to);
    for &register in report {
        let nothing = code.constant(0);
        code.copy(&[register], &[nothing]);
    }
    Some(())
}
