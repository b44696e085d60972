//! Puts into words why an address is no good.

use super::Machine;
use crate::{
    address::{BASE, RANK_SHIFT, offset_of, window},
    bits::mask,
    span::Location,
    stop::Stop,
    words::counted,
};
use ptx_explorer_source::Code;

fn out_of_bounds(message: String) -> Stop {
    Stop::fault(Code::OutOfBounds, message)
}

impl Machine<'_> {
    /// What is wrong with an address that belongs to another state space, and the way out.
    fn wrong_space(&self, address: u64) -> Option<(String, &'static str)> {
        let is_generic = offset_of(address) as u64 / (BASE / 2) == 2;
        let generic_in = |space: &str| {
            let help = "convert it with `addrspacecast` or `cvta.to`, not through an integer";
            is_generic.then(|| (format!("to {space} memory is given a generic address"), help))
        };
        match address >> 32 {
            window::SHARED | window::OWN_SHARED => generic_in("shared"),
            window::LOCAL => generic_in("local"),
            window::CONSTANT => generic_in("constant"),
            window::PARAMETER => generic_in("parameter"),
            window::NOT_GLOBAL => Some((
                "to global memory is given the generic address of shared or local memory".into(),
                "leave the state space out, or name the right one",
            )),
            0 if self.owners.get(address as usize).is_some_and(|&owner| owner != 0) => Some((
                "is given a shared address where it takes a generic or a global one".into(),
                "convert it with `addrspacecast` or `cvta`, or name the state space",
            )),
            _ => None,
        }
    }

    #[cold]
    pub(super) fn missed(&self, address: u64, size: usize) -> Stop {
        self.track_miss(address, size);
        let access = format!("an access of {}", counted(size as u64, "byte"));
        if let Some((cause, help)) = self.wrong_space(address) {
            return Stop::fault(Code::AddressSpace, format!("{access} {cause}")).help(help);
        }
        let outside = |name: &str, at: i64, room: usize| {
            let room = counted(room as u64, "byte");
            out_of_bounds(format!("{access} at byte {at} is outside {name}, which has {room}"))
        };
        // An address just below an object has the window of the one before.
        let window = address.wrapping_add(1 << 31) >> 32;
        let offset = offset_of(window << 32 | address & mask(32)) as i32;
        let region = self.region_in(window);
        let within = offset as usize & mask(RANK_SHIFT) as usize;
        let is_in_cluster = offset as u32 as usize >> RANK_SHIFT < self.cluster_blocks();
        match (address >> 32, region) {
            (window::SHARED | window::OWN_SHARED, _) => {
                let distance = |start: usize, size: usize| {
                    start.abs_diff(within).min((start + size).abs_diff(within))
                };
                let nearest =
                    self.program.shared.iter().min_by_key(|one| distance(one.start, one.size));
                match nearest.filter(|_| is_in_cluster && within != 0) {
                    Some(one) if one.size == 0 => {
                        outside(&one.title(), within as i64 - one.start as i64, 0).help(
                            "dynamic shared memory gets its size from `shared_bytes` in the launch",
                        )
                    }
                    Some(one) => outside(&one.title(), within as i64 - one.start as i64, one.size),
                    None => out_of_bounds(format!(
                        "{access} at {offset:#x} is in no block's shared memory"
                    )),
                }
            }
            (window::CODE, _) => {
                Stop::unsupported("the bytes of a function, or of what the module only declares")
            }
            (window::LOCAL, _) => out_of_bounds(format!("{access} is outside the thread's stack")),
            (_, Some(region)) => {
                outside(&self.region_name(region), offset.into(), self.regions[region].bytes.len())
            }
            _ if self.heap.allocation(window).is_some() => {
                out_of_bounds(format!("{access} goes to memory that has been freed"))
            }
            _ if address == 0 => out_of_bounds(format!("{access} goes through a null pointer")),
            _ => out_of_bounds(format!("{access} at {address:#x} is in no buffer")),
        }
    }

    /// For an access to the block's own shared memory, whose address does not have its rank.
    #[cold]
    pub(super) fn missed_own(&self, address: u64, size: usize) -> Stop {
        if offset_of(address) >> RANK_SHIFT >= self.cluster_blocks() {
            return self.missed(address, size);
        }
        let message = format!(
            "an access of {} to the block's own shared memory is given another block's address",
            counted(size as u64, "byte")
        );
        Stop::fault(Code::AddressSpace, message).help(
            "an address from `mapa` needs `.shared::cluster`, address space 7, or a generic \
             access; `.shared` alone means `.shared::cta`",
        )
    }

    #[cold]
    pub(super) fn misaligned(&self, what: &str, location: Location, alignment: usize) -> Stop {
        let (name, off) = (self.location_name(location), location.offset % alignment);
        let off = counted(off as u64, "byte");
        Stop::fault(
            Code::Misaligned,
            format!("{what} must be {alignment}-byte aligned, and {name} is {off} past a boundary"),
        )
        .help("check the offset, and the `align` of the variable")
    }
}
