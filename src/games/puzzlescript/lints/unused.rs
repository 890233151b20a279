//! The lint for objects that play no part in a game.

use super::summary::GameSummary;
use crate::base::words::quoted;
use crate::base::{Finding, declare_lint};

declare_lint! {
    /// An object is in no level, and no rule or win condition names it, by itself or through the legend.
    ///
    /// Its collision layer, its character and its sounds are no use of it. Place it in a level, or remove it.
    UNUSED_OBJECT: Hint;
}

pub fn check(game: &GameSummary) -> Vec<Finding> {
    let syntax = &game.file.syntax;
    let mut is_used = Vec::from_iter((0..syntax.names.objects.len()).map(|object| game.rules.names(object)));
    let in_conditions = syntax.conditions.iter().flat_map(|condition| condition.on.iter().chain([&condition.subject]));
    // Every game must have a player and a background.
    let background = syntax.names.get("background").and_then(|name| name.meaning.members().first());
    for &object in in_conditions.flat_map(|meaning| meaning.members()).chain(game.player()).chain(background) {
        is_used[object] = true;
    }
    let unused = (0..is_used.len()).filter(|&object| !is_used[object] && game.is_in_no_level(object));
    let report = |object: usize| {
        let definition = &syntax.names.objects[object];
        let message = format!("{} is in no level, and no rule or win condition names it", quoted(&definition.name));
        Finding::new(&UNUSED_OBJECT, definition.name_range, message).detail("object", definition.name.as_str())
    };
    unused.take(Finding::MOST_OF_A_LINT + 1).map(report).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::fixture::{check, game};

    const LINT: &str = "UNUSED_OBJECT";

    #[test]
    fn a_layer_and_a_character_are_no_use() {
        check(
            LINT,
            &game("", "", &["P#*OE"]),
            expect![[r#"
            Ghost G
            ^^^^^ hint: `Ghost` is in no level, and no rule or win condition names it
        "#]],
        );
    }

    #[test]
    fn a_level_a_rule_or_a_condition_is() {
        check(LINT, &game("", "", &["P#*OE", "G"]), expect![""]);
        check(LINT, &game("[ Player no Ghost ] -> cancel", "", &["P#*OE"]), expect![""]);
        check(LINT, &game("[ Thing ] -> [ ]", "no Ghost", &["P#E"]), expect![""]);
    }

    #[test]
    fn nothing_is_claimed_while_a_level_or_a_rule_has_errors() {
        check(LINT, &game("", "", &["P#*OE", "G?"]), expect![""]);
        check(LINT, &game("[ Ghost -> [ ]", "", &["P#*OE"]), expect![""]);
    }
}
