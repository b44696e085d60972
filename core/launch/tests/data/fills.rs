//! Random fills, and floats of eight bits and of four.

use crate::{assert_refused, buffer, values};
use ptx_explorer_launch::{Element, Launch, gpu::first_difference};
use serde_json::json;

#[test]
fn a_seed_gives_the_same_values_for_ever() {
    let drawn = |ty: &str, fill| buffer(json!({"type": ty, "count": 3, "fill": fill})).unwrap();
    let splitmix = [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    let whole = drawn("u64", json!({"random": 0})).bytes().unwrap();
    assert_eq!(whole, splitmix.map(u64::to_le_bytes).concat());
    // Those are 0.8833, 0.4315 and 0.0264 of the whole range.
    for (ty, min, max, wanted) in [
        ("i8", -10, 10, [8.0, -1.0, -10.0]),
        ("f64", 0, 1, [0.8833108082136426, 0.43152799704850997, 0.026433771592597743]),
        ("f32", -1, 1, [0.7666216_f32, -0.13694401, -0.94713247].map(f64::from)),
        ("bf16", 0, 100, [88.5, 43.25, 2.640625]),
        ("e4m3", -8, 8, [6.0, -1.125, -7.5]),
        ("e2m1", -6, 6, [4.0, -1.0, -6.0]),
        ("ue8m0", 1, 512, [256.0, 16.0, 1.0]),
    ] {
        assert_eq!(
            values(&drawn(ty, json!({"random": 0, "min": min, "max": max}))),
            wanted,
            "{ty}"
        );
    }
}

#[test]
fn random_values_of_every_type_stay_in_their_range_and_spread_over_it() {
    for element in Element::ALL {
        let (min, max) = if element.is_float() { (0.9, 4.9) } else { (1.0, 4.0) };
        let fill = json!({"random": 5, "min": min, "max": max});
        let all = values(&buffer(json!({"type": element, "count": 301, "fill": fill})).unwrap());
        assert!(all.iter().all(|value| (min..=max).contains(value)), "{element}");
        assert!(all.iter().any(|&it| it < 1.5) && all.iter().any(|&it| it >= 4.0), "{element}");
    }
}

#[test]
fn narrow_floats_are_rounded_and_packed() {
    let bytes = |stated| buffer(stated).unwrap().bytes().unwrap();
    assert_eq!(bytes(json!({"type": "e4m3", "fill": [1, -448, "nan"]})), [0x38, 0xfe, 0x7f]);
    assert_eq!(bytes(json!({"type": "e5m2", "fill": [1.1, "-inf"]})), [0x3c, 0xfc]);
    assert_eq!(bytes(json!({"type": "ue8m0", "fill": [1, 1.4, 3, 0]})), [127, 127, 129, 0]);
    assert_eq!(
        bytes(json!({"type": "e2m1", "count": 5, "fill": [1, -6, 0.5]})),
        [0xf2, 0x21, 0x0f]
    );
    let ramp = buffer(json!({"type": "e2m1", "count": 9, "fill": {"start": 0}})).unwrap();
    let shown = ramp.preview(&ramp.bytes().unwrap(), 16);
    assert_eq!(shown, "9 × e2m1: 0.0 1.0 2.0 3.0 4.0 4.0 6.0 6.0 6.0");
}

#[test]
fn a_gpus_difference_names_the_half_of_the_byte() {
    let launch = |fill| crate::launch_with(json!({"type": "e2m1", "fill": fill}), crate::sample);
    let [ours, theirs] = [[1, 1, 1, 2], [1, 1, 1, 3]].map(|fill| launch(fill).unwrap());
    let found =
        first_difference(&ours, &ours.filled().unwrap(), &theirs.filled().unwrap()).unwrap();
    assert_eq!((found.offset, found.element, &*found.found), (1, 3, "2.0 (0x4)"));
}

#[test]
fn what_a_type_cannot_hold_is_refused() {
    for (ty, fill, cause) in [
        ("e4m3", json!(500), "500 does not fit in e4m3"),
        ("e2m1", json!("nan"), "does not fit"),
        ("ue8m0", json!(-1), "does not fit"),
        ("u8", json!({"random": 1, "max": 256}), "from 0 to 255"),
        ("i32", json!({"random": 1, "min": 2, "max": 1}), "above `max`"),
        ("f32", json!({"random": 1, "max": "inf"}), "finite"),
        ("e2m1", json!({"random": 1, "min": 4.5, "max": 5.5}), "has no value"),
        ("f32", json!({"random": -1}), "a seed from 0"),
    ] {
        assert_refused(buffer(json!({"type": ty, "count": 2, "fill": fill})), cause);
    }
    let scalar = Launch::parse(r#"{"args": [{"e4m3": 1}, {"e2m1": 1}]}"#);
    assert_refused(scalar.map_err(|error| error.0), "half a byte");
}

#[test]
fn every_digit_of_a_number_is_read() {
    let numbers = Vec::from_iter((1..500).map(|at| f64::from(at).sqrt() / 7.0));
    let filled = buffer(json!({"type": "f64", "count": numbers.len(), "fill": numbers}));
    assert_eq!(values(&filled.unwrap()), numbers);
}
