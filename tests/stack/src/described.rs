//! Tells aide about json-core's extractors and responses. Its `UseApi<T, D>` acts as a `T`, and is
//! described as a `D`.

use std::marker::PhantomData;

use aide::generate::GenContext;
use aide::openapi::{Operation, Response, StatusCode};
use aide::{OperationInput, OperationOutput, UseApi};
use axum::response::IntoResponse;
use json_core::JsonSchema;
use json_core::axum::{Json, JsonRejection, MergePatch};

/// A request's body that holds a `T`.
pub type Input<T> = UseApi<Json<T>, BodyOf<T>>;
/// A request's body that changes a `T`.
pub type Changes<T> = UseApi<MergePatch, PatchOf<T>>;
/// A response's body that holds a `T`.
pub type Output<T> = UseApi<Json<T>, axum::Json<T>>;

/// As axum's `Json`, but for its rejections, which are plain text.
pub struct BodyOf<T>(PhantomData<T>);

impl<T: schemars::JsonSchema> OperationInput for BodyOf<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        axum::Json::<T>::operation_input(context, operation);
    }
}

/// Any of the members of a `T`.
pub struct PatchOf<T>(PhantomData<T>);

impl<T: schemars::JsonSchema> OperationInput for PatchOf<T> {
    fn operation_input(context: &mut GenContext, operation: &mut Operation) {
        axum::Json::<T>::operation_input(context, operation);
        let body = operation.request_body.as_mut();
        let Some(body) = body.and_then(|body| body.as_item_mut()) else {
            return;
        };
        for (_, mut content) in std::mem::take(&mut body.content) {
            if let Some(schema) = &mut content.schema {
                schema.json_schema = context.resolve_schema(&schema.json_schema).clone();
                schema.json_schema.remove("required");
            }
            body.content
                .insert("application/merge-patch+json".into(), content);
        }
    }
}

/// A request that is not carried out.
pub enum Refusal {
    NotFound,
    Json(JsonRejection),
}

impl<E: Into<JsonRejection>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Json(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> axum::response::Response {
        match self {
            Self::NotFound => axum::http::StatusCode::NOT_FOUND.into_response(),
            Self::Json(rejection) => rejection.into_response(),
        }
    }
}

/// What is wrong with the request.
#[derive(JsonSchema)]
#[json(impl_serde)]
#[expect(dead_code, reason = "it only describes what a `JsonRejection` writes")]
struct Problem {
    status: u16,
    detail: String,
    #[json(omitempty)]
    errors: Vec<Mistake>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes what a `JsonRejection` writes")]
struct Mistake {
    /// The kind of mistake, such as `missing_member`.
    code: String,
    detail: String,
    /// The JSON Pointer of the member.
    pointer: String,
}

impl OperationOutput for Refusal {
    type Inner = ();

    fn inferred_responses(
        context: &mut GenContext,
        operation: &mut Operation,
    ) -> Vec<(Option<StatusCode>, Response)> {
        let response = axum::Json::<Problem>::operation_response(context, operation);
        let mut response = response.unwrap_or_default();
        let content = response.content.drain(..);
        response.content =
            (content.map(|(_, body)| ("application/problem+json".into(), body))).collect();
        vec![(Some(StatusCode::Range(4)), response)]
    }
}
