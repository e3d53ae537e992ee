//! Tells a client what was wrong with its request, as RFC 9457 describes.

use alloc::string::{String, ToString};
use core::fmt;

use axum_core::response::{IntoResponse, Response};
use http::StatusCode;

use crate::error::{Category, Error, ErrorKind};
use crate::json;

/// Why a request's body was refused.
///
/// | Status | Cause |
/// |---|---|
/// | 415 | the `Content-Type` is missing or not JSON |
/// | 413 | the body passes axum's limit or `max_value_bytes` |
/// | 400 | the body is not JSON, passes another limit, or could not be received |
/// | 422 | the JSON does not fit the type |
/// | 500 | the server's own types or registered functions are at fault, whatever the input |
///
/// The response is an `application/problem+json` object (RFC 9457) with `type`, `title`, `status`
/// and `detail`. A fault in the JSON adds `pointer` (RFC 6901) and `offset`. Any [`Error`] is also
/// among the response's extensions.
///
/// A handler that reads JSON itself can return its errors in the same form, with `?`.
#[derive(Clone, Debug)]
pub struct JsonRejection {
    status: StatusCode,
    detail: String,
    error: Option<Error>,
}

impl JsonRejection {
    pub(super) fn new(status: StatusCode, detail: String) -> Self {
        Self {
            status,
            detail,
            error: None,
        }
    }

    pub(super) fn not_json() -> Self {
        let detail = "expected a request with `Content-Type: application/json`";
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail.into())
    }

    pub(super) fn internal(error: Error) -> Self {
        Self {
            status: StatusCode::INTERNAL_SERVER_ERROR,
            detail: "the server failed to read or write JSON".into(),
            error: Some(error),
        }
    }

    /// The status of the response.
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// The error, if the body was received and decoding it failed.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl From<Error> for JsonRejection {
    fn from(error: Error) -> Self {
        let status = match (error.kind(), error.category()) {
            (ErrorKind::Unsupported | ErrorKind::NotOneValue | ErrorKind::Declined, _) => {
                return Self::internal(error);
            }
            (ErrorKind::TooLarge, _) => StatusCode::PAYLOAD_TOO_LARGE,
            (_, Category::Semantic) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::BAD_REQUEST,
        };
        Self {
            status,
            detail: error.to_string(),
            error: Some(error),
        }
    }
}

impl IntoResponse for JsonRejection {
    fn into_response(self) -> Response {
        let mut problem = json!({
            "type": "about:blank",
            "title": self.status.canonical_reason(),
            "status": self.status.as_u16(),
            "detail": self.detail,
        });
        if let Some(error) = self
            .error
            .as_ref()
            .filter(|_| self.status.is_client_error())
        {
            problem["pointer"] = error.pointer().as_str().into();
            problem["offset"] = error.offset().into();
        }
        let body = problem.to_string().into_bytes();
        let mut response = super::respond(self.status, "application/problem+json", body);
        if let Some(error) = self.error {
            response.extensions_mut().insert(error);
        }
        response
    }
}

impl fmt::Display for JsonRejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl core::error::Error for JsonRejection {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        self.error.as_ref().map(|error| error as _)
    }
}
