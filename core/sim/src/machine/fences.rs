//! Fences, and what a release gives to the threads in and outside its scope.

use super::{Machine, Thread, ThreadId};
use crate::{
    address::Space,
    order::{Order, Scope},
    race::{Agent, Change, Clock, Spaces, View},
    timeline::EventKind,
};
use std::ops::Range;

impl Machine<'_> {
    pub(super) fn agents_in(&self, thread: ThreadId, scope: Scope) -> Range<Agent> {
        let block = self.block_of(thread);
        match scope {
            Scope::Block => block.agents.clone(),
            Scope::Cluster => self.clusters[block.cluster].agents.clone(),
            Scope::Gpu => 0..Agent::MAX,
        }
    }

    fn spaces(&self, thread: ThreadId, space: Space) -> Spaces {
        match space {
            Space::Generic => Spaces::All,
            Space::Global => Spaces::Global,
            Space::Shared => Spaces::Block(self.agents_in(thread, Scope::Block)),
            Space::Cluster => Spaces::Cluster,
            Space::Constant | Space::Local | Space::Parameter => Spaces::Nothing,
        }
    }

    /// Takes in what an operation that read has seen: now, or at the thread's next fence.
    pub(super) fn observe(&mut self, thread: ThreadId, clock: &Clock, scope: Scope, acquire: bool) {
        let thread = &mut self.threads[thread];
        match acquire {
            true => thread.view.acquire(clock, &mut self.memo),
            false => thread.seen[scope as usize].get_or_insert_default().join(clock),
        }
    }

    /// What an arrival with this order gives to threads that share `scope` with the arriving one.
    pub(super) fn arrival_gives(&mut self, id: ThreadId, order: Order, scope: Scope) -> View {
        let (thread, reaches) = (&mut self.threads[id], scope <= order.scope);
        let all = thread.view.publish();
        if reaches && order.release {
            return all;
        }
        let mut given = all.changed(&Change::SIGNAL, &mut self.memo);
        if let Some(fenced) = thread.fenced[scope as usize].as_ref().filter(|_| reaches) {
            given.merge(fenced, &mut self.memo);
        }
        given
    }

    pub fn fence(&mut self, id: ThreadId, order: Order) {
        let (thread, scopes) = (&mut self.threads[id], ..=order.scope as usize);
        if order.acquire {
            for seen in thread.seen[scopes].iter_mut().filter_map(Option::take) {
                thread.view.acquire(&seen, &mut self.memo);
            }
        }
        if order.release {
            thread.fenced[scopes].fill(Some(thread.view.publish()));
        }
    }

    /// A fence with `.sync_restrict`, which orders the accesses to one state space alone.
    pub fn restricted_fence(&mut self, id: ThreadId, order: Order, space: Space) {
        let restriction = Change::Restrict(self.spaces(id, space));
        let thread = &mut self.threads[id];
        if order.acquire {
            for seen in thread.seen[..=order.scope as usize].iter().flatten() {
                let part = self.memo.changed(seen, &restriction);
                thread.view.acquire(&part, &mut self.memo);
            }
        }
        if order.release {
            let part = thread.view.publish().changed(&restriction, &mut self.memo);
            self.release_part(id, order.scope, &part);
        }
    }

    /// `fence.mbarrier_init`, which releases the thread's `mbarrier.init`s and nothing else.
    pub fn fence_initialisations(&mut self, id: ThreadId, scope: Scope) {
        let Thread { initialised, view, .. } = &self.threads[id];
        if let Some(part) = initialised.clone().map(|clock| View::of_others(view.agent, clock)) {
            self.release_part(id, scope, &part);
        }
    }

    fn release_part(&mut self, id: ThreadId, scope: Scope, part: &View) {
        for fenced in &mut self.threads[id].fenced[..=scope as usize] {
            match fenced {
                Some(earlier) => earlier.merge(part, &mut self.memo),
                None => *fenced = Some(part.clone()),
            }
        }
    }

    /// `space` is generic for a fence of all memory.
    pub fn proxy_fence(&mut self, id: ThreadId, space: Space) {
        let spaces = self.spaces(id, space);
        self.threads[id].view.fence_proxy(spaces, &mut self.memo);
        self.event(id, EventKind::Fence, |_| "fences the async proxy".into());
        self.give_way(id);
    }
}
