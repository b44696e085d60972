//! A tensor map as the driver call that makes it, and as a kernel that uses it.

use ptx_explorer_launch::{
    Argument, Buffer, Fill, Launch, Shape,
    tensor_map::{Mode, OobFill, TensorMap},
};

/// By `CUtensorMapDataType`.
const DATA_TYPES: [&str; 16] = [
    "UINT8",
    "UINT16",
    "UINT32",
    "INT32",
    "UINT64",
    "INT64",
    "FLOAT16",
    "FLOAT32",
    "FLOAT64",
    "BFLOAT16",
    "FLOAT32_FTZ",
    "TFLOAT32",
    "TFLOAT32_FTZ",
    "16U4_ALIGN8B",
    "16U4_ALIGN16B",
    "16U6_ALIGN16B",
];
/// By `CUtensorMapSwizzle`.
const SWIZZLES: [&str; 7] =
    ["NONE", "32B", "64B", "128B", "128B_ATOM_32B", "128B_ATOM_32B_FLIP_8B", "128B_ATOM_64B"];

fn array(ty: &str, name: &str, values: &[impl ToString]) -> String {
    let values: Vec<_> = values.iter().map(ToString::to_string).collect();
    // C has no empty array, and the driver reads no stride of a 1-d tensor.
    let values = if values.is_empty() { "0".into() } else { values.join(", ") };
    format!("const {ty} {name}[] = {{{values}}};\n")
}

pub fn encode_call(map: &TensorMap) -> String {
    let window = format!("/* channels */ {}, /* pixels */ {}", map.channels, map.pixel_count());
    let (function, shape, passed) = match map.mode {
        Mode::Tile => ("Tiled", array("cuuint32_t", "box", &map.box_dims), "box".into()),
        Mode::Im2col => (
            "Im2col",
            array("int", "lower", &map.lower) + &array("int", "upper", &map.upper),
            format!("lower, upper, {window}"),
        ),
        Mode::Im2colW | Mode::Im2colW128 => (
            "Im2colWide",
            String::new(),
            format!("/* lower */ {}, /* upper */ {}, {window}", map.lower[0], map.upper[0]),
        ),
    };
    let wide_mode = match map.mode {
        Mode::Tile | Mode::Im2col => "",
        Mode::Im2colW => " CU_TENSOR_MAP_IM2COL_WIDE_MODE_W,",
        Mode::Im2colW128 => " CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128,",
    };
    let address =
        if map.offset == 0 { "tensor".into() } else { format!("(char *)tensor + {}", map.offset) };
    format!(
        "{}{}{shape}{}CUtensorMap map;\nCUresult status = cuTensorMapEncode{function}(\n    \
         &map, CU_TENSOR_MAP_DATA_TYPE_{}, /* rank */ {}, {address},\n    \
         dims, strides, {passed}, element_strides,\n    \
         CU_TENSOR_MAP_INTERLEAVE_{},{wide_mode} CU_TENSOR_MAP_SWIZZLE_{},\n    \
         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_{});\n",
        array("cuuint64_t", "dims", &map.dims),
        array("cuuint64_t", "strides", &map.strides()),
        array("cuuint32_t", "element_strides", &map.element_strides()),
        DATA_TYPES[map.element as usize],
        map.rank(),
        map.interleave.bytes().map_or("NONE".into(), |bytes| format!("{bytes}B")),
        SWIZZLES[map.swizzle as usize],
        if map.oob_fill == OobFill::Nan { "NAN_REQUEST_ZERO_FMA" } else { "NONE" },
    )
}

/// The copy is inline asm, since its intrinsics differ from release to release.
pub fn kernel(
    map: &TensorMap,
    corner: &[i64],
    offsets: &[i64],
    [expected_bytes, shared_bytes]: [u64; 2],
) -> (String, Launch) {
    let size = shared_bytes.next_multiple_of(map.swizzle.span().unwrap_or(16));
    let element = map.element.element();
    let listed = |values: &[i64]| values.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    let offsets = match map.mode {
        Mode::Tile => String::new(),
        _ => format!(", {{{}}}", listed(offsets)),
    };
    let ir = format!(
        include_str!("export.ll"),
        alignment = map.swizzle.period(),
        bytes = expected_bytes,
        words = size / 4,
        rank = map.rank(),
        mode = map.mode.modifier(),
        corner = listed(corner),
        offsets = offsets,
    );
    let buffer =
        |bytes: u64, fill| Buffer::new(element, bytes.div_ceil(element.bytes() as u64), fill);
    let ramp = Fill::Ramp { start: 0.into(), step: 1.into() };
    let buffers = [
        ("tensor".into(), buffer(map.extent_bytes().saturating_add(map.offset), ramp)),
        ("out".into(), buffer(size, Fill::default())),
    ];
    let map = TensorMap { buffer: Some("tensor".into()), ..map.clone() };
    let launch = Launch {
        block: Some(Shape([32, 1, 1])),
        shared_bytes: size.try_into().unwrap_or(u32::MAX),
        buffers: buffers.into(),
        args: vec![
            Argument::TensorMap(Box::new(map)),
            Argument::Buffer { name: "out".into(), offset: 0 },
        ],
        ..Launch::default()
    };
    (ir, launch)
}
