//! Plays and boards.

use std::sync::Barrier;
use std::thread;

use chrono::{TimeDelta, Utc};
use rhythm_core::chart::{LiveEdit, Note};
use rhythm_core::endless::{Endless, seed_of_day};
use rhythm_core::judge::Act;
use rhythm_core::rules::Rules;
use serde_json::{Value, json};

use crate::client::{Client, text};
use crate::replays::{chart, replay};
use crate::site::{Site, play};

crate::tests![
    a_play_scores_as_the_server_judges_it,
    a_repeat_counts_once_and_a_copy_is_refused,
    a_refusal_spoils_no_play_that_came_with_it,
    a_board_is_read_in_pages_or_around_a_player,
    other_rules_or_notes_start_a_new_table_and_keep_the_old,
    endless_has_a_challenge_for_each_day,
    a_removed_play_gives_way_to_the_next_best,
];

fn a_play_scores_as_the_server_judges_it(site: Site) {
    let server = site.start();
    let (ada, bo) = (server.new_player(), server.new_player());
    let result = |score, rank| json!({"score": score, "rank": rank});
    assert_eq!(ada.submit(play(2, 0)).ok(), result(600, 1));
    assert_eq!(bo.submit(play(3, 0)).ok(), result(900, 1));
    assert_eq!(bo.submit(play(1, 0)).ok(), result(300, 1));
    assert_eq!(ada.submit(play(3, 1)).ok(), result(900, 2));
    assert_eq!(ada.submit(play(4, 0)).ok(), result(1200, 1));

    let mut richer = play(5, 0);
    richer["rules"]["tiers"][0]["points"] = json!(999_999);
    bo.submit(richer).refused(422, "other rules");
    let mut automatic = play(0, 0);
    automatic["steps"] = json!([{"at": 0, "act": {"auto": true}}]);
    bo.submit(automatic).refused(422, "auto-play");
    assert_eq!(server.column("", "score"), json!([1200, 900]));
    let best = format!("/v1/plays/{}", text(&server.column("", "play")[0]));
    assert_eq!(server.get(&best).text, play(4, 0).to_string());
}

fn a_repeat_counts_once_and_a_copy_is_refused(site: Site) {
    let server = site.start();
    let (ada, bo) = (server.new_player(), server.new_player());
    let first = ada.submit(play(2, 0)).ok();
    let mut disguised = play(2, 0);
    disguised["chart"]["title"] = json!("Mine");
    let idle = json!({"at": 9_000_000, "act": {"press": {"lane": 0}}});
    disguised["steps"].as_array_mut().unwrap().push(idle);
    for file in [play(2, 0).to_string(), format!("{disguised:#}")] {
        assert_eq!(ada.submit(&file).ok(), first);
        bo.submit(&file).refused(422, "a copy");
    }
    assert_eq!(site.rows_in("plays"), 1);
    // Two players who never touched a key have copied nothing.
    ada.submit(play(0, 0)).ok();
    assert_eq!(bo.submit(play(0, 0)).ok(), json!({"score": 0, "rank": 2}));
}

fn a_refusal_spoils_no_play_that_came_with_it(site: Site) {
    let server = site.start();
    let players: Vec<_> = (0..12).map(|_| server.new_player()).collect();
    let start = Barrier::new(2 * players.len());
    let send = |player: &Client, file: Value| {
        start.wait();
        player.submit(file).status
    };
    let statuses: Vec<[u16; 2]> = thread::scope(|scope| {
        let senders = (1..).zip(&players).map(|(error, player)| {
            [play(2, error), play(3, 0)].map(|file| scope.spawn(move || send(player, file)))
        });
        let senders: Vec<_> = senders.collect();
        let answered = senders.into_iter();
        answered
            .map(|two| two.map(|it| it.join().unwrap()))
            .collect()
    });
    let count = |wanted| statuses.iter().filter(|it| **it == wanted).count();
    assert_eq!([count([200, 200]), count([200, 422])], [1, 11]);
    assert_eq!(site.rows_in("plays"), 13);
    assert_eq!(server.get("/v1/boards/song").ok()["total"], 12);
}

fn a_board_is_read_in_pages_or_around_a_player(site: Site) {
    let server = site.start();
    let players: Vec<String> = (0..8)
        .map(|index| {
            let player = server.new_player();
            player.submit(play(4 - index / 3, index as i64)).ok();
            player.id()
        })
        .collect();
    assert_eq!(server.column("", "player"), json!(players));
    assert_eq!(server.get("/v1/boards/song?count=1").ok()["total"], 8);
    let around = |player: &str| format!("?around={player}&count=3");
    for (query, ranks) in [
        ("?from=3&count=2".into(), vec![3_usize, 4]),
        ("?from=8".into(), vec![8]),
        ("?from=9".into(), vec![]),
        (around(&players[0]), vec![1, 2, 3]),
        (around(&players[4]), vec![4, 5, 6]),
        (around(&players[7]), vec![6, 7, 8]),
        (around(&server.new_player().id()), vec![1, 2, 3]),
    ] {
        assert_eq!(server.column(&query, "rank"), json!(ranks), "{query}");
        let expected: Vec<_> = ranks.iter().map(|rank| &players[rank - 1]).collect();
        assert_eq!(server.column(&query, "player"), json!(expected));
    }
}

