//! The page's side of a Web Worker.

use futures::channel::oneshot;
use gloo::events::EventListener;
use leptos::prelude::*;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_present::messages::Purpose;
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    fmt,
    rc::Rc,
};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

const SCRIPT: &str = "worker.js";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    Stopped,
    Lost,
    /// The worker's own sentence.
    Said(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped => "The run was stopped.",
            Self::Lost => "The part of the page that works this out could not be loaded, or ran out of memory.",
            Self::Said(message) => message,
        })
    }
}

/// Gets the text of a reply. If it is dropped instead, its request is to be sent to the next worker.
type Answerer = oneshot::Sender<Result<String, Failure>>;

pub(super) struct Connection {
    worker: web_sys::Worker,
    /// Messages, until the worker listens.
    held_back: RefCell<Option<Vec<String>>>,
    /// In the order in which it will answer, each with its purpose if it is a run.
    waiting: RefCell<VecDeque<(Answerer, Option<Purpose>)>>,
    is_closed: Cell<bool>,
    /// The imported releases that it has been sent.
    pub imported: RefCell<Vec<ReleaseId>>,
}

impl Connection {
    fn start() -> Option<Rc<Self>> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let connection = Rc::new(Self {
            worker: web_sys::Worker::new_with_options(&crate::dom::file(SCRIPT), &options).ok()?,
            held_back: RefCell::new(Some(Vec::new())),
            waiting: RefCell::default(),
            is_closed: Cell::new(false),
            imported: RefCell::default(),
        });
        let (answered, failed) = (connection.clone(), connection.clone());
        EventListener::new(&connection.worker, "message", move |event| {
            answered.receive(event.unchecked_ref::<MessageEvent>().data().as_string());
        })
        .forget();
        EventListener::new(&connection.worker, "error", move |_| {
            failed.close(|_| Some(Failure::Lost))
        })
        .forget();
        Some(connection)
    }

    fn receive(&self, message: Option<String>) {
        match message {
            None => self.held_back.take().into_iter().flatten().for_each(|held| self.post(held)),
            Some(reply) => {
                drop(self.waiting.borrow_mut().pop_front().map(|(to, _)| to.send(Ok(reply))))
            }
        }
    }

    fn post(&self, message: String) {
        match &mut *self.held_back.borrow_mut() {
            Some(held) => held.push(message),
            None => drop(self.worker.post_message(&message.into())),
        }
    }

    /// A request for which `failure` gives none goes to the next worker.
    fn close(&self, failure: impl Fn(Option<Purpose>) -> Option<Failure>) {
        self.is_closed.set(true);
        self.worker.terminate();
        for (answerer, purpose) in self.waiting.take() {
            failure(purpose).map(|failure| answerer.send(Err(failure)));
        }
    }

    /// `None` if the next worker is to be asked.
    pub async fn exchange(
        &self,
        message: String,
        purpose: Option<Purpose>,
    ) -> Option<Result<String, Failure>> {
        let (answerer, answer) = oneshot::channel();
        if self.is_closed.get() {
            return None;
        }
        self.waiting.borrow_mut().push_back((answerer, purpose));
        self.post(message);
        answer.await.ok()
    }
}

/// It starts with the first question, and again after it has ended.
#[derive(Clone, Copy)]
pub struct Worker(StoredValue<Option<Rc<Connection>>, LocalStorage>);

impl Default for Worker {
    fn default() -> Self {
        Self(StoredValue::new_local(None))
    }
}

impl Worker {
    pub(super) fn connection(self) -> Option<Rc<Connection>> {
        let open = self.0.get_value().filter(|connection| !connection.is_closed.get());
        self.0.set_value(open.or_else(Connection::start));
        self.0.get_value()
    }

    /// For when it holds a release that has changed. No request fails.
    pub(super) fn restart(self) {
        self.0.get_value().inspect(|connection| connection.close(|_| None));
    }

    /// Ends every run. Other requests are answered all the same.
    pub fn stop(self) {
        self.end(&|purpose| purpose.is_some());
    }

    /// Ends the runs for one purpose, whose answer nobody waits for any more. The others go on.
    pub fn abandon(self, unwanted: Purpose) {
        self.end(&|purpose| purpose == Some(unwanted));
    }

    fn end(self, is_ended: &dyn Fn(Option<Purpose>) -> bool) {
        let Some(connection) = self.0.get_value() else { return };
        let has_any = connection.waiting.borrow().iter().any(|&(_, purpose)| is_ended(purpose));
        if has_any {
            connection.close(|purpose| is_ended(purpose).then_some(Failure::Stopped));
        }
    }
}
