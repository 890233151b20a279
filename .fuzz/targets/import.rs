//! Ice Puzzle's JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| levelsmith::fuzzing::import(text));
