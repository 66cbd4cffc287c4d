//! Why a request was not carried out.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rhythm_core::Invalid;
use serde_json::json;

/// A cause may quote what was sent, which may be megabytes long.
const LONGEST_CAUSE: usize = 500;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    pub status: StatusCode,
    pub cause: String,
    retry_after: Option<u64>,
}

impl Failure {
    pub fn new(status: StatusCode, cause: impl AsRef<str>) -> Self {
        Self {
            status,
            cause: cause.as_ref().chars().take(LONGEST_CAUSE).collect(),
            retry_after: None,
        }
    }

    pub fn not_found(cause: impl AsRef<str>) -> Self {
        Self::new(StatusCode::NOT_FOUND, cause)
    }

    pub fn conflict(cause: &str) -> Self {
        Self::new(StatusCode::CONFLICT, cause)
    }

    pub fn refused(cause: impl AsRef<str>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn too_many(what: &str, wait: Duration) -> Self {
        let seconds = wait.as_secs() + 1;
        let cause = format!("too many {what}: try again in {seconds} s");
        Self {
            retry_after: Some(seconds),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, cause)
        }
    }

    /// A fault of the server's own. Its details are for the log alone.
    pub fn internal(error: impl std::fmt::Display) -> Self {
        tracing::error!(error = ?error.to_string(), "failed");
        let cause = "the server failed, and its log says why";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    /// Gives `body` this failure's status and headers, and leaves its cause for the log.
    pub fn with_body(self, body: impl IntoResponse) -> Response {
        let mut response = (self.status, body).into_response();
        let headers = response.headers_mut();
        if let Some(seconds) = self.retry_after {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(self);
        response
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let body = Json(json!({ "error": self.cause }));
        self.with_body(body)
    }
}

impl From<Invalid> for Failure {
    fn from(error: Invalid) -> Self {
        Self::refused(error.0)
    }
}

macro_rules! internal_faults {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::internal(error)
            }
        }
    )*};
}

internal_faults!(
    getrandom::Error,
    sqlx::Error,
    std::io::Error,
    tokio::sync::AcquireError,
    tokio::task::JoinError
);
