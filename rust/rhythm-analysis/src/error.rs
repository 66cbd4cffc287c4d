//! Why a song could not be read or analysed.

/// The longest audio that is read, in seconds.
pub const MAX_SECONDS: f64 = 2.0 * 3600.0;

/// Why a song could not be read or analysed. The caller adds the file's name.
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
    /// The progress callback asked to stop.
    #[error("the analysis was cancelled")]
    Cancelled,
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn no_sound() -> Self {
        Self::Damaged("it holds no sound".into())
    }
}
