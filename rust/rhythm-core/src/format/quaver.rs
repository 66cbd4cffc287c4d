//! `.qua`: one difficulty of a Quaver song.

mod yaml;

use super::bank::{self, Bank};
use super::facts::Fact;
use super::grid::TempoPoint;
use super::headers::Headers;
use super::kinds::{MINE, MINES_LEFT_OUT};
use super::tally::Tally;
use super::timed::Timed;
use super::{Song, suit, text, whole_meter};
use crate::Invalid;
use crate::chart::{Cue, Extra, Info, MAX_LANES, Note};
use yaml::Node;

const FACTS: [Fact; 5] = [
    Fact::text("Source", "source"),
    Fact::text("Tags", "tags"),
    Fact::text("Genre", "genre"),
    Fact::number("MapId", "map_id"),
    Fact::number("MapSetId", "map_set_id"),
];

struct Reader<'a> {
    root: &'a Node<'a>,
    /// The files that key sounds name by their place here, from 1.
    samples: &'a [Node<'a>],
    timed: Timed,
    bank: Bank,
    tally: Tally,
}

pub fn read(bytes: &[u8], keeps_mines: bool) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let text = text::decode(bytes, &mut tally);
    let root = Node::parse(&text)?;
    let lanes = count_lanes(&root)?;
    let mut reader = Reader {
        root: &root,
        samples: root.list("CustomAudioSamples"),
        timed: Timed::default(),
        bank: Bank::default(),
        tally,
    };
    reader.read_tempos()?;
    reader.read_speeds();
    reader.read_notes(lanes, keeps_mines)?;
    reader.read_cues()?;
    let mut tally = reader.tally;
    let mut chart = reader.timed.into_chart(lanes, &mut tally)?;
    chart.info = read_info(&root, &mut tally)?;
    chart.info.sounds = reader.bank.sounds;
    Ok(Song::of(chart, tally))
}

fn count_lanes(root: &Node) -> Result<usize, Invalid> {
    let mode = root.get("Mode").ok_or_else(|| {
        root.line
            .refuse("the file has no Mode, so it is no Quaver map")
    })?;
    let keys = match root.text_of("Mode").to_lowercase().as_str() {
        "1" => Some(4),
        "2" => Some(7),
        name => name.strip_prefix("keys").and_then(|it| it.parse().ok()),
    };
    let keys = keys.filter(|it| (1..MAX_LANES).contains(it));
    let keys = keys.ok_or_else(|| mode.line.refuse("Mode must be Keys4, Keys7 or the like"))?;
    Ok(keys + usize::from(is_on(root, "HasScratchKey")))
}

fn read_info(root: &Node, tally: &mut Tally) -> Result<Info, Invalid> {
    let mut headers = Headers::default();
    for (key, value) in root.entries() {
        headers.set(key, value.text().unwrap_or_default(), value.line)?;
    }
    let mut info = Info {
        title: headers.name(&["Title"], tally),
        artist: headers.name(&["Artist"], tally),
        difficulty: headers.name(&["DifficultyName"], tally),
        charter: headers.name(&["Creator"], tally),
        audio: headers.name(&["AudioFile"], tally),
        cover: headers.name(&["BackgroundFile", "BannerFile"], tally),
        preview: headers.preview("SongPreviewTime", 0.001, tally),
        data: headers.facts(&FACTS),
        ..Info::default()
    };
    suit(&mut info, "keys");
    Ok(info)
}

fn is_on(map: &Node, key: &str) -> bool {
    map.text_of(key).eq_ignore_ascii_case("true")
}

/// Quaver leaves out every value that is 0.
fn number(map: &Node, key: &str) -> Option<f64> {
    map.get(key)
        .map_or(Some(0.0), |it| text::number(it.text()?))
}

fn seconds(map: &Node, key: &str) -> Option<f64> {
    number(map, key).map(|milliseconds| milliseconds / 1000.0)
}

