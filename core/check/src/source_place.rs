//! The place in the front end's source that debug information gives.

use llvm_ir_parser::tree::{Attachment, Module};
use serde::{Deserialize, Serialize};

/// The front end's place, from `!dbg`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourcePlace {
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
}

impl SourcePlace {
    pub(super) fn of(module: &Module<'_>, attachments: &[Attachment<'_>]) -> Option<Self> {
        let mut node = module.follow(&attachments.iter().find(|one| one.kind == "!dbg")?.value)?;
        node = node.field("var").and_then(|variable| module.follow(variable)).unwrap_or(node);
        let number = |name| u32::try_from(node.field(name)?.integer()?).ok().filter(|&n| n > 0);
        let holder =
            node.field("file").or_else(|| module.follow(node.field("scope")?)?.field("file"));
        let file = module.follow(holder?)?.field("filename")?.string()?.into_owned();
        Some(Self { file, line: number("line")?, column: number("column") })
    }
}

impl std::fmt::Display for SourcePlace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}
