//! Blending values of any type, and offering properties in the inspector.

use godot::global::{lerp, type_convert};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

pub fn is_number(value: &Variant) -> bool {
    matches!(value.get_type(), VariantType::INT | VariantType::FLOAT)
}

fn can_blend(kind: VariantType) -> bool {
    use VariantType as Kind;
    const KINDS: [Kind; 10] = [
        Kind::INT,
        Kind::FLOAT,
        Kind::VECTOR2,
        Kind::VECTOR3,
        Kind::VECTOR4,
        Kind::COLOR,
        Kind::QUATERNION,
        Kind::BASIS,
        Kind::TRANSFORM2D,
        Kind::TRANSFORM3D,
    ];
    KINDS.contains(&kind)
}

pub fn blend(rest: &Variant, peak: &Variant, weight: f64) -> Variant {
    if is_number(rest) {
        let real = |end| type_convert(end, VariantType::FLOAT.ord().into());
        lerp(&real(rest), &real(peak), &weight.to_variant())
    } else if can_blend(rest.get_type()) {
        lerp(rest, peak, &weight.to_variant())
    } else {
        (if weight < 0.5 { rest } else { peak }).clone()
    }
}

pub fn blendable_properties(node: &Gd<Node>) -> Vec<String> {
    let name_of = |info: VarDictionary| {
        let usage: PropertyUsageFlags = info.get("usage")?.try_to().ok()?;
        let is_offered =
            usage.is_set(PropertyUsageFlags::EDITOR) && can_blend(info.get("type")?.try_to().ok()?);
        Some(info.get("name")?.to_string()).filter(|_| is_offered)
    };
    let properties = node.get_property_list();
    properties.iter_shared().filter_map(name_of).collect()
}

pub fn suggest(info: &mut PropertyInfo, names: impl Iterator<Item = String>) {
    info.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
    info.hint_info.hint_string = names.collect::<Vec<_>>().join(",").as_str().into();
}
