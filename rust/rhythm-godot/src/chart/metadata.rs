//! Carries what [method Object.set_meta] put on a chart into its file, and out again.

use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::chart::Data;

use crate::data::{from_dictionary, to_dictionary};

/// Refuses a value that the file cannot hold. Names that begin with `_` are the editor's own.
pub fn metadata_of(chart: &Resource) -> Result<Data, Invalid> {
    let mut all = VarDictionary::new();
    for name in chart
        .get_meta_list()
        .iter_shared()
        .filter(|name| !name.begins_with("_"))
    {
        all.set(&name.to_variant(), &chart.get_meta(&name));
    }
    from_dictionary(&all.upcast_any_dictionary()).map_err(|error| error.at("its metadata"))
}

pub fn give_metadata(chart: &mut Resource, metadata: &Data) {
    for (name, value) in to_dictionary(metadata).iter_shared() {
        chart.set_meta(&StringName::from(&name.stringify()), &value);
    }
}
