//! Files as people save and type them. Each reads as the clean file does, or is refused with the cause.

use serde_json::Value;

use crate::support::levels::{BOOK, CAFE, LAKE, SHED};
use crate::support::{Folder, Output, Saved, assert_none};

/// A clean file, and the call that shows how it was read.
#[derive(Clone, Copy)]
struct Sample {
    name: &'static str,
    text: &'static str,
    call: &'static str,
}

const ICE: Sample = Sample { name: "lake.ice.yaml", text: LAKE, call: "show lake.ice.yaml --json" };
const KITCHEN: Sample = Sample { name: "cafe.yaml", text: CAFE, call: "show cafe.yaml --json" };
const RECIPES: Sample = Sample { name: "recipes.yaml", text: BOOK, ..KITCHEN };
const GAME: Sample = Sample { name: "shed.pz", text: SHED, call: "show shed.pz --level 2 --json" };
const RULES: Sample = Sample {
    name: "lake.transform",
    text: "(Lake)\nchoose 1 option 0.9 [ Lava ] -> [ Dirt ]\n",
    call: "transform lake.ice.yaml --json",
};
const SETTINGS: Sample =
    Sample { name: "levelsmith.toml", text: "# Lake\n[ice.budget]\ndeep = 5\n", call: "solve lake.ice.yaml --json" };
const IMPORT: Sample = Sample {
    name: "in.json",
    text: "{\"name\": \"Lake\", \"width\": 5, \"height\": 5,\n\"start\": {\"x\": 1, \"y\": 1}, \"goal\": {\"x\": 3, \"y\": 3}}\n",
    call: "import in.json out.ice.yaml",
};

impl Sample {
    fn run(self, bytes: &[u8]) -> (Folder, Output) {
        let folder = Folder::with(&[ICE, KITCHEN, RECIPES].map(|sample| (sample.name, sample.text)));
        folder.write(self.name, bytes);
        let output = folder.run(&Vec::from_iter(self.call.split(' ')));
        (folder, output)
    }

    /// All that the call printed or wrote, but for its timing.
    fn result(self, bytes: &[u8]) -> String {
        let (folder, output) = self.run(bytes);
        if output.code == Some(2) {
            return format!("refused: {}", output.printed());
        }
        if self.name == IMPORT.name {
            return folder.read("out.ice.yaml");
        }
        let mut json = output.json();
        json["millis"] = Value::Null;
        json.to_string()
    }

    /// The forms that do not read as `clean` does.
    fn misread(self, clean: &str, forms: Vec<(&str, Vec<u8>)>) -> Vec<String> {
        let expected = self.result(clean.as_bytes());
        assert!(!expected.starts_with("refused"), "{expected}");
        let results = forms.into_iter().map(|(form, bytes)| (form, self.result(&bytes)));
        let wrong = results.filter(|(_, result)| *result != expected);
        wrong.map(|(form, result)| format!("{}, {form:?}: {result}\nexpected {expected}", self.name)).collect()
    }

    /// A complaint, unless the bytes are refused with the cause.
    fn unexplained(self, bytes: &[u8], cause: &str) -> Option<String> {
        let result = self.result(bytes);
        let is_explained = result.starts_with("refused") && result.contains(cause);
        (!is_explained).then(|| format!("{} does not name {cause:?}: {result:.400}", self.name))
    }

    #[track_caller]
    fn retyped(self, old: &str, new: &str) -> Vec<u8> {
        assert!(self.text.contains(old), "no {old:?} in {}", self.name);
        self.text.replace(old, new).into()
    }

