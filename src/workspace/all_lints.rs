//! Every rule, for `explain` and the rule reference.

use super::locks::LOCK_INVALID;
use super::settings::INVALID_SETTINGS;
use crate::base::Lint;
use crate::games::GAMES;
use crate::model::UNREADABLE_FILE;

pub struct Entry {
    /// Absent for a rule about any file.
    pub game: Option<&'static str>,
    pub lint: &'static Lint,
}

/// Games may share a rule, or each have their own under one id.
pub fn all_lints() -> impl Iterator<Item = Entry> {
    let general = [&UNREADABLE_FILE, &INVALID_SETTINGS, &LOCK_INVALID].map(|lint| Entry { game: None, lint });
    let of_games =
        GAMES.iter().flat_map(|game| game.lints().iter().map(|lint| Entry { game: Some(game.name()), lint }));
    general.into_iter().chain(of_games)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `UPDATE_EXPECT=1 cargo test` writes the page again.
    #[test]
    fn the_reference_page_is_fresh() {
        let mut page = "# Rules\n\nThis page lists every finding. `levelsmith explain RULE` says more about one, and how to mend it. \
                        [Settings](cli.md#settings)\nchange a rule's severity or silence it.\n"
            .to_owned();
        let entries: Vec<_> = all_lints().collect();
        for section in entries.chunk_by(|a, b| a.game == b.game) {
            page += &format!("\n## {}\n", section[0].game.unwrap_or("Any file"));
            for Entry { lint, .. } in section {
                let whole = lint.page();
                let summary = whole.split("\n\n").next().unwrap();
                page += &format!("\n### `{}` ({})\n\n{summary}\n", lint.id, lint.kind.name());
            }
        }
        expect_test::expect_file!["../../docs/rules.md"].assert_eq(&page);
    }
}
