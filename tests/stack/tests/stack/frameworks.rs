//! What each crate does with a value that breaks a constraint. docs/stack.md has the good values.

use actix_web::{App, test as actix, web};
use axum::extract::{Form, Path};
use axum::routing::{get, post};
use figment::Figment;
use figment::providers::{Format, Serialized, Toml};
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, json};
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::CallToolRequestParams;
use rmcp::{ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use sqlx::{Connection, SqliteConnection, types};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(impl_serde, strict, rename_all = "camelCase")]
struct Pool {
    #[json(range = 1..=100)]
    max_size: u8,
    ratio: f64,
    name: Option<String>,
}

const fn pool(max_size: u8) -> Pool {
    Pool {
        max_size,
        ratio: 2.0,
        name: None,
    }
}

#[track_caller]
fn assert_names_the_member(error: impl ToString) {
    let error = error.to_string();
    assert!(
        error.contains("expected a number from 1 to 100 (at /maxSize)"),
        "{error}"
    );
}

#[test]
fn figment_checks_the_merged_layers() {
    let layers = |file| Figment::from(Serialized::defaults(pool(4))).merge(Toml::string(file));
    assert_eq!(layers("maxSize = 8").extract::<Pool>().unwrap(), pool(8));
    assert_names_the_member(layers("maxSize = 0").extract::<Pool>().unwrap_err());
}

#[tokio::test]
async fn axum_takes_a_form_and_a_path() {
    #[derive(JsonUnmarshal)]
    #[json(impl_serde)]
    struct Id(#[json(range = 1..)] u32);

    let app = axum::Router::new()
        .route("/", post(async |Form(pool): Form<Pool>| axum::Json(pool)))
        .route("/{id}", get(async |Path(Id(id))| id.to_string()));
    let (client, root) = crate::serve(app).await;
    let send = async |size| client.post(&root).form(&pool(size)).send().await.unwrap();
    assert_eq!(send(8).await.json::<Pool>().await.unwrap(), pool(8));
    assert_names_the_member(send(0).await.text().await.unwrap());
    let fetch = async |id| client.get(format!("{root}/{id}")).send().await.unwrap();
    assert_eq!(fetch(7).await.text().await.unwrap(), "7");
    assert_eq!(fetch(0).await.status(), 400);
}

#[test]
fn actix_refuses_a_bad_body() {
    actix_web::rt::System::new().block_on(async {
        let echo = async |pool: web::Json<Pool>| pool;
        let app = actix::init_service(App::new().route("/", web::post().to(echo))).await;
        let request = |size| actix::TestRequest::post().set_json(pool(size)).to_request();
        let echoed: Pool = actix::call_and_read_body_json(&app, request(8)).await;
        assert_eq!(echoed, pool(8));
        let refusal = actix::call_service(&app, request(0)).await;
        assert_eq!(refusal.status(), 400);
        assert_names_the_member(String::from_utf8_lossy(&actix::read_body(refusal).await));
    });
}

#[tokio::test]
async fn sqlx_stores_the_types_own_json() {
    let mut db = SqliteConnection::connect("sqlite::memory:").await.unwrap();
    let select = |size| sqlx::query_as("SELECT ?1, ?1 ->> 'maxSize'").bind(types::Json(pool(size)));
    let (types::Json(read), size): (types::Json<Pool>, u8) =
        select(8).fetch_one(&mut db).await.unwrap();
    assert_eq!((read, size), (pool(8), 8));
    assert_names_the_member(select(0).fetch_one(&mut db).await.unwrap_err());
}

#[derive(Clone)]
struct Pools;

#[tool_router]
impl Pools {
    #[tool(description = "Doubles a pool.")]
    fn grow(&self, Parameters(old): Parameters<Pool>) -> Json<Pool> {
        Json(pool(old.max_size * 2))
    }
}

#[tool_handler]
impl ServerHandler for Pools {}

#[tokio::test]
async fn rmcp_lists_and_calls_a_tool() {
    let (server_end, client_end) = tokio::io::duplex(4096);
    let (server, client) = tokio::join!(Pools.serve(server_end), ().serve(client_end));
    let (_server, client) = (server.unwrap(), client.unwrap());
    let tool = client.list_all_tools().await.unwrap().remove(0);
    assert_eq!(tool.input_schema["properties"]["maxSize"]["maximum"], 100);

    let call = async |size: u8| {
        let arguments =
            rmcp::model::object(json!({"maxSize": size, "ratio": 1}).try_into().unwrap());
        let request = CallToolRequestParams::new("grow").with_arguments(arguments);
        client.call_tool(request).await
    };
    let grown = call(4).await.unwrap().into_typed::<Pool>();
    assert_eq!(grown.unwrap(), pool(8));
    assert_names_the_member(format!("{:?}", call(0).await));
    client.cancel().await.unwrap();
}
