//! Walks a MIDI file's events, pairing the start of each note with its end.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;

use encoding_rs::Encoding;
use midly::{EventIter, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::lenient::next_event;
use crate::Invalid;
use crate::chart::{Cue, MAX_NOTES, check_note_count};
use crate::format::tally::Tally;
use crate::format::text;
use crate::format::{JOINED_BARS, MAX_ENTRIES, beats_per_bar};

/// A note, in ticks.
#[derive(Clone, Copy)]
pub struct Tone {
    pub start: u64,
    pub end: u64,
    pub pitch: u8,
}

#[derive(Default)]
pub struct Track {
    /// From 1.
    pub number: usize,
    pub name: String,
    /// By start.
    pub tones: Vec<Tone>,
    /// By tick. Guitar games give these and the next a meaning.
    pub texts: Vec<(u64, String)>,
    /// The starts of its system-exclusive messages, by tick.
    pub exclusives: Vec<(u64, [u8; 7])>,
}

impl Track {
    pub fn label(&self) -> String {
        match self.name.as_str() {
            "" => format!("Track {}", self.number),
            name => name.into(),
        }
    }
}

/// What a file holds. All but the notes is shared by its tracks, and is kept by tick.
#[derive(Default)]
pub struct Score {
    pub tracks: Vec<Track>,
    pub tempos: BTreeMap<u64, f64>,
    pub meters: BTreeMap<u64, u32>,
    pub markers: Vec<(u64, String)>,
    pub ticks_per_beat: f64,
    tone_count: usize,
    aside_count: usize,
    /// The encoding of the names that are not UTF-8.
    legacy: Option<&'static Encoding>,
}

impl Score {
    pub fn read(bytes: &[u8], tally: &mut Tally) -> Result<Self, Invalid> {
        let refuse = |cause: &str| Invalid(cause.into()).at("the header");
        // This frame rate, which is none, overflows in midly.
        if bytes.starts_with(b"MThd") && bytes.get(12) == Some(&0x80) {
            return Err(refuse("the frame rate is unknown"));
        }
        let (header, tracks) = midly::parse(bytes)
            .map_err(|error| refuse(&format!("the file is cut off, or no MIDI file ({error})")))?;
        let mut score = Self {
            ticks_per_beat: match header.timing {
                Timing::Metrical(ticks) => ticks.as_int().into(),
                // Such a file counts seconds, which are read as beats at the default tempo.
                Timing::Timecode(rate, ticks) => f64::from(rate.as_f32()) * f64::from(ticks) / 2.0,
            },
            ..Self::default()
        };
        if score.ticks_per_beat == 0.0 {
            return Err(refuse("a beat has 0 ticks"));
        }
        score.legacy = text::legacy_encoding(tracks.clone().flatten().flat_map(names));
        tally.note(score.legacy.map(text::guessed));
        if header.format == midly::Format::Sequential {
            tally.add("separate sequences played on one tempo map", "the header");
        }
        let promised = tracks.size_hint().0;
        for (events, number) in tracks.flatten().zip(1..) {
            Invalid::unless_within("the number of tracks", number, 1..=u16::MAX.into())?;
            let track = score.read_track(bytes, events, number, tally);
            score
                .tracks
                .push(track.map_err(|error| error.at(format_args!("track {number}")))?);
        }
        if score.tracks.len() < promised {
            let cause = format!(
                "the file is cut off after {} of its {promised} tracks",
                score.tracks.len()
            );
            return Err(Invalid(cause).at(format_args!("byte {}", bytes.len())));
        }
        if matches!(header.timing, Timing::Timecode(..)) {
            score.tempos.clear();
            score.meters.clear();
        }
        Ok(score)
    }

    pub fn beat_of(&self, tick: u64) -> f64 {
        tick as f64 / self.ticks_per_beat
    }

    /// Its markers, as a chart keeps them.
    pub fn cues(&self) -> Vec<Cue> {
        let to_cue = |(tick, name): &(u64, String)| Cue {
            beat: self.beat_of(*tick),
            name: name.clone(),
            ..Cue::default()
        };
        self.markers.iter().map(to_cue).collect()
    }

    /// Begins bars of `count` notes, each a whole note halved so many times.
    pub fn set_meter(
        &mut self,
        tick: u64,
        count: u32,
        halvings: u32,
        place: impl Display,
        tally: &mut Tally,
    ) {
        let unit = 1u32.checked_shl(halvings).unwrap_or(0);
        let Some((beats, is_joined)) = beats_per_bar(count, unit) else {
            return tally.add("unreadable meters left out", place);
        };
        if is_joined {
            tally.add(JOINED_BARS, place);
        }
        self.meters.insert(tick, beats);
    }

    /// Counts a text or an exclusive message. Too many are passed over, and refuse no file.
    fn has_room_for_aside(&mut self) -> bool {
        self.aside_count += 1;
        self.aside_count <= MAX_NOTES
    }

    fn read_track(
        &mut self,
        file: &[u8],
        mut events: EventIter,
        number: usize,
        tally: &mut Tally,
    ) -> Result<Track, Invalid> {
        let offset_of = |rest: &[u8]| rest.as_ptr().addr() - file.as_ptr().addr();
        // midly takes a track that is shorter than it claims for a whole one.
        let (start, length) = (offset_of(events.unread()), events.unread().len());
        let is_short = file[..start]
            .last_chunk()
            .is_some_and(|claimed| u32::from_be_bytes(*claimed) as usize > length);
        let mut track = Track {
            number,
            ..Track::default()
        };
        let mut sounding: BTreeMap<(u8, u8), VecDeque<usize>> = BTreeMap::new();
        let mut tick = 0;
        loop {
            let rest = events.unread();
            let refuse = |cause: &str| {
                Invalid(cause.into()).at(format_args!("byte {}", start + length - rest.len()))
            };
            let Some((delta, kind)) = next_event(&mut events) else {
                match (is_short, rest.is_empty()) {
                    (true, _) => return Err(refuse("the file is cut off")),
                    (false, false) => return Err(refuse("an event cannot be read")),
                    (false, true) => break,
                }
            };
            tick += u64::from(delta);
            match kind {
                TrackEventKind::Meta(MetaMessage::EndOfTrack) => break,
                TrackEventKind::Meta(meta) => self.read_meta(meta, tick, &mut track, tally),
                TrackEventKind::SysEx(bytes) if self.has_room_for_aside() => {
                    track
                        .exclusives
                        .extend(bytes.first_chunk().map(|start| (tick, *start)));
                }
                TrackEventKind::Midi { channel, message } => match message {
                    MidiMessage::NoteOn { key, vel } if vel > 0 => {
                        let voices = sounding.entry((channel.into(), key.into())).or_default();
                        voices.push_back(track.tones.len());
                        track.tones.push(Tone {
                            start: tick,
                            end: tick,
                            pitch: key.into(),
                        });
                        self.tone_count += 1;
                    }
                    MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                        let voices = sounding.get_mut(&(channel.into(), key.into()));
                        if let Some(oldest) = voices.and_then(VecDeque::pop_front) {
                            track.tones[oldest].end = tick;
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
            self.check_counts(&track)
                .map_err(|error| refuse(&error.0))?;
        }
        for index in sounding.into_values().flatten() {
            let place = format_args!("track {number} tick {}", track.tones[index].start);
            tally.add("notes without an end made into taps", place);
        }
        Ok(track)
    }

    fn read_meta(&mut self, meta: MetaMessage, tick: u64, track: &mut Track, tally: &mut Tally) {
        let number = track.number;
        let place = format_args!("track {number} tick {tick}");
        let legacy = self.legacy;
        let to_text = |bytes| text::one_line(&text::decode_piece(bytes, legacy));
        match meta {
            MetaMessage::TrackName(name) if track.name.is_empty() => track.name = to_text(name),
            MetaMessage::Marker(name) | MetaMessage::CuePoint(name) => {
                self.markers.push((tick, to_text(name)))
            }
            MetaMessage::Tempo(microseconds) if microseconds == 0 => {
                tally.add("tempos of 0 left out", place)
            }
            MetaMessage::Tempo(microseconds) => {
                self.tempos
                    .insert(tick, 60e6 / f64::from(microseconds.as_int()));
            }
            MetaMessage::TimeSignature(count, halvings, ..) => {
                self.set_meter(tick, count.into(), halvings.into(), place, tally)
            }
            MetaMessage::Text(text) if self.has_room_for_aside() => {
                track.texts.push((tick, to_text(text)))
            }
            MetaMessage::Unknown(0x51 | 0x58, _) => {
                tally.add("unreadable tempos and meters left out", place)
            }
            _ => {}
        }
    }

    fn check_counts(&self, track: &Track) -> Result<(), Invalid> {
        check_note_count(track.tones.len())?;
        let marks = self.tempos.len() + self.meters.len() + self.markers.len();
        Invalid::unless_within(
            "the number of tempos, meters and markers",
            marks,
            0..=MAX_NOTES,
        )?;
        Invalid::unless_within(
            "the number of notes in all tracks",
            self.tone_count,
            0..=MAX_ENTRIES,
        )
        .map(drop)
    }
}

/// The names of a track and of its markers.
fn names<'a>(mut events: EventIter<'a>) -> impl Iterator<Item = &'a [u8]> {
    std::iter::from_fn(move || next_event(&mut events)).filter_map(|(_, kind)| match kind {
        TrackEventKind::Meta(
            MetaMessage::TrackName(name) | MetaMessage::Marker(name) | MetaMessage::CuePoint(name),
        ) => Some(name),
        _ => None,
    })
}
