//! Memory as a kernel finds it: the buffers, the banks and the variables, each at its address.

use crate::{
    Job,
    address::{BASE, RESERVED_SHARED, Space, offset_of, window},
    architecture::Architecture,
    limits::{CONSTANT_BYTES, OBJECT_BYTES},
    program::{LooselyAligned, Object, Variable},
    stop::{Result, Stop},
    stored_map::{self, MAP_ALIGNMENT},
    words::grouped,
};
use ptx_explorer_launch::{Argument, tensor_map::ENCODED_BYTES};
use ptx_explorer_source::Code;
use std::collections::HashMap;

/// Where a block's shared memory starts, as on the card.
const SHARED_START: u64 = 1024;
/// Left free after a shared variable, so that an overrun is seen. It keeps every alignment.
const GAP: u64 = 1024;
/// What a wgmma descriptor can address.
const SHARED_WINDOW: u64 = 256 << 10;
/// Nothing in a bank has the null pointer.
const BANK_START: usize = 16;

#[derive(Default)]
pub struct Image {
    pub objects: Vec<Object>,
    pub shared: Vec<Variable>,
    /// Of a block, static and dynamic.
    pub shared_bytes: u64,
    /// The generic address of each argument, in the parameter bank.
    pub arguments: Vec<u64>,
    pub loosely_aligned: Vec<LooselyAligned>,
    /// Of the global and constant variables together.
    variable_bytes: u64,
}

/// A variable that wants a place in shared memory.
pub struct SharedVariable<'n> {
    pub name: &'n str,
    /// `None` for an external one. All of those are the one dynamic allocation.
    pub size: Option<u64>,
    pub alignment: u64,
    /// See [`Variable::of_words`].
    pub of_words: bool,
}

impl Image {
    /// With the launch's buffers, and with `arguments` in the parameter bank.
    pub fn new(job: &Job<'_>, arguments: &[Argument]) -> Result<Self> {
        let mut image = Self::default();
        image.add("constant memory", vec![0; BANK_START], false, false);
        image.add("the kernel's parameters", vec![0; BANK_START], false, false);
        image.pass_arguments(job, arguments).map(|()| image)
    }

    /// Returns the generic address.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>, writable: bool, buffer: bool) -> u64 {
        self.objects.push(Object { name: name.into(), bytes, writable, buffer });
        (window::OBJECTS + self.objects.len() as u64 - 1) << 32
    }

    fn object(&mut self, window: u64) -> &mut Vec<u8> {
        &mut self.objects[(window - window::OBJECTS) as usize].bytes
    }

    /// From a generic address to the end of its object.
    pub fn bytes_from(&mut self, address: u64) -> &mut [u8] {
        &mut self.object(address >> 32)[offset_of(address)..]
    }

    /// The parameter bank.
    pub fn parameters(&self) -> &[u8] {
        &self.objects[(window::PARAMETER - window::OBJECTS) as usize].bytes
    }

    /// Returns the generic address.
    fn append(&mut self, bank: u64, bytes: &[u8], alignment: usize) -> u64 {
        let all = self.object(bank);
        all.resize(all.len().next_multiple_of(alignment), 0);
        all.extend_from_slice(bytes);
        bank << 32 | (BASE + (all.len() - bytes.len()) as u64)
    }

    pub fn note_alignment(&mut self, name: &str, address: u64, size: u64, alignment: u64) {
        if alignment < MAP_ALIGNMENT && size >= ENCODED_BYTES as u64 {
            let addresses = address..address + size;
            self.loosely_aligned.push(LooselyAligned { name: name.into(), addresses, alignment });
        }
    }

    fn pass_arguments(&mut self, job: &Job<'_>, arguments: &[Argument]) -> Result {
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
        for (at, argument) in arguments.iter().enumerate() {
            let mut bytes = vec![0; argument.size() as usize];
            for leaf in argument.leaves(at) {
                let address = leaf.argument.target().map_or(0, |(name, at)| buffers[name] + at);
                let own = match leaf.argument {
                    Argument::Buffer { .. } => address.to_le_bytes().to_vec(),
                    Argument::TensorMap(map) if map.by_pointer => {
                        let name = format!("the map of {}", leaf.path);
                        let bytes = stored_map::encode(map, address);
                        self.add(&name, bytes, true, false).to_le_bytes().to_vec()
                    }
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

    /// Adds zeros for a variable in constant or global memory. Returns the generic address.
    pub fn add_variable(
        &mut self,
        job: &Job<'_>,
        name: &str,
        space: Space,
        (size, alignment): (u64, u64),
        writable: bool,
    ) -> Result<u64> {
        self.variable_bytes += size.min(OBJECT_BYTES + 1);
        if self.variable_bytes > OBJECT_BYTES.min(job.options.max_memory / 2)
            || space == Space::Constant && size > CONSTANT_BYTES
        {
            return Err(Stop::limit(format!("`{name}` is too large")));
        }
        let bytes = vec![0; size as usize];
        let address = match space {
            Space::Constant => self.append(window::CONSTANT, &bytes, alignment.min(1024) as usize),
            _ => self.add(name, bytes, writable, false),
        };
        self.note_alignment(name, address, size, alignment);
        Ok(address)
    }

    /// Returns the shared address of each.
    pub fn place_shared(
        &mut self,
        job: &Job<'_>,
        variables: &[SharedVariable<'_>],
    ) -> Result<Vec<u64>> {
        if job.ir.contains("reserved_smem_offset") {
            let (name, start, size) =
                ("reserved".into(), RESERVED_SHARED.start, RESERVED_SHARED.len());
            self.shared.push(Variable { name, start, size, of_words: false, is_dynamic: false });
        }
        let dynamic = u64::from(job.launch.shared_bytes);
        let needed = variables.iter().filter_map(|it| it.size).fold(dynamic, u64::saturating_add);
        let (sm, most) = (job.target.sm, Architecture::of(job.target.sm).shared_bytes());
        self.shared_bytes = needed;
        if needed > most {
            let (needed, most) = (grouped(needed), grouped(most));
            let message = format!(
                "a block needs {needed} bytes of shared memory, and can have {most} on {sm}"
            );
            return Err(Stop::fault(Code::Launch, message));
        }
        let gap =
            if needed + 2 * GAP * (variables.len() as u64 + 1) <= SHARED_WINDOW { GAP } else { 0 };
        let mut end = SHARED_START;
        let mut place = |variable: &SharedVariable<'_>, size: u64, alignment: u64| {
            let start = end.next_multiple_of(alignment.min(SHARED_WINDOW));
            if start + size > 4 * SHARED_WINDOW {
                return Err(Stop::unsupported("shared variables with such large alignments"));
            }
            let (name, of_words) = (variable.name.into(), variable.of_words);
            self.shared.push(Variable {
                name,
                start: start as usize,
                size: size as usize,
                of_words,
                is_dynamic: variable.size.is_none(),
            });
            end = start + size + gap;
            Ok(start)
        };
        let fixed = variables
            .iter()
            .map(|it| it.size.map(|size| place(it, size, it.alignment)).transpose());
        let fixed = fixed.collect::<Result<Vec<_>>>()?;
        let external = || variables.iter().filter(|it| it.size.is_none());
        let widest = external().map(|it| it.alignment).fold(16, u64::max);
        let allocation =
            external().next().map(|first| place(first, dynamic, widest)).transpose()?;
        Ok(fixed.into_iter().filter_map(|own| own.or(allocation)).collect())
    }
}
