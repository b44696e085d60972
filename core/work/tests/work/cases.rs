//! The ways in which work is easily lost, one by one.

use crate::browser::{Browser, Tab, handout, link};
use ptx_explorer_lab::{Form, Variant};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_source::Edit;
use ptx_explorer_work::{Change, Extent, Home, Origin, Slot, Storage, lacks_its_text};

const BENCH: &str = "view=workbench";

fn phases(form: Form) -> Slot {
    Slot::Lesson(handout("phases"), form)
}

fn first_lines(browser: &Browser, slot: Slot) -> Vec<String> {
    let first = |content: ptx_explorer_work::Content| content.ir.lines().next().unwrap().to_owned();
    browser.reachable(slot).into_iter().map(first).collect()
}

#[test]
fn an_untouched_tab_writes_nothing_and_a_conflict_keeps_both() {
    let browser = Browser::default();
    let (mut one, mut linked) =
        (browser.tab(link(BENCH)), browser.tab(link("view=workbench&w.ir=theirs")));
    browser.tab(link(BENCH)).write("second");
    linked.reload();
    linked.go(link("view=lab"), true);
    assert_eq!(first_lines(&browser, Slot::Workbench), ["second"]);

    one.write("first");
    assert_eq!(one.work.document().home, Home::Beside(Origin::Conflict));
    assert_eq!(first_lines(&browser, Slot::Workbench), ["second", "first"]);
    one.reload();
    assert!(one.content().ir.starts_with("first") && one.work.adopt());
    assert_eq!(first_lines(&browser, Slot::Workbench), ["first", "second"]);
}

#[test]
fn ones_own_way_back_is_no_link_and_a_links_edits_are_kept() {
    let browser = Browser::default();
    let lesson = || link("view=lab&lab.lesson=phases");
    let mut tab = browser.tab(lesson());
    tab.switch(|_| {});
    tab.write("mine");
    tab.step(-1);
    assert!(tab.content().ir.starts_with("mine"));
    tab.go(lesson(), true);
    assert_eq!(tab.work.document().home, Home::Draft);

    tab.go(lesson(), false);
    assert_eq!(tab.work.document().home, Home::Beside(Origin::Link));
    tab.write("on the link");
    assert_eq!(first_lines(&browser, phases(Form::Ir)), ["mine", "on the link"]);
    tab.switch(|work| work.discard());
    assert_eq!(first_lines(&browser, phases(Form::Ir)), ["mine"]);
}

#[test]
fn a_document_is_ahead_of_an_address_that_has_not_followed_its_edit() {
    let mut tab = Browser::default().tab(link("view=lab&lab.lesson=phases"));
    let is_ahead = |tab: &Tab| tab.work.document().is_ahead_of(&tab.address());
    assert!(!is_ahead(&tab));
    for change in [Change::TypedLaunch("{}".into()), Change::Rewritten("other".into())] {
        tab.edit(change);
        assert!(is_ahead(&tab));
        tab.settle();
        assert!(!is_ahead(&tab));
    }
}

#[test]
fn undo_brings_back_the_launch_the_notes_and_the_chosen_line() {
    let mut tab = Browser::default()
        .tab(link("view=workbench&w.ir=a%0Ab&w.launch=1&w.notes=2:why&w.lines=2"));
    let fields = |tab: &crate::browser::Tab| {
        [Field::Notes, Field::Lines, Field::Launch]
            .map(|key| tab.address().fields.get(key).map(str::to_owned).unwrap_or_default())
    };
    tab.write("above");
    assert_eq!(fields(&tab), ["3:why", "3", "1"]);
    tab.edit(Change::Rewritten("new\nabove\na\nb, mended".into()));
    tab.settle();
    assert_eq!(fields(&tab), ["4:why", "4", "1"]);
    let all = Edit { start: 0, end: tab.content().ir.len(), text: "w\nx\ny\nz".into() };
    for (change, launch) in [(Change::Pasted(vec![all]), "1"), (Change::Reset, "")] {
        tab.edit(change);
        tab.settle();
        assert_eq!(fields(&tab), ["", "", launch]);
        tab.work.undo();
        tab.settle();
        assert_eq!(fields(&tab), ["4:why", "4", "1"]);
    }
}

#[test]
fn a_burst_of_keys_is_undone_at_once() {
    let mut tab = Browser::default().tab(link("view=workbench&w.ir="));
    for (at, now) in [0, 100, 5000, 5100].into_iter().enumerate() {
        tab.work.edit(Change::Typed(vec![Edit::insert(at, at.to_string())]), now);
    }
    tab.work.undo();
    assert_eq!(tab.content().ir, "01");
    tab.work.redo();
    assert_eq!(tab.content().ir, "0123");
}

