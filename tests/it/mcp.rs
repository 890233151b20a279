//! `levelsmith mcp`.

use serde_json::{Value, json};

use crate::support::levels::{BOOK, CAFE, ENDLESS, LAKE, LAKE_MOVES, SHED, UNSOLVABLE, lake_with_shortcut, replaced};
use crate::support::{Folder, McpClient, PATIENCE, assert_mentions, column, items, wait_for_exit};

fn start() -> (Folder, McpClient) {
    let folder = Folder::with(&[]);
    let client = McpClient::start(&folder);
    (folder, client)
}

#[test]
fn answers_are_those_of_the_command_line() {
    let (folder, mut client) = start();
    let text = lake_with_shortcut();
    folder.write("level.ice.yaml", &text);
    let ask = |call: &str| folder.run(&Vec::from_iter(call.split(' ').chain(["level.ice.yaml", "--json"]))).json();
    let same = |answer: Value, expected: Value, keys: &[&str]| {
        for key in keys {
            assert!(!answer[key].is_null() && answer[key] == expected[key], "{key}: {answer}\n{expected}");
        }
    };
    same(client.call("solve_level", json!({"text": text})), ask("solve"), &["status", "moves", "optimal", "solutions"]);
    same(
        client.call("analyze_difficulty", json!({"text": text})),
        ask("analyse"),
        &["challenge", "mechanics", "pieces"],
    );
    same(client.call("show_level", json!({"text": text})), ask("show --grid"), &["grid", "verdict", "quadrants"]);
    same(
        client.call("play_moves", json!({"text": text, "moves": "dr", "board": true})),
        ask("play --moves dr"),
        &["board", "length"],
    );
    let validated = client.call("validate_level", json!({"text": text}));
    assert_eq!((&validated["ok"], &validated["complete"]), (&json!(false), &json!(true)));
    assert_eq!(column(&validated["errors"], "message"), column(&ask("validate")["errors"], "message"));
}

#[test]
fn each_games_example_is_clean_and_its_rules_are_those_of_explain() {
    let (folder, mut client) = start();
    for game in ["ice", "kitchen", "puzzlescript"] {
        let rules = client.call("get_game_rules", json!({"game": game}));
        let validated =
            client.call("validate_level", json!({"text": rules["example"], "recipes": rules["example_recipes"]}));
        assert_eq!((&validated["errors"], &validated["warnings"]), (&json!([]), &json!([])), "{game}");
        let last = items(&rules["rules"]).last().unwrap();
        let page = folder.run(&["explain", last["rule"].as_str().unwrap()]).stdout;
        assert!(page.contains(last["description"].as_str().unwrap()));
    }
}

#[test]
fn no_file_in_the_folder_has_a_say() {
    let settings = "[ice.rules]\nUNSOLVABLE = \"off\"\n";
    let folder = Folder::with(&[("levelsmith.toml", settings), ("recipes.yaml", BOOK), ("art.tsx", "<tileset/>")]);
    let mut client = McpClient::start(&folder);
    let mut errors = |arguments| column(&client.call("validate_level", arguments)["errors"], "rule").join(" ");
    assert_eq!(errors(json!({"text": UNSOLVABLE})), "UNSOLVABLE");
    assert_eq!(errors(json!({"text": CAFE})), "RECIPE_BOOK_MISSING");
    assert_eq!(errors(json!({"text": CAFE, "recipes": BOOK})), "");
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1"><tileset source="art.tsx"/></map>"#;
    assert_mentions(&client.refusal("show_level", json!({"text": map})), &["art.tsx", "no file is read"]);
}

#[test]
fn a_text_in_another_format_is_converted_first() {
    let (_folder, mut client) = start();
    let answer = client.call("solve_level", json!({"text": "######\n#@ $.#\n######"}));
    assert_eq!(answer["moves"], "RR");
    assert_mentions(answer["imported"]["text"].as_str().unwrap(), &["#@-$.#"]);
}

