//! Which request goes where. `openapi.json` describes them all.

mod boards;
mod codes;
mod export;
mod guard;
mod pages;
mod players;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, delete, get, post, put};
use axum::{Json, Router, middleware};
use serde_json::{Value, json};

use crate::Server;
use crate::failure::{Failure, Outcome};
use crate::store::Device;

const HEALTH: &str = "/health";

type Shared = State<Arc<Server>>;

fn routes() -> Vec<(&'static str, MethodRouter<Arc<Server>>)> {
    let me = get(players::me).patch(players::rename);
    vec![
        (HEALTH, get(health)),
        ("/v1/players", post(players::add)),
        ("/v1/profile", put(players::merge_profile)),
        ("/v1/me", me.delete(players::delete)),
        ("/v1/me/export", get(export::export)),
        ("/v1/me/token", delete(players::sign_out)),
        ("/v1/boards/{name}", get(boards::page)),
        ("/v1/boards/{name}/plays", post(boards::add_play)),
        ("/v1/plays/{id}", get(boards::replay)),
        ("/v1/links", post(codes::add_link)),
        ("/v1/links/{code}", post(codes::link)),
        ("/v1/sign-ins", post(codes::add_sign_in)),
        ("/v1/sign-ins/{code}", get(codes::has_signed_in)),
        ("/sign-in", get(pages::ask).post(pages::depart)),
        ("/sign-in/done", get(pages::come_back)),
    ]
}

/// Every path that the server answers.
pub fn paths() -> impl Iterator<Item = &'static str> {
    routes().into_iter().map(|(path, _)| path)
}

pub fn router(server: &Arc<Server>) -> Router {
    let add = |router: Router<_>, (path, methods)| router.route(path, methods);
    (routes().into_iter().fold(Router::new(), add))
        .layer(DefaultBodyLimit::max(guard::MOST_BYTES))
        .layer(middleware::from_fn_with_state(server.clone(), guard::guard))
        .with_state(server.clone())
}

async fn health(State(server): Shared) -> Outcome<Json<Value>> {
    server.store.check_health().await?;
    Ok(Json(json!({ "status": "ok" })))
}

fn json_file(file: Vec<u8>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], file)
}

impl FromRequestParts<Arc<Server>> for Device {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> Outcome<Self> {
        let line = request.headers.get(header::AUTHORIZATION);
        match line.and_then(|line| line.to_str().ok()?.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                server.store.device(token.trim()).await
            }
            _ => Err(Failure::new(
                StatusCode::UNAUTHORIZED,
                "no token: send the header \"Authorization: Bearer TOKEN\"",
            )),
        }
    }
}
