//! A tool built on rmcp, and its client, joined by a pipe in memory.

use std::time::Duration;

use json_core::{AsSerde, JsonMarshal, JsonSchema, JsonUnmarshal};
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::CallToolRequestParams;
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use serde_json::json;

use crate::schema::judge::validator;

#[derive(JsonUnmarshal, JsonSchema)]
#[json(rename_all = "camelCase", impl_serde)]
struct Plan {
    /// How long one lap takes.
    #[json(format = "units")]
    lap_time: Duration,
    #[json(range = 1..=100)]
    laps: u8,
}

#[derive(JsonMarshal, JsonSchema)]
struct Total {
    #[json(format = "iso8601")]
    time: Duration,
}

#[derive(Clone)]
struct Coach;

#[tool_router]
impl Coach {
    #[tool(description = "Adds up the laps.")]
    fn total(&self, Parameters(plan): Parameters<Plan>) -> Json<AsSerde<Total>> {
        let time = plan.lap_time * plan.laps.into();
        Json(AsSerde(Total { time }))
    }
}

#[tool_handler]
impl ServerHandler for Coach {}

#[tokio::test]
async fn a_tool_lists_its_schema_and_answers_a_call() {
    let (server_end, client_end) = tokio::io::duplex(4096);
    let (server, client) = tokio::join!(Coach.serve(server_end), ().serve(client_end));
    let (_server, client) = (server.unwrap(), client.unwrap());

    let tool = client.list_all_tools().await.unwrap().remove(0);
    let input = json!(tool.input_schema);
    crate::schema::published::assert_is_portable(&input);
    assert_eq!(input["required"], json!(["lapTime", "laps"]));
    assert_eq!(
        input["properties"]["lapTime"]["description"],
        "How long one lap takes."
    );

    let call = async |arguments: &serde_json::Value| {
        let request = CallToolRequestParams::new("total")
            .with_arguments(arguments.as_object().unwrap().clone());
        client
            .call_tool(request)
            .await
            .ok()
            .and_then(|result| result.structured_content)
    };
    let (good, bad) = (
        json!({"lapTime": "1m30s", "laps": 3}),
        json!({"lapTime": "1m30s", "laps": 0}),
    );
    assert!(validator(&input).is_valid(&good) && !validator(&input).is_valid(&bad));
    let answer = call(&good).await.unwrap();
    assert_eq!(answer, json!({"time": "PT4M30S"}));
    assert!(validator(&json!(tool.output_schema)).is_valid(&answer));
    assert_eq!(call(&bad).await, None);
    client.cancel().await.unwrap();
}
