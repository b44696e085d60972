//! The designer's fields, which read and write the link.

use leptos::prelude::*;
use ptx_explorer_kit::{
    state::Page,
    widgets::{field, group, live},
};
use ptx_explorer_present::{
    descriptor::{Setting, Subject},
    forms::Entries,
};
use ptx_explorer_protocol::link::Link;

#[derive(Clone, Copy)]
pub struct Form {
    page: Page,
    entries: RwSignal<Entries>,
    pub subject: Memo<Result<Subject, String>>,
    /// The label of a field that cannot be read.
    pub unread: Memo<Option<String>>,
    /// The subject, while every field can be read.
    pub sound: Memo<Option<Subject>>,
}

impl Form {
    pub fn new(page: Page) -> Self {
        let (subject, entries) = (page.watch(Subject::of), RwSignal::new(Entries::default()));
        let unread = Memo::new(move |_| {
            let subject = subject.get().ok()?;
            let all = [vec![Setting::Value], Setting::of_bits(&subject), Setting::of_box(&subject)];
            let mut controls =
                all.iter().flatten().map(|one| entries.read().show(one.control(&subject)));
            controls.find(|control| control.problem.is_some()).map(|control| control.label)
        });
        let sound = Memo::new(move |_| subject.get().ok().filter(|_| unread.read().is_none()));
        Self { page, entries, subject, unread, sound }
    }

    /// A change by a button, after which the fields show their values again.
    pub fn pick(self, change: impl FnOnce(&mut Link)) {
        self.entries.set(Entries::default());
        self.page.pick(change);
    }

    pub fn change(self, change: impl FnOnce(&mut Subject)) {
        let Ok(mut subject) = self.subject.get_untracked() else { return };
        change(&mut subject);
        self.pick(|link| subject.write(link));
    }

    fn enter(self, setting: &Setting, text: String) {
        let Ok(mut subject) = Subject::of(&self.page.link()) else { return };
        let problem = setting.enter(&mut subject, &text).err();
        self.page.type_in(|link| subject.write(link));
        self.entries.write().enter(setting.control(&subject), text, problem);
    }

    /// Whether one of these fields cannot be read.
    pub fn has_problem(self, subject: &Subject, settings: &[Setting]) -> bool {
        settings.iter().any(|one| self.entries.read().show(one.control(subject)).problem.is_some())
    }

    pub fn fields(self, class: &'static str, settings: fn(&Subject) -> Vec<Setting>) -> AnyView {
        live(move || {
            let subject = self.subject.get().ok()?;
            let shown = |setting: Setting| {
                let control = self.entries.read().show(setting.control(&subject));
                field(control, false, Box::new(move |text| self.enter(&setting, text)))
            };
            Some(group(class, settings(&subject).into_iter().map(shown).collect()))
        })
        .into_any()
    }
}
