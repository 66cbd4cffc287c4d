//! `.osu` files in the mania mode.

mod events;
mod sections;
mod timing;
mod write;

use rosu_map::section::hit_objects::hit_samples::HitSampleInfoName;
use rosu_map::section::hit_objects::{
    HitObject, HitObjectKind, HitObjectSlider, HitObjects, HitObjectsState, ParseHitObjectsError,
};
use rosu_map::util::ParseNumberError;
use rosu_map::{DecodeBeatmap, DecodeState};

use super::bank::{self, Bank};
use super::facts::{self, Fact};
use super::tally::{Line, Tally};
use super::{Song, check_seconds, grid, preview_time, set_marks, text};
use crate::Invalid;
use crate::chart::{Chart, Extra, Info, MAX_LANES, Note, check_note_count};
use sections::{Sections, without_spaces};
use timing::Points;

pub use write::write_osu;

/// The lanes share this many osu! pixels.
const WIDTH: f64 = 512.0;
/// Measuring a slider's curve takes time by the square of its points.
const MAX_CURVE_POINTS: usize = 64;

const TITLE_UNICODE: Fact = Fact::text("TitleUnicode", "title_unicode");
const ARTIST_UNICODE: Fact = Fact::text("ArtistUnicode", "artist_unicode");
const DRAIN_RATE: Fact = Fact::number("HPDrainRate", "hp_drain_rate");
const FACTS: [Fact; 7] = [
    TITLE_UNICODE,
    ARTIST_UNICODE,
    DRAIN_RATE,
    Fact::text("Source", "source"),
    Fact::text("Tags", "tags"),
    Fact::number("BeatmapID", "beatmap_id"),
    Fact::number("BeatmapSetID", "beatmap_set_id"),
];

/// A hit object, in song seconds.
struct Object {
    start: f64,
    end: f64,
    lane: usize,
    sound: String,
}

pub fn read(bytes: &[u8]) -> Result<Song, Invalid> {
    let mut tally = Tally::default();
    let text = text::decode(bytes, &mut tally);
    let sections = Sections::split(&text)?;
    check_mode(&sections)?;
    let lanes = count_lanes(&sections)?;
    let points = Points::read(&sections, &mut tally);
    let mut bank = Bank::default();
    let objects = read_objects(&sections, lanes, &points, &mut bank, &mut tally)?;

    let mut chart = Chart::new(lanes, points.tempo_map()?)?;
    chart.info = read_info(&sections, &mut tally);
    let to_note = |object: Object| {
        let [start, end] = [object.start, object.end].map(|it| grid::beat_at(&chart.tempo, it));
        Note::new(start, object.lane, (end - start).max(0.0)).with_extra(Extra {
            sound: object.sound,
            ..Extra::default()
        })
    };
    chart.set_notes(objects.into_iter().map(to_note).collect())?;
    let speeds = points.scroll_speeds(&chart, &mut tally);
    let cues = events::cues(&sections, &chart.tempo, &mut bank, &mut tally);
    set_marks(&mut chart, cues, speeds, &mut tally)?;
    chart.info.sounds = bank.sounds;
    Ok(Song::of(chart, tally))
}

fn check_mode(sections: &Sections) -> Result<(), Invalid> {
    let refusal = |mode| format!("the map is for {mode}, and only mania (Mode: 3) can be read");
    let Some((line, mode)) = sections.number("Mode")? else {
        return Err(Invalid(refusal("osu! standard")).at("[General] has no Mode"));
    };
    Err(line.refuse(refusal(match mode {
        3.0 => return Ok(()),
        0.0 => "osu! standard",
        1.0 => "taiko",
        2.0 => "catch",
        _ => "an unknown mode",
    })))
}

fn count_lanes(sections: &Sections) -> Result<usize, Invalid> {
    let (line, size) = sections.number("CircleSize")?.unwrap_or((Line(0), 5.0));
    let range = 1.0..=MAX_LANES as f64;
    Invalid::unless_within(
        "CircleSize, the number of lanes,",
        size.round_ties_even(),
        range,
    )
    .map(|lanes| lanes as usize)
    .map_err(|error| error.at(line))
}

fn read_info(sections: &Sections, tally: &mut Tally) -> Info {
    // The romanised names come first, as in the game, since any font can show them.
    let mut name = |keys: &[&str]| {
        let stated = keys.iter().find_map(|key| sections.value(key));
        stated.map_or_else(String::new, |(line, value)| text::name(value, line, tally))
    };
    let stated = |key: &str| sections.value(key).map(|(_, value)| value);
    let mut info = Info {
        title: name(&["Title", "TitleUnicode"]),
        artist: name(&["Artist", "ArtistUnicode"]),
        difficulty: name(&["Version"]),
        charter: name(&["Creator"]),
        level: facts::level(stated("OverallDifficulty")),
        cover: events::cover(sections, tally).unwrap_or_default(),
        data: facts::read(&FACTS, stated),
        ..Info::default()
    };
    for (fact, name) in [(TITLE_UNICODE, &info.title), (ARTIST_UNICODE, &info.artist)] {
        if info.data.get(fact.key).is_some_and(|it| it == name) {
            info.data.remove(fact.key);
        }
    }
    // A map made wholly of keysounds names its audio "virtual".
    if let Some((line, name)) = sections
        .value("AudioFilename")
        .filter(|it| it.1 != "virtual")
    {
        info.audio = text::name(name, line, tally);
    }
    if let Some((line, time)) = sections.value("PreviewTime") {
        let seconds = |time: f64| {
            if time < 0.0 {
                0.0
            } else {
                sections.seconds(time)
            }
        };
        info.preview = preview_time(time.parse().map_or(f64::NAN, seconds), line, tally);
    }
    info
}

