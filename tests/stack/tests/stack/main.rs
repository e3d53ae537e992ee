//! Types with `impl_serde`, and no wrapper, in the crates of a whole service.

mod forecast;
mod frameworks;
mod orders;
mod sockets;

use std::net::Ipv4Addr;

use axum::Router;
use tokio::net::TcpListener;

/// Serves `app` on a loopback port of the test's own, and gives a client and the root's URL.
async fn serve(app: Router) -> (reqwest::Client, String) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let root = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, app).into_future());
    (reqwest::Client::builder().no_proxy().build().unwrap(), root)
}
