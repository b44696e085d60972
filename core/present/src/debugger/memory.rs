//! A block's shared memory or tensor memory, or the buffers, at one step.

use super::tensor_memory;
use crate::sheet::Sheet;
use ptx_explorer_launch::{Argument, Bytes, Element, Launch, tensor_map::TensorMap};
use ptx_explorer_layout::tensor_memory::CELL_BYTES;
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::debug::{Shared, Snapshot};

/// Of shared memory: one word in each bank.
const ROW_BYTES: usize = 128;
pub const USUAL_COLUMNS: usize = 16;
pub const MOST_COLUMNS: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Shared,
    Tensor,
    Buffers,
}

#[derive(Default, PartialEq)]
pub struct Memory {
    /// Of all that could be shown.
    pub names: Vec<String>,
    pub sheet: Sheet,
    /// Only its start was kept.
    pub is_cut: bool,
    /// The line that allocated this tensor memory.
    pub allocated_at: Option<u32>,
}

fn maps(launch: &Launch) -> impl Iterator<Item = &TensorMap> {
    launch.leaves().filter_map(|leaf| {
        if let Argument::TensorMap(map) = leaf.argument { Some(&**map) } else { None }
    })
}

impl Space {
    /// In which it can be shown.
    pub fn types(self) -> impl Iterator<Item = Element> {
        Element::ALL
            .into_iter()
            .filter(move |one| self != Self::Tensor || one.bytes() <= CELL_BYTES)
    }
}

fn shared_sheet(variable: &Shared, launch: &Launch, element: Option<Element>) -> Sheet {
    let of_map = maps(launch).next().map(|map| map.element.element());
    let of_buffer = launch.buffers.values().next().map(|buffer| buffer.element());
    let element = element.or(of_map).or(of_buffer).unwrap_or_default();
    let sheet = Sheet::new(&variable.name, &variable.bytes.0, element, element.count_in(ROW_BYTES));
    Sheet { busy: variable.busy.clone(), shared_at: Some(variable.start), ..sheet }
}

/// As wide as the rows of its tensor map, or of its shape.
pub fn buffer_sheet(name: &str, bytes: &[u8], launch: &Launch, element: Option<Element>) -> Sheet {
    let tensor = maps(launch).find(|map| map.buffer.as_deref() == Some(name) && map.rank() > 1);
    let buffer = launch.buffers.get(name);
    let row = buffer.and_then(|it| it.shape.as_ref()?.last().copied());
    let row = tensor.map(|map| map.dims[0]).or(row);
    let width = row.map_or(USUAL_COLUMNS, |row| row.min(MOST_COLUMNS as u64) as usize);
    let own = buffer.map(|buffer| buffer.element());
    Sheet::new(name, bytes, element.or(own).unwrap_or_default(), width)
}

/// The one that the link asks for, in its type and its columns; or else the first variable or
/// allocation, or the last buffer.
pub fn memory(space: Space, snapshot: &Snapshot, launch: &Launch, link: &Link) -> Option<Memory> {
    let variables = || snapshot.shared.iter().filter(|variable| !variable.barriers);
    let names: Vec<String> = match space {
        Space::Shared => variables().map(|variable| variable.name.clone()).collect(),
        Space::Tensor => snapshot.tensor_memory.iter().map(tensor_memory::name).collect(),
        Space::Buffers => snapshot.buffers.iter().map(|(name, _)| name.clone()).collect(),
    };
    let asked = names.iter().position(|name| Some(&**name) == link.fields.get(Field::Memory));
    let last = names.len().checked_sub(1)?;
    let at = asked.unwrap_or(if space == Space::Buffers { last } else { 0 });
    let element = asked.and_then(|_| Element::named(link.fields.get(Field::MemoryType)?));
    let element = element.filter(|&element| space.types().any(|one| one == element));
    let mut memory = Memory { names, ..Memory::default() };
    match space {
        Space::Shared => memory.sheet = shared_sheet(variables().nth(at)?, launch, element),
        Space::Buffers => {
            let (name, Bytes(bytes)) = &snapshot.buffers[at];
            let buffer = launch.buffers.get(name);
            memory.sheet = buffer_sheet(name, bytes, launch, element);
            memory.is_cut = buffer.is_some_and(|buffer| buffer.size() > bytes.len() as u64);
        }
        Space::Tensor => {
            let allocation = &snapshot.tensor_memory[at];
            memory.sheet = tensor_memory::sheet(allocation, element.unwrap_or(Element::F32));
            memory.allocated_at = Some(allocation.line);
            // Its rows are its lanes, whatever columns the link asks for.
            return Some(memory);
        }
    }
    let columns = asked.and_then(|_| link.fields.parsed(Field::MemoryColumns));
    memory.sheet.columns = columns.unwrap_or(memory.sheet.columns).clamp(1, MOST_COLUMNS);
    Some(memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_sim::debug::Columns;

    #[test]
    fn a_buffer_is_shown_in_its_type_and_as_wide_as_its_tensor() {
        let launch = r#"{"buffers": {"in": {"type": "f16", "count": 96}, "out": {"count": 1}},
            "args": [{"tensor_map": {"buffer": "in", "dims": [24, 4]}}]}"#;
        let launch = Launch::parse(launch).unwrap();
        let buffers = ["in", "out"].map(|name| (name.to_owned(), Bytes(vec![0; 4]))).into();
        let snapshot = Snapshot { buffers, ..Snapshot::default() };
        let shown = |fields: &str| {
            let Memory { sheet, is_cut, .. } =
                memory(Space::Buffers, &snapshot, &launch, &Link::parse(fields).0).unwrap();
            (sheet.name, sheet.element, sheet.columns, is_cut)
        };
        assert_eq!(shown("lab.memory=gone&lab.as=u8"), ("out".into(), Element::U32, 16, false));
        assert_eq!(shown("lab.memory=in"), ("in".into(), Element::F16, 24, true));
        assert_eq!(
            shown("lab.memory=in&lab.as=u8&lab.columns=0"),
            ("in".into(), Element::U8, 1, true)
        );
        assert!(memory(Space::Shared, &snapshot, &launch, &Link::default()).is_none());
    }

    #[test]
    fn tensor_memory_keeps_its_lanes_and_takes_no_type_wider_than_a_column() {
        let columns =
            |first, line| Columns { first, count: 32, line, bytes: Bytes(vec![]), busy: vec![] };
        let tensor_memory = vec![columns(0, 7), columns(32, 9)];
        let snapshot = Snapshot { tensor_memory, ..Snapshot::default() };
        let shown = |element: &str| {
            let link = format!("lab.memory=columns%2032%20to%2063&lab.columns=3&lab.as={element}");
            let Memory { sheet, allocated_at, .. } =
                memory(Space::Tensor, &snapshot, &Launch::default(), &Link::parse(&link).0)
                    .unwrap();
            (sheet.element, sheet.columns, allocated_at)
        };
        assert_eq!(shown("f16"), (Element::F16, 64, Some(9)));
        assert_eq!(shown("f64"), (Element::F32, 32, Some(9)));
    }
}
