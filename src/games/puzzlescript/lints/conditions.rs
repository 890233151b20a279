//! The lint for win conditions that can never hold.
//!
//! Each proof starts from a cell that every winning board must have, gathers what the `all` conditions add to that
//! cell, and shows that there can be no such cell.

use super::summary::{GameSummary, LevelSummary};
use super::verdict::UNSOLVABLE;
use crate::base::words::{list, quoted};
use crate::base::{Finding, Object, Severity, declare_lint};
use crate::games::puzzlescript::syntax::names::{Meaning, Names};
use crate::games::puzzlescript::syntax::{Condition, Quantifier};

declare_lint! {
    /// A win condition can never hold. The message gives the cause, which is proven without a search.
    ///
    /// The condition needs two objects of one layer in a cell, or an object that is in no level and that no rule makes, or
    /// the end of an object that no rule removes; or another condition forbids what it needs. `all A on B` holds once no
    /// `A` is left, so it is reported only if no rule can remove the last `A`.
    ///
    /// It stands in place of `UNSOLVABLE` on the levels that it explains. In a game with a rule that says `win` it is only
    /// a hint, since the levels can still be won that way.
    IMPOSSIBLE_WIN: Warning;
}

/// Conditions past this many are not looked at, since each is compared with all the others.
const MOST_CONDITIONS: usize = 32;
/// Nor are those that name more objects than this.
const MOST_MEMBERS: usize = 100;

/// Something that the cell must hold, with the indices of the conditions that say so.
struct Need<'a> {
    meaning: &'a Meaning,
    conditions: Vec<usize>,
}

/// Why there can be no such cell.
enum Cause<'a> {
    Absent(&'a Meaning),
    SharedLayer(&'a Meaning, &'a Meaning),
    /// A `no` condition forbids it.
    Forbidden,
}

pub fn check(game: &GameSummary) -> Vec<Finding> {
    let conditions = &game.file.syntax.conditions;
    let is_small = |&index: &usize| sides(&conditions[index]).all(|side| side.members().len() <= MOST_MEMBERS);
    let mut open: Vec<_> = (0..conditions.len().min(MOST_CONDITIONS)).filter(is_small).collect();
    let mut findings = Vec::new();
    // A condition is first judged alone, so that it does not put the blame on another.
    for is_alone in [true, false] {
        for first in open.clone() {
            if !open.contains(&first) {
                continue;
            }
            let among = if is_alone { std::slice::from_ref(&first) } else { &open };
            if let Some((cause, involved)) = refute(game, first, among)
                && let Some(finding) = report(game, first, &cause, &involved)
            {
                findings.push(finding);
                open.retain(|index| !involved.contains(index));
            }
        }
    }
    findings
}

fn sides(condition: &Condition) -> impl Iterator<Item = &Meaning> {
    std::iter::once(&condition.subject).chain(&condition.on)
}

/// Shows that the conditions `among` leave no room for a cell with the subject of the condition `first`. Returns the
/// cause, and the conditions that it takes in ascending order.
fn refute<'a>(game: &'a GameSummary, first: usize, among: &[usize]) -> Option<(Cause<'a>, Vec<usize>)> {
    let syntax = &game.file.syntax;
    let needs = needs(&syntax.conditions, first, among);
    let is_absent = |objects: &[Object]| objects.iter().any(|&one| game.is_in_no_level(one) && !game.rules.makes(one));
    let absent = || {
        let need = needs.iter().find(|need| choices(need.meaning).all(is_absent))?;
        Some((Cause::Absent(need.meaning), need.conditions.clone()))
    };
    let shared_layer = || {
        let mut pairs = needs.iter().enumerate().flat_map(|(index, b)| needs[..index].iter().map(move |a| (a, b)));
        let (a, b) = pairs.find(|(a, b)| never_meet(a.meaning, b.meaning, &syntax.names))?;
        Some((Cause::SharedLayer(a.meaning, b.meaning), [&a.conditions[..], &b.conditions].concat()))
    };
    let forbidden = |&index: &usize| {
        let condition = Some(&syntax.conditions[index]).filter(|condition| condition.quantifier == Quantifier::No)?;
        let mut involved = vec![index];
        for side in sides(condition) {
            involved.extend(&needs.iter().find(|need| implies(need.meaning, side))?.conditions);
        }
        Some((Cause::Forbidden, involved))
    };
    let (cause, mut involved) = shared_layer().or_else(absent).or_else(|| among.iter().find_map(forbidden))?;
    involved.sort_unstable();
    involved.dedup();
    Some((cause, involved))
}

