//! An array from the example server, through hyper's client, on a loopback port of the test's own.

#[path = "../../examples/server/routes.rs"]
mod routes;

use std::net::Ipv4Addr;

use axum::body::Body;
use futures_util::{Stream, StreamExt, TryStreamExt};
use http_body_util::BodyExt;
use hyper::Request;
use hyper_util::rt::TokioIo;
use json_core::stream::Chunks;
use json_core::{JsonUnmarshal, Options, Result};
use tokio::net::{TcpListener, TcpStream};

use crate::block_on;

#[derive(JsonUnmarshal)]
#[json(required)]
struct Reading {
    celsius: f64,
}

async fn forecast(hours: u32) -> impl Stream<Item = Result<f64>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, routes::app()).into_future());

    let socket = TokioIo::new(TcpStream::connect(address).await.unwrap());
    let (mut client, connection) = hyper::client::conn::http1::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    let request = Request::get(format!("/forecast/{hours}")).header("host", "localhost");
    let response = client.send_request(request.body(Body::empty()).unwrap());
    let response = response.await.unwrap();
    assert_eq!(response.status(), 200);

    // The array is far longer than this limit on one element.
    let options = Options::new().max_value_bytes(100);
    Chunks::<_, Reading>::elements(response.into_body().into_data_stream(), "", &options)
        .map_ok(|reading| reading.celsius)
}

fn expected(hours: u32) -> Vec<f64> {
    Vec::from_iter((0..hours).map(|hour| f64::from(hour % 24) + 0.5))
}

#[test]
fn a_whole_array_arrives() {
    for hours in [0, 1, 20_000] {
        let readings = block_on(async { forecast(hours).await.try_collect::<Vec<_>>().await });
        assert_eq!(readings.unwrap(), expected(hours));
    }
}

#[test]
fn elements_arrive_long_before_the_body_ends() {
    let first = async { forecast(u32::MAX).await.take(5000).try_collect().await };
    let readings: Result<Vec<_>> = block_on(first);
    assert_eq!(readings.unwrap(), expected(5000));
}
