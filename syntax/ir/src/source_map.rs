//! Reads `!dbg` into a map from the module's lines to its source.

use crate::tree::{Attachment, Module, Node};
use ptx_explorer_source::{FileId, Lines, Location, LocationId, SourceMap, SourceMapBuilder};
use std::{collections::HashMap, ptr};

struct Reader<'m, 'a> {
    module: &'m Module<'a>,
    lines: Lines<'a>,
    map: SourceMapBuilder,
    read: HashMap<*const Node<'a>, Option<LocationId>>,
}

impl Module<'_> {
    /// Where each instruction, each function's heading and each variable comes from, by its line.
    pub fn source_map(&self) -> SourceMap {
        let (map, read) = Default::default();
        let mut reader = Reader { module: self, lines: Lines::new(self.source), map, read };
        for global in &self.globals {
            reader.cover(global.text, &global.attachments);
        }
        for function in &self.functions {
            reader.cover(function.head, &function.attachments);
            function.instructions().for_each(|it| reader.cover(it.text, &it.attachments));
        }
        reader.map.finish()
    }
}

impl<'m, 'a> Reader<'m, 'a> {
    fn field(&self, node: &'m Node<'a>, name: &str) -> Option<&'m Node<'a>> {
        self.module.follow(node.field(name)?)
    }

    fn file(&mut self, node: &'m Node<'a>) -> Option<FileId> {
        let in_scope = || self.field(self.field(node, "scope")?, "file");
        let file = self.field(node, "file").or_else(in_scope)?;
        let directory = file.field("directory").and_then(|field| field.string());
        Some(self.map.file(&file.field("filename")?.string()?, &directory.unwrap_or_default()))
    }

    fn location(&mut self, innermost: &'m Node<'a>) -> Option<LocationId> {
        let (mut unread, mut outer, mut next) = (Vec::new(), None, Some(innermost));
        while let Some(node) = next {
            if let Some(&known) = self.read.get(&ptr::from_ref(node)) {
                outer = known;
                break;
            }
            // Marked at once, since a faulty module's calls may form a circle.
            self.read.insert(node, None);
            unread.push(node);
            next = self.field(node, "inlinedAt");
        }
        for node in unread.into_iter().rev() {
            let number = |name| u32::try_from(node.field(name)?.integer()?).ok();
            let [line, column] = ["line", "column"].map(|name| number(name).unwrap_or(0));
            if let Some(file) = self.file(node) {
                outer = Some(self.map.location(Location { file, line, column, inlined_at: outer }));
            }
            self.read.insert(node, outer);
        }
        outer
    }

    fn cover(&mut self, text: &str, attachments: &'m [Attachment<'a>]) {
        let Some(attached) = attachments.iter().find(|one| one.kind == "!dbg") else { return };
        let Some(node) = self.module.follow(&attached.value) else { return };
        if let Some(location) = self.location(self.field(node, "var").unwrap_or(node)) {
            let (start, end) = (self.module.span(text).start, self.module.span(attached.text).end);
            self.map.cover(self.lines.line(start)..=self.lines.line(end.max(start)), location);
        }
    }
}
