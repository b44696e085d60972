use super::{operand::Element, *};
use crate::Tone;
use fastrand::Rng;
use ptx_explorer_launch::tensor_map::TensorMap;
use ptx_explorer_layout::descriptor::{Descriptor, Major};
use ptx_explorer_protocol::link::{Field, Link};

const HOPPER: &str = EXAMPLES[0].2;

fn read(written: &str, map: &str) -> Result<Subject, String> {
    let mut link = Link::default();
    link.fields.set(Field::Descriptor, Some(written.into()));
    link.fields.set(Field::Map, Some(map.into()));
    Subject::of(&link)
}

fn report(written: &str, map: &str) -> Report {
    Report::new(&read(written, map).unwrap())
}

fn said(report: &Report) -> String {
    let faults = report.faults.iter().map(|fault| fault.text.clone());
    Vec::from_iter(report.sentences.iter().cloned().chain(faults)).join(" ")
}

/// Any choices, with a box that may or may not suit them.
fn any_subject(rng: &mut Rng) -> Subject {
    let (swizzle, span) =
        rng.choice([("none", 16), ("32B", 32), ("64B", 64), ("128B", 128)]).unwrap();
    let (width, rows) = (if rng.bool() { span } else { 16 }, 32 << rng.u32(..4));
    let map = format!(
        r#"{{"type":"u8","dims":[256,256,4],"box":[{width},{rows},{}],"swizzle":"{swizzle}"}}"#,
        rng.u32(1..=3)
    );
    let mut subject = read("", &map).unwrap();
    for setting in Setting::OF_OPERAND {
        let choice =
            rng.choice(setting.control(&subject).options.into_iter().take(12).collect::<Vec<_>>());
        setting.write(&mut subject, &choice.unwrap()).unwrap();
    }
    Subject {
        lands_at: 128 * rng.u64(..64),
        first: 8 * rng.u64(..2),
        step: rng.u64(..3),
        ..subject
    }
}

#[test]
fn every_example_agrees_but_the_one_that_says_that_it_is_wrong() {
    let tones = EXAMPLES.map(|(_, written, map)| report(written, map).tone);
    assert_eq!(tones, [Tone::Good, Tone::Bad, Tone::Good, Tone::Good, Tone::Good]);
    let (_, written, map) = EXAMPLES[4];
    let Subject { instruction, operand, .. } = read(written, map).unwrap();
    assert_eq!(instruction.verdict().operands[0], operand);
}

#[test]
fn a_wrong_field_is_named_with_what_it_should_be() {
    let wrong = report("value:0x8000002000010040", HOPPER);
    assert_eq!(Vec::from_iter(wrong.faults.iter().map(|one| one.field)), ["swizzle", "stride"]);
    assert_eq!(wrong.mended, Some(0x4000_0040_0001_0040));
    for (written, words) in [
        (
            "value:0x4000040000010040",
            "`stride` is 16384, and should be 1024, the bytes from one group of 8 values of m to the next. Its bits count 16 bytes each",
        ),
        ("value:0x4000000400010040", "divided by 16 twice"),
        (
            "value:0x4000004000010040,step:1",
            "`start` is 1024, and should be 1056, where the box has m 0, k 16",
        ),
        ("value:0x4002004000010040", "`base offset` is 1, and should be 0"),
        (
            "value:0x4000004100010040",
            "Of 1,024 elements, it reads 896 from the wrong bytes. The first is m 8, k 0.",
        ),
        ("for:tcgen05,value:0x4000004000010040", "`version` is 0, and should be 1"),
        ("for:tcgen05,type:tf32,major:MN", "needs the swizzle `128B-atom32B`"),
    ] {
        let report = report(written, HOPPER);
        assert!(report.tone == Tone::Bad && said(&report).contains(words), "{}", said(&report));
    }
}

#[test]
fn a_field_that_is_not_used_and_a_stray_bit_are_no_fault() {
    let report = report("value:0x40000040beef0040", HOPPER);
    assert_eq!((report.tone, report.mended), (Tone::Good, None));
    assert!(said(&report).ends_with("are set, in 31–30."), "{}", said(&report));
}

