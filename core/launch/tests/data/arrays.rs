//! `.npy` and raw files. numpy wrote those in `samples/arrays`.

use crate::{assert_refused, buffer, launch_with, sample, values};
use ptx_explorer_launch::{Array, Buffer, Element, Fill, Launch, limits::CARRIED_BYTES};
use serde_json::json;

fn with_header(header: &str) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat()
}

#[test]
fn an_array_gives_its_type_its_shape_and_its_values_by_rows() {
    let counting = |count| (0..count).map(f64::from).collect::<Vec<_>>();
    for (name, element, shape, wanted) in [
        ("grid", Element::F32, Some(vec![2, 3]), counting(6)),
        ("version-2", Element::F32, Some(vec![2, 3]), counting(6)),
        ("version-3", Element::F32, Some(vec![2, 3]), counting(6)),
        ("fortran", Element::I16, Some(vec![2, 3, 4]), counting(24)),
        ("scalar", Element::F64, Some(vec![]), vec![2.5]),
        ("empty", Element::F16, Some(vec![0, 3]), vec![]),
        ("bool", Element::U8, None, vec![1.0, 0.0]),
        ("e5m2", Element::E5m2, None, vec![0.5, 1.0, 2.0, 4.0]),
    ] {
        let read = buffer(json!({"fill": {"file": format!("{name}.npy")}})).unwrap();
        assert_eq!(
            (read.element(), &read.shape, values(&read)),
            (element, &shape, wanted),
            "{name}"
        );
    }
}

#[test]
fn types_that_numpy_lacks_come_as_void_or_as_their_bits() {
    for name in ["bf16", "bf16-bits", "e4m3", "e5m2", "ue8m0", "e2m1", "e2m1-pairs"] {
        let (ty, file) = (name.split('-').next(), format!("{name}.npy"));
        let read = buffer(json!({"type": ty, "fill": {"file": file}})).unwrap();
        assert_eq!(values(&read), [0.5, 1.0, 2.0, 4.0], "{name}");
    }
}

#[test]
fn what_disagrees_with_a_file_is_refused() {
    let (grid, bf16) = (json!({"file": "grid.npy"}), json!({"file": "bf16.npy"}));
    for (stated, cause) in [
        (json!({"type": "u32", "fill": grid}), "holds f32, and the buffer's type is u32"),
        (json!({"count": 8, "fill": grid}), "has 6 elements, in the shape [2, 3]"),
        (
            json!({"fill": grid, "expect": {"file": "fortran.npy"}}),
            "`expect`: `fortran.npy` holds i16",
        ),
        (json!({"fill": bf16}), "state the `type`"),
        (json!({"type": "f16", "fill": bf16}), "type is f16"),
        (json!({"type": "e4m3", "fill": {"file": "e5m2.npy"}}), "holds e5m2"),
        (json!({"type": "e2m1", "fill": {"file": "e4m3.npy"}}), "a byte above 15"),
        (json!({"fill": {"file": "objects.npy"}}), "Python objects"),
        (json!({"fill": {"file": "records.npy"}}), "holds records"),
        (json!({"fill": {"file": "complex.npy"}}), "complex numbers"),
        (json!({"fill": {"file": "../arrays/grid.npy"}}), "outside the launch's folder"),
        (json!({"fill": {"file": "/grid.npy"}}), "outside the launch's folder"),
        (json!({"count": 5, "shape": [2, 3]}), "does not hold 5"),
    ] {
        assert_refused(buffer(stated), cause);
    }
}

#[test]
fn a_raw_file_fills_its_buffer_exactly() {
    let raw = |buffer| launch_with(buffer, |_| vec![1, 0, 2, 0, 3, 0]);
    let file = json!({"file": "x.bin"});
    let read = raw(json!({"type": "u16", "fill": [9], "expect": file})).unwrap();
    assert_eq!(values(&read.buffers["b"]), [9.0; 3]);
    assert_refused(raw(json!({"fill": file})), "no whole number of u32");
    assert_refused(raw(json!({"type": "u8", "count": 12, "fill": file})), "12 of u8 take 12");
    assert_refused(raw(json!({"fill": {"file": "x.NPZ"}})), "is a `.npz`");
}

#[test]
fn a_launch_that_has_read_its_files_is_whole_as_text() {
    let stated = json!({"fill": {"file": "grid.npy"}, "expect": {"file": "doubled.npy"}});
    let unread = Launch::parse(&json!({"buffers": {"b": stated}}).to_string());
    assert_refused(unread.map_err(|error| error.0), "names the file `grid.npy`");
    let launch = launch_with(stated, sample).unwrap();
    assert_eq!((launch.check_carried(), Launch::parse(&launch.text())), (Ok(()), Ok(launch)));
    let large = launch_with(json!({"fill": {"file": "x"}}), |_| vec![0; CARRIED_BYTES + 4]);
    assert_refused(large.unwrap().check_carried(), "at most 1 MiB");
}

#[test]
fn a_damaged_file_is_refused_before_it_costs_anything() {
    let shaped = |shape: &str| {
        with_header(&format!("{{'descr': '<f4', 'fortran_order': True, 'shape': {shape}}}"))
    };
    for (file, cause) in [
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "a header of 4294967295 bytes"),
        (b"PK\x03\x04".to_vec(), "is a `.npz`"),
        (b"1, 2, 3".to_vec(), "does not begin"),
        (shaped("(1099511627776,)"), "is truncated"),
        (shaped("(4294967296, 4294967296)"), "too large"),
        (shaped("(-1,)"), "damaged header"),
        (shaped(&"(".repeat(5000)), "damaged"),
    ] {
        assert_refused(Array::read(file), cause);
    }
    let (whole, mut rng) = (sample("fortran.npy"), fastrand::Rng::with_seed(1));
    for length in 1..whole.len() {
        assert_refused(Array::read(whole[..length].to_vec()), "is truncated");
    }
    let read = (0..1000).filter(|_| {
        let mut file = whole.clone();
        file[rng.usize(..80)] = rng.choice(*b"019(),'<|VfO-\0\xff").unwrap();
        launch_with(json!({"fill": {"file": "x.npy"}}), |_| file.clone()).is_ok()
    });
    assert!((1..500).contains(&read.count()));
}

#[test]
fn whatever_is_saved_reads_back() {
    let mut rng = fastrand::Rng::with_seed(2);
    for element in Element::ALL.repeat(8) {
        let shape: Vec<_> = (0..rng.usize(..4)).map(|_| rng.u64(..6)).collect();
        let fill = Fill::Random { seed: rng.u64(..), min: None, max: None };
        let count = shape.iter().product();
        let shape = Some(shape).filter(|shape| shape.len() != 1);
        let saved = Buffer { shape, ..Buffer::new(element, count, fill) };
        let mut file = Vec::new();
        saved.write_npy(&saved.bytes().unwrap(), &mut file).unwrap();
        let read =
            launch_with(json!({"type": element, "fill": {"file": "x.npy"}}), |_| file.clone());
        let read = &read.unwrap().buffers["b"];
        assert_eq!((&read.shape, read.bytes()), (&saved.shape, saved.bytes()), "{element}");
    }
}
