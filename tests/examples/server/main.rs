//! A small JSON service on loopback: `cargo run -p tests --example server [PORT]`.

mod routes;

use std::error::Error;
use std::net::Ipv4Addr;

use tokio::net::TcpListener;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let port = std::env::args()
        .nth(1)
        .map_or(Ok(3000), |port| port.parse())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    println!(
        "POST to /orders or /readings, or GET /forecast/HOURS or /openapi.json, at http://{}",
        listener.local_addr()?
    );
    Ok(axum::serve(listener, routes::app()).await?)
}
