//! Turns a launch that has been checked into the driver's numbers.

use crate::failure::{Failure, Result};
use ptx_explorer_launch::{
    Argument, Launch, Leaf, Shape,
    gpu::has_unbounded_stack,
    tensor_map::{Mode, TensorMap},
};
use ptx_explorer_sim::limits::LOCAL_BYTES;
use ptx_explorer_toolchain::gpu::{
    Address, ArgumentPart, Blob, GpuArgument, GpuJob, MapFields, Window,
};

/// `None` where a number does not fit, which the tensor map's rules leave no room for.
fn five<From: Copy, To: TryFrom<From> + Default + Copy>(numbers: &[From]) -> Option<[To; 5]> {
    let mut five = [To::default(); 5];
    for (at, &number) in numbers.iter().enumerate() {
        *five.get_mut(at)? = number.try_into().ok()?;
    }
    Some(five)
}

fn fields(map: &TensorMap, address: Address) -> Option<MapFields> {
    let window = match map.mode {
        Mode::Tile => Window::Tile(five(&map.box_dims)?),
        Mode::Im2col => Window::Im2col {
            lower: five(&map.lower)?,
            upper: five(&map.upper)?,
            channels: map.channels.try_into().ok()?,
            pixels: map.pixels.try_into().ok()?,
        },
        Mode::Im2colW | Mode::Im2colW128 => Window::Wide {
            lower: five(&map.lower)?[0],
            upper: five(&map.upper)?[0],
            channels: map.channels.try_into().ok()?,
            pixels: Some(map.pixel_count().try_into().ok()?).filter(|_| map.mode == Mode::Im2colW),
        },
    };
    Some(MapFields {
        address,
        data_type: map.element as usize,
        rank: map.rank().try_into().ok()?,
        dims: five(&map.dims)?,
        strides: five(&map.strides())?,
        element_strides: five(&map.element_strides())?,
        window,
        interleave: map.interleave as usize,
        swizzle: map.swizzle as usize,
        oob_fill: map.oob_fill as usize,
    })
}

fn part(launch: &Launch, leaf: &Argument) -> Option<ArgumentPart> {
    let address = || {
        let (name, offset) = leaf.target()?;
        Some(Address { buffer: launch.buffers.get_index_of(name)?, offset })
    };
    Some(match leaf {
        Argument::Buffer { .. } => ArgumentPart::Address(address()?),
        Argument::TensorMap(map) => ArgumentPart::TensorMap(Box::new(fields(map, address()?)?)),
        plain => ArgumentPart::Bytes(Blob(plain.bytes()?)),
    })
}

fn argument(launch: &Launch, at: usize, given: &Argument) -> Result<GpuArgument> {
    let parts = given.leaves(at).into_iter().map(|Leaf { path, offset, argument }| {
        if matches!(argument, Argument::TensorMap(map) if map.by_pointer) {
            let message = format!("`{path}`: only the simulator passes a map `by_pointer`");
            return Err(Failure::input(message));
        }
        let message = || format!("`{path}` has a number that the driver cannot be given");
        Ok((offset as usize, part(launch, argument).ok_or_else(|| Failure::input(message()))?))
    });
    Ok(GpuArgument { size: given.size() as usize, parts: parts.collect::<Result<_>>()? })
}

pub fn job(ptx: String, launch: &Launch, device: usize, repeats: u32) -> Result<GpuJob> {
    let arguments = launch.args.iter().enumerate().map(|(at, given)| argument(launch, at, given));
    let buffers = launch.filled().map_err(Failure::input)?;
    Ok(GpuJob {
        device,
        stack_bytes: has_unbounded_stack(&ptx).then_some(LOCAL_BYTES),
        ptx,
        kernel: launch.kernel.clone().unwrap_or_default(),
        grid: launch.grid.0,
        block: launch.block.unwrap_or(Shape::ONE).0,
        cluster: launch.cluster.map(|cluster| cluster.0),
        shared_bytes: launch.shared_bytes,
        buffers: buffers.into_values().map(|bytes| Blob(bytes.0)).collect(),
        arguments: arguments.collect::<Result<_>>()?,
        repeats,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_ptx::Module;

    #[test]
    fn a_struct_is_as_large_as_its_parameter_and_has_its_members_in_place() {
        let ptx = ".entry k(.param .align 128 .b8 s[128]) { ret; }";
        let launch = r#"{"buffers": {"a": {"count": 1}, "b": {"count": 4}},
            "args": [{"struct": [{"u8": 7}, {"buffer": "b", "offset": 4}]}]}"#;
        let launch = Launch::parse(launch).unwrap().bind_ptx(&Module::parse(ptx)).unwrap();
        let GpuArgument { size, parts } = &job(ptx.into(), &launch, 0, 1).unwrap().arguments[0];
        assert_eq!(*size, 128);
        assert!(matches!(&parts[0], (0, ArgumentPart::Bytes(Blob(bytes))) if bytes == &[7]));
        assert!(matches!(parts[1], (8, ArgumentPart::Address(Address { buffer: 1, offset: 4 }))));
    }
}
