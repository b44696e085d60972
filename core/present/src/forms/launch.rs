//! The fields of a launch.

use super::{
    BufferField, Control, MapField,
    numbers::{bytes, element, list, listed, single},
};
use ptx_explorer_launch::{
    Argument, ArgumentPath, Buffer, Bytes, Element, Fill, Launch, Member, Number, Shape, Struct,
    tensor_map::TensorMap,
};

const BUFFER: &str = "buffer";
const MAP: &str = "tensor_map";
const STRUCT: &str = "struct";
const HEX: &str = "hex";

/// Buffers and arguments are counted from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LaunchField {
    Grid,
    Block,
    Cluster,
    SharedBytes,
    Buffer(usize, BufferField),
    Argument(ArgumentPath, ArgumentField),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ArgumentField {
    Kind,
    /// A number, hex digits, or the buffer that it points into.
    Value,
    Offset,
    /// Where a member lies in its struct.
    At,
    Map(MapField),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Addition {
    Buffer,
    Argument,
    /// To this struct.
    Member(ArgumentPath),
}

fn members<'l>(launch: &'l mut Launch, path: &ArgumentPath) -> Option<&'l mut Vec<Member>> {
    if let Argument::Struct(members) = launch.argument_mut(path)? {
        Some(&mut members.0)
    } else {
        None
    }
}

pub fn add(launch: &mut Launch, what: &Addition) {
    let argument = Argument::Scalar(Element::I32, 0.into());
    match what {
        Addition::Argument => launch.args.push(argument),
        Addition::Member(path) => {
            if let Some(members) = members(launch, path) {
                members.push(Member { at: None, argument });
            }
        }
        Addition::Buffer => {
            let mut names = (0..).map(|number| format!("buffer{number}"));
            let name = names.find(|name| !launch.buffers.contains_key(name)).unwrap_or_default();
            launch.buffers.insert(name, Buffer::new(Element::U32, 64, Fill::default()));
        }
    }
}

pub fn remove_buffer(launch: &mut Launch, at: usize) {
    launch.buffers.shift_remove_index(at);
}

pub fn remove_argument(launch: &mut Launch, path: &ArgumentPath) {
    if launch.argument(path).is_none() {
        return;
    }
    match path.outer() {
        Some((outer, at)) => drop(members(launch, &outer).map(|members| members.remove(at))),
        None => drop(launch.args.remove(path.0[0])),
    }
}

fn buffer_of(argument: &mut Argument) -> Option<&mut String> {
    match argument {
        Argument::Buffer { name, .. } => Some(name),
        Argument::TensorMap(map) => Some(map.buffer.get_or_insert_default()),
        Argument::Scalar(..) | Argument::Bytes(_) | Argument::Struct(_) => None,
    }
}

fn rename_buffer(argument: &mut Argument, old: &str, new: &str) {
    if let Argument::Struct(members) = argument {
        members.0.iter_mut().for_each(|member| rename_buffer(&mut member.argument, old, new));
    } else if let Some(name) = buffer_of(argument).filter(|name| *name == old) {
        *name = new.into();
    }
}

fn shape(text: &str) -> Result<Option<Shape>, String> {
    let sides = list(text)?;
    let shape = Shape::padded(&sides);
    if shape.is_none() && !sides.is_empty() {
        Err("it takes up to three numbers".into())
    } else {
        Ok(shape)
    }
}

fn written_shape(shape: Option<Shape>) -> String {
    let Some(Shape(sides)) = shape else { return String::new() };
    listed(&sides[..=sides.iter().rposition(|&side| side != 1).unwrap_or(0)])
}

fn rename(launch: &mut Launch, at: usize, name: &str) -> Result<(), String> {
    let Some(old) = launch.buffers.keys().nth(at).cloned() else { return Ok(()) };
    if name.is_empty() {
        return Err("a buffer needs a name".into());
    }
    let renamed = launch.buffers.replace_index(at, name.into());
    renamed.map_err(|_| format!("there is a `{name}` already"))?;
    launch.args.iter_mut().for_each(|argument| rename_buffer(argument, &old, name));
    Ok(())
}

impl ArgumentField {
    /// Without those of a tensor map. An argument has a control for those that apply to it.
    pub const OWN: [Self; 4] = [Self::Kind, Self::Value, Self::Offset, Self::At];

