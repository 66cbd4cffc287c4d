use rhythm_core::format::Format::{self, Midi, Osu, Rchart, Sm};

use super::{OSU, SM, read, with};

fn find(format: Format, audio: &str, beside: &[&str]) -> Option<String> {
    format.find_audio(audio, "Song.x", |folder| {
        let names = if folder == "Sub" {
            &["Deep.ogg"]
        } else {
            beside
        };
        names.iter().map(|name| name.to_string()).collect()
    })
}

#[test]
fn audio_is_found_in_any_letter_case_and_the_exact_name_wins() {
    assert_eq!(
        find(Osu, "SUB\\deep.OGG", &["Sub"]).unwrap(),
        "Sub/Deep.ogg"
    );
    assert_eq!(find(Osu, "a.ogg", &["A.ogg", "a.ogg"]).unwrap(), "a.ogg");
    assert_eq!(find(Sm, "a.ogg", &["song.ogg"]), None);
}

#[test]
fn a_chart_that_names_no_audio_gets_its_namesake() {
    assert_eq!(
        find(Midi, "", &["a.ogg", "song.png", "SONG.mp3"]).unwrap(),
        "SONG.mp3"
    );
    assert_eq!(find(Sm, "", &["a.ogg", "a.png"]).unwrap(), "a.ogg");
    assert_eq!(find(Midi, "", &["a.ogg"]), None);
    assert_eq!(find(Rchart, "", &["song.ogg"]), None);
}

#[test]
fn audio_outside_the_charts_folder_is_left_out() {
    for name in [
        "../a.ogg",
        "..\\a.ogg",
        "b/.. /a.ogg",
        "/a.ogg",
        "C:\\a.ogg",
        "user:/a.ogg",
    ] {
        for (format, text) in [(Osu, OSU), (Sm, SM)] {
            let song = read(format, with(text, "Stairs.ogg", name));
            assert_eq!(song.charts[0].info.audio, "", "{name}");
            assert!(
                song.warnings
                    .iter()
                    .any(|it| it.contains("outside the chart's folder: 1 (line "))
            );
        }
        assert_eq!(find(Rchart, name, &["..", "a.ogg"]), None);
    }
}
