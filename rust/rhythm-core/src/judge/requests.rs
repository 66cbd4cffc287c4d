//! What a press or a release does.

use super::holds::Release;
use super::{
    Act, Action, Event, Game, Micros, Outcome, Request, TraceLine, micros, pending, seconds,
};
use crate::chart::ChartView;

impl Game {
    /// Judges a press or a release, after all that was due before it.
    pub fn request(&mut self, chart: ChartView, request: Request) {
        self.has_begun = true;
        let refusal = if !self.trace.claim(request.id) {
            Some(Outcome::Repeated)
        } else if self.is_replay || self.plays_itself {
            Some(Outcome::NotPlaying)
        } else {
            None
        };
        if let Some(outcome) = refusal {
            return self.trace.push(TraceLine::new(request, outcome));
        }
        self.advance(chart, request.time);
        let (lane, late) = (request.lane, self.now - request.time);
        let act = match request.action {
            Action::Press => Act::Press { lane, late },
            Action::Release => Act::Release { lane, late },
            Action::Grip => Act::Grip { lane },
        };
        self.perform(chart, act, request.id);
    }

    /// Whether a request with this id would do nothing.
    pub fn has_seen(&self, id: Option<i64>) -> bool {
        self.trace.has_seen(id)
    }

    /// How late `time` is for the nearest note of a lane, judged or not, in real seconds.
    pub fn error_to_nearest(&self, chart: ChartView, lane: usize, time: Micros) -> Option<f64> {
        const LOOK_AROUND: usize = 256;
        let (before, after) = chart.notes().split_at(chart.first_note_from(seconds(time)));
        let before = before
            .iter()
            .rev()
            .take(LOOK_AROUND)
            .find(|note| note.lane == lane);
        let after = after
            .iter()
            .take(LOOK_AROUND)
            .find(|note| note.lane == lane);
        let gaps = before
            .into_iter()
            .chain(after)
            .map(|note| time - micros(chart.time_of(note)));
        gaps.min_by_key(|gap| gap.abs())
            .map(|gap| self.windows.error(gap))
    }

    pub(super) fn press(&mut self, chart: ChartView, request: Request) {
        let Request { lane, time, .. } = request;
        let reach = time - self.windows.late..=time + self.windows.early;
        let candidates = self.pending.within(chart, lane, reach);
        let chosen = pending::choose(&candidates, time, self.rules.selection);
        let mut line = TraceLine::new(request, Outcome::Stray);
        line.set_candidates(candidates.iter().map(|(_, target)| target.note));

        // Past a hold's end, the next note has the better claim to a press.
        if let Some(note) = self.holds.grip(lane, chosen.map(|_| time)) {
            (line.note, line.outcome) = (Some(note), Outcome::Gripped);
        } else if let Some(target) = chosen.and_then(|place| self.pending.take(place)) {
            let gap = time - target.time;
            let (tier, error) = (self.windows.head_tier(gap), Some(self.windows.error(gap)));
            (line.note, line.error, line.outcome) =
                (Some(target.note), error, Outcome::Judged(tier));
            self.judge_head(chart, target, tier, error);
        } else {
            line.error = self.error_to_nearest(chart, lane, time);
            let first_note = chart
                .notes()
                .first()
                .map(|note| micros(chart.time_of(note)));
            let is_free = self.rules.free_warm_up && first_note.is_none_or(|due| time < due);
            self.events.push_back(Event::Stray { lane, is_free });
        }
        self.trace.push(line);
    }

    pub(super) fn release(&mut self, request: Request) {
        let mut line = TraceLine::new(request, Outcome::NothingHeld);
        while let Some(Release { note, gap, tier }) =
            self.holds
                .release(&self.windows, request.lane, request.time)
        {
            (line.note, line.error) = (Some(note), Some(self.windows.error(gap)));
            line.outcome = tier.map_or(Outcome::LetGo, |tier| Outcome::Judged(Some(tier)));
            if tier.is_some() {
                self.announce(note, tier, line.error, true);
            }
        }
        self.trace.push(line);
    }

    pub(super) fn grip(&mut self, request: Request) {
        let mut line = TraceLine::new(request, Outcome::Paused);
        if let Some(note) = self.holds.grip(request.lane, None) {
            (line.note, line.outcome) = (Some(note), Outcome::Gripped);
        }
        self.trace.push(line);
    }
}
