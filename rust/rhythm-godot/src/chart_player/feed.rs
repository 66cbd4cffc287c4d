//! Keeps the private copy of the chart in step with the song, and announces what falls due.

use std::sync::Arc;

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, LiveEdit};
use rhythm_core::schedule::Due;
use rhythm_core::tempo::TempoMap;

use super::ChartPlayer;
use crate::chart::RhythmChart;
use crate::conductor::{Conditions, JUST_BEFORE, Notice};
use crate::data::to_dictionary;
use crate::judge::Judge;

impl ChartPlayer {
    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// The song time before which a game that begins now has nothing to judge.
    pub fn passed(&self) -> Option<f64> {
        self.passed
    }

    /// The chart as it is being played. Between songs it follows changes to the resource.
    pub fn copy(&mut self) -> &Arc<Chart> {
        let is_stale = |chart: &Gd<RhythmChart>| !Arc::ptr_eq(&chart.bind().core(), &self.source);
        if !self.is_live && self.chart.as_ref().is_some_and(is_stale) {
            self.take_copy();
        }
        &self.copy
    }

    /// The chart before any edit in play.
    pub fn source(&mut self) -> Arc<Chart> {
        self.copy();
        Arc::clone(&self.source)
    }

    /// Undoes the edits made in play, for a replay that will make its own.
    pub fn undo_edits(&mut self) {
        if !Arc::ptr_eq(&self.copy, &self.source) {
            self.copy = Arc::clone(&self.source);
            self.feed
                .restart(&self.copy, self.passed.unwrap_or(f64::MIN));
            self.generation.advance();
        }
    }

    pub fn edit(&mut self, edit: &LiveEdit) -> Result<(), Invalid> {
        self.copy();
        Arc::make_mut(&mut self.copy).apply(edit)?;
        if !matches!(edit, LiveEdit::Append { .. }) {
            self.feed.follow(&self.copy);
        }
        self.tell_judges(&Notice::Edited(edit));
        Ok(())
    }

    pub fn hear(&mut self, notice: &Notice) {
        match *notice {
            // A tempo that is set on the conductor between songs is not meant for this chart.
            Notice::Edited(LiveEdit::Retime(_)) if !self.is_live => return,
            // The conductor has checked it.
            Notice::Edited(edit) => return self.edit(edit).unwrap_or_default(),
            Notice::Started { from, tempo } => {
                self.rewind_copy(tempo);
                (self.is_live, self.has_played) = (self.chart.is_some(), true);
                self.passed = skipped_by(from);
                self.feed
                    .restart(&self.copy, self.passed.unwrap_or(f64::MIN));
            }
            Notice::Seeked {
                time,
                rewinds: false,
            } => {
                self.passed = Some(time);
                self.feed.skip_to(&self.copy, time);
            }
            Notice::Seeked { time, .. } | Notice::Wrapped { to: time } => {
                self.passed = Some(time);
                self.feed.restart(&self.copy, time);
            }
            Notice::Stopped => (self.is_live, self.passed) = (false, None),
            Notice::Paused => {}
        }
        self.generation.advance();
        self.tell_judges(notice);
    }

    /// Emits what is due by `time`, here and in the judges, in order of time.
    pub fn advance(mut this: Gd<Self>, time: f64, conditions: Conditions) {
        let peek = |this: &Self| this.feed.peek(&this.copy, time, conditions.loop_end);
        let mut bound = this.bind_mut();
        let ticket = bound.generation.ticket();
        while bound.is_live {
            let (next, judges) = (peek(&bound), bound.judges.each());
            drop(bound);
            let until = next.map_or(time, |(due_at, _)| due_at - JUST_BEFORE);
            for judge in judges.take_while(|_| ticket.is_current()) {
                Judge::keep_up(judge, until, conditions);
            }
            if !ticket.is_current() {
                return;
            }
            bound = this.bind_mut();
            // A handler has appended a note or changed the tempo.
            if peek(&bound) != next {
                continue;
            }
            let player = &mut *bound;
            let Some((_, due)) = next else {
                return player.pass(time);
            };
            player.feed.take(&player.copy, due);
            drop(bound);
            Self::announce(&this, due);
            if !ticket.is_current() {
                return;
            }
            bound = this.bind_mut();
        }
    }

    /// As [`advance`](Self::advance) if that would emit nothing, and else gives `false`.
    pub fn pass_quietly(&mut self, time: f64, conditions: Conditions) -> bool {
        if !self.is_live {
            return true;
        }
        let mut judges = self.judges.each();
        let is_quiet = self
            .feed
            .peek(&self.copy, time, conditions.loop_end)
            .is_none()
            && judges.all(|mut judge| judge.bind_mut().pass_quietly(time, conditions));
        if is_quiet {
            self.pass(time);
        }
        is_quiet
    }

    fn pass(&mut self, time: f64) {
        self.passed = Some(self.passed.map_or(time, |passed| passed.max(time)));
    }

    fn announce(this: &Gd<Self>, due: Due) {
        match due {
            Due::Appeared(index) => this.signals().note_appeared().emit(index as i64),
            Due::Reached(index) => this.signals().note_reached().emit(index as i64),
            Due::Finished => this.signals().finished().emit(),
            Due::Cue(index) => {
                let cue = this.bind().copy.cues()[index].clone();
                this.signals()
                    .cue_reached()
                    .emit(&StringName::from(&cue.name), &to_dictionary(&cue.data));
            }
        }
    }

    /// The song time at which the first note of a play from `from` comes into view.
    pub(super) fn first_appearance(&self, from: f64) -> Option<f64> {
        let first = self
            .copy
            .first_note_from(skipped_by(from).unwrap_or(f64::MIN));
        let note = self.copy.notes().get(first)?;
        Some(self.feed.appears_at(self.copy.time_of(note)))
    }

    /// Readies the copy for a new song. Notes appended since the last one ended are lost with it,
    /// but those appended before the first are kept.
    pub(super) fn rewind_copy(&mut self, tempo: &TempoMap) {
        if self.has_played {
            self.take_copy();
        }
        if self.copy().tempo != *tempo {
            Arc::make_mut(&mut self.copy).tempo = tempo.clone();
            self.feed.follow(&self.copy);
        }
    }

    pub(super) fn take_copy(&mut self) {
        self.source = self
            .chart
            .as_ref()
            .map(|chart| chart.bind().core())
            .unwrap_or_default();
        self.copy = Arc::clone(&self.source);
        self.feed.follow(&self.copy);
        self.has_played = false;
    }

    fn tell_judges(&self, notice: &Notice) {
        for mut judge in self.judges.each() {
            judge.bind_mut().hear(notice, &self.source);
        }
    }
}

/// Playing from the top keeps the notes of the lead-in.
fn skipped_by(from: f64) -> Option<f64> {
    (from > 0.0).then_some(from)
}
