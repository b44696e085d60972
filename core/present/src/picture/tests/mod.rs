mod registry;

use super::*;
use fastrand::Rng;

const MMA: &str = "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%d_0, %d_1, %d_2, %d_3}, \
                   {%a0, %a1, %a2, %a3}, {%b0, %b1}, {%c0, %c1, %c2, %c3};";
const LOAD: &str = "ldmatrix.sync.aligned.m8n8.x2.b16 {%r_0, %r_1}, [%row];";
const WGMMA: &str =
    "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {%d}, %a, %b, %p, 1, 1, 0, 0;";
/// One of each kind. A name in braces stands for as many registers as it takes.
const ALL: [&str; 12] = [
    MMA,
    LOAD,
    WGMMA,
    "wgmma.mma_async.sp.sync.aligned.m64n8k64.s32.s8.s8 {%d}, {%a}, %b, %e, 0, %p;",
    "mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f16 {%d}, {%a}, {%b}, {%c};",
    "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {%d}, {%a}, {%b}, {%c};",
    "mma.sp.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32 {%d}, {%a}, {%b}, {%c}, %e, 0;",
    "mma.sync.aligned.m16n8k64.row.col.kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0 {%d}, {%a}, \
     {%b}, {%c}, %e, {%f_0, %f_1}, %g, {%h_0, %h_1};",
    "stmatrix.sync.aligned.m8n8.x4.trans.b16 [%row], {%r};",
    "movmatrix.sync.aligned.m8n8.trans.b16 %d, %a;",
    "tcgen05.st.sync.aligned.16x32bx2.x4.unpack::16b.b32 [%at], 8, {%r};",
    "tcgen05.ld.sync.aligned.16x256b.x2.b32 {%r}, [%at];",
];

fn drawn(ptx: &str, choices: Choices, scale: Scale) -> Picture {
    Picture::new(&Subject::find(ptx).unwrap(), choices, scale).unwrap()
}

fn picture(ptx: &str) -> Picture {
    drawn(ptx, Choices::default(), Scale::Labelled)
}

fn lit(picture: &Picture, focus: &str) -> Lit {
    picture.lit(Focus::parse(focus).unwrap()).unwrap()
}

/// The texts of a piece of SVG, each with its position.
fn texts(svg: &str) -> Vec<([usize; 2], &str)> {
    let texts = svg.split("<text ").skip(1).map(|rest| {
        let quoted: Vec<_> = rest.splitn(5, '"').collect();
        let words = rest.split_once('>').unwrap().1.split_once('<').unwrap().0;
        ([quoted[1], quoted[3]].map(|number| number.parse().unwrap()), words)
    });
    texts.collect()
}

