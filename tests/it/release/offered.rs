//! The surface as it is today: asked of the binary, and read from the editors' manifests.

use std::fs;

use serde_json::{Value, json};

use super::frozen;
use super::surface::Surface;
use crate::support::levels::{BOOK, CAFE, ECHO, lake_with, replaced};
use crate::support::{Folder, McpClient, Setup, column, items, repository, string, strings};

pub fn everything() -> Surface {
    let (mut surface, folder) = (Surface::default(), frozen::folder());
    folder.write("broken/lake.ice.yaml", lake_with("par: 11", "par: 12"));
    folder.write("hidden/recipes.yaml", BOOK);
    folder.write("hidden/cafe.yaml", CAFE);
    folder.write("hidden/.cafe.yaml", CAFE);
    let opens = replaced(ECHO, "title Echo", "run_rules_on_level_start");
    folder.write("echo.pz", replaced(&opens, "(push)", "[ Exit ] -> checkpoint"));
    commands(&mut surface, &folder);
    json_output(&mut surface, &folder);
    rules(&mut surface, &folder);
    formats(&mut surface, &folder);
    server(&mut surface, &folder);
    exports(&mut surface, &folder);
    mcp(&mut surface, &folder);
    vscode(&mut surface);
    neovim(&mut surface);
    surface
}

fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// Each piece of a text that stands between two marks.
fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn commands(surface: &mut Surface, folder: &Folder) {
    let help = folder.run(&["-h"]).exits(0).stdout;
    let table = between(&help, "Commands:\n", "\n\n").next().unwrap();
    let names = table.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    surface.add("commands", names.iter().copied().chain(between(table, "[alias: ", "]")));
    surface.add("flags", flags(&help));
    for name in names {
        let help = folder.run(&[name, "-h"]).exits(0).stdout;
        surface.add(&format!("flags of {name}"), flags(&help));
        let unwrapped = Vec::from_iter(help.split_whitespace()).join(" ");
        let values = between(&unwrapped, "[possible values: ", "]").flat_map(|values| values.split(", "));
        surface.add(&format!("values of {name}"), values);
        surface.add("environment", between(&unwrapped, "[env: ", "="));
    }
    // These are plain text to the parser, so only a refusal lists them.
    for (call, known) in [
        ("transform ice/pond.ice.yaml --preset ?", "polish"),
        ("new a --game ice --archetype ?", "maze"),
        ("new a --game ice --difficulty ?", "easy"),
    ] {
        let args = Vec::from_iter(call.split(' '));
        let refusal = folder.run(&args).exits(2).stderr;
        surface.add(&format!("values of {}", args[0]), listed_with(&refusal, known));
    }
}

/// The flags that open the lines of a help text. One that is only mentioned does not count.
fn flags(help: &str) -> impl Iterator<Item = &str> {
    let rows = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    rows.flat_map(|row| row.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-')))
}

/// The words of the list, such as `a, b or c`, that holds a known one.
fn listed_with(message: &str, known: &str) -> Vec<String> {
    let joined = message.replace(", ", ",").replace(" or ", ",").replace(" and ", ",");
    let list = joined.split_whitespace().find(|list| list.split(',').any(|word| word == known));
    list.unwrap_or_else(|| panic!("no {known} in {message}")).split(',').map(str::to_owned).collect()
}

fn json_output(surface: &mut Surface, folder: &Folder) {
    for call in [
        "validate broken",
        "validate hidden",
        "solve ice/pond.ice.yaml",
        "solve ice/pond.ice.yaml --max-states 1",
        "solve barn.puzzlescript",
        "analyse ice/pond.ice.yaml",
        "analyze barn.puzzlescript",
        "analyse intent/moat.puzzlescript",
        "axes barn.puzzlescript",
        "play ice/pond.ice.yaml --moves R",
        "play echo.pz --moves R --trace --why 85",
        "list ice",
        "list kitchen",
        "axes ice",
        "axes kitchen",
        "show ice/pond.ice.yaml",
        "show kitchen/stall.yaml",
        "show barn.puzzlescript",
        "transform ice/pond.ice.yaml",
        "transform ice/pond.ice.yaml --list",
        "transform ice/pond.ice.yaml --min-length 99",
    ] {
        let args = Vec::from_iter(call.split(' ').chain(["--json"]));
        for line in folder.run(&args).json_lines() {
            surface.add_keys(&format!("JSON of {call}"), &line);
        }
    }
}

/// The manual names the rules, and the binary must know each.
fn rules(surface: &mut Surface, folder: &Folder) {
    for section in read("docs/rules.md").split("\n## ").skip(1) {
        let known = between(section, "### `", "`").filter(|rule| folder.run(&["explain", rule]).code == Some(0));
        surface.add(&format!("rules of {}", section.lines().next().unwrap().to_lowercase()), known);
    }
}

fn formats(surface: &mut Surface, folder: &Folder) {
    for call in ["schema ice", "schema kitchen", "schema kitchen --book"] {
        surface.add(call, schema_names("", &folder.run(&Vec::from_iter(call.split(' '))).exits(0).json()));
    }
}

/// Each key of a JSON Schema, as its path, and each word that a key can take, as `path=word`.
fn schema_names(path: &str, schema: &Value) -> Vec<String> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let mut names: Vec<_> = list("enum").filter_map(Value::as_str).map(|word| format!("{path}={word}")).collect();
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}/{key}");
        names.extend(schema_names(&path, inner).into_iter().chain([path]));
    }
    let inner = [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|inner| inner.is_object());
    names.extend(inner.chain(list("anyOf")).chain(list("oneOf")).flat_map(|inner| schema_names(path, inner)));
    names
}

