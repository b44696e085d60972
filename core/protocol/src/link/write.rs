//! Writes a fragment.

use super::{
    Link, VERSION, View,
    escape::{Escaped, unescape},
    packed::pack,
};
use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};
use std::fmt;

/// A longer value is compressed, and so is one of several lines.
const LONGEST_READABLE: usize = 256;

/// The `sum` of a link: CRC-32 over each other field, unescaped and followed by a line feed.
pub struct Sum(Digest<'static, u32, NoTable>);

impl Default for Sum {
    fn default() -> Self {
        // A table would be in the page's first load.
        static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
        Self(CRC.digest())
    }
}

impl Sum {
    pub fn add(&mut self, field: &str) {
        self.0.update(unescape(field).as_deref().unwrap_or(field).as_bytes());
        self.0.update(b"\n");
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0.clone().finalize())
    }
}

fn joined(fields: &[(String, String)]) -> String {
    let field = |(key, value): &(String, String)| format!("&{}={}", Escaped(key), Escaped(value));
    format!("#v={VERSION}{}", fields.iter().map(field).collect::<String>())
}

impl Link {
    /// Every field but the version, in the order in which they are written.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        let mut field = |key: &str, value: Option<&str>| {
            pairs.extend(value.map(|value| (key.to_owned(), value.to_owned())));
        };
        field("view", (self.view != View::Explore).then_some(self.view.word()));
        field("llvm", self.llvm.as_ref().map(|llvm| llvm.as_str()));
        field("sm", self.sm.map(|sm| sm.to_string()).as_deref());
        field("ptx", self.ptx.map(|ptx| ptx.to_string()).as_deref());
        field("name", self.name.as_deref());
        for overload in &self.overloads {
            field("overload", Some(overload));
        }
        for (operand, value) in &self.args {
            field(&format!("arg.{operand}"), Some(value));
        }
        field("short-ptr", self.short_ptr.then_some("1"));
        field("history", self.history.then_some("1"));
        field("from", self.from.as_ref().map(|from| from.as_str()));
        field("to", self.to.as_ref().map(|to| to.as_str()));
        field("within", self.within.as_deref());
        field("names", Some(&*self.names.join(",")).filter(|names| !names.is_empty()));
        let unread: Vec<_> = self.unread.iter().map(usize::to_string).collect();
        field("unread", Some(&*unread.join(",")).filter(|lines| !lines.is_empty()));
        field("q", Some(&*self.query).filter(|query| !query.is_empty()));
        field("family", self.family.as_deref());
        field("works", self.only_working.then_some("1"));
        field("as-asm", self.as_asm.then_some("1"));
        // Records come last, so that a link that is cut off loses them before its source.
        for is_record in [false, true] {
            for (key, value) in &self.fields {
                let is_its_turn = (key.starts_with("rec.") || key.starts_with("own.")) == is_record;
                field(key, is_its_turn.then_some(value));
            }
        }
        pairs
    }

    /// Every field as it is, for a view that reads the link itself.
    pub fn plain(&self) -> String {
        joined(&self.pairs())
    }

    /// The fragment to pass on. It has a sum, which stands in front so that a cut leaves it, and no
    /// intrinsic that its view does not show.
    pub fn sealed(&self) -> String {
        let mut link = self.clone();
        if link.view != View::Explore {
            (link.name, link.args, link.overloads) = Default::default();
        }
        let (text, mut sum) = (link.to_string(), Sum::default());
        text[1..].split('&').for_each(|field| sum.add(field));
        let (version, rest) = text.split_at(text.find('&').unwrap_or(text.len()));
        format!("{version}&sum={sum}{rest}")
    }
}

/// The fragment, with its `#`. The Workbench and the Lab leave out the intrinsic that Explore has open.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs = self.pairs();
        if matches!(self.view, View::Workbench | View::Lab) {
            let target = ["view", "llvm", "sm", "ptx", "short-ptr"];
            pairs.retain(|(key, _)| target.contains(&&**key) || self.fields.contains_key(key));
        }
        let (mut readable, mut bulky) = (Vec::new(), Vec::new());
        for (key, value) in pairs {
            // Operands and overloads keep their order.
            let follows = !bulky.is_empty() && (key == "overload" || key.starts_with("arg."));
            let is_long = value.len() > LONGEST_READABLE || value.contains('\n');
            let is_bulky = follows || is_long || key.starts_with("rec.");
            if is_bulky { &mut bulky } else { &mut readable }.push((key, value));
        }
        readable.extend((!bulky.is_empty()).then(|| ("z".into(), pack(&bulky))));
        f.write_str(&joined(&readable))
    }
}
