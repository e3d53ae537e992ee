//! One route that takes a whole body, one that takes JSON Lines as they arrive, one that sends an
//! array as it is made, and one that describes them all.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Router};
use futures_util::{StreamExt, TryStreamExt, stream};
use json_core::axum::{Json, JsonRejection};
use json_core::schema::Generator;
use json_core::stream::{ChunkWriter, Chunks};
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, Options, Value, json};

/// The most bytes in an order, or in one line of readings.
pub const LIMIT: usize = 4096;

pub fn app() -> Router {
    let options = Options::new()
        .reject_unknown_members(true)
        .max_value_bytes(LIMIT);
    Router::new()
        .route("/orders", post(order))
        .route("/readings", post(readings))
        .route("/forecast/{hours}", get(forecast))
        .route("/openapi.json", get(openapi))
        .layer(DefaultBodyLimit::max(LIMIT))
        .layer(Extension(options))
}

#[derive(JsonUnmarshal, JsonSchema)]
#[json(required)]
struct Order {
    customer: String,
    /// How many of each article.
    counts: Vec<u16>,
}

#[derive(JsonMarshal, JsonSchema)]
struct Receipt {
    customer: String,
    items: u64,
}

async fn order(Json(Order { customer, counts }): Json<Order>) -> Json<Receipt> {
    let items = counts.into_iter().map(u64::from).sum();
    Json(Receipt { customer, items })
}

#[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(required)]
struct Reading {
    celsius: f64,
}

#[derive(Default, JsonMarshal, JsonSchema)]
struct Summary {
    count: u64,
    warmest: Option<f64>,
}

/// A raw `Body` has no limit. It may be of any length, since only one line is held at a time.
async fn readings(
    Extension(options): Extension<Options>,
    body: Body,
) -> Result<Json<Summary>, JsonRejection> {
    let mut readings = Chunks::lines(body.into_data_stream(), &options);
    let mut summary = Summary::default();
    while let Some(Reading { celsius }) = readings.try_next().await? {
        summary.count += 1;
        summary.warmest = Some(summary.warmest.map_or(celsius, |most| most.max(celsius)));
    }
    Ok(Json(summary))
}

/// Sends a reading for each hour. The next chunk is made only when the client has room for it.
async fn forecast(Path(hours): Path<u32>) -> impl IntoResponse {
    let readings = stream::iter(0..hours).map(|hour| {
        let celsius = f64::from(hour % 24) + 0.5;
        Ok::<_, Infallible>(Reading { celsius })
    });
    let body = Body::from_stream(ChunkWriter::array(readings, &Options::new()));
    ([(CONTENT_TYPE, "application/json")], body)
}

/// The OpenAPI 3.1 document. Its schemas are made under the options that the routes read with.
async fn openapi(Extension(options): Extension<Options>) -> Result<Json<Value>, JsonRejection> {
    let mut types = Generator::new(&options).definitions_at("#/components/schemas/");
    let body = |media_type: &str, schema: Value| json!({"required": true, "content": {media_type: {"schema": schema}}});
    let responses = |description: &str, schema: Value| {
        json!({
            "200": {"description": description, "content": {"application/json": {"schema": schema}}},
            "4XX": {"description": "What is wrong with the request."},
        })
    };
    let paths = json!({
        "/orders": {"post": {
            "requestBody": body("application/json", types.add_unmarshal::<Order>()?),
            "responses": responses("The receipt.", types.add_marshal::<Receipt>()?),
        }},
        "/readings": {"post": {
            "description": "The schema of the body is that of each line.",
            "requestBody": body("application/jsonl", types.add_unmarshal::<Reading>()?),
            "responses": responses("A summary of the lines.", types.add_marshal::<Summary>()?),
        }},
        "/forecast/{hours}": {"get": {
            "parameters": [{"name": "hours", "in": "path", "required": true, "schema": types.add_marshal::<u32>()?}],
            "responses": responses("A reading for each hour.", types.add_marshal::<Vec<Reading>>()?),
        }},
    });
    Ok(Json(json!({
        "openapi": "3.1.0",
        "info": {"title": "Example server", "version": "1"},
        "paths": paths,
        "components": {"schemas": types.definitions()},
    })))
}
