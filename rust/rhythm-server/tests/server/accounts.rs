//! Two devices becoming one player by a code.

use serde_json::json;

use crate::client::at_once;
use crate::site::{Site, play};

crate::tests![
    linked_devices_have_one_profile_and_one_place,
    a_code_works_once_and_not_for_long,
    nothing_that_is_sent_during_a_link_is_lost,
];

fn linked_devices_have_one_profile_and_one_place(site: Site) {
    let server = site.start();
    let (desk, phone, bo) = (
        server.new_player(),
        server.new_player(),
        server.new_player(),
    );
    for (device, run, hits) in [(&desk, "desk", 1), (&phone, "phone", 3), (&bo, "bo", 2)] {
        device.sync(run);
        device.submit(play(hits, 0)).ok();
    }
    phone.rename("Ada").ok();
    let account = json!({"id": desk.id(), "name": "Ada", "signed_in": true});
    let sloppy = desk.link_code().to_lowercase().replace('-', "%20-%20");
    assert_eq!(phone.link(&sloppy).ok(), account);
    assert_eq!(desk.me(), account);
    assert_eq!(desk.sync("desk"), ["desk", "phone"]);
    assert_eq!(server.column("", "score"), json!([900, 600]));
    assert_eq!(server.column("", "player"), json!([desk.id(), bo.id()]));
    assert_eq!(desk.submit(play(3, 0)).ok()["rank"], 1);

    phone.send("DELETE", "/v1/me/token", "").expect(204);
    phone.get("/v1/me").refused(401, "signed out");
    assert_eq!(desk.me()["signed_in"], false);
    assert_eq!(server.column("", "score"), json!([900, 600]));
}

fn a_code_works_once_and_not_for_long(site: Site) {
    let server = site.start();
    let desk = server.new_player();
    let (replaced, code) = (desk.link_code(), desk.link_code());
    desk.link(&code).refused(409, "this device's own");
    server.new_player().link(&replaced).expect(404);
    let mut statuses = at_once(0..4, |_| server.new_player().link(&code).status);
    statuses.sort();
    assert_eq!(statuses, [200, 404, 404, 404]);

    let code = desk.link_code();
    site.sql("UPDATE codes SET expires = expires - 300");
    server.new_player().link(&code).refused(404, "expired");
    assert!(!site.log().contains(&code));
}

fn nothing_that_is_sent_during_a_link_is_lost(site: Site) {
    let server = site.start();
    for round in 0..4 {
        let devices = [server.new_player(), server.new_player()];
        let codes = devices.each_ref().map(|device| device.link_code());
        // Each takes the other's code, while both play on.
        at_once(0..8_usize, |job| match (job / 2, &devices[job % 2]) {
            (1, device) => drop(device.link(&codes[1 - job % 2]).ok()),
            (_, device) => {
                device.submit(play(job + 1, round)).ok();
                device.sync(&job.to_string());
            }
        });
        assert_eq!(devices[0].sync("0"), ["0", "1", "4", "5", "6", "7"]);
        let export = devices[1].get("/v1/me/export").ok();
        assert_eq!(export["plays"].as_array().unwrap().len(), 6);
    }
    assert_eq!(server.column("", "score"), json!([2400, 2400, 2400, 2400]));
}
