//! `RhythmSynth`: the core's tones and drums as audio streams.

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioServer, AudioStreamWav};
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::synth::{self, Drum, Wave};

use crate::report::{OrReport, choose};

/// In the order of the class's constants.
const WAVES: [Wave; 3] = [Wave::Sine, Wave::Triangle, Wave::Square];
const DRUMS: [Drum; 4] = [Drum::Kick, Drum::Snare, Drum::HiHat, Drum::WoodBlock];

/// Makes tones and drums, for games that ship no sound files.
///
/// Make each sound once and keep it. Play it on the beat with [method Conductor.schedule_sound],
/// or at once with an [AudioStreamPlayer].
#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
pub struct RhythmSynth;

#[godot_api]
impl RhythmSynth {
    /// A pure, soft tone.
    #[constant]
    const WAVE_SINE: i64 = 0;
    /// A mellow tone.
    #[constant]
    const WAVE_TRIANGLE: i64 = 1;
    /// A hollow, bright tone.
    #[constant]
    const WAVE_SQUARE: i64 = 2;

    /// A bass drum.
    #[constant]
    const DRUM_KICK: i64 = 0;
    /// A snare drum.
    #[constant]
    const DRUM_SNARE: i64 = 1;
    /// A closed hi-hat.
    #[constant]
    const DRUM_HI_HAT: i64 = 2;
    /// A wood block.
    #[constant]
    const DRUM_WOOD_BLOCK: i64 = 3;

    /// A plucked tone of `frequency` hertz (1 to 20,000) that dies away over `seconds` (up to 60).
    /// `wave` is [constant WAVE_SINE], [constant WAVE_TRIANGLE] or [constant WAVE_SQUARE].
    #[func]
    fn tone(
        frequency: f64,
        seconds: f64,
        #[opt(default = 0)] wave: i64,
    ) -> Option<Gd<AudioStreamWav>> {
        render(|rate| {
            Ok(synth::tone(
                choose("wave", wave, &WAVES)?,
                Invalid::unless_within("frequency", frequency, 1.0..=20_000.0)?,
                Invalid::unless_within("seconds", seconds, 0.001..=60.0)?,
                rate,
            ))
        })
        .or_report("RhythmSynth.tone")
    }

    /// One hit of [constant DRUM_KICK], [constant DRUM_SNARE], [constant DRUM_HI_HAT] or
    /// [constant DRUM_WOOD_BLOCK].
    #[func]
    fn drum(kind: i64) -> Option<Gd<AudioStreamWav>> {
        render(|rate| Ok(synth::drum(choose("kind", kind, &DRUMS)?, rate)))
            .or_report("RhythmSynth.drum")
    }
}

/// Renders at the device's rate, so that nothing is lost to resampling.
fn render(
    samples_at: impl FnOnce(f64) -> Result<Vec<f32>, Invalid>,
) -> Result<Gd<AudioStreamWav>, Invalid> {
    let rate = AudioServer::singleton().get_mix_rate();
    let bytes = synth::to_pcm16(&samples_at(rate.into())?);
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_mix_rate(rate as i32);
    stream.set_data(&bytes.into());
    Ok(stream)
}
