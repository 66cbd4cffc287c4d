//! A player's own records.

use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use rhythm_core::Invalid;
use rhythm_core::profile::Profile;
use serde::Deserialize;
use serde_json::{Value, json};

use super::guard::MOST_BYTES;
use super::{Shared, json_file};
use crate::failure::{Failure, Outcome};
use crate::limits::Sender;
use crate::names;
use crate::store::{Device, Me};

pub async fn add(
    State(server): Shared,
    Extension(sender): Extension<Sender>,
) -> Outcome<(StatusCode, Json<Value>)> {
    server.limits.players.count(sender)?;
    let (id, token) = server.store.add_player().await?;
    let player = json!({ "id": id, "token": token });
    Ok((StatusCode::CREATED, Json(player)))
}

pub async fn me(State(server): Shared, device: Device) -> Outcome<Json<Me>> {
    server.store.me(&device).await.map(Json)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a name")]
struct Renaming {
    name: String,
}

pub async fn rename(State(server): Shared, device: Device, body: Bytes) -> Outcome<Json<Me>> {
    let read = move || serde_json::from_slice(&body).map_err(|it| Failure::refused(it.to_string()));
    let Renaming { name } = server.compute(read).await?;
    let name = names::check(&name)?;
    server.store.rename(device.player, Some(name)).await?;
    server.store.me(&device).await.map(Json)
}

pub async fn delete(State(server): Shared, device: Device) -> Outcome<StatusCode> {
    server.store.delete_player(&device).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn sign_out(State(server): Shared, device: Device) -> Outcome<StatusCode> {
    server.store.sign_out(&device).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn merge_profile(
    State(server): Shared,
    device: Device,
    file: Bytes,
) -> Outcome<impl IntoResponse> {
    let read = move || Ok(Profile::from_bytes(&file).map_err(Invalid::from)?);
    let profile = server.compute(read).await?;
    let merged = server.store.merge_profile(&device, profile, MOST_BYTES);
    merged.await.map(json_file)
}
