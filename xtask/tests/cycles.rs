//! Cargo forbids circles of crates. This forbids circles of files within a crate.
//!
//! A file depends on the file that defines a name that it uses, whichever way that name is
//! re-exported. To declare a module or to re-export a name is not to use it, and tests do not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::{algo::tarjan_scc, graphmap::DiGraphMap};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, Macro, UseTree, Visibility};
use walkdir::WalkDir;

/// The segments of a path. Those of a module are counted from its crate's root.
type Segments = Vec<String>;

/// The paths in one file, as they are written.
#[derive(Default)]
struct Source {
    file: String,
    /// By the name that each brings into scope.
    imports: BTreeMap<String, Segments>,
    used: Vec<Segments>,
}

impl Source {
    fn import(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(tree, path.clone(), is_reexport);
                }
                return;
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        if last != "self" {
            path.push(last);
        }
        // A trait is used without being named again.
        if !is_reexport {
            self.used.push(path.clone());
        }
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }

    /// A macro's input is not parsed, so all that looks like a path counts.
    fn scan(&mut self, tokens: TokenStream) {
        let mut colons = 0;
        for token in tokens {
            let is_colon = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':');
            match (token, self.used.last_mut()) {
                (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
                (TokenTree::Ident(name), _) => self.used.push(vec![name.to_string()]),
                (TokenTree::Group(group), _) => self.scan(group.stream()),
                _ => {}
            }
            colons = if is_colon { colons + 1 } else { 0 };
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }
}

/// The files of a crate, by their modules.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Source>);

impl Crate {
    /// `file` is counted from the crate's `src`.
    fn add(&mut self, file: &str, text: &str) {
        let parts = file.trim_end_matches(".rs").split('/');
        let module = parts.filter(|part| !["mod", "lib", "main"].contains(part));
        let module: Segments = module.map(str::to_owned).collect();
        if !module.iter().any(|part| part == "tests") {
            let mut source = Source { file: file.to_owned(), ..Source::default() };
            source.visit_file(&syn::parse_file(text).expect(file));
            self.0.insert(module, source);
        }
    }

    /// The file that defines what `path` names in `module`. `None` for a module or another crate's.
    fn home(&self, module: &[String], path: &[String], is_qualified: bool) -> Option<&str> {
        let (first, rest) = path.split_first()?;
        let (source, child) = (self.0.get(module)?, [module, &path[..1]].concat());
        // A function may have its module's name, so a path's last segment is first sought as an import.
        let import = source.imports.get(first).filter(|import| *import != &path[..1]);
        match (first.as_str(), import) {
            ("crate", _) => self.home(&[], rest, true),
            ("self", _) => self.home(module, rest, true),
            ("super", _) => self.home(module.split_last()?.1, rest, true),
            _ if self.0.contains_key(&child) && !(rest.is_empty() && import.is_some()) => {
                self.home(&child, rest, true)
            }
            (_, Some(import)) if first != "*" && (import[0] != *first || rest.is_empty()) => {
                self.home(module, &[import, rest].concat(), false)
            }
            _ => is_qualified.then_some(&*source.file),
        }
    }

    fn circles(&self) -> Vec<BTreeSet<&str>> {
        let mut graph = DiGraphMap::<&str, ()>::new();
        for (module, source) in &self.0 {
            for home in source.used.iter().filter_map(|path| self.home(module, path, false)) {
                graph.add_edge(&source.file, home, ());
            }
        }
        let circles = tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1);
        circles.map(BTreeSet::from_iter).collect()
    }
}

/// The parts of the simulator's machine are methods of the one state that holds their types.
fn is_allowed(folder: &Path, circle: &BTreeSet<&str>) -> bool {
    folder.ends_with("core/sim") && circle.iter().all(|file| file.starts_with("machine/"))
}

#[test]
fn no_files_of_a_crate_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (mut crates, mut found) = (0, Vec::new());
    for entry in WalkDir::new(root).min_depth(1).max_depth(2).sort_by_file_name() {
        let folder = entry.unwrap().into_path();
        let src = folder.join("src");
        if !folder.join("Cargo.toml").exists() {
            continue;
        }
        let mut files = Crate::default();
        for entry in WalkDir::new(&src) {
            let path = entry.unwrap().into_path();
            let file = path.strip_prefix(&src).unwrap().to_string_lossy().replace('\\', "/");
            if file.ends_with(".rs") {
                files.add(&file, &fs::read_to_string(path).unwrap());
            }
        }
        crates += 1;
        for circle in files.circles().iter().filter(|circle| !is_allowed(&folder, circle)) {
            found.push(format!("{}: {circle:?}", src.strip_prefix(root).unwrap().display()));
        }
    }
    assert!(crates > 1, "the workspace was not found");
    assert!(
        found.is_empty(),
        "These files import each other. Give what they share a file of its own.\n{}",
        found.join("\n")
    );
}

#[test]
fn a_circle_is_found_through_reexports_and_macros_but_not_through_tests() {
    let circles = |deep: &str| {
        let mut files = Crate::default();
        files.add("lib.rs", "mod a; mod b; pub use a::{A, a};");
        files.add("a.rs", "use crate::b::{self}; pub struct A(b::B); pub fn a() {}");
        files.add("b/mod.rs", "mod deep; pub use deep::Deep as B;");
        files.add("b/deep.rs", &format!("pub struct Deep; {deep}"));
        format!("{:?}", files.circles())
    };
    for deep in ["use crate::A;", "fn f() { crate::a() }", "m!(x = super::super::A);"] {
        assert_eq!(circles(deep), r#"[{"a.rs", "b/deep.rs"}]"#, "{deep}");
    }
    for deep in ["", "use other::A;", "#[cfg(test)] mod tests { use crate::A; }"] {
        assert_eq!(circles(deep), "[]", "{deep}");
    }
}
