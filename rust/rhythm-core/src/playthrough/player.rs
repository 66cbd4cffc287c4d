//! Someone who plays a chart, and the start of each of their games.

use std::sync::Arc;

use super::event::Queued;
use super::replays::Replaying;
use super::sounds::Answers;
use super::{Control, Event, Host, Id, Playthrough};
use crate::Invalid;
use crate::chart::Lanes;
use crate::judge::{Act, Game, Micros, micros};
use crate::rules::Rules;

/// Gives the rules as the designer has them now. It is asked until a game has begun.
pub type RulesSupply = Box<dyn Fn() -> Result<Rules, Invalid> + Send>;

/// How someone plays. It can change at any moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlayerSettings {
    /// How late they press to what they see, in real seconds.
    pub input_offset: f64,
    /// Whether every note is played perfectly for them.
    pub auto_hit: bool,
    /// Whether their input should be read between frames.
    pub precise_input: bool,
    /// The lanes whose notes are theirs.
    pub lanes: Lanes,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            input_offset: 0.0,
            auto_hit: false,
            precise_input: true,
            lanes: Lanes::ALL,
        }
    }
}

/// A player, or a replay of one.
pub struct Player {
    /// How they play.
    pub settings: PlayerSettings,
    pub(super) id: Id,
    /// An index into the playthrough's charts.
    pub(super) chart: usize,
    pub(super) game: Game,
    pub(super) replay: Option<Replaying>,
    /// Counts their games and the jumps in them.
    pub(super) pass: u32,
    /// Whether the end of the game has been announced.
    pub(super) has_been_told_of_end: bool,
    /// What holds which lane down.
    pub(super) down: Vec<(Control, usize)>,
    /// The lane and the game's time of the last press, if it was judged.
    pub(super) last_press: Option<(usize, Micros)>,
    /// The results of actions on the beat, until their callers take them.
    pub(super) beat_results: Vec<Event>,
    pub(super) answers: Answers,
    rules: RulesSupply,
    /// Why the rules were last refused, so that it is said once.
    rules_fault: Option<Invalid>,
}

impl Player {
    /// The game under way, or else the last.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the game keeps its chart and its rules, whatever the designer does from now on.
    pub(super) fn is_settled(&self) -> bool {
        self.game.has_begun() || self.replay.is_some()
    }
}

impl<H: Host> Playthrough<H> {
    /// Adds a player to a chart. In mid-song they have the notes from now on.
    pub fn add_player(&mut self, id: Id, chart: Id, settings: PlayerSettings, rules: RulesSupply) {
        let Ok(chart) = self.require_chart(chart) else {
            return;
        };
        self.players.push(Player {
            settings,
            id,
            chart,
            game: Game::new(Arc::default(), Rules::default()),
            replay: None,
            pass: 0,
            has_been_told_of_end: false,
            down: Vec::new(),
            last_press: None,
            beat_results: Vec::new(),
            answers: Answers::default(),
            rules,
            rules_fault: None,
        });
        self.restart_game(self.players.len() - 1);
    }

    /// Takes a player out, with their events, and gives their settings.
    pub fn remove_player(&mut self, id: Id) -> Option<PlayerSettings> {
        let index = self.index_of_player(id)?;
        self.mute_stem(index, false);
        let player = self.players.remove(index);
        self.queue.retain(|(owner, _)| *owner != id);
        self.restore_rate();
        Some(player.settings)
    }

    /// Changes where a player's rules come from. A game that has begun keeps its own.
    pub fn set_rules(&mut self, id: Id, rules: RulesSupply) {
        if let Some(player) = self.player(id) {
            player.rules = rules;
        }
    }

    /// The names of a chart's players.
    pub fn player_ids(&self, chart: Id) -> Vec<Id> {
        let players = self
            .players
            .iter()
            .filter(|it| self.charts[it.chart].id == chart);
        players.map(|player| player.id).collect()
    }

