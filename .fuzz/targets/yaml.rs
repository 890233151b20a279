//! The YAML layer, as each kind of file that is built on it.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["a.ice.yaml", "a.yaml", "recipes.yaml"] {
        levelsmith::fuzzing::file(name, text);
    }
});
