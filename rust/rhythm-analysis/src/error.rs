//! Why a song could not be analysed.

/// The longest audio that is analysed, in seconds.
pub const MAX_SECONDS: f64 = 2.0 * 3600.0;

/// Why a song could not be analysed. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// No audio format was recognised.
    #[error("this is not an audio file that can be read (MP3, Ogg Vorbis, FLAC, WAV or AAC)")]
    NotAudio,
    /// The file is audio, in the named codec or layout.
    #[error("{0} is not supported; convert the song to MP3, Ogg Vorbis, FLAC, WAV or AAC")]
    Unsupported(String),
    /// The format was recognised, but no sound could be decoded.
    #[error("the audio is damaged: {0}")]
    Damaged(String),
    /// The audio is longer than [`MAX_SECONDS`].
    #[error("the audio is longer than the limit of 2 hours")]
    TooLong,
    /// Godot cannot decode the audio, and could not hold it decoded.
    #[error("the song is too long to play in this format; convert it to Ogg Vorbis or MP3")]
    TooLarge,
    /// The progress callback asked to stop.
    #[error("the analysis was cancelled")]
    Cancelled,
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
