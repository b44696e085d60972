//! Turns the operands of `cp.async`, of bulk copies and of `st.async` into copies.

use super::{
    Group, Machine, ThreadId,
    copies::{AsyncCopy, Piece, Pieces, piece},
    memory::Spans,
};
use crate::{
    address::{RANK_SHIFT, in_rank, offset_of},
    bits::mask,
    lanes::{self, Lanes},
    program::{Combine, Copy, Reg},
    race::Operation,
    span::{Location, Span},
    stop::{Result, Stop},
};
use ptx_explorer_source::Code;

/// A bulk copy's addresses and size are multiples of this.
const GRAIN: usize = 16;

impl Machine<'_> {
    /// For a delivery's inputs: the destination's address and the barrier, in each block that receives.
    pub(super) fn receivers(
        &mut self,
        id: ThreadId,
        delivery: &[u64],
    ) -> Result<Vec<(u64, usize)>> {
        self.receivers_in_groups(id, delivery, 1)
    }

    /// The same, where the blocks of each `group` may count their bytes on the barrier of one.
    fn receivers_in_groups(
        &mut self,
        id: ThreadId,
        delivery: &[u64],
        group: usize,
    ) -> Result<Vec<(u64, usize)>> {
        let (to, barrier) = (delivery[0], delivery[1]);
        let all = match delivery.get(2).copied() {
            None => vec![[to, barrier]],
            Some(ranks) => {
                let counter = (offset_of(barrier) >> RANK_SHIFT) % group;
                let of_rank =
                    |rank| [in_rank(to, rank), in_rank(barrier, rank - rank % group + counter)];
                self.ranks_in(id, ranks)?.map(of_rank).collect()
            }
        };
        let receiver = |[to, barrier]: [u64; 2]| {
            let (barrier, first_byte) =
                (self.mbarrier(id, barrier)?, self.locate_bytes(id, to, 1)?);
            let group_of = |block: usize| self.blocks[block].rank / group;
            if self.block_at(first_byte).map(group_of)
                == Some(group_of(self.mbarriers[barrier].block))
            {
                return Ok((to, barrier));
            }
            let (other, help) = match group {
                1 => ("block", "take both addresses from `mapa`, with the same rank"),
                _ => (
                    "pair of blocks",
                    "with `.cta_group::2`, the two ranks may differ only in their lowest bit",
                ),
            };
            let name = self.location_name(first_byte);
            let message =
                format!("the copy goes to {name}, and its mbarrier is in another {other}");
            Err(Stop::fault(Code::Mbarrier, message).help(help))
        };
        all.into_iter().map(receiver).collect()
    }

    fn bulk_place(&self, id: ThreadId, what: &str, address: u64, size: usize) -> Result<Location> {
        let location = self.locate_bytes(id, address, size)?;
        match location.offset % GRAIN {
            _ if location.is_local() => {
                Err(Stop::fault(Code::OutOfBounds, format!("{what} is in local memory")))
            }
            0 => Ok(location),
            _ => Err(self.misaligned(what, location, GRAIN)),
        }
    }

    fn bulk_piece(&self, id: ThreadId, to: u64, from: u64, size: u64) -> Result<Option<Piece>> {
        let size = size as u32 as usize;
        if !size.is_multiple_of(GRAIN) {
            let message = format!("a bulk copy moves a multiple of 16 bytes, not {size}");
            return Err(Stop::fault(Code::Misaligned, message));
        }
        if size == 0 {
            return Ok(None);
        }
        let from = self.bulk_place(id, "the source of a bulk copy", from, size)?;
        let to = self.bulk_place(id, "the destination of a bulk copy", to, size)?;
        Ok(Some(piece(id, (from, size), (to, size))))
    }

    fn store_in_bulk(&mut self, id: ThreadId, combine: Combine, inputs: &[u64]) -> Result {
        let whole = self.bulk_piece(id, inputs[2], inputs[0], inputs[1])?;
        let pieces = match whole.zip(inputs.get(3)) {
            Some(((from, to), &wanted)) => {
                let byte = |span: Span, at| Span { offset: span.offset + at, size: 1, ..span };
                let bytes = (0..to.size).filter(|at| wanted >> (at % GRAIN as u32) & 1 == 1);
                bytes.map(|at| (byte(from, at), byte(to, at))).collect()
            }
            None => Pieces::from_iter(whole),
        };
        let copy = AsyncCopy::new(Operation::BulkStore, pieces, None);
        self.issue(self.alone(id), AsyncCopy { combine, ..copy })
    }

    /// `.ignore_oob`: the bytes at each end need not exist. They still count, and are zeros here.
    fn load_trimmed(&mut self, id: ThreadId, inputs: &[u64]) -> Result {
        let [size, left, right] = [1, 4, 5].map(|at| inputs[at] as u32 as usize);
        if left.max(right) >= GRAIN {
            let message =
                format!("`.ignore_oob` ignores up to 15 bytes at an end, not {}", left.max(right));
            return Err(Stop::fault(Code::OutOfBounds, message));
        }
        if !(inputs[0] | size as u64).is_multiple_of(GRAIN as u64) {
            let message = "a bulk copy's source and size are multiples of 16";
            return Err(Stop::fault(Code::Misaligned, message));
        }
        let ((to, barrier), mut pieces) = (self.receivers(id, &inputs[2..4])?[0], Vec::new());
        if size > 0 {
            let to = self.bulk_place(id, "the destination of a bulk copy", to, size)?;
            let (rest, taken) =
                (Location { offset: to.offset + left, ..to }, size.saturating_sub(left + right));
            let from = match taken {
                0 => rest,
                _ => self.locate_bytes(id, inputs[0] + left as u64, taken)?,
            };
            pieces.extend((left > 0).then(|| piece(id, (to, 0), (to, left))));
            pieces.push(piece(id, (from, taken), (rest, size - left)));
        }
        let copy = AsyncCopy::new(Operation::BulkLoad, Pieces::from_iter(pieces), Some(barrier));
        self.issue(self.alone(id), copy)
    }

    /// `st.async` and `red.async`: a copy that is all fill.
    fn send(&mut self, id: ThreadId, width: usize, combine: Combine, inputs: &[u64]) -> Result {
        let ((delivery, values), mut fill) = (inputs.split_at(2), [0; 16]);
        for (bytes, value) in fill.chunks_mut(width).zip(values) {
            bytes.copy_from_slice(&value.to_le_bytes()[..width]);
        }
        let operation = match combine {
            Combine::Reduce(..) => Operation::RemoteReduction,
            _ => Operation::RemoteStore,
        };
        for (to, barrier) in self.receivers(id, delivery)? {
            let size = width * values.len();
            let to = self.locate_aligned(id, to, size, size)?;
            let copy = AsyncCopy::new(
                operation,
                Pieces::from_iter([piece(id, (to, 0), (to, size))]),
                Some(barrier),
            );
            self.issue(self.alone(id), AsyncCopy { fill, combine, ..copy })?;
        }
        Ok(())
    }

    /// `cp.async.ca` and `cp.async.cg`: one copy for all the lanes.
    pub(super) fn copy_small(&mut self, group: Group, inputs: &[Reg], size: usize) -> Result {
        let [targets, sources, taken] = [0, 1, 2].map(|at| self.row(group, inputs[at]));
        let (mut left, mut from, mut to) = (group.lanes, Spans::new(), Spans::new());
        while left != 0 {
            let (mut alike, taken) = lanes::with_first(taken, left, mask(32));
            if taken > size as u64 {
                let message = format!("a cp.async of {size} bytes takes {taken} from its source");
                return Err(
                    self.placed(group.only(alike).first(), Stop::fault(Code::OutOfBounds, message))
                );
            }
            // The lanes stay in order.
            alike &= mask((left & !alike).trailing_zeros()) as Lanes;
            left &= !alike;
            while alike != 0 {
                let target = self.locate_span(group.only(alike), targets, size, size)?;
                let source = match taken {
                    0 => Span { size: 0, ..target },
                    _ => {
                        self.locate_span(group.only(target.lanes()), sources, taken as usize, size)?
                    }
                };
                alike &= !source.lanes();
                from.push(source);
                to.push(Span { count: source.count, ..target });
            }
        }
        let (from, to) = (from.to_vec(), to.to_vec());
        self.issue(group, AsyncCopy::new(Operation::Copy, Pieces { from, to }, None))?;
        self.steps += group.further_lanes();
        Ok(())
    }

    /// One thread's copy.
    pub(super) fn start_copy(&mut self, id: ThreadId, copy: Copy, inputs: &[u64]) -> Result {
        match copy {
            Copy::Small { .. } => unreachable!("all lanes do that at once"),
            Copy::Bulk { operation, combine } => {
                for (to, barrier) in self.receivers(id, &inputs[2..])? {
                    let pieces = Pieces::from_iter(self.bulk_piece(id, to, inputs[0], inputs[1])?);
                    let copy = AsyncCopy::new(operation, pieces, Some(barrier));
                    self.issue(self.alone(id), AsyncCopy { combine, ..copy })?;
                }
                Ok(())
            }
            Copy::BulkTrimmed => self.load_trimmed(id, inputs),
            Copy::BulkStore { combine } => self.store_in_bulk(id, combine, inputs),
            Copy::BulkPrefetch if (inputs[0] | inputs[1]).is_multiple_of(GRAIN as u64) => Ok(()),
            Copy::BulkPrefetch => Err(Stop::fault(
                Code::Misaligned,
                "a bulk prefetch's address and size are multiples of 16",
            )),
            Copy::Remote { width, combine } => self.send(id, width, combine, inputs),
            Copy::TensorLoad { shape, is_in_pair } => {
                let (tile, delivery) = self.tile(id, shape, inputs)?;
                let receivers =
                    self.receivers_in_groups(id, delivery, 1 + usize::from(is_in_pair))?;
                receivers.into_iter().try_for_each(|(to, barrier)| tile.load(self, id, to, barrier))
            }
            Copy::TensorStore(shape, reduction) => {
                let (tile, from) = self.tile(id, shape, inputs)?;
                tile.store(self, id, from[0], reduction)
            }
            Copy::TensorPrefetch(shape) => self.tile(id, shape, inputs).map(drop),
        }
    }
}