fn other_rules_or_notes_start_a_new_table_and_keep_the_old(site: Site) {
    let server = site.start();
    let ada = server.new_player();
    ada.submit(play(1, 0)).ok();
    let first = server.get("/v1/boards/song").ok()["table"].clone();
    let old = format!("?table={}", text(&first));

    let mut retitled = chart(9);
    retitled.info.title = "Another title".into();
    site.write("song.rchart", retitled.to_rchart());
    assert_eq!(site.start().column("", "score"), json!([300]));

    let mut rules = Rules::preset("lanes").unwrap();
    rules.tiers[0].points = 7;
    site.write("song.rules.json", rules.to_json().unwrap());
    let server = site.start();
    let page = server.get("/v1/boards/song").ok();
    assert_eq!(page["total"], 0);
    assert_eq!(page["other_tables"], json!([first]));
    ada.at(&server).submit(play(1, 0)).expect(422);
    ada.at(&server).submit(replay(&chart(9), &rules, 1, 0)).ok();
    assert_eq!(server.column("", "score"), json!([7]));

    site.write("song.rchart", chart(10).to_rchart());
    assert_eq!(site.start().column("", "score"), json!([]));
    std::fs::remove_dir_all(site.path("boards")).unwrap();
    std::fs::create_dir(site.path("boards")).unwrap();
    let server = site.start();
    server.get("/v1/boards/song").refused(404, "no board");
    assert_eq!(server.column(&old, "score"), json!([300]));
    (server.get(&format!("/v1/boards/other{old}"))).refused(404, "no table");
}

/// Places a day's first six notes, and hits the first of them.
fn run_of_endless(date: &str, rules: &Rules) -> Value {
    let mut endless = Endless::new(240.0, seed_of_day(date).unwrap());
    let lanes = [(); 6].map(|()| endless.draw_lane(&[0, 1, 2, 3]).unwrap());
    let mut steps = Vec::new();
    for (beat, lane) in lanes.into_iter().enumerate() {
        let note = Note::new(beat as f64, lane, 0.0);
        steps.push(json!({"at": -1_000_000, "act": Act::Edit(LiveEdit::append(&note))}));
    }
    steps.push(json!({"at": 0, "act": {"press": {"lane": lanes[0]}}}));
    let mut file = replay(&chart(0), rules, 0, 0);
    file["steps"] = steps.into();
    file
}

fn endless_has_a_challenge_for_each_day(site: Site) {
    let rules = Rules {
        free_warm_up: true,
        ..Rules::preset("endless").unwrap()
    };
    site.write("run.rchart", chart(0).to_rchart());
    site.write("run.rules.json", rules.to_json().unwrap());
    let server = site.start();
    let ada = server.new_player();
    let today = Utc::now().date_naive();
    let date = |days| (today + TimeDelta::days(days)).to_string();
    let send = |days| {
        let board = format!("/v1/boards/run-{}/plays", date(days));
        ada.send("POST", &board, run_of_endless(&date(days), &rules))
    };
    assert_eq!(server.get("/v1/boards/run-1999-12-31").ok()["total"], 0);
    assert_eq!(site.rows_in("score_tables") + site.rows_in("spans"), 0);
    let answers = [-8, -7, 1, 2].map(send);
    assert_eq!(send(0).ok(), json!({"score": 10, "rank": 1}));
    // The edges move at midnight.
    if today == Utc::now().date_naive() {
        answers[0].refused(422, "closed");
        assert_eq!([answers[1].status, answers[2].status], [200, 200]);
        answers[3].refused(422, "not begun");
    }
    let total = |name: String| server.get(&format!("/v1/boards/{name}")).ok()["total"].clone();
    assert_eq!(total(format!("run-{}", date(0))), 1);
    assert_eq!(total("run".into()), 0);
    for name in ["run-2030-02-30", "run-2030-2-003", "song-2030-01-01"] {
        (server.get(&format!("/v1/boards/{name}"))).refused(404, "no board");
    }
}

fn a_removed_play_gives_way_to_the_next_best(site: Site) {
    let server = site.start();
    let (ada, bo) = (server.new_player(), server.new_player());
    for (player, hits) in [(&ada, 1), (&ada, 3), (&bo, 2)] {
        player.submit(play(hits, 0)).ok();
    }
    let best = text(&server.column("", "play")[0]).to_owned();
    assert!(site.run(&["remove-play", &best]).status.success());
    assert_eq!(server.column("", "score"), json!([600, 300]));
    server.get(&format!("/v1/plays/{best}")).expect(404);
    ada.submit(play(3, 0)).refused(422, "removed");
    assert!(!site.run(&["remove-play", &best]).status.success());
}
