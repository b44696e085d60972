//! `fence` and `membar`.

use super::decoder::Decoder;
use crate::{
    address::Space,
    code::CodeBuilder,
    machine::{Machine, ThreadId},
    order::Order,
};
use ptx_explorer_ptx::{InstructionName, Opcode};

fn emit(code: &mut CodeBuilder, fence: impl Fn(&mut Machine<'_>, ThreadId) + 'static) {
    code.effect(move |m, t| {
        fence(m, t);
        Ok(())
    });
}

pub fn fence(code: &mut CodeBuilder, order: Order) {
    emit(code, move |m, t| m.fence(t, order));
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
        (false, []) => code.effect(move |m, t| m.release_maps(t, order.scope)),
        (true, [map, _size]) => {
            let map = map.address()?;
            code.effect(move |m, t| m.acquire_map(t, m.get(t, map), order.scope));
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
    let proxy = match decoder.take("proxy") {
        true => Some(decoder.pick(&["async", "async::generic", "alias", "tensormap::generic"])?),
        false => None,
    };
    match (proxy, restriction) {
        (None, None) if decoder.take("mbarrier_init") => {
            emit(code, move |m, t| m.fence_initialisations(t, order.scope));
        }
        (None, None) => fence(code, order),
        (None, Some(space)) => emit(code, move |m, t| m.restricted_fence(t, order, space)),
        (Some("async"), None) => {
            let space = decoder.space();
            emit(code, move |m, t| m.proxy_fence(t, space));
        }
        (Some("async::generic"), Some(space)) => emit(code, move |m, t| {
            m.restricted_fence(t, Order { release: false, ..order }, space);
            m.proxy_fence(t, space);
            m.restricted_fence(t, Order { acquire: false, ..order }, space);
        }),
        (Some("tensormap::generic"), None) => return tensormap(code, decoder, order),
        // A launch cannot give two addresses to one byte.
        (Some("alias"), None) => {}
        _ => return None,
    }
    Some(())
}
