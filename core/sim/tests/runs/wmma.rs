//! `wmma` in every shape, layout and type, against a plain product.

use crate::{matrices::encode, run, values};
use ptx_explorer_launch::Element;
use serde_json::json;

/// Small whole numbers, whose products and sums every format holds exactly.
fn element(ty: &str, matrix: usize, row: usize, column: usize) -> f64 {
    let number = (row * (3 + matrix) + column * column + row * column * 5 + matrix) % 11;
    match ty {
        "b1" => (number % 2) as f64,
        "u4" | "u8" => number as f64,
        _ => number as f64 - 5.0,
    }
}

fn bits(ty: &str) -> usize {
    ty.trim_start_matches(char::is_alphabetic).parse().unwrap()
}

fn fragment(name: char, count: usize) -> String {
    format!("{{{}}}", (0..count).map(|at| format!("{name}{at}")).collect::<Vec<_>>().join(", "))
}

/// As a launch's buffer of bytes.
fn packed(ty: &str, all: &[f64]) -> serde_json::Value {
    let mut bytes = vec![0u8; all.len() * bits(ty) / 8];
    for (at, element) in all.iter().map(|&value| encode(ty, value)).enumerate() {
        for (bit, place) in (at * bits(ty)..(at + 1) * bits(ty)).enumerate() {
            bytes[place / 8] |= ((element >> bit) as u8 % 2) << (place % 8);
        }
    }
    json!({"type": "u8", "count": bytes.len(), "fill": bytes})
}

/// `by_rows` and `types` are those of A, B, C and D. If it `pads`, each access has a stride.
/// `operation` is that of single bits.
fn check([m, n, k]: [usize; 3], by_rows: [bool; 4], types: [&str; 4], operation: &str, pads: bool) {
    let extents = [[m, k], [k, n], [m, n], [m, n]];
    let layouts = by_rows.map(|by_rows| if by_rows { "row" } else { "col" });
    let stride = |matrix: usize| {
        let padding = if pads { 128 / bits(types[matrix]) } else { 0 };
        extents[matrix][usize::from(by_rows[matrix])] + padding
    };
    let stored = |matrix: usize, value: &dyn Fn(usize, usize) -> f64| {
        let ([rows, columns], stride) = (extents[matrix], stride(matrix));
        let mut all = vec![0.0; stride * if by_rows[matrix] { rows } else { columns }];
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let at = if by_rows[matrix] { row * stride + column } else { column * stride + row };
            all[at] = value(row, column);
        }
        all
    };
    let element = |matrix: usize, row, column| element(types[matrix], matrix, row, column);
    let wanted = stored(3, &|row, column| {
        let pairs = (0..k).map(|k| (element(0, row, k), element(1, k, column)));
        let terms =
            pairs.map(|(a, b)| if operation == ".xor.popc" { (a - b).abs() } else { a * b });
        terms.sum::<f64>() + element(2, row, column)
    });

    let (shape, names) = (format!("m{m}n{n}k{k}"), ['a', 'b', 'c', 'd']);
    let width = bits(types[0]).max(32);
    let [a, b, c, d] = [0, 1, 2, 3].map(|matrix| {
        let count = match (matrix, types[matrix]) {
            (0 | 1, "f16") => 8,
            (_, ty) => extents[matrix][0] * extents[matrix][1] * bits(ty) / (32 * width),
        };
        fragment(names[matrix], count)
    });
    let access = |verb: &str, matrix: usize, operands: String| {
        let stride = if pads { format!(", {}", stride(matrix)) } else { String::new() };
        let (name, layout, ty) = (names[matrix], layouts[matrix], types[matrix]);
        format!("wmma.{verb}.{name}.sync.aligned.{layout}.{shape}.{ty} {operands}{stride};")
    };
    let factors = if types[0] == "f16" { String::new() } else { format!("{0}.{0}.", types[0]) };
    let ptx = [
        format!(".reg .b{width} a<8>, b<8>, c<8>, d<8>;"),
        access("load", 0, format!("{a}, [$0]")),
        access("load", 1, format!("{b}, [$1]")),
        access("load", 2, format!("{c}, [$2]")),
        format!("wmma.mma{operation}.sync.aligned.{}.{}.{shape}", layouts[0], layouts[1]),
        format!(".{}.{factors}{} {d}, {a}, {b}, {c};", types[3], types[2]),
        access("store", 3, format!("[$3], {d}")),
    ]
    .concat();
    let ir = format!(
        "define ptx_kernel void @k(ptr %a, ptr %b, ptr %c, ptr %d) {{
           call void asm sideeffect \"{{ {ptx} }}\", \"l,l,l,l\"(ptr %a, ptr %b, ptr %c, ptr %d)
           ret void
         }}"
    );
    let buffer = |matrix: usize| {
        packed(types[matrix], &stored(matrix, &|row, column| element(matrix, row, column)))
    };
    let result = packed(types[3], &vec![0.0; wanted.len()]);
    let launch = json!({
        "block": 32,
        "buffers": {"a": buffer(0), "b": buffer(1), "c": buffer(2), "d": result},
        "args": names.map(|name| json!({"buffer": name})),
    });
    let element = match types[3] {
        "f16" => Element::F16,
        "f32" => Element::F32,
        "f64" => Element::F64,
        _ => Element::I32,
    };
    assert_eq!(values(&run(&ir, launch), "d", element), wanted, "{ptx}");
}

fn check_layouts(shape: [usize; 3], types: [&str; 4], operation: &str, layouts: &[u8]) {
    for layouts in layouts {
        let by_rows = [1, 2, 4, 8].map(|bit| layouts & bit != 0);
        check(shape, by_rows, types, operation, false);
        check(shape, by_rows, types, operation, true);
    }
}

#[test]
fn a_product_is_right_in_every_shape_layout_and_type() {
    let all_types = [
        ["f16", "f16", "f32", "f32"],
        ["f16", "f16", "f16", "f16"],
        ["f16", "f16", "f16", "f32"],
        ["f16", "f16", "f32", "f16"],
        ["bf16", "bf16", "f32", "f32"],
        ["s8", "s8", "s32", "s32"],
        ["u8", "u8", "s32", "s32"],
    ];
    let layouts = [0b0000, 0b0101, 0b1010, 0b1111];
    for shape in [[16, 16, 16], [32, 8, 16], [8, 32, 16]] {
        all_types.into_iter().for_each(|types| check_layouts(shape, types, "", &layouts));
    }
    check_layouts([16, 16, 8], ["tf32", "tf32", "f32", "f32"], "", &layouts);
    check_layouts([8, 8, 4], ["f64"; 4], "", &layouts);
    let narrow =
        [(32, "s4", ""), (32, "u4", ""), (128, "b1", ".xor.popc"), (128, "b1", ".and.popc")];
    for (k, ty, operation) in narrow {
        check_layouts([8, 8, k], [ty, ty, "s32", "s32"], operation, &[0b0101, 0b1001]);
    }
}
