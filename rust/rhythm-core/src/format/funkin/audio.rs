//! A chart names no audio: the game finds `Inst.ogg` and `Voices.ogg` by the song and its singers.

use super::Reader;
use crate::chart::Info;

/// The stem of the player's voice, or of both where the song has one file for them.
const VOCALS: &str = "vocals";
const OPPONENT_VOCALS: &str = "opponent_vocals";

/// What may follow `Inst` and `Voices` in the names of a song's files. Any may be empty.
#[derive(Default)]
pub struct Cast {
    pub player: String,
    pub opponent: String,
    pub instrumental: String,
    pub remix: String,
    pub has_voices: bool,
}

/// Looks beside the chart, and then where the older and the newer games keep the song called `id`.
pub fn find(info: &mut Info, id: &str, cast: &Cast, reader: &mut Reader) {
    let mut sound = |folder: &str, parts: &[&str]| {
        let parts: Vec<&str> = parts.iter().copied().filter(|it| !it.is_empty()).collect();
        reader
            .folder
            .sound(&format!("{folder}{}", parts.join("-")), &mut reader.tally)
    };
    let folders = [
        String::new(),
        format!("../../songs/{id}/"),
        format!("../../../songs/{id}/"),
    ];
    let found = folders.iter().find_map(|folder| {
        let versions = [&cast.instrumental, &cast.remix]
            .into_iter()
            .filter(|it| !it.is_empty());
        let mut versions = versions.map(String::as_str).chain([""]);
        Some((
            folder,
            versions.find_map(|version| sound(folder, &["Inst", version]))?,
        ))
    });
    let Some((folder, instrumental)) = found else {
        info.audio = "Inst.ogg".into();
        return;
    };
    info.audio = instrumental;
    if !cast.has_voices {
        return;
    }
    // A singer in a costume, such as `bf-car`, has the plain one's voice.
    let mut voice = |singer: &str, side: &str| {
        let plainer = std::iter::successors(Some(singer), |it| Some(it.rsplit_once('-')?.0));
        let mut names = plainer.filter(|it| !it.is_empty()).chain([side]);
        names.find_map(|name| sound(folder, &["Voices", name, &cast.remix]))
    };
    let (own, other) = (
        voice(&cast.player, "Player"),
        voice(&cast.opponent, "Opponent"),
    );
    let other = other.filter(|other| Some(other) != own.as_ref());
    // A miss that muted both voices would also silence the opponent's next turn.
    info.data
        .extend(own.is_some().then(|| ("stem".into(), VOCALS.into())));
    let own = own.or_else(|| sound(folder, &["Voices", &cast.remix]));
    let stems = [(VOCALS, own), (OPPONENT_VOCALS, other)].into_iter();
    info.stems = stems
        .filter_map(|(name, file)| Some((name.into(), file?)))
        .collect();
}