#[test]
fn a_text_that_is_too_long_for_the_address_never_shows_a_reader_their_own() {
    let (author, reader) = (Browser::default(), Browser::default());
    let mut tab = author.tab(link(BENCH));
    tab.write(&"long ".repeat(100_000));
    tab.reload();
    assert!(lacks_its_text(&tab.address()) && tab.content().ir.starts_with("long"));

    reader.tab(link(BENCH)).write("the reader's");
    assert_eq!(reader.tab(tab.address()).content().ir, "");
    let mut shared = tab.address();
    tab.work.document().write(&mut shared, Extent::Whole);
    assert_eq!(reader.tab(shared).content(), tab.content());
}

#[test]
fn what_storage_refuses_is_known_and_outlives_a_reload_in_the_address() {
    let browser = Browser::default();
    let mut tab = browser.tab(link(BENCH));
    tab.write("stored");
    browser.is_full.set(true);
    tab.write("refused");
    tab.reload();
    assert!(tab.work.has_unsaved() && tab.content().ir.starts_with("refused"));
    browser.is_full.set(false);
    tab.settle();
    assert_eq!(first_lines(&browser, Slot::Workbench), ["stored", "refused"]);
}

#[test]
fn drafts_of_version_1_open_and_a_later_version_is_left_alone() {
    let browser = Browser::default();
    browser.set(
        "ptx-explorer.workbench",
        r#"{"version":1,"ir":"a\nb","notes":"2:x: y","launch":null}"#,
    );
    let lab = r#"{"version":1,"drafts":{"own":{"ir":"k","launch":"{}"},"gone":{"ir":"g","launch":""}},"solved":["threads"],"last":"own"}"#;
    browser.set("ptx-explorer.lab", lab);
    let mut tab = browser.tab(link(BENCH));
    assert_eq!(
        (&*tab.content().ir, tab.content().written_notes()),
        ("a\nb", Some("2:x: y".into()))
    );
    tab.go(link("view=lab"), false);
    assert_eq!((&*tab.content().ir, tab.content().launch.as_deref()), ("k", Some("{}")));
    tab.write("more");
    assert_eq!(tab.work.progress().solved, ["threads"]);
    assert!(browser.get("ptx-explorer.lab").unwrap().contains(r#""gone":{"ir":"g""#));

    let later = r#"{"version":2,"ir":"later"}"#;
    browser.set("ptx-explorer.workbench", later);
    browser.tab(link(BENCH)).write("kept");
    assert_eq!(browser.get("ptx-explorer.workbench").unwrap(), later);
    assert_eq!(first_lines(&browser, Slot::Workbench)[1], "kept");
}

#[test]
fn a_lessons_ptx_has_its_own_draft_and_link_and_is_where_the_lab_opens_next() {
    let browser = Browser::default();
    let mut tab = browser.tab(link("view=lab&lab.lesson=phases&lab.ptx=1"));
    assert!(tab.content().ir.contains(".entry"));
    assert_eq!(tab.address(), link("view=lab&lab.lesson=phases&lab.ptx=1"));
    tab.write("// mine");
    assert_eq!(browser.tab(link("view=lab")).content(), tab.content());

    tab.switch(|work| work.open_form(Form::Ir, 0));
    assert_eq!(tab.address(), link("view=lab&lab.lesson=phases"));
    assert_eq!(tab.content().ir, handout("phases").lesson.kernel);
    assert_eq!(first_lines(&browser, phases(Form::Ptx)), ["// mine"]);
}

#[test]
fn a_twin_has_its_own_draft_and_link_and_a_lesson_without_one_opens_as_ir() {
    let (browser, twin) = (Browser::default(), link("view=lab&lab.lesson=phases&lab.cuda=1"));
    let mut tab = browser.tab(twin.clone());
    assert_eq!((tab.work.document().slot, tab.address()), (phases(Form::Cuda), twin));
    tab.write("// mine");
    assert_eq!(browser.tab(link("view=lab")).work.document().slot, phases(Form::Cuda));
    assert_eq!(first_lines(&browser, phases(Form::Cuda)), ["// mine"]);
    assert_eq!(browser.reachable(phases(Form::Ir)), [phases(Form::Ir).original()]);

    tab.go(link("view=lab&lab.lesson=threads&lab.cuda=1"), false);
    assert_eq!(tab.address(), link("view=lab&lab.lesson=threads"));
}

#[test]
fn a_switch_goes_along_to_the_other_form_but_never_over_an_edit() {
    let text = |form| handout("phases").text(form, Variant::Broken(0));
    let mut tab = Browser::default().tab(link("view=lab&lab.lesson=phases"));
    tab.edit(Change::Rewritten(text(Form::Ir)));
    tab.switch(|work| work.open_form(Form::Ptx, 0));
    assert_eq!(tab.content().ir, text(Form::Ptx));

    tab.write("// mine");
    tab.switch(|work| work.open_form(Form::Ir, 0));
    assert_eq!(tab.content().ir, text(Form::Ir));
    tab.edit(Change::Reset);
    tab.switch(|work| work.open_form(Form::Ptx, 0));
    assert!(tab.content().ir.starts_with("// mine"));
}
