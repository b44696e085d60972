//! Gives an address to every buffer, variable and function that the kernel can reach.

use super::constants::Constants;
use crate::{
    Job,
    address::{BASE, RESERVED_SHARED, Space, offset_of, window},
    limits::{CONSTANT_BYTES, OBJECT_BYTES, SHARED_BYTES},
    program::{LooselyAligned, Object, Variable},
    stop::{Result, Stop},
    stored_map::{self, MAP_ALIGNMENT},
    words::grouped,
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Attribute, Function, Global, Module, Operand, Term},
};
use ptx_explorer_launch::{Argument, Kernel, by_value, tensor_map::ENCODED_BYTES};
use ptx_explorer_source::Code;
use std::collections::{HashMap, HashSet};

/// Where a block's shared memory starts, as on the card.
const SHARED_START: u64 = 1024;
/// Left free after a shared variable, so that an overrun is seen. It keeps every alignment.
const GAP: u64 = 1024;
/// What a wgmma descriptor can address.
const SHARED_WINDOW: u64 = 256 << 10;
/// Nothing in a bank has the null pointer.
const BANK_START: usize = 16;

pub struct Symbols<'m, 'a> {
    /// The kernel first. A function's position is its routine's.
    pub functions: Vec<&'m Function<'a>>,
    /// As pointers into the symbol's own address space.
    pub addresses: HashMap<String, u64>,
    /// The parameter bank.
    pub parameters: Vec<u8>,
}

/// Memory as the kernel finds it.
#[derive(Default)]
pub struct Image {
    pub objects: Vec<Object>,
    pub shared: Vec<Variable>,
    /// The generic address of each argument, in the parameter bank.
    pub arguments: Vec<u64>,
    pub loosely_aligned: Vec<LooselyAligned>,
}

pub fn alignment(words: &[Attribute<'_>]) -> Option<u64> {
    let stated = words.iter().find(|word| word.name == "align")?.argument?.trim().parse().ok();
    stated.filter(|alignment: &u64| alignment.is_power_of_two() && *alignment <= 1 << 32)
}

fn reachable<'m, 'a>(
    module: &'m Module<'a>,
    kernel: &'m Function<'a>,
) -> (Vec<&'m Function<'a>>, Vec<&'m Global<'a>>) {
    let (mut seen, mut work, mut functions) =
        (HashSet::from([kernel.name.key()]), vec![kernel.name], Vec::new());
    while let Some(name) = work.pop() {
        let mut visit = |operand: &Operand<'a>| match operand.value {
            Term::Global(name) if seen.insert(name.key()) => work.push(name),
            _ => {}
        };
        if let Some(function) = module.function(&name.key()).filter(|it| !it.blocks.is_empty()) {
            functions.push(function);
            function.instructions().for_each(|instruction| instruction.walk(&mut visit));
        } else if let Some(value) = module.global(&name.key()).and_then(|it| it.value.as_ref()) {
            value.walk(&mut visit);
        }
    }
    (functions, module.globals.iter().filter(|global| seen.contains(&global.name.key())).collect())
}

impl Image {
    fn add(&mut self, name: &str, bytes: Vec<u8>, writable: bool, buffer: bool) -> u64 {
        self.objects.push(Object { name: name.into(), bytes, writable, buffer });
        (window::OBJECTS + self.objects.len() as u64 - 1) << 32
    }

    fn object(&mut self, window: u64) -> &mut Vec<u8> {
        &mut self.objects[(window - window::OBJECTS) as usize].bytes
    }

    /// Returns the generic address.
    fn append(&mut self, bank: u64, bytes: &[u8], alignment: usize) -> u64 {
        let all = self.object(bank);
        all.resize(all.len().next_multiple_of(alignment), 0);
        all.extend_from_slice(bytes);
        bank << 32 | (BASE + (all.len() - bytes.len()) as u64)
    }

    fn note_alignment(&mut self, name: &str, address: u64, size: u64, alignment: u64) {
        if alignment < MAP_ALIGNMENT && size >= ENCODED_BYTES as u64 {
            let addresses = address..address + size;
            self.loosely_aligned.push(LooselyAligned { name: name.into(), addresses, alignment });
        }
    }

    fn note_parameter_alignments(&mut self, layout: &Layout<'_, '_>, kernel: &Function<'_>) {
        for (at, parameter) in kernel.parameters.iter().enumerate() {
            if let Some((size, natural)) =
                by_value(parameter).and_then(|ty| layout.size_and_alignment(&ty))
            {
                let aligned = alignment(&parameter.attributes).unwrap_or(1).max(natural);
                let name = parameter.name.map_or(parameter.text, |name| name.0);
                self.note_alignment(name, self.arguments[at], size, aligned);
            }
        }
    }

    fn pass_arguments(&mut self, job: &Job<'_>, kernel: &Kernel<'_, '_>) -> Result {
        let launch = job.launch;
        let too_large = launch.buffers.values().any(|buffer| buffer.size() > OBJECT_BYTES);
        if too_large || launch.buffer_bytes() > job.options.max_memory / 2 {
            let bytes = grouped(launch.buffer_bytes());
            return Err(Stop::limit(format!(
                "the buffers hold {bytes} bytes, which is more than the simulator takes"
            )));
        }
        let filled = launch.filled().map_err(|error| Stop::fault(Code::Launch, error.0))?;
        let buffers: HashMap<_, _> = filled
            .into_iter()
            .map(|(name, bytes)| {
                let address = self.add(&name, bytes.0, true, true);
                (name, address)
            })
            .collect();
        for (at, argument) in kernel.args.iter().enumerate() {
            let mut bytes = vec![0; argument.size() as usize];
            for leaf in argument.leaves(at) {
                let address = leaf.argument.target().map_or(0, |(name, at)| buffers[name] + at);
                let own = match leaf.argument {
                    Argument::Buffer { .. } => address.to_le_bytes().to_vec(),
                    Argument::TensorMap(map) => stored_map::encode(map, address),
                    plain => plain.bytes().unwrap_or_default(),
                };
                bytes[leaf.offset as usize..][..own.len()].copy_from_slice(&own);
            }
            let address = self.append(window::PARAMETER, &bytes, ENCODED_BYTES);
            self.arguments.push(address);
        }
        Ok(())
    }

