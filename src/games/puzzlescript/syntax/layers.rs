//! Collision layers, and what can be checked once they are known.

use std::collections::{HashMap, HashSet};

use super::lines::{Word, is_name_character, words};
use super::names::Meaning;
use super::official::warned;
use super::{
    AGGREGATE_MISUSE, BACKGROUND, LAYER_CLASH, LAYER_SYNTAX, MISSING_OBJECT, Parser, REDUNDANT, SEVERAL_LAYERS,
    Section, UNLAYERED_OBJECT,
};
use crate::base::words::quoted;
use crate::base::{Finding, TextEdit, TextRange};

impl Parser {
    pub(super) fn layer(&mut self, code: Word<'_>) {
        let layer = self.syntax.layers.len();
        self.syntax.layers.push(code.range);
        let words: Vec<_> = words(code).filter(|word| word.value != ",").collect();
        let mut seen = HashSet::new();
        for (index, &word) in words.iter().enumerate() {
            let name = quoted(word.value);
            if !word.value.starts_with(is_name_character) {
                self.report(&LAYER_SYNTAX, word.range, format!("a layer holds only names and commas, not {name}"));
                continue;
            }
            if word.value.eq_ignore_ascii_case("background") && words.len() > 1 {
                self.report(&BACKGROUND, word.range, "the background must have a layer to itself");
            }
            let Some(meaning) = self.resolve(word) else { continue };
            if meaning.is_aggregate() {
                let message = format!("{name} is defined with `and`, so its objects cannot share a layer");
                self.report(&AGGREGATE_MISUSE, word.range, message);
                continue;
            }
            if !seen.insert(word.value.to_lowercase()) {
                let removal = TextEdit::replace(TextRange::new(words[index - 1].range.end, word.range.end), "");
                self.add(warned(&REDUNDANT, word.range, format!("{name} is listed twice")).fix("Remove it", [removal]));
            }
            let mut former = None;
            for &member in meaning.members() {
                let object = &mut self.syntax.names.objects[member];
                self.ranks += 1;
                object.rank = self.ranks;
                former = former.or(object.layer.replace(layer).filter(|&former| former != layer));
            }
            if let Some(former) = former {
                let finding =
                    warned(&SEVERAL_LAYERS, word.range, format!("{name} is in an earlier layer too; this one counts"));
                self.add(finding.related([self.syntax.layers[former]], "the earlier layer"));
            }
        }
    }

    /// Runs the checks that need all the layers. `top` is where to report an object that is missing altogether.
    pub(super) fn finish_layers(&mut self, top: TextRange) {
        let names = &self.syntax.names;
        let mut findings = Vec::new();
        for required in ["Background", "Player"].into_iter().filter(|required| names.get(required).is_none()) {
            findings.push(Finding::new(
                &MISSING_OBJECT,
                top,
                format!("every game needs an object or legend entry called {required}"),
            ));
        }
        if self.syntax.layers.is_empty()
            && let Some(header) = self.syntax.header(Section::Layers)
        {
            findings.push(Finding::new(&LAYER_SYNTAX, header, "there is no collision layer"));
        }
        for object in names.objects.iter().filter(|object| object.layer.is_none()) {
            let message = format!("{} is in no collision layer", quoted(&object.name));
            findings.push(Finding::new(&UNLAYERED_OBJECT, object.name_range, message));
        }
        if let Some(background) = names.get("background") {
            let members = background.meaning.members();
            if background.meaning.is_aggregate() {
                findings.push(Finding::new(
                    &BACKGROUND,
                    background.range,
                    "the background cannot be defined with `and`",
                ));
            } else if names.common_layer(members).is_none() && members.len() > 1 {
                findings.push(Finding::new(&BACKGROUND, background.range, "all the backgrounds must be in one layer"));
            }
        }
        for name in &names.all {
            let Meaning::Aggregate(members) = &name.meaning else { continue };
            let mut layer_objects = HashMap::new();
            let clash = members
                .iter()
                .find_map(|&member| Some([layer_objects.insert(names.objects[member].layer?, member)?, member]));
            if let Some([a, b]) = clash.map(|pair| pair.map(|object| quoted(&names.objects[object].name))) {
                findings.push(Finding::new(
                    &LAYER_CLASH,
                    name.range,
                    format!("{a} and {b} share a layer, so no cell can hold both"),
                ));
            }
        }
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