fn read_objects(
    sections: &Sections,
    lanes: usize,
    points: &Points,
    bank: &mut Bank,
    tally: &mut Tally,
) -> Result<Vec<Object>, Invalid> {
    let multiplier = sections.number("SliderMultiplier");
    let pixels_per_beat = multiplier.map(|it| 100.0 * it.map_or(1.4, |it| it.1.clamp(0.4, 3.6)));
    let mut state = HitObjectsState::create(sections.version);
    let mut objects = Vec::with_capacity(sections.objects.len());
    let mut slides = 0;
    for &(line, text) in &sections.objects {
        let mut parsed = parse_object(&mut state, text);
        if !matches!(parsed, Ok(Some(_)))
            && sections.unended != Some(line)
            && let Some(bare) = without_extras(text)
            && let Ok(Some(object)) = parse_object(&mut state, &bare)
        {
            tally.add("notes whose sounds or height cannot be read", line);
            parsed = Ok(Some(object));
        }
        let parsed = parsed.map_err(|error| error.at(line))?;
        // A hold that is cut in its end time still parses, but ends before it starts.
        let is_whole = parsed.as_ref().is_some_and(
            |object| !matches!(&object.kind, HitObjectKind::Hold(hold) if hold.duration == 0.0),
        );
        if !is_whole && sections.unended == Some(line) {
            return Err(line.refuse("the file is cut off in the middle of a note"));
        }
        let Some(mut object) = parsed else {
            tally.add("unreadable notes left out", line);
            continue;
        };
        let (x, duration) = match &mut object.kind {
            HitObjectKind::Circle(circle) => (circle.pos.x, 0.0),
            HitObjectKind::Hold(hold) => {
                if hold.duration <= 0.0 {
                    tally.add("holds of no length made into taps", line);
                }
                (hold.pos_x, hold.duration)
            }
            HitObjectKind::Spinner(spinner) => {
                tally.add("spinners made into holds in the middle lane", line);
                (spinner.pos.x, spinner.duration)
            }
            HitObjectKind::Slider(slider) => {
                // Each slide costs the parser as much as a note.
                slides += slider.span_count() as usize;
                check_note_count(slides).map_err(|error| error.at(line))?;
                let pixels = slider_pixels(slider).map_err(|it| it.at(line))?;
                let beats = pixels / pixels_per_beat.clone()?;
                (slider.pos.x, beats * points.slider_beat(object.start_time))
            }
        };
        let mut sound = String::new();
        for sample in &object.samples {
            if let HitSampleInfoName::File(file) = &sample.name {
                sound = bank.name_for(file, line, tally);
                // With 0, a note has the volume of its timing point.
                if (1..100).contains(&sample.volume) {
                    tally.add(bank::VOLUMES, line);
                }
            }
        }
        let seconds =
            |time| check_seconds("a note", sections.seconds(time)).map_err(|it| it.at(line));
        objects.push(Object {
            start: seconds(object.start_time)?,
            end: seconds(object.start_time + duration)?,
            sound,
            lane: ((f64::from(x) * lanes as f64 / WIDTH) as usize).min(lanes - 1),
        });
    }
    Ok(objects)
}

/// A note's line with only the fields that say where and when it is played.
fn without_extras(text: &str) -> Option<String> {
    const SLIDER: u8 = 2;
    const SPINNER_OR_HOLD: u8 = 8 | 128;
    let fields: Vec<&str> = text.splitn(9, ',').map(str::trim).collect();
    let [x, _, time, kind, _, rest @ ..] = fields.as_slice() else {
        return None;
    };
    let rest = match kind.parse::<u8>().ok()? {
        kind if kind & SLIDER != 0 => rest[..rest.len().min(3)].join(","),
        kind if kind & SPINNER_OR_HOLD != 0 => rest.first()?.split(':').next()?.into(),
        _ => String::new(),
    };
    Some(
        format!("{x},192,{time},{kind},0,{rest}")
            .trim_end_matches(',')
            .into(),
    )
}

/// A line that makes no sense gives nothing, as the game skips it. An absurd value is refused.
fn parse_object(state: &mut HitObjectsState, text: &str) -> Result<Option<HitObject>, Invalid> {
    use ParseNumberError::{NaN, NumberOverflow, NumberUnderflow};
    match HitObjects::parse_hit_objects(state, &without_spaces(text)) {
        Err(ParseHitObjectsError::Number(NaN | NumberOverflow | NumberUnderflow)) => Err(Invalid(
            "a note's time or place is far past any limit, or is not a number".into(),
        )),
        Err(ParseHitObjectsError::InvalidRepeatCount(count)) => Err(Invalid(format!(
            "a slider has {count} slides, past the limit of 9,000"
        ))),
        _ => Ok(state.hit_objects.pop()),
    }
}

fn slider_pixels(slider: &mut HitObjectSlider) -> Result<f64, Invalid> {
    let length = match slider.path.expected_dist() {
        Some(length) => length,
        None => {
            let (name, points) = (
                "the points of a slider without a length",
                slider.path.control_points(),
            );
            Invalid::unless_within(name, points.len(), 0..=MAX_CURVE_POINTS)?;
            slider.path.curve().dist()
        }
    };
    Ok(length * f64::from(slider.span_count()))
}
