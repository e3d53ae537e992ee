//! What axum's extractor tells a client.

use std::io;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Request};
use axum::response::IntoResponse;
use json_core::axum::{Json, JsonRejection};
use json_core::{
    Error, Errors, Map, Options, RawValue, Value, json, marshal, marshal_write, reformat, stream,
    unmarshal,
};

fn block_on<T>(future: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    runtime.unwrap().block_on(future)
}

fn problem(rejection: impl Into<JsonRejection>) -> Value {
    let response = rejection.into().into_response();
    assert!(
        response.extensions().get::<Error>().is_some()
            && response.extensions().get::<Errors>().is_some()
    );
    unmarshal(&block_on(to_bytes(response.into_body(), usize::MAX)).unwrap()).unwrap()
}

fn post(body: String) -> Value {
    let request = Request::builder().header("content-type", "application/json");
    let request = request.body(Body::from(body)).unwrap();
    problem(block_on(Json::<Map<Vec<u16>>>::from_request(request, &())).unwrap_err())
}

#[test]
fn every_mistake_is_listed_without_its_hint() {
    let expected = json!({
        "type": "about:blank",
        "title": "Unprocessable Entity",
        "status": 422,
        "detail": "expected a number for u16, found a string (at /a/0, line 1, column 7)",
        "pointer": "/a/0",
        "offset": 6,
        "errors": [
            {"code": "wrong_kind", "detail": "expected a number for u16, found a string", "pointer": "/a/0", "offset": 6},
            {"code": "wrong_kind", "detail": "expected an array, found a number", "pointer": "/b", "offset": 15},
        ],
    });
    assert_eq!(post(r#"{"a":["1"],"b":2}"#.into()), expected);
}

#[test]
fn a_response_stays_in_proportion_to_its_request() {
    let listed = |name_len| {
        let problem = post(format!(
            r#"{{"{}":[{}1]}}"#,
            "n".repeat(name_len),
            "true,".repeat(200)
        ));
        assert_eq!(problem["truncated"], true);
        problem["errors"].as_array().unwrap().len()
    };
    assert_eq!((listed(1), listed(100_000)), (100, 1));
}

#[test]
fn a_failure_to_write_is_the_servers() {
    let twice = Options::new()
        .allow_duplicate_names(true)
        .unmarshal::<RawValue>(r#"{"a":1,"a":2}"#);
    let mut lines = stream::Writer::lines(Vec::new(), &Options::new());
    let full = io::Cursor::new(&mut [][..]);
    let mut async_lines = stream::AsyncWriter::lines(full, &Options::new());
    let errors = [
        marshal(&[f64::NAN]).unwrap_err(),
        marshal(&twice.unwrap()).unwrap_err(),
        json_core::to_value(&f32::INFINITY).unwrap_err(),
        marshal_write(&mut [0_u8; 1][..], "too long").unwrap_err(),
        lines.write(&f64::NAN).unwrap_err(),
        block_on(async_lines.write(&1)).unwrap_err(),
    ];
    for error in errors {
        let expected = problem(JsonRejection::internal(Error::custom("asked for")));
        assert_eq!(
            (&expected["status"], expected.as_object().unwrap().len()),
            (&json!(500), 4)
        );
        assert_eq!(problem(error), expected);
    }
}

#[test]
fn a_failure_to_read_is_the_clients_but_keeps_its_text() {
    let problem_of_io = problem(Error::from(io::Error::other("/srv/secret")));
    assert_eq!(problem_of_io["status"], 400);
    assert!(
        !problem_of_io.to_string().contains("secret"),
        "{problem_of_io}"
    );
    for input in ["[1,]", &"[".repeat(2000), r#"{"a":1,"a":2}"#] {
        assert_eq!(problem(reformat(input).unwrap_err())["status"], 400);
    }
}
