//! The fields of a buffer, and the files that are dropped on it.

use super::{
    Control,
    numbers::{element, fill, listed, single, written_fill},
};
use crate::messages::CarryFile;
use ptx_explorer_launch::{Buffer, Contents, DataFile, Element, Fill, Launch, Number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BufferField {
    Name,
    Type,
    Count,
    Contents(Contents),
    Rtol,
    Atol,
}

fn contents_control(which: Contents, buffer: &Buffer) -> Control {
    let fill = buffer.contents(which);
    let placeholder = if which == Contents::Fill { "0" } else { "anything" };
    let is_missing = matches!(fill, Some(Fill::File { .. }));
    Control {
        problem: is_missing.then(|| "the page does not have this file yet: drop it here".into()),
        ..Control::text(which.field(), fill.map(written_fill).unwrap_or_default(), placeholder)
    }
}

fn write_contents(which: Contents, buffer: &mut Buffer, text: &str) -> Result<(), String> {
    if which == Contents::Expect && text.is_empty() {
        (buffer.expect, buffer.rtol, buffer.atol) = (None, None, None);
    } else if buffer.contents(which).is_none_or(|old| written_fill(old) != text) {
        // Its length is held against the count when the kernel is run, since either may come first.
        let alone = Buffer::new(buffer.element(), u32::MAX.into(), fill(text)?);
        alone.check()?;
        buffer.set_contents(which, alone.fill);
    }
    Ok(())
}

fn tolerance(text: &str) -> Result<Option<Number>, String> {
    let given = (!text.is_empty()).then(|| Number::typed(text));
    let alone = Buffer { expect: Some(Fill::default()), rtol: given, ..Buffer::default() };
    alone.tolerances().map_err(|_| "it takes a number from 0, such as `1e-5`")?;
    Ok(alone.rtol)
}

impl BufferField {
    pub const ALL: [Self; 7] = [
        Self::Name,
        Self::Type,
        Self::Count,
        Self::Contents(Contents::Fill),
        Self::Contents(Contents::Expect),
        Self::Rtol,
        Self::Atol,
    ];

    /// `None` for a tolerance, where nothing is expected.
    pub(super) fn control(self, name: &str, buffer: &Buffer) -> Option<Control> {
        let tolerance = |label, given: &Option<Number>| {
            let applies = buffer.expect.is_some() || given.is_some();
            applies.then(|| Control::text(label, listed(given.as_slice()), "0"))
        };
        let (title, control) = match self {
            Self::Name => ("Name", Control::text("name", name.into(), "")),
            Self::Type => {
                let names = Element::ALL.map(|element| element.to_string());
                ("Type", Control::choice("type", buffer.element().to_string(), names))
            }
            Self::Count => ("Count", Control::text("count", listed(buffer.count.as_slice()), "")),
            Self::Contents(which @ Contents::Fill) => ("Fill", contents_control(which, buffer)),
            Self::Contents(which) => ("Expected values", contents_control(which, buffer)),
            Self::Rtol => ("Relative tolerance", tolerance("rtol", &buffer.rtol)?),
            Self::Atol => ("Absolute tolerance", tolerance("atol", &buffer.atol)?),
        };
        Some(Control { name: format!("{title} of {name}"), ..control })
    }

    /// The name is the launch's to write.
    pub(super) fn write(self, buffer: &mut Buffer, text: &str) -> Result<(), String> {
        match self {
            Self::Name => {}
            Self::Type => buffer.ty = Some(element(text)?),
            Self::Count => {
                let count = single(text)?;
                // The form has no field in which to mend a shape.
                buffer.shape.take_if(|_| count != buffer.count);
                buffer.count = count;
            }
            Self::Contents(which) => write_contents(which, buffer, text)?,
            Self::Rtol => buffer.rtol = tolerance(text)?,
            Self::Atol => buffer.atol = tolerance(text)?,
        }
        Ok(())
    }
}

/// The text of a launch that carries the file, as the contents of one of its buffers.
///
/// The file sets the buffer's type and count anew, since those are often guesses. It is held against
/// them only if the launch names that very file, or has the buffer's other contents from a file.
pub fn drop_file(asked: CarryFile) -> Result<String, String> {
    let CarryFile { launch, buffer, which, ref name, bytes } = asked;
    let mut launch = Launch::unchecked(&launch).map_err(|error| error.0)?;
    let buffer = launch.buffers.get_mut(&buffer).ok_or("the buffer is gone")?;
    let file = DataFile::new(name, bytes.0)?;
    let is_named =
        |fill: &Fill| matches!(fill, Fill::File { file } if file.rsplit('/').next() == Some(name));
    let other = Contents::BOTH.into_iter().find(|&other| other != which);
    let other = other.and_then(|other| buffer.contents(other));
    let awaits_other = matches!(other, Some(Fill::File { .. }));
    let is_settled =
        matches!(other, Some(Fill::Carried { .. })) || buffer.contents(which).is_some_and(is_named);
    if !is_settled {
        (buffer.count, buffer.shape) = (None, None);
        if let DataFile::Array(array) = &file {
            buffer.ty = buffer.ty.filter(|&element| array.holds(element));
        }
    }
    buffer.take_file(which, name, file)?;
    if !awaits_other {
        buffer.check()?;
        buffer.count = buffer.length();
    }
    launch.check_carried().map(|()| launch.text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_launch::Bytes;

    const GRID: &[u8] = include_bytes!("../../../../samples/arrays/grid.npy");
    const BOOL: &[u8] = include_bytes!("../../../../samples/arrays/bool.npy");

    fn dropped(launch: &str, which: Contents, name: &str, bytes: &[u8]) -> Result<String, String> {
        let (launch, buffer, name) = (launch.into(), "b".into(), name.into());
        drop_file(CarryFile { launch, buffer, which, name, bytes: Bytes(bytes.into()) })
    }

    #[test]
    fn a_dropped_array_replaces_a_guess_and_must_agree_with_another_file() {
        let guessed = r#"{"buffers": {"b": {"type": "u32", "count": 4096}}}"#;
        let filled = dropped(guessed, Contents::Fill, "grid.npy", GRID).unwrap();
        let buffer = &Launch::parse(&filled).unwrap().buffers["b"];
        assert_eq!((buffer.element(), buffer.count), (Element::F32, Some(6)));
        let refusal = dropped(&filled, Contents::Expect, "bool.npy", BOOL).unwrap_err();
        assert_eq!(refusal, "`bool.npy` holds bool, and the buffer's type is f32");
    }

    #[test]
    fn a_launch_that_names_two_files_takes_them_in_either_order() {
        let named =
            r#"{"buffers": {"b": {"fill": {"file": "in/a.npy"}, "expect": {"file": "b.bin"}}}}"#;
        let half = dropped(named, Contents::Expect, "b.bin", &[0; 24]).unwrap();
        let whole = Launch::parse(&dropped(&half, Contents::Fill, "a.npy", GRID).unwrap());
        assert_eq!(whole.unwrap().buffers["b"].shape, Some(vec![2, 3]));
    }
}
