//! `list`, `show` and `axes` on a kitchen campaign.

use serde_json::json;

use super::{cafe_with_closet, cafe_without_pots, campaign};
use crate::support::levels::{CAFE, book_with, cafe_with, kitchen};
use crate::support::{Folder, Output, PATIENCE, assert_mentions};

const COMMANDS: [&[&str]; 3] = [&["list"], &["axes"], &["show", "cafe"]];

#[test]
fn list_gives_the_campaign_in_order_without_drafts() {
    let folder = campaign();
    folder.write("levels/_idea.yaml", kitchen("idea", 1));
    let row =
        |id, order, file| json!({"level": id, "order": order, "name": "Corner Cafe", "difficulty": 2, "file": file});
    let expected = [
        row("cafe", 1, "levels/cafe.yaml"),
        row("bistro", 2, "levels/bistro.yaml"),
        row("diner", 3, "levels/late/diner.yml"),
    ];
    assert_eq!(folder.run(&["list", "--json"]).exits(0).json(), json!(expected));
    let rows = folder.run(&["list"]).exits(0).rows();
    assert_eq!(rows.len(), 4, "{rows:#?}");
    for (row, id) in rows[1..].iter().zip(["cafe", "bistro", "diner"]) {
        assert_mentions(row, &[&format!("{id} "), "Corner Cafe"]);
    }
}

#[test]
fn axes_are_a_table_to_four_decimals() {
    let rows = campaign().run(&["axes"]).exits(0).rows();
    let axes =
        "recipe_complexity order_pressure time_budget station_scarcity layout_hostility hazard_density travel_distance";
    assert_eq!(rows[0], format!("LEVEL ORDER {axes}"));
    let expected = [
        "cafe 1 1.0000 0.2000 0.8000 0.1667 0.5600 4.0000 7.0000",
        "bistro 2 1.0000 0.3000 0.8080 0.1667 0.5600 4.0000 7.0000",
        "diner 3 1.0000 0.4000 0.8160 0.1667 0.5600 4.0000 7.0000",
    ];
    assert_eq!(rows[1..], expected);
}

#[test]
fn axes_in_json_are_not_rounded() {
    let rows = campaign().run(&["axes", "--json"]).exits(0).json();
    assert_eq!((&rows[2]["level"], &rows[2]["order"]), (&json!("diner"), &json!(3)));
    assert!((rows[2]["station_scarcity"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-15, "{rows}");
}

#[test]
fn a_spawn_that_cannot_walk_to_a_window_travels_as_the_crow_flies() {
    let folder = campaign();
    // Six steps, then 7 from the closet and 11 from the corner of the wall.
    folder.write("levels/cafe.yaml", cafe_with_closet().replace("[[3, 2]]", "[[3, 2], [1, 3], [0, 0]]"));
    assert_eq!(folder.run(&["axes", "--json"]).exits(0).json()[0]["travel_distance"].as_f64(), Some(8.0));
}

#[test]
fn show_gives_the_tunables_counts_and_recipes() {
    let folder = campaign();
    let output = folder.run(&["show", "cafe"]).exits(0);
    assert_mentions(&output.stdout, &["Corner Cafe", "125", "45", "stove", "fire", "22/22", "Leek Soup", "potato"]);
    assert!(!output.stdout.contains("#L.P.C.TB#") && !output.stdout.contains("Slaw"), "{}", output.stdout);
    assert_eq!(folder.run(&["show", "levels/cafe.yaml"]), output);
}

#[test]
fn show_draws_the_map_then_the_terrain_then_the_count() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_with_closet());
    let shown = folder.run(&["show", "cafe", "--grid"]).exits(0).rows().join("\n");
    let (_, rest) = shown.split_once("#L.P.C.TB#\n##.......#\n#.#==...V#\n").expect(&shown);
    let (_, rest) = rest.split_once("#........#\n##.......#\n#?###....#\n").expect(&shown);
    assert_mentions(rest, &["19/20"]);
    assert_mentions(&shown, &["as written\n##########", "? floor that is cut off, # blocking)\n##########"]);
}

#[test]
fn show_in_json_is_one_object() {
    let shown = campaign().run(&["show", "bistro", "--json"]).exits(0).json();
    let expected = json!({"level": "bistro", "file": "levels/bistro.yaml", "order": 2, "name": "Corner Cafe", "target_score": 101});
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&shown[key], value, "{key} in {shown}");
    }
    assert_eq!(shown["reachable_floor"], json!({"reachable": 22, "total": 22}));
}

#[test]
fn an_unknown_id_is_refused_with_a_suggestion() {
    assert_mentions(&campaign().run(&["show", "bistor"]).exits(2).stderr, &["bistor", "bistro"]);
}

#[test]
fn a_broken_rule_stops_no_command_but_a_load_error_does() {
    let folder = campaign();
    for args in COMMANDS {
        folder.write("levels/cafe.yaml", cafe_without_pots());
        folder.run(args).exits(0);
        folder.write("levels/cafe.yaml", cafe_with("deadline: 45", "deadline: 0"));
        assert_mentions(&folder.run(args).exits(2).printed(), &["cafe.yaml", "deadline"]);
        Folder::with(&[]).run(args).exits(2);
    }
}

#[test]
fn each_command_takes_its_places_from_flags_or_the_environment() {
    let folder = Folder::with(&[("maps/cafe.yaml", CAFE), ("menu.yaml", &book_with("Leek Soup", "Broth"))]);
    for args in COMMANDS {
        let by_flag = folder.run(&[args, &["--dir", "maps", "--recipes", "menu.yaml"]].concat()).exits(0);
        let mut command = folder.command(args);
        command.env("UNDERCOOKED_LEVELS_DIR", "maps").env("UNDERCOOKED_RECIPES_PATH", "menu.yaml");
        assert_eq!(Output::of(&mut command, PATIENCE), by_flag);
        assert_mentions(&by_flag.stdout, &[if args[0] == "show" { "Broth" } else { "cafe" }]);
    }
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let folder = campaign();
    folder.write("levels/recipes.yaml", book_with("Leek Soup", "\"\\e[5m\""));
    folder.write("levels/cafe.yaml", cafe_with("Corner Cafe", "\"\\e[5m\"").replace("Soup all day.", "\"\\e[5m\""));
    folder.write("levels/bistro.yaml", kitchen("\"\\e[5m\"", 2));
    for args in COMMANDS.into_iter().chain([&["validate"][..]]) {
        let output = Output::of(folder.command(args).env("CLICOLOR_FORCE", "1"), PATIENCE).exits(0);
        assert!(!output.printed().contains("\u{1b}[5m"), "{args:?}: {output:?}");
    }
}