#[test]
fn a_box_that_no_descriptor_can_read_says_why() {
    let map = |fields: &str| format!(r#"{{"type":"f16","dims":[512,512],{fields}}}"#);
    for (fields, words) in [
        (r#""box":[64,64]"#, "Swizzle the box, or make it 16 bytes wide"),
        (r#""box":[64,32],"swizzle":"128B""#, "up to m 63, and the box has only 32 rows"),
        (r#""box":[8,64],"swizzle":"128B""#, "runs into the gap"),
        (r#""box":[64,64],"swizzle":"128B-atom64B""#, "has no swizzle `128B-atom64B`"),
        (r#""box":[128,64],"swizzle":"128B""#, "The driver refuses the map"),
    ] {
        let report = report("", &map(fields));
        assert!(report.mended.is_none() && said(&report).contains(words), "{}", said(&report));
    }
}

#[test]
fn steps_along_k_move_the_start_and_a_pasted_one_is_recognised() {
    let increments = |written, map| {
        Vec::from_iter(report(written, map).steps.iter().map(|step| step.increment.unwrap()))
    };
    assert_eq!(increments("", HOPPER), [0, 2, 4, 6]);
    assert_eq!(increments("major:MN", HOPPER), [0, 128, 256, 384]);

    let mut subject = read("", HOPPER).unwrap();
    Setting::Value.enter(&mut subject, "4611686293305360452").unwrap();
    assert_eq!((subject.step, Report::new(&subject).tone), (2, Tone::Good));
}

#[test]
fn a_start_from_another_kernel_suggests_where_its_box_lands() {
    let elsewhere = read("value:0x4000004000010802", HOPPER).unwrap();
    assert_eq!(Report::new(&elsewhere).landing, Some((1, 0x8000)));
    assert_eq!(Report::new(&Subject { step: 1, lands_at: 0x8000, ..elsewhere }).tone, Tone::Good);
    assert!(said(&report("type:tf32", HOPPER)).contains("take 16 bits and the operand's 32"));
}

#[test]
fn a_k_of_96_goes_on_in_the_next_box_at_an_address() {
    let map = r#"{"type":"u8","dims":[128,128,3],"box":[128,128,3],"swizzle":"128B"}"#;
    let steps = report("for:tcgen05,type:e2m1-packed,rows:128,k:96", map).steps;
    assert!(steps.len() == 8 && steps.iter().all(|step| step.value.is_some()));
    assert_eq!(steps[2].value, Some(0x4010_4040_0440_0046));
}

/// The walk is the one by which the simulator's TMA copies.
fn walked(map: &TensorMap, lands_at: u64, [byte, row]: [u64; 2]) -> Option<u64> {
    let (width, planes) = (map.box_dims[0], map.box_dims[2]);
    let (copy, plane) = (byte / width / planes, byte / width % planes);
    let wanted = [byte % width / 16 * 16, row, plane].map(|at| at as i64);
    let chunk = map.chunks(&[0; 3], &[]).into_iter().find(|one| one.coordinates[..3] == wanted)?;
    Some(map.swizzle.apply(lands_at + copy * map.shared_bytes() + chunk.shared) + byte % 16)
}

#[test]
fn an_offered_descriptor_reads_each_element_from_where_tma_puts_it() {
    let (mut rng, mut offered) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let subject = any_subject(&mut rng);
        let Ok(value) = subject.tile(subject.step).unwrap().wanted() else { continue };
        let (Subject { operand, first, step, .. }, kind) = (&subject, subject.operand.element);
        let element = Element { strip: rng.u64(..operand.strips), k: rng.u64(..operand.k) };
        let (strip, k) = (first + element.strip, step * operand.k + element.k);
        let [along, row] = if operand.major == Major::K { [k, strip] } else { [strip, k] };
        let byte = along * kind.room / 128 * 16 + along % kind.in_chunk() * kind.bits / 8;
        let read = operand.address(&Descriptor::decode(operand.reader, value).unwrap(), element);
        assert_eq!(Some(read), walked(&subject.map, subject.lands_at, [byte, row]), "{subject:?}");
        assert_eq!(Report::new(&Subject { value, ..subject }).tone, Tone::Good);
        offered += 1;
    }
    assert!(offered > 100, "{offered}");
}

#[test]
fn any_state_goes_through_its_link_and_can_be_drawn_and_pointed_at() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let (mut subject, mut link) = (any_subject(&mut rng), Link::default());
        subject.value = rng.u64(..) & !(7 << 46) | 1 << 46;
        subject.write(&mut link);
        assert_eq!(Subject::of(&Link::parse(&link.plain()).0).as_ref(), Ok(&subject));
        assert!(!Report::new(&subject).sentences.is_empty());
        let Some(picture) = Picture::new(&subject) else { continue };
        for half in [Half::Matrix, Half::Memory] {
            let place = picture.size(half).map(|side| side * rng.f64());
            let spot = picture.moved(half, picture.spot_at(half, place), [rng.i64(-1..2), 1]);
            assert!(picture.ring(half, spot).is_some() && picture.readout(spot).contains("byte"));
        }
    }
}

#[test]
fn a_link_that_cannot_be_read_names_its_key() {
    assert_eq!(read("at:100", HOPPER), Err("in `at`, it is a multiple of 128".into()));
    assert!(read("type:e2m3", HOPPER).unwrap_err().starts_with("in `type`"));
    assert!(read("", "[").unwrap_err().starts_with("in its tensor map"));
}

#[test]
fn pointing_goes_both_ways_and_says_what_the_box_has() {
    let picture = |written| Picture::new(&read(written, HOPPER).unwrap()).unwrap();
    let (right, element) = (picture(""), Spot::Element(Element { strip: 1, k: 3 }));
    let text = "Element m 1, k 3 is read from byte 1,174, in bank 5. That is where the box has it.";
    assert_eq!([element, Spot::Byte(1175)].map(|spot| right.readout(spot)), [text; 2]);
    for (half, spot) in [(Half::Matrix, element), (Half::Memory, Spot::Byte(1174))] {
        let [x, y, ..] = right.ring(half, element).unwrap();
        assert_eq!(right.spot_at(half, [x + 1.0, y + 1.0]), Some(spot));
    }
    assert!(right.readout(Spot::Byte(1056)).ends_with("The box has its m 0, k 16 there."));
    assert!(!right.saved("").contains("misread"));

    let wrong = picture("value:0x8000002000010040");
    assert!(
        wrong.readout(element).ends_with("has its m 0, k 35 there, and this one at byte 1,174.")
    );
    assert!(wrong.saved("").contains("misread"));
}
