use super::*;

const HOSTILE: &str = "<img src=x onerror=\"a\">|`b` [c](d)\u{1b}\n# e";

fn everywhere() -> Document {
    let text = || HOSTILE.to_owned();
    let spans = vec![
        Span::Plain(text()),
        Span::Code(text()),
        Span::Name { text: text(), fragment: "javascript:\"><img".into() },
        Span::Tag(Tone::Bad, text()),
    ];
    let cell = vec![Block::Paragraph(spans.clone()), Block::Code(Language::Ir, vec![text()])];
    Document(vec![
        Block::Heading(text()),
        table([HOSTILE.trim_end_matches(|c| c != '>'), "b"], [[cell.clone(), cell.clone()]]),
        Block::Details { summary: spans.clone(), brief: spans, body: cell, open: false },
    ])
}

#[test]
fn text_stays_text_in_html() {
    let html = everywhere().html();
    assert!(!html.contains("<img") && html.contains("&lt;img"));
    assert_eq!(html.matches("href=\"").count(), html.matches("href=\"#").count());
}

#[test]
fn text_stays_in_its_cell_in_markdown() {
    let markdown = everywhere().markdown(None);
    let rows: Vec<_> = markdown.lines().filter(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), 3);
    assert!(rows.iter().all(|row| row.replace("\\|", "").matches('|').count() == 3), "{markdown}");
    assert!(rows[2].contains("\\<img") && rows[2].contains("`` <img"));
}

#[test]
fn a_terminal_gets_no_control_character() {
    assert!(!everywhere().terminal().contains('\u{1b}'));
}

#[test]
fn closed_details_are_brief_until_opened() {
    let (summary, brief, body) =
        (prose("3 names"), prose("a and more"), vec![paragraph("a, b, c")]);
    let document = Document(vec![Block::Details { summary, brief, body, open: false }]);
    assert_eq!(document.terminal(), "3 names\n  a and more\n");
    assert_eq!(document.opened().terminal(), "3 names\n  a, b, c\n");
}
