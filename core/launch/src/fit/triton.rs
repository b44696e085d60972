//! What Triton keeps beside a kernel in its cache: the metadata, and the signature in its own IR.

use super::signature::{Declared, is_word, items};
use crate::{
    Element, LaunchError,
    tensor_map::{DataType, Mode, Swizzle, TensorMap},
};
use ptx_explorer_ptx::Sm;
use serde::Deserialize;

/// The name of the dynamic shared memory in all that Triton compiles.
pub const SHARED_NAME: &str = "global_smem";

/// The part of `NAME.json` that a launch needs. Versions differ in which fields they have.
#[derive(Debug, Clone, Deserialize)]
pub struct Metadata {
    /// The kernel's symbol.
    pub name: String,
    /// An object with an `arch`, in the versions that say it so.
    target: Option<serde_json::Value>,
    pub(super) num_warps: u32,
    pub(super) shared: u32,
    pub(super) num_ctas: Option<u32>,
    pub(super) cluster_dims: Option<[u32; 3]>,
    pub(super) tensordesc_meta: Option<Vec<Option<Descriptor>>>,
    pub(super) global_scratch_size: Option<u64>,
    pub(super) profile_scratch_size: Option<u64>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Descriptor {
    swizzle: usize,
    elem_type: usize,
    /// Outermost first.
    block_size: Vec<u64>,
    #[serde(default)]
    fp4_padded: bool,
    #[serde(default)]
    is_im2col: bool,
}

impl Metadata {
    /// Triton compiles for the `a` form of every sm that has one.
    pub fn sm(&self) -> Option<Sm> {
        let number = self.target.as_ref()?.get("arch")?.as_u64()?;
        format!("sm_{number}{}", if number >= 90 { "a" } else { "" }).parse().ok()
    }

    pub fn parse(text: &str) -> Result<Self, LaunchError> {
        serde_json::from_str(text)
            .map_err(|cause| LaunchError(format!("this is not Triton's metadata: {cause}")))
    }
}

impl Descriptor {
    /// Gives a map its type, its swizzle and its box.
    pub fn describe(&self, map: &mut TensorMap) {
        // PTX numbers three types otherwise than the driver.
        map.element = match self.elem_type {
            _ if self.fp4_padded => DataType::U4Padded,
            8 => DataType::F32Ftz,
            9 => DataType::F64,
            10 => DataType::Bf16,
            number => DataType::ALL.get(number).copied().unwrap_or_default(),
        };
        map.swizzle = Swizzle::ALL.get(self.swizzle).copied().unwrap_or_default();
        match self.block_size[..] {
            [pixels, channels] if self.is_im2col || map.mode != Mode::Tile => {
                (map.pixels, map.channels) = (pixels, channels);
            }
            _ => map.box_dims = self.block_size.iter().rev().copied().collect(),
        }
    }
}

/// By a type of Triton's IR, such as `f32`, `!tt.ptr<f8E4M3FN>` or `!tt.tensordesc<64x64xbf16>`.
fn element_of(ty: &str) -> Option<Element> {
    ty.split(|c| !is_word(c) || c == 'x').find_map(|word| match word {
        "i1" => Some(Element::U8),
        _ if word.starts_with("f8E4M3") => Some(Element::E4m3),
        _ if word.starts_with("f8E5M2") => Some(Element::E5m2),
        _ => Element::named(&word.replace("ui", "u").replace("si", "i")),
    })
}

/// The parameters of a kernel in Triton's IR. Those that Triton adds for scratch are not there.
pub fn signature(text: &str, symbol: &str) -> Vec<Declared> {
    let mut heads = text.split("tt.func public @").skip(1);
    let list = heads.find_map(|head| items(head.strip_prefix(symbol)?));
    let parameter = |text: &str| {
        let (value, ty) = text.split_once(':').unwrap_or_default();
        let (ty, location) = ty.split_once(" loc(").unwrap_or((ty, ""));
        // A value's name is changed where it would clash, and its location's is not.
        let name = location.strip_prefix('"').and_then(|rest| rest.split('"').next());
        let name = name.filter(|name| name.chars().all(|c| is_word(c) || c == '.'));
        let name = name.filter(|name| !name.ends_with(".py")).or(value.strip_prefix('%'));
        let is_numbered = |name: &str| name.trim_start_matches("arg").parse::<u32>().is_ok();
        Declared {
            name: name.filter(|name| !is_numbered(name)).map(Into::into),
            element: element_of(ty.split('{').next().unwrap_or_default()),
            is_pointer: ty.contains("!tt.ptr"),
        }
    };
    list.into_iter().flat_map(|(all, _)| all).map(parameter).collect()
}
