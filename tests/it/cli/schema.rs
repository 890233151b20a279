//! `levelsmith schema`.

use serde_json::json;

use crate::support::Folder;

#[test]
fn a_schema_states_keys_types_limits_and_defaults() {
    let kitchen_keys = ["id", "name", "order", "time_limit", "target_score", "grid", "tiles", "spawns", "orders"];
    let ice = [
        ("/required", json!(["grid"])),
        ("/properties/difficulty/anyOf/0/enum", json!(["tutorial", "easy", "medium", "hard", "expert"])),
        ("/properties/health/default", json!(20)),
        ("/properties/grid/anyOf/0/type", json!("string")),
    ];
    let kitchen = [
        ("/required", json!(kitchen_keys)),
        ("/properties/difficulty/maximum", json!(10)),
        ("/properties/grid/type", json!("array")),
        ("/properties/tiles/additionalProperties/additionalProperties", json!(false)),
    ];
    let book = [
        ("/required", json!(["recipes"])),
        ("/properties/ingredients/default", json!([])),
        ("/properties/recipes/additionalProperties/properties/steps/minItems", json!(1)),
        ("/properties/recipes/additionalProperties/properties/requires_plating/type", json!("boolean")),
    ];
    for (args, facts) in [(&["ice"][..], ice), (&["kitchen"], kitchen), (&["kitchen", "--book"], book)] {
        let schema = Folder::with(&[]).run(&[&["schema"], args].concat()).exits(0).json();
        assert_eq!(schema["$schema"], "http://json-schema.org/draft-07/schema#");
        assert_eq!(schema["additionalProperties"], false);
        for (pointer, expected) in facts {
            assert_eq!(schema.pointer(pointer), Some(&expected), "{args:?} {pointer}");
        }
        for (key, property) in schema["properties"].as_object().unwrap() {
            assert!(property["description"].is_string(), "{args:?} {key}");
        }
    }
}
