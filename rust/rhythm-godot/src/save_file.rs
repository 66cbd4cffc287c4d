//! `RhythmSaveFile`: the core's safe saving, for a game's own files.

use godot::classes::Json;
use godot::global::push_warning;
use godot::prelude::*;
use rhythm_core::Invalid;
use rhythm_core::storage::{self, Outcome};

use crate::data::{ScriptDictionary, from_dictionary};
use crate::files;

/// A JSON file of your game's own, such as its settings, that a crash or a full disk cannot spoil.
///
/// Get one from [method open] and keep it. A file that is damaged, or that a later release of your
/// game wrote, is renamed and never overwritten. All trouble is logged as a warning.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct RhythmSaveFile {
    path: GString,
    version: u32,
    last_read: Outcome,
}

#[godot_api]
impl RhythmSaveFile {
    /// The file at `path`, such as `"user://settings.json"`, which need not exist yet. `version`
    /// starts at 1: raise it when the meaning of your values changes.
    #[func]
    fn open(path: GString, version: i64) -> Gd<Self> {
        Gd::from_object(Self {
            path,
            version: version.clamp(1, u32::MAX.into()) as u32,
            last_read: Outcome::Read,
        })
    }

    /// The file's values with their `"version"`, which may be an earlier one, or none if the file
    /// is absent or refused. As with [JSON], every number is a float.
    ///
    /// `find_fault` takes the values, and returns what is wrong with them or an empty string.
    /// Pass `Callable()` to accept any.
    #[func(gd_self)]
    fn read(mut this: Gd<Self>, find_fault: Callable) -> VarDictionary {
        let (path, version) = (files::native_path(&this.bind().path), this.bind().version);
        let mut values = VarDictionary::new();
        let outcome = storage::load(&path, |bytes| {
            let found = parse(bytes, version)?;
            let fault = find_fault
                .is_valid()
                .then(|| find_fault.call(vslice![found]));
            match fault.and_then(|fault| fault.try_to::<String>().ok()) {
                Some(fault) if !fault.is_empty() => return Err(Invalid(fault)),
                _ => values = found,
            }
            Ok(())
        });
        outcome.problem().map(warn);
        this.bind_mut().last_read = outcome;
        values
    }

    /// Replaces the file's values, or leaves it as it was and returns `false`. They may be `null`,
    /// bools, numbers and text, and arrays and dictionaries of those, up to 32 MiB in all.
    #[func]
    fn write(&self, values: ScriptDictionary) -> bool {
        let saved = self.save(&values);
        let warn = |fault: Invalid| warn(&fault.at("A change was not saved"));
        saved.map_err(warn).is_ok()
    }

    /// Whether the last [method read] refused the file, and gave it a name with `.unreadable` in it.
    #[func]
    fn was_set_aside(&self) -> bool {
        matches!(self.last_read, Outcome::SetAside(_))
    }
}

impl RhythmSaveFile {
    fn save(&self, values: &ScriptDictionary) -> Result<(), Invalid> {
        if let Outcome::Blocked(reason) = &self.last_read {
            return Err(reason.clone());
        }
        let bytes = from_dictionary(&values.0).and_then(|mut data| {
            data.insert("version".into(), self.version.into());
            storage::to_bytes(&data)
        });
        files::write(&self.path, &bytes.map_err(|fault| fault.at(&self.path))?)
    }
}

/// By the engine's parser, so that a script gets the types that it would from `JSON`.
fn parse(bytes: &[u8], newest: u32) -> Result<VarDictionary, Invalid> {
    let mut json = Json::new_gd();
    let text = PackedByteArray::from(bytes).get_string_from_utf8();
    if json.parse(&text) != godot::global::Error::OK {
        let line = json.get_error_line() + 1;
        return Err(Invalid(format!(
            "line {line}: {}",
            json.get_error_message()
        )));
    }
    let values: VarDictionary = json.get_data().try_to().unwrap_or_default();
    match values.get("version").and_then(|it| it.try_to::<f64>().ok()) {
        Some(version) if (1.0..=newest.into()).contains(&version) => Ok(values),
        Some(version) => Err(Invalid(format!(
            "it has version {version}, and this game reads up to {newest}"
        ))),
        None => Err(Invalid("\"version\" is missing, or is not a number".into())),
    }
}

fn warn(problem: &Invalid) {
    push_warning(&[problem.0.to_variant()]);
}
