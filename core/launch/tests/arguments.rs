//! Struct arguments, and the names by which a launch finds its kernel.

use ptx_explorer_launch::Launch;
use ptx_explorer_ptx::Module;
use serde_json::{Value, json};

fn launch(argument: &Value) -> Result<Launch, String> {
    let file = json!({"buffers": {"b": {"count": 1024}}, "args": [argument]});
    Launch::parse(&file.to_string()).map_err(|error| error.0)
}

fn map() -> Value {
    json!({"tensor_map": {"buffer": "b", "dims": [32, 32], "box": [32, 8]}})
}

#[test]
fn members_lie_where_c_puts_them() {
    let inner = json!({"struct": [{"buffer": "b"}, {"u8": 1}]});
    let members = json!([{"u8": 1}, {"hex": "010203"}, {"i16": 2}, inner, map(), {"i32": 3, "at": 200}, {"f32": 1}]);
    let launch = launch(&json!({ "struct": members })).unwrap();
    let offsets: Vec<_> = launch.leaves().map(|leaf| leaf.offset).collect();
    assert_eq!(offsets, [0, 1, 4, 8, 16, 64, 200, 204]);
    assert_eq!(launch.args[0].size(), 256);
    assert_eq!(Launch::parse(&launch.text()), Ok(launch));
}

#[test]
fn a_bad_struct_is_refused_with_the_members_path() {
    let deep = (0..17).fold(json!({"u8": 1}), |inner, _| json!({ "struct": [inner] }));
    for (argument, cause) in [
        (
            json!({"struct": [{"struct": [{"u8": 1}, {"buffer": "c"}]}]}),
            "`args[0].struct[0].struct[1]`: no buffer",
        ),
        (
            json!({"struct": [{"i64": 1}, {"i32": 1, "at": 4}]}),
            "overlaps `args[0].struct[0]`, which has bytes 0 to 7",
        ),
        (
            json!({"struct": [{"i32": 1, "at": u32::MAX}]}),
            "`args[0].struct[0]`: `at` is 4294967295",
        ),
        (json!({"struct": [{"i32": 1, "at": -4}]}), "`at`: invalid value"),
        (json!({"struct": [{"i32": 1, "at": 32768}]}), "the struct has 32772 bytes"),
        (json!({"i32": 1, "at": 0}), "only a member of a `struct`"),
        (deep, "nest at most 16 deep"),
    ] {
        let error = launch(&argument).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_struct_is_padded_only_as_far_as_its_parameter_is_aligned() {
    let launch = launch(&json!({"struct": [{"buffer": "b"}, {"i32": 4}]})).unwrap();
    for (alignment, bytes, fits) in [(8, 16, true), (128, 128, true), (4, 12, true), (8, 24, false)]
    {
        let ptx = format!(".entry _Z1k1S(.param .align {alignment} .b8 s[{bytes}]) {{ ret; }}");
        let ir = format!(
            "define ptx_kernel void @_Z1k1S(ptr byval([{bytes} x i8]) align {alignment} %s) {{ ret void }}"
        );
        for bound in [
            launch.bind_ptx(&Module::parse(&ptx)).map(|bound| bound.args),
            launch.bind(&llvm_ir_parser::parse(&ir).0, None).map(|kernel| kernel.args),
        ] {
            match bound {
                Ok(args) => assert!(fits && args[0].size() == bytes.max(16)),
                Err(error) => assert!(
                    !fits
                        && error.0.contains("`k` takes")
                        && error.0.ends_with("the argument has 16 bytes, and the parameter 24"),
                    "{error}"
                ),
            }
        }
    }
}

#[test]
fn a_kernel_is_found_by_any_name_that_only_it_has() {
    let symbols = ["_ZN3app5scaleILi4EEEvv", "_ZN3app5scaleILi8EEEvv", "_ZN3app4fillEv"];
    let ptx = symbols.map(|symbol| format!(".entry {symbol}() {{ ret; }}\n")).concat();
    let find = |name: &str| {
        let launch = Launch { kernel: Some(name.into()), ..Launch::default() };
        launch.bind_ptx(&Module::parse(&ptx)).map_or_else(|error| error.0, |it| it.kernel.unwrap())
    };
    for name in [symbols[1], "void app::scale<8>()", "app::scale<8>()", "app::scale< 8 >"] {
        assert_eq!(find(name), symbols[1]);
    }
    assert_eq!([find("fill"), find("app::fill")], [symbols[2]; 2]);
    assert_eq!(find("scale"), "2 kernels are named `scale`: app::scale<4>, app::scale<8>");
    assert!(find("main").ends_with("it has app::scale<4>, app::scale<8>, app::fill"));
}
