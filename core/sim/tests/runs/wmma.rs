//! `wmma` in every shape, layout and type, against a plain product.

use crate::{run, values};
use ptx_explorer_launch::Element;
use serde_json::json;

/// Small whole numbers, whose products and sums every format holds exactly.
fn element(matrix: usize, row: usize, column: usize) -> f64 {
    ((row * (3 + matrix) + column * column + row * column * 5 + matrix) % 11) as f64 - 5.0
}

fn fragment(name: char, count: usize) -> String {
    format!("{{{}}}", (0..count).map(|at| format!("{name}{at}")).collect::<Vec<_>>().join(", "))
}

/// `by_rows` and `types` are those of A, B, C and D. With a `padding`, each access has a stride.
fn check([m, n]: [usize; 2], by_rows: [bool; 4], types: [&str; 4], padding: usize) {
    let extents = [[m, 16], [16, n], [m, n], [m, n]];
    let layouts = by_rows.map(|by_rows| if by_rows { "row" } else { "col" });
    let stride = |matrix: usize| extents[matrix][usize::from(by_rows[matrix])] + padding;
    let stored = |matrix: usize, value: &dyn Fn(usize, usize) -> f64| {
        let ([rows, columns], stride) = (extents[matrix], stride(matrix));
        let mut all = vec![0.0; stride * if by_rows[matrix] { rows } else { columns }];
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let at = if by_rows[matrix] { row * stride + column } else { column * stride + row };
            all[at] = value(row, column);
        }
        all
    };
    let wanted = stored(3, &|row, column| {
        let products = (0..16).map(|k| element(0, row, k) * element(1, k, column));
        products.sum::<f64>() + element(2, row, column)
    });

    let (shape, names) = (format!("m{m}n{n}k16"), ['a', 'b', 'c', 'd']);
    let [a, b, c, d] = [0, 1, 2, 3].map(|matrix| {
        let count = match (matrix, types[matrix]) {
            (0 | 1, "bf16") => extents[matrix][matrix] / 4,
            (2 | 3, "f16") => 4,
            _ => 8,
        };
        fragment(names[matrix], count)
    });
    let access = |verb: &str, matrix: usize, operands: String| {
        let stride = if padding > 0 { format!(", {}", stride(matrix)) } else { String::new() };
        let (name, layout, ty) = (names[matrix], layouts[matrix], types[matrix]);
        format!("wmma.{verb}.{name}.sync.aligned.{layout}.{shape}.{ty} {operands}{stride};")
    };
    let factors = if types[0] == "bf16" { "bf16.bf16." } else { "" };
    let ptx = [
        ".reg .b32 a<8>, b<8>, c<8>, d<8>;".into(),
        access("load", 0, format!("{a}, [$0]")),
        access("load", 1, format!("{b}, [$1]")),
        access("load", 2, format!("{c}, [$2]")),
        format!("wmma.mma.sync.aligned.{}.{}.{shape}", layouts[0], layouts[1]),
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
        let all = stored(matrix, &|row, column| element(matrix, row, column));
        json!({"type": types[matrix], "count": all.len(), "fill": all})
    };
    let result = json!({"type": types[3], "count": wanted.len()});
    let launch = json!({
        "block": 32,
        "buffers": {"a": buffer(0), "b": buffer(1), "c": buffer(2), "d": result},
        "args": names.map(|name| json!({"buffer": name})),
    });
    let element = if types[3] == "f16" { Element::F16 } else { Element::F32 };
    assert_eq!(values(&run(&ir, launch), "d", element), wanted, "{ptx}");
}

#[test]
fn a_product_is_right_in_every_shape_layout_and_type() {
    let all_types = [
        ["f16", "f16", "f32", "f32"],
        ["f16", "f16", "f16", "f16"],
        ["f16", "f16", "f16", "f32"],
        ["f16", "f16", "f32", "f16"],
        ["bf16", "bf16", "f32", "f32"],
    ];
    for shape in [[16, 16], [32, 8], [8, 32]] {
        for types in all_types {
            for layouts in [0b0000, 0b0101, 0b1010, 0b1111] {
                let by_rows = [1, 2, 4, 8].map(|bit| layouts & bit != 0);
                check(shape, by_rows, types, 0);
                check(shape, by_rows, types, 8);
            }
        }
    }
}
