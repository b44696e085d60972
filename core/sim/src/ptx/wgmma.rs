//! `wgmma`, from the PTX ISA alone: there is no recording of it.
//!
//! The product is computed at once. Its reads of shared memory stay in flight until a warp has
//! waited for its group, and until then each accumulator carries the operation's number above its
//! 32 bits, so that an early use is seen.

use super::{
    decoder::{Argument, Decoder},
    matrix::{Factor, Strip, accumulate, formats, strips},
    warp::collective,
};
use crate::{
    address::Space,
    bits::{little_endian, mask},
    code::CodeBuilder,
    float::{F32, Format},
    machine::{Lanes, Machine, Queue, ThreadId},
    program::{Reach, Reg},
    race::{Channel, Kind, Operation, Record},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// Returns a register with the value alone. `checks` is for a use, as against a move.
pub fn settle_accumulator(code: &mut CodeBuilder, register: Reg, checks: bool) -> Reg {
    let to = code.register();
    code.produce(to, move |m, t| {
        let (value, view) = (m.get(t, register), &m.threads[t].view);
        let is_over = |number| {
            Record::by_async_access(number, 0, 0)
                .is_over(&m.async_accesses, |stamp| view.knows(stamp, Channel::Executed))
        };
        if checks
            && ((value >> 32) as usize)
                .checked_sub(1)
                .is_some_and(|number| number < m.async_accesses.len() && !is_over(number))
        {
            m.remark(t, Severity::Error, Code::WgmmaResultEarly, |m| {
                let message = format!(
                    "{} uses an accumulator while a wgmma may still be writing it",
                    m.thread_name(t)
                );
                (message, "first run `wgmma.commit_group` and a `wgmma.wait_group` that covers it")
            });
        }
        Ok(value & mask(32))
    });
    to
}

/// A matrix in shared memory.
struct Descriptor {
    start: u64,
    leading: u64,
    stride: u64,
    swizzle: Swizzle,
    /// Neighbours in memory lie along M or N, not along K.
    transposed: bool,
}

impl Descriptor {
    fn new(bits: u64, transposed: bool) -> Result<Self> {
        if bits >> 49 & 7 != 0 {
            return Err(Stop::unsupported("a wgmma descriptor with a base offset"));
        }
        let [start, leading, stride] = [0, 16, 32].map(|shift| (bits >> shift & mask(14)) << 4);
        let swizzle =
            [Swizzle::None, Swizzle::B128, Swizzle::B64, Swizzle::B32][(bits >> 62) as usize];
        Ok(Self { start, leading, stride, swizzle, transposed })
    }

    /// Of element `k` of a row of A or a column of B.
    fn address(&self, strip: u64, k: u64) -> u64 {
        let Self { leading, stride, .. } = *self;
        let offset = match (self.transposed, self.swizzle.span()) {
            (false, None) => strip / 8 * stride + strip % 8 * 16 + k / 8 * leading + k % 8 * 2,
            (false, Some(span)) => strip / 8 * stride + strip % 8 * span + k * 2,
            (true, None) => strip / 8 * stride + strip % 8 * 2 + k / 8 * leading + k % 8 * 16,
            (true, Some(span)) => {
                strip * 2 / span * leading + strip * 2 % span + k / 8 * stride + k % 8 * span
            }
        };
        Space::Shared.to_generic(self.swizzle.apply(self.start + offset))
    }

    /// Reads some strips, 16 bytes at a time. Each of `readers` must be in order with them.
    fn read(
        &self,
        m: &mut Machine<'_>,
        readers: &[ThreadId],
        operation: usize,
        range: Range<usize>,
        format: Format,
    ) -> Result<Vec<Strip>> {
        let mut strips = vec![Strip::default(); range.len()];
        for (strip, k) in (0..range.len()).flat_map(|strip| (0..16).map(move |k| (strip, k))) {
            if if self.transposed { strip % 8 != 0 } else { k % 8 != 0 } {
                continue;
            }
            let location = m.locate_bytes(
                readers[0],
                self.address((range.start + strip) as u64, k as u64),
                16,
            )?;
            readers.iter().try_for_each(|&reader| {
                m.watch_async_access(reader, operation, location, 16, Kind::Read)
            })?;
            for (at, bytes) in m.bytes(readers[0], location, 16).chunks(2).enumerate() {
                let (strip, k) = if self.transposed { (strip + at, k) } else { (strip, k + at) };
                strips[strip][k] = Factor::new(format, little_endian(bytes));
            }
        }
        Ok(strips)
    }
}

/// The inputs of its collective are the accumulators, A, B's descriptor and then the flags.
struct Product {
    columns: usize,
    result: Format,
    factor: Format,
    accumulators: usize,
    /// 4 for A in registers, 1 for its descriptor.
    a_inputs: usize,
}

impl Product {
    fn run(&self, m: &mut Machine<'_>, lanes: &Lanes<'_>) -> Result {
        lanes.require(128)?;
        let (leaders, inputs): (Vec<_>, _) =
            (lanes.threads().step_by(32).collect(), &lanes.0[0].1.inputs);
        let b_at = self.accumulators + self.a_inputs;
        let flags: Vec<_> =
            inputs[b_at + 1..].iter().map(|&at| m.get(leaders[0], at) as i32).collect();
        let (adds, transposes_a, transposes_b) =
            (flags[0] & 1 == 1, flags[3] != 0, flags[flags.len() - 1] != 0);
        let operation = m.new_operation(leaders[0], Operation::Wgmma, None)?;
        let mut a = match self.a_inputs {
            1 => Vec::new(),
            _ => strips(m, lanes, self.accumulators..b_at, 2, self.factor),
        };
        for (warp, &leader) in leaders.iter().enumerate() {
            m.join_group(leader, Queue::Wgmma, operation);
            if self.a_inputs == 1 {
                let descriptor =
                    Descriptor::new(lanes.inputs(m, self.accumulators)[32 * warp], transposes_a)?;
                a.extend(descriptor.read(
                    m,
                    &[leader],
                    operation,
                    16 * warp..16 * warp + 16,
                    self.factor,
                )?);
            }
            if !m.threads[leader].wgmma_fenced {
                m.remark(leader, Severity::Error, Code::MissingWgmmaFence, |_| {
                    (
                        "a warp's first wgmma has no `wgmma.fence` before it".into(),
                        "the fence orders the writes of its registers before it",
                    )
                });
            }
        }
        let b = Descriptor::new(m.get(leaders[0], inputs[b_at]), transposes_b)?.read(
            m,
            &leaders,
            operation,
            0..self.columns,
            self.factor,
        )?;
        if (flags[1] < 0) != (flags[2] < 0) {
            a.as_flattened_mut().iter_mut().for_each(|element| element.value = -element.value);
        }
        // CUTLASS lets one thread hand a slot back for its whole warpgroup.
        lanes.signal(m);
        let mark = if self.result == F32 { (operation as u64 + 1) << 32 } else { 0 };
        accumulate(m, lanes, [&a, &b], adds.then_some(0), self.result, mark);
        m.steps += 32 * self.columns as u64;
        m.warp_event(lanes, EventKind::Matrix, || {
            format!("issues a wgmma of 64×{}×16", self.columns)
        });
        m.remark(leaders[0], Severity::Note, Code::WgmmaRounding, |_| {
            let message = "wgmma follows the PTX ISA here, and its rounding has not been compared with a card";
            (message.into(), "products of small whole numbers are exact; the last bits of others may differ")
        });
        Ok(())
    }
}

fn multiply(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let columns: usize =
        decoder.find(|word| word.strip_prefix("m64n")?.strip_suffix("k16")?.parse().ok())?;
    let (result, factor) =
        formats(decoder).filter(|_| (8..=256).contains(&columns) && columns.is_multiple_of(8))?;
    let all = decoder.arguments.iter().map(Argument::registers).collect::<Option<Vec<_>>>()?;
    let (accumulators, a_inputs) = (columns * result.bits() as usize / 64, all.get(1)?.len());
    let scalars = match a_inputs {
        1 => 6,
        4 => 5,
        _ => return None,
    };
    all.iter()
        .map(Vec::len)
        .eq([accumulators, a_inputs].into_iter().chain(vec![1; scalars]))
        .then_some(())?;
    let product = Product { columns, result, factor, accumulators, a_inputs };
    collective(code, decoder, Reach::Warpgroup, all.concat(), all[0].clone(), move |m, lanes| {
        product.run(m, lanes)
    })
}

/// A warp's first lane keeps its groups. A wait covers the whole warpgroup's product, as kernels that
/// let one thread hand the slot back rely on.
pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("sync").and(decoder.require("aligned"))?;
    let operation = decoder.pick(&["mma_async", "fence", "commit_group", "wait_group"])?;
    let inputs = match operation {
        "mma_async" => return multiply(code, decoder),
        "wait_group" => decoder.registers::<1>()?.to_vec(),
        _ => Vec::new(),
    };
    collective(code, decoder, Reach::Warp, inputs, Vec::new(), move |m, lanes| {
        let leader = lanes.first();
        match operation {
            "fence" => m.threads[leader].wgmma_fenced = true,
            "commit_group" => m.commit(leader, Queue::Wgmma),
            _ => m.wait_for_groups(leader, Queue::Wgmma, lanes.inputs(m, 0)[0], false)?,
        }
        lanes.synchronise(m);
        Ok(())
    })
}
