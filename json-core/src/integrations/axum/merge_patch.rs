//! The body of a PATCH request.

use axum_core::extract::{FromRequest, Request};
use bytes::Bytes;

use super::{JsonRejection, body, options, subtype};
use crate::error::Errors;
use crate::options::Options;
use crate::patch::merge_into_clone;
use crate::typed::traits::JsonUnmarshalOwned;

/// A JSON Merge Patch (RFC 7396) from a request, to apply once the handler has found its target.
///
/// It wants a `Content-Type` of `application/merge-patch+json` or `application/json`, and has the
/// body limit and the options of [`Json`](super::Json). So `null` clears an `Option`, restores a
/// `default` or removes a map's entry, and is refused where it would invent a zero.
///
/// ```
/// use json_core::axum::{JsonRejection, MergePatch};
///
/// #[derive(Clone, json_core::JsonUnmarshal)]
/// struct Account {
///     quota: u32,
/// }
///
/// async fn update(patch: MergePatch) -> Result<String, JsonRejection> {
///     let mut account = Account { quota: 10 };
///     patch.apply(&mut account)?;
///     Ok(format!("the quota is {}", account.quota))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MergePatch {
    body: Bytes,
    options: Options,
}

impl MergePatch {
    /// Applies the patch as [`merge_typed`](crate::patch::merge_typed) does, wholly or not at all.
    ///
    /// # Errors
    ///
    /// The rejection lists every mistake, and `target` is as it was.
    pub fn apply<T: JsonUnmarshalOwned + Clone>(
        &self,
        target: &mut T,
    ) -> Result<(), JsonRejection> {
        let most = self.options.get_max_errors().max(1);
        merge_into_clone(&self.body, target, &self.options, most)
            .map_err(|first| Errors::unpack(first, most).into())
    }
}

impl<S: Send + Sync> FromRequest<S> for MergePatch {
    type Rejection = JsonRejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, JsonRejection> {
        if !subtype(&request).is_some_and(|it| it == b"merge-patch+json" || it == b"json") {
            return Err(JsonRejection::wrong_media_type(
                "application/merge-patch+json",
            ));
        }
        let options = options(&request);
        let body = body(request).await?;
        // What is not JSON is refused before the handler runs, whatever its target.
        options.validate(&body)?;
        Ok(Self { body, options })
    }
}
