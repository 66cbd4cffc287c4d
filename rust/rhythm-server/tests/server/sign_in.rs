//! Signing in at a real provider.

use serde_json::json;
use xtask::Provider;

use crate::client::{Answer, Client, text};
use crate::site::{Server, Site, play};

crate::tests![
    two_devices_that_sign_in_become_one_player,
    a_code_must_be_typed_in_the_browser_that_signs_in,
];

fn start(site: &Site, provider: &Provider, flags: &[&str]) -> Server {
    site.start_with(|command| provider.introduce_to(command.args(flags)))
}

/// Its URL and its code.
fn begin(device: &Client) -> (String, String) {
    let begun = device.post("/v1/sign-ins").expect(201);
    (text(&begun["url"]).into(), text(&begun["code"]).into())
}

fn sign_in(device: &Client, login: &str) -> anyhow::Result<()> {
    let (url, code) = begin(device);
    Provider::sign_in(&url, &code, login)
}

fn poll(device: &Client, code: &str) -> Answer {
    device.get(&format!("/v1/sign-ins/{code}"))
}

fn two_devices_that_sign_in_become_one_player(site: Site) {
    let provider = Provider::start().unwrap();
    let server = start(&site, &provider, &[]);
    // The game talks to one copy, and the browser to another.
    let copy = start(&site, &provider, &["--public-url", &server.url]);
    let (desk, phone) = (server.new_player(), copy.new_player());
    for (device, run, hits) in [(&desk, "desk", 1), (&phone, "phone", 2)] {
        device.sync(run);
        device.submit(play(hits, 0)).ok();
        let (url, code) = begin(device);
        assert_eq!(url, format!("{}/sign-in", server.url));
        assert_eq!(poll(device, &code).ok()["done"], false);
        poll(&server.new_player(), &code).expect(404);
        Provider::sign_in(&url, &code.to_lowercase().replace('-', " "), "ada").unwrap();
        assert_eq!(poll(device, &code).ok()["done"], true);
        assert_eq!(device.me()["signed_in"], true);
    }
    assert_eq!(phone.me(), desk.me());
    assert_eq!(desk.sync("desk"), ["desk", "phone"]);
    assert_eq!(server.column("", "score"), json!([600]));
    assert_eq!(desk.get("/v1/me/export").ok()["identity"]["subject"], "ada");

    let bo = server.new_player();
    sign_in(&bo, "bo").unwrap();
    let error = sign_in(&bo, "ada").unwrap_err().to_string();
    assert!(error.contains("another account"), "{error}");
    bo.link(&desk.link_code()).refused(409, "another account");
    assert_ne!(bo.id(), desk.id());

    // The account outlives its devices, and a link carries its identity along.
    let tablet = server.new_player();
    desk.link(&tablet.link_code()).ok();
    for device in [desk, phone, tablet] {
        device.send("DELETE", "/v1/me/token", "").expect(204);
    }
    let new = server.new_player();
    sign_in(&new, "ada").unwrap();
    assert_eq!(new.sync("desk"), ["desk", "phone"]);
}

fn a_code_must_be_typed_in_the_browser_that_signs_in(site: Site) {
    let provider = Provider::start().unwrap();
    let server = start(&site, &provider, &["--codes-per-hour=6"]);
    let device = server.new_player();
    let (_, code) = begin(&device);
    let page = server.get("/sign-in");
    let cookie = page.header("set-cookie").split(';').next().unwrap();
    let browser = server.with("cookie", cookie);
    let send = |browser: &Client, code: &str| {
        let form = format!("code={code}&{}", cookie.trim_start_matches("rhythm_"));
        let browser = browser.with("content-type", "application/x-www-form-urlencoded");
        browser.send("POST", "/sign-in", form)
    };
    send(&server, &code).expect(403);
    send(&server.with("cookie", "rhythm_browser=abc"), &code).expect(403);
    send(&browser, &device.link_code()).expect(404);
    device.link(&code).expect(404);

    let departure = send(&browser, &code);
    let provider_url = departure.header("location");
    let error = Provider::sign_in(provider_url, "", "bo").unwrap_err();
    assert!(error.to_string().contains("allows cookies"), "{error}");
    let state = provider_url.split('&').find(|it| it.starts_with("state="));
    let back = format!("/sign-in/done?{}", state.unwrap());
    let other = server.with("cookie", "rhythm_browser=abc");
    other.get(&format!("{back}&code=x")).expect(404);
    (browser.get(&format!("{back}&error=access_denied"))).expect(403);
    browser.get(&format!("{back}&code=made-up")).expect(502);
    assert_eq!(poll(&device, &code).ok()["done"], false);

    site.sql("UPDATE codes SET expires = expires - 600");
    poll(&device, &code).refused(404, "expired");
    send(&browser, &code).expect(404);
    let (_, code) = begin(&device);
    drop(provider);
    send(&browser, &code).expect(502);
    send(&browser, "%3Cscript%3E").expect(502);
    send(&browser, &code).expect(429);
    assert_eq!(device.me()["signed_in"], false);
}
