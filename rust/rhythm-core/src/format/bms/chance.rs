//! The parts of a file that the game plays by the throw of a die. Here every die shows 1.

use crate::format::tally::{Line, Tally};

/// An `#IF` or a `#SWITCH` that has not ended.
struct Choice {
    die: Option<u32>,
    /// Whether the lines around it count, and none of its cases has yet.
    is_undecided: bool,
    is_played: bool,
}

#[derive(Default)]
pub struct Chance {
    /// Those of the `#RANDOM`s that have not ended, each with the number of choices open around it.
    dice: Vec<(usize, Option<u32>)>,
    choices: Vec<Choice>,
}

impl Chance {
    /// Whether a line counts. Those that only choose do not. `name` is in capitals.
    pub fn plays(&mut self, name: &str, value: &str, line: Line, tally: &mut Tally) -> bool {
        let is_played = self.choices.last().is_none_or(|it| it.is_played);
        let number = value.parse().ok();
        if matches!(name, "RANDOM" | "RONDAM" | "SWITCH") && is_played {
            tally.add("random parts where only the first choice is kept", line);
        }
        let choice = |die| Choice {
            die,
            is_undecided: is_played,
            is_played: false,
        };
        match name {
            "RANDOM" | "RONDAM" => self.dice.push((self.choices.len(), Some(1))),
            "SETRANDOM" => self.dice.push((self.choices.len(), number)),
            "ENDRANDOM" => drop(self.dice.pop()),
            "SWITCH" => self.choices.push(choice(Some(1))),
            "SETSWITCH" => self.choices.push(choice(number)),
            "IF" => {
                // Many files leave out the #ENDIF between two cases of one die.
                if self
                    .dice
                    .last()
                    .is_some_and(|die| die.0 < self.choices.len())
                {
                    self.end_choice();
                }
                let is_undecided = self.choices.last().is_none_or(|it| it.is_played);
                let die = self.dice.last().map_or(Some(1), |die| die.1);
                self.choices.push(Choice {
                    is_undecided,
                    ..choice(die)
                });
                self.begin_case(|die| die == number, false);
            }
            "ELSEIF" => self.begin_case(|die| die == number, false),
            "ELSE" => self.begin_case(|_| true, false),
            "CASE" => self.begin_case(|die| die == number, true),
            "DEF" => self.begin_case(|_| true, true),
            "SKIP" => self.begin_case(|_| false, false),
            "ENDIF" | "IFEND" | "END" | "ENDSW" => self.end_choice(),
            _ => return is_played,
        }
        false
    }

    fn begin_case(&mut self, fits: impl Fn(Option<u32>) -> bool, falls_through: bool) {
        if let Some(choice) = self.choices.last_mut() {
            choice.is_played =
                choice.is_undecided && fits(choice.die) || choice.is_played && falls_through;
            choice.is_undecided &= !choice.is_played;
        }
    }

    fn end_choice(&mut self) {
        self.choices.pop();
        while self.dice.pop_if(|die| die.0 > self.choices.len()).is_some() {}
    }
}
