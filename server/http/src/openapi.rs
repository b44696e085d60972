//! Makes the router and the OpenAPI description from one list of handlers, so that the schemas
//! are those of the types that the handlers take and give.

use crate::{refusal::Handled, server::Server};
use axum::{
    Json, Router,
    extract::{Path, State, rejection::PathRejection},
    handler::Handler,
    http::Method,
    routing::{MethodFilter, on},
};
use ptx_explorer_protocol::api::ApiError;
use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use std::sync::Arc;

/// A handler's argument or result.
pub trait Described {
    /// Of the body that it stands for, if any.
    fn schema(_: &mut SchemaGenerator) -> Option<Schema> {
        None
    }
}

impl<T> Described for State<T> {}
impl<T> Described for std::result::Result<Path<T>, PathRejection> {}

impl<T: JsonSchema> Described for Json<T> {
    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        Some(generator.subschema_for::<T>())
    }
}

impl<T: Described> Described for Handled<T> {
    fn schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        T::schema(generator)
    }
}

/// A handler, whose last argument is its body if it has one.
pub trait Signature<Arguments> {
    fn schemas(generator: &mut SchemaGenerator) -> [Option<Schema>; 2];
}

macro_rules! signature {
    ($($argument:ident)*) => {
        impl<F, R, $($argument,)* Last: Described> Signature<($($argument,)* Last,)> for F
        where
            F: FnOnce($($argument,)* Last) -> R,
            R: Future<Output: Described>,
        {
            fn schemas(generator: &mut SchemaGenerator) -> [Option<Schema>; 2] {
                [Last::schema(generator), R::Output::schema(generator)]
            }
        }
    };
}

signature!();
signature!(A);
signature!(A B);

/// The routes so far, and their description.
pub struct Api {
    router: Router<Arc<Server>>,
    paths: Value,
    generator: SchemaGenerator,
}

fn content(schema: Option<Schema>) -> Value {
    json!({"application/json": {"schema": schema}})
}

impl Api {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { router: Router::new(), paths: json!({}), generator: settings.into_generator() }
    }

    /// `route` is such as `GET /api/links/{id}`.
    pub fn add<H, T: 'static, Arguments>(mut self, route: &str, handler: H, summary: &str) -> Self
    where
        H: Handler<T, Arc<Server>> + Signature<Arguments>,
    {
        let (method, path) = route.split_once(' ').unwrap_or_default();
        let [request, answer] = H::schemas(&mut self.generator);
        let refusal = Some(self.generator.subschema_for::<ApiError>());
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameters = names.map(
            |name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}),
        );
        let operation = &mut self.paths[path][method.to_lowercase()];
        *operation = json!({
            "summary": summary,
            "parameters": parameters.collect::<Vec<_>>(),
            "responses": {
                "200": {"description": "Done.", "content": content(answer)},
                "default": {
                    "description": "Refused. 429 and 503 come with `Retry-After`.",
                    "content": content(refusal),
                },
            },
        });
        if request.is_some() {
            operation["requestBody"] = json!({"required": true, "content": content(request)});
        }
        let filter = if method == Method::POST { MethodFilter::POST } else { MethodFilter::GET };
        Self { router: self.router.route(path, on(filter, handler)), ..self }
    }

    pub fn finish(mut self) -> (Router<Arc<Server>>, Value) {
        let description = json!({
            "openapi": "3.1.0",
            "info": {"title": "PTX Explorer", "version": env!("CARGO_PKG_VERSION")},
            "servers": [{"url": ".."}],
            "paths": self.paths,
            "components": {
                "schemas": self.generator.take_definitions(true),
                "securitySchemes": {"gpuToken": {"type": "http", "scheme": "bearer"}},
            },
            "security": [{}, {"gpuToken": []}],
        });
        (self.router, description)
    }
}
