//! Makes the first plan for a kernel.

use super::{
    choice::Choice,
    flow::{Field, Flow, MapUse, MemoryUse, NumberUse, Use},
    memory::{Integers, Memory},
    outline::{Outline, Parameter, Parsed},
    plan::{Input, Plan, Value},
    signature::{self, Declared},
    sizes::{self, USUAL_SIZE},
    tensor::Tensor,
    triton::{self, Metadata},
};
use crate::{
    Argument, Element, LaunchError, Shape, argument::MAP_ALIGNMENT, limits::PARAMETER_BYTES,
    names::Names, tensor_map::ENCODED_BYTES,
};
use std::collections::HashSet;

/// Every GPU has this much.
const DYNAMIC_SHARED_BYTES: u32 = 48 << 10;
/// What Triton calls the pointers that it passes last.
const SCRATCH: [&str; 2] = ["global_scratch", "profile_scratch"];

/// What lies beside a module.
#[derive(Debug, Clone, Default)]
pub struct Hints {
    /// Texts that may have the kernel's signature: CUDA C++, or any stage of Triton's own IR.
    pub sources: Vec<String>,
    pub metadata: Option<Metadata>,
}

impl Hints {
    pub(super) fn outline(&self, parsed: &Parsed<'_>, number: usize) -> Outline {
        let mut outline = parsed.outline(number);
        let (symbol, count) = (&outline.symbol, outline.parameters.len());
        let mut lists = vec![signature::of_symbol(symbol)];
        for source in &self.sources {
            lists.push(signature::of_cuda(source, symbol, count));
            let mut own = triton::signature(source, symbol);
            if let Some(added) = SCRATCH.get(..count.wrapping_sub(own.len()))
                && !own.is_empty()
            {
                let named =
                    |name: &&str| Declared { name: Some((*name).into()), ..Declared::default() };
                own.extend(added.iter().map(named));
                lists.push(own);
            }
        }
        for list in lists.iter().filter(|list| list.len() == count) {
            for (parameter, other) in outline.parameters.iter_mut().zip(list) {
                parameter.declared = std::mem::take(&mut parameter.declared).or(other);
            }
        }
        outline
    }
}

/// Of a kernel's parameters.
pub fn names(kernel: &Outline) -> Vec<String> {
    let name =
        |(at, it): (usize, &Parameter)| it.declared.name.clone().unwrap_or(format!("arg{at}"));
    kernel.parameters.iter().enumerate().map(name).collect()
}

fn map(declared: Option<Element>, needs: MapUse, used: MemoryUse, is_in_memory: bool) -> Value {
    Value::Map(Memory::new(declared, used), Tensor::new(needs, is_in_memory).into())
}

fn value(name: &str, declared: &Declared, how: &Use, is_float: Option<bool>) -> Option<Value> {
    Some(match *how {
        Use::Address(used) => Value::Pointer(Memory::new(declared.element, used)),
        Use::TensorMap(needs, used) => map(declared.element, needs, used, false),
        Use::MapAddress(needs, used) => map(None, needs, used, true),
        Use::Number(ref used) => {
            Value::Number(sizes::scalar(name, declared.element, used, is_float)?)
        }
    })
}

fn size_of(how: &Use) -> u64 {
    match how {
        Use::Number(used) => used.bytes,
        Use::Address(_) | Use::MapAddress(..) => 8,
        Use::TensorMap(..) => ENCODED_BYTES as u64,
    }
}

