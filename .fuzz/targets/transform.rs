//! Transform rules, read and run.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| levelsmith::fuzzing::rules(text));
