//! PuzzleScript's parser, compiler and engine.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| levelsmith::fuzzing::file("a.pz", text));