    /// `variables` come with their sizes and alignments.
    fn place_shared(
        &mut self,
        variables: &[(&Global<'_>, u64, u64)],
        dynamic: u64,
    ) -> Result<Vec<(String, u64)>> {
        let (fixed, external): (Vec<_>, Vec<_>) =
            variables.iter().copied().partition(|it| it.0.value.is_some());
        let needed = fixed.iter().fold(dynamic, |sum, (_, size, _)| sum.saturating_add(*size));
        if needed > SHARED_BYTES {
            let (needed, most) = (grouped(needed), grouped(SHARED_BYTES));
            let message =
                format!("a block needs {needed} bytes of shared memory, and can have {most}");
            return Err(Stop::fault(Code::Launch, message));
        }
        // Every external variable is the one dynamic allocation.
        let widest = external.iter().map(|(.., alignment)| *alignment).fold(16, u64::max);
        let all = fixed
            .iter()
            .copied()
            .chain(external.first().map(|(global, ..)| (*global, dynamic, widest)));
        let gap =
            if needed + 2 * GAP * (variables.len() as u64 + 1) <= SHARED_WINDOW { GAP } else { 0 };
        let (mut end, mut addresses) = (SHARED_START, Vec::new());
        for (global, size, alignment) in all {
            let start = end.next_multiple_of(alignment.min(SHARED_WINDOW));
            if start + size > 4 * SHARED_WINDOW {
                return Err(Stop::unsupported("shared variables with such large alignments"));
            }
            let of_words =
                matches!(&global.ty.ty, Type::Array(_, element) if **element == Type::Int(64));
            let name = global.name.0.into();
            self.shared.push(Variable {
                name,
                start: start as usize,
                size: size as usize,
                of_words,
            });
            let names = if global.value.is_some() {
                vec![global]
            } else {
                external.iter().map(|it| it.0).collect()
            };
            addresses.extend(names.into_iter().map(|global| (global.name.key().into(), start)));
            end = start + size + gap;
        }
        Ok(addresses)
    }
}

impl<'m, 'a> Symbols<'m, 'a> {
    pub fn link(
        job: &Job<'_>,
        module: &'m Module<'a>,
        kernel: &Kernel<'m, 'a>,
    ) -> Result<(Self, Image)> {
        let (functions, globals) = reachable(module, kernel.function);
        let (layout, mut image) = (job.backend().layout(module), Image::default());
        image.add("constant memory", vec![0; BANK_START], false, false);
        image.add("the kernel's parameters", vec![0; BANK_START], false, false);
        image.pass_arguments(job, kernel)?;
        image.note_parameter_alignments(&layout, kernel.function);
        let routines = functions
            .iter()
            .zip(0..)
            .map(|(it, at)| (it.name.key().into(), window::CODE << 32 | at));
        let mut addresses: HashMap<String, u64> = routines.collect();
        let (mut shared, mut initialised, mut total) = (Vec::new(), Vec::new(), 0);
        for &global in globals.iter().filter(|it| matches!(it.kind, "global" | "constant")) {
            let Some((size, natural)) = layout.size_and_alignment(&global.ty.ty) else { continue };
            let (aligned, space) =
                (alignment(&global.clauses).unwrap_or(natural), global.address_space());
            if space == 3 {
                shared.push((global, size, aligned));
                continue;
            }
            let Some(value) = global.value.as_ref().filter(|_| matches!(space, 0 | 1 | 4)) else {
                continue;
            };
            total += size.min(OBJECT_BYTES + 1);
            if total > OBJECT_BYTES.min(job.options.max_memory / 2)
                || space == 4 && size > CONSTANT_BYTES
            {
                return Err(Stop::limit(format!("`{}` is too large", global.name.0)));
            }
            let bytes = vec![0; size as usize];
            let address = match space {
                4 => image.append(window::CONSTANT, &bytes, aligned.min(1024) as usize),
                _ => image.add(global.name.0, bytes, global.kind == "global", false),
            };
            addresses.insert(
                global.name.key().into(),
                if space == 4 { Space::Constant.narrow(address) } else { address },
            );
            image.note_alignment(global.name.0, address, size, aligned);
            initialised.push((value, address));
        }
        if job.ir.contains("reserved_smem_offset") {
            let (name, start, size) =
                ("reserved".into(), RESERVED_SHARED.start, RESERVED_SHARED.len());
            image.shared.push(Variable { name, start, size, of_words: false });
        }
        addresses.extend(image.place_shared(&shared, job.launch.shared_bytes.into())?);
        for alias in globals.iter().filter(|it| it.kind == "alias") {
            let constants = Constants { module, layout: &layout, addresses: &addresses };
            let target =
                alias.value.as_ref().and_then(|value| constants.scalars(value).ok()?.pop());
            addresses.extend(target.map(|target| (alias.name.key().into(), target)));
        }
        let constants = Constants { module, layout: &layout, addresses: &addresses };
        for (value, address) in initialised {
            constants.write(value, &mut image.object(address >> 32)[offset_of(address)..])?;
        }
        let parameters = image.object(window::PARAMETER).clone();
        Ok((Self { functions, addresses, parameters }, image))
    }
}
