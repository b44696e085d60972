//! Writes a plan as a launch, with its guesses.

use super::{
    outline::Parsed,
    plan::{Input, Plan, Value},
};
use crate::{
    Argument, ArgumentPath, Buffer, Bytes, Element, Fill, Launch, LaunchError, Member, Struct,
    limits::PARAMETER_BYTES, slot::Slot, tensor_map::TensorMap,
};

fn whole(element: Element, value: u64) -> Argument {
    Argument::Scalar(element, value.cast_signed().into())
}

impl Plan {
    /// That of an input.
    fn map(&self, at: usize) -> Option<TensorMap> {
        match &self.inputs[at].value {
            Value::Map(memory, tensor) => Some(tensor.map(memory, self.is_from_triton)),
            Value::Fixed(Argument::TensorMap(map)) => Some(TensorMap::clone(map)),
            _ => None,
        }
    }

    /// The type and the map of each input that has one.
    pub fn outlines(&self) -> Vec<(Option<Element>, Option<TensorMap>)> {
        let element = |at: usize| self.inputs[at].memory().map(|memory| memory.element.value);
        (0..self.inputs.len()).map(|at| (element(at), self.map(at))).collect()
    }

    /// A side of a map and its stride as Triton counts them: outermost first, with pairs of fp4 as one.
    fn as_triton(&self, map: usize, axis: usize) -> Option<(u64, u64)> {
        let map = self.map(map)?;
        let (axis, bytes) =
            (map.rank().checked_sub(axis + 1)?, map.element.element().bytes() as u64);
        Some(match axis {
            0 => (map.tensor_row_bytes() / bytes, 1),
            _ => (map.dims[axis], map.strides().get(axis - 1)? / bytes),
        })
    }

    /// Adds its buffer and its guesses to the launch.
    fn argument(&self, at: usize, path: &ArgumentPath, launch: &mut Launch) -> Argument {
        let Input { name, value, .. } = &self.inputs[at];
        let mut guess =
            |path: String, why: Option<String>| launch.guesses.extend(why.map(|why| (path, why)));
        let made_up = self.inputs[at].memory().filter(|memory| memory.given.is_none());
        guess(format!("buffers.{name}.type"), made_up.and_then(|it| it.element.guess.clone()));
        let pointer = Argument::Buffer { name: name.clone(), offset: 0 };
        let (argument, buffer) = match value {
            Value::Fixed(argument) => return argument.clone(),
            Value::Number(scalar) => {
                guess(path.to_string(), scalar.number.guess.clone());
                return Argument::Scalar(scalar.element, scalar.number.value.clone());
            }
            &Value::Side { map, axis } => {
                return whole(Element::I32, self.as_triton(map, axis).map_or(1, |it| it.0));
            }
            &Value::Stride { map, axis } => {
                return whole(Element::I64, self.as_triton(map, axis).map_or(1, |it| it.1));
            }
            Value::Scratch(each) => {
                let bytes = each.saturating_mul(self.grid.value.count());
                (pointer, Buffer::new(Element::U8, bytes, Fill::default()))
            }
            Value::Pointer(memory) => {
                let roomy = || Some("nothing tells; it is roomy".into());
                let why = made_up
                    .and_then(|it| it.bytes.as_ref().map_or_else(roomy, |it| it.guess.clone()));
                guess(format!("buffers.{name}.count"), why);
                (pointer, memory.buffer(memory.size(), at as u64, self.integers))
            }
            Value::Map(memory, tensor) => {
                let map = tensor.map(memory, self.is_from_triton);
                let map = Box::new(TensorMap { buffer: Some(name.clone()), ..map });
                let why = if tensor.reach.is_some() {
                    "as far as the kernel reaches in"
                } else {
                    "nothing tells the shape of"
                };
                guess(format!("{path}.dims"), made_up.map(|_| format!("{why} `{name}`")));
                guess(format!("{path}.box"), tensor.box_guess());
                let buffer = memory.buffer(map.extent_bytes(), at as u64, self.integers);
                (Argument::TensorMap(map), buffer)
            }
        };
        launch.buffers.insert(name.clone(), buffer);
        argument
    }

    /// `inputs` are its own.
    fn parameter(&self, number: usize, inputs: &[usize], launch: &mut Launch) -> Argument {
        let (slot, path): (&Slot, _) = (&self.slots[number].0, ArgumentPath(vec![number]));
        let size = slot.bytes.unwrap_or(0).min(PARAMETER_BYTES);
        let is_whole = |&at: &usize| match &self.inputs[at].value {
            Value::Fixed(argument) => slot.takes(argument),
            Value::Map(_, tensor) if !tensor.is_in_memory => size == 128,
            Value::Number(scalar) => scalar.element.bytes() as u64 == size,
            _ => size <= 8,
        };
        match inputs.first() {
            None => return Argument::Bytes(Bytes(vec![0; size as usize])),
            Some(at) if is_whole(at) => return self.argument(*at, &path, launch),
            Some(_) => {}
        }
        let mut members = Struct::default();
        for (member, &at) in inputs.iter().enumerate() {
            let argument = self.argument(at, &path.member(member), launch);
            members.0.push(Member { at: Some(self.inputs[at].field.offset as u32), argument });
        }
        if members.end() < size && !slot.takes(&Argument::Struct(members.clone())) {
            let last = Argument::Bytes(Bytes(vec![0]));
            members.0.push(Member { at: Some(size as u32 - 1), argument: last });
        }
        Argument::Struct(members)
    }

    /// Whether the module that it was made for takes its launch, which the user's part may forbid.
    pub fn check(&self, module: &str) -> Result<(), LaunchError> {
        match Parsed::new(module) {
            Parsed::Ir(module) => self.launch().bind(&module, None).map(drop),
            Parsed::Ptx(module) => self.launch().entry(&module, None).map(drop),
        }
    }

    pub fn launch(&self) -> Launch {
        let (buffers, kept_guesses) = &*self.kept;
        let mut launch = Launch {
            kernel: Some(self.kernel.clone()),
            grid: self.grid.value,
            block: Some(self.block.value),
            cluster: self.cluster.value,
            shared_bytes: self.shared_bytes.value,
            buffers: buffers.clone(),
            guesses: kept_guesses.clone(),
            ..Launch::default()
        };
        for (path, why) in [
            ("grid", &self.grid.guess),
            ("block", &self.block.guess),
            ("cluster", &self.cluster.guess),
            ("shared_bytes", &self.shared_bytes.guess),
        ] {
            launch.guesses.extend(why.clone().map(|why| (path.into(), why)));
        }
        let mut inputs = vec![Vec::new(); self.slots.len()];
        self.inputs.iter().enumerate().for_each(|(at, it)| inputs[it.field.parameter].push(at));
        for (number, own) in inputs.iter().enumerate() {
            let argument = self.parameter(number, own, &mut launch);
            launch.args.push(argument);
        }
        launch
    }
}
