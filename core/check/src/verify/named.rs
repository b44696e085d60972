//! The named metadata that LLVM reads: a module's flags, and who made it.

use super::verifier::{Verifier, constant, is_string};
use llvm_ir_parser::tree::{Metadata, Node};
use ptx_explorer_measured::FeatureName;
use std::collections::HashSet;

/// How flags of one name are merged when modules are linked, by LLVM's numbers.
const REQUIRE: i128 = 3;
const APPEND: [i128; 2] = [5, 6];
const EXTREME: [i128; 2] = [7, 8];

impl<'a> Verifier<'_, 'a, '_> {
    fn module_flag(&mut self, part: &str, flag: &'a Node<'a>, names: &mut HashSet<&'a str>) {
        let parts = if let [merge, name, value] = &flag.fields[..]
            && let Some(merge @ 1..=8) = constant(&merge.value).and_then(|one| one.integer())
            && let Metadata::String(name) = name.value
        {
            Some((merge, name, &value.value))
        } else {
            None
        };
        let Some((merge, name, value)) = parts else {
            let message = "a module flag holds a number from 1 to 8, a name and a value";
            return self.breaks(FeatureName::ModuleFlagMalformed, part, message);
        };
        let node = self.module.follow(value);
        let wants_number =
            EXTREME.contains(&merge) || ["wchar_size", "SemanticInterposition"].contains(&name);
        let (rule, fault) = match merge {
            REQUIRE if node.is_some_and(|pair| pair.fields.len() == 2) => return,
            REQUIRE => (FeatureName::ModuleFlagRequires, "must hold another flag's name and value"),
            _ if !names.insert(name) => (FeatureName::ModuleFlagTwice, "is given twice"),
            _ if wants_number && value.integer().is_none() => {
                (FeatureName::ModuleFlagOfNoNumber, "must be an integer")
            }
            _ if APPEND.contains(&merge) && node.is_none() => {
                (FeatureName::ModuleFlagOfNoList, "must be a list")
            }
            _ => return,
        };
        self.breaks(rule, part, &format!("the module flag \"{name}\" {fault}"));
    }

    pub(super) fn named_metadata(&mut self) {
        let (module, mut names) = (self.module, HashSet::new());
        for (entry, flag) in module.listed("llvm.module.flags") {
            self.module_flag(entry.text, flag, &mut names);
        }
        let mut lists = module.metadata.iter();
        if let Some(list) = lists.find(|list| list.name.key() == "llvm.errno.tbaa")
            && module.listed("llvm.errno.tbaa").next().is_none()
        {
            self.breaks(FeatureName::NoTagOfErrno, list.name.0, "this list needs an access tag");
        }
        for (entry, tag) in module.listed("llvm.errno.tbaa") {
            self.access_tag(FeatureName::TagOfErrnoMalformed, entry.text, tag);
        }
        for list in ["llvm.ident", "llvm.commandline"] {
            for (entry, node) in module.listed(list) {
                if !matches!(&node.fields[..], [only] if is_string(&only.value)) {
                    let message = format!("each node of `!{list}` holds one string");
                    self.breaks(FeatureName::LlvmIdentMalformed, entry.text, &message);
                }
            }
        }
    }
}
