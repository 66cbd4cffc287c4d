//! Holds whose head was hit and whose tail has no result yet.

use super::Micros;
use super::pending::Target;
use super::windows::Windows;

#[derive(Debug, Clone)]
struct Hold {
    head: Target,
    end: Micros,
    let_go_at: Option<Micros>,
}

impl Hold {
    fn due(&self, windows: &Windows) -> Micros {
        self.let_go_at
            .map_or(self.end, |time| time + windows.grace + 1)
    }
}

pub struct Release {
    pub note: usize,
    /// From the hold's end.
    pub gap: Micros,
    /// None if it was too early, and the grace has begun.
    pub tier: Option<usize>,
}

#[derive(Debug, Clone, Default)]
pub struct Holds(Vec<Hold>);

impl Holds {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_held(&self, note: usize) -> bool {
        self.0
            .iter()
            .any(|hold| hold.head.note == note && hold.let_go_at.is_none())
    }

    pub fn begin(&mut self, head: Target, end: Micros) {
        self.0.push(Hold {
            head,
            end,
            let_go_at: None,
        });
    }

    pub fn next_due(&self, windows: &Windows) -> Option<Micros> {
        self.0.iter().map(|hold| hold.due(windows)).min()
    }

    /// Ends a hold that is due by `time`. Gives its note, and whether it was held to its end.
    pub fn take_due(&mut self, windows: &Windows, time: Micros) -> Option<(usize, bool)> {
        let hold = self
            .0
            .remove(self.0.iter().position(|hold| hold.due(windows) <= time)?);
        Some((hold.head.note, hold.let_go_at.is_none()))
    }

    /// Lets go of one hold of a lane.
    pub fn release(&mut self, windows: &Windows, lane: usize, time: Micros) -> Option<Release> {
        let place = self
            .0
            .iter()
            .position(|hold| hold.head.lane == lane && hold.let_go_at.is_none())?;
        let hold = &mut self.0[place];
        hold.let_go_at = Some(time);
        let gap = time - hold.end;
        let release = Release {
            note: hold.head.note,
            gap,
            tier: windows.tail_tier(gap),
        };
        if release.tier.is_some() {
            self.0.remove(place);
        }
        Some(release)
    }

    /// Takes up a hold that was let go, unless it has ended by `unless_ended_by`.
    pub fn grip(&mut self, lane: usize, unless_ended_by: Option<Micros>) -> Option<usize> {
        let mut loose = self
            .0
            .iter_mut()
            .filter(|hold| hold.head.lane == lane && hold.let_go_at.is_some());
        let hold = loose.find(|hold| unless_ended_by.is_none_or(|time| time < hold.end))?;
        hold.let_go_at = None;
        Some(hold.head.note)
    }

    pub fn skip_to(&mut self, time: Micros) {
        self.0
            .retain(|hold| hold.end >= time && hold.let_go_at.is_none());
    }

    pub fn wrap(&mut self, length: Micros) {
        for hold in &mut self.0 {
            hold.head.pass -= 1;
            hold.let_go_at = hold.let_go_at.map(|time| time - length);
        }
    }

    pub fn retime(&mut self, end_of: impl Fn(&Target) -> Micros) {
        self.0
            .iter_mut()
            .for_each(|hold| hold.end = end_of(&hold.head));
    }
}
