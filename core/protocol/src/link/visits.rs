//! Each view as it was left, so that coming back finds it so.
//!
//! The search and the target go with the user from view to view. The Lab alone has a target of its
//! own, since each lesson sets one.

use super::{Link, View};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Visit {
    pub link: Link,
    /// Which document the view had open, in words that only the view reads.
    pub mark: Option<String>,
}

/// The last visit to each view, the latest last.
#[derive(Debug, Default)]
pub struct Visits(Vec<Visit>);

impl Visits {
    pub fn leave(&mut self, visit: Visit) {
        self.0.retain(|old| old.link.view != visit.link.view);
        self.0.push(visit);
    }

    fn last(&self, is_wanted: impl Fn(View) -> bool) -> Option<&Visit> {
        self.0.iter().rfind(|visit| is_wanted(visit.link.view))
    }

    /// Which of its questions Versions had open.
    pub fn versions_mode(&self) -> View {
        self.last(View::is_versions).map_or(View::Diff, |visit| visit.link.view)
    }

    /// Where `view` opens for a user who is at `here`.
    pub fn resume(&self, here: &Link, view: View) -> Visit {
        let mut fresh = here.clone();
        fresh.set_view(view);
        let Some(Visit { link: left, mark }) =
            self.last(|one| one == view).filter(|_| here.view != view)
        else {
            return Visit { link: self.with_shared_state(fresh, here), mark: None };
        };
        let mut link = self.with_shared_state(left.clone(), here);
        link.drop_stale_records(left);
        Visit { link, mark: mark.clone() }
    }

    fn with_shared_state(&self, mut link: Link, here: &Link) -> Link {
        let target = match (here.view, link.view) {
            (View::Lab, View::Lab) => here,
            (_, View::Lab) => self.last(|view| view == View::Lab).map_or(here, |visit| &visit.link),
            (View::Lab, _) => self.last(|view| view != View::Lab).map_or(here, |visit| &visit.link),
            _ => here,
        };
        (link.llvm, link.sm, link.ptx) = (target.llvm, target.sm, target.ptx);
        link.short_ptr = target.short_ptr;
        (link.query, link.family) = (here.query.clone(), here.family.clone());
        link.only_working = here.only_working;
        // The names go from one question of Versions to the next.
        if here.view.is_versions() {
            (link.names, link.unread) = (here.names.clone(), here.unread.clone());
            link.uses = here.uses.clone();
        }
        link
    }

    /// Where a link inside the page leads from `here`. What it leaves open stays as the user has it.
    pub fn follow(&self, here: &Link, mut link: Link) -> Link {
        link.llvm = link.llvm.or(here.llvm);
        (link.sm, link.short_ptr) = (link.sm.or(here.sm), link.short_ptr || here.short_ptr);
        // Each release has its own default, which most users never change.
        link.ptx = link.ptx.or(here.ptx.filter(|_| link.llvm == here.llvm));
        let explored = self.last(|view| view == View::Explore).map(|visit| &visit.link);
        let explored = if here.view == View::Explore { Some(here) } else { explored };
        if let Some(explored) = explored.filter(|one| link.name.is_some() && one.name == link.name)
        {
            if link.args.is_empty() {
                link.args.clone_from(&explored.args);
            }
            if link.overloads.is_empty() {
                link.overloads.clone_from(&explored.overloads);
            }
        }
        link
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(fields: &str) -> Link {
        Link::parse(&format!("v=1&{fields}")).0
    }

    #[test]
    fn each_view_is_found_as_it_was_left_and_a_lessons_target_stays_in_the_lab() {
        let (mut visits, diff) =
            (Visits::default(), link("view=diff&sm=80&from=20&to=23&names=a,b"));
        let mut here = diff.clone();
        for view in [View::Spell, View::Explore, View::Lab, View::Workbench, View::Lab, View::Diff]
        {
            let next = visits.resume(&here, view).link;
            visits.leave(Visit { link: std::mem::replace(&mut here, next), mark: None });
            match view {
                View::Spell => assert_eq!(here, link("view=spell&sm=80&names=a,b")),
                View::Lab if visits.last(|one| one == View::Lab).is_none() => {
                    here.sm = link("sm=90").sm
                }
                View::Lab => assert_eq!(here.sm, link("sm=90").sm),
                _ => assert_eq!(here.sm, diff.sm),
            }
        }
        assert_eq!((here, visits.versions_mode()), (diff, View::Spell));
    }

    #[test]
    fn a_link_in_the_page_keeps_the_target_and_the_operands() {
        let here = link("llvm=23&sm=80&ptx=8.0&name=a&arg.x=1");
        let follow = |fields| Visits::default().follow(&here, link(fields));
        assert_eq!(follow("llvm=21&name=a"), link("llvm=21&sm=80&name=a&arg.x=1"));
        assert_eq!(follow("name=b"), link("llvm=23&sm=80&ptx=8.0&name=b"));
        assert_eq!(follow("sm=90&name=a&arg.y=2"), link("llvm=23&sm=90&ptx=8.0&name=a&arg.y=2"));
    }
}
