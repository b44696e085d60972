//! A block's shared memory, or the buffers, at one step.

use crate::sheet::Sheet;
use ptx_explorer_launch::{Argument, Element, Launch, tensor_map::TensorMap};
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::debug::Snapshot;

/// Of shared memory: one word in each bank.
const ROW_BYTES: usize = 128;
pub const USUAL_COLUMNS: usize = 16;
pub const MOST_COLUMNS: usize = 256;

#[derive(PartialEq)]
pub struct Memory {
    /// Of all that could be shown.
    pub names: Vec<String>,
    pub sheet: Sheet,
    /// Only its start was kept.
    pub is_cut: bool,
}

fn maps(launch: &Launch) -> impl Iterator<Item = &TensorMap> {
    launch.leaves().filter_map(|leaf| {
        if let Argument::TensorMap(map) = leaf.argument { Some(&**map) } else { None }
    })
}

/// The one that the link asks for, in its type and its columns; or else the first variable, or the last buffer.
pub fn memory(
    is_shared: bool,
    snapshot: &Snapshot,
    launch: &Launch,
    link: &Link,
) -> Option<Memory> {
    let variables = || snapshot.shared.iter().filter(|variable| !variable.barriers);
    let names: Vec<String> = match is_shared {
        true => variables().map(|variable| variable.name.clone()).collect(),
        false => snapshot.buffers.iter().map(|(name, _)| name.clone()).collect(),
    };
    let asked = names.iter().position(|name| Some(&**name) == link.fields.get(Field::Memory));
    let at = asked.unwrap_or(if is_shared { 0 } else { names.len().checked_sub(1)? });
    let element = asked.and_then(|_| Element::named(link.fields.get(Field::MemoryType)?));
    let columns = asked.and_then(|_| link.fields.parsed(Field::MemoryColumns));
    let (mut sheet, is_cut) = if is_shared {
        let variable = variables().nth(at)?;
        let of_map = maps(launch).next().map(|map| map.element.element());
        let of_buffer = launch.buffers.values().next().map(|buffer| buffer.element);
        let element = element.or(of_map).or(of_buffer).unwrap_or_default();
        let sheet =
            Sheet::new(&variable.name, &variable.bytes.0, element, ROW_BYTES / element.bytes());
        (Sheet { busy: variable.busy.clone(), shared_at: Some(variable.start), ..sheet }, false)
    } else {
        let (name, bytes) = &snapshot.buffers[at];
        let buffer = launch.buffers.get(name);
        let tensor = maps(launch).find(|map| map.buffer.as_ref() == Some(name) && map.rank() > 1);
        let width =
            tensor.map_or(USUAL_COLUMNS, |map| map.dims[0].min(MOST_COLUMNS as u64) as usize);
        let element = element.or(buffer.map(|buffer| buffer.element)).unwrap_or_default();
        (
            Sheet::new(name, &bytes.0, element, width),
            buffer.is_some_and(|buffer| buffer.size() > bytes.0.len() as u64),
        )
    };
    sheet.columns = columns.unwrap_or(sheet.columns).clamp(1, MOST_COLUMNS);
    Some(Memory { names, sheet, is_cut })
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_launch::Bytes;

    #[test]
    fn a_buffer_is_shown_in_its_type_and_as_wide_as_its_tensor() {
        let launch = r#"{"buffers": {"in": {"type": "f16", "count": 96}, "out": {"count": 1}},
            "args": [{"tensor_map": {"buffer": "in", "dims": [24, 4]}}]}"#;
        let launch = Launch::parse(launch).unwrap();
        let buffers = ["in", "out"].map(|name| (name.to_owned(), Bytes(vec![0; 4]))).into();
        let snapshot = Snapshot { buffers, ..Snapshot::default() };
        let shown = |fields: &str| {
            let Memory { sheet, is_cut, .. } =
                memory(false, &snapshot, &launch, &Link::parse(fields).0).unwrap();
            (sheet.name, sheet.element, sheet.columns, is_cut)
        };
        assert_eq!(shown("lab.memory=gone&lab.as=u8"), ("out".into(), Element::U32, 16, false));
        assert_eq!(shown("lab.memory=in"), ("in".into(), Element::F16, 24, true));
        assert_eq!(
            shown("lab.memory=in&lab.as=u8&lab.columns=0"),
            ("in".into(), Element::U8, 1, true)
        );
        assert!(memory(true, &snapshot, &launch, &Link::default()).is_none());
    }
}
