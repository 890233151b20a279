//! The engine against small games of our own, and against the official engine's recorded plays.

use std::any::Any;
use std::sync::Arc;

use expect_test::expect;
use serde_json::Value;

use super::engine::{Ending, Engine};
use super::ide::document::ScriptDocument;
use super::syntax::pattern::Motion;
use crate::base::{Refusal, Source};
use crate::games::fixture::check;
use crate::model::{Context, Document, Input, Key, LanguageFeatures, Level, Play, PlayOptions};
use crate::search::Limits;

fn load(text: &str) -> Arc<ScriptDocument> {
    let quick = ScriptDocument::load(&Input::new(Source::new("a.pz", text)), None);
    match quick.compile(&Default::default()) {
        Some(compiled) => Arc::downcast(compiled as Arc<dyn Any + Send + Sync>).unwrap(),
        None => Arc::new(quick),
    }
}

fn game(rules: &str, levels: &str) -> String {
    let (head, rest) = include_str!("template.puzzlescript").split_once("[ > Player").unwrap();
    let (_, tail) = rest.split_once("Crate ]\n").unwrap();
    format!("{head}{rules}\n{}LEVELS\n{levels}\n", tail.split_once("LEVELS").unwrap().0)
}

fn play(file: &ScriptDocument, seed: &str) -> Box<dyn Play> {
    let puzzle = file.level(0).puzzle().unwrap_or_else(|| panic!("{:?}", file.findings(&Context::default())));
    puzzle.play(PlayOptions { seed, par: None, limits: &Limits::states(1), lists_rules: false })
}

/// The top object of each cell after some keys, and how play stands.
fn after(rules: &str, level: &str, keys: &str) -> String {
    let file = load(&game(rules, level));
    let (mut play, sprites) = (play(&file, "1"), file.level(0).grid().sprites());
    Key::read_all(keys).unwrap().into_iter().for_each(|key| play.press(key).unwrap());
    let rows = play
        .board()
        .map(|objects| objects.iter().map(|&object| &sprites[object]).max_by_key(|sprite| sprite.layer).unwrap().glyph);
    format!("{} {}", rows.lines().join("/"), play.status().name())
}

const PUSH: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

#[test]
fn rules_move_things() {
    assert_eq!(after(PUSH, "P*.O", "RR"), "..P* won");
    assert_eq!(after(PUSH, "P**.O", "R"), "P**.O playing");
    assert_eq!(after(PUSH, "P*.O", "RZ"), "P*.O playing");
    assert_eq!(
        after("[ > Player | ... | Crate ] -> [ > Player | ... | > Crate ]", "P..*.\nO....", "R"),
        ".P..*/O.... playing"
    );
    assert_eq!(
        after("[ moving Player ] [ Crate ] -> [ moving Player ] [ moving Crate ]", "P*O\n...", "D"),
        "..O/P*. playing"
    );
    assert_eq!(
        after("[ perpendicular Player | Crate ] -> [ perpendicular Player | Wall ]", "P*O\n...", "D"),
        ".#O/P.. playing"
    );
}

#[test]
fn commands_end_a_turn() {
    assert_eq!(after("late [ Player Target ] -> cancel", "P.O", "RR"), ".PO playing");
    assert_eq!(after("late [ Player Target ] -> restart", "P.O", "RR"), "P.O playing");
    assert_eq!(after("late [ Player | Wall ] -> checkpoint", "P...O\n.#...", "RRR!"), ".P..O/.#... playing");
    assert_eq!(after("[ action Player ] -> win", "PO", "X"), "PO won");
    assert_eq!(after("[ Crate ] -> [ right Crate ] again", "P*...#O", "X"), "P...*#O playing");
    assert_eq!(
        after("[ Crate ] -> [ action Wall ] again\n[ stationary Wall ] -> [ Crate ] again", "P*O", "X")
            .split(' ')
            .nth(1),
        Some("lost")
    );
}

#[test]
fn brackets_that_share_a_cell_undo_each_other_as_officially() {
    let rule =
        |excluded| format!("[ action Player no Target ] [ no Crate no Target ] -> [ Player Target ] [ {excluded} ]");
    let targets = |excluded| {
        let mut play = play(&load(&game(&rule(excluded), "P")), "");
        play.press(Key::Action).unwrap();
        play.board().contents()[0].len() - 2
    };
    assert_eq!([targets("no Target"), targets("no Crate no Target")], [1, 0]);
}

