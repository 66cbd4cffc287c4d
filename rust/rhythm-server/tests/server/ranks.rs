//! The counted spans against a sorted list, with spans so small that every level splits.

use rhythm_core::verify::Verified;
use rhythm_server::store::{Id, Judged, Store, Table, Window};

use crate::site::{Site, block_on};

crate::tests![ranks_and_pages_are_those_of_a_sorted_list];

fn ranks_and_pages_are_those_of_a_sorted_list(site: Site) {
    block_on(compare(&site.database()));
    assert!(site.rows_in("spans WHERE level = 3") > 3);
    assert_eq!(site.rows_in("spans WHERE level = 1 AND size > 2"), 0);
}

async fn compare(database: &str) {
    let mut store = Store::open(database).await.unwrap();
    store.span_sizes = [2, 5, 12];
    let table = Table {
        id: Id(-5),
        board: "song".into(),
    };
    let (mut dice, mut devices) = (fastrand::Rng::with_seed(19), Vec::new());
    let mut sorted: Vec<(i64, Id)> = Vec::new();
    for turn in 0..250_i64 {
        if devices.len() < 2 || dice.u8(..3) == 0 {
            let (_, token) = store.add_player().await.unwrap();
            devices.push(store.device(&token).await.unwrap());
        }
        let index = dice.usize(devices.len().saturating_sub(30)..devices.len());
        let player = devices[index].player;
        let former = sorted.iter().position(|it| it.1 == player);
        if dice.u8(..12) == 0 {
            store.delete_player(&devices.remove(index)).await.unwrap();
            sorted.retain(|it| it.1 != player);
        } else {
            // Most scores tie, and some are as far apart as can be.
            let score = match dice.u8(..20) {
                0 => i64::MIN,
                1 => i64::MAX,
                _ => dice.i64(-2..3) + turn / 60,
            };
            if former.is_none_or(|place| sorted[place].0 < score) {
                sorted.retain(|it| it.1 != player);
                let place = sorted.partition_point(|it| it.0 >= score);
                sorted.insert(place, (score, player));
            }
            let verified = Verified {
                score,
                accuracy: 0.0,
                max_combo: 0,
                mark: turn.to_be_bytes().into(),
            };
            let play = Judged::new(&verified, player, b"").unwrap();
            let receipt = store.add_play(&devices[index], &table, play).await.unwrap();
            assert_eq!(sorted[receipt.rank as usize - 1].1, player, "turn {turn}");
        }
        let skip = dice.usize(..=sorted.len());
        let page = store.page(&table, Window::From(skip as i64 + 1), 4).await;
        let page = page.unwrap();
        let entries: Vec<_> = page
            .entries
            .iter()
            .map(|it| (it.score, it.player))
            .collect();
        assert_eq!(entries, sorted[skip..sorted.len().min(skip + 4)]);
        assert_eq!(page.total, sorted.len() as i64);
    }
    store.close().await;
}
