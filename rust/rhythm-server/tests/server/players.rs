//! A player's own records.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::client::{at_once, text};
use crate::site::{Site, play};

crate::tests![
    a_token_is_stored_only_as_its_hash,
    profiles_that_race_and_repeat_lose_nothing,
    a_name_stays_text,
    an_export_has_all_of_a_player,
    deleting_leaves_nothing_and_closes_the_ranks,
];

const PROFILE: &str = include_str!("../../../rhythm-core/tests/core/samples/profile-1.json");

fn a_token_is_stored_only_as_its_hash(site: Site) {
    let server = site.start();
    let player = server.post("/v1/players").expect(201);
    let token = text(&player["token"]);
    assert_eq!(server.with_token(token).me()["id"], player["id"]);
    let hash = format!("{:x}", Sha256::digest(token));
    let literal = match site.postgres {
        Some(_) => format!("'\\x{hash}'"),
        None => format!("x'{hash}'"),
    };
    let devices = format!("devices WHERE token_hash = {literal}");
    assert_eq!(site.rows_in(&devices), 1);
    server.with_token(&hash).get("/v1/me").expect(401);
    assert!(!site.log().contains(token));
}

fn profiles_that_race_and_repeat_lose_nothing(site: Site) {
    let server = site.start();
    let (ada, bo) = (server.new_player(), server.new_player());
    let first = ada.send("PUT", "/v1/profile", PROFILE).ok();
    assert_eq!(first["best"]["endless"]["easy"][0]["score"], 120.0);
    let resaved = format!("\u{feff}{}", PROFILE.replace('\n', "\r\n"));
    assert_eq!(ada.send("PUT", "/v1/profile", resaved).ok(), first);
    at_once(0..16, |run| ada.sync(&(run % 12).to_string()));
    assert_eq!(ada.sync("0").len(), 12);
    assert_eq!(bo.sync("bo"), ["bo"]);
}

fn a_name_stays_text(site: Site) {
    let server = site.start();
    let ada = server.new_player();
    ada.submit(play(1, 0)).ok();
    let made_up = ada.me()["name"].clone();
    assert_eq!(server.column("", "name"), json!([made_up]));
    for name in ["'); DROP TABLE players;--", "[b]<i>$1 %s\\", "零 👩‍🎤"] {
        assert_eq!(ada.rename(&format!(" {name}\n")).ok()["name"], name);
        assert_eq!(server.column("", "name"), json!([name]));
    }
    ada.rename(" ").refused(422, "from 1 to 32");
    ada.rename(&"é".repeat(33)).refused(422, "from 1 to 32");
    for name in ["two\nlines", "a\0b", "\u{1b}[2J", "a\u{202e}b"] {
        ada.rename(name).refused(422, "control character");
    }
    assert!(site.run(&["remove-name", &ada.id()]).status.success());
    assert_eq!(server.column("", "name"), json!([made_up]));
    assert!(!site.run(&["remove-name", "abc"]).status.success());
}

fn an_export_has_all_of_a_player(site: Site) {
    let server = site.start();
    let ada = server.new_player();
    ada.rename("Ada").ok();
    let profile = ada.send("PUT", "/v1/profile", PROFILE).ok();
    ada.submit(play(2, 0)).ok();
    ada.submit(format!("\u{feff}{}", play(1, 0))).ok();
    server.new_player().submit(play(3, 0)).ok();
    let file = ada.get("/v1/me/export").ok();
    assert_eq!((text(&file["name"]), &file["profile"]), ("Ada", &profile));
    let plays = file["plays"].as_array().unwrap();
    let plays = plays.iter().map(|it| json!([it["score"], it["replay"]]));
    assert!(plays.eq([json!([300, play(1, 0)]), json!([600, play(2, 0)])]));
}

fn deleting_leaves_nothing_and_closes_the_ranks(site: Site) {
    let server = site.start();
    let (ada, phone, bo) = (
        server.new_player(),
        server.new_player(),
        server.new_player(),
    );
    phone.link(&ada.link_code()).ok();
    ada.sync("ada");
    ada.submit(play(2, 0)).ok();
    bo.submit(play(1, 0)).ok();
    let replay = format!("/v1/plays/{}", text(&server.column("", "play")[0]));
    ada.send("DELETE", "/v1/me", "").expect(204);
    ada.get("/v1/me").expect(401);
    phone.get("/v1/me").expect(401);
    server.get(&replay).expect(404);
    assert_eq!(bo.submit(play(1, 0)).ok()["rank"], 1);
    let tables = ["players", "devices", "plays", "places", "profiles", "codes"];
    assert_eq!(tables.map(|it| site.rows_in(it)), [1, 1, 1, 1, 0, 0]);
}