/// The cells of a board in the middle of which a ring of this class has a rectangle.
fn ringed(board: &dyn Board, lit: &Lit, class: &str) -> Vec<[usize; 2]> {
    let lights = board.lights(lit);
    let ring = lights.split("<path d=\"").find(|path| path.contains(&format!("class=\"{class}\"")));
    let data = ring.map_or("", |path| path.split('"').next().unwrap());
    let mut cells = Vec::new();
    for outline in data.split('M').skip(1) {
        let numbers: Vec<usize> =
            outline.split([' ', 'h', 'v']).take(4).map(|one| one.parse().unwrap()).collect();
        for y in numbers[1]..numbers[1] + numbers[3] {
            for x in numbers[0]..numbers[0] + numbers[2] {
                if let Some(Focus::Cell { row, column, .. }) = board.under([x, y]) {
                    cells.push([row, column]);
                }
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

#[test]
fn every_label_lies_in_a_cell_that_the_table_gives_to_its_thread_and_register() {
    for ptx in ALL {
        let picture = picture(ptx);
        let Content::Fragments(fragments) = &picture.content else { panic!("{ptx}") };
        let mut labelled = 0;
        for board in &picture.boards[1..] {
            let labels = board.labels(Rect::of_size(board.frame().size));
            for pair in texts(&labels).chunks(2) {
                let Some(Focus::Cell { operand, row, column }) = board.under(pair[0].0) else {
                    panic!("{ptx}: {pair:?}")
                };
                let matrix = fragments.matrix(operand).unwrap();
                let place = matrix.at(row, column).unwrap();
                let (register, parts) = pair[1].1.split_once('.').unwrap_or((pair[1].1, "0"));
                let (first, last) = parts.split_once('–').unwrap_or((parts, parts));
                let parts = first.parse::<usize>().unwrap()..last.parse::<usize>().unwrap() + 1;
                assert_eq!(pair[0].1, format!("T{}", place.thread), "{ptx}");
                assert_eq!(register, format!("{operand}{}", place.register), "{ptx}");
                assert!(parts.contains(&matrix.part(place)), "{ptx}: {pair:?}");
                labelled += parts.len();
            }
        }
        let places: usize = fragments.matrices.iter().map(|matrix| matrix.places().len()).sum();
        assert_eq!(labelled, places, "{ptx}");
    }
}

#[test]
fn a_cell_of_d_names_its_place_and_lights_the_row_and_the_column_that_feed_it() {
    let picture = picture(MMA);
    let lit = lit(&picture, "cell.d.11.5");
    assert_eq!(
        lit.words,
        "Row 11, column 5 of C and D is in lane 14: `%c3` and `%d_3`. \
         Row 11 of A times column 5 of B is added here."
    );
    assert_eq!(
        ["%c3", "%d_3", "%d", "%c2", "%a3"].map(|name| lit.has(name)),
        [true, true, true, false, false]
    );
    let band = |board: usize| ringed(&*picture.boards[board], &lit, "band");
    assert_eq!(band(1), Vec::from_iter((0..16).map(|k| [11, k])));
    assert_eq!(band(2), Vec::from_iter((0..16).map(|k| [k, 5])));
    assert_eq!(ringed(&*picture.boards[3], &lit, "member"), [[3, 4], [3, 5], [11, 4], [11, 5]]);
}

#[test]
fn a_lane_and_a_register_light_their_cells() {
    let picture = picture(MMA);
    let lane = lit(&picture, "lane.14");
    assert_eq!(
        lane.words,
        "Lane 14 holds rows 3, 11, columns 4–5, 12–13 of A; rows 4–5, 12–13, column 3 of B; \
         rows 3, 11, columns 4–5 of C and D."
    );
    assert_eq!(ringed(&*picture.boards[2], &lane, "member"), [[4, 3], [5, 3], [12, 3], [13, 3]]);

    let register = picture.lit(picture.named("%a2").unwrap()).unwrap();
    let quarter: Vec<_> = (0..8).flat_map(|row| (8..16).map(move |k| [row, k])).collect();
    assert_eq!(ringed(&*picture.boards[1], &register, "member"), quarter);
    assert_eq!(ringed(&*picture.boards[2], &register, "member"), [[0; 2]; 0]);
    assert_eq!([picture.named("%d"), picture.named("%a")], [Some(Focus::Operand('d')), None]);
    assert!(lit(&picture, "cell.a.0.9").words.contains("lane 0: bits 16–31 of `%a2`"));
}

#[test]
fn a_row_of_ldmatrix_has_its_address_from_one_lane_and_goes_to_others() {
    let picture = picture(LOAD);
    assert_eq!(
        lit(&picture, "address.9").words,
        "Lane 9 gives the address of row 1 of matrix 1, in `%row`. That row's elements are in lanes 4–7."
    );
    assert!(lit(&picture, "lane.16").words.ends_with("No row is at its address."));
    assert_eq!(picture.named("%row"), Some(Focus::Addresses));
    assert_eq!(picture.boards[2].moved(Focus::parse("cell.r.9.0"), [-1, 0]), Focus::Address(9));
}

#[test]
fn wgmma_has_cells_in_registers_only_where_its_operand_is_a_vector() {
    let described = picture(WGMMA);
    assert!(lit(&described, "cell.a.0.0").words.contains("in shared memory, as `%a` describes it"));
    let last = lit(&described, "cell.d.63.255");
    assert!(last.words.contains("thread 127 (lane 31 of warp 3): `%d_127`"), "{}", last.words);
    assert_eq!(
        ringed(&*described.boards[2], &last, "band"),
        Vec::from_iter((0..16).map(|k| [k, 255]))
    );
    let held = picture(&WGMMA.replace("%a", "{%a}"));
    assert!(
        lit(&held, "cell.a.16.0")
            .words
            .contains("thread 32 (lane 0 of warp 1): bits 0–15 of `%a_0`")
    );
}

#[test]
fn metadata_and_scales_have_letters_of_their_own() {
    let metadata = lit(&picture(ALL[3]), "cell.m.0.0");
    assert_eq!(
        metadata.words,
        "Row 0, group 0 of metadata is in thread 0 (lane 0 of warp 0): bits 0–3 of `%e`."
    );
    let scaled = picture(ALL[7]);
    assert!(lit(&scaled, "operand.s").has("%e") && lit(&scaled, "operand.t").has("%g"));
}

#[test]
fn the_second_half_of_a_warp_starts_at_the_offset_that_it_was_given() {
    let picture = picture("tcgen05.st.sync.aligned.16x32bx2.x2.b32 [%at], 8, {%v_0, %v_1};");
    let words = |focus| lit(&picture, focus).words;
    assert_eq!(words("cell.r.3.9"), "Lane 3, column 9 of tensor memory is in thread 19: `%v_1`.");
    assert_eq!(words("cell.r.3.2"), "Lane 3, column 2 of tensor memory is in no register.");
}

#[test]
fn tiles_share_out_the_labels_and_an_overview_fits() {
    let board = &picture(WGMMA).boards[3];
    let tile = Rect { x: 256, y: 512, width: 256, height: 256 };
    let halves = [256, 384].map(|x| board.labels(Rect { x, width: 128, ..tile }).len());
    assert_eq!(halves[0] + halves[1], board.labels(tile).len());
    assert!((100..300).contains(&texts(&board.labels(tile)).len()));

    let overview = drawn(WGMMA, Choices::default(), Scale::Overview);
    assert_eq!(overview.boards[3].frame().size, [768, 384]);
    assert!(overview.is_large() && !picture(MMA).is_large());
}

#[test]
fn wmma_is_unspecified_and_other_instructions_have_no_picture() {
    let wmma = picture("wmma.load.a.sync.aligned.row.m16n16k16.f16 {%d_0, %d_1}, [%p];");
    assert!(wmma.boards.is_empty() && wmma.remarks[0].contains("unspecified"));
    for ptx in ["tcgen05.wait::ld.sync.aligned;", "wgmma.fence.sync.aligned;", "// mma", ""] {
        assert_eq!(Subject::find(ptx), None);
    }
}

#[test]
fn a_shuffle_follows_its_constants_and_leaves_the_rest_to_be_chosen() {
    let words = |picture: &Picture, lane: usize| picture.lit(Focus::Thread(lane)).unwrap().words;
    let down = picture("shfl.sync.down.b32 %d|%p, %a, 3, 0x181f, 0xfffffffb;");
    assert_eq!(down.open_choices(), Some((Choices::default(), "Distance")));
    assert_eq!(words(&down, 4), "Lane 4 gets `%a` of lane 7 in `%d`. It is read by lane 1.");
    assert!(
        words(&down, 5).contains("out of range")
            && words(&down, 2).contains("not in the member mask")
    );
    assert!(lit(&down, "operand.p").words.ends_with("in lanes 0–1, 3–4, 8–12, 16–20, …, 28."));
    assert_eq!(down.boards[0].frame().body.matches("class=\"arrow\"").count(), 31);

    let choices = Choices { by: Some(1), width: Some(8) };
    let up = drawn("shfl.up.b32 %d, %a, %b, %c;", choices, Scale::Labelled);
    assert_eq!(up.open_choices(), Some((choices, "Distance")));
    assert_eq!(up.remarks, ["It is drawn with `%b` = 1 and `%c` = 0x1800 in every lane."]);
    assert!(words(&up, 8).contains("out of range") && words(&up, 9).contains("of lane 8"));

    let half = picture("shfl.sync.bfly.b32 %d, %a, 16, 31, 0xffff;");
    assert!(words(&half, 0).contains("undefined") && half.remarks[0].contains("lanes 0–15"));
}

#[test]
fn a_saved_picture_is_balanced_and_keeps_names_as_text() {
    let picture = picture(&MMA.replace("%b0", "\"<b>&\""));
    let svg = picture.svg(Some(&lit(&picture, "cell.b.0.0")));
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\""));
    for tag in ["svg", "g", "text"] {
        let count = |pattern: String| svg.matches(&pattern).count();
        assert_eq!(count(format!("<{tag} ")), count(format!("</{tag}>")));
    }
    assert!(svg.contains("Row 0, column 0 of B is in lane 0") && svg.contains("class=\"focus\""));
    assert!(!svg.contains("<b>") && !svg.contains("currentColor"));
    assert_eq!(svg::escaped("<b>&\0"), "&lt;b&gt;&amp;");
}

#[test]
fn any_pin_is_read_as_it_was_written_and_none_makes_a_picture_panic() {
    let mut rng = Rng::with_seed(1);
    let shuffles = ["shfl.idx.b32 %d, %a, %b, %c;", "shfl.sync.up.b32 %d|%p, %a, -1, -1, 0;"];
    for ptx in ALL.into_iter().chain(shuffles) {
        let scale = [Scale::Labelled, Scale::Overview][rng.usize(..2)];
        let picture =
            drawn(ptx, Choices { by: Some(rng.u32(..)), width: Some(rng.u32(..)) }, scale);
        for _ in 0..60 {
            let mut number = || rng.usize(..9) * rng.usize(..17) * rng.usize(1..3).pow(2);
            let (row, column, operand) =
                (number(), number(), rng.choice("abcdeprz".chars().collect::<Vec<_>>()).unwrap());
            let focus = [
                Focus::Thread(row),
                Focus::Cell { operand, row, column },
                Focus::Register { operand, register: row },
                Focus::Operand(operand),
                Focus::Address(row),
                Focus::Addresses,
            ][rng.usize(..6)];
            assert_eq!(Focus::parse(&focus.to_string()), Some(focus));
            let Some(lit) = picture.lit(focus) else { continue };
            for board in &picture.boards {
                board.lights(&lit);
                let next = board.moved(Some(focus), [rng.i8(..).into(), rng.i8(..).into()]);
                assert_eq!(board.under(board.bounds(next).unwrap().middle()), Some(next), "{ptx}");
                assert!(picture.lit(next).is_some(), "{ptx}: {next}");
            }
        }
    }
}

#[test]
fn a_line_that_is_cut_anywhere_has_a_picture_or_none() {
    for ptx in [MMA, LOAD, "shfl.sync.up.b32 %d|%p, %a, 1, 0, -1;"] {
        let subjects = (0..ptx.len()).filter_map(|end| Subject::find(&ptx[..end]));
        let pictures =
            subjects.filter_map(|one| Picture::new(&one, Choices::default(), Scale::Labelled));
        for picture in pictures.step_by(3) {
            assert!(picture.svg(picture.lit(Focus::Thread(3)).as_ref()).contains("Lane 3"));
        }
    }
}