/// The inputs of a parameter. A struct has one for each field that the kernel reads.
fn inputs(flow: &Flow, at: usize, parameter: &Parameter, name: &str) -> Vec<Input> {
    let Parameter { slot, declared, is_aggregate } = parameter;
    let (whole, size) = (Field::whole(at), slot.bytes.unwrap_or(0).min(PARAMETER_BYTES));
    let mut uses: Vec<_> = flow.uses.range(whole..Field::whole(at + 1)).collect();
    let unused = match size {
        _ if !is_aggregate => Some(Use::Number(NumberUse { bytes: size, ..NumberUse::default() })),
        128 if slot.alignment >= MAP_ALIGNMENT || slot.text.contains("[128 x i8]") => {
            Some(Use::TensorMap(MapUse::MATRIX, MemoryUse::default()))
        }
        _ => None,
    };
    let is_part = |how: &Use| !is_aggregate && size_of(how) != size;
    if uses.first().is_none_or(|(_, how)| is_part(how)) {
        uses = unused.iter().map(|how| (&whole, how)).collect();
    }
    let (mut inputs, mut end) = (Vec::new(), 0);
    for (&field, how) in uses {
        let (is_whole, own_end) = (size_of(how) == size, field.offset.saturating_add(size_of(how)));
        let name = if is_whole { name.into() } else { format!("{name}_{}", field.offset) };
        let declared = if is_whole { declared } else { &Declared::default() };
        if field.offset >= end
            && own_end <= size
            && let Some(value) = value(&name, declared, how, slot.is_float)
        {
            end = own_end;
            inputs.push(Input { field, name, value });
        }
    }
    inputs
}

impl Plan {
    /// For the kernel of a module of IR or PTX that a launch with this `kernel` means.
    pub fn new(module: &str, kernel: Option<&str>, hints: &Hints) -> Result<Self, LaunchError> {
        let parsed = Parsed::new(module);
        let kernels = parsed.kernels();
        if kernels.is_empty() {
            return Err(LaunchError(match parsed {
                Parsed::Ir(_) => {
                    "the module has no kernel: write `define ptx_kernel void @…`".into()
                }
                Parsed::Ptx(_) => "the module has no kernel: it defines no `.entry`".into(),
            }));
        }
        let all = Names::new(kernels.iter().map(|(symbol, _)| symbol.as_str()));
        let chosen = all.find(kernel)?;
        let outline = hints.outline(&parsed, kernels[chosen].1);
        let (flow, names) = (parsed.flow(&outline), names(&outline));
        let parameters = outline.parameters.iter().zip(&names).enumerate();
        let inputs = parameters.flat_map(|(at, (it, name))| inputs(&flow, at, it, name)).collect();
        let metadata = hints.metadata.as_ref().filter(|it| it.name == outline.symbol);
        let is_from_triton = metadata.is_some() || module.contains(triton::SHARED_NAME);
        let mut plan = Self {
            kernel: all.spelling(chosen).into(),
            grid: Choice::known(Shape::ONE),
            block: Choice::known(outline.demands.block.unwrap_or(Shape::ONE)),
            cluster: Choice::known(outline.demands.cluster),
            shared_bytes: Choice::known(0),
            inputs,
            traits: flow.traits,
            most_threads: outline.demands.largest_block.map(Shape::count),
            is_from_triton,
            size: USUAL_SIZE,
            has_unit_strides: !is_from_triton,
            integers: Integers::Ascending,
            slots: outline.parameters.into_iter().map(|it| (it.slot, it.is_aggregate)).collect(),
            kept: Default::default(),
        };
        plan.guess_shapes(outline.demands.block.is_some());
        // Triton declares no shared memory for a kernel that needs none.
        if is_from_triton || outline.demands.block.is_some() {
            plan.follow_triton(metadata, &flow);
        }
        plan.grid = Choice::guessed(plan.one_cluster(), "nothing tells; it is the least");
        let mut taken = HashSet::new();
        for input in &mut plan.inputs {
            while !taken.insert(input.name.clone()) {
                input.name.push('_');
            }
        }
        plan.choose_sizes();
        Ok(plan)
    }

    fn guess_shapes(&mut self, has_block: bool) {
        if !has_block {
            let block = self.blocks().first().copied().unwrap_or(Shape::ONE);
            let why = match self.traits.thread_axes {
                _ if Some(block.count()) == self.most_threads => "the most that the kernel allows",
                [_, true, false] => "the kernel reads `tid.y`, and states no size",
                _ if self.traits.uses_warpgroups => "the kernel needs a warpgroup",
                _ => "the kernel states no size",
            };
            self.block = Choice::guessed(block, why);
        }
        if self.cluster.value.is_none() && self.traits.uses_cluster {
            let why = "the kernel uses a cluster, and states no size";
            self.cluster = Choice::guessed(Some(Shape([2, 1, 1])), why);
        }
        if self.traits.has_dynamic_shared {
            self.shared_bytes = Choice::guessed(DYNAMIC_SHARED_BYTES, "every GPU has so much");
        }
    }