#[test]
fn a_suggestion_comes_as_text_that_solves_as_it_says() {
    let (_folder, mut client) = start();
    let found =
        client.call("suggest_levels", json!({"text": UNSOLVABLE, "preset": "repair", "top": 1, "candidates": 300}));
    let result = &found["results"][0];
    assert_eq!(client.call("solve_level", json!({"text": result["text"]}))["length"], result["length"]);
    assert!(column(&client.call("suggest_levels", json!({"text": UNSOLVABLE}))["presets"], "name").contains(&"repair"));
}

#[test]
fn a_refusal_names_its_cause() {
    let (_folder, mut client) = start();
    let cases: [(&str, Value, &[&str]); _] = [
        ("solve_level", json!({}), &["`text`"]),
        ("solve_level", json!({"text": 7}), &["`text`", "string"]),
        ("solve_level", json!({"text": LAKE, "level": "one"}), &["`level`"]),
        ("solve_level", json!({"text": LAKE, "path": "a"}), &["`path`", "`max_states`"]),
        ("solve_level", json!({"text": LAKE, "seconds": 1e9}), &["`seconds`", "300"]),
        ("solve_level", json!({"text": "hello"}), &["no level", "`game`"]),
        ("solve_level", json!({"text": "grid: [SS_G]"}), &["line 1", "start"]),
        ("solve_level", json!({"text": replaced(SHED, "| Crate ]", "| Crat ]")}), &["line", "`Crat`"]),
        ("solve_level", json!({"text": SHED, "level": 3}), &["2 levels"]),
        ("solve_level", json!({"text": CAFE}), &["kitchen"]),
        ("validate_level", json!({"text": "#".repeat(5 << 20)}), &["4 MiB"]),
        ("play_moves", json!({"text": LAKE, "moves": "RQ"}), &["character 2", "`Q`"]),
        ("suggest_levels", json!({"text": LAKE, "preset": "nicer"}), &["`nicer`", "harder"]),
        ("get_level_requirements", json!({"difficulty": "brutal"}), &["`brutal`", "expert"]),
        ("get_game_rules", json!({"game": "chess"}), &["`game`", "puzzlescript"]),
    ];
    for (tool, arguments, words) in cases {
        assert_mentions(&client.refusal(tool, arguments), words);
    }
    assert_eq!(client.request("tools/call", json!({"name": "read_file"}))["error"]["code"], -32602);
    assert_eq!(client.call("play_moves", json!({"text": LAKE, "moves": LAKE_MOVES}))["status"], "won");
}

#[test]
fn a_call_that_runs_out_of_time_says_what_it_does_not_know() {
    let (_folder, mut client) = start();
    let arguments = json!({"text": ENDLESS, "seconds": 0.2});
    assert_eq!(client.call("solve_level", arguments.clone())["status"], "unknown");
    assert_eq!(client.call("analyze_difficulty", arguments.clone())["status"], "unknown");
    let validated = client.call("validate_level", arguments);
    assert_eq!((&validated["complete"], &validated["levels"][0]["status"]), (&json!(false), &json!("unknown")));
}

#[cfg(target_os = "linux")]
#[test]
fn cancelling_a_call_stops_its_search() {
    use crate::support::cpu;
    let (_folder, mut client) = start();
    let id = client
        .send_request("tools/call", json!({"name": "solve_level", "arguments": {"text": ENDLESS, "seconds": 300}}));
    cpu::await_busy(client.child.id());
    client.notify("notifications/cancelled", json!({"requestId": id}));
    cpu::await_idle(client.child.id());
    assert_eq!(client.call("solve_level", json!({"text": LAKE}))["length"], 11);
}

#[test]
fn the_server_ends_with_its_input_even_during_a_search() {
    let (_folder, mut client) = start();
    client.send_request("tools/call", json!({"name": "solve_level", "arguments": {"text": ENDLESS, "seconds": 300}}));
    client.child.stdin = None;
    assert!(wait_for_exit(&mut client.child, PATIENCE).success());
}
