//! A fragment, read, with the release that will show it.

use super::library::Library;
use leptos::prelude::*;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::{Field, Link};

pub struct Address {
    pub link: Link,
    pub llvm: ReleaseId,
    pub problems: Vec<String>,
}

impl Address {
    pub fn read(fragment: &str, library: Library) -> Self {
        let (mut link, problems) = Link::parse(fragment);
        let mut problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        problems.extend(library.unadopted.get_value());
        // Records of an LLVM that this browser has whole are made afresh for each link.
        let is_lent = |name: &str| {
            library.imports.lent.read_untracked().iter().any(|(llvm, _)| llvm.as_str() == name)
        };
        link.fields.retain(|field| !matches!(field, Field::Own(name) if !is_lent(name)));
        let llvm = library.nearest(link.llvm);
        for asked in [&mut link.llvm, &mut link.from, &mut link.to].into_iter().flatten() {
            let here = library.nearest(Some(*asked));
            let problem =
                format!("There is no data for LLVM {asked} here, so this is LLVM {here}.");
            problems.extend((here != *asked && !problems.contains(&problem)).then_some(problem));
            *asked = here;
        }
        Self { link, llvm, problems }
    }
}