    /// Whether this input is an integer of so many bytes, and a parameter of its own.
    fn is_integer(&self, at: usize, bytes: usize) -> bool {
        self.inputs.get(at).is_some_and(|input| match &input.value {
            Value::Number(it) => {
                it.element.bytes() == bytes && !self.slots[input.field.parameter].1
            }
            _ => false,
        })
    }

    fn follow_triton(&mut self, metadata: Option<&Metadata>, flow: &Flow) {
        self.find_scratch(metadata, flow);
        if !self.is_from_triton {
            return;
        }
        let descriptors = metadata.and_then(|it| it.tensordesc_meta.as_ref());
        let mut descriptors = descriptors.into_iter().flatten().flatten();
        for map in 0..self.inputs.len() {
            let sides = (map + 1..).take_while(|&at| self.is_integer(at, 4)).count().min(5);
            let has_strides = (0..sides).all(|axis| self.is_integer(map + 1 + sides + axis, 8));
            let Value::Map(memory, tensor) = &mut self.inputs[map].value else { continue };
            if sides > 0 && has_strides {
                **tensor = Tensor::new(MapUse { rank: sides, ..tensor.needs }, false);
            }
            if let Some(descriptor) = descriptors.next() {
                let mut described = tensor.map(memory, true);
                descriptor.describe(&mut described);
                let own = described.element.element();
                if memory.element.is_guess()
                    && (own.bytes() > 1 || memory.element.value.bytes() > 1)
                {
                    memory.element.value = own;
                    memory.element.guess.take_if(|_| own.bytes() > 1);
                }
                tensor.described = Some(described);
            }
            for axis in (0..sides).filter(|_| has_strides) {
                self.inputs[map + 1 + axis].value = Value::Side { map, axis };
                self.inputs[map + 1 + sides + axis].value = Value::Stride { map, axis };
            }
        }
        let Some(metadata) = metadata else { return };
        if self.block.is_guess() {
            self.block = Choice::known(Shape([metadata.num_warps.saturating_mul(32), 1, 1]));
        }
        let blocks = metadata.cluster_dims.unwrap_or([metadata.num_ctas.unwrap_or(1), 1, 1]);
        if self.cluster.is_guess() || self.cluster.value.is_none() {
            self.cluster = Choice::known(Some(Shape(blocks)).filter(|it| it.count() > 1));
        }
        self.shared_bytes = Choice::known(metadata.shared);
    }

    /// Triton passes a pointer for each kind of scratch that its version knows.
    fn find_scratch(&mut self, metadata: Option<&Metadata>, flow: &Flow) {
        let is_idle = |input: &Input| match flow.uses.get(&input.field) {
            Some(Use::Address(used)) => !used.is_read && !used.is_written,
            _ => false,
        };
        let sizes: Vec<_> = match metadata {
            Some(it) => [it.global_scratch_size, it.profile_scratch_size]
                .into_iter()
                .flatten()
                .map(Some)
                .collect(),
            None => vec![None; SCRATCH.len()],
        };
        let Some(first) = self.inputs.len().checked_sub(sizes.len()) else { return };
        let last = &mut self.inputs[first..];
        let is_numbered = |input: &Input| input.name == format!("arg{}", input.field.parameter);
        let is_like = |it: &Input| is_idle(it) && (is_numbered(it) || SCRATCH.contains(&&*it.name));
        if metadata.is_none() && !last.iter().all(is_like) {
            return;
        }
        (self.is_from_triton, self.has_unit_strides) = (true, false);
        for ((input, size), name) in last.iter_mut().zip(sizes).zip(SCRATCH) {
            let Value::Pointer(memory) = &mut input.value else { continue };
            input.name = name.into();
            memory.is_written = true;
            match size {
                Some(bytes @ 1..) => input.value = Value::Scratch(bytes),
                // Only a pointer at which the kernel makes a map has a type.
                None if memory.element.value == Element::U8 => {}
                _ => input.value = Value::Fixed(Argument::Scalar(Element::I64, 0.into())),
            }
        }
    }
}
