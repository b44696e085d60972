//! Writes a fragment.

use super::{
    Link, VERSION, View,
    escape::{Escaped, unescape},
    key::{Field, Key, Section},
    packed::{PACKED, pack},
};
use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};
use serde::{Serialize, Serializer};
use std::fmt;

pub const SUM: &str = "sum";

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
    /// The members that are not at their defaults, in the order in which they are written.
    pub(super) fn members(&self) -> Vec<(Key, String)> {
        let mut members = Vec::new();
        let mut field = |key, value: Option<&str>| {
            members.extend(value.map(|value| (key, value.to_owned())));
        };
        field(Key::View, (self.view != View::Explore).then_some(self.view.word()));
        field(Key::Llvm, self.llvm.as_ref().map(|llvm| llvm.as_str()));
        field(Key::Sm, self.sm.map(|sm| sm.to_string()).as_deref());
        field(Key::Ptx, self.ptx.map(|ptx| ptx.to_string()).as_deref());
        field(Key::Name, self.name.as_deref());
        for overload in &self.overloads {
            field(Key::Overload, Some(overload));
        }
        for (operand, value) in &self.args {
            field(Key::Arg(operand.clone()), Some(value));
        }
        field(Key::ShortPtr, self.short_ptr.then_some("1"));
        field(Key::History, self.history.then_some("1"));
        field(Key::From, self.from.as_ref().map(|from| from.as_str()));
        field(Key::To, self.to.as_ref().map(|to| to.as_str()));
        field(Key::Within, self.within.as_deref());
        field(Key::Names, Some(&*self.names.join(",")).filter(|names| !names.is_empty()));
        let unread: Vec<_> = self.unread.iter().map(usize::to_string).collect();
        field(Key::Unread, Some(&*unread.join(",")).filter(|lines| !lines.is_empty()));
        field(Key::Uses, Some(&*self.uses).filter(|uses| !uses.is_empty()));
        field(Key::Query, Some(&*self.query).filter(|query| !query.is_empty()));
        field(Key::Family, self.family.as_deref());
        field(Key::Works, self.only_working.then_some("1"));
        field(Key::AsAsm, self.as_asm.then_some("1"));
        field(Key::Sass, self.sass.then_some("1"));
        members
    }

    /// Records come last, so that a link that is cut off loses them before its source.
    fn ordered_fields(&self) -> impl Iterator<Item = (&Field, &str)> {
        let is_record =
            |field: &Field| matches!(field.section(), Some(Section::Recorded | Section::Own));
        let records = self.fields.iter().filter(move |(field, _)| is_record(field));
        self.fields.iter().filter(move |(field, _)| !is_record(field)).chain(records)
    }

    /// Every key but the version's with its value, in the order in which they are written.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let members = self.members().into_iter().map(|(key, value)| (key.to_string(), value));
        let fields = self.ordered_fields().map(|(key, value)| (key.to_string(), value.to_owned()));
        members.chain(fields).collect()
    }

    /// Every field as it is, with nothing compressed or left out.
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
        format!("{version}&{SUM}={sum}{rest}")
    }
}

/// The fragment, with its `#`. The Workbench and the Lab leave out the intrinsic that Explore has open.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_long = |value: &str| value.len() > LONGEST_READABLE || value.contains('\n');
        let (mut readable, mut bulky) = (Vec::new(), Vec::new());
        for (key, value) in self.members() {
            let is_target =
                matches!(key, Key::View | Key::Llvm | Key::Sm | Key::Ptx | Key::ShortPtr);
            if matches!(self.view, View::Workbench | View::Lab) && !is_target {
                continue;
            }
            // Operands and overloads keep their order.
            let follows = !bulky.is_empty() && matches!(key, Key::Overload | Key::Arg(_));
            let place = if follows || is_long(&value) { &mut bulky } else { &mut readable };
            place.push((key.to_string(), value));
        }
        for (field, value) in self.ordered_fields() {
            let is_result = field.is_result();
            let place = if is_result || is_long(value) { &mut bulky } else { &mut readable };
            place.push((field.to_string(), value.to_owned()));
        }
        if !bulky.is_empty() {
            readable.push((PACKED.into(), pack(&bulky)));
        }
        f.write_str(&joined(&readable))
    }
}

/// For the page's worker.
impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.plain())
    }
}
