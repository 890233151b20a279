//! Accepts the messages of real clients that the protocol's types would refuse.

use serde_json::{Value, json};

/// Reads a message. Text that is no Unicode becomes U+FFFD, since an edit that was dropped would leave every later one
/// at the wrong place.
pub fn parse(body: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(body)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body))))
}

/// Replaces each escape of half a surrogate pair. JavaScript writes those, and `serde_json` has no lossy mode for them.
fn without_lone_surrogates(json: &str) -> String {
    let escaped_unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = json.to_owned();
    let mut at = 0;
    while let Some(found) = json.as_bytes().get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += found;
        match (escaped_unit(at), escaped_unit(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => mended.replace_range(at + 2..at + 6, "FFFD"),
            _ => {}
        }
        at += 2;
    }
    mended
}

/// Hides from the protocol's types the parts of `initialize` that grow with each version of the protocol, since a value
/// that they do not know would fail the request. The capabilities move under `experimental`, which may hold anything.
pub fn loosen_initialize(message: &mut Value) {
    if message.get("method").is_some_and(|method| method == "initialize")
        && let Some(params) = message.get_mut("params").and_then(Value::as_object_mut)
    {
        params.remove("trace");
        if let Some(capabilities) = params.get_mut("capabilities") {
            *capabilities = json!({"experimental": capabilities.take()});
        }
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let text = parse(br#""\ud83d \ud83d\ude00 \ude00\ud83d \\ud83d \u00e9""#).unwrap();
        assert_eq!(text, "\u{fffd} 😀 \u{fffd}\u{fffd} \\ud83d é");
        assert!(parse(br#""\"#).is_err());
    }
}