    fn control(self, launch: &Launch, path: &ArgumentPath) -> Option<Control> {
        let at = path.dotted();
        let buffer = |name: &str| {
            ("Buffer", Control::choice(BUFFER, name.into(), launch.buffers.keys().cloned()))
        };
        let (title, control) = match (self, launch.argument(path)?) {
            (Self::Kind, argument) => {
                let kind = match argument {
                    Argument::Buffer { .. } => BUFFER.into(),
                    Argument::TensorMap(_) => MAP.into(),
                    Argument::Scalar(element, _) => element.to_string(),
                    Argument::Bytes(_) => HEX.into(),
                    Argument::Struct(_) => STRUCT.into(),
                };
                let kinds = [BUFFER, MAP, STRUCT]
                    .map(String::from)
                    .into_iter()
                    .chain(
                        Element::ALL.iter().filter(|one| one.is_scalar()).map(Element::to_string),
                    )
                    .chain([HEX.into()]);
                ("Kind", Control::choice(&format!("argument {at}"), kind, kinds))
            }
            (Self::Value, Argument::Buffer { name, .. }) => buffer(name),
            (Self::Value, Argument::TensorMap(map)) => {
                buffer(map.buffer.as_deref().unwrap_or_default())
            }
            (Self::Value, Argument::Scalar(_, number)) => {
                ("Value", Control::text("value", number.to_string(), ""))
            }
            (Self::Value, Argument::Bytes(bytes)) => {
                ("Value", Control::text("value", hex::encode(&bytes.0), ""))
            }
            (Self::Offset, Argument::Buffer { offset, .. }) => {
                ("Offset", Control::text("offset", offset.to_string(), "0"))
            }
            (Self::At, _) => {
                let (outer, number) = path.outer()?;
                let Argument::Struct(members) = launch.argument(&outer)? else { return None };
                ("Place", Control::text("at", listed(members.0[number].at.as_slice()), "next"))
            }
            (Self::Map(field), Argument::TensorMap(map)) => {
                let control = field.control(map);
                let first =
                    launch.leaves().find(|one| matches!(one.argument, Argument::TensorMap(_)));
                let is_first = first.is_some_and(|first| first.path == *path);
                return Some(if is_first {
                    control
                } else {
                    Control { name: format!("{} of argument {at}", control.label), ..control }
                });
            }
            _ => return None,
        };
        Some(Control { name: format!("{title} of argument {at}"), ..control })
    }

    fn write(self, launch: &mut Launch, path: &ArgumentPath, text: &str) -> Result<(), String> {
        if let (Self::At, Some((outer, number))) = (self, path.outer()) {
            if let Some(member) = members(launch, &outer).and_then(|all| all.get_mut(number)) {
                member.at = single(text)?;
            }
            return Ok(());
        }
        let first = launch.buffers.keys().next().cloned().unwrap_or_default();
        let Some(argument) = launch.argument_mut(path) else { return Ok(()) };
        match (self, argument) {
            (Self::Kind, argument) => {
                let name = buffer_of(argument).map_or(first, |name| name.clone());
                *argument = match text {
                    BUFFER => Argument::Buffer { name, offset: 0 },
                    MAP => {
                        let (buffer, dims, box_dims) = (Some(name), vec![16, 4], vec![16, 4]);
                        Argument::TensorMap(Box::new(TensorMap {
                            buffer,
                            dims,
                            box_dims,
                            ..TensorMap::default()
                        }))
                    }
                    STRUCT if matches!(argument, Argument::Struct(_)) => return Ok(()),
                    STRUCT => Argument::Struct(Struct(vec![Member {
                        at: None,
                        argument: argument.clone(),
                    }])),
                    HEX => Argument::Bytes(Bytes(vec![0])),
                    _ => Argument::Scalar(element(text)?, 0.into()),
                };
            }
            (Self::Value, Argument::Scalar(..)) if text.is_empty() => {
                return Err("it needs a number".into());
            }
            (Self::Value, Argument::Scalar(element, number)) => {
                *number = element.bits(&Number::typed(text)).map(|_| Number::typed(text))?;
            }
            (Self::Value, Argument::Bytes(old)) => *old = bytes(text)?,
            (Self::Value, pointer) => {
                buffer_of(pointer).into_iter().for_each(|name| *name = text.into())
            }
            (Self::Offset, Argument::Buffer { offset, .. }) => *offset = single(text)?.unwrap_or(0),
            (Self::Map(field), Argument::TensorMap(map)) => field.write(map, text)?,
            _ => {}
        }
        Ok(())
    }
}

impl LaunchField {
    pub const GENERAL: [Self; 4] = [Self::Grid, Self::Block, Self::Cluster, Self::SharedBytes];

    /// `None` for a field that this launch does not have.
    pub fn control(&self, launch: &Launch) -> Option<Control> {
        Some(match *self {
            Self::Grid => Control::text("grid", written_shape(Some(launch.grid)), "1"),
            Self::Block => Control::text("block", written_shape(launch.block), "32"),
            Self::Cluster => Control::text("cluster", written_shape(launch.cluster), "none"),
            Self::SharedBytes => {
                Control::text("shared_bytes", launch.shared_bytes.to_string(), "0")
            }
            Self::Buffer(at, field) => {
                launch.buffers.get_index(at).and_then(|(name, one)| field.control(name, one))?
            }
            Self::Argument(ref path, field) => field.control(launch, path)?,
        })
    }

