//! One route that takes JSON Lines as they arrive, and one that sends an array as it is made.

use std::convert::Infallible;

use aide::UseApi;
use aide::axum::ApiRouter;
use aide::axum::routing::{get_with, post_with};
use axum::Extension;
use axum::body::Body;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use json_core::axum::Json;
use json_core::stream::{ChunkWriter, Chunks};
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, Options};

use crate::described::{Output, Refusal};

/// The temperature at one time.
#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(impl_serde, strict)]
pub struct Reading {
    pub celsius: f64,
}

/// What the readings come to.
#[derive(Default, JsonMarshal, JsonSchema)]
#[json(impl_serde)]
struct Summary {
    count: u64,
    warmest: Option<f64>,
}

#[derive(JsonUnmarshal, JsonSchema)]
#[json(impl_serde)]
struct Period {
    hours: u32,
}

pub(crate) fn routes() -> ApiRouter {
    let lines = "The body is JSON Lines, with a `Reading` on each.";
    ApiRouter::new()
        .api_route(
            "/readings",
            post_with(summarize, |route| route.id("summarize").description(lines)),
        )
        .api_route(
            "/forecast/{hours}",
            get_with(forecast, |route| route.id("forecast")),
        )
}

/// A raw `Body` has no limit. It may be of any length, since only one line is held at a time.
async fn summarize(
    Extension(options): Extension<Options>,
    body: Body,
) -> Result<Output<Summary>, Refusal> {
    let mut readings = Chunks::lines(body.into_data_stream(), &options);
    let mut summary = Summary::default();
    while let Some(Reading { celsius }) = readings.try_next().await? {
        summary.count += 1;
        summary.warmest = Some(summary.warmest.map_or(celsius, |most| most.max(celsius)));
    }
    Ok(Json(summary).into())
}

/// Sends a reading for each hour. The next chunk is made only when the client has room for it.
async fn forecast(
    Path(Period { hours }): Path<Period>,
) -> UseApi<Response, axum::Json<Vec<Reading>>> {
    let readings = stream::iter(0..hours).map(|hour| {
        let celsius = f64::from(hour % 24) + 0.5;
        Ok::<_, Infallible>(Reading { celsius })
    });
    let body = Body::from_stream(ChunkWriter::array(readings, &Options::new()));
    ([(CONTENT_TYPE, "application/json")], body)
        .into_response()
        .into()
}
