//! A query, a body and a merge patch, all held to the constraints of their types.

use std::sync::{Arc, Mutex};

use aide::UseApi;
use aide::axum::ApiRouter;
use aide::axum::routing::{get_with, patch_with};
use axum::extract::{Path, Query, State};
use json_core::axum::Json;
use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal};

use crate::described::{Changes, Input, Output, Refusal};

/// What a customer has asked for.
#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(impl_serde, strict)]
pub struct Order {
    #[json(skip_unmarshal)]
    pub id: usize,
    #[json(len = 1..=64, message = "a name has 1 to 64 characters")]
    pub customer: String,
    #[json(range = ..=1000)]
    pub items: u16,
    #[json(default)]
    pub priority: Priority,
    pub note: Option<String>,
}

/// How soon an order is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(rename_all = "lowercase")]
pub enum Priority {
    #[default]
    Normal,
    Express,
}

/// Which orders to list.
#[derive(Debug, JsonMarshal, JsonUnmarshal, JsonSchema)]
#[json(impl_serde, strict, rename_all = "camelCase")]
pub struct Search {
    pub customer: Option<String>,
    pub has_note: Option<bool>,
    /// The most orders in the answer.
    #[json(range = 1..=100, default = 20)]
    pub size: u8,
}

#[derive(JsonUnmarshal, JsonSchema)]
#[json(impl_serde)]
struct Address {
    id: usize,
}

type Store = Arc<Mutex<Vec<Order>>>;

pub(crate) fn routes() -> ApiRouter {
    ApiRouter::new()
        .api_route(
            "/orders",
            get_with(list, |route| route.id("listOrders"))
                .post_with(create, |route| route.id("createOrder")),
        )
        .api_route(
            "/orders/{id}",
            patch_with(update, |route| route.id("updateOrder")),
        )
        .with_state(Store::default())
}

async fn list(State(store): State<Store>, Query(search): Query<Search>) -> Output<Vec<Order>> {
    let is_wanted = |order: &&Order| {
        (search.customer.as_ref()).is_none_or(|customer| *customer == order.customer)
            && search
                .has_note
                .is_none_or(|has_note| has_note == order.note.is_some())
    };
    let orders = store.lock().unwrap();
    let wanted = orders.iter().filter(is_wanted).take(search.size.into());
    Json(Vec::from_iter(wanted.cloned())).into()
}

async fn create(
    State(store): State<Store>,
    UseApi(Json(mut order), _): Input<Order>,
) -> Result<Output<Order>, Refusal> {
    let mut orders = store.lock().unwrap();
    order.id = orders.len();
    orders.push(order.clone());
    Ok(Json(order).into())
}

async fn update(
    State(store): State<Store>,
    Path(Address { id }): Path<Address>,
    changes: Changes<Order>,
) -> Result<Output<Order>, Refusal> {
    let mut orders = store.lock().unwrap();
    let order = orders.get_mut(id).ok_or(Refusal::NotFound)?;
    changes.apply(order)?;
    Ok(Json(order.clone()).into())
}
