//! The lint that compares a level with the one before it in its campaign.

use crate::base::words::quoted;
use crate::base::{Finding, declare_lint};
use crate::games::kitchen::engine::figures::Axes;
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::model::Context;

declare_lint! {
    /// The level is no step up from the one before it: fewer than two of the seven axes are higher, or `difficulty` is
    /// lower.
    ///
    /// `levelsmith axes` prints the whole curve, and the lens on `order` names the axes that rise.
    DIFFICULTY_ORDER: Error;
}

pub fn check(file: &KitchenFile, context: &Context) -> Vec<Finding> {
    let Some(before) = context.before::<KitchenFile>().next() else { return Vec::new() };
    let name = quoted(&before.position.id);
    let report = |key: &str, message: String| {
        let finding = Finding::new(&DIFFICULTY_ORDER, file.range_of(key), message)
            .detail("previous", before.position.id.as_str());
        finding.related_in(&before.source, before.range_of(key), "the level before")
    };
    let mut findings = Vec::new();
    if let Some(rising) =
        Axes::of(file).zip(Axes::of(before)).map(|(own, earlier)| own.above(earlier)).filter(|rising| rising.len() < 2)
    {
        let which = rising.first().map_or_else(|| "no axis".to_owned(), |axis| format!("only {axis}"));
        findings.push(
            report("order", format!("{which} is higher than in {name} before it, and two axes must be"))
                .detail("axes", rising),
        );
    }
    if let Some((own, earlier)) = file.difficulty.zip(before.difficulty).filter(|(own, earlier)| own < earlier) {
        let finding = report("difficulty", format!("the difficulty is {own}, but {name} before it has {earlier}"));
        findings.push(
            finding.fix(format!("Set the difficulty to {earlier}"), file.set("difficulty", &earlier.to_string())),
        );
    }
    findings
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::{LEVEL, check_after};

    #[test]
    fn two_axes_must_rise_and_difficulty_must_not_fall() {
        let before = LEVEL.replace("id: stall", "id: cart\ndifficulty: 2");
        check_after(
            Some(&before),
            "concurrent: 2",
            "concurrent: 3",
            expect![[r#"
            order: 1
                   ^ error: only order_pressure is higher than in `cart` before it, and two axes must be
            id: stall
                ^^^^^ error: the difficulty is 1, but `cart` before it has 2
            fix: Set the difficulty to 2
            difficulty: 2
        "#]],
        );
        check_after(Some(&before), "[[1, 0]]", "[[0, 1]]\ndifficulty: 2\nhazards: [{type: rush}]", expect![""]);
    }
}
