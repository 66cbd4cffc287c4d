//! Keeps `openapi.json` true.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;

use crate::client::{Answer, text};
use crate::site::Site;

crate::tests![the_file_has_every_route_and_says_which_need_a_token];

static FILE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../openapi.json")).unwrap());

fn the_file_has_every_route_and_says_which_need_a_token(site: Site) {
    let listed: BTreeSet<_> = keys(&FILE["paths"]).collect();
    assert_eq!(listed, rhythm_server::paths().collect());
    let server = site.start();
    for path in listed {
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
            let operation = &FILE["paths"][path][method.to_lowercase()];
            let status = server
                .send(method, &path.replace(['{', '}'], ""), "")
                .status;
            assert_eq!(status == 405, operation.is_null(), "{method} {path}");
            let needs_token = operation.is_object() && operation["security"].is_null();
            assert_eq!(status == 401, needs_token, "{method} {path}");
        }
    }
}

/// Fails unless the file foresees this answer, with these very fields.
pub fn check(method: &str, target: &str, answer: &Answer) {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let fits = |pattern: &&str| {
        let mut parts = pattern.split('/').zip(path.split('/'));
        pattern.split('/').count() == path.split('/').count()
            && parts.all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
    };
    let pattern = keys(&FILE["paths"]).find(fits).unwrap_or_default();
    let operation = &FILE["paths"][pattern][method.to_lowercase()];
    let about = format!("{method} {target}: {} {:.300}", answer.status, answer.text);
    if operation.is_null() {
        return assert!([404, 405].contains(&answer.status), "{about}");
    }
    if answer.status == 200 && path.starts_with("/v1") {
        for (name, _) in query.split('&').filter_map(|pair| pair.split_once('=')) {
            let known = operation["parameters"].as_array().unwrap();
            assert!(known.iter().any(|it| it["name"] == name), "{about}");
        }
    }
    let response = resolved(&operation["responses"][answer.status.to_string()]);
    assert!(response.is_object(), "not in the file: {about}");
    for kind in keys(&response["content"]) {
        assert!(answer.header("content-type").starts_with(kind), "{about}");
    }
    if let Some(json) = response["content"].get("application/json") {
        let body = answer.expect(answer.status);
        assert!(conforms(&body, &json["schema"]), "{about}");
    }
}

fn conforms(value: &Value, schema: &Value) -> bool {
    let schema = resolved(schema);
    let (kind, is_right_inside) = match value {
        Value::Null => ("null", true),
        Value::Bool(_) => ("boolean", true),
        Value::Number(number) => ("integer", number.is_i64()),
        Value::String(_) => ("string", true),
        Value::Array(items) => (
            "array",
            items.iter().all(|it| conforms(it, &schema["items"])),
        ),
        Value::Object(fields) => (
            "object",
            schema.get("properties").is_none_or(|wanted| {
                keys(wanted).collect::<BTreeSet<_>>() == keys(value).collect()
                    && fields.iter().all(|(name, it)| conforms(it, &wanted[name]))
            }),
        ),
    };
    is_right_inside && schema["type"].to_string().contains(kind)
}

fn resolved(part: &Value) -> &Value {
    let target = part.get("$ref").map(|it| &text(it)[1..]);
    target.map_or(part, |pointer| FILE.pointer(pointer).unwrap())
}

fn keys(object: &Value) -> impl Iterator<Item = &str> {
    let fields = object.as_object().into_iter().flatten();
    fields.map(|(name, _)| name.as_str())
}