    /// A player's settings and lanes.
    pub fn player(&mut self, id: Id) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.id == id)
    }

    /// A player's game. Until it has begun, it follows changes to the chart and the rules.
    pub fn game(&mut self, id: Id) -> Option<&Game> {
        let player = self.index_of_player(id)?;
        self.refresh_game(player);
        Some(&self.players[player].game)
    }

    /// Starts a player again with no score, and ends a replay. In mid-song, the notes that have
    /// passed or were hit are skipped.
    pub fn reset(&mut self, id: Id) {
        if let Some(player) = self.index_of_player(id) {
            self.players[player].lift_scripted_lanes();
            self.restart_game(player);
        }
    }

    pub(super) fn index_of_player(&self, id: Id) -> Option<usize> {
        self.players.iter().position(|player| player.id == id)
    }

    /// The index of a player, whose game has been brought up to the designer's edits.
    pub(super) fn require_player(&mut self, id: Id) -> Result<usize, Invalid> {
        let player = self
            .index_of_player(id)
            .ok_or_else(|| Invalid("the player has left the song".into()))?;
        self.refresh_game(player);
        Ok(player)
    }

    pub(super) fn players_of(&self, chart: usize) -> Vec<usize> {
        let all = 0..self.players.len();
        all.filter(|it| self.players[*it].chart == chart).collect()
    }

    /// Gives everyone a new game for a new song. A replay that has shown nothing yet is meant for it.
    pub(super) fn begin_games(&mut self) {
        let mut replays = Vec::new();
        for index in 0..self.players.len() {
            let player = &mut self.players[index];
            player.has_been_told_of_end = false;
            let is_waiting = !player.game.has_begun()
                && Arc::ptr_eq(player.game.source(), &self.charts[player.chart].source);
            let replay = player.replay.as_ref().filter(|_| is_waiting);
            replays.extend(replay.map(|replay| (index, replay.recording())));
            let rules = self.usable_rules(index);
            let from = self.charts[self.players[index].chart].from;
            self.begin_game(index, rules, from.map(micros));
        }
        self.restart_replays(replays);
    }

    pub(super) fn restart_games(&mut self, chart: usize) {
        for player in self.players_of(chart) {
            self.restart_game(player);
        }
    }

    pub(super) fn refresh_game(&mut self, player: usize) {
        if !self.players[player].is_settled() {
            self.refresh_chart(self.players[player].chart);
            if self.usable_rules(player) != *self.players[player].game.rules() {
                self.restart_game(player);
            }
        }
    }

    /// Gives a player a new game on the notes that are still to come.
    pub(super) fn restart_game(&mut self, index: usize) {
        let rules = self.usable_rules(index);
        let (player, chart) = (
            &self.players[index],
            &self.charts[self.players[index].chart],
        );
        let (is_live, was_over) = (chart.is_live, player.has_been_told_of_end);
        let next = is_live.then(|| player.game.past_early_hits(self.announced + 1));
        self.begin_game(index, rules, next.max(chart.from.map(micros)));
        self.bring_up_to_date(index);
        let player = &mut self.players[index];
        // With no notes left there is no new game to finish.
        player.has_been_told_of_end = was_over && is_live && player.game.has_finished();
    }

    fn begin_game(&mut self, index: usize, rules: Rules, from: Option<Micros>) {
        let source = Arc::clone(&self.charts[self.players[index].chart].source);
        self.replace_game(index, Game::new(source, rules), None);
        let conditions = self.conditions(index);
        let held: Lanes = self.players[index]
            .down
            .iter()
            .map(|(_, lane)| *lane)
            .collect();
        self.with_game(index, |game, chart| {
            // Some kinds of note are judged by whether a lane is down.
            if !game.rules().kinds.is_empty() {
                let held = held.iter().filter(|lane| *lane < chart.lanes());
                held.for_each(|lane| game.act(chart, Act::Grip { lane, note: None }));
            }
            game.catch_up(chart);
            if let Some(from) = from {
                game.act(chart, Act::Skip(from));
            }
            game.set_conditions(chart, conditions);
        });
    }

    /// The old game's results that have not been announced go with it.
    pub(super) fn replace_game(&mut self, index: usize, game: Game, replay: Option<Replaying>) {
        self.mute_stem(index, false);
        let player = &mut self.players[index];
        if std::mem::replace(&mut player.replay, replay).is_some() {
            player.lift_scripted_lanes();
        }
        (player.game, player.pass) = (game, player.pass + 1);
        (player.last_press, player.has_been_told_of_end) = (None, false);
        self.queue
            .retain(|(owner, event)| *owner != player.id || matches!(event, Queued::Ready(_)));
        self.restore_rate();
    }

    fn usable_rules(&mut self, index: usize) -> Rules {
        let player = &mut self.players[index];
        let (rules, id) = ((player.rules)(), player.id);
        let fault = rules.as_ref().err().cloned();
        if std::mem::replace(&mut player.rules_fault, fault.clone()) != fault
            && let Some(fault) = fault
        {
            self.announce(id, Event::Refused(fault));
        }
        rules.unwrap_or_default()
    }
}
