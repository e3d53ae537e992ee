//! Requests that no client library would send, over a loopback socket that each test opens for itself.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::time::Duration;

use axum::Router;
use json_core::{Value, json};
use stack::{LIMIT, app};

const JSON: &str = "Content-Type: application/json\r\n";

struct Reply {
    status: u16,
    head: String,
    body: Value,
}

/// Serves `app` for as long as `client` takes to write a request and read the reply.
fn exchange(app: Router, client: impl FnOnce(&mut TcpStream) + Send + 'static) -> Reply {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let reply = runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .await
            .unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(axum::serve(listener, app).into_future());
        let talk = move || {
            let mut socket = TcpStream::connect(address).unwrap();
            socket
                .set_read_timeout(Some(Duration::from_secs(60)))
                .unwrap();
            client(&mut socket);
            let mut reply = Vec::new();
            // A server that refuses a request early may reset the connection after its reply.
            let _ = socket.read_to_end(&mut reply);
            let _ = socket.shutdown(Shutdown::Both);
            String::from_utf8(reply).unwrap()
        };
        tokio::task::spawn_blocking(talk).await.unwrap()
    });
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    Reply {
        status: head[9..12].parse().unwrap(),
        head: head.into(),
        body: body.parse().unwrap(),
    }
}

fn head(path: &str, headers: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n")
}

fn send(app: Router, path: &str, headers: &str, body: &str) -> Reply {
    let request = head(
        path,
        &format!("{headers}Content-Length: {}\r\n", body.len()),
    ) + body;
    exchange(app, move |socket| {
        socket.write_all(request.as_bytes()).unwrap()
    })
}

/// Sends `body` in chunks of 7 bytes, and the last chunk only if it `ends`.
fn stream(body: String, ends: bool) -> Reply {
    exchange(app(), move |socket| {
        let mut request = head("/readings", "Transfer-Encoding: chunked\r\n").into_bytes();
        for chunk in body.as_bytes().chunks(7) {
            request.extend([format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
        }
        if ends {
            request.extend(b"0\r\n\r\n");
        }
        socket.write_all(&request).unwrap();
    })
}

#[test]
fn a_good_request_gets_json() {
    for media_type in [
        "application/json",
        "Application/JSON ; charset=utf-8",
        "application/ld+json",
    ] {
        let header = format!("Content-Type: {media_type}\r\n");
        let reply = send(app(), "/orders", &header, r#"{"customer":"Ada","items":3}"#);
        assert_eq!((reply.status, &reply.body["items"]), (200, &json!(3)));
        assert!(reply.head.contains("content-type: application/json\r\n"));
    }
}

#[test]
fn a_bad_request_gets_a_problem() {
    let padded = format!("{{}}{}", " ".repeat(LIMIT));
    let cases = [
        ("", "{}", 415, None),
        ("Content-Type: text/json\r\n", "{}", 415, None),
        ("Content-Type: application/jsonl\r\n", "{}", 415, None),
        (JSON, &padded, 413, None),
        (JSON, "", 400, Some("")),
        (JSON, r#"{"items":}"#, 400, Some("/items")),
        (JSON, r#"{"items":1,"items":1}"#, 400, Some("/items")),
        (JSON, r#"{"items":-1}"#, 422, Some("/items")),
        (JSON, r#"{"items":1}"#, 422, Some("")),
        (JSON, r#"{"coupon":1}"#, 422, Some("/coupon")),
    ];
    for (header, body, status, pointer) in cases {
        let reply = send(app(), "/orders", header, body);
        assert_eq!(
            (reply.status, reply.body["pointer"].as_str()),
            (status, pointer),
            "{body}"
        );
        assert_eq!(reply.body["status"], status);
        assert!(reply.body["title"].is_string() && reply.body["detail"].is_string());
        assert!(
            reply
                .head
                .contains("content-type: application/problem+json\r\n")
        );
    }
}

#[test]
fn json_lines_may_be_longer_than_the_limit() {
    let lines = Vec::from_iter((0..1000).map(|n| format!(r#"{{"celsius":{n}.5}}"#)));
    assert_eq!(
        stream(lines.join("\n"), true).body,
        json!({"count": 1000, "warmest": 999.5})
    );
    assert_eq!(
        stream(String::new(), true).body,
        json!({"count": 0, "warmest": null})
    );
}

#[test]
fn a_bad_line_is_refused_before_the_body_ends() {
    let reply = stream("{\"celsius\":1}\n{\"celsius\":\"hot\"}\n".into(), false);
    assert_eq!(
        (reply.status, &reply.body["pointer"], &reply.body["offset"]),
        (422, &json!("/celsius"), &json!(25))
    );
    assert_eq!(stream("1".repeat(2 * LIMIT), false).status, 413);
}
