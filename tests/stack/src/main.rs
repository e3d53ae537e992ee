//! Serves the example on loopback: `cargo run -p stack [PORT]`.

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
        "GET /openapi.json for the routes at http://{}",
        listener.local_addr()?
    );
    Ok(axum::serve(listener, stack::app()).await?)
}