impl Reader<'_> {
    fn read_tempos(&mut self) -> Result<(), Invalid> {
        let mut points = Vec::new();
        for point in self.root.list("TimingPoints") {
            let meter = match point.text_of("Signature") {
                name if name.eq_ignore_ascii_case("Triple") => 3,
                name => text::number(name)
                    .filter(|it| *it > 0.0)
                    .map_or(4, whole_meter),
            };
            match seconds(point, "StartTime").zip(number(point, "Bpm")) {
                Some((time, bpm)) => {
                    points.push((TempoPoint::new(time, bpm.abs(), meter), point.line))
                }
                None => self
                    .tally
                    .add("unreadable timing points left out", point.line),
            }
        }
        points.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        self.timed.scrolls_with_tempo = !is_on(self.root, "BPMDoesNotAffectScrollVelocity");
        for (point, line) in points {
            self.timed.set_tempo(point, line, &mut self.tally)?;
            // In such maps, as in osu!, a timing point ends the velocity before it.
            let reset = self.timed.scrolls_with_tempo.then_some((point.time, 1.0));
            self.timed.speeds.extend(reset);
        }
        if !self.timed.has_tempo() {
            let line = self.root.get("TimingPoints").unwrap_or(self.root).line;
            return Err(line.refuse("TimingPoints needs at least one with a Bpm"));
        }
        Ok(())
    }

    fn read_speeds(&mut self) {
        let mut speeds = Vec::new();
        for point in self.root.list("SliderVelocities") {
            match seconds(point, "StartTime").zip(number(point, "Multiplier")) {
                Some(step) => speeds.push(step),
                None => self
                    .tally
                    .add("unreadable scroll speeds left out", point.line),
            }
        }
        let initial = text::number(self.root.text_of("InitialScrollVelocity"));
        if let Some(initial) = initial.filter(|_| !self.timed.scrolls_with_tempo) {
            let start = speeds.iter().map(|step| step.0).fold(0.0, f64::min);
            self.timed.speeds.push((start, initial));
        }
        self.timed.speeds.extend(speeds);
        for (_, group) in self
            .root
            .get("TimingGroups")
            .into_iter()
            .flat_map(Node::entries)
        {
            self.tally
                .add("scroll speeds for groups of notes left out", group.line);
        }
    }

    fn read_notes(&mut self, lanes: usize, keeps_mines: bool) -> Result<(), Invalid> {
        let cut_off = || {
            self.root
                .line
                .refuse("the file has no HitObjects, and may be cut off")
        };
        self.root.get("HitObjects").ok_or_else(cut_off)?;
        for object in self.root.list("HitObjects") {
            let lane = number(object, "Lane")
                .filter(|it| it.fract() == 0.0 && (1.0..=lanes as f64).contains(it));
            let (Some(start), Some(end), Some(lane)) = (
                seconds(object, "StartTime"),
                seconds(object, "EndTime"),
                lane,
            ) else {
                self.tally.add("unreadable notes left out", object.line);
                continue;
            };
            let is_mine = object.text_of("Type").eq_ignore_ascii_case("Mine");
            if is_mine && !keeps_mines {
                self.tally.add(MINES_LEFT_OUT, object.line);
                continue;
            }
            if end > 0.0 && end <= start {
                self.tally
                    .add("holds of no length made into taps", object.line);
            }
            let key_sounds = object.list("KeySounds");
            if key_sounds.len() > 1 {
                self.tally
                    .add("notes left with the first of their key sounds", object.line);
            }
            let length = if end > 0.0 {
                (end - start).max(0.0)
            } else {
                0.0
            };
            let note = Note::new(start, lane as usize - 1, length).with_extra(Extra {
                kind: if is_mine { MINE } else { "" }.into(),
                sound: key_sounds
                    .first()
                    .map(|it| self.sound(it))
                    .unwrap_or_default(),
                ..Extra::default()
            });
            self.timed.add_note(note, object.line)?;
        }
        Ok(())
    }

    fn read_cues(&mut self) -> Result<(), Invalid> {
        let root = self.root;
        let effects = root.list("SoundEffects").iter().map(|it| (it, true));
        for (item, is_sound) in effects.chain(root.list("Bookmarks").iter().map(|it| (it, false))) {
            let Some(time) = seconds(item, "StartTime") else {
                self.tally
                    .add("unreadable sounds and bookmarks left out", item.line);
                continue;
            };
            let cue = match is_sound {
                true => bank::sound_cue(time, self.sound(item)),
                false => Some(Cue {
                    beat: time,
                    name: text::one_line(item.text_of("Note")),
                    ..Cue::default()
                }),
            };
            if let Some(cue) = cue {
                self.timed.add_cue(cue, item.line, &mut self.tally)?;
            }
        }
        Ok(())
    }

    /// The name of the sound that a key sound or an effect plays.
    fn sound(&mut self, item: &Node) -> String {
        if number(item, "Volume").is_some_and(|it| it > 0.0 && it < 100.0) {
            self.tally.add(bank::VOLUMES, item.line);
        }
        let place = number(item, "Sample").and_then(|it| (it as usize).checked_sub(1));
        let Some(sample) = place.and_then(|it| self.samples.get(it)) else {
            self.tally.add(
                "key sounds left out for not being in CustomAudioSamples",
                item.line,
            );
            return String::new();
        };
        self.bank
            .name_for(sample.text_of("Path"), item.line, &mut self.tally)
    }
}
