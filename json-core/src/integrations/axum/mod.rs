//! Extractors and a response for axum 0.8.
//!
//! ```
//! use json_core::axum::Json;
//! use json_core::{JsonMarshal, JsonUnmarshal};
//!
//! #[derive(JsonMarshal, JsonUnmarshal)]
//! struct User {
//!     #[json(len = 1..=64)]
//!     name: String,
//! }
//!
//! async fn create(Json(user): Json<User>) -> Json<User> {
//!     Json(user)
//! }
//! ```

#[cfg(feature = "patch")]
mod merge_patch;
mod rejection;

use alloc::vec::Vec;

use axum_core::extract::{FromRequest, OptionalFromRequest, Request};
use axum_core::response::{IntoResponse, Response};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, StatusCode};
#[cfg(feature = "patch")]
pub use merge_patch::MergePatch;
pub use rejection::JsonRejection;

use crate::options::Options;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};

const JSON: &str = "application/json";

/// A request or response body of JSON.
///
/// As an extractor it wants a `Content-Type` of `application/json` or `application/*+json`, and keeps
/// to axum's `DefaultBodyLimit`. It reads with `reject_missing_members` and `reject_null`, onto which
/// it joins any [`Options`] among the request's extensions. It fails with a [`JsonRejection`] that
/// lists every mistake. An `Option<Json<T>>` is `None` for a request with neither a `Content-Type`
/// nor a body.
///
/// As a response it is written with the default options, since axum does not show it the request;
/// [`into_response_with`](Self::into_response_with) takes others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Json<T>(pub T);

wrapper!(Json<T>);

impl<T: JsonMarshal> Json<T> {
    /// The response, written with these options.
    ///
    /// A value that cannot be written gives status 500. The client is not told why; the
    /// [`Error`](crate::Error) is among the response's extensions, for a layer to log.
    pub fn into_response_with(self, options: &Options) -> Response {
        let mut body = Vec::new();
        match options.marshal_append(&mut body, &self.0) {
            Ok(()) => respond(StatusCode::OK, JSON, body),
            Err(error) => JsonRejection::internal(error).into_response(),
        }
    }
}

impl<T: JsonMarshal> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        self.into_response_with(&Options::new())
    }
}

fn respond(status: StatusCode, media_type: &'static str, body: Vec<u8>) -> Response {
    let headers = [(CONTENT_TYPE, HeaderValue::from_static(media_type))];
    (status, headers, body).into_response()
}

impl<T: JsonUnmarshalOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = JsonRejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, JsonRejection> {
        if !subtype(&request).is_some_and(|it| it == b"json" || it.ends_with(b"+json")) {
            return Err(JsonRejection::wrong_media_type(JSON));
        }
        let options = options(&request);
        Ok(Self(options.unmarshal_all(&body(request).await?)?))
    }
}

impl<T: JsonUnmarshalOwned, S: Send + Sync> OptionalFromRequest<S> for Json<T> {
    type Rejection = JsonRejection;

    async fn from_request(request: Request, state: &S) -> Result<Option<Self>, JsonRejection> {
        if request.headers().contains_key(CONTENT_TYPE) {
            return <Self as FromRequest<S>>::from_request(request, state)
                .await
                .map(Some);
        }
        match body(request).await?.is_empty() {
            true => Ok(None),
            false => Err(JsonRejection::wrong_media_type(JSON)),
        }
    }
}

/// The extractor of `Bytes` applies the body limit.
async fn body(request: Request) -> Result<Bytes, JsonRejection> {
    let body = <Bytes as FromRequest<()>>::from_request(request, &()).await;
    body.map_err(|unread| JsonRejection::unread(unread.status()))
}

/// axum's own `Json` refuses a missing member and a stray `null`, and its users count on that.
fn options(request: &Request) -> Options {
    let strict = Options::new()
        .reject_missing_members(true)
        .reject_null(true);
    match request.extensions().get::<Options>() {
        Some(own) => strict.join(own),
        None => strict,
    }
}

/// What follows `application/` in the `Content-Type`, in lower case. Parameters are ignored, as
/// RFC 8259 defines none.
fn subtype(request: &Request) -> Option<Vec<u8>> {
    let content_type = request.headers().get(CONTENT_TYPE)?.as_bytes();
    let essence = content_type.split(|&byte| byte == b';').next()?;
    let essence = essence.trim_ascii().to_ascii_lowercase();
    let is_token = |byte: &u8| byte.is_ascii_alphanumeric() || b"!#$&-^_.+".contains(byte);
    let subtype = essence.strip_prefix(b"application/")?;
    subtype.iter().all(is_token).then(|| subtype.into())
}
