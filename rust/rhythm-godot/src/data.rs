//! A designer's data, between JSON and Godot's values.

use std::collections::BTreeMap;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::{Element, GodotImmutable};
use godot::prelude::*;
use godot::register::property::SimpleVar;
use rhythm_core::Invalid;
use rhythm_core::chart::{Data, MAX_DATA_DEPTH};
use serde_json::{Number, Value};

/// An array from a script, typed or not, as a property.
#[derive(Debug, Clone, GodotConvert)]
#[godot(transparent)]
pub struct ScriptArray(pub AnyArray);

impl SimpleVar for ScriptArray {}

impl ScriptArray {
    /// A copy with each item converted as an argument would be, or else `refusal`.
    pub fn typed<T: Element>(&self, refusal: &str) -> Result<Array<T>, Invalid> {
        let items = self.0.iter_shared().map(|item| item.try_to_relaxed().ok());
        items
            .collect::<Option<_>>()
            .ok_or_else(|| Invalid(refusal.into()))
    }
}

/// A dictionary from a script, typed or not, as a property or an argument with a default.
#[derive(Debug, Clone, GodotConvert)]
#[godot(transparent)]
pub struct ScriptDictionary(pub AnyDictionary);

impl Default for ScriptDictionary {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl SimpleVar for ScriptDictionary {}

// SAFETY: a default argument is made read-only, and the only default in use is empty, so it holds
// nothing through which one call could change what the next one sees.
unsafe impl GodotImmutable for ScriptDictionary {
    fn into_runtime_immutable(self) -> Self {
        Self(self.0.into_read_only())
    }
}

/// A new dictionary each time, so that a script cannot change the chart through it.
pub fn to_dictionary(data: &Data) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    for (key, value) in data {
        dictionary.set(&key.to_variant(), &to_variant(value));
    }
    dictionary
}

fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(truth) => truth.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items
            .iter()
            .map(to_variant)
            .collect::<VarArray>()
            .to_variant(),
        Value::Object(data) => to_dictionary(data).to_variant(),
    }
}

/// A value of a note's data in the type of `model`, if it can be read as one.
pub fn to_type_of(model: &Variant, value: &Variant) -> Option<Variant> {
    let numbers = || -> Option<Vec<f32>> {
        let items = value.try_to::<AnyArray>().ok()?;
        items
            .iter_shared()
            .map(|it| it.try_to_relaxed().ok())
            .collect()
    };
    Some(match model.get_type() {
        wanted if wanted == value.get_type() => value.clone(),
        VariantType::INT => value.try_to_relaxed::<i64>().ok()?.to_variant(),
        VariantType::FLOAT => value.try_to_relaxed::<f64>().ok()?.to_variant(),
        VariantType::STRING_NAME => value.try_to_relaxed::<StringName>().ok()?.to_variant(),
        VariantType::VECTOR2 => Vector2::from_array(numbers()?.try_into().ok()?).to_variant(),
        VariantType::VECTOR3 => Vector3::from_array(numbers()?.try_into().ok()?).to_variant(),
        VariantType::COLOR => Color::from_html(&value.try_to::<GString>().ok()?)?.to_variant(),
        _ => return None,
    })
}

pub fn to_names(files: &BTreeMap<String, String>) -> ScriptDictionary {
    let mut dictionary = VarDictionary::new();
    for (name, file) in files {
        dictionary.set(&name.to_variant(), &file.to_variant());
    }
    ScriptDictionary(dictionary.upcast_any_dictionary())
}

/// Reads the dictionary of `property`, which gives files their names.
pub fn from_names(
    property: &str,
    files: &ScriptDictionary,
) -> Result<BTreeMap<String, String>, Invalid> {
    let entry = |(name, file): (String, Value)| match file {
        Value::String(file) => Ok((name, file)),
        other => Err(Invalid(format!(
            "{property} takes the names of files, not {other}"
        ))),
    };
    from_dictionary(&files.0)?.into_iter().map(entry).collect()
}

/// Refuses whatever JSON would not give back the same.
pub fn from_dictionary(dictionary: &AnyDictionary) -> Result<Data, Invalid> {
    to_data(dictionary, 1, |_| None)
}

/// The same, but vectors and colours take the forms that [`to_type_of`] reads.
pub fn from_inspector(dictionary: &AnyDictionary) -> Result<Data, Invalid> {
    to_data(dictionary, 1, flatten)
}

/// Gives a value that JSON lacks a form that it has.
type Fallback = fn(&Variant) -> Option<Value>;

fn flatten(value: &Variant) -> Option<Value> {
    // Through its shortest decimals, so that 0.1 is not saved as 0.10000000149.
    let number = |it: &f32| Number::from_f64(it.to_string().parse().ok()?).map(Value::from);
    let numbers = |all: &[f32]| all.iter().map(number).collect::<Option<Value>>();
    match value.get_type() {
        VariantType::VECTOR2 => numbers(&value.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => numbers(&value.to::<Vector3>().to_array()),
        VariantType::VECTOR2I => Some(value.to::<Vector2i>().to_array().to_vec().into()),
        VariantType::VECTOR3I => Some(value.to::<Vector3i>().to_array().to_vec().into()),
        VariantType::COLOR => Some(format!("#{}", value.to::<Color>().to_html()).into()),
        _ => None,
    }
}

fn to_data(dictionary: &AnyDictionary, depth: usize, fallback: Fallback) -> Result<Data, Invalid> {
    let entry = |(key, value): (Variant, Variant)| match key.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => {
            Ok((key.to_string(), to_json(&value, depth + 1, fallback)?))
        }
        _ => Err(Invalid(format!("the keys of data must be text, not {key}"))),
    };
    dictionary.iter_shared().map(entry).collect()
}

fn to_json(value: &Variant, depth: usize, fallback: Fallback) -> Result<Value, Invalid> {
    Ok(match value.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => Number::from_f64(value.to())
            .ok_or_else(|| Invalid(format!("numbers in data must be finite, not {value}")))?
            .into(),
        VariantType::STRING | VariantType::STRING_NAME => value.to_string().into(),
        VariantType::ARRAY | VariantType::DICTIONARY if depth > MAX_DATA_DEPTH => {
            return Err(Invalid(format!(
                "data contains itself, or is nested past the limit of {MAX_DATA_DEPTH} levels"
            )));
        }
        VariantType::ARRAY => value
            .to::<AnyArray>()
            .iter_shared()
            .map(|item| to_json(&item, depth + 1, fallback))
            .collect::<Result<_, _>>()?,
        VariantType::DICTIONARY => to_data(&value.to(), depth, fallback)?.into(),
        other => fallback(value).ok_or_else(|| {
            Invalid(format!(
                "data holds only null, bool, int, float, String, Array and Dictionary, not {}",
                godot::global::type_string(other.ord().into())
            ))
        })?,
    })
}