#[test]
fn a_rigid_group_moves_whole_or_not_at_all() {
    let rules = |word| {
        format!("{word} {PUSH}\n+ {word} [ moving Crate | stationary Crate ] -> [ moving Crate | moving Crate ]")
    };
    assert_eq!(after(&rules(""), "P*.\nO*#", "R"), ".P*/O*# playing");
    assert_eq!(after(&rules("rigid"), "P*.\nO*#", "R"), "P*./O*# playing");
}

#[test]
fn mistakes_are_marked_where_they_are() {
    check(
        "a.pz",
        "UNKNOWN_NAME",
        &game("[ > Player | Crat ] -> [ | ]", "P*O"),
        expect![[r#"
        [ > Player | Crat ] -> [ | ]
                     ^^^^ error: `Crat` is no object or legend entry; did you mean `Crate`?
    "#]],
    );
    check(
        "a.pz",
        "AMBIGUOUS_MOVEMENT",
        &game("[ Player ] -> [ moving Player ]", "P*O"),
        expect![[r#"
        [ Player ] -> [ moving Player ]
                        ^^^^^^^^^^^^^ error: which way is `moving`? Before the arrow it must stand on the same object, or exactly once
    "#]],
    );
    check(
        "a.pz",
        "LAYER_CLASH",
        &game("[ Player ] -> [ Player Crate ]", "P*O"),
        expect![[r#"
        [ Player ] -> [ Player Crate ]
                               ^^^^^ error: `Player` and `Crate` share a layer, so the rule cannot put both in one cell
    "#]],
    );
    check(
        "a.pz",
        "ENDLESS_LOOP",
        &game("[ Crate | Wall ] -> [ Wall | Crate ]", "P*#O"),
        expect![[r#"
        [ Crate | Wall ] -> [ Wall | Crate ]
        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning: this rule's group never settles, so it is cut short
    "#]],
    );
    check(
        "a.pz",
        "SOLUTION_INVALID",
        &game(PUSH, "(solution: RRL)\nP*.O"),
        expect![[r#"
        (solution: RRL)
                     ^ error: move 2 has already won; remove the rest
    "#]],
    );
    check(
        "a.pz",
        "FORK_SYNTAX",
        &format!("sprite_size 8\n{}", game(PUSH, "P*O")),
        expect![[r#"
        sprite_size 8
        ^^^^^^^^^^^ error: the option `sprite_size` belongs to PuzzleScript Plus or Next; levelsmith reads only the original PuzzleScript
    "#]],
    );
}

#[test]
fn a_rule_in_another_section_is_one_error() {
    for section in ["LEGEND", "SOUNDS", "COLLISIONLAYERS", "WINCONDITIONS"] {
        let text = game(PUSH, "P*O").replace(section, &format!("{section}\n{PUSH}"));
        let messages = Vec::from_iter(load(&text).findings(&Context::default()).into_iter().map(|found| found.message));
        assert_eq!(messages, [format!("this is a rule, so it belongs under RULES, not {section}")]);
    }
}

#[test]
fn a_rule_that_contradicts_itself_is_dropped_before_its_layers_are_checked() {
    let rules = |rule| {
        let findings =
            load(&game(rule, "P*O").replace("SOUNDS", "Solid = Wall or Crate\nSOUNDS")).findings(&Context::default());
        Vec::from_iter(findings.iter().map(|finding| finding.lint.id))
    };
    assert_eq!(rules("[ Player Crate | Wall ] -> [ Player | ]"), ["LAYER_CLASH"]);
    assert_eq!(rules("[ Player Crate | Wall no Solid ] -> [ Player | ]"), ["RULE_IGNORED"]);
}

#[test]
fn an_unknown_tile_can_become_a_known_one() {
    let text = game(PUSH, "P*xO");
    let findings = load(&text).findings(&Context::default());
    assert_eq!(crate::base::apply_edits(&text, &findings[0].fixes[0].edits), game(PUSH, "P*.O"));
}

#[test]
fn a_ragged_row_is_written_as_it_is_played() {
    let text = game(PUSH, "P*O\n#");
    let fixed = text.replace("\n#\n", "\n###\n");
    assert_eq!(load(&text).level(0).key(), load(&fixed).level(0).key());
}

#[test]
fn only_what_affects_play_changes_a_levels_key() {
    let keys = |text: &str| load(text).levels.iter().map(|level| level.key().unwrap()).collect::<Vec<_>>();
    let text = game(PUSH, "P*O\n\nP*.O");
    assert_eq!(keys(&text.replace("orange", "orang").replace("OBJECTS", "(a)\nOBJECTS")), keys(&text));
    let (edited, ruled) = (keys(&text.replace("*.O", "*..O")), keys(&text.replace("> Crate", "< Crate")));
    assert_eq!([0, 1].map(|level| edited[level] == keys(&text)[level]), [true, false]);
    assert!(ruled.iter().all(|key| !keys(&text).contains(key)));
}

/// Plays a recorded case as the official tests do: a win loads the next entry at once.
fn replay(case: &Value) -> Result<(), Refusal> {
    let file = load(case["source"].as_str().unwrap());
    let starts = file.file.syntax.maps.iter().enumerate().map(|(index, map)| (map.rows[0].start, Some(index)));
    let mut entries: Vec<_> =
        starts.chain(file.file.syntax.messages.iter().map(|message| (message.range.start, None))).collect();
    entries.sort_unstable();
    let errors = || {
        format!(
            "{:?}",
            file.findings(&Context::default())
                .iter()
                .find(|finding| finding.is_load_error())
                .map(|finding| &finding.message)
        )
    };
    let setup = &file.levels.iter().find_map(|level| level.puzzle.as_ref()).ok_or_else(errors)?.game.program.setup;
    let (mut entry, mut engine) = (case["level"].as_u64().unwrap() as usize, None::<Box<dyn Engine>>);
    let mut inputs = case["inputs"].as_array().unwrap().iter().map(|input| input.as_str().unwrap());
    let mut is_due = true;
    loop {
        let next = entries.get(entry).and_then(|&(_, level)| level).filter(|_| std::mem::take(&mut is_due));
        let ending = if let Some(level) = next {
            let puzzle = file.levels[level].puzzle.as_ref().ok_or_else(errors)?;
            engine.insert(puzzle.engine(case["seed"].as_str().unwrap_or_default())).begin()
        } else {
            let (Some(input), Some(engine)) = (inputs.next(), engine.as_mut()) else { break };
            match input {
                "undo" if setup.allows_undo => (engine.undo(), Ending::Rests).1,
                "restart" if setup.allows_restart => engine.restart(),
                "undo" | "restart" => Ending::Rests,
                "action" => engine.play(Some(Motion::Action)),
                _ => engine.play(input.chars().next().and_then(Motion::from_letter)),
            }
        };
        match ending {
            Ending::Wins if !is_due => (entry, is_due) = (entry + 1, true),
            Ending::Runaway | Ending::Stuck => return Err(format!("{ending:?}").into()),
            _ => {}
        }
    }
    let (expected, sprites) = (&case["expected"], file.level(0).grid().sprites());
    for (pos, objects) in engine.ok_or("no board")?.current_board().iter() {
        let mut names: Vec<_> = objects.iter().map(|&object| sprites[object].name.as_str()).collect();
        names.sort_unstable();
        let wanted = &expected["cells"][expected["rows"][pos.y][pos.x].as_u64().ok_or("another size")? as usize];
        if *wanted != Value::from(names.as_slice()) {
            return Err(format!("{names:?} at {pos}, not {wanted}").into());
        }
    }
    if expected["screen"] == "title" || expected["level"] == entry {
        Ok(())
    } else {
        Err(format!("ends in entry {entry}").into())
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_official_plays_end_on_their_boards() {
    let lines =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/puzzlescript/plays.jsonl")).unwrap();
    let cases: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .filter(|case: &Value| case["has_errors"] == false)
        .collect();
    let failures: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case["name"], replay(case).err()?))).collect();
    assert_eq!(cases.len(), 451);
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn reusing_the_rules_of_an_earlier_version_changes_nothing(lines in proptest::collection::vec(proptest::collection::vec(0..11_usize, 0..6), 2..4)) {
        let pool = [PUSH, "+ [ Crate ] -> [ Wall ]", "+ late [ Wall ] -> sfx0", "startloop", "endloop", "(a note)", "(", ")", "[ Player ] -> [ moving Player ]", "[ Crat ] -> [ ]", "rigid [ > Crate | Crate ] -> [ > Crate | > Crate ]"];
        let describe = |file: &ScriptDocument| {
            let findings = Vec::from_iter(file.findings(&Context::default()).into_iter().map(|found| (found.range, found.message)));
            let names = Vec::from_iter(file.references().into_iter().map(|reference| reference.range));
            (findings, file.tokens(), names, file.levels.first().map(|level| level.key()))
        };
        let mut earlier = None;
        for version in lines {
            let text = game(&Vec::from_iter(version.into_iter().map(|line| pool[line])).join("\n"), "P*O");
            let reused = ScriptDocument::load(&Input::new(Source::new("a.pz", text.as_str())), earlier.as_ref());
            proptest::prop_assert_eq!(describe(&reused), describe(&load(&text)), "{}", text);
            earlier = Some(reused);
        }
    }
}
