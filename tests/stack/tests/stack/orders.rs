//! The example server, called by reqwest with plain `.json()` and `.query()`.

use json_core::{Value, json};
use reqwest::{Client, RequestBuilder};
use stack::orders::{Order, Priority, Search};

fn order(customer: &str, note: Option<&str>) -> Order {
    Order {
        id: 0,
        customer: customer.into(),
        items: 3,
        priority: Priority::Express,
        note: note.map(Into::into),
    }
}

async fn answer(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}

/// The code and the pointer of each entry of a 422.
async fn mistakes(request: RequestBuilder) -> Vec<String> {
    let (status, problem) = answer(request).await;
    assert_eq!(status, 422);
    assert!(!problem.to_string().contains('`'), "{problem}");
    let entries = problem["errors"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    Vec::from_iter(entries.map(|entry| text(&entry["code"]) + " " + &text(&entry["pointer"])))
}

/// The URL of the orders, of which there are three.
async fn shop() -> (Client, String) {
    let (client, root) = crate::serve(stack::app()).await;
    let url = root + "/orders";
    for sent in [
        order("007", Some("gift")),
        order("007", None),
        order("Ada", None),
    ] {
        let response = client.post(&url).json(&sent).send().await.unwrap();
        assert_eq!(response.json::<Order>().await.unwrap(), sent);
    }
    (client, url)
}

#[tokio::test]
async fn a_query_is_typed_and_checked() {
    let (client, url) = shop().await;
    let search = Search {
        customer: Some("007".into()),
        has_note: Some(false),
        size: 5,
    };
    let response = client.get(&url).query(&search).send().await.unwrap();
    assert_eq!(
        response.json::<Vec<Order>>().await.unwrap(),
        [order("007", None)]
    );
    for (query, member) in [
        ("size=0", "size"),
        ("hasNote=1", "hasNote"),
        ("sise=1", "sise"),
    ] {
        let response = client.get(format!("{url}?{query}")).send().await.unwrap();
        assert_eq!(response.status(), 400);
        let text = response.text().await.unwrap();
        assert!(
            text.contains(&format!("/{member}")) && !text.contains("reject_"),
            "{text}"
        );
    }
}

#[tokio::test]
async fn a_bad_body_gets_each_member_named() {
    let (client, url) = shop().await;
    assert_eq!(
        mistakes(
            client
                .post(&url)
                .json(&json!({"priority": "now", "coupon": 1}))
        )
        .await,
        [
            "unknown_variant /priority",
            "unknown_name /coupon",
            "missing_member /customer",
            "missing_member /items"
        ]
    );
    let (_, problem) = answer(client.post(&url).json(&order("", None))).await;
    assert_eq!(
        problem["errors"][0]["detail"],
        "a name has 1 to 64 characters"
    );
}

#[tokio::test]
async fn a_patch_applies_wholly_or_not_at_all() {
    let (client, url) = shop().await;
    let patch = |id: u8, changes: Value| client.patch(format!("{url}/{id}")).json(&changes);
    assert_eq!(
        mistakes(patch(
            0,
            json!({"note": "none", "items": null, "customer": ""})
        ))
        .await,
        ["wrong_kind /items", "constraint /customer"]
    );
    let orders: Vec<Order> = client.get(&url).send().await.unwrap().json().await.unwrap();
    assert_eq!(orders[0], order("007", Some("gift")));

    let changed = answer(patch(2, json!({"items": 4, "priority": null, "id": 9}))).await;
    let expected =
        json!({"id": 2, "customer": "Ada", "items": 4, "priority": "normal", "note": null});
    assert_eq!(changed, (200, expected));
    assert_eq!(patch(3, json!({})).send().await.unwrap().status(), 404);
}

#[tokio::test]
async fn the_document_describes_the_routes() {
    let (client, root) = crate::serve(stack::app()).await;
    let (_, document) = answer(client.get(root + "/openapi.json")).await;
    let (orders, schemas) = (
        &document["paths"]["/orders"],
        &document["components"]["schemas"],
    );
    let body = &orders["post"]["requestBody"]["content"]["application/json"]["schema"];
    assert_eq!(body["$ref"], "#/components/schemas/Order");
    assert_eq!(schemas["Order"]["additionalProperties"], false);
    assert_eq!(schemas["Order"]["properties"]["id"]["readOnly"], true);
    assert_eq!(schemas["Priority"]["enum"], json!(["normal", "express"]));

    let mut parameters = orders["get"]["parameters"].as_array().unwrap().iter();
    let size = parameters
        .find(|parameter| parameter["name"] == "size")
        .unwrap();
    assert_eq!(
        (&size["in"], &size["schema"]["maximum"]),
        (&json!("query"), &json!(100))
    );

    let patch = &document["paths"]["/orders/{id}"]["patch"];
    let changes = &patch["requestBody"]["content"]["application/merge-patch+json"]["schema"];
    assert!(changes["properties"]["items"].is_object() && changes.get("required").is_none());
    assert!(patch["responses"]["4XX"]["content"]["application/problem+json"].is_object());
}
