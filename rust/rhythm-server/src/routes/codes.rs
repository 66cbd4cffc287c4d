//! The game's side of linking and of signing in.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde_json::{Value, json};

use super::Shared;
use crate::Server;
use crate::failure::Outcome;
use crate::limits::Sender;
use crate::store::{Device, Me, Purpose};

type Created = Outcome<(StatusCode, Json<Value>)>;

pub async fn add_link(State(server): Shared, device: Device) -> Created {
    let code = add_code(&server, &device, Purpose::Link).await?;
    Ok((StatusCode::CREATED, Json(code)))
}

pub async fn link(
    State(server): Shared,
    Extension(sender): Extension<Sender>,
    device: Device,
    Path(code): Path<String>,
) -> Outcome<Json<Me>> {
    server.limits.codes.count(sender)?;
    server.store.link(&device, &code).await?;
    server.store.me(&device).await.map(Json)
}

pub async fn add_sign_in(State(server): Shared, device: Device) -> Created {
    let page = &server.provider()?.page;
    let mut code = add_code(&server, &device, Purpose::SignIn).await?;
    code["url"] = json!(page);
    Ok((StatusCode::CREATED, Json(code)))
}

pub async fn has_signed_in(
    State(server): Shared,
    device: Device,
    Path(code): Path<String>,
) -> Outcome<Json<Value>> {
    let done = server.store.has_signed_in(&device, &code).await?;
    Ok(Json(json!({ "done": done })))
}

async fn add_code(server: &Server, device: &Device, purpose: Purpose) -> Outcome<Value> {
    let code = server.store.add_code(device, purpose).await?;
    Ok(json!({ "code": code, "expires_in": purpose.seconds() }))
}
