//! Reading MIDI events as players do, which forgive what midly does not.

use midly::{EventIter, MetaMessage, MidiMessage, TrackEventKind};

/// Stands for an event that moves no note.
const IGNORED: TrackEventKind = TrackEventKind::Escape(&[]);

/// The next event and the ticks before it. Running status outlives every other kind of event.
pub fn next_event<'a>(events: &mut EventIter<'a>) -> Option<(u32, TrackEventKind<'a>)> {
    let (mut rest, mut status) = (events.unread(), events.running_status());
    let event = events.next().and_then(Result::ok);
    let event = event.map(|it| (it.delta.as_int(), it.kind)).or_else(|| {
        let event = (
            read_quantity(&mut rest)?,
            read_faulty(&mut rest, &mut status)?,
        );
        *events = EventIter::new(rest);
        Some(event)
    });
    *events.running_status_mut() = events.running_status().or(status);
    event
}

/// An event whose length is plain though its contents are wrong, such as a volume of 255.
fn read_faulty<'a>(rest: &mut &'a [u8], running: &mut Option<u8>) -> Option<TrackEventKind<'a>> {
    let status = match *rest.first()? {
        0x80.. => *rest.split_off_first()?,
        _ => (*running)?,
    };
    let length = match status {
        0xFF => {
            let kind = *rest.split_off_first()?;
            let length = read_quantity(rest)? as usize;
            let data = rest.split_off(..length)?;
            return Some(TrackEventKind::Meta(MetaMessage::Unknown(kind, data)));
        }
        0xF0 | 0xF7 => return None,
        0xC0..=0xDF | 0xF1 | 0xF3 => 1,
        ..=0xEF | 0xF2 => 2,
        _ => 0,
    };
    if status < 0xF0 {
        *running = Some(status);
    }
    let (&[key, loudness], 0x80..=0x9F) = (rest.split_off(..length)?, status) else {
        return Some(IGNORED);
    };
    // A pitch past 127 would be a guess at a note.
    let (key, vel) = (midly::num::u7::try_from(key)?, loudness.min(127).into());
    let message = match status {
        0x90.. => MidiMessage::NoteOn { key, vel },
        _ => MidiMessage::NoteOff { key, vel },
    };
    let channel = (status & 0x0F).into();
    Some(TrackEventKind::Midi { channel, message })
}

fn read_quantity(rest: &mut &[u8]) -> Option<u32> {
    let length = rest.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
    let bytes = rest.split_off(..length)?.iter();
    Some(bytes.fold(0, |sum, byte| sum << 7 | u32::from(byte & 0x7F)))
}
