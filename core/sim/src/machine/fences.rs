//! Fences, and what a release gives to the threads in and outside its scope.

use super::{Group, Machine, ThreadId, warp::lane_of};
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
    pub(super) fn observe(&mut self, id: ThreadId, clock: &Clock, scope: Scope, acquire: bool) {
        match acquire {
            true => self.acquire(lane_of(id), clock),
            false => self.threads[id].ordering().seen[scope as usize].join(clock),
        }
    }

    /// What an arrival with this order gives to threads that share `scope` with the arriving one.
    pub(super) fn arrival_gives(&self, id: ThreadId, order: Order, scope: Scope) -> View {
        let (all, reaches) = (self.view(id), scope <= order.scope);
        if reaches && order.release {
            return all;
        }
        let mut given = all.changed(&Change::SIGNAL);
        if let Some(fenced) = self.threads[id].fenced(scope).filter(|_| reaches) {
            given.merge(fenced);
        }
        given
    }

    pub(super) fn fence(&mut self, id: ThreadId, order: Order) {
        for scope in order.scope.and_below().filter(|_| order.acquire) {
            let seen = std::mem::take(&mut self.threads[id].ordering().seen[scope as usize]);
            self.acquire(lane_of(id), &seen);
        }
        if order.release {
            let view = self.view(id);
            self.threads[id].ordering().fenced[..=order.scope as usize].fill(Some(view));
        }
    }

    /// A fence with `.sync_restrict`, which orders the accesses to one state space alone.
    pub(super) fn restricted_fence(&mut self, id: ThreadId, order: Order, space: Space) {
        let restriction = Change::Restrict(self.spaces(id, space));
        for scope in order.scope.and_below().filter(|_| order.acquire) {
            let part = self.threads[id].ordering().seen[scope as usize].changed(&restriction);
            self.acquire(lane_of(id), &part);
        }
        if order.release {
            self.release_part(id, order.scope, &self.view(id).changed(&restriction));
        }
    }

    /// `fence.mbarrier_init`, which releases the thread's `mbarrier.init`s and nothing else.
    pub(super) fn fence_initialisations(&mut self, id: ThreadId, scope: Scope) {
        self.threads[id].ordering().fenced_initialisations = Some(scope);
        let initialised = self.threads[id].ordering().initialised.clone();
        if !initialised.is_empty() {
            self.release_part(id, scope, &self.view(id).only(initialised));
        }
    }

    fn release_part(&mut self, id: ThreadId, scope: Scope, part: &View) {
        for fenced in &mut self.threads[id].ordering().fenced[..=scope as usize] {
            match fenced {
                Some(earlier) => earlier.merge(part),
                None => *fenced = Some(part.clone()),
            }
        }
    }

    /// `space` is generic for a fence of all memory.
    pub(super) fn proxy_fence(&mut self, group: Group, space: Space) {
        let (spaces, warp) = (self.spaces(group.first(), space), &mut self.warps[group.warp]);
        warp.views.fence_proxy(group.lanes, warp.live, spaces);
        self.warp_event(group, EventKind::Fence, |_| "fences the async proxy".into());
    }
}