/// All that a winning board has in a cell with the subject of the condition `first`.
fn needs<'a>(conditions: &'a [Condition], first: usize, among: &[usize]) -> Vec<Need<'a>> {
    let own = if conditions[first].quantifier == Quantifier::Some { 2 } else { 1 };
    let mut needs: Vec<_> =
        sides(&conditions[first]).take(own).map(|meaning| Need { meaning, conditions: vec![first] }).collect();
    let mut waiting: Vec<_> =
        among.iter().copied().filter(|&index| conditions[index].quantifier == Quantifier::All).collect();
    let mut next = 0;
    while let Some(need) = needs.get(next) {
        let applying = waiting.extract_if(.., |&mut index| implies(need.meaning, &conditions[index].subject));
        let further = |index: usize| {
            Some(Need {
                meaning: conditions[index].on.as_ref()?,
                conditions: [&need.conditions[..], &[index]].concat(),
            })
        };
        let added: Vec<_> = applying.filter_map(further).collect();
        needs.extend(added);
        next += 1;
    }
    needs
}

/// The sets of objects of which a cell must hold one, to match a name.
fn choices(meaning: &Meaning) -> impl Iterator<Item = &[Object]> {
    meaning.members().chunks(if meaning.is_aggregate() { usize::MAX } else { 1 })
}

/// Whether every cell that matches `a` matches `b` too.
fn implies(a: &Meaning, b: &Meaning) -> bool {
    choices(a).all(|held| choices(b).any(|wanted| wanted.iter().all(|object| held.contains(object))))
}

/// Whether every way to match both names puts two objects of one layer into the cell.
fn never_meet(a: &Meaning, b: &Meaning, names: &Names) -> bool {
    let clash =
        |a: &[Object], b: &[Object]| a.iter().any(|&a| b.iter().any(|&b| a != b && names.layer(a) == names.layer(b)));
    choices(a).all(|a| choices(b).all(|b| clash(a, b)))
}

/// The finding, if winning boards really must have the cell. `some` asks for it outright. The other conditions hold
/// without it, so there it takes a subject that levels start with and never lose.
fn report(game: &GameSummary, first: usize, cause: &Cause<'_>, involved: &[usize]) -> Option<Finding> {
    let syntax = &game.file.syntax;
    let Condition { quantifier, subject, .. } = &syntax.conditions[first];
    let is_outright = *quantifier == Quantifier::Some;
    if !is_outright && !game.rules.keeps_subject(syntax, first) {
        return None;
    }
    let is_affected = |level: &LevelSummary| is_outright || level.has_any(subject.members());
    let levels = || game.levels.iter().zip(&syntax.maps).filter_map(|(level, map)| Some((level.as_deref()?, map)));
    let effects: Vec<_> =
        levels().filter(|(level, _)| is_affected(level)).map(|(_, map)| (&UNSOLVABLE, map.rows[0])).collect();
    // An object that bars a win is a known way to make one level endless, so that is no fault of the condition.
    let may_be_meant = involved.len() == 1 && !matches!(cause, Cause::SharedLayer(..));
    let player = game.player();
    let is_any_spared = || levels().any(|(level, _)| level.has_any(player) && !is_affected(level));
    if !is_outright && (effects.is_empty() || (may_be_meant && is_any_spared())) {
        return None;
    }
    let (&last, others) = involved.split_last()?;
    let message = message(game, (!is_outright).then_some(subject), cause, others);
    let finding = Finding::new(&IMPOSSIBLE_WIN, syntax.condition_ranges[last], message)
        .related(others.iter().map(|&other| syntax.condition_ranges[other]), "the other condition");
    Some(if game.rules.says_win() { finding.severity(Severity::Hint) } else { Finding { effects, ..finding } })
}

