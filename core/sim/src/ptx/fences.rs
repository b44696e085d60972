//! `fence` and `membar`.

use super::decoder::Decoder;
use crate::{
    address::Space,
    code::CodeBuilder,
    order::Order,
    program::{Action, Fence},
};
use ptx_explorer_ptx::{InstructionName, Opcode};

fn emit(code: &mut CodeBuilder, fence: Fence) {
    code.act(Action::Fence(fence), &[], &[]);
}

pub fn fence(code: &mut CodeBuilder, order: Order) {
    emit(code, Fence::Memory(order));
}

/// The semantics and the scope of a fence, or of an access that is atomic.
pub fn order_of(name: InstructionName<'_>) -> Order {
    let is_fence = matches!(name.opcode, Opcode::Fence | Opcode::Membar);
    Decoder::new(name, Vec::new()).order(if is_fence {
        Order::ACQUIRE_RELEASE
    } else {
        Order::RELAXED
    })
}

fn tensormap(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, order: Order) -> Option<()> {
    match (order.acquire, &decoder.arguments[..]) {
        (false, []) => emit(code, Fence::ReleaseMaps(order.scope)),
        (true, [map, _size]) => {
            code.act(Action::Fence(Fence::AcquireMap(order.scope)), &[map.address()?], &[]);
        }
        _ => return None,
    }
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let order = decoder.order(Order::ACQUIRE_RELEASE);
    let restriction = decoder.find(|word| match word {
        "sync_restrict::shared::cta" => Some(Space::Shared),
        "sync_restrict::shared::cluster" => Some(Space::Cluster),
        _ => None,
    });
    // Only the fabric's own instructions use its proxy, and none of those runs here.
    if decoder.pick(&["generic::fabric", "fabric::generic", "fabric::fabric"]).is_some() {
        return decoder.require("proxy").and(decoder.require("alias"));
    }
    let proxy = match decoder.take("proxy") {
        true => Some(decoder.pick(&["async", "async::generic", "alias", "tensormap::generic"])?),
        false => None,
    };
    match (proxy, restriction) {
        (None, None) if decoder.take("mbarrier_init") => {
            emit(code, Fence::Initialisations(order.scope));
        }
        (None, None) => fence(code, order),
        (None, Some(space)) => emit(code, Fence::Restricted(order, space)),
        (Some("async"), None) => emit(code, Fence::AsyncProxy(decoder.space())),
        (Some("async::generic"), Some(space)) => {
            emit(code, Fence::Restricted(Order { release: false, ..order }, space));
            emit(code, Fence::AsyncProxy(space));
            emit(code, Fence::Restricted(Order { acquire: false, ..order }, space));
        }
        (Some("tensormap::generic"), None) => return tensormap(code, decoder, order),
        // A launch cannot give two addresses to one byte.
        (Some("alias"), None) => {}
        _ => return None,
    }
    Some(())
}
