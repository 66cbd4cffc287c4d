//! The browser's side of signing in: type the code, visit the provider, come back.
//!
//! Whoever holds the code's device gains the account. So the code must be typed on this page, and
//! in the browser that then signs in. A cookie ties the three steps together: no other site can
//! send the form, and a link to the provider is of no use in another browser.

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use serde::Deserialize;

use super::Shared;
use crate::Server;
use crate::failure::{Failure, Outcome};
use crate::limits::Sender;
use crate::provider::Provider;
use crate::secrets::{hash, new_token};

const PAGE: &str = include_str!("pages/page.html");
const ASK: &str = include_str!("pages/ask.html");
const DONE: &str = "<h1>You are signed in</h1><p>You can close this page and go back to the game.";
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
const COOKIE: &str = "rhythm_browser=";

pub async fn ask(State(server): Shared, headers: HeaderMap) -> Response {
    form(&server, &headers, None)
}

#[derive(Deserialize)]
pub struct Typed {
    code: String,
    browser: String,
}

pub async fn depart(
    State(server): Shared,
    Extension(sender): Extension<Sender>,
    headers: HeaderMap,
    Form(typed): Form<Typed>,
) -> Response {
    let departing = async {
        let browser = browser(&headers).filter(|it| *it == typed.browser);
        let browser = browser.ok_or_else(no_cookie)?;
        server.limits.codes.count(sender)?;
        let to = consult(&server, |provider| provider.depart()).await?;
        let visit_hash = hash(format!("{browser} {}", to.state));
        (server.store.begin_visit(&typed.code, &visit_hash, to.visit)).await?;
        Ok(Redirect::to(&to.url).into_response())
    };
    (departing.await).unwrap_or_else(|failure| form(&server, &headers, Some(failure)))
}

#[derive(Deserialize)]
pub struct Answer {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

pub async fn come_back(
    State(server): Shared,
    headers: HeaderMap,
    Query(answer): Query<Answer>,
) -> Response {
    let signing_in = async {
        let browser = browser(&headers).ok_or_else(no_cookie)?;
        let visit_hash = hash(format!("{browser} {}", answer.state));
        let (code_hash, visit) = server.store.visit(&visit_hash).await?;
        let declined = || Failure::new(StatusCode::FORBIDDEN, "the sign-in was not completed");
        let grant = answer.code.ok_or_else(declined)?;
        let identity = consult(&server, |provider| provider.identify(grant, visit)).await?;
        server.store.sign_in(&code_hash, identity).await?;
        Ok(page(DONE))
    };
    (signing_in.await).unwrap_or_else(|failure| form(&server, &headers, Some(failure)))
}

async fn consult<T: Send + 'static>(
    server: &Server,
    question: impl FnOnce(&Provider) -> anyhow::Result<T> + Send + 'static,
) -> Outcome<T> {
    let provider = server.provider()?.clone();
    let answer = tokio::task::spawn_blocking(move || question(&provider)).await?;
    answer.map_err(|error| {
        tracing::error!(error = ?format!("{error:#}"), "the provider failed");
        let cause = "the sign-in service gave no good answer: try again in a while";
        Failure::new(StatusCode::BAD_GATEWAY, cause)
    })
}

fn browser(headers: &HeaderMap) -> Option<&str> {
    let lines = headers.get_all(header::COOKIE).iter();
    let mut cookies = lines.flat_map(|line| line.as_bytes().split(|it| *it == b';'));
    let value = cookies.find_map(|it| it.trim_ascii().strip_prefix(COOKIE.as_bytes()))?;
    let is_ours = !value.is_empty() && value.iter().all(u8::is_ascii_hexdigit);
    str::from_utf8(value).ok().filter(|_| is_ours)
}

fn no_cookie() -> Failure {
    let cause = "type the code on this page, in a browser that allows cookies";
    Failure::new(StatusCode::FORBIDDEN, cause)
}

/// The page that asks for the code, with what went wrong the last time.
fn form(server: &Server, headers: &HeaderMap, failure: Option<Failure>) -> Response {
    let asking = || -> Outcome<Response> {
        let url = &server.provider()?.page;
        let browser = browser(headers).map_or_else(new_token, |it| Ok(it.into()))?;
        let secure = if url.starts_with("https:") {
            "; Secure"
        } else {
            ""
        };
        let cookie = format!("{COOKIE}{browser}; Path=/; HttpOnly; SameSite=Lax{secure}");
        let form = ASK
            .replace("{url}", &escaped(url))
            .replace("{browser}", &browser)
            .replace(
                "{problem}",
                &failure.as_ref().map(alert).unwrap_or_default(),
            );
        Ok(([(header::SET_COOKIE, cookie)], page(&form)).into_response())
    };
    match (asking(), failure) {
        (Ok(form), None) => form,
        (Ok(form), Some(failure)) => failure.with_body(form),
        (Err(failure), _) => {
            let told = page(&format!("<h1>Sign in</h1>{}", alert(&failure)));
            failure.with_body(told)
        }
    }
}

fn alert(failure: &Failure) -> String {
    let mut sentence = escaped(&failure.cause);
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    format!("<p role=\"alert\">{sentence}.</p>")
}

fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('"', "&quot;")
}

fn page(content: &str) -> Response {
    let html = Html(PAGE.replace("{content}", content));
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], html).into_response()
}
