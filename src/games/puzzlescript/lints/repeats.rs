//! The lint for a level that is laid out as an earlier one is.

use std::collections::HashMap;

use super::summary::{GameSummary, Symmetry};
use crate::base::{Finding, declare_lint};
use crate::model::{Context, Verdict};

declare_lint! {
    /// A level has the same objects in the same places as an earlier one, as it is or mirrored or rotated.
    ///
    /// A mirror or a rotation counts only if it leaves every rule as it is. So with gravity, a level that is upside down is
    /// no repeat, but one that is mirrored left to right is. The order in which the engine tries cells and directions can
    /// still tell the two apart, and the hint goes if their shortest solutions differ in length. A level without a
    /// player is taken for a picture, and is left alone.
    REPEATED_LEVEL: Hint;
}

/// A level and the earlier one that it repeats, by their indices.
pub struct Repeat {
    level: usize,
    original: usize,
    symmetry: Symmetry,
}

pub fn find(game: &GameSummary) -> Vec<Repeat> {
    let player = game.player();
    let levels = game.levels.iter().enumerate().filter_map(|(index, level)| Some((index, level.as_deref()?)));
    let levels: Vec<_> = levels.filter(|(_, level)| level.has_any(player)).collect();
    let mut coarse_counts = HashMap::<_, usize>::with_capacity(levels.len());
    levels.iter().for_each(|(_, level)| *coarse_counts.entry(level.coarse_hash).or_default() += 1);
    let mut originals = HashMap::new();
    let mut repeats = Vec::new();
    for (index, level) in levels.into_iter().filter(|(_, level)| coarse_counts[&level.coarse_hash] > 1) {
        let images = level.images(game.file.level(index));
        let allowed =
            Symmetry::ALL.into_iter().zip(images).zip(game.rules.symmetries()).filter(|&(_, is_kept)| is_kept);
        let found = allowed.filter_map(|((symmetry, image), _)| {
            Some(Repeat { level: index, original: *originals.get(image)?, symmetry })
        });
        // An exact copy is named before an earlier level that is mirrored or rotated.
        repeats.extend(found.min_by_key(|repeat| (repeat.symmetry != Symmetry::ALL[0], repeat.original)));
        originals.entry(images[0]).or_insert(index);
    }
    repeats
}

pub fn check(game: &GameSummary, repeats: &[Repeat], context: &Context) -> Vec<Finding> {
    let report = |&Repeat { level, original, symmetry }: &Repeat| {
        let message = match symmetry.words() {
            None => format!("this level is the same as level {}", original + 1),
            Some(change) => format!("this level is level {}, {change}", original + 1),
        };
        let first_row = |index: usize| game.file.syntax.maps[index].rows[0];
        Finding::new(&REPEATED_LEVEL, first_row(level), message)
            .detail("original", original + 1)
            .related([first_row(original)], "the level that it repeats")
    };
    let may_play_alike = |repeat: &&Repeat| {
        let lengths = [repeat.level, repeat.original].map(|level| proven_length(context, level));
        lengths.contains(&None) || lengths[0] == lengths[1]
    };
    repeats.iter().filter(may_play_alike).take(Finding::MOST_OF_A_LINT + 1).map(report).collect()
}

/// The length of a level's shortest solution, if that is proven. It is `usize::MAX` for an unsolvable level.
fn proven_length(context: &Context, level: usize) -> Option<usize> {
    match &context.outcome(level)?.verdict {
        Verdict::Solved(solution) if solution.is_shortest => Some(solution.length()),
        Verdict::Unsolvable => Some(usize::MAX),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::fixture::{PUSH, check, game, messages};

    const LINT: &str = "REPEATED_LEVEL";
    const LEVEL: &str = "P*O ..#";
    /// [`LEVEL`] mirrored left to right and top to bottom, rotated three ways, and mirrored along each diagonal.
    const IMAGES: [&str; 7] = ["O*P #..", "..# P*O", "#.. O*P", ".P .* #O", "O# *. P.", "P. *. O#", "#O .* .P"];

    /// An `x` for each of [`IMAGES`] that counts as a repeat under some rules.
    fn repeats_under(rules: &str) -> String {
        let is_repeat = |image| !messages(LINT, &game(rules, "", &[LEVEL, image])).is_empty();
        IMAGES.into_iter().map(|image| if is_repeat(image) { 'x' } else { '-' }).collect()
    }

    #[test]
    fn each_repeat_names_its_original() {
        let levels = [&["P.*O", LEVEL, "p*o ..#"], &IMAGES[..]].concat();
        check(
            LINT,
            &game(PUSH, "all Target on Crate", &levels),
            expect![[r#"
                p*o
                ^^^ hint: this level is the same as level 2
                O*P
                ^^^ hint: this level is level 2, mirrored left to right
                ..#
                ^^^ hint: this level is level 2, mirrored top to bottom
                #..
                ^^^ hint: this level is level 2, rotated by a half turn
                .P
                ^^ hint: this level is level 2, rotated by a quarter turn
                O#
                ^^ hint: this level is level 2, rotated by a quarter turn
                P.
                ^^ hint: this level is level 2, mirrored along a diagonal
                #O
                ^^ hint: this level is level 2, mirrored along a diagonal
            "#]],
        );
    }

    #[test]
    fn a_symmetry_that_the_rules_notice_makes_no_repeat() {
        assert_eq!(repeats_under(PUSH), "xxxxxxx");
        assert_eq!(repeats_under("down [ Crate | no Wall ] -> [ down Crate | ]"), "x------");
        assert_eq!(repeats_under("[ Crate ] -> [ right Crate ]"), "-x-----");
        assert_eq!(repeats_under("horizontal [ > Player | Crate ] -> [ > Player | > Crate ]"), "xxx----");
        assert_eq!(repeats_under("[ vertical Player ] -> cancel"), "xxx----");
        assert_eq!(repeats_under("[ > Player | Crate ] -> [ > Player | ^ Crate ]"), "--xxx--");
    }

    #[test]
    fn different_lengths_refute_a_repeat() {
        // The rule reads the same in every direction, but the engine tries one of them first.
        let rule = "late [ Player | Ghost ] -> [ Exit | Player ]";
        let levels = ["GPGO", "OGPG"];
        assert_eq!(messages(LINT, &game(rule, "", &levels)).len(), 1);
        check(LINT, &game(rule, "all Player on Target", &levels), expect![""]);
    }

    #[test]
    fn pictures_and_rearranged_levels_are_left_alone() {
        check(LINT, &game(PUSH, "", &["#*#", "#*#", "P*.O", "P.*O", "P* O.", "P*O."]), expect![""]);
    }
}
