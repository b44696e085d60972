//! Linkage, visibility and comdats, what an alias stands for, and the numbers of unnamed symbols.

use super::verifier::Verifier;
use llvm_ir_parser::{
    Type,
    tree::{Attribute, Global, Name, Operand, Role, Term},
};
use petgraph::{algo::toposort, graphmap::DiGraphMap};
use ptx_explorer_measured::FeatureName;

/// The linkages with which another definition may take a symbol's place.
const REPLACEABLE: [&str; 4] = ["weak", "linkonce", "common", "extern_weak"];

struct Symbol<'a> {
    name: Name<'a>,
    prefix: &'a [Attribute<'a>],
    comdat: Option<&'a Attribute<'a>>,
    /// Its column in the `linkage` probes, and its name in a sentence.
    kind: (&'static str, &'static str),
}

fn find<'a>(words: &'a [Attribute<'a>], role: Role) -> Option<&'a Attribute<'a>> {
    words.iter().find(|word| word.role() == role)
}

fn linkage_of<'a>(prefix: &'a [Attribute<'a>]) -> &'a str {
    find(prefix, Role::Linkage).map_or("external", |word| word.name)
}

impl<'a> Verifier<'_, 'a, '_> {
    fn qualifiers(&mut self, symbol: &Symbol<'a>, linkage: &str) {
        let is_declared = ["declaration", "external"].contains(&symbol.kind.0);
        let storage = find(symbol.prefix, Role::Storage);
        for word in symbol.prefix {
            let name = word.name;
            if ["private", "internal"].contains(&linkage) {
                let message = format!("what is `{linkage}` cannot be `{name}`");
                self.breaks(FeatureName::Local(name), word.text, &message);
            }
            if let Some(storage) = storage {
                let rule = if storage.name == "dllimport" {
                    FeatureName::Import(name)
                } else {
                    FeatureName::Export(name)
                };
                self.breaks(rule, word.text, &format!("a `{}` cannot be `{name}`", storage.name));
            }
            if name == "dllimport" && !is_declared && linkage != "available_externally" {
                let message = "only a declaration is `dllimport`";
                self.breaks(FeatureName::ImportOfADefinition, word.text, message);
            }
        }
    }

    fn symbol(&mut self, symbol: &Symbol<'a>) {
        let ((column, noun), linkage) = (symbol.kind, linkage_of(symbol.prefix));
        if let Some(word) = find(symbol.prefix, Role::Linkage) {
            let message = || format!("{noun} cannot be `{linkage}`");
            self.needs(FeatureName::Linkage(linkage), column, word.text, message);
        }
        self.qualifiers(symbol, linkage);
        let Some(comdat) = symbol.comdat else { return };
        let key = comdat.argument.map_or(symbol.name, Name).key();
        let owner = self.module.function(&key).map(|one| &one.prefix);
        let owner = owner.or(self.module.global(&key).map(|one| &one.prefix));
        if ["declaration", "external"].contains(&column) || linkage == "available_externally" {
            let message = "what is not defined here cannot be in a comdat";
            self.breaks(FeatureName::DeclarationInAComdat, comdat.text, message);
        } else if linkage == "common" {
            let message = "what is `common` cannot be in a comdat";
            self.breaks(FeatureName::CommonInAComdat, comdat.text, message);
        } else if owner.is_some_and(|prefix| linkage_of(prefix) == "private") {
            let message = "a comdat cannot be named after what is `private`";
            self.breaks(FeatureName::ComdatOfAPrivateKey, comdat.text, message);
        }
    }

    fn alias(&mut self, alias: &'a Global<'a>, value: &'a Operand<'a>) {
        if !matches!(value.value, Term::Global(_) | Term::Expression(_)) {
            self.breaks(FeatureName::AliasOfAConstant, value.text, "an alias stands for a symbol");
        }
        for name in value.globals() {
            let (function, global) =
                (self.module.function(&name.key()), self.module.global(&name.key()));
            let is_declared = function.is_some_and(|one| one.blocks.is_empty())
                || global.is_some_and(|one| one.value.is_none());
            let is_replaceable = global.is_some_and(|one| {
                one.kind == "alias" && REPLACEABLE.contains(&linkage_of(&one.prefix))
            });
            if is_declared && linkage_of(&alias.prefix) != "available_externally" {
                let message = "an alias stands for a definition";
                self.breaks(FeatureName::AliasOfADeclaration, name.0, message);
            } else if is_replaceable {
                let message = "an alias cannot stand for one that may be replaced";
                self.breaks(FeatureName::AliasOfAWeakAlias, name.0, message);
            }
        }
    }

    fn list_of_used(&mut self, list: &'a Global<'a>, value: &'a Operand<'a>) {
        if linkage_of(&list.prefix) != "appending" {
            let message = format!("`{}` must be `appending`", list.name.0);
            self.breaks(FeatureName::ListOfUsedNotAppending, list.name.0, &message);
        }
        let members = match &value.value {
            _ if !list.name.0.ends_with("used") => &[],
            Term::Aggregate(members) => &members[..],
            _ => std::slice::from_ref(value),
        };
        for member in members.iter().filter(|member| member.globals().is_empty()) {
            let message = format!("`{}` lists only symbols", list.name.0);
            self.breaks(FeatureName::ListOfUsedWithAConstant, member.text, &message);
        }
    }

    fn global(&mut self, global: &'a Global<'a>) {
        let kind = match (global.kind, &global.value, self.module.resolve(&global.ty.ty)) {
            ("alias" | "ifunc", ..) => ("alias", "an alias"),
            (_, None, _) => ("external", "a variable without a value"),
            (.., Type::Array(..)) => ("array", "an array"),
            _ => ("variable", "this variable"),
        };
        let comdat = find(&global.clauses, Role::Comdat);
        self.symbol(&Symbol { name: global.name, prefix: &global.prefix, comdat, kind });
        let Some(value) = &global.value else { return };
        let lists = ["llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors"];
        if global.kind == "alias" {
            self.alias(global, value);
        } else if lists.contains(&&*global.name.key()) {
            self.list_of_used(global, value);
        } else if linkage_of(&global.prefix) == "common" && global.kind == "constant" {
            let message = "what is `common` cannot be `constant`";
            self.breaks(FeatureName::CommonConstant, global.kind, message);
        } else if linkage_of(&global.prefix) == "common" && !value.is_zero() {
            let message = "what is `common` starts as zero";
            self.breaks(FeatureName::CommonWithAValue, value.text, message);
        }
    }

    fn cycle_of_aliases(&mut self) {
        let (module, mut graph) = (self.module, DiGraphMap::<&str, ()>::new());
        for alias in module.globals.iter().filter(|one| one.kind == "alias") {
            let names = alias.value.iter().flat_map(Operand::globals);
            for other in names.filter_map(|name| module.global(&name.key())) {
                graph.add_edge(alias.name.0, other.name.0, ());
            }
        }
        if let Err(cycle) = toposort(&graph, None) {
            let message = "this alias leads back to itself";
            self.breaks(FeatureName::AliasOfItself, cycle.node_id(), message);
        }
    }

    fn numbers(&mut self) {
        let module = self.module;
        let functions = module.functions.iter().map(|one| one.name);
        let all = functions.chain(module.globals.iter().map(|one| one.name));
        let mut numbered: Vec<_> = all.filter_map(|name| Some((name.0, name.number()?))).collect();
        numbered.sort_by_key(|(name, _)| module.span(name));
        let mut next = 0;
        for (name, number) in numbered {
            let message = format!("`{name}` is out of order: the next number is {next}");
            if number != next {
                let rule = if number < next {
                    FeatureName::SymbolsOutOfOrder
                } else {
                    FeatureName::SymbolsWithAGap
                };
                self.breaks(rule, name, &message);
            }
            next = number.saturating_add(1);
        }
    }

    pub(super) fn linkage(&mut self) {
        let module = self.module;
        module.globals.iter().for_each(|global| self.global(global));
        for function in &module.functions {
            let is_declared = function.blocks.is_empty();
            let kind = match is_declared {
                true => ("declaration", "a declaration"),
                false => ("definition", "a function's definition"),
            };
            let comdat = find(&function.attributes, Role::Comdat);
            self.symbol(&Symbol { name: function.name, prefix: &function.prefix, comdat, kind });
            if let Some(word) =
                find(&function.attributes, Role::Personality).filter(|_| is_declared)
            {
                let message = "a declaration has no `personality`";
                self.breaks(FeatureName::DeclarationWithAPersonality, word.text, message);
            }
        }
        self.cycle_of_aliases();
        self.numbers();
    }
}
