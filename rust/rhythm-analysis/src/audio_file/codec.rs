//! From one packet to its samples.

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, well_known};
use symphonia::core::errors::Error as MediaError;
use symphonia::core::packet::Packet;

use crate::Error;

pub struct Codec(Box<dyn AudioDecoder>);

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self, Error> {
        match symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()) {
            Err(MediaError::Unsupported(_)) => Err(Error::Unsupported(name(parameters).into())),
            decoder => Ok(Self(decoder?)),
        }
    }

    /// Replaces `samples`, and gives their sample rate and channels, unless the packet is damaged.
    pub fn decode(&mut self, packet: &Packet, samples: &mut Vec<f32>) -> Option<(u32, usize)> {
        let sound = self.0.decode(packet).ok()?;
        samples.resize(sound.samples_interleaved(), 0.0);
        sound.copy_to_slice_interleaved(&mut *samples);
        let layout = (sound.spec().rate(), sound.spec().channels().count());
        (layout.0 > 0 && layout.1 > 0).then_some(layout)
    }
}

fn name(parameters: &AudioCodecParameters) -> &'static str {
    match parameters.codec {
        well_known::CODEC_ID_OPUS => "the Opus codec",
        well_known::CODEC_ID_ALAC => "the Apple Lossless (ALAC) codec",
        well_known::CODEC_ID_AC3 | well_known::CODEC_ID_EAC3 => "the Dolby Digital (AC-3) codec",
        well_known::CODEC_ID_MP1 | well_known::CODEC_ID_MP2 => "MPEG audio of layer 1 or 2",
        well_known::CODEC_ID_AAC => "AAC other than mono or stereo AAC-LC",
        _ => "this file's codec",
    }
}
