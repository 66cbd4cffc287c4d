//! Named copies of the offsets, since the engine often calls every device "Default".

use godot::prelude::*;

use super::{Calibrator, stored};

#[godot_api(secondary)]
impl Calibrator {
    /// The names of the player's profiles, in order.
    #[func]
    fn get_profiles(&self) -> PackedStringArray {
        stored::load().profiles().map(GString::from).collect()
    }

    /// The profile in use on the present output device. It is empty if none is, or if the offsets
    /// have been changed since.
    #[func]
    fn get_profile(&self) -> GString {
        stored::load()
            .profile(&stored::device(self.player))
            .unwrap_or_default()
            .into()
    }

    /// Keeps both offsets under a name of 1 to 64 characters, in place of any profile of that name.
    /// Calibrating again does not change a profile.
    #[func(gd_self)]
    fn save_profile(this: Gd<Self>, profile_name: GString) {
        let offsets = this.bind().present_offsets();
        Self::edit_store(this, |store, device| {
            store.save_profile(device, &profile_name.to_string(), offsets)?;
            Ok(Some(offsets))
        });
    }

    /// Puts a profile's offsets into effect, and stores them for the present output device.
    #[func(gd_self)]
    fn use_profile(this: Gd<Self>, profile_name: GString) {
        Self::edit_store(this, |store, device| {
            store
                .use_profile(device, &profile_name.to_string())
                .map(Some)
        });
    }

    /// Forgets a profile. The offsets in effect stay as they are.
    #[func(gd_self)]
    fn delete_profile(this: Gd<Self>, profile_name: GString) {
        Self::edit_store(this, |store, _| {
            store
                .delete_profile(&profile_name.to_string())
                .map(|()| None)
        });
    }
}
