//! The offsets in force: on the wired nodes, and in the store.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::calibration::{Offsets, Store, steady_bias};

use super::{Calibrator, Mode, stored};
use crate::report::OrReport;

/// Every Calibrator in the tree. The underscore keeps it out of the editor's lists.
const GROUP: &str = "_rhythm_calibrators";

#[godot_api(secondary)]
impl Calibrator {
    /// Puts the last result into effect, and stores it for the present output device.
    ///
    /// The audio and hidden modes set the audio offset so that both offsets add up to the result.
    /// The visual mode makes it the input offset, and keeps a sum that was measured before.
    #[func(gd_self)]
    fn apply(this: Gd<Self>) {
        let measured = this.bind().measured;
        let measured = measured
            .ok_or_else(|| Invalid("there is no result: call it after the finished signal".into()));
        let Some((mode, lateness)) = measured.or_report("Calibrator.apply") else {
            return;
        };
        let present = this.bind().present_offsets();
        Self::store(
            this,
            match mode {
                Mode::Audio | Mode::Hidden => present.with_sound_lateness(lateness),
                Mode::Visual => present.with_picture_lateness(lateness),
            },
        );
    }

    /// The conductor's [member Conductor.audio_offset]. With none wired, it is the stored one, or 0.
    #[func]
    pub(super) fn get_audio_offset(&self) -> f64 {
        let stored = || stored::offsets().unwrap_or_default().audio;
        self.get_conductor()
            .map_or_else(stored, |node| node.bind().get_audio_offset())
    }

    /// The judge's [member Judge.input_offset]. With none wired, it is the stored one, or 0.
    #[func]
    pub(super) fn get_input_offset(&self) -> f64 {
        let stored = || stored::offsets().unwrap_or_default().input;
        self.get_judge()
            .map_or_else(stored, |node| node.bind().input_offset)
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
        Self::store(
            this,
            present.with_sound_lateness(present.sound_lateness() + bias),
        );
    }
}

impl Calibrator {
    pub(super) fn join_calibrators(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }

    pub(super) fn adopt_conductor(&mut self) {
        let Some(mut conductor) = self.get_conductor() else {
            return;
        };
        self.leave_conductor();
        let listener = self.callback(Self::hear_interruption);
        conductor.connect("interrupted", &listener);
        self.listener = Some(listener);
        self.designed.audio = conductor.bind().get_audio_offset();
        if let Some(offsets) = stored::offsets() {
            conductor.bind_mut().set_audio_offset(offsets.audio);
        }
    }

    pub(super) fn leave_conductor(&mut self) {
        if let Some((listener, mut conductor)) = self.listener.take().zip(self.get_conductor()) {
            conductor.disconnect("interrupted", &listener);
        }
    }

    pub(super) fn adopt_judge(&mut self) {
        let Some(mut judge) = self.get_judge() else {
            return;
        };
        self.designed.input = judge.bind().input_offset;
        if let Some(offsets) = stored::offsets() {
            judge.bind_mut().set_input_offset(offsets.input);
        }
    }

    pub(super) fn present_offsets(&self) -> Offsets {
        let stored = stored::offsets().unwrap_or_default();
        let (audio, input) = (self.get_audio_offset(), self.get_input_offset());
        // An audio offset that a script has replaced is no longer the one that was measured.
        let sound_measured = stored.sound_measured && audio == stored.audio;
        Offsets {
            audio,
            input,
            sound_measured,
        }
    }

    /// Puts the offsets of the present device into effect.
    pub(super) fn recall(this: Gd<Self>) {
        let offsets = stored::offsets().unwrap_or(this.bind().designed);
        this.bind().give(offsets);
        this.signals().offsets_changed().emit();
    }

    /// Edits the store, and tells every Calibrator. `change` gives any offsets that now hold.
    pub(super) fn edit_store(
        this: Gd<Self>,
        change: impl FnOnce(&mut Store, &str) -> Result<Option<Offsets>, Invalid>,
    ) {
        let Some(offsets) = stored::edit(change) else {
            return;
        };
        let mut calibrators = vec![this.clone()];
        if this.is_inside_tree() {
            let members = this.get_tree().get_nodes_in_group(GROUP);
            let others = members
                .iter_shared()
                .filter_map(|node| node.try_cast().ok());
            calibrators.extend(others.filter(|other: &Gd<Self>| *other != this));
        }
        if let Some(offsets) = offsets {
            calibrators
                .iter()
                .for_each(|each| each.bind().give(offsets));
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

    fn give(&self, offsets: Offsets) {
        if let Some(mut conductor) = self.get_conductor() {
            conductor.bind_mut().set_audio_offset(offsets.audio);
        }
        if let Some(mut judge) = self.get_judge() {
            judge.bind_mut().set_input_offset(offsets.input);
        }
    }
}
