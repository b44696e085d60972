//! The nodes and records of debug information, as LLVM's reader takes them. What only its verifier
//! objects to is no error: LLVM warns, drops the debug information, and goes on.

use super::verifier::Verifier;
use crate::finding::Finding;
use llvm_ir_parser::{
    Opcode,
    tree::{Field, Instruction, Metadata, Node, Term},
};
use ptx_explorer_measured::{Feature, FeatureName};
use ptx_explorer_source::Code;
use std::collections::HashMap;

/// How the words of each kind start. Each is a column of the `holds` probes.
const WORD_STARTS: [&str; 9] = [
    "DW_TAG_",
    "DW_ATE_",
    "DW_LANG_",
    "DW_CC_",
    "DW_VIRTUALITY_",
    "DW_MACINFO_",
    "DW_APPLE_",
    "DIFlag",
    "DISPFlag",
];
const NUMBERS: [(i128, &str); 7] = [
    (1 << 64, "2^64"),
    (1 << 63, "2^63"),
    (1 << 32, "2^32"),
    (1 << 16, "65536"),
    (256, "256"),
    (4, "4"),
    (0, "0"),
];
/// How the words of some vendors start, which were not asked for.
const UNSURVEYED: [&str; 8] = [
    "DW_TAG_GHS_",
    "DW_TAG_PGI_",
    "DW_TAG_SUN_",
    "DW_TAG_UPC_",
    "DW_ATE_HP_",
    "DW_OP_GNU_",
    "DW_OP_HP_",
    "DW_OP_WASM_",
];
/// Fields that are read only beside another one, so that no probe has them alone.
const PAIRED_FIELDS: [&str; 4] =
    ["checksumkind", "checksum", "sourceLanguageName", "sourceLanguageVersion"];

/// The probes of a kind's fields, by the field's name.
type Fields<'r> = HashMap<&'r str, &'r Feature>;

/// A literal's column in the `holds` probes.
fn literal_column(text: &str) -> &'static str {
    if let Ok(number) = text.parse::<i128>() {
        return NUMBERS.iter().find(|one| one.0 <= number).map_or("-1", |one| one.1);
    }
    match text {
        "null" => "null",
        "true" | "false" => "true",
        "\"\"" => "empty",
        "NoDebug" | "FullDebug" | "LineTablesOnly" | "DebugDirectivesOnly" => "FullDebug",
        "Default" | "GNU" | "Apple" | "None" => "GNU",
        "Binary" | "Decimal" | "Rational" => "Binary",
        _ if text.starts_with('"') => "string",
        _ if text.starts_with(char::is_numeric) => "2^64",
        _ => WORD_STARTS.into_iter().find(|start| text.starts_with(start)).unwrap_or("unknown"),
    }
}

