//! One route that takes a whole body, and one that takes JSON Lines as they arrive.

use std::io;

use axum::body::Body;
use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use axum::{Extension, Router};
use http_body_util::BodyExt;
use json_core::axum::{Json, JsonRejection};
use json_core::stream::Feed;
use json_core::{Error, JsonMarshal, JsonUnmarshal, Options};

/// The most bytes in an order, or in one line of readings.
pub const LIMIT: usize = 4096;

pub fn app() -> Router {
    let options = Options::new()
        .reject_unknown_members(true)
        .max_value_bytes(LIMIT);
    Router::new()
        .route("/orders", post(order))
        .route("/readings", post(readings))
        .layer(DefaultBodyLimit::max(LIMIT))
        .layer(Extension(options))
}

#[derive(JsonUnmarshal)]
#[json(required)]
struct Order {
    customer: String,
    counts: Vec<u16>,
}

#[derive(JsonMarshal)]
struct Receipt {
    customer: String,
    items: u64,
}

async fn order(Json(Order { customer, counts }): Json<Order>) -> Json<Receipt> {
    let items = counts.into_iter().map(u64::from).sum();
    Json(Receipt { customer, items })
}

#[derive(JsonUnmarshal)]
#[json(required)]
struct Reading {
    celsius: f64,
}

#[derive(Default, JsonMarshal)]
struct Summary {
    count: u64,
    warmest: Option<f64>,
}

/// A raw `Body` has no limit. It may be of any length, since only one line is held at a time.
async fn readings(
    Extension(options): Extension<Options>,
    mut body: Body,
) -> Result<Json<Summary>, JsonRejection> {
    let mut feed = Feed::lines(&options);
    let mut summary = Summary::default();
    while !feed.is_done() {
        match body.frame().await {
            Some(frame) => {
                let frame = frame.map_err(|cause| Error::from(io::Error::other(cause)))?;
                feed.push(frame.into_data().unwrap_or_default())?;
            }
            None => feed.finish(),
        }
        while let Some(Reading { celsius }) = feed.next_value().transpose()? {
            summary.count += 1;
            summary.warmest = Some(summary.warmest.map_or(celsius, |most| most.max(celsius)));
        }
    }
    Ok(Json(summary))
}
