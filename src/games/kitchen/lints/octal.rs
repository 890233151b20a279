//! Numbers that the game reads differently from how they look.

use crate::base::{Finding, TextEdit, declare_lint};
use crate::yaml::{Meaning, Node, Tree};

declare_lint! {
    /// A number starts with `0`, so the game reads it in base 8: `0120` is 80.
    ///
    /// One quick fix removes the zero. The other writes the value that the game reads.
    OCTAL_NUMBER: Warning;
}

pub fn octal_numbers(tree: &Tree) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut unvisited = Vec::from_iter(&tree.root);
    while let Some(node) = unvisited.pop() {
        let children = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
        unvisited.extend(children.filter(|child| !child.is_alias));
        findings.extend(misread(node));
    }
    findings
}

fn misread(node: &Node) -> Option<Finding> {
    let (text, Meaning::Integer(read)) = (node.text()?, node.meaning()?) else { return None };
    let apparent = text.replace('_', "").parse().ok().filter(|&apparent: &i64| apparent != read)?;
    let message = format!("the game reads {text} as {read}, because a leading zero means base 8");
    let write = |finding: Finding, number: i64| {
        finding.fix(format!("Change to {number}"), [TextEdit::replace(node.range, number.to_string())])
    };
    Some([apparent, read].into_iter().fold(Finding::new(&OCTAL_NUMBER, node.range, message), write))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn a_leading_zero_is_named_only_where_it_changes_the_value() {
        check("order: 1", "order: 01", expect![""]);
        check(
            "[12, 15]",
            "[012, 15]",
            expect![[r#"
            orders: {pool: [soup], concurrent: 2, spawn_interval: [012, 15], deadline: 45}
                                                                   ^^^ warning: the game reads 012 as 10, because a leading zero means base 8
            fix: Change to 12
            orders: {pool: [soup], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
        "#]],
        );
    }
}