    /// A launch that refuses a text stays as it was.
    pub fn write(&self, launch: &mut Launch, text: &str) -> Result<(), String> {
        let text = text.trim();
        match *self {
            Self::Grid => launch.grid = shape(text)?.unwrap_or(Shape::ONE),
            Self::Block => launch.block = shape(text)?,
            Self::Cluster => launch.cluster = shape(text)?,
            Self::SharedBytes => launch.shared_bytes = single(text)?.unwrap_or(0),
            Self::Buffer(at, BufferField::Name) => rename(launch, at, text)?,
            Self::Buffer(at, field) => {
                if let Some((_, buffer)) = launch.buffers.get_index_mut(at) {
                    field.write(buffer, text)?;
                }
            }
            Self::Argument(ref path, field) => field.write(launch, path, text)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_launch::Leaf;

    fn fields(launch: &Launch) -> Vec<LaunchField> {
        let of_buffer = |at| BufferField::ALL.map(|field| LaunchField::Buffer(at, field));
        let mut all: Vec<_> =
            (0..launch.buffers.len()).flat_map(of_buffer).chain(LaunchField::GENERAL).collect();
        for Leaf { path, argument, .. } in launch.leaves() {
            let of_map = if let Argument::TensorMap(map) = argument {
                MapField::of(map)
            } else {
                Vec::new()
            };
            let own =
                ArgumentField::OWN.into_iter().chain(of_map.into_iter().map(ArgumentField::Map));
            all.extend(own.map(|field| LaunchField::Argument(path.clone(), field)));
        }
        all.retain(|field| field.control(launch).is_some());
        all
    }

    #[test]
    fn whatever_is_typed_the_file_reads_back_and_no_error_speaks_of_json() {
        let texts = [
            "",
            "0",
            "-1",
            "1.5",
            "8 4",
            "1,2,3,4",
            "x",
            "\"",
            "1e400",
            "18446744073709551615",
            "-0",
            "from 1 by",
            "from 2",
            "hex 0",
            "hex 00ff 00ff",
            "out",
            "random 3",
            "random 1 from -1 to 1",
            "random 1 to",
            "file x.npy",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for lesson in ptx_explorer_lab::lessons() {
            let mut launch = lesson.parsed_launch();
            for _ in 0..300 {
                let (field, before) = (rng.choice(fields(&launch)).unwrap(), launch.clone());
                let options = field.control(&launch).unwrap().options;
                let text = rng.choice(options).unwrap_or_else(|| rng.choice(texts).unwrap().into());
                if let Err(said) = field.write(&mut launch, &text) {
                    assert!(
                        launch == before && !said.contains("column") && !said.contains('{'),
                        "{field:?} {text}: {said}"
                    );
                }
                assert_eq!(
                    serde_json::from_str::<Launch>(&launch.text()).unwrap(),
                    launch,
                    "{field:?} {text}"
                );
            }
        }
    }

    #[test]
    fn a_struct_is_built_from_an_argument_and_follows_its_buffers_name() {
        let mut launch = ptx_explorer_lab::Lesson::named("swizzle").unwrap().parsed_launch();
        let path = ArgumentPath(vec![1]);
        LaunchField::Argument(path.clone(), ArgumentField::Kind)
            .write(&mut launch, STRUCT)
            .unwrap();
        for _ in 0..2 {
            add(&mut launch, &Addition::Member(path.clone()));
        }
        LaunchField::Argument(path.member(2), ArgumentField::At).write(&mut launch, "16").unwrap();
        remove_argument(&mut launch, &path.member(1));
        LaunchField::Buffer(1, BufferField::Name).write(&mut launch, "sums").unwrap();
        let wanted = serde_json::json!({"struct": [{"buffer": "sums"}, {"i32": 0, "at": 16}]});
        assert_eq!(serde_json::json!(launch.args[1]), wanted);
    }

    #[test]
    fn a_renamed_buffer_keeps_its_place_and_its_users() {
        let mut launch = ptx_explorer_lab::Lesson::named("tile-load").unwrap().parsed_launch();
        let name = LaunchField::Buffer(0, BufferField::Name);
        assert_eq!(name.write(&mut launch, "out"), Err("there is a `out` already".into()));
        name.write(&mut launch, " image ").unwrap();
        assert_eq!(
            (launch.check(), name.control(&launch).unwrap().name),
            (Ok(()), "Name of image".into())
        );
    }
}
