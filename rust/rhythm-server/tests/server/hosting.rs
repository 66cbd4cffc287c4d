//! Starting, stopping, being killed, and running beside another copy.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, at_once, text};
use crate::replays::chart;
use crate::site::{Site, play};

crate::tests![
    fifty_kills_lose_no_play_that_was_acknowledged,
    two_copies_give_the_ranks_of_one,
    a_request_under_way_is_answered_before_a_shutdown,
    a_bad_file_among_the_boards_is_named,
];

/// Every play of some players, as its id, its score and its player.
fn plays_of(players: &[Client], server: &Client) -> Vec<(i64, i64, Value)> {
    let exports = players
        .iter()
        .map(|it| it.at(server).get("/v1/me/export").ok());
    let plays = exports.flat_map(|export| {
        let plays = export["plays"].as_array().unwrap().clone();
        plays.into_iter().map(move |play| {
            let id = text(&play["play"]).parse().unwrap();
            (id, play["score"].as_i64().unwrap(), export["id"].clone())
        })
    });
    plays.collect()
}

/// The board is what those plays come to when they are taken one by one.
#[track_caller]
fn assert_board_follows(mut plays: Vec<(i64, i64, Value)>, server: &Client) {
    plays.sort_by_key(|&(id, score, _)| (-score, id));
    let mut seen = BTreeSet::new();
    plays.retain(|play| seen.insert(play.2.to_string()));
    let best: Vec<_> = plays.iter().map(|play| play.0.to_string()).collect();
    assert_eq!(server.column("", "play"), json!(best));
    for (rank, (_, _, player)) in (1..).zip(&plays) {
        let around = format!("?around={}&count=1", text(player));
        assert_eq!(server.column(&around, "rank"), json!([rank]));
    }
}

fn fifty_kills_lose_no_play_that_was_acknowledged(site: Site) {
    let server = site.start();
    let players: Vec<_> = (0..12).map(|_| server.new_player()).collect();
    drop(server);
    let (count, mut dice) = (AtomicI64::new(0), fastrand::Rng::with_seed(50));
    let numbered = |number: i64| play(1 + (number as usize / 20).min(8), number);
    let (mut acknowledged, mut kills) = (Vec::new(), 0);
    while kills < 50 {
        let server = site.start();
        let (client, (report, reports)) = ((*server).clone(), mpsc::channel());
        // Gives whether the kill cut a request short, and did not fall between two.
        let send_until_killed = |report: mpsc::Sender<i64>| loop {
            let number = count.fetch_add(1, Ordering::Relaxed);
            let player = players[number as usize % players.len()].at(&client);
            let file = numbered(number).to_string();
            match player.try_send("POST", "/v1/boards/song/plays", &file) {
                Ok(answer) => answer.ok(),
                Err(error) => return !error.to_string().to_lowercase().contains("refused"),
            };
            report.send(number).unwrap();
        };
        thread::scope(|scope| {
            let senders = [report.clone(), report.clone(), report]
                .map(|report| scope.spawn(|| send_until_killed(report)));
            acknowledged.push(reports.recv().unwrap());
            thread::sleep(Duration::from_micros(dice.u64(..8000)));
            drop(server);
            kills += i32::from(senders.map(|it| it.join().unwrap()).contains(&true));
        });
        acknowledged.extend(reports);
    }

    let server = site.start();
    let exports = players
        .iter()
        .map(|it| it.at(&server).get("/v1/me/export").ok());
    let stored: BTreeSet<String> = exports
        .flat_map(|export| export["plays"].as_array().unwrap().clone())
        .map(|play| play["replay"]["steps"][0].to_string())
        .collect();
    for number in acknowledged {
        let first_step = numbered(number)["steps"][0].to_string();
        assert!(stored.contains(&first_step), "play {number} was lost");
    }
    assert_board_follows(plays_of(&players, &server), &server);
}

