//! A report as structure, so that one description gives the terminal's text, Markdown and the page.

mod html;
mod markdown;
mod terminal;
#[cfg(test)]
mod tests;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document(pub Vec<Block>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Paragraph(Text),
    Code(Language, Vec<String>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Cell>>,
        /// Each column only narrows the one before it, so the titles can be done without.
        is_outline: bool,
    },
    /// Where there is no opening it, a closed one shows `brief` in place of `body`.
    Details {
        summary: Text,
        brief: Text,
        body: Vec<Block>,
        open: bool,
    },
}

pub type Text = Vec<Span>;
pub type Cell = Vec<Block>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Ir,
    Ptx,
    /// Of PTX.
    Diff,
    Json,
    Cuda,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Span {
    Plain(String),
    Code(String),
    /// Code that leads to a state of the page, given as a link's fragment.
    Name {
        text: String,
        fragment: String,
    },
    /// Words that do. They are left out where there is no page.
    Link {
        text: String,
        fragment: String,
    },
    Tag(Tone, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warn,
    Bad,
}

/// A sentence in which backticks mark code.
pub fn prose(text: &str) -> Text {
    let span = |(at, piece): (usize, &str)| match at % 2 {
        0 => Span::Plain(piece.into()),
        _ => Span::Code(piece.into()),
    };
    text.split('`').enumerate().filter(|(_, piece)| !piece.is_empty()).map(span).collect()
}

pub fn paragraph(text: &str) -> Block {
    Block::Paragraph(prose(text))
}

fn grid<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
    is_outline: bool,
) -> Block {
    let rows = rows.into_iter().map(Vec::from).collect();
    Block::Table { head: head.map(str::to_owned).into(), rows, is_outline }
}

pub fn table<const N: usize>(head: [&str; N], rows: impl IntoIterator<Item = [Cell; N]>) -> Block {
    grid(head, rows, false)
}

pub fn outline<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> Block {
    grid(head, rows, true)
}

impl Document {
    /// With nothing left closed.
    pub fn opened(mut self) -> Self {
        for block in &mut self.0 {
            if let Block::Details { open, .. } = block {
                *open = true;
            }
        }
        self
    }
}
