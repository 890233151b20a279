//! Lints for the names in a level's intent, and for rules that serve no level.

use crate::base::words::{closest, count, quoted};
use crate::base::{Finding, Severity, TextEdit, TextRange, declare_lint};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::intent::NameList;

declare_lint! {
    /// A name in `(needs: …)` or `(avoids: …)` is no mechanic, object or legend entry, so the comment is not checked.
    ///
    /// `(mechanic: NAME)` above some rules gives them a name. Names are separated by commas. In a game that names no
    /// mechanic, such a comment may be only a note: a list of words gets a hint, and a sentence is left alone.
    INTENT_NAME: Warning;

    /// No play of any level fires this rule. This is proven.
    ///
    /// It may be left over, wait for a level that is yet to be made, or be hidden by an earlier rule. A rule fires when it
    /// changes an object or a movement, or gives a command.
    RULE_NEVER_FIRES: Hint;
}

pub fn check_names(file: &ScriptFile) -> impl Iterator<Item = Finding> {
    let has_mechanics = !file.intent.mechanics.is_empty();
    let text = |range: TextRange| &file.source.text()[range];
    let is_words = move |list: &NameList| list.names.iter().all(|name| !text(name.range).contains(char::is_whitespace));
    let lists = file.intent.lists.iter().filter(move |list| has_mechanics || is_words(list));
    let unknown = lists.flat_map(|list| &list.names).filter(|name| name.value.is_none());
    unknown.take(Finding::MOST_OF_A_LINT + 1).map(move |name| {
        let mechanics = file.intent.mechanics.iter().map(|mechanic| mechanic.name.as_str());
        let objects = file.syntax.names.all.iter().map(|name| name.text.as_str()).filter(|name| name.len() > 1);
        let message = format!("{} is no mechanic or object, so this comment is not checked", quoted(text(name.range)));
        let finding = match closest(text(name.range), mechanics.chain(objects)) {
            Some(meant) => {
                Finding::new(&INTENT_NAME, name.range, format!("{message}; did you mean {}?", quoted(meant)))
                    .fix(format!("Change it to {meant}"), [TextEdit::replace(name.range, meant)])
            }
            None => Finding::new(&INTENT_NAME, name.range, message),
        };
        finding.severity(if has_mechanics { Severity::Warning } else { Severity::Hint })
    })
}

/// `unfired` has the numbers of the rules, and `known` the game's other findings.
pub fn check_unfired(file: &ScriptFile, unfired: &[usize], known: &[Finding]) -> Vec<Finding> {
    let message = match file.syntax.maps.len() {
        1 => "no play of the level fires this rule".to_owned(),
        levels => format!("no play of any of the {} fires this rule", count(levels, "level")),
    };
    let ranges = unfired.iter().filter_map(|&number| Some(file.syntax.rules.get(number)?.range));
    // A rule that can never match has a finding already, which says why.
    let unexplained = ranges.filter(|&range| known.iter().all(|finding| finding.range != range));
    unexplained.map(|range| Finding::new(&RULE_NEVER_FIRES, range, message.as_str())).collect()
}
