//! What every route that does a job goes through: a bounded body, the cache and the queue.

use super::{Server, openapi::Described};
use crate::{
    limits::{IR_BYTES, SENDING_TIME},
    refusal::{Handled, Refusal},
};
use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::{HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_source::{Code, Diagnostic};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use std::{marker::PhantomData, sync::Arc};
use tokio::{sync::OwnedSemaphorePermit, time::timeout};

/// `hit` or `miss`, in an answer that the cache may hold.
pub const CACHE_HEADER: HeaderName = HeaderName::from_static("x-cache");

/// The codes of diagnostics that a machine short of time or memory may cause, and another run not.
const PASSING_TROUBLES: [Code; 2] = [Code::TimeOut, Code::LlvmCrash];

/// A request's JSON. Its size counts against the server's memory until this is dropped.
pub struct Body<T> {
    pub request: T,
    bytes: Bytes,
    _held: OwnedSemaphorePermit,
}

/// The JSON of a `T`.
pub struct Answer<T> {
    json: Bytes,
    is_cached: bool,
    of: PhantomData<fn() -> T>,
}

/// What a request is called in a refusal.
pub trait Named {
    const NAME: &str;
}

/// An answer, whose diagnostics decide whether it may be cached.
pub trait Diagnosed: Serialize {
    fn diagnostics(&self) -> &[Diagnostic];
}

fn too_large() -> Failure {
    Failure::new(Kind::TooLarge, format!("a request is at most {} MiB", IR_BYTES >> 20))
}

impl<T: DeserializeOwned + Named> FromRequest<Arc<Server>> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, server: &Arc<Server>) -> Handled<Self> {
        let stated = request.headers().get(header::CONTENT_LENGTH);
        let stated = stated.and_then(|length| length.to_str().ok()?.parse().ok());
        let length = Some(stated.unwrap_or(IR_BYTES)).filter(|&length| length <= IR_BYTES);
        let length = length.ok_or_else(too_large)?;
        let mut held =
            server.bodies.clone().try_acquire_many_owned(length as u32).map_err(|_| {
                Failure::new(
                    Kind::Busy,
                    "too many large requests are under way; try again in a moment",
                )
            })?;
        let late = format!("the request did not arrive in {SENDING_TIME:?}");
        let bytes = timeout(SENDING_TIME, Bytes::from_request(request, server)).await;
        let bytes = bytes.map_err(|_| Failure::new(Kind::TooSlow, late))?.map_err(|rejection| {
            match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => too_large(),
                _ => Failure::usage(rejection.body_text()),
            }
        })?;
        drop(held.split(length.saturating_sub(bytes.len())));
        let text = ptx_explorer_protocol::text::decode(&bytes)
            .map_err(|fault| Failure::usage(format!("the body is not text: {fault}")))?;
        let request = serde_json::from_str(&text)
            .map_err(|error| Failure::usage(format!("the body is not {}: {error}", T::NAME)))?;
        Ok(Self { request, bytes, _held: held })
    }
}

impl Server {
    /// Answers from the cache, or does `job` when its turn comes. The answer must follow from the
    /// request and the installed tools alone.
    pub(super) async fn answer<Q: Named + Send + 'static, A: Diagnosed>(
        self: Arc<Self>,
        body: Body<Q>,
        job: impl FnOnce(&Self, &Q) -> Result<A> + Send + 'static,
    ) -> Handled<Answer<A>> {
        let key = self.cache.key(Q::NAME, &body.bytes);
        if let Some(json) = self.cache.get(key) {
            return Ok(Answer { json, is_cached: true, of: PhantomData });
        }
        let server = self.clone();
        let json = self.queue.run(move || {
            // All of it, so that it is counted until the job ends.
            let body = body;
            let answer = job(&server, &body.request)?;
            let json = serde_json::to_vec(&answer).map_err(Failure::machine)?;
            let json = Bytes::from(json.into_boxed_slice());
            if answer.diagnostics().iter().all(|one| !PASSING_TROUBLES.contains(&one.code)) {
                server.cache.keep(key, json.clone());
            }
            Ok(json)
        });
        Ok(Answer { json: json.await?, is_cached: false, of: PhantomData })
    }
}

impl<T> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        let cache = if self.is_cached { "hit" } else { "miss" };
        ([(header::CONTENT_TYPE, "application/json"), (CACHE_HEADER, cache)], self.json)
            .into_response()
    }
}

impl<T: JsonSchema> Described for Body<T> {
    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        Some(generator.subschema_for::<T>())
    }
}

impl<T: JsonSchema> Described for Answer<T> {
    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        Some(generator.subschema_for::<T>())
    }
}
