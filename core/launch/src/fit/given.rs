//! Puts into a plan what the user has: values, arrays, and what fits of an older launch.

use super::{
    choice::Choice,
    flow::Field,
    memory::Memory,
    plan::{Input, Plan, Value},
};
use crate::{
    Argument, Buffer, Contents, DataFile, Element, Fill, Launch, LaunchError, Number,
    buffer::elements_of, names::clipped,
};
use indexmap::IndexMap;
use std::rc::Rc;

/// How many names an error lists.
const LISTED: usize = 24;

pub enum Given {
    /// As it was typed.
    Number(String),
    /// Zeros of this type and shape.
    Zeros(Element, Vec<u64>),
    /// With its name.
    File(Contents, String, DataFile),
}

impl Given {
    /// What is no file's name: a number, or a type with a shape, as in `f32[64,32]`.
    pub fn typed(text: &str) -> Option<Self> {
        if let Some((element, sides)) = text.strip_suffix(']').and_then(|it| it.split_once('[')) {
            let sides = sides.split([',', 'x']).map(|side| side.trim().parse().ok());
            return Some(Self::Zeros(Element::named(element)?, sides.collect::<Option<_>>()?));
        }
        let text = match text {
            "true" => "1",
            "false" => "0",
            other => other,
        };
        Element::F64.bits(&Number::typed(text)).is_ok().then(|| Self::Number(text.into()))
    }
}

fn take_file(
    memory: &mut Memory,
    which: Contents,
    name: &str,
    file: DataFile,
) -> Result<(), String> {
    let own = memory.element.value;
    let mut buffer = memory.given.take().map(Rc::unwrap_or_clone).unwrap_or_default();
    buffer.ty = match &file {
        _ if buffer.ty.is_some() => buffer.ty,
        DataFile::Array(array) if array.holds(own) => Some(own),
        DataFile::Array(array) => match array.element {
            Some(other) if !memory.element.is_guess() && differ(own, other) => {
                return Err(format!(
                    "`{name}` holds {other}, and the kernel takes {own} there; convert the array, \
                     or give its bytes as a raw file"
                ));
            }
            Some(other) => Some(other),
            None => [Element::Bf16, Element::E4m3].into_iter().find(|it| array.holds(*it)),
        },
        DataFile::Raw(_) => Some(own),
    };
    buffer.take_file(which, name, file)?;
    buffer.count = buffer.length();
    buffer.check()?;
    give_buffer(memory, buffer);
    Ok(())
}

/// A kernel may well take anything as bytes, and integers with either sign.
fn differ(kernel: Element, array: Element) -> bool {
    let is_bytes = |it: Element| it.bytes() == 1 && !it.is_float();
    let are_alike = !kernel.is_float() && !array.is_float() && kernel.bytes() == array.bytes();
    !is_bytes(kernel) && !are_alike
}

fn give_buffer(memory: &mut Memory, buffer: Buffer) {
    memory.element = Choice::known(buffer.element());
    memory.given = Some(Rc::new(buffer));
}

fn give(input: &mut Input, given: Given) -> Result<(), String> {
    match (&mut input.value, given) {
        (Value::Number(scalar), Given::Number(text)) => {
            let number = Number::typed(&text);
            scalar.element.bits(&number)?;
            scalar.number = Choice::known(number);
        }
        (Value::Number(scalar), _) => {
            return Err(format!("it takes a number, of {}", scalar.element));
        }
        (Value::Pointer(_), Given::Number(text)) if text == "0" => {
            input.value = Value::Fixed(Argument::Scalar(Element::I64, 0.into()));
        }
        (Value::Pointer(memory) | Value::Map(memory, _), given) => match given {
            Given::Number(_) => {
                return Err("it takes a file, or zeros such as `f32[1024]`, and no number".into());
            }
            Given::Zeros(element, shape) => {
                let count = elements_of(&shape).ok_or("that shape is too large")?;
                let shape = Some(shape).filter(|shape| shape.len() > 1);
                give_buffer(
                    memory,
                    Buffer { shape, ..Buffer::new(element, count, Fill::default()) },
                );
            }
            Given::File(which, name, file) => take_file(memory, which, &name, file)?,
        },
        _ => return Err("Triton passes it by itself".into()),
    }
    Ok(())
}

impl Plan {
    /// By its name, or by the number of its parameter.
    fn input_named(&self, name: &str) -> Result<usize, LaunchError> {
        let numbered = name.strip_prefix("arg").unwrap_or(name).parse().ok().map(Field::whole);
        let find = |is: &dyn Fn(&Input) -> bool| self.inputs.iter().position(is);
        let found = find(&|input| input.name == name)
            .or_else(|| find(&|input| Some(input.field) == numbered))
            .or_else(|| find(&|input| input.name.strip_suffix("_ptr") == Some(name)));
        found.ok_or_else(|| {
            let is_open =
                |it: &&Input| it.memory().is_some() || matches!(it.value, Value::Number(_));
            let names = self.inputs.iter().filter(is_open).map(|input| clipped(&input.name));
            let names: Vec<_> = names.take(LISTED).collect();
            let has = if names.is_empty() { "none".into() } else { names.join(", ") };
            let (kernel, name) = (clipped(&self.kernel), clipped(name));
            LaunchError(format!("`{kernel}` has no parameter `{name}`; it has {has}"))
        })
    }