fn two_copies_give_the_ranks_of_one(site: Site) {
    // On PostgreSQL, copies may even be the first to start together.
    let copies = match site.postgres {
        Some(_) => at_once(0..2, |_| site.start()),
        None => vec![site.start(), site.start()],
    };
    let players = at_once(0..8, |_| [(); 5].map(|()| copies[0].new_player())).concat();
    at_once(0..6, |lane| {
        for turn in (lane..120).step_by(6) {
            let player = players[turn % 40].at(&copies[lane % 2]);
            player.submit(play(1 + turn * 7 % 9, turn as i64)).ok();
        }
    });
    let one_replay = |index: usize| players[index].at(&copies[index % 2]).submit(play(9, 999));
    let answers = at_once(0..4, one_replay);
    assert_eq!(answers.iter().filter(|it| it.status == 200).count(), 1);

    let mut plays = plays_of(&players, &copies[1]);
    assert_eq!(plays.len(), 121);
    assert_board_follows(plays.clone(), &copies[1]);

    let other_site = Site::new(None);
    let alone = other_site.start();
    let twins: Vec<_> = (players.iter().map(|it| (it.id(), alone.new_player()))).collect();
    plays.sort_by_key(|play| play.0);
    for (id, _, player) in plays {
        let (_, twin) = twins.iter().find(|it| it.0 == player).unwrap();
        twin.submit(copies[0].get(&format!("/v1/plays/{id}")).text)
            .ok();
    }
    for (player, (id, twin)) in players.iter().zip(&twins) {
        player.rename(id).ok();
        twin.rename(id).ok();
    }
    for copy in &copies {
        assert_eq!(copy.column("", "name"), alone.column("", "name"));
    }
}

fn a_request_under_way_is_answered_before_a_shutdown(site: Site) {
    let mut server = site.start();
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let head = "POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue";
    write!(stream, "{head}\r\n\r\n").unwrap();
    let (mut reader, mut answer) = (BufReader::new(stream.try_clone().unwrap()), String::new());
    reader.read_line(&mut answer).unwrap();
    assert!(answer.contains("100 Continue"), "{answer}");

    let terminate = format!("kill -TERM {}", server.process.id());
    let sent = Command::new("sh").args(["-c", &terminate]).status();
    assert!(sent.unwrap().success());
    while !site.log().contains("stopping") {
        assert!(server.process.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    write!(stream, "{{}}").unwrap();
    reader.read_to_string(&mut answer).unwrap();
    assert!(answer.contains("201 Created"), "{answer}");
    assert!(server.process.wait().unwrap().success());
    assert_eq!(site.rows_in("players"), 1);
}

fn a_bad_file_among_the_boards_is_named(site: Site) {
    for (name, contents, cause) in [
        ("broken.rchart", "{", "line 1"),
        ("song.rules.json", r#"{"version": 99}"#, "newer"),
        ("snog.rules.json", "{}", "no snog.rchart"),
    ] {
        site.write(name, contents);
        let ended = site.run(&["--boards", "boards", "--listen", "127.0.0.1:0"]);
        let said = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(ended.status.code(), Some(1));
        assert!(said.contains(name) && said.contains(cause), "{said}");
        std::fs::remove_file(site.path("boards").join(name)).unwrap();
    }
    let resaved = format!("\u{feff}{}", chart(2).to_rchart().replace('\n', "\r\n"));
    site.write("Two Notes.RCHART", resaved);
    site.write("._song.rchart", [0, 5, 22, 7]);
    site.start().get("/v1/boards/Two%20Notes").ok();
}

/// The sample is a dump of what the first release stored.
pub fn the_first_version_opens(site: Site) {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/database-1.sql");
    std::fs::write(site.path("rhythm.sqlite"), "").unwrap();
    site.sql(&std::fs::read_to_string(sample).unwrap());
    let server = site.start();
    let ada = server.with_token("sample");
    assert_eq!(server.column("", "name"), json!(["Ada"]));
    assert_eq!(ada.sync("later"), ["first", "later"]);
    assert_eq!(server.get("/v1/plays/1").ok()["steps"], play(2, 0)["steps"]);
    server.new_player().submit(play(2, 0)).refused(422, "copy");
    assert_eq!(server.new_player().submit(play(2, 1)).ok()["rank"], 2);
}
