//! What TMA's reductions do to each type of tensor.

use super::illegal;
use crate::{
    float::{self, Unit},
    program::Combine,
    stop::{Result, Stop},
    update::Update,
};
use ptx_explorer_launch::tensor_map::DataType;

pub fn combine(name: &str, element: DataType) -> Result<Combine> {
    use DataType::*;
    let is_defined = match name {
        "add" => !matches!(element, U8 | U16 | I64) && !element.is_packed(),
        "min" | "max" => matches!(element, U32 | I32 | U64 | I64 | F16 | Bf16),
        "inc" | "dec" => element == U32,
        _ => matches!(element, U32 | I32 | U64),
    };
    if !is_defined {
        return Err(illegal(format!(
            "`{name}` is not defined on {}, the tensor map's type",
            element.name()
        )));
    }
    let format = match element {
        F16 => Some(float::F16),
        Bf16 => Some(float::BF16),
        F32 | F32Ftz => Some(float::F32),
        F64 => Some(float::F64),
        Tf32 | Tf32Ftz => {
            return Err(Stop::unsupported("a reduction on tf32, of which there is no recording"));
        }
        _ => None,
    };
    let update = match format {
        Some(format) => Update::on_floats(
            name,
            Unit { flush: element == F32Ftz && name == "add", ..Unit::new(format) },
        ),
        None => Update::on_integers(name, element.element().is_signed()),
    };
    let update = update.ok_or_else(|| Stop::unsupported(format!("the reduction `{name}`")))?;
    Ok(Combine::Reduce(update, element.element().bytes()))
}
