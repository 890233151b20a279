//! JSON for files that people also read.

use serde_json::Value;

/// Indents a value, but keeps a row of a grid, or a small object such as a point, on one line.
pub fn tidy_json(value: &Value) -> String {
    indented(value, "") + "\n"
}

fn indented(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let (parts, [open, close]): (Vec<_>, _) = match value {
        _ if fits_a_line(value) && !indent.is_empty() => return value.to_string(),
        Value::Array(items) => (items.iter().map(|item| indented(item, &inner)).collect(), ['[', ']']),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, _)| format!("{}: {}", Value::from(&**key), indented(value, &inner));
            (entries.iter().map(entry).collect(), ['{', '}'])
        }
        _ => return value.to_string(),
    };
    format!("{open}\n{inner}{}\n{indent}{close}", parts.join(&format!(",\n{inner}")))
}

fn fits_a_line(value: &Value) -> bool {
    const MOST_ENTRIES: usize = 5;
    let is_scalar = |value: &Value| !value.is_array() && !value.is_object();
    let is_flat = |value: &Value| value.as_array().map_or(is_scalar(value), |items| items.iter().all(is_scalar));
    match value {
        Value::Array(items) => items.iter().all(is_flat),
        Value::Object(entries) => entries.len() <= MOST_ENTRIES && entries.values().all(is_scalar),
        _ => true,
    }
}
