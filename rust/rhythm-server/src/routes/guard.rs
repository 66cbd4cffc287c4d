//! What every request passes: the limits of rate and size, the form of errors, and the log.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::Pin;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;

use super::{HEALTH, Shared};
use crate::failure::{Failure, Outcome};

/// The size of the largest body.
pub const MOST_BYTES: usize = 8 << 20;
const BODY_WAIT: Duration = Duration::from_secs(60);
const DISCARD_WAIT: Duration = Duration::from_secs(5);

pub async fn guard(
    State(server): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    // The path itself may hold a code, which is not for the log.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("", MatchedPath::as_str);
    let sender = server.limits.sender(peer, request.headers());
    request.extensions_mut().insert(sender);
    let allowed = match route {
        HEALTH => Ok(()),
        _ => server.limits.requests.count(sender),
    };
    let mut response = match answer(allowed, request, next).await {
        Ok(response) => with_cause(response).await,
        Err(failure) => failure.into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    let nosniff = HeaderValue::from_static("nosniff");
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, nosniff);
    if route != HEALTH {
        let cause = response.extensions().get::<Failure>();
        let cause = cause.map(|failure| tracing::field::debug(&failure.cause));
        let (status, ms) = (response.status().as_u16(), began.elapsed().as_millis());
        tracing::info!(%method, route, status, ms, cause);
    }
    response
}

async fn answer(allowed: Outcome<()>, request: Request, next: Next) -> Outcome<Response> {
    let (head, mut body) = request.into_parts();
    let receiving = async {
        allowed?;
        let late = |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "the body took over a minute");
        timeout(BODY_WAIT, receive(&mut body)).await.map_err(late)?
    };
    match receiving.await {
        // A task of its own runs to its end even if the player hangs up.
        Ok(bytes) => Ok(tokio::spawn(next.run(Request::from_parts(head, bytes.into()))).await?),
        Err(failure) => {
            // Most clients read no answer until they have sent everything.
            let discard = async move { while let Ok(Some(_)) = next_piece(&mut body).await {} };
            tokio::spawn(timeout(DISCARD_WAIT, discard));
            Err(failure)
        }
    }
}

async fn receive(body: &mut Body) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    while body.size_hint().lower().saturating_add(bytes.len() as u64) <= MOST_BYTES as u64 {
        match next_piece(body).await? {
            Some(piece) => bytes.extend_from_slice(&piece),
            None => return Ok(bytes),
        }
    }
    let cause = format!("the body is too large: it may have {MOST_BYTES} bytes");
    Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

async fn next_piece(body: &mut Body) -> Outcome<Option<Bytes>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await;
    let broken = |_| Failure::new(StatusCode::BAD_REQUEST, "the body broke off");
    let frame = frame.transpose().map_err(broken)?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// Gives axum's own refusals the form of ours.
async fn with_cause(response: Response) -> Response {
    let status = response.status();
    if !status.is_client_error() || response.extensions().get::<Failure>().is_some() {
        return response;
    }
    let said = axum::body::to_bytes(response.into_body(), MOST_BYTES).await;
    let said = said.unwrap_or_default();
    let cause = match status {
        StatusCode::NOT_FOUND => "there is no such route".into(),
        StatusCode::METHOD_NOT_ALLOWED => "this route does not take that method".into(),
        _ => String::from_utf8_lossy(&said),
    };
    Failure::new(status, cause).into_response()
}
