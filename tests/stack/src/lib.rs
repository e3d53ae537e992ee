//! A small JSON service. One set of attributes on each type reads it from a query or a body, checks
//! it, writes it and describes it in the OpenAPI document.

mod described;
pub mod orders;
pub mod readings;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/stack.md")]
mod page {}

use std::sync::Arc;

use aide::axum::ApiRouter;
use aide::openapi::OpenApi;
use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::{Extension, Router};
use json_core::axum::Json;
use json_core::{Options, Serde};

/// The most bytes in an order, or in one line of readings.
pub const LIMIT: usize = 4096;

/// Every route, and at `/openapi.json` the document that aide has made of them.
pub fn app() -> Router {
    let mut document = OpenApi::default();
    let routes = ApiRouter::new()
        .merge(orders::routes())
        .merge(readings::routes())
        .finish_api_with(&mut document, |api| {
            api.title("Example server").version("1")
        });
    let document = Arc::new(Serde(document));
    routes
        .route("/openapi.json", get(async move || Json(document)))
        .layer(DefaultBodyLimit::max(LIMIT))
        .layer(Extension(Options::new().max_value_bytes(LIMIT)))
}
