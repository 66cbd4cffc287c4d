//! Requests that are refused, each with its cause.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::client::Client;
use crate::site::{Site, play};

crate::tests![
    each_refusal_names_its_cause,
    a_body_past_the_limit_is_refused,
    each_address_has_its_limits_of_rate,
];

const LIMIT: usize = 8 << 20;

fn each_refusal_names_its_cause(site: Site) {
    let server = site.start();
    let ada = server.new_player();
    server.submit(play(1, 0)).refused(401, "no token");
    (server.with_token("made-up").submit(play(1, 0))).refused(401, "no player's");
    for (path, status, cause) in [
        ("/v2", 404, "no such route"),
        ("/v1/players", 405, "method"),
        ("/v1/boards/..%2Fboards%2Fsong", 404, "no board"),
        ("/v1/boards/a%0AFORGED%00", 404, "no board"),
        ("/v1/boards/a%00?table=1", 404, "no table"),
        ("/v1/boards/%FF", 400, "UTF-8"),
        ("/v1/boards/song?from=0", 400, "from 1"),
        ("/v1/boards/song?from=x%0AFORGED", 400, "from"),
        ("/v1/boards/song?count=1001", 400, "from 1 to 1000"),
        ("/v1/boards/song?around=me", 400, "not an id"),
        ("/v1/boards/song?around=1&from=1", 400, "not both"),
        ("/v1/plays/x", 404, "no play"),
    ] {
        ada.get(path).refused(status, cause);
    }
    ada.post("/v1/sign-ins").refused(404, "no sign-in provider");
    let deep = "[".repeat(100_000);
    for body in [
        "",
        "{",
        "[]",
        "null",
        &deep,
        r#"{"version":1,"a\nFORGED":0}"#,
    ] {
        ada.submit(body).expect(422);
        ada.send("PUT", "/v1/profile", body).expect(422);
        ada.send("PATCH", "/v1/me", body).expect(422);
    }
    (ada.send("PUT", "/v1/profile", json!({"version": 99}))).refused(422, "newer");
    assert!(!site.log().contains("\nFORGED"));
}

/// The first line of the answer to a request that is never finished.
fn status_after(server: &Client, rest: &str) -> String {
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    write!(stream, "PUT /v1/profile HTTP/1.1\r\nHost: x\r\n{rest}").unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

fn a_body_past_the_limit_is_refused(site: Site) {
    let server = site.start();
    let ada = server.new_player();
    let file = play(1, 0).to_string();
    let padded = |bytes: usize| file.clone() + &" ".repeat(bytes - file.len());
    ada.submit(padded(LIMIT + 1)).refused(413, "8388608 bytes");
    ada.submit(padded(LIMIT)).ok();
    let promised = status_after(&server, "Content-Length: 9000000000\r\n\r\n");
    assert!(promised.contains("413"), "{promised}");
    let chunk = padded(LIMIT + 1);
    let chunked = format!(
        "Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{chunk}",
        LIMIT + 1
    );
    assert!(status_after(&server, &chunked).contains("413"));

    let half = |name: &str| {
        let choice = json!({"time": 0, "value": "x".repeat(LIMIT / 2)});
        let profile = json!({"version": 1, "choices": {name: choice}});
        ada.send("PUT", "/v1/profile", profile)
    };
    half("first").ok();
    half("second").refused(413, "merged profile");
    assert_eq!(ada.sync("still"), ["still"]);
}

fn each_address_has_its_limits_of_rate(site: Site) {
    let flags = ["--players-per-hour=2", "--codes-per-hour=1"];
    let server = site.start_with(|command| _ = command.args(flags));
    let (ada, bo) = (server.new_player(), server.new_player());
    let pretender = server.with("x-forwarded-for", "192.0.2.1");
    let refused = pretender.post("/v1/players");
    refused.refused(429, "too many new players");
    assert!((1700..=1800).contains(&refused.header("retry-after").parse::<i32>().unwrap()));
    bo.link("BCDF-GHJK").expect(404);
    bo.link(&ada.link_code()).refused(429, "tries at a code");

    let flags = ["--behind-proxy", "--requests-per-minute=1"];
    let server = site.start_with(|command| _ = command.args(flags));
    for (forwarded, status) in [
        ("192.0.2.1", 200),
        ("192.0.2.9, 192.0.2.1", 429),
        ("::ffff:192.0.2.1", 429),
        ("192.0.2.2", 200),
        ("2001:db8::1", 200),
        ("2001:db8::2", 429),
    ] {
        let client = server.with("x-forwarded-for", forwarded);
        assert_eq!(client.get("/v1/boards/song").status, status, "{forwarded}");
        client.get("/health").ok();
    }
}
