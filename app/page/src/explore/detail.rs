//! The answer about the open intrinsic, which every part of Explore follows.

use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::{Answer, Pick, Question},
    highlight::HighlightedLine,
};
use ptx_explorer_kit::{
    state::Page,
    widgets::{Live, live},
};
use ptx_explorer_lowering::LowerRequest;
use std::sync::Arc;

type Explain = fn(HighlightedLine) -> HighlightedLine;

/// The open intrinsic, as it is picked.
pub struct Shown {
    pub pick: Pick,
    pub question: Question<'static>,
    pub answer: Answer,
}

#[derive(Clone, Copy)]
pub struct Detail {
    pub page: Page,
    /// `None` for a name that the release lacks.
    pub shown: Memo<Option<Arc<Shown>>>,
    /// The same, but it tells of a change only if that is more than the operands and the code.
    judged: Memo<Option<Arc<Shown>>>,
    /// For each operand, whether it stays out of the PTX until a flag brings it in.
    pub optional: Memo<Vec<bool>>,
    /// Adds the meanings to highlighted code, once they are loaded.
    pub explain: RwSignal<Option<Explain>>,
}

impl Shown {
    fn is_judged_as(&self, other: &Self) -> bool {
        let (a, b) = (&self.answer, &other.answer);
        let has_ptx =
            |answer: &Answer| (answer.expected.is_empty(), answer.expected_there.is_empty());
        (&a.name, a.target, a.status, a.ptxas, a.ignored, a.exact, a.suggestion)
            == (&b.name, b.target, b.status, b.ptxas, b.ignored, b.exact, b.suggestion)
            && (&a.reason, &a.ptxas_detail, &a.notes, &a.overloads)
                == (&b.reason, &b.ptxas_detail, &b.notes, &b.overloads)
            && (has_ptx(a), a.short_ptr_matters, self.pick.short_ptr)
                == (has_ptx(b), b.short_ptr_matters, other.pick.short_ptr)
    }

    pub fn request(&self) -> LowerRequest {
        let Self { answer, pick, .. } = self;
        LowerRequest {
            options: Default::default(),
            ir: answer.ir.clone(),
            llvm: Some(answer.target.llvm),
            sm: Some(answer.target.sm),
            ptx: Some(answer.target.ptx),
            short_ptr: pick.short_ptr,
            in_memory: answer.in_memory,
        }
    }
}

impl Detail {
    pub fn new(page: Page) -> Self {
        let pick = Memo::new(move |_| page.place.read().link.pick());
        let ask = move |pick: Pick| {
            let release = &page.loaded.get().release;
            let intrinsic = release.intrinsic(&page.name.read())?;
            let question = Question::new(release, intrinsic, page.target.get(), &pick).ok()?;
            Some(Arc::new(Shown { answer: question.brief_answer(), question, pick }))
        };
        let optional = Memo::new(move |_| {
            let plain = ask(Pick::default());
            let operands = plain.iter().flat_map(|plain| &plain.answer.operands);
            operands.map(|operand| operand.unused.is_some()).collect()
        });
        let current = move |_: Option<&_>| {
            // The browser compiles a function when it is first called. Updating the view once after
            // the first paint spares the user's first change that wait.
            page.painted.track();
            ask(pick.get())
        };
        let shown = Memo::new_with_compare(current, |_, _| true);
        let judged = Memo::new_with_compare(
            move |_| shown.get(),
            |old, new| {
                !old.and_then(Option::as_ref)
                    .zip(new.and_then(Option::as_ref))
                    .is_some_and(|(old, new)| old.is_judged_as(new))
            },
        );
        Self { page, shown, judged, optional, explain: RwSignal::new(None) }
    }

    /// A part that shows only what [`Shown::is_judged_as`] compares.
    pub fn part(self, view: fn(Self, &Shown) -> AnyView) -> Live {
        live(move || self.judged.get().map(|shown| view(self, &shown)))
    }

    /// A part that shows only the intrinsic and what it requires, which few picks change.
    pub fn steady_part(self, view: fn(Self, &Shown) -> AnyView) -> Live {
        let requires = Memo::new(move |_| {
            self.shown.read().as_ref().map(|shown| shown.answer.requires.clone())
        });
        live(move || {
            self.page.loaded.track();
            self.page.name.track();
            requires.read().as_ref()?;
            self.shown.get_untracked().map(|shown| view(self, &shown))
        })
    }

    /// A text of the answer as it is now, to copy.
    pub fn text(self, of: fn(&Answer) -> String) -> Option<String> {
        self.shown.get().map(|shown| of(&shown.answer))
    }
}
