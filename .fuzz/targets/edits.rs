//! A stream of edits, against a fresh reading of where they end.
#![no_main]

use levelsmith::fuzzing::{SAMPLES, edits};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u16, u8, String)>)| {
    let (name, text) = SAMPLES[usize::from(input.0) % SAMPLES.len()];
    edits(name, text, &input.1);
});
