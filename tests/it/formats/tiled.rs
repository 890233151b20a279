//! Importing Tiled maps. `.ci/tiled` tries those that Tiled itself saves.

use serde_json::json;

use super::{LEVEL, assert_refused, import, levels};
use crate::support::{Folder, assert_mentions, strings};

const TILES: &str = r#"<tile id="0" type="Wall"/><tile id="1" class="player"/><tile id="2"><image source="art/goal.png"/></tile>
    <tile id="3" type="floor"/><tile id="4" type="portal"/><tile id="5" type="tree"/>"#;
const ROWS: [&str; 2] = ["S #", " G#"];

/// A map of 3×2 cells.
fn map(inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art">{TILES}</tileset>
{inside}
</map>"#
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

/// The rows of an imported map, and the warnings.
#[track_caller]
fn rows(text: &str) -> (Vec<String>, String) {
    let (folder, output) = import(text, LEVEL);
    let warnings = output.exits(0).stderr;
    (strings(&levels(&folder, LEVEL)[0]["grid"]).into_iter().map(str::to_owned).collect(), warnings)
}

#[test]
fn each_way_to_store_cells_gives_the_same_level() {
    let data = |data: &str| format!(r#"<layer width="3" height="2">{data}</layer>"#);
    let flipped_wall = 0x8000_0001_u32;
    let maps = [
        map(&layer("a", &format!("2,4,{flipped_wall},\n0,3,1"))),
        map(&data(r#"<data><tile gid="2"/><tile/><tile gid="1"/><tile/><tile gid="3"/><tile gid="1"/></data>"#)),
        map(&data(r#"<data encoding="base64"> AgAAAAAAAAABAAAA AAAAAAMAAAABAAAA </data>"#)),
        map(&format!("{}<group>{}</group>", layer("under", "4,4,4,4,4,4"), layer("over", "2,0,1,0,3,1"))),
        map(r#"<objectgroup><object name="Start" x="8" y="8"><point/></object>
            <object gid="3" x="16" y="32" width="16" height="16"/>
            <object type="wall" x="33" y="0" width="14" height="31"/></objectgroup>"#),
        map(&data(r#"<data encoding="csv"><chunk x="-4" y="7" width="4" height="2">0,2,0,1,0,0,3,1</chunk></data>"#))
            .replace("<map ", r#"<map infinite="1" "#),
        json!({
            "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
            "layers": [{"type": "tilelayer", "width": 3, "height": 2, "data": [6, 0, 5, 0, 7, 5]}],
            "tilesets": [{"firstgid": 5, "tiles": [
                {"id": 0, "class": "wall"}, {"id": 1, "type": "start"},
                {"id": 2, "properties": [{"name": "tile", "type": "string", "value": "goal"}]},
            ]}],
        })
        .to_string(),
    ];
    for text in maps {
        assert_eq!(rows(&text), (ROWS.map(str::to_owned).into(), String::new()), "{text}");
    }
}

#[test]
fn a_tileset_can_have_a_file_of_its_own() {
    let text = map(&layer("a", "2,0,1,0,3,1")).replace(TILES, "").replace(r#"name="art""#, r#"source="../art.tsx""#);
    let folder = Folder::with(&[("maps/in.tmx", &text)]);
    assert_mentions(&folder.run(&["import", "maps/in.tmx", LEVEL]).exits(2).stderr, &["../art.tsx", "no such file"]);
    folder.write("art.tsx", format!("<tileset>{TILES}</tileset>"));
    folder.run(&["import", "maps/in.tmx", LEVEL]).exits(0);
    assert_eq!(levels(&folder, LEVEL)[0]["grid"], json!(ROWS));
}

#[test]
fn what_is_guessed_or_left_out_is_named() {
    let hidden = layer("sketch", "1,1,1,1,1,1").replace("<layer ", r#"<layer visible="0" "#);
    let properties = r#"<properties><property name="music" value="waltz"/></properties>"#;
    let (rows, warnings) =
        rows(&map(&[properties, &layer("a", "2,5,0,5,3,0"), &layer("Walls", "0,0,9,0,0,9"), &hidden].concat()));
    assert_eq!(rows, ["S1#", "1G#"]);
    assert_mentions(&warnings, &["`Walls` is read as wall", "hidden layer `sketch`", "`music`"]);
}

#[test]
fn a_bad_map_is_refused_by_name_and_place() {
    let sound = map(&layer("a", "2,0,1,0,3,1"));
    let with_property = |name: &str, value: &str| {
        sound.replace("</map>", &format!(r#"<properties><property name="{name}" value="{value}"/></properties></map>"#))
    };
    let cases: [(String, &[&str]); _] = [
        (map(&layer("a", "2,0,6,0,3,1")), &["tile 5 of `art`", "(2,0)", "`tree`", "thin_ice"]),
        (map(&layer("a", "2,0,9,0,3,1")), &["(2,0)", "layer `a`", "no class"]),
        (map(&layer("a", "2,0,1,0,3")), &["layer `a`", "6 tiles", "has 5"]),
        (map(&layer("a", "2,0,1,x,3,1")), &["`x`"]),
        (map(&layer("a", "2,0,1,0,0,1")), &["no goal"]),
        (map(&layer("a", "2,2,1,0,3,1")), &["(0,0)", "(1,0)"]),
        (map(&layer("a", "2,5,1,0,3,1")), &["1 end", "(1,0)"]),
        (map(&(layer("a", "2,0,1,0,3,1") + &layer("b", "1,0,0,0,0,0"))), &["(0,0)", "`a`", "`b`"]),
        (map(r#"<objectgroup name="o"><object type="wall" x="99" y="0"/></objectgroup>"#), &["`o`", "outside"]),
        (map(r#"<objectgroup><object type="wall" width="1e9" height="1e9"/></objectgroup>"#), &["limit"]),
        (sound.replace("orthogonal", "hexagonal"), &["hexagonal"]),
        (sound.replace(r#"tilewidth="16""#, r#"tilewidth="wide""#), &["line 2", "tilewidth", "`wide`"]),
        (
            sound.replace("csv\">", "base64\" compression=\"zlib\">AAAA<!--").replace("</data>", "--></data>"),
            &["damaged"],
        ),
        (sound.replace("<map ", "<!DOCTYPE map [<!ENTITY a \"b\">]><map "), &["DTD"]),
        (sound.replace("</layer>", ""), &["not XML", "6:"]),
        (with_property("par", "soon"), &["`par`", "`soon`"]),
        (with_property("difficulty", "brutal"), &["difficulty", "brutal"]),
        (with_property("game", "kitchen"), &["kitchen"]),
        ("{\"tiledversion\": \"1.8\",\n\"width\": -3}".to_owned(), &["line 2"]),
    ];
    cases.iter().for_each(|(text, words)| assert_refused(text, LEVEL, words));
}