    /// For a parameter, by its name or its number. Give a buffer's fill before what it expects.
    pub fn give(&mut self, name: &str, given: Given) -> Result<(), LaunchError> {
        let at = self.input_named(name)?;
        let input = &mut self.inputs[at];
        give(input, given).map_err(|cause| LaunchError(format!("`{}`: {cause}", input.name)))?;
        self.choose_sizes();
        Ok(())
    }

    /// Gives `rtol` and `atol` to each buffer that expects something.
    pub fn tolerate(&mut self, [rtol, atol]: [Option<Number>; 2]) {
        let arrays = self.inputs.iter_mut().filter_map(|input| input.memory_mut()?.given.as_mut());
        for array in arrays.filter(|array| array.expect.is_some()).map(Rc::make_mut) {
            (array.rtol, array.atol) = (rtol.clone(), atol.clone());
        }
    }

    /// Whether an argument is of the kind that a parameter's inputs are.
    fn suits(&self, parameter: usize, argument: &Argument, old: &Launch) -> bool {
        let input = self.inputs.iter().find(|input| input.field == Field::whole(parameter));
        let buffer = argument.target().map(|(name, _)| (name, old.buffers.get(name)));
        let is_of_kind = match (input.map(|it| (&it.name, &it.value)), argument, buffer) {
            (_, _, Some((_, None))) => false,
            (
                Some((own, Value::Pointer(memory) | Value::Map(memory, _))),
                _,
                Some((name, Some(it))),
            ) => {
                let (own_type, is_guess) = (memory.element.value, memory.element.is_guess());
                own == name || !differ(own_type, it.element()) || is_guess && !own_type.is_float()
            }
            (Some((_, Value::Number(own))), Argument::Scalar(element, _), _) => {
                own.element.is_float() == element.is_float()
            }
            (Some((_, Value::Number(_))), Argument::Buffer { .. }, _) => false,
            (Some((_, Value::Pointer(_))), Argument::Scalar(_, number), _) => *number == 0.into(),
            _ => true,
        };
        is_of_kind && self.slots[parameter].0.takes(argument)
    }

    /// Keeps each argument of another launch that suits its parameter. If all do, the shapes are
    /// kept too. Returns whether anything was kept.
    pub fn keep(&mut self, old: &Launch) -> bool {
        let arguments = old.args.iter().take(self.slots.len()).enumerate();
        let kept: Vec<_> = arguments.filter(|&(at, it)| self.suits(at, it, old)).collect();
        let (mut buffers, mut paths) = (IndexMap::new(), Vec::new());
        for &(at, argument) in &kept {
            for (name, _) in argument.leaves(at).iter().filter_map(|it| it.argument.target()) {
                buffers.extend(old.buffers.get(name).map(|it| (name.to_owned(), it.clone())));
                paths.push(format!("buffers.{name}."));
            }
            paths.push(format!("args[{at}]"));
            let own = self.inputs.iter_mut().filter(|input| input.field.parameter == at);
            own.for_each(|input| input.value = Value::Fixed(argument.clone()));
        }
        for input in self.inputs.iter_mut().filter(|input| input.memory().is_some()) {
            while buffers.contains_key(&input.name) {
                input.name.push('_');
            }
        }
        if kept.len() == old.args.len() && *old != Launch::default() {
            self.keep_shapes(old);
            paths.extend(["grid", "block", "cluster", "shared_bytes"].map(String::from));
        }
        let mut guesses = old.guesses.clone();
        guesses.retain(|path, _| paths.iter().any(|start| path.starts_with(start)));
        self.kept = Rc::new((buffers, guesses));
        !paths.is_empty()
    }

    fn keep_shapes(&mut self, old: &Launch) {
        let allowed =
            old.block.filter(|it| self.most_threads.is_none_or(|most| it.count() <= most));
        if let Some(block) = allowed.filter(|_| self.block.is_guess()) {
            self.block = Choice::known(block);
        }
        if old.cluster.is_some() && (self.cluster.is_guess() || self.cluster.value.is_none()) {
            self.cluster = Choice::known(old.cluster);
        }
        if old.shared_bytes > 0 {
            self.shared_bytes = Choice::known(old.shared_bytes);
        }
        self.grid = Choice::known(old.grid);
        for (blocks, side) in
            self.grid.value.0.iter_mut().zip(self.cluster.value.map_or([1; 3], |it| it.0))
        {
            *blocks = blocks.checked_next_multiple_of(side).unwrap_or(side);
        }
    }
}