impl<'a, 'r> Verifier<'_, 'a, 'r> {
    fn word(&mut self, word: &'a str, start: &str) {
        let (probe, rest) = (FeatureName::Words(start), &word[start.len()..]);
        let stem = rest.trim_end_matches(char::is_numeric);
        let rest = if ["lit", "reg", "breg"].contains(&stem) { &format!("{stem}0") } else { rest };
        let has = |one: &Feature| one.takes(rest);
        if self.release.feature(probe).is_none_or(has) {
            return;
        }
        let llvm = self.cx.setup.llvm();
        if !self.knows_every_word() || UNSURVEYED.iter().any(|start| word.starts_with(start)) {
            let message = format!("whether {llvm} reads `{word}` was not measured");
            return self.report(word, |_| Finding::note(Code::NotMeasured, message));
        }
        self.unless(probe, has, (Code::Unreadable, word), || {
            format!("{llvm} cannot read `{word}`")
        });
    }

    fn field(&mut self, kind: &str, field: &Field<'a>, probe: &Feature) {
        let name = field.name.unwrap_or_default();
        let holds = FeatureName::Holds(&kind[1..], name);
        let message = || format!("`{name}` of `{kind}` cannot hold this");
        let Metadata::Literal(text) = field.value else {
            return self.needs(holds, "node", field.text, message);
        };
        if text.starts_with('"') {
            return self.needs(holds, literal_column(text), field.text, message);
        }
        if text.contains('|') && !name.ends_with("lags") {
            self.malformed(field.text, message());
        }
        for word in text.split('|').map(str::trim) {
            let column = literal_column(word);
            self.needs(holds, column, field.text, message);
            if WORD_STARTS.contains(&column) && probe.takes(column) {
                self.word(word, column);
            }
        }
    }

    fn expression(&mut self, node: &Node<'a>) {
        for field in &node.fields {
            let start =
                ["DW_OP_", "DW_ATE_"].into_iter().find(|start| field.text.starts_with(start));
            match start {
                Some(start) if field.name.is_none() => self.word(field.text, start),
                _ if field.text.parse::<u64>().is_ok() => {}
                _ => {
                    let message = "`!DIExpression` holds `DW_OP_` words and unsigned numbers";
                    self.malformed(field.text, message.into());
                }
            }
        }
    }

    fn dependent_fields(&mut self, kind: &'a str, node: &Node<'a>) {
        let text = |name| match node.field(name) {
            Some(Metadata::Literal(text)) => *text,
            _ => "",
        };
        let is_definition = match text("spFlags") {
            "" => text("isDefinition") != "false",
            flags => {
                flags.contains("DISPFlagDefinition")
                    || flags.parse().is_ok_and(|bits: u32| bits & 8 != 0)
            }
        };
        let is_sum = text("checksumkind").starts_with("CSK_") && text("checksum").starts_with('"');
        match kind {
            "!DIFile"
                if !is_sum
                    && ["checksumkind", "checksum"].iter().any(|one| node.field(one).is_some()) =>
            {
                let message = "`checksumkind` and `checksum` go together";
                self.breaks(FeatureName::ChecksumAlone, kind, message);
            }
            "!DISubprogram" if is_definition && !node.distinct => {
                let message = "the `!DISubprogram` of a definition must be `distinct`";
                self.breaks(FeatureName::SubprogramNotDistinct, kind, message);
            }
            "!DIEnumerator" if text("isUnsigned") == "true" && text("value").starts_with('-') => {
                let message = "an unsigned enumerator cannot be negative";
                self.breaks(FeatureName::EnumeratorNegative, kind, message);
            }
            _ => {}
        }
    }

    fn fields(&mut self, kind: &'a str, node: &Node<'a>, probes: &Fields<'r>) {
        let mut given = Vec::new();
        for field in &node.fields {
            let Some(name) = field.name else {
                self.malformed(field.text, format!("each field of `{kind}` starts with its name"));
                continue;
            };
            match probes.get(name) {
                _ if given.contains(&name) => {
                    self.malformed(field.text, format!("`{name}` stands twice"))
                }
                Some(probe) => {
                    given.push(name);
                    self.field(kind, field, probe);
                }
                None if PAIRED_FIELDS.contains(&name)
                    && ["!DIFile", "!DICompileUnit"].contains(&kind) => {}
                None if !self.knows_every_word() => {}
                None => self.malformed(field.text, format!("`{kind}` has no field `{name}`")),
            }
        }
        given.extend(node.field("sourceLanguageName").map(|_| "language"));
        let lacking =
            probes.iter().filter(|(name, probe)| !probe.takes("absent") && !given.contains(name));
        if let Some((name, _)) = lacking.min_by_key(|one| one.0) {
            self.needs(FeatureName::Holds(&kind[1..], name), "absent", kind, || {
                format!("`{kind}` needs the field `{name}`")
            });
        }
    }

    fn node(&mut self, node: &Node<'a>, known: &mut HashMap<&'a str, Fields<'r>>) {
        for field in &node.fields {
            if let Metadata::Node(inner) = &field.value {
                self.node(inner, known);
            }
        }
        let kind = match node.kind {
            None | Some("!DIArgList" | "!GenericDINode") => return,
            Some("!DIExpression") => return self.expression(node),
            Some(kind) => kind,
        };
        let (release, probe) = (self.release, FeatureName::Form(&kind[1..]));
        if release.feature(probe).is_none() {
            if self.knows_every_word() {
                self.malformed(kind, format!("`{kind}` is not a kind of node"));
            }
            return;
        }
        let (form, fault) =
            if node.distinct { ("distinct", "cannot") } else { ("uniqued", "must") };
        // Whether a subprogram must be distinct depends on its flags.
        if kind != "!DISubprogram" {
            self.needs(probe, form, kind, || format!("a `{kind}` {fault} be `distinct`"));
        }
        let holds = FeatureName::Holds(&kind[1..], "");
        let probes = known.entry(kind).or_insert_with(|| release.family(holds).collect());
        self.fields(kind, node, probes);
        self.dependent_fields(kind, node);
    }

    fn record(&mut self, record: &Instruction<'a>) {
        let name = record.opcode;
        let count = match record.op {
            Opcode::DbgValue | Opcode::DbgDeclare | Opcode::DbgDeclareValue => 4,
            Opcode::DbgAssign => 7,
            Opcode::DbgLabel => 2,
            _ => return self.malformed(name, format!("`{name}` is not a debug record")),
        };
        // The first operand is a value, and so is the address of an assignment.
        let is_wrong = |(at, operand): (usize, &llvm_ir_parser::tree::Operand<'_>)| {
            let is_node = matches!(&operand.value, Term::Metadata(one) if matches!(**one, Metadata::Reference(_) | Metadata::Node(_)));
            !is_node && (at > 0 || count == 2) && at != 4
        };
        if record.operands.len() != count || record.operands.iter().enumerate().any(is_wrong) {
            let message = format!("`{name}` takes {count} operands, and nodes after its value");
            self.malformed(record.core, message);
        } else if let Some(place) = record.operands.last()
            && let Term::Metadata(metadata) = &place.value
            && self.module.follow(metadata).is_some_and(|node| node.kind != Some("!DILocation"))
        {
            let message = format!("the last operand of `{name}` is a `!DILocation`");
            self.breaks(FeatureName::RecordOfNoLocation, place.text, &message);
        }
    }

    pub(super) fn debug_nodes(&mut self) {
        let (module, mut known) = (self.module, HashMap::new());
        module.metadata.iter().for_each(|definition| self.node(&definition.node, &mut known));
        for it in module.instructions() {
            if it.op.is_debug_record() {
                self.record(it);
            }
            let operands = it.operands.iter().filter_map(|operand| match &operand.value {
                Term::Metadata(metadata) => Some(&**metadata),
                _ => None,
            });
            for metadata in operands.chain(it.attachments.iter().map(|one| &one.value)) {
                if let Metadata::Node(node) = metadata {
                    self.node(node, &mut known);
                }
            }
        }
    }
}