    fn accented(self) -> String {
        self.text.replace("Lake", "Gelé").replace("Shed", "Gelé").replace("Corner", "Gelé").replace("Leek", "Gelé")
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn line_ends_and_a_bom_change_nothing() {
    assert_none([ICE, KITCHEN, RECIPES, GAME, RULES, SETTINGS, IMPORT].into_iter().flat_map(|sample| {
        let windows = ("a BOM and CRLF", Saved::BomAndCrlf.text(sample.text).into());
        sample.misread(sample.text, vec![windows, ("no final newline", sample.text.trim_end().into())])
    }));
}

#[test]
fn notepads_encodings_are_read() {
    assert_none([ICE, GAME, RULES, SETTINGS, IMPORT].into_iter().flat_map(|sample| {
        let clean = sample.accented();
        let marked = Saved::BomAndCrlf.text(&clean);
        let forms = vec![
            ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
            ("Latin-1", latin1(&clean)),
        ];
        sample.misread(&clean, forms)
    }));
}

#[test]
fn kitchens_are_refused_in_encodings_that_their_game_cannot_read() {
    assert_none([KITCHEN, RECIPES].into_iter().flat_map(|sample| {
        let text = sample.accented();
        let forms = [(utf16(&Saved::Bom.text(&text), u16::to_le_bytes), "UTF-16"), (latin1(&text), "Latin-1")];
        forms.into_iter().filter_map(move |(bytes, cause)| sample.unexplained(&bytes, cause))
    }));
}

#[test]
fn utf16_without_a_bom_is_read_or_named() {
    assert_none([ICE, KITCHEN, GAME, RULES, SETTINGS, IMPORT].into_iter().filter_map(|sample| {
        let bytes = utf16(sample.text, u16::to_le_bytes);
        let is_read = sample.result(&bytes) == sample.result(sample.text.as_bytes());
        sample.unexplained(&bytes, "UTF-16").filter(|_| !is_read)
    }));
}

#[test]
fn what_can_only_mean_one_thing_is_read_so() {
    let cases: [(Sample, &[(&str, &str)]); 5] = [
        (ICE, &[("difficulty: medium", "Difficulty: Medium"), ("par: 11", "par: \"11\""), ("par: 11", "par:\t11")]),
        (ICE, &[("par: 11", "par: 11\u{a0}"), ("name:", "---\nname:"), ("\n", "\r")]),
        (KITCHEN, &[("id: cafe", "---\nid: cafe"), ("time_limit: 125", "time_limit: 2:05")]),
        (GAME, &[(" ", "\u{a0}"), (" ", "\t"), ("\n", " \n"), ("\n#", "\n\t#"), ("\n", "\r")]),
        (RULES, &[(" ", "\u{a0}"), (" ", "\t"), ("choose", "CHOOSE")]),
    ];
    assert_none(cases.into_iter().flat_map(|(sample, slips)| {
        sample.misread(sample.text, slips.iter().map(|&(old, new)| (new, sample.retyped(old, new))).collect())
    }));
}

#[test]
fn other_slips_are_refused_with_their_cause() {
    let cases = [
        (ICE, "S     ~", "S\u{a0}    ~", "no-break space"),
        (ICE, "S     ~", "S\t    ~", "a tab"),
        (ICE, "  - ", "\t- ", "a tab"),
        (ICE, "  - ", "\u{a0}\u{a0}- ", "no-break space"),
        (ICE, "par: 11", "par:\u{a0}11", "no-break space"),
        (ICE, "par: 11", "par: 11\nPar: 12", "twice"),
        (ICE, "solution", "---\nsolution", "second YAML document"),
        (KITCHEN, "order: 1", "Order: 1", "did you mean `order`"),
        (KITCHEN, "order: 1", "order: \"1st\"", "whole number"),
        (RECIPES, "    ", "\t", "a tab"),
        (GAME, "->", "→", "the arrow is `->`"),
        (RULES, "0.9", "0,9", "probability"),
    ];
    assert_none(
        cases.into_iter().filter_map(|(sample, old, new, cause)| sample.unexplained(&sample.retyped(old, new), cause)),
    );
}

#[test]
fn a_path_may_hold_spaces_and_accents() {
    let name = "mes niveaux d'été/lac gelé.ice.yaml";
    let folder = Folder::with(&[]);
    folder.write(name, ICE.retyped("par: 11", "par: 12"));
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(1).broken_rules(), ["lac gelé PAR_MISMATCH"]);
    folder.run(&["validate", "--fix", name]).exits(0);
    assert_eq!(folder.read(name), LAKE);
}