fn exports(surface: &mut Surface, folder: &Folder) {
    for file in ["ice/pond.ice.yaml", "kitchen/stall.yaml", "barn.puzzlescript"] {
        let mut exported = folder.run(&["export", file, "--to", "json"]).exits(0).json();
        // The keys of a legend are the level's own characters.
        exported["levels"].as_array_mut().unwrap().iter_mut().for_each(|level| level["legend"] = json!({}));
        surface.add_keys(&format!("JSON of export {file}"), &exported);
    }
    for file in ["ice/pond.ice.yaml", "kitchen/stall.yaml"] {
        let map = folder.run(&["export", file, "--to", "tiled-json"]).exits(0).json();
        let tiles =
            items(&map["tilesets"][0]["tiles"]).iter().map(|tile| format!("{}={}", tile["id"], string(&tile["type"])));
        surface.add(&format!("Tiled tiles of {file}"), tiles);
        for part in ["layers", "properties"] {
            surface.add(&format!("Tiled {part} of {file}"), column(&map[part], "name"));
        }
    }
}

fn mcp(surface: &mut Surface, folder: &Folder) {
    let mut client = McpClient::start(folder);
    for tool in items(&client.request("tools/list", json!({}))["result"]["tools"]) {
        surface.add("MCP tools", [string(&tool["name"])]);
        surface.add(&format!("MCP arguments of {}", string(&tool["name"])), schema_names("", &tool["inputSchema"]));
    }
    let (pond, broken) = (folder.read("ice/pond.ice.yaml"), folder.read("broken/lake.ice.yaml"));
    for (tool, arguments) in [
        ("get_game_rules", json!({"game": "kitchen"})),
        ("get_tile_types", json!({"text": pond})),
        ("get_level_requirements", json!({"difficulty": "easy"})),
        ("solve_level", json!({"text": "S..0\n..F."})),
        ("analyze_difficulty", json!({"text": pond})),
        ("validate_level", json!({"text": broken})),
        ("play_moves", json!({"text": pond, "moves": "R", "solve": true, "board": true})),
        ("suggest_levels", json!({"text": pond, "preset": "polish", "candidates": 60})),
        ("suggest_levels", json!({"text": pond})),
        ("show_level", json!({"text": pond})),
    ] {
        let mut answer = client.call(tool, arguments);
        // `schema` has its own list.
        answer.get_mut("schema").into_iter().for_each(|schema| *schema = json!({}));
        surface.add_keys(&format!("MCP answer of {tool}"), &answer);
    }
}

