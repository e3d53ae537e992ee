//! The example server, over a loopback socket that each test opens for itself.

#[path = "../../examples/server/routes.rs"]
mod routes;

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::time::Duration;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::post;
use json_core::axum::Json;
use json_core::{Error, ErrorKind, Options, Value, json};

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
    exchange(routes::app(), move |socket| {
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
        let reply = send(
            routes::app(),
            "/orders",
            &header,
            r#"{"customer":"Ada","counts":[1,2]}"#,
        );
        assert_eq!(
            (reply.status, reply.body),
            (200, json!({"customer": "Ada", "items": 3}))
        );
        assert!(reply.head.contains("content-type: application/json\r\n"));
    }
}

#[test]
fn a_bad_request_gets_a_problem() {
    let padded = format!("{{}}{}", " ".repeat(routes::LIMIT));
    let cases = [
        ("", "{}", 415, None),
        ("Content-Type: text/json\r\n", "{}", 415, None),
        ("Content-Type: application/jsonl\r\n", "{}", 415, None),
        (JSON, &padded, 413, None),
        (JSON, "", 400, Some("")),
        (JSON, r#"{"counts":[1,]}"#, 400, Some("/counts/1")),
        (JSON, r#"{"counts":[],"counts":[]}"#, 400, Some("/counts")),
        (JSON, r#"{"counts":[1,-1]}"#, 422, Some("/counts/1")),
        (JSON, r#"{"counts":[]}"#, 422, Some("")),
        (JSON, r#"{"coupon":1}"#, 422, Some("/coupon")),
    ];
    for (header, body, status, pointer) in cases {
        let reply = send(routes::app(), "/orders", header, body);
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
fn an_optional_body_is_absent_or_json() {
    let echo = |body: Option<Json<u8>>| async move { Json(body.map(|body| body.0)) };
    let call = |header, body| send(Router::new().route("/", post(echo)), "/", header, body);
    assert_eq!(call("", "").body, json!(null));
    assert_eq!(call(JSON, "7").body, json!(7));
    assert_eq!(call("", "7").status, 415);
}

#[test]
fn a_value_that_cannot_be_written_is_the_servers_fault() {
    let response = Json([f64::NAN]).into_response();
    assert_eq!(
        response.extensions().get().map(Error::kind),
        Some(ErrorKind::OutOfRange)
    );
    let reply = send(
        Router::new().route("/", post(async || Json([f64::NAN]))),
        "/",
        "",
        "",
    );
    assert_eq!((reply.status, reply.body.get("pointer")), (500, None));
}

#[test]
fn a_response_takes_options() {
    let quoted = async || Json(1).into_response_with(&Options::new().stringify_numbers(true));
    assert_eq!(
        send(Router::new().route("/", post(quoted)), "/", "", "").body,
        "1"
    );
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
    assert_eq!(stream("1".repeat(2 * routes::LIMIT), false).status, 413);
}

#[test]
fn the_openapi_document_has_the_types_under_the_servers_options() {
    let reply = exchange(routes::app(), |socket| {
        let request = head("/openapi.json", "").replace("POST", "GET");
        socket.write_all(request.as_bytes()).unwrap();
    });
    let schemas = &reply.body["components"]["schemas"];
    assert_eq!(
        reply.body["paths"]["/orders"]["post"]["requestBody"]["content"]["application/json"]["schema"],
        json!({"$ref": "#/components/schemas/Order"})
    );
    assert_eq!(schemas["Order"]["additionalProperties"], false);
    assert_eq!(schemas["Summary"]["required"], json!(["count", "warmest"]));
}
