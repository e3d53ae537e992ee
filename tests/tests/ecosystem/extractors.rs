//! axum's extractors and response, called without a server.

use std::collections::BTreeMap;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use json_core::axum::{Json, JsonRejection, MergePatch};
use json_core::{Error, ErrorKind, JsonUnmarshal, Options, Value, json, unmarshal};

const JSON: &str = "application/json";

#[derive(Clone, Debug, Default, PartialEq, JsonUnmarshal)]
struct Account {
    #[json(len = 1..=4, message = "give a short name")]
    name: String,
    quota: u32,
    #[json(default = 3)]
    retries: u8,
    phone: Option<String>,
    #[json(default, len = ..=2, message = "too many labels")]
    labels: BTreeMap<String, u8>,
}

fn request(media_type: &str, body: &str) -> Request {
    let mut request = Request::builder();
    if !media_type.is_empty() {
        request = request.header("content-type", media_type);
    }
    request.body(Body::from(body.to_owned())).unwrap()
}

async fn extract<T: FromRequest<()>>(request: Request) -> Result<T, T::Rejection> {
    T::from_request(request, &()).await
}

async fn body(response: Response) -> Value {
    unmarshal(&to_bytes(response.into_body(), usize::MAX).await.unwrap()).unwrap()
}

/// The code, pointer and detail of each entry.
async fn entries(rejection: JsonRejection) -> Vec<String> {
    let problem = body(rejection.into_response()).await;
    let line = |entry: &Value| {
        ["code", "pointer", "detail"]
            .map(|name| entry[name].as_str().unwrap())
            .join(" ")
    };
    Vec::from_iter(problem["errors"].as_array().unwrap().iter().map(line))
}

#[tokio::test]
async fn a_missing_member_and_null_are_refused_unless_the_options_say_otherwise() {
    let text = r#"[{}, {"name": "Ada", "quota": null}]"#;
    let rejection = extract::<Json<Vec<Account>>>(request(JSON, text)).await;
    assert_eq!(
        entries(rejection.unwrap_err()).await,
        [
            r#"missing_member /0/name missing member "name""#,
            r#"missing_member /0/quota missing member "quota""#,
            "wrong_kind /1/quota expected a number for u32, found null",
        ]
    );
    let with = |options: Options, text| {
        let mut request = request(JSON, text);
        request.extensions_mut().insert(options);
        extract::<Json<Account>>(request)
    };
    let lenient = Options::new()
        .reject_missing_members(false)
        .reject_null(false);
    for text in [r#"{"name": "Ada"}"#, r#"{"name": "Ada", "quota": null}"#] {
        assert!(with(Options::new().max_depth(9), text).await.is_err());
        assert_eq!(with(lenient.clone(), text).await.unwrap().quota, 0);
    }
}

#[test]
fn a_message_is_the_reason_of_each_way_to_break_a_constraint() {
    let far_too_long = json!({"name": "n".repeat(1000)}).to_string();
    for (text, reason) in [
        (r#"{"name": ""}"#, "give a short name"),
        (&far_too_long, "give a short name"),
        (r#"{"labels": {"a": 1, "b": 2, "c": 3}}"#, "too many labels"),
        (r#"{"name": 1}"#, "expected a string, found a number"),
    ] {
        assert_eq!(unmarshal::<Account>(text).unwrap_err().reason(), reason);
    }
}

#[tokio::test]
async fn a_patch_lists_every_mistake_and_then_changes_nothing() {
    let before: Account =
        unmarshal(r#"{"name":"Ada","quota":5,"retries":9,"phone":"1","labels":{"a":1,"b":2}}"#)
            .unwrap();
    let mut account = before.clone();
    let patch = |text| extract::<MergePatch>(request("application/merge-patch+json", text));

    let bad = patch(r#"{"phone": "2", "quota": null, "labels": {"a": -1}, "name": ""}"#)
        .await
        .unwrap();
    assert_eq!(
        entries(bad.apply(&mut account).unwrap_err()).await,
        [
            "wrong_kind /quota expected a number for u32, found null",
            "out_of_range /labels/a the number is out of range for u8, which goes from 0 to 255",
            "constraint /name give a short name",
        ]
    );
    assert_eq!(account, before);

    let good = patch(r#"{"phone": null, "retries": null, "labels": {"a": null}}"#)
        .await
        .unwrap();
    good.apply(&mut account).unwrap();
    let after = unmarshal(r#"{"name":"Ada","quota":5,"labels":{"b":2}}"#).unwrap();
    assert_eq!(account, after);
}

#[tokio::test]
async fn a_patch_has_one_of_two_media_types() {
    for (media_type, text, status) in [
        (JSON, "{}", None),
        (JSON, "{", Some(400)),
        ("application/json-patch+json", "[]", Some(415)),
        ("", "{}", Some(415)),
    ] {
        let rejection = extract::<MergePatch>(request(media_type, text)).await.err();
        assert_eq!(
            rejection.map(|rejection| rejection.status().as_u16()),
            status
        );
    }
}

#[tokio::test]
async fn an_optional_body_is_absent_or_json() {
    let read = |media_type, text| extract::<Option<Json<u8>>>(request(media_type, text));
    assert_eq!(read("", "").await.unwrap(), None);
    assert_eq!(read(JSON, "7").await.unwrap(), Some(Json(7)));
    assert_eq!(read("", "7").await.unwrap_err().status(), 415);
}

#[tokio::test]
async fn a_value_that_cannot_be_written_is_the_servers_fault() {
    let response = Json([f64::NAN]).into_response();
    let kind = response.extensions().get().map(Error::kind);
    assert_eq!(
        (response.status().as_u16(), kind),
        (500, Some(ErrorKind::OutOfRange))
    );
    assert_eq!(body(response).await.get("pointer"), None);
}

#[tokio::test]
async fn a_response_takes_options() {
    let response = Json(1).into_response_with(&Options::new().stringify_numbers(true));
    assert_eq!(body(response).await, "1");
}
