//! The offsets in force: on the wired nodes, and in the store.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Offsets, Store, steady_bias};

use super::{Calibrator, stored};
use crate::report::OrReport;

/// Every Calibrator in the tree. The underscore keeps it out of the editor's lists.
const GROUP: &str = "_rhythm_calibrators";

#[godot_api(secondary)]
impl Calibrator {
    /// Puts the last result into effect, and stores it for the present output device. If `store`
    /// is `false`, only this node's conductor and judge get it, and what is stored stays.
    ///
    /// The audio and hidden modes set the audio offset so that both offsets add up to the result.
    /// The visual mode makes it the input offset, and keeps a sum that was measured before.
    #[func(gd_self)]
    fn apply(this: Gd<Self>, #[opt(default = true)] store: bool) {
        let offsets = this.bind().test.correct(this.bind().present_offsets());
        let offsets = offsets.map(|it| this.bind().own_share_of(it));
        match offsets.or_report("Calibrator.apply") {
            Some(offsets) if store => Self::store(this, offsets),
            Some(offsets) => Self::use_here(this, offsets),
            None => {}
        }
    }

    /// The conductor's [member Conductor.audio_offset]. With none wired, it is the stored one, or 0.
    #[func]
    pub(super) fn get_audio_offset(&self) -> f64 {
        let stored = || stored::offsets(0).unwrap_or_default().audio;
        self.get_conductor()
            .map_or_else(stored, |node| node.bind().get_audio_offset())
    }

    /// The judge's [member Judge.input_offset]. With none wired, it is the stored one, or 0.
    #[func]
    pub(super) fn get_input_offset(&self) -> f64 {
        let stored = || stored::offsets(self.player).unwrap_or_default().input;
        self.get_judge()
            .map_or_else(stored, |node| node.bind().get_input_offset())
    }

    /// Puts offsets that the player chose into effect, and stores them. Each is from -2 to 2.
    #[func(gd_self)]
    fn set_offsets(this: Gd<Self>, audio: f64, input: f64) {
        let present = this.bind().present_offsets();
        Self::store(
            this,
            Offsets {
                audio,
                input,
                ..present
            },
        );
    }

    /// How late a play was on the whole, from the [member RhythmHit.error] of its pressed hits. It
    /// is 0 unless there are 20 errors or more, with a steady mean of at least 5 ms either way.
    #[func]
    fn find_bias(errors: PackedFloat64Array) -> f64 {
        steady_bias(errors.as_slice()).unwrap_or(0.0)
    }

    /// Adds a result of [method find_bias] to the audio offset, and stores it. Call it only once
    /// for each play.
    #[func(gd_self)]
    fn correct_bias(this: Gd<Self>, bias: f64) {
        let present = this.bind().present_offsets();
        let offsets = this
            .bind()
            .own_share_of(present.with_sound_lateness(present.sound_lateness() + bias));
        Self::store(this, offsets);
    }
}

impl Calibrator {
    pub(super) fn join_group(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }

    pub(super) fn attach_conductor(&mut self) {
        let Some(mut conductor) = self.get_conductor() else {
            return;
        };
        self.detach_conductor();
        let interruption_handler = self.callback(Self::on_interrupted);
        conductor.connect("interrupted", &interruption_handler);
        self.interruption_handler = Some(interruption_handler);
        self.scene_offsets.audio = conductor.bind().get_audio_offset();
        if let Some(offsets) = stored::offsets(0) {
            conductor.bind_mut().set_audio_offset(offsets.audio);
        }
    }

    pub(super) fn detach_conductor(&mut self) {
        if let Some((interruption_handler, mut conductor)) =
            self.interruption_handler.take().zip(self.get_conductor())
        {
            conductor.disconnect("interrupted", &interruption_handler);
        }
    }

    pub(super) fn attach_judge(&mut self) {
        let Some(mut judge) = self.get_judge() else {
            return;
        };
        self.scene_offsets.input = judge.bind().get_input_offset();
        if let Some(offsets) = stored::offsets(self.player) {
            judge.bind_mut().set_input_offset(offsets.input);
        }
    }

    pub(super) fn present_offsets(&self) -> Offsets {
        let stored = stored::offsets(self.player).unwrap_or_default();
        stored.overridden(self.get_audio_offset(), self.get_input_offset())
    }

    /// Puts the offsets of the present device into effect.
    pub(super) fn load_offsets(this: Gd<Self>) {
        let offsets = stored::offsets(this.bind().player).unwrap_or(this.bind().scene_offsets);
        Self::use_here(this, offsets);
    }

    fn use_here(this: Gd<Self>, offsets: Offsets) {
        this.bind().set_on_nodes(offsets);
        this.signals().offsets_changed().emit();
    }

    /// Edits the store, and tells every Calibrator. `change` gives any offsets that now hold.
    pub(super) fn edit_store(
        this: Gd<Self>,
        change: impl FnOnce(&mut Store, &str) -> Result<Option<Offsets>, Invalid>,
    ) {
        let player = this.bind().player;
        let Some(offsets) = stored::edit(player, change) else {
            return;
        };
        let mut calibrators = vec![this.clone()];
        if this.is_inside_tree() {
            let members = this.get_tree().get_nodes_in_group(GROUP);
            let others = members
                .iter_shared()
                .filter_map(|node| node.try_cast().ok());
            calibrators.extend(
                others.filter(|other: &Gd<Self>| *other != this && other.bind().player == player),
            );
        }
        if let Some(offsets) = offsets {
            calibrators
                .iter()
                .for_each(|each| each.bind().set_on_nodes(offsets));
        }
        for each in calibrators.iter().filter(|each| each.is_instance_valid()) {
            each.signals().offsets_changed().emit();
        }
    }

    fn store(this: Gd<Self>, offsets: Offsets) {
        Self::edit_store(this, |store, device| {
            store.set_offsets(device, offsets).map(|()| Some(offsets))
        });
    }

    /// All players hear one song, so only the first may move the audio offset.
    fn own_share_of(&self, offsets: Offsets) -> Offsets {
        match self.player {
            0 => offsets,
            _ => offsets.keeping_audio_of(self.present_offsets()),
        }
    }

    fn set_on_nodes(&self, offsets: Offsets) {
        if let Some(mut conductor) = self.get_conductor().filter(|_| self.player == 0) {
            conductor.bind_mut().set_audio_offset(offsets.audio);
        }
        if let Some(mut judge) = self.get_judge() {
            judge.bind_mut().set_input_offset(offsets.input);
        }
    }
}
