//! `tcgen05.ld` and `tcgen05.st`, which move cells between a warp's registers and its own lanes.
//!
//! A load is over at `tcgen05.wait::ld`, and also once the warp has used what it loaded.

use super::{
    super::{Machine, meeting::Party, watch::Accessor},
    allocation::named,
    cells::{Address, lanes_from},
};
use crate::{
    bits::mask,
    lanes::{ALL_LANES, Row, WARP},
    program::tcgen05::Reduction,
    race::{Kind, Operation, Record, Witness},
    stop::{Result, Stop, found_at},
    timeline::EventKind,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_layout::tensor_memory::Movement;
use ptx_explorer_source::{Code, Severity};
use std::collections::VecDeque;

/// The operations of one warp that it has not waited for, oldest first.
#[derive(Default)]
pub struct Unawaited {
    pub loads: VecDeque<usize>,
    stores: VecDeque<usize>,
    /// Its last load, if no `tcgen05.wait::ld` has come since.
    last_load: Option<Record>,
}

impl Unawaited {
    fn of(&mut self, operation: Operation) -> &mut VecDeque<usize> {
        if operation == Operation::Tcgen05Load { &mut self.loads } else { &mut self.stores }
    }
}

impl Machine<'_> {
    fn require_own_lanes(&self, party: &Party<'_>, first: usize, count: usize) -> Result {
        let warp = self.threads[party.first()].index as usize / WARP;
        let own = warp % 4 * WARP;
        if own <= first && first + count <= own + WARP {
            return Ok(());
        }
        let of_block = self.of_block(self.block_of(party.first()).number);
        let message = format!(
            "warp {warp}{of_block} uses lanes {first} to {} of tensor memory, and can reach only \
             lanes {own} to {}",
            first + count - 1,
            own + WARP - 1
        );
        Err(Stop::fault(Code::WrongLanes, message).help(
            "warp w has the 32 lanes from 32 × (w mod 4): put that number into the upper 16 bits \
             of the address, and take four warps to reach all the lanes",
        ))
    }

    /// Gives the address, the split between the halves, and the number of the operation.
    fn start_movement(
        &mut self,
        party: &Party<'_>,
        movement: Movement,
        operation: Operation,
    ) -> Result<(Address, usize, usize)> {
        let address = Address::new(self.uniform(party, 0, "address")?);
        let split = (party.scalar(self, 1) & mask(16)) as usize;
        self.require_own_lanes(party, address.lane, movement.shape.lanes())?;
        self.pass_on(party);
        let number = self.new_operation(party.warp, operation, None)?;
        let (kind, access, verb) = match operation {
            Operation::Tcgen05Load => (Kind::Read, number, "loads"),
            _ => (Kind::Write, number + 1, "stores"),
        };
        let (id, lanes) = (party.first(), lanes_from(address.lane, movement.shape.lanes()));
        let ranges = Vec::from_iter(
            movement
                .columns(split)
                .map(|columns| address.column + columns.start..address.column + columns.end),
        );
        for columns in ranges.iter().cloned() {
            let accessor = Accessor::asynchronous(access);
            self.reach(id, self.threads[id].block, (lanes, columns), kind, &accessor)?;
        }
        self.warps[party.warp].unawaited.of(operation).push_back(number);
        self.warp_event(party.group(), EventKind::Matrix, |_| {
            let columns = Vec::from_iter(ranges.iter().map(named)).join(" and ");
            format!("{verb} {columns} of tensor memory")
        });
        self.steps += movement.registers() as u64;
        self.allocate(size_of::<usize>()).map(|()| (address, split, number))
    }

    pub(super) fn load_cells(
        &mut self,
        party: &Party<'_>,
        movement: Movement,
        reduction: Option<Reduction>,
    ) -> Result {
        let (address, split, number) =
            self.start_movement(party, movement, Operation::Tcgen05Load)?;
        let (block, parts) = (self.warps[party.warp].block, movement.parts());
        self.warps[party.warp].unawaited.last_load = Some(self.record(party.first()));
        let mut reduced: Option<Row> = None;
        for register in 0..movement.registers() {
            let (columns, bits) = (&self.columns(block)[address.column..], 32 / parts);
            let part = |thread: usize, part: usize| {
                let (lane, column) = movement.cell(split, thread, register * parts + part);
                let cell = u32::from_le_bytes(columns[column][address.lane + lane]);
                (u64::from(cell) & mask(bits as u32)) << (bits * part)
            };
            let words: Row = std::array::from_fn(|it| (0..parts).map(|at| part(it, at)).sum());
            party.output(self, register, &words);
            if let Some(Reduction { update, kept }) = reduction {
                let so_far = reduced.get_or_insert(words.map(|word| word & kept));
                for (old, new) in so_far.iter_mut().zip(words) {
                    *old = update.apply(*old, new & kept, 32);
                }
            }
        }
        reduced.into_iter().for_each(|words| party.output(self, movement.registers(), &words));
        for (group, own) in &party.parts {
            self.mark_accumulators(*group, &own.outputs, number);
        }
        Ok(())
    }

    pub(super) fn store_cells(&mut self, party: &Party<'_>, movement: Movement) -> Result {
        let (address, split, _) = self.start_movement(party, movement, Operation::Tcgen05Store)?;
        let (block, parts) = (self.warps[party.warp].block, movement.parts());
        for register in 0..movement.registers() {
            let words = *party.input(self, 2 + register);
            let (columns, bits) = (&mut self.columns_mut(block)[address.column..], 32 / parts);
            for (thread, word) in words.into_iter().enumerate() {
                for part in 0..parts {
                    let (lane, column) = movement.cell(split, thread, register * parts + part);
                    let cell = (word >> (bits * part) & mask(bits as u32)) as u32;
                    columns[column][address.lane + lane] = cell.to_le_bytes();
                }
            }
        }
        Ok(())
    }

    /// The warp knows that its operations of one kind are over, up to the one with this number.
    pub(in crate::machine) fn complete_movements(
        &mut self,
        warp: usize,
        operation: Operation,
        last: usize,
    ) {
        let now = Witness::AnyLane(self.warps[warp].views.now(0).epoch);
        while let Some(number) =
            self.warps[warp].unawaited.of(operation).pop_front_if(|number| *number <= last)
        {
            self.witness(number, false, ALL_LANES, now);
            self.release_memory(size_of::<usize>());
        }
    }

    /// Of a block that has ended with no race.
    pub(in crate::machine) fn note_unawaited_load(&mut self, block: usize) {
        let last = self.warps_of(block).find_map(|warp| self.warps[warp].unawaited.last_load);
        let Some(load) = last.filter(|_| self.outcome.is_none()) else { return };
        let message = "no `tcgen05.wait::ld` follows this load before its columns are freed";
        let finding = RunDiagnostic::new(Severity::Note, Code::MissingTcgen05Wait, message)
            .help("the warp has used its result, so it is over; the ISA still asks for the wait");
        let place = self.recorded_place(load, "loaded here".into());
        self.add_once(found_at(finding, place));
    }

    pub(super) fn wait_for_cells(&mut self, party: &Party<'_>, operation: Operation) {
        self.pass_on(party);
        self.complete_movements(party.warp, operation, usize::MAX);
        self.warps[party.warp].unawaited.last_load.take_if(|_| operation == Operation::Tcgen05Load);
        self.warp_event(party.group(), EventKind::Group, |_| {
            format!("waits for each {}", operation.name())
        });
    }
}
