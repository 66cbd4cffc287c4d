//! A game's side of the talk. Every answer is held to the OpenAPI file.

use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use crate::openapi;

#[derive(Clone)]
pub struct Client {
    pub url: String,
    headers: Vec<(&'static str, String)>,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(self.text.trim_start_matches('\u{feff}')).unwrap_or_default()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.expect(200)
    }

    #[track_caller]
    pub fn refused(&self, status: u16, cause: &str) {
        let error = &self.expect(status)["error"];
        assert!(text(error).contains(cause), "{error}");
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(60)));
        Self {
            url: url.into(),
            headers: Vec::new(),
            agent: config.build().into(),
        }
    }

    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.into()));
        client
    }

    /// The same device at another server.
    pub fn at(&self, server: &Self) -> Self {
        let headers = self.headers.clone();
        Self {
            headers,
            ..server.clone()
        }
    }

    pub fn try_send(&self, method: &str, path: &str, body: &str) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let request = request.uri(format!("{}{path}", self.url));
        let response = match body.is_empty() {
            true => self.agent.run(request.body(())?),
            false => self.agent.run(request.body(body)?),
        };
        let (head, mut body) = response?.into_parts();
        let answer = Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: body.read_to_string()?,
        };
        openapi::check(method, path, &answer);
        Ok(answer)
    }

    pub fn send(&self, method: &str, path: &str, body: impl ToString) -> Answer {
        self.try_send(method, path, &body.to_string()).unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str) -> Answer {
        self.send("POST", path, "")
    }

    pub fn new_player(&self) -> Self {
        let player = self.post("/v1/players").expect(201);
        self.with_token(text(&player["token"]))
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    pub fn me(&self) -> Value {
        self.get("/v1/me").ok()
    }

    pub fn id(&self) -> String {
        text(&self.me()["id"]).into()
    }

    pub fn rename(&self, name: &str) -> Answer {
        self.send("PATCH", "/v1/me", json!({ "name": name }))
    }

    pub fn submit(&self, replay: impl ToString) -> Answer {
        self.send("POST", "/v1/boards/song/plays", replay)
    }

    /// One field of each entry on a page of the board `song`.
    pub fn column(&self, query: &str, field: &str) -> Value {
        let page = self.get(&format!("/v1/boards/song{query}")).ok();
        let entries = page["entries"].as_array().unwrap();
        entries.iter().map(|entry| entry[field].clone()).collect()
    }

    /// Sends a profile with one play from the run called `run`, and gives the runs now known.
    pub fn sync(&self, run: &str) -> Vec<String> {
        let profile = json!({"version": 1, "totals": {"lanes": {"plays": {run: 1}}}});
        let merged = self.send("PUT", "/v1/profile", profile).ok();
        let runs = merged["totals"]["lanes"]["plays"].as_object().unwrap();
        runs.keys().cloned().collect()
    }

    pub fn link_code(&self) -> String {
        text(&self.post("/v1/links").expect(201)["code"]).into()
    }

    pub fn link(&self, code: &str) -> Answer {
        self.post(&format!("/v1/links/{code}"))
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Does `work` for each item at once, and gives the results in order.
pub fn at_once<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let work = &work;
        let spawn = |item| scope.spawn(move || work(item));
        let threads: Vec<_> = items.into_iter().map(spawn).collect();
        threads.into_iter().map(|it| it.join().unwrap()).collect()
    })
}
