//! What a game's own script decides: notes, the totals, and actions on the beat.

use super::{Event, Handle, Host, Id, Playthrough};
use crate::Invalid;
use crate::chart::LiveEdit;
use crate::judge::{Act, Adjustment, BEAT_SPAN_RANGE, micros};
use crate::rules::Behavior;
use crate::tempo::TIME_RANGE;

impl<H: Host> Handle<H> {
    /// Changes a player's totals. A replay repeats its own changes, and takes no others.
    pub fn adjust(&self, player: Id, adjustment: Adjustment) -> Result<(), Invalid> {
        if let Adjustment::Life(change) = adjustment {
            Invalid::unless_within("amount", change, -1e9..=1e9)?;
        }
        self.run(|it| it.act_for(player, Act::Adjust(adjustment)));
        Ok(())
    }

    /// Gives a scripted note the result called `tier`. Gives whether it was still waiting for one.
    pub fn resolve(&self, player: Id, note: i64, tier: &str) -> Result<bool, Invalid> {
        self.run(|it| it.resolve(player, note, tier))
            .unwrap_or(Ok(false))
    }

    /// Grades an action against the nearest multiple of `beats`, at a song time or else at that of
    /// the input being handled. Gives its event, unless it did not count.
    pub fn judge_beat(
        &self,
        player: Id,
        time: Option<f64>,
        beats: f64,
    ) -> Result<Option<Event>, Invalid> {
        Invalid::unless_within("beats", beats, BEAT_SPAN_RANGE)?;
        match time {
            Some(time) => self.advance_to(
                player,
                Invalid::unless_within("song_time", time, TIME_RANGE)?,
            ),
            None => self.catch_up(),
        }
        let counts = self.run(|it| it.judge_beat(player, time, beats)).flatten();
        Ok(counts.and_then(|()| self.with(|it| it.player(player)?.beat_results.pop())))
    }
}

impl<H: Host> Playthrough<H> {
    fn act_for(&mut self, id: Id, act: Act) {
        if let Some(player) = self.index_of_player(id) {
            self.refresh_game(player);
            self.bring_up_to_date(player);
            self.with_game(player, |game, chart| game.act(chart, act));
        }
    }

    fn resolve(&mut self, id: Id, note: i64, tier: &str) -> Result<bool, Invalid> {
        let player = self.require_player(id)?;
        let (grade, is_waiting) = self.with_game(player, |game, chart| {
            let kind = game.rules().kind(chart.note(note)?.kind());
            if kind.is_none_or(|kind| kind.behavior != Behavior::Scripted) {
                return Err(Invalid(format!(
                    "the kind of note {note} is not a scripted one"
                )));
            }
            Ok((
                game.rules().grade_named(tier)?,
                game.awaits_script(chart, note as usize),
            ))
        })?;
        if is_waiting {
            self.act_for(
                id,
                Act::Resolve {
                    note: note as usize,
                    grade,
                },
            );
        }
        Ok(is_waiting)
    }

    fn judge_beat(&mut self, id: Id, time: Option<f64>, beats: f64) -> Option<()> {
        let time = time.or_else(|| self.input_song_time())?;
        let player = self.require_player(id).ok()?;
        if self.players[player].replay.is_some() {
            return None;
        }
        // With no chart at all, the beats are the song's.
        let chart = self.players[player].chart;
        if !self.charts[chart].has_supply()
            && self.with_game(player, |_, it| it.tempo.clone()) != *self.tempo()
        {
            self.edit_chart(chart, &LiveEdit::Retime(Box::new(self.tempo().clone())))
                .ok()?;
        }
        self.game_due(player);
        let time = micros(time - self.offset_of(player));
        self.with_game(player, |game, chart| game.judge_beat(chart, time, beats));
        Some(())
    }
}
