//! An extractor and a response for axum 0.8.
//!
//! ```
//! use json_core::axum::Json;
//! use json_core::{JsonMarshal, JsonUnmarshal};
//!
//! #[derive(JsonMarshal, JsonUnmarshal)]
//! struct User {
//!     #[json(required)]
//!     name: String,
//! }
//!
//! async fn create(Json(user): Json<User>) -> Json<User> {
//!     Json(user)
//! }
//! ```

mod rejection;

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use axum_core::extract::{FromRequest, OptionalFromRequest, Request};
use axum_core::response::{IntoResponse, Response};
use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, StatusCode};
pub use rejection::JsonRejection;

use crate::options::Options;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};

/// A request or response body of JSON.
///
/// As an extractor it wants a `Content-Type` of `application/json` or `application/*+json`, keeps
/// to axum's `DefaultBodyLimit`, and reads with the [`Options`] among the request's extensions, if
/// there are any. It fails with a [`JsonRejection`] that lists every mistake.
/// An `Option<Json<T>>` is `None` for a request
/// with neither a `Content-Type` nor a body.
///
/// As a response it is written with the default options, since axum does not show it the request;
/// [`into_response_with`](Self::into_response_with) takes others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Json<T>(pub T);

impl<T: JsonMarshal> Json<T> {
    /// The response, written with these options.
    ///
    /// A value that cannot be written gives status 500. The client is not told why; the
    /// [`Error`](crate::Error) is among the response's extensions, for a layer to log.
    pub fn into_response_with(self, options: &Options) -> Response {
        let mut body = Vec::new();
        match options.marshal_append(&mut body, &self.0) {
            Ok(()) => respond(StatusCode::OK, "application/json", body),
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
    (
        status,
        [(CONTENT_TYPE, HeaderValue::from_static(media_type))],
        body,
    )
        .into_response()
}

impl<T: JsonUnmarshalOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = JsonRejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, JsonRejection> {
        if !request.headers().get(CONTENT_TYPE).is_some_and(is_json) {
            return Err(JsonRejection::not_json());
        }
        let options = request
            .extensions()
            .get::<Options>()
            .cloned()
            .unwrap_or_default();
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
            false => Err(JsonRejection::not_json()),
        }
    }
}

/// The extractor of `Bytes` applies the body limit.
async fn body(request: Request) -> Result<Bytes, JsonRejection> {
    let body = <Bytes as FromRequest<()>>::from_request(request, &()).await;
    body.map_err(|unread| JsonRejection::unread(unread.status()))
}

/// Parameters are ignored, as RFC 8259 defines none.
fn is_json(content_type: &HeaderValue) -> bool {
    let essence = content_type.as_bytes().split(|&byte| byte == b';').next();
    let essence = essence
        .unwrap_or_default()
        .trim_ascii()
        .to_ascii_lowercase();
    let is_token = |byte: &u8| byte.is_ascii_alphanumeric() || b"!#$&-^_.+".contains(byte);
    essence
        .strip_prefix(b"application/")
        .is_some_and(|subtype| {
            subtype == b"json" || (subtype.ends_with(b"+json") && subtype.iter().all(is_token))
        })
}

impl<T> From<T> for Json<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Json<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
