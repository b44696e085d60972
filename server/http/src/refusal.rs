//! A failure as an HTTP response.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ptx_explorer_jobs::failure::{Failure, Kind};

pub struct Refusal(pub Failure);

/// What a handler or an extractor gives.
pub type Handled<T> = Result<T, Refusal>;

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self(failure) = self;
        let status = match failure.kind {
            Kind::Input | Kind::Usage => StatusCode::BAD_REQUEST,
            Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Kind::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Kind::TooOften => StatusCode::TOO_MANY_REQUESTS,
            Kind::TimeOut => StatusCode::UNPROCESSABLE_ENTITY,
            Kind::NeedsToken => StatusCode::UNAUTHORIZED,
            Kind::Forbidden => StatusCode::FORBIDDEN,
            Kind::NotFound => StatusCode::NOT_FOUND,
            Kind::NotInstalled | Kind::NoGpu => StatusCode::CONFLICT,
            Kind::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Kind::Full => StatusCode::INSUFFICIENT_STORAGE,
            Kind::Machine | Kind::Other => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let advice = match failure.kind {
            Kind::Busy | Kind::TooOften => Some([(header::RETRY_AFTER, "1")]),
            Kind::NeedsToken => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            _ => None,
        };
        (status, advice, axum::Extension(failure.clone()), Json(failure.body())).into_response()
    }
}
