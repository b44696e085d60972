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
    /// Each with its place in the list.
    fn listed(&self, name: &str) -> Vec<(&'a str, &'a Node<'a>)> {
        let module = self.module;
        let lists = module.metadata.iter().filter(|list| list.name.key() == name);
        let fields = lists.flat_map(|list| &list.node.fields);
        fields.filter_map(|field| Some((field.text, module.follow(&field.value)?))).collect()
    }

    fn module_flag(&mut self, part: &str, flag: &'a Node<'a>, names: &mut HashSet<&'a str>) {
        let parts = match &flag.fields[..] {
            [merge, name, value] => {
                match (constant(&merge.value).and_then(|one| one.integer()), &name.value) {
                    (Some(merge @ 1..=8), Metadata::String(name)) => {
                        Some((merge, *name, &value.value))
                    }
                    _ => None,
                }
            }
            _ => None,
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
        let mut names = HashSet::new();
        for (part, flag) in self.listed("llvm.module.flags") {
            self.module_flag(part, flag, &mut names);
        }
        let mut lists = self.module.metadata.iter();
        if let Some(list) = lists.find(|list| list.name.key() == "llvm.errno.tbaa")
            && self.listed("llvm.errno.tbaa").is_empty()
        {
            self.breaks(FeatureName::NoTagOfErrno, list.name.0, "this list needs an access tag");
        }
        for (part, tag) in self.listed("llvm.errno.tbaa") {
            self.access_tag(FeatureName::TagOfErrnoMalformed, part, tag);
        }
        for list in ["llvm.ident", "llvm.commandline"] {
            for (part, node) in self.listed(list) {
                if !matches!(&node.fields[..], [only] if is_string(&only.value)) {
                    let message = format!("each node of `!{list}` holds one string");
                    self.breaks(FeatureName::LlvmIdentMalformed, part, &message);
                }
            }
        }
    }
}
