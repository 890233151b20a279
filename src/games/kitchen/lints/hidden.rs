//! The lint about levels that we skip and the game loads.

use crate::base::words::printable;
use crate::base::{Finding, TextRange, declare_lint};
use crate::games::kitchen::syntax::book::Book;
use crate::model::Context;

declare_lint! {
    /// A level below this recipe book is hidden or ignored by git, so it is not checked, but the game will load it.
    ///
    /// The game skips only the files and folders whose names start with `_`. Give it such a name, move it out of the
    /// levels folder, or stop hiding it.
    HIDDEN_LEVEL: Warning;
}

pub fn hidden_levels(book: &Book, context: &Context) -> Vec<Finding> {
    let range = book.tree.entry("recipes").map_or(TextRange::empty(0), |recipes| recipes.key.range);
    let report = |name: &String| {
        let message = format!(
            "the game will load `{}`, which is not checked because it is hidden or ignored by git; start its name with \
             `_`, or move it out of the levels folder",
            printable(name)
        );
        Finding::new(&HIDDEN_LEVEL, range, message).detail("path", name.as_str())
    };
    context.hidden_levels.iter().map(report).collect()
}