/// `lasting` is the subject that levels never lose, if the proof rests on one.
fn message(game: &GameSummary, lasting: Option<&Meaning>, cause: &Cause<'_>, others: &[usize]) -> String {
    let syntax = &game.file.syntax;
    let name = |meaning: &Meaning| match meaning {
        Meaning::Property(name, _) => quoted(name),
        _ => quoted(Vec::from_iter(syntax.names.spell(meaning.members())).join(" and ")),
    };
    let mut message = "this can never hold".to_owned();
    if !others.is_empty() {
        let written = others.iter().map(|&other| quoted(&game.file.source.text()[syntax.condition_ranges[other]]));
        message += &format!(" together with {}", list(written, "and"));
    }
    let mut reasons = Vec::from_iter(match *cause {
        Cause::SharedLayer(a, b) => Some(format!("{} and {} share a layer", name(a), name(b))),
        Cause::Absent(absent) if absent.is_aggregate() => {
            Some(format!("a part of {} is in no level, and no rule makes it", name(absent)))
        }
        Cause::Absent(absent) => Some(format!("{} is in no level, and no rule makes it", name(absent))),
        Cause::Forbidden => (!others.is_empty()).then(|| "one forbids what another needs".to_owned()),
    });
    if let Some(subject) = lasting.map(name) {
        message += &format!(" in a level that starts with {subject}");
        reasons.push(format!("no rule removes the last {subject}"));
    }
    message += &format!(": {}", reasons.join(", and "));
    if game.rules.says_win() {
        message += "; only a rule that says `win` can end the level";
    }
    message
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::fixture::{PUSH, check, game, messages};
    use crate::games::fixture::load;
    use crate::model::{Context, Request};
    use crate::search::{Algorithm, Limits};

    const LINT: &str = "IMPOSSIBLE_WIN";
    const LEVELS: &[&str] = &["P*O#E", "P.*OE"];

    fn is_impossible(rules: &str, conditions: &str) -> bool {
        !messages(LINT, &game(rules, conditions, LEVELS)).is_empty()
    }

    #[test]
    fn each_cause_is_named_once() {
        let conditions = [
            "all Player on Exit",
            "some Solid on Exit",
            "some @ on Player",
            "some Ghost",
            "all Target on Ghost",
            "no Crate",
            "some Crate on Target\nno Thing",
            "all Target on Crate\nno Solid on Target",
            "all Target on Crate\nall Target on Player",
        ];
        let found = conditions.map(|conditions| messages(LINT, &game(PUSH, conditions, LEVELS)).join(" | ") + "\n");
        expect![[r#"
            this can never hold in a level that starts with `Player`: `Player` and `Exit` share a layer, and no rule removes the last `Player`
            this can never hold: `Solid` and `Exit` share a layer
            this can never hold: `Crate and Target` and `Player` share a layer
            this can never hold: `Ghost` is in no level, and no rule makes it
            this can never hold in a level that starts with `Target`: `Ghost` is in no level, and no rule makes it, and no rule removes the last `Target`
            this can never hold in a level that starts with `Crate`: no rule removes the last `Crate`
            this can never hold in a level that starts with `Thing`: no rule removes the last `Thing`
            this can never hold together with `all Target on Crate` in a level that starts with `Target`: one forbids what another needs, and no rule removes the last `Target`
            this can never hold together with `all Target on Crate` in a level that starts with `Target`: `Crate` and `Player` share a layer, and no rule removes the last `Target`
        "#]].assert_eq(&found.concat());
    }

    #[test]
    fn a_contradiction_is_reported_on_its_last_condition() {
        check(
            LINT,
            &game(PUSH, "no Player on Target\nsome Exit\nsome Player on Target", LEVELS),
            expect![[r#"
            some Player on Target
            ^^^^^^^^^^^^^^^^^^^^^ warning: this can never hold together with `no Player on Target`: one forbids what another needs
        "#]],
        );
    }

    #[test]
    fn conditions_that_can_hold_are_left_alone() {
        let conditions = [
            "all Target on Crate",
            "all Ghost on Exit",
            "some Thing on Player",
            "some Solid on Crate",
            "no Player on Exit",
            "no @",
            "some Thing\nno Ghost",
            "some Crate\nno Crate on Target",
        ];
        for conditions in conditions {
            assert!(!is_impossible(PUSH, conditions), "{conditions}");
        }
    }

    #[test]
    fn all_holds_once_its_subject_is_gone() {
        let removing = [
            "[ > Player | Crate ] -> [ Player | ]",
            "[ > Player | Solid ] -> [ Player | ]",
            "[ > Player | ] -> [ Player | no Solid ]",
            "[ > Player | ] -> [ | Player ]",
            "[ Target ] -> [ Target random Wall ]",
            "[ Crate ] [ Target ] -> [ Crate ] [ Wall ]",
        ];
        for rule in removing {
            assert!(!is_impossible(rule, "all Crate on Exit"), "{rule}");
        }
        let keeping = [
            "[ > Player | Crate ] -> [ Crate | Player ]",
            "[ > Player | no Solid ] -> [ | Player ]",
            "[ > Player | Wall ] -> [ Player | Ghost ]",
            "[ > Player | Solid ] -> [ > Player | > Solid ]",
        ];
        for rule in keeping {
            assert!(is_impossible(rule, "all Crate on Exit"), "{rule}");
        }
    }

    #[test]
    fn only_a_rule_that_does_not_need_an_object_makes_it() {
        assert!(!is_impossible("[ action Player | Wall ] -> [ Player | Ghost ]", "some Ghost"));
        assert!(is_impossible("[ Ghost | Wall ] -> [ Ghost | Ghost ]", "some Ghost"));
    }

    #[test]
    fn a_property_does_not_survive_an_earlier_bracket() {
        assert!(!is_impossible("[ Solid ] [ Solid ] -> [ ] [ Solid ]", "no Solid"));
    }

    #[test]
    fn no_search_wins_a_level_that_is_explained() {
        const NAMES: [&str; 8] = ["Player", "Wall", "Crate", "Target", "Exit", "Ghost", "Thing", "Solid"];
        let rng = &mut fastrand::Rng::with_seed(7);
        let name = |rng: &mut fastrand::Rng| NAMES[rng.usize(..NAMES.len())];
        let cell = |rng: &mut fastrand::Rng| {
            let terms =
                (0..rng.usize(..3)).map(|_| format!("{}{}", ["", "", "", "no ", "> "][rng.usize(..5)], name(rng)));
            Vec::from_iter(terms).join(" ")
        };
        let mut explained = 0;
        for _ in 0..2_000 {
            let before = [cell(rng), cell(rng)];
            let after = [(); 2].map(|()| if rng.bool() { before[rng.usize(..2)].clone() } else { cell(rng) });
            let joint = if rng.bool() { " | " } else { " ] [ " };
            let rules = format!("{PUSH}\n[ {} ] -> [ {} ]", before.join(joint), after.join(joint));
            let conditions = (0..rng.usize(1..3)).map(|_| {
                let on = if rng.bool() { format!(" on {}", name(rng)) } else { String::new() };
                format!("{} {}{on}", ["all", "some", "no"][rng.usize(..3)], name(rng))
            });
            let text = game(&rules, &Vec::from_iter(conditions).join("\n"), &["P*O #.E"]);
            let document = load("a.pz", &text);
            if document.findings(&Context::default()).iter().any(|finding| finding.lint.id == LINT) {
                let request = Request { algorithm: Algorithm::BreadthFirst, ..Request::verdict(Limits::states(500)) };
                assert_eq!(document.level(0).puzzle().unwrap().solve(&request).solution(), None, "{text}");
                explained += 1;
            }
        }
        assert!(explained > 200, "{explained}");
    }

    #[test]
    fn an_object_that_makes_one_level_endless_is_no_fault() {
        check(LINT, &game(PUSH, "all Target on Crate\nno Ghost", &["P*O", "P*OG"]), expect![""]);
    }

    #[test]
    fn a_rule_that_says_win_makes_it_a_hint() {
        check(
            LINT,
            &game("[ > Player | Exit ] -> win", "all Player on Exit", LEVELS),
            expect![[r#"
            all Player on Exit
            ^^^^^^^^^^^^^^^^^^ hint: this can never hold in a level that starts with `Player`: `Player` and `Exit` share a layer, and no rule removes the last `Player`; only a rule that says `win` can end the level
        "#]],
        );
    }
}
