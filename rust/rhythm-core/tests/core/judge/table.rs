//! A game to play by hand, in milliseconds.

use std::sync::Arc;

use rhythm_core::chart::{Chart, LiveEdit, Note};
use rhythm_core::judge::{Act, Action, Event, Game, Hit, Micros, Replay, Request, Script, micros};
use rhythm_core::rules::{Rules, Tier};
use rhythm_core::tempo::TempoMap;

pub const END: f64 = 1e9;

pub fn ms(time: impl Into<f64>) -> Micros {
    micros(time.into() / 1000.0)
}

/// Notes are a time, a lane and a length.
pub fn chart(notes: impl IntoIterator<Item = (i32, usize, i32)>) -> Chart {
    let mut chart = Chart::new(4, TempoMap::steady(60_000.0, 0.0).unwrap()).unwrap();
    let note = |(time, lane, length): (i32, _, i32)| Note::new(time.into(), lane, length.into());
    chart
        .set_notes(notes.into_iter().map(note).collect())
        .unwrap();
    chart
}

pub fn taps(times: impl IntoIterator<Item = i32>) -> Chart {
    chart(times.into_iter().map(|time| (time, 0, 0)))
}

pub fn append(beat: impl Into<f64>, lane: usize) -> Act {
    Act::Edit(LiveEdit::append(&Note::new(beat.into(), lane, 0.0)))
}

pub fn change_tempo(beat: impl Into<f64>, bpm: f64) -> Act {
    Act::Edit(LiveEdit::ChangeTempo {
        beat: beat.into(),
        bpm,
    })
}

pub fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

pub fn with_windows(windows: &[(&str, f64)]) -> Rules {
    let tier = |&(name, window): &(&str, f64)| Tier {
        name: name.into(),
        window,
        ..Rules::default().tiers[0]
    };
    Rules {
        tiers: windows.iter().map(tier).collect(),
        early_miss_window: 0.0,
        ..Rules::default()
    }
}

pub fn three_tiers() -> Rules {
    with_windows(&[("perfect", 0.025), ("good", 0.06), ("bad", 0.12)])
}

pub struct Table {
    pub game: Game,
    /// As it has been edited in play.
    pub chart: Chart,
    pub events: Vec<Event>,
    script: Option<Script>,
}

impl Table {
    pub fn new(chart: Chart, rules: Rules) -> Self {
        Self {
            game: Game::new(Arc::new(chart.clone()), rules),
            chart,
            events: Vec::new(),
            script: None,
        }
    }

    pub fn watching(chart: Chart, replay: &Replay) -> Self {
        let (script, game) = Script::new(Arc::new(chart.clone()), replay).unwrap();
        Self {
            game,
            chart,
            events: Vec::new(),
            script: Some(script),
        }
    }

    pub fn lanes(chart: Chart) -> Self {
        Self::new(chart, preset("lanes"))
    }

    /// Its replay, by way of a file.
    pub fn replaying(&self) -> Self {
        let replay = Replay::from_json(self.game.replay().to_json().as_bytes()).unwrap();
        Self::watching((**self.game.source()).clone(), &replay)
    }

    pub fn to(&mut self, time: impl Into<f64>) -> &mut Self {
        match &mut self.script {
            Some(script) => script.advance(&mut self.game, ms(time)),
            None => self.game.advance(self.chart.view(), ms(time)),
        }
        self.take()
    }

    pub fn act(&mut self, act: Act) -> &mut Self {
        let is_refused = matches!(&act, Act::Edit(edit) if self.chart.apply(edit).is_err());
        if !is_refused {
            self.game.act(self.chart.view(), act);
        }
        self.take()
    }

    pub fn request(
        &mut self,
        action: Action,
        lane: usize,
        time: f64,
        id: Option<i64>,
    ) -> &mut Self {
        self.game.request(
            self.chart.view(),
            Request {
                id,
                action,
                lane,
                note: None,
                time: ms(time),
            },
        );
        self.take()
    }

    pub fn press(&mut self, lane: usize, time: impl Into<f64>) -> &mut Self {
        self.request(Action::Press, lane, time.into(), None)
    }

    pub fn release(&mut self, lane: usize, time: impl Into<f64>) -> &mut Self {
        self.request(Action::Release, lane, time.into(), None)
    }

    pub fn flick(&mut self, lane: usize, time: impl Into<f64>, direction: &str) -> &mut Self {
        self.request(Action::Flick(direction.into()), lane, time.into(), None)
    }

    /// Plays inputs, in any order, as frames would bring them, and on for two seconds.
    pub fn play(&mut self, inputs: &[(f64, Action, usize)], fps: f64) -> &mut Self {
        let mut inputs = inputs.to_vec();
        inputs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end = self.game.source().duration() + 2.0;
        let mut inputs = inputs.into_iter().peekable();
        for frame in 0..=(end * fps).ceil() as u32 {
            let now = f64::from(frame) * 1000.0 / fps;
            while let Some((time, action, lane)) = inputs.next_if(|input| input.0 <= now) {
                self.game.request(
                    self.chart.view(),
                    Request {
                        id: None,
                        action,
                        lane,
                        note: None,
                        time: ms(time),
                    },
                );
            }
            self.to(now);
        }
        self
    }

    pub fn hits(&self) -> Vec<Hit> {
        let hit = |event: &Event| match event {
            Event::Judged(hit) => Some(*hit),
            _ => None,
        };
        self.events.iter().filter_map(hit).collect()
    }

    pub fn count(&self, tier: &str) -> i64 {
        self.game
            .score()
            .count(self.game.rules().grade_named(tier).unwrap())
    }

    /// What was announced, such as `0 good +50, 0 tail miss, finished`.
    pub fn story(&self) -> String {
        let tell = |event: &Event| match event {
            Event::Judged(hit) => format!(
                "{}{} {}{}",
                hit.note.map_or("beat".into(), |note| note.to_string()),
                if hit.is_tail { " tail" } else { "" },
                self.game.rules().name_of(hit.grade),
                hit.error.map_or(String::new(), |error| format!(
                    " {:+}",
                    micros(error) as f64 / 1e3
                )),
            ),
            Event::Stray { .. } => "stray".into(),
            Event::Ticked { note, .. } => format!("{note} tick"),
            Event::Adjusted(_) => "adjusted".into(),
            Event::LifeDepleted => "depleted".into(),
            Event::Finished => "finished".into(),
        };
        self.events.iter().map(tell).collect::<Vec<_>>().join(", ")
    }

    /// Checks the story, and that the replay tells the same.
    #[track_caller]
    pub fn tells(&mut self, story: &str) {
        assert_eq!(self.to(END).story(), story);
        assert_eq!(self.replaying().to(END).story(), story, "in the replay");
    }

    fn take(&mut self) -> &mut Self {
        self.events
            .extend(std::iter::from_fn(|| self.game.next_event()));
        self
    }
}