fn server(surface: &mut Surface, folder: &Folder) {
    let mut client = Setup::default().supports("experimental.levelsmithBoard").start();
    let capabilities = client.server["capabilities"].clone();
    surface.add("LSP capabilities", capabilities.as_object().unwrap().keys());
    surface.add_keys("LSP text sync", &capabilities["textDocumentSync"]);
    surface.add("LSP file operations", capabilities["workspace"]["fileOperations"].as_object().unwrap().keys());
    surface.add("LSP commands", strings(&capabilities["executeCommandProvider"]["commands"]));
    surface.add("LSP code actions", strings(&capabilities["codeActionProvider"]["codeActionKinds"]));
    for kind in ["tokenTypes", "tokenModifiers"] {
        surface.add(&format!("LSP {kind}"), strings(&capabilities["semanticTokensProvider"]["legend"][kind]));
    }

    let uri = folder.uri("broken/lake.ice.yaml");
    client.check(&uri, folder.read("broken/lake.ice.yaml").as_str());
    let game = folder.uri("cellar.puzzlescript");
    client.check(&game, &format!("flickscreen 4x3\n{}", crate::support::levels::CELLAR));
    let echo = folder.uri("echo.puzzlescript");
    client.check(&echo, ECHO);
    let start = client.buffer(&uri).position(client.buffer(&uri).cursor("#$0S"));
    for (request, mut params) in [
        ("path", json!({})),
        ("board", json!({"position": start})),
        ("play", json!({"keys": "D", "solve": true, "seed": "a", "level": 1})),
        ("edit", json!({"paint": {"character": "#", "cells": [{"x": 2, "y": 2}]}})),
        ("edit", json!({"addRow": 2})),
        ("edit", json!({"addColumn": 2})),
        ("edit", json!({"removeRow": 3})),
        ("edit", json!({"removeColumn": 3})),
        ("suggest", json!({"script": "polish", "seed": 1, "candidates": 60})),
        (
            "suggest",
            json!({"script": "polish", "minLength": 99, "maxLength": 100, "top": 1, "rank": "length", "unique": true,
            "symmetry": "half-turn", "evolve": true, "needs": [], "avoids": [], "ranges": [], "candidates": 9, "token": "a"}),
        ),
        ("suggest", json!({"uri": echo, "level": 4, "script": "polish", "token": "b"})),
        ("edit", json!({"lock": {"cells": [{"x": 2, "y": 2}]}})),
        ("levels", json!({"uri": game, "pictures": [1]})),
        ("board", json!({"uri": game, "inView": true})),
        ("play", json!({"uri": game, "level": 2, "keys": "R", "framesFrom": 0})),
        ("edit", json!({"uri": game, "paintObject": {"sprite": 3, "cells": [{"x": 2, "y": 1}]}})),
        ("edit", json!({"uri": game, "erase": {"cells": [{"x": 2, "y": 1}]}})),
        ("edit", json!({"uri": game, "arrange": "add"})),
        ("edit", json!({"uri": game, "arrange": "duplicate"})),
        ("edit", json!({"uri": game, "arrange": "remove"})),
        ("edit", json!({"uri": game, "moveTo": 2})),
        ("play", json!({"uri": echo, "keys": "RR", "breakpoints": [73], "breakFrom": 0})),
        ("trace", json!({"uri": echo, "keys": "R"})),
        ("why", json!({"uri": echo, "keys": "R", "line": 85})),
        ("who", json!({"uri": echo, "keys": "R", "cell": {"x": 2, "y": 1}, "step": 1})),
        ("fire", json!({"uri": echo, "line": 79, "anyLevel": true})),
    ] {
        if params.get("uri").is_none() {
            params["uri"] = json!(uri);
        }
        let method = format!("levelsmith/{request}");
        let mut answer = client.request(&method, params);
        without_protocol_types(&mut answer);
        surface.add_keys(&method, &answer);
    }
    let mut so_far = client.received("levelsmith/suggested").next().unwrap().clone();
    without_protocol_types(&mut so_far);
    surface.add_keys("levelsmith/suggested", &so_far);
    client.wait_for("levelsmith/changed", |client| client.received("levelsmith/changed").next().map(drop));
    surface.add_keys("levelsmith/changed", client.received("levelsmith/changed").next().unwrap());
}

/// The insides of ranges and edits are the protocol's to keep.
fn without_protocol_types(value: &mut Value) {
    match value {
        Value::Object(map) if map.contains_key("documentChanges") || map.contains_key("start") => *value = json!({}),
        Value::Object(map) => map.values_mut().for_each(without_protocol_types),
        Value::Array(items) => items.iter_mut().for_each(without_protocol_types),
        _ => {}
    }
}

fn vscode(surface: &mut Surface) {
    let manifest: Value = serde_json::from_str(&read("editors/vscode/package.json")).unwrap();
    let contributes = &manifest["contributes"];
    surface.add("VS Code commands", column(&contributes["commands"], "command"));
    surface.add("VS Code settings", contributes["configuration"]["properties"].as_object().unwrap().keys());
    for kind in ["languages", "colors"] {
        surface.add(&format!("VS Code {kind}"), items(&contributes[kind]).iter().map(|item| string(&item["id"])));
    }
}

/// The plugin's own tests show that these work.
fn neovim(surface: &mut Surface) {
    let [init, command] = ["init", "command"].map(|name| read(&format!("editors/neovim/lua/levelsmith/{name}.lua")));
    surface.add("Neovim functions", between(&init, "function M.", "("));
    for (place, source, table) in [("options", &init, "DEFAULTS = {"), ("subcommands", &command, "SUBCOMMANDS = {")] {
        let body = between(source, table, "\n}").next().unwrap();
        surface.add(&format!("Neovim {place}"), between(body, "\n  ", " = "));
    }
}
