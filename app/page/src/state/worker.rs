//! Asks the Web Worker what spans releases. `app/worker` describes the messages.

use super::imports::Imports;
use gloo::events::EventListener;
use js_sys::{Array, Function, Promise};
use leptos::prelude::*;
use ptx_explorer_protocol::site::Listed;
use std::{cell::RefCell, collections::VecDeque, rc::Rc};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

const SCRIPT: &str = "worker.js";
const LOST: &str =
    "The part of the page that compares releases could not be loaded, or has stopped.";

/// A worker, and those who wait for it, in the order in which it will answer.
struct WorkerConnection {
    worker: Worker,
    waiting: RefCell<VecDeque<Function>>,
}

fn refusal(message: &str) -> JsValue {
    Array::of2(&"error".into(), &message.into()).into()
}

/// The parts of an answer, which stay JavaScript's strings until they are used.
async fn answer_parts(answer: Promise) -> Result<Array, String> {
    let parts = Array::from(&JsFuture::from(answer).await.unwrap_or_else(|refusal| refusal));
    match parts.get(0).as_string().as_deref() {
        Some("ok") => Ok(parts.slice(1, parts.length())),
        _ => Err(parts.get(1).as_string().unwrap_or_default()),
    }
}

impl WorkerConnection {
    fn start() -> Option<Rc<Self>> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let connection = Rc::new(Self {
            worker: Worker::new_with_options(&crate::dom::file(SCRIPT), &options).ok()?,
            waiting: RefCell::default(),
        });
        let (answered, failed) = (connection.clone(), connection.clone());
        EventListener::new(&connection.worker, "message", move |event| {
            let next = answered.waiting.borrow_mut().pop_front();
            next.map(|resolve| {
                resolve.call1(&JsValue::NULL, &event.unchecked_ref::<MessageEvent>().data())
            });
        })
        .forget();
        EventListener::new(&connection.worker, "error", move |_| failed.close()).forget();
        Some(connection)
    }

    fn close(&self) {
        self.worker.terminate();
        for resolve in self.waiting.take() {
            resolve.call1(&JsValue::NULL, &refusal(LOST)).ok();
        }
    }

    fn next_answer(&self) -> Promise {
        Promise::new(&mut |resolve, _| self.waiting.borrow_mut().push_back(resolve))
    }

    fn ask(&self, request: &Array) -> Promise {
        self.worker.post_message(request).ok();
        self.next_answer()
    }

    async fn open(self: Rc<Self>, imports: Imports, listed: Vec<Listed>) -> Result<(), String> {
        answer_parts(self.next_answer()).await?;
        let listed = serde_json::to_string(&listed).unwrap_or_default();
        let request = Array::of2(&"open".into(), &listed.into());
        for imported in imports.listed.get_untracked() {
            request.push(&imports.text(imported.llvm).await?);
        }
        answer_parts(self.ask(&request)).await.map(drop)
    }
}

/// Starts its worker with the first question, and again after any failure.
#[derive(Clone, Copy)]
pub struct WorkerClient(StoredValue<Option<(Rc<WorkerConnection>, Promise)>, LocalStorage>);

impl WorkerClient {
    pub fn new() -> Self {
        Self(StoredValue::new_local(None))
    }

    pub fn stop(self) {
        if let Some((connection, _)) = self.0.write_value().take() {
            connection.close();
        }
    }

    fn connection(
        self,
        imports: Imports,
        listed: &impl Fn() -> Vec<Listed>,
    ) -> Option<(Rc<WorkerConnection>, Promise)> {
        if self.0.read_value().is_none() {
            let connection = WorkerConnection::start()?;
            let opening = connection.clone().open(imports, untrack(listed));
            let opened = future_to_promise(async move {
                Ok(opening
                    .await
                    .map_or_else(|message| refusal(&message), |()| Array::of1(&"ok".into()).into()))
            });
            self.0.set_value(Some((connection, opened)));
        }
        self.0.get_value()
    }

    pub async fn ask(
        self,
        imports: Imports,
        listed: impl Fn() -> Vec<Listed>,
        request: &[&str],
    ) -> Result<Array, String> {
        loop {
            let (connection, opened) = self.connection(imports, &listed).ok_or(LOST)?;
            let is_current = || {
                self.0.read_value().as_ref().is_some_and(|(now, _)| Rc::ptr_eq(now, &connection))
            };
            let opened = answer_parts(opened).await;
            let answer = match &opened {
                Ok(_) if is_current() => {
                    answer_parts(
                        connection.ask(&request.iter().copied().map(JsValue::from).collect()),
                    )
                    .await
                }
                _ => opened.clone().and(Err(LOST.into())),
            };
            // A worker that was stopped for a new set of releases has a successor to ask.
            if is_current() {
                if opened.is_err() || answer.as_ref().is_err_and(|message| message == LOST) {
                    self.stop();
                }
                return answer;
            } else if opened.as_ref().is_err_and(|message| message != LOST) {
                return answer;
            }
        }
    }
}
