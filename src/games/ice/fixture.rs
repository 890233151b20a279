//! Checks on ice levels, for the tests of the lints.

use expect_test::Expect;

use crate::games::fixture;

const NAME: &str = "test.ice.yaml";

#[track_caller]
pub fn check(lint: &str, text: &str, expected: Expect) {
    fixture::check(NAME, lint, text, expected);
}

#[track_caller]
pub fn check_fix(lint: &str, text: &str, expected: Expect) {
    fixture::check_fix(NAME, lint, text, expected);
}
