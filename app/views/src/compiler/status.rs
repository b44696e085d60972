//! What is said of the compiler: whose PTX is shown, or what stands in the way of any.

use super::Compiler;
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{
        button, callout, group, install_compiler, live, obstacle, paragraph, record_note, titled,
    },
};
use ptx_explorer_present::Tone;
use ptx_explorer_protocol::{
    api::{ErrorCode, ToolchainState},
    link::CompilationRecord,
};
use ptx_explorer_source::{Diagnostic, Severity};

impl Compiler {
    /// It stays while the next question is out, so that an offer does not flicker at each key.
    fn hindrance(self) -> Option<AnyView> {
        let (server, hindrance) = (self.desk.page.server, self.asked.last()?.1.err()?);
        let is_missing = hindrance.code() == Some(ErrorCode::NotInstalled)
            && server.compiler().is_some_and(|one| one.state != ToolchainState::Installed);
        if is_missing {
            return Some(install_compiler(server));
        }
        let retry = Box::new(move || self.asked.retry());
        (!hindrance.is_absence() || self.current.read().is_none())
            .then(|| obstacle(server, &hindrance, "Compiling CUDA C++", None, retry))
    }

    /// For a reader with no compiler, who has left the source or the sm of a link.
    fn way_back(self) -> Option<AnyView> {
        let page = self.desk.page;
        self.asked.last()?.1.err()?;
        let said = match self.records.other_sm() {
            Some(sm) => views![
                paragraph("", &format!("The link has the PTX of this source for {sm} only.")),
                button(format!("Use {sm}")).on(move || page.pick(|link| link.sm = Some(sm))),
            ],
            None if self.records.is_outdated() => {
                vec![paragraph(
                    "",
                    "The PTX that came with the link is only for the link's own text.",
                )]
            }
            None => return None,
        };
        Some(callout(Tone::Plain, said))
    }

    /// Empty when the PTX is the server's or a lesson's.
    pub fn status(self) -> AnyView {
        let said = move || {
            self.asked.question()?;
            let tools =
                |record: &CompilationRecord| format!("{} for {}", record.compiler, record.sm);
            let is_same =
                |record: &CompilationRecord| Some(self.asked.current()?.ok()?.ptx == record.ptx);
            let recorded = record_note(&self.records.record(), tools, ("PTX", is_same), "a server");
            Some(views![recorded, self.way_back(), self.hindrance()])
        };
        live(said).into_any()
    }

    /// Why the compiler refuses the source, if it does.
    pub fn errors(self) -> AnyView {
        let editor = self.desk.editor;
        let error = move |Diagnostic { line, column, message, .. }: &Diagnostic| {
            let column = column.unwrap_or(1);
            let place = line.map(|line| {
                button(format!("line {line}")).link().on(move || editor.go_to(line, column))
            });
            group(
                "compile-error",
                views![place, view! { <p class="verbatim">{message.clone()}</p> }],
            )
        };
        let all = move || {
            let refused = self.current.get().filter(|one| one.ptx.is_none())?;
            let errors = refused.diagnostics.iter().filter(|one| one.severity == Severity::Error);
            let title = format!("{} refuses this source", refused.compiler);
            Some(titled(Tone::Bad, &title, errors.map(error).collect()))
        };
        live(all).into_any()
    }
}
