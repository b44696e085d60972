//! As much of a browser as the work depends on: shared storage, and tabs with their histories.

use ptx_explorer_lab::{Handout, Heading};
use ptx_explorer_protocol::link::{Link, View};
use ptx_explorer_source::Edit;
use ptx_explorer_work::{Arrival, Change, Content, Extent, Mark, Slot, Storage, Work};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    fs,
    rc::Rc,
    sync::LazyLock,
};

#[derive(Clone, Default)]
pub struct Browser {
    pub stored: Rc<RefCell<BTreeMap<String, String>>>,
    pub is_full: Rc<Cell<bool>>,
    /// Counts loads and edits, and so serves as a seed and as a clock.
    ticks: Rc<Cell<u64>>,
}

impl Storage for Browser {
    fn get(&self, key: &str) -> Option<String> {
        self.stored.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        if !self.is_full.get() {
            self.stored.borrow_mut().insert(key.into(), value.into());
        }
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.stored.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.stored.borrow().keys().cloned().collect()
    }
}

pub fn link(fields: &str) -> Link {
    Link::parse(&format!("v=1&{fields}")).0
}

/// One of the first two lessons, which are all that these tests fetch.
pub fn handout(id: &str) -> &'static Handout {
    static FETCHED: LazyLock<[Handout; 2]> = LazyLock::new(|| {
        ["threads", "phases"].map(|id| {
            let path = format!("../../public/{}", Heading::named(id).unwrap().path());
            serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
        })
    });
    FETCHED.iter().find(|handout| handout.lesson.id == id).unwrap()
}

impl Browser {
    fn tick(&self) -> u64 {
        self.ticks.replace(self.ticks.get() + 1)
    }

    fn work(&self) -> Work {
        Work::new(Box::new(self.clone()), self.tick())
    }

    pub fn tab(&self, link: Link) -> Tab {
        let mut tab = Tab { browser: self.clone(), work: self.work(), entries: Vec::new(), at: 0 };
        tab.go(link, false);
        tab
    }

    /// Every text that a new tab can get to in a slot.
    pub fn reachable(&self, slot: Slot) -> Vec<Content> {
        let mut work = self.work();
        work.open_draft(slot);
        let mut all = vec![work.document().content.clone()];
        for kept in work.kept() {
            work.open_kept(kept.id);
            all.push(work.document().content.clone());
        }
        all
    }
}

pub struct Tab {
    browser: Browser,
    pub work: Work,
    /// Marks go through their text, as they do in a browser.
    entries: Vec<(Link, Option<String>)>,
    at: usize,
}

impl Tab {
    pub fn content(&self) -> &Content {
        &self.work.document().content
    }

    pub fn address(&self) -> Link {
        self.entries[self.at].0.clone()
    }

    /// What the page does after a pause in the typing, and after every move.
    pub fn settle(&mut self) {
        self.work.save();
        let (link, mark) = &mut self.entries[self.at];
        self.work.document().write(link, Extent::Address);
        *mark = Some(self.work.mark().to_string());
    }

    fn push(&mut self, link: Link) {
        self.entries.truncate(self.at + 1);
        self.entries.push((link, None));
        self.at = self.entries.len() - 1;
    }

    fn arrive(&mut self, is_from_page: bool) {
        let (link, mark) = &self.entries[self.at];
        let mark = mark.as_ref().map(|mark| mark.parse::<Mark>().unwrap());
        while let Err(heading) = self.work.open(link, Arrival { mark, is_from_page }) {
            self.work.lessons.add(handout(heading.id));
        }
        self.settle();
    }

    pub fn go(&mut self, link: Link, is_from_page: bool) {
        self.push(link);
        self.arrive(is_from_page);
    }

    /// A button that opens another document.
    pub fn switch(&mut self, open: impl FnOnce(&mut Work)) {
        open(&mut self.work);
        let view: View = self.work.document().slot.view();
        self.push(Link { view, ..Link::default() });
        self.settle();
    }

    pub fn step(&mut self, by: isize) {
        self.at = self.at.saturating_add_signed(by).min(self.entries.len() - 1);
        self.arrive(false);
    }

    /// The page saves as it is hidden, but it is too late to change the address.
    pub fn reload(&mut self) {
        self.work.save();
        self.work = self.browser.work();
        self.arrive(false);
    }

    /// Far enough from the last edit to be undone by itself.
    pub fn edit(&mut self, change: Change) {
        self.work.edit(change, self.browser.tick() * 10_000);
    }

    /// A line at the top.
    pub fn write(&mut self, line: &str) {
        self.edit(Change::Typed(vec![Edit::insert(0, format!("{line}\n"))]));
        self.settle();
    }
}
