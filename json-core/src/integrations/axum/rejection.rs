//! Tells a client what was wrong with its request, as RFC 9457 describes.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::iter::repeat;

use axum_core::response::{IntoResponse, Response};
use http::StatusCode;

use crate::error::{Category, Error, ErrorKind, Errors};
use crate::json;
use crate::pointer::Pointer;
use crate::value::Value;

/// Once the listed pointers and reasons take this many bytes, no more are listed. Otherwise one long
/// name above many mistakes would make the response a hundred times the size of the request.
const MOST_LISTED_BYTES: usize = 1 << 16;

const UNREAD: &str = "the request's body could not be read";

/// Why a request's body was refused.
///
/// | Status | Cause |
/// |---|---|
/// | 415 | the `Content-Type` is missing or not JSON |
/// | 413 | the body passes axum's limit or `max_value_bytes` |
/// | 400 | the body is not JSON, passes another limit, or could not be received |
/// | 422 | the JSON does not fit the type |
/// | 500 | writing JSON failed, or the server's own types or registered functions are at fault |
///
/// The response is an `application/problem+json` object (RFC 9457) with `type`, `title`, `status`
/// and `detail`. A fault in the JSON adds the `pointer` (RFC 6901) and `offset` of the first
/// mistake, and `errors`, which has the `code`, `detail`, `pointer` and `offset` of each. A `code` is
/// the [`ErrorKind`] in snake case. Each missing member has an entry, with the pointer that it would
/// have. If there are more than are listed, `truncated` is `true`.
///
/// The client sees each error's [`reason`](Error::reason), but never a hint, the text of an I/O
/// error, or the cause of a 500. The first [`Error`] and the [`Errors`] are among the response's
/// extensions, for a layer to log.
///
/// A handler that reads JSON itself can return its errors in the same form, with `?`.
#[derive(Clone, Debug)]
pub struct JsonRejection {
    status: StatusCode,
    detail: String,
    errors: Option<Errors>,
}

impl JsonRejection {
    fn new(status: StatusCode, detail: &str, errors: Option<Errors>) -> Self {
        Self {
            status,
            detail: detail.into(),
            errors,
        }
    }

    pub(super) fn wrong_media_type(expected: &str) -> Self {
        let detail = format!("expected a request with `Content-Type: {expected}`");
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, &detail, None)
    }

    pub(super) fn unread(status: StatusCode) -> Self {
        let detail = match status {
            StatusCode::PAYLOAD_TOO_LARGE => "the request's body is too large",
            _ => UNREAD,
        };
        Self::new(status, detail, None)
    }

    /// Status 500, with no detail. It is for JSON that did not come from the client, such as a file
    /// of the server's own: `unmarshal_read(file).map_err(JsonRejection::internal)?`.
    pub fn internal(error: impl Into<Errors>) -> Self {
        let detail = "the server failed to read or write JSON";
        let status = StatusCode::INTERNAL_SERVER_ERROR;
        Self::new(status, detail, Some(error.into()))
    }

    /// The status of the response.
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// The first error, if the body was received and decoding it failed.
    pub fn error(&self) -> Option<&Error> {
        self.errors()?.first()
    }

    /// Every error, if the body was received and decoding it failed.
    pub fn errors(&self) -> Option<&Errors> {
        self.errors.as_ref()
    }
}

fn is_servers_fault(error: &Error) -> bool {
    use ErrorKind::{Declined, NotOneValue, Unsupported};
    error.is_in_output() || matches!(error.kind(), Unsupported | NotOneValue | Declined)
}

/// What the client may be told.
fn reason(error: &Error) -> &str {
    match error.kind() {
        ErrorKind::Io => UNREAD,
        _ => error.reason(),
    }
}

impl From<Error> for JsonRejection {
    fn from(error: Error) -> Self {
        Errors::from(error).into()
    }
}

/// The first error decides the status.
impl From<Errors> for JsonRejection {
    fn from(errors: Errors) -> Self {
        let first = &errors[0];
        let status = match (first.kind(), first.category()) {
            _ if is_servers_fault(first) => return Self::internal(errors),
            (ErrorKind::TooLarge, _) => StatusCode::PAYLOAD_TOO_LARGE,
            (_, Category::Semantic) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::BAD_REQUEST,
        };
        let mut detail = String::new();
        // Writing to a `String` cannot fail.
        let _ = first.show(reason(first), &mut detail);
        Self::new(status, &detail, Some(errors))
    }
}

/// The kind in snake case, as in `wrong_kind`.
fn code(kind: ErrorKind) -> String {
    let mut code = String::new();
    for letter in format!("{kind:?}").chars() {
        if letter.is_ascii_uppercase() && !code.is_empty() {
            code.push('_');
        }
        code.push(letter.to_ascii_lowercase());
    }
    code
}

/// The detail and the pointer of each entry for this error, so that a form can mark its fields.
fn entries(error: &Error) -> impl Iterator<Item = (String, Pointer)> {
    let missing = error.missing_members();
    let whole = (missing.is_empty()).then(|| (reason(error).into(), error.pointer().clone()));
    whole.into_iter().chain(missing.iter().map(|name| {
        let mut pointer = error.pointer().clone();
        pointer.push(name);
        let alone = Error::missing(alloc::vec![name.clone()]);
        (alone.reason().into(), pointer)
    }))
}

fn add_errors(problem: &mut Value, errors: &Errors) {
    problem["pointer"] = errors[0].pointer().as_str().into();
    problem["offset"] = errors[0].offset().into();
    let (mut listed, mut bytes) = (Vec::new(), 0);
    let shown = errors.iter().filter(|error| !is_servers_fault(error));
    for (error, (detail, pointer)) in shown.flat_map(|error| repeat(error).zip(entries(error))) {
        if bytes > MOST_LISTED_BYTES {
            problem["truncated"] = true.into();
            break;
        }
        bytes += detail.len() + pointer.as_str().len();
        listed.push(json!({
            "code": code(error.kind()),
            "detail": detail,
            "pointer": pointer.as_str(),
            "offset": error.offset(),
        }));
    }
    if errors.is_truncated() {
        problem["truncated"] = true.into();
    }
    problem["errors"] = listed.into();
}

impl IntoResponse for JsonRejection {
    fn into_response(self) -> Response {
        let mut problem = json!({
            "type": "about:blank",
            "title": self.status.canonical_reason(),
            "status": self.status.as_u16(),
            "detail": self.detail,
        });
        if let Some(errors) = self.errors().filter(|_| self.status.is_client_error()) {
            add_errors(&mut problem, errors);
        }
        let body = problem.to_string().into_bytes();
        let mut response = super::respond(self.status, "application/problem+json", body);
        if let Some(errors) = self.errors {
            response.extensions_mut().insert(errors[0].clone());
            response.extensions_mut().insert(errors);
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
        self.error().map(|error| error as _)
    }
}
