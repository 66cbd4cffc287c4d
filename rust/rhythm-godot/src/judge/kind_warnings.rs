//! The configuration warnings for a chart's kinds that do not fit the rules.

use std::collections::HashSet;
use std::sync::{Arc, Weak};

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::{Chart, Lanes};
use rhythm_core::check::{Problem, kind_problems};
use rhythm_core::rules::Rules;

use super::{Judge, stated_rules};

const MOST_SHOWN: usize = 8;
const TICKS_BETWEEN_LOOKS: u32 = 20;

/// What the warnings were last worked out from. No one signal tells of a change to it: a kind is
/// edited in place, and the chart is another node's.
#[derive(Default)]
pub struct Watch {
    /// An edit moves a chart that is weakly held to a new address, without copying its notes.
    chart: Weak<Chart>,
    rules: Option<(Result<Rules, Invalid>, Lanes)>,
    ticks: u32,
}

impl Judge {
    /// One for each fault, at the first note that has it.
    pub(super) fn kind_warnings(&self) -> Vec<String> {
        let rules = stated_rules(self.rules.as_ref()).ok();
        let Some((rules, chart)) = rules
            .filter(|it| !it.kinds.is_empty())
            .zip(self.wired_chart())
        else {
            return Vec::new();
        };
        let problems = kind_problems(&chart, Some(&rules), self.settings(|it| it.lanes));
        let mut seen = HashSet::new();
        let firsts = problems
            .iter()
            .filter(|it| seen.insert(it.fault.to_string()));
        let describe =
            |it: &Problem| format!("In the chart at {}: {}.", it.place(&chart), it.fault);
        firsts.take(MOST_SHOWN).map(describe).collect()
    }

    pub(super) fn keep_warnings_current(&mut self) {
        self.watch.ticks = (self.watch.ticks + 1) % TICKS_BETWEEN_LOOKS;
        if self.watch.ticks != 0 {
            return;
        }
        let chart = self
            .wired_chart()
            .as_ref()
            .map(Arc::downgrade)
            .unwrap_or_default();
        let rules = Some((
            stated_rules(self.rules.as_ref()),
            self.settings(|it| it.lanes),
        ));
        if !chart.ptr_eq(&self.watch.chart) || rules != self.watch.rules {
            (self.watch.chart, self.watch.rules) = (chart, rules);
            self.base_mut().update_configuration_warnings();
        }
    }

    fn wired_chart(&self) -> Option<Arc<Chart>> {
        let chart = self.get_chart_player()?.bind().chart.clone()?;
        Some(chart.bind().core())
    }
}
