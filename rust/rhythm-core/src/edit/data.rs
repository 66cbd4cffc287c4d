//! One change to the data of many notes, each of which keeps the rest of its own.

use serde_json::Value;

use super::Editor;
use crate::Invalid;
use crate::chart::Data;

impl Editor {
    /// Sets and removes, in each selected note, only the keys in which `after` differs from `before`.
    pub fn change_data(&mut self, before: &Data, after: &Data) -> Result<(), Invalid> {
        self.change_extras(|extra| carry_change(before, after, &mut extra.data))
    }
}

fn carry_change(before: &Data, after: &Data, data: &mut Data) {
    data.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, new) in after {
        match (before.get(key), new, data.get_mut(key)) {
            (Some(old), ..) if old == new => {}
            (Some(Value::Object(old)), Value::Object(new), Some(Value::Object(own))) => {
                carry_change(old, new, own);
            }
            _ => drop(data.insert(key.clone(), new.clone())),
        }
    }
}
