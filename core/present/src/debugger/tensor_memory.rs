//! A block's tensor memory at one step: each allocation as lanes × columns.

use crate::{forms::listed, sheet::Sheet};
use ptx_explorer_launch::Element;
use ptx_explorer_layout::tensor_memory::{CELL_BYTES, LANES};
use ptx_explorer_sim::debug::{Columns, EventKind, Trace};

/// A warp reaches so many lanes.
const WARP_LANES: usize = 32;
const QUARTERS: usize = LANES / WARP_LANES;

pub fn name(Columns { first, count, .. }: &Columns) -> String {
    format!("columns {first} to {}", (first + count).saturating_sub(1))
}

/// A row is a lane. An element that is narrower than a column shares it with its neighbours.
pub fn sheet(allocation: &Columns, element: Element) -> Sheet {
    let Columns { first, count, bytes, busy, .. } = allocation;
    let mut is_busy = vec![false; LANES * count];
    for &(start, size) in busy {
        let cells = start / CELL_BYTES..(start + size).div_ceil(CELL_BYTES).min(is_busy.len());
        is_busy.get_mut(cells).unwrap_or_default().fill(true);
    }
    let columns = element.count_in(count * CELL_BYTES);
    let mut sheet = Sheet::new(&name(allocation), &[], element, columns);
    sheet.first_column = Some(*first);
    for cell in (0..LANES).flat_map(|lane| (0..*count).map(move |column| column * LANES + lane)) {
        let at = sheet.bytes.len();
        let held = bytes.0.get(cell * CELL_BYTES..(cell + 1) * CELL_BYTES);
        sheet.bytes.extend(held.unwrap_or(&[0; CELL_BYTES]));
        match sheet.busy.last_mut() {
            _ if !is_busy[cell] => {}
            Some((start, size)) if *start + *size == at => *size += CELL_BYTES,
            _ => sheet.busy.push((at, CELL_BYTES)),
        }
    }
    sheet
}

/// Each quarter of the lanes, with the warps of a block of so many threads that may load and store it.
pub fn owners(threads: u64) -> [[String; 2]; QUARTERS] {
    std::array::from_fn(|quarter| {
        let warps: Vec<_> = (quarter as u64..threads.div_ceil(32)).step_by(QUARTERS).collect();
        let who = match warps[..] {
            [] => "no warp".into(),
            [warp] => format!("warp {warp}"),
            [first, second, _, .., last] => format!("warps {first}, {second} … {last}"),
            _ => format!("warps {}", listed(&warps)),
        };
        [format!("lanes {}–{}", quarter * WARP_LANES, (quarter + 1) * WARP_LANES - 1), who]
    })
}

/// Of a block's last load, store or product. A run that completes has freed its tensor memory by its
/// end, so this is the step to look at.
pub fn last_use(trace: &Trace, block: u64) -> Option<u64> {
    let mut events = trace.events.iter().filter(|event| event.block == block);
    let last =
        events.rfind(|event| matches!(event.kind, EventKind::Matrix | EventKind::TensorCore));
    last.map(|event| event.step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Standing;
    use ptx_explorer_launch::Bytes;

    /// A cell has its lane in its upper half, and its column in its lower.
    fn allocation() -> Columns {
        let cells = (32..64_u32).flat_map(|column| (0..128).map(move |lane| lane << 16 | column));
        let bytes = Bytes(cells.flat_map(u32::to_le_bytes).collect());
        Columns { first: 32, count: 32, line: 7, bytes, busy: vec![(512, 2 * 512), (4 * 512, 8)] }
    }

    #[test]
    fn a_row_is_a_lane_in_any_type() {
        let halves = sheet(&allocation(), Element::U16);
        assert_eq!((&*halves.name, halves.rows(), halves.columns), ("columns 32 to 63", 128, 64));
        let at = 37 * 64 + 10;
        assert_eq!([at, at + 1].map(|at| halves.text(at).unwrap()), ["37", "37"]);
        assert_eq!(halves.text(at + 2).unwrap(), "38");
        assert_eq!(
            halves.readout(Some(at + 3)),
            "Lane 37, column 38, bits 16 to 31 = 37. Its address is 0x00250026."
        );
        assert_eq!([halves.row_heading(37), halves.column_heading(13)], ["37", "38.1"]);
    }

    #[test]
    fn what_is_in_flight_is_turned_with_the_cells() {
        let words = sheet(&allocation(), Element::U32);
        let busy = |lane: usize| {
            Vec::from_iter((0..32).filter(|at| words.standing(lane * 32 + at) == Standing::Busy))
        };
        assert_eq!([busy(1), busy(2)], [vec![1, 2, 4], vec![1, 2]]);
    }

    #[test]
    fn a_warp_owns_the_quarter_of_its_number() {
        assert_eq!(owners(192)[1], ["lanes 32–63", "warps 1, 5"]);
        assert_eq!(owners(96).map(|[_, who]| who)[2..], ["warp 2", "no warp"]);
        assert_eq!(owners(1024)[3], ["lanes 96–127", "warps 3, 7 … 31"]);
    }
}
