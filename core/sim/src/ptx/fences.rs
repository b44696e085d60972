//! `fence` and `membar`.

use super::line::Line;
use crate::{
    address::Space,
    compile::CodeBuilder,
    machine::{Machine, Order, ThreadId},
};

fn emit(code: &mut CodeBuilder, fence: impl Fn(&mut Machine<'_>, ThreadId) + 'static) {
    code.effect(move |m, t| {
        fence(m, t);
        Ok(())
    });
}

pub fn fence(code: &mut CodeBuilder, order: Order) {
    emit(code, move |m, t| m.fence(t, order));
}

fn tensormap(code: &mut CodeBuilder, line: &mut Line<'_>, order: Order) -> Option<()> {
    match (order.acquire, &line.arguments[..]) {
        (false, []) => code.effect(move |m, t| m.release_maps(t, order.scope)),
        (true, [map, _size]) => {
            let map = map.address()?;
            code.effect(move |m, t| m.acquire_map(t, m.get(t, map), order.scope));
        }
        _ => return None,
    }
    Some(())
}

pub fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    let order = line.order(Order::ACQUIRE_RELEASE);
    let restriction = line.find(|word| match word {
        "sync_restrict::shared::cta" => Some(Space::Shared),
        "sync_restrict::shared::cluster" => Some(Space::Cluster),
        _ => None,
    });
    let proxy = match line.take("proxy") {
        true => Some(line.pick(&["async", "async::generic", "alias", "tensormap::generic"])?),
        false => None,
    };
    match (proxy, restriction) {
        (None, None) if line.take("mbarrier_init") => {
            emit(code, move |m, t| m.fence_initialisations(t, order.scope));
        }
        (None, None) => fence(code, order),
        (None, Some(space)) => emit(code, move |m, t| m.restricted_fence(t, order, space)),
        (Some("async"), None) => {
            let space = line.space();
            emit(code, move |m, t| m.proxy_fence(t, space));
        }
        (Some("async::generic"), Some(space)) => emit(code, move |m, t| {
            m.restricted_fence(t, Order { release: false, ..order }, space);
            m.proxy_fence(t, space);
            m.restricted_fence(t, Order { acquire: false, ..order }, space);
        }),
        (Some("tensormap::generic"), None) => return tensormap(code, line, order),
        // A launch cannot give two addresses to one byte.
        (Some("alias"), None) => {}
        _ => return None,
    }
    Some(())
}
