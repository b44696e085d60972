//! Work that takes time: it ends with its view, and its answer is known to be current or not.

use crate::{dom::Pending, state::Failure};
use leptos::{prelude::*, task::spawn_local};
use std::{future::poll_fn, sync::Arc, task::Poll};

/// Runs tasks for as long as the view that made it is there, so that none wakes to signals that are gone.
#[derive(Clone, Copy, Default)]
pub struct Tasks(StoredValue<()>);

impl Tasks {
    pub fn spawn(self, task: impl Future<Output = ()> + 'static) {
        self.spawn_boxed(Box::pin(task));
    }

    fn spawn_boxed(self, mut task: Pending<()>) {
        spawn_local(poll_fn(move |cx| {
            if self.0.is_disposed() { Poll::Ready(()) } else { task.as_mut().poll(cx) }
        }));
    }
}

/// A question that follows signals, with its answer. One question is out at a time, and the newest
/// is asked next.
pub struct Asked<Q: Send + Sync + 'static, A: 'static, E: 'static = Failure> {
    question: Memo<Option<Arc<Q>>>,
    out: RwSignal<Option<Arc<Q>>>,
    answer: RwSignal<Option<Answered<Q, A, E>>>,
}

pub type Answered<Q, A, E> = (Arc<Q>, Result<Arc<A>, E>);

impl<Q: Send + Sync, A, E> Copy for Asked<Q, A, E> {}

impl<Q: Send + Sync, A, E> Clone for Asked<Q, A, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q, A, E> Asked<Q, A, E>
where
    Q: Clone + PartialEq + Send + Sync,
    A: Send + Sync,
    E: Clone + Send + Sync,
{
    /// Nothing is asked while `question` gives `None`.
    pub fn new<F: Future<Output = Result<A, E>> + 'static>(
        question: impl Fn() -> Option<Q> + Send + Sync + 'static,
        ask: impl Fn(Q) -> F + 'static,
    ) -> Self {
        let question = Memo::new(move |_| question().map(Arc::new));
        let (asked, tasks) = (
            Self { question, out: RwSignal::new(None), answer: RwSignal::new(None) },
            Tasks::default(),
        );
        Effect::new(move || {
            let Some(question) = question.get().filter(|_| asked.is_waiting()) else { return };
            if asked.out.read_untracked().is_none() {
                asked.out.set(Some(question.clone()));
                let answer = untrack(|| ask(Q::clone(&question)));
                tasks.spawn(async move {
                    let answer = answer.await.map(Arc::new);
                    asked.out.set(None);
                    asked.answer.set(Some((question, answer)));
                });
            }
        });
        asked
    }

    pub fn question(self) -> Option<Arc<Q>> {
        self.question.get()
    }

    /// To whichever question was answered last.
    pub fn last(self) -> Option<Answered<Q, A, E>> {
        self.answer.get()
    }

    /// To the question as it is now.
    pub fn current(self) -> Option<Result<Arc<A>, E>> {
        let ((asked, answer), question) = (self.last()?, self.question()?);
        (Arc::ptr_eq(&asked, &question) || asked == question).then_some(answer)
    }

    pub fn is_waiting(self) -> bool {
        self.question().is_some() && self.current().is_none()
    }

    /// The question that is out is no longer the one to answer.
    pub fn is_overtaken(self) -> bool {
        self.out.get().is_some_and(|out| Some(out) != self.question())
    }

    pub fn retry(self) {
        self.answer.set(None);
    }
}
