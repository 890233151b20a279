//! Warnings for the terms of one cell of a rule that depend on the collision layers.

use std::collections::{HashMap, HashSet};

use super::lines::{Word, removal};
use super::names::{Layer, Meaning, Name, Names};
use super::official::warned;
use super::pattern::Modifier;
use super::{DOUBTFUL_RULE, REDUNDANT};
use crate::base::words::quoted;
use crate::base::{Finding, Object, TextEdit, TextRange};

/// A term of a cell, with the name that it was written with.
pub struct WrittenTerm {
    pub modifier: Modifier,
    /// The index of its name.
    pub name: usize,
    /// The range of the modifier and the name together.
    pub range: TextRange,
    pub name_start: usize,
}

/// Reports each `no` before the arrow whose objects cannot be there anyway, since others fill their layers.
pub fn check_exclusions(terms: &[WrittenTerm], names: &Names, rule: Word<'_>) -> Vec<Finding> {
    let with_no = |is_no| terms.iter().filter(move |term| (term.modifier == Modifier::No) == is_no);
    if with_no(true).next().is_none() {
        return Vec::new();
    }
    let mut fillers = HashMap::<Layer, &Name>::new();
    let mut wanted = HashSet::<Object>::new();
    for name in with_no(false).map(|term| &names.all[term.name]).filter(|name| fills_its_layers(name, names)) {
        for &member in name.meaning.members() {
            wanted.insert(member);
            fillers.extend(names.objects[member].layer.map(|layer| (layer, name)));
        }
    }
    let filler = |&object: &Object| fillers.get(&names.objects[object].layer?).filter(|_| !wanted.contains(&object));
    let check = |term: &WrittenTerm| {
        let Name { text, meaning, .. } = &names.all[term.name];
        let first = filler(meaning.members().first()?)?;
        meaning.members().iter().all(|member| filler(member).is_some()).then(|| {
            let problem =
                format!("{} cannot be here anyway, since it shares a layer with {}", quoted(text), quoted(&first.text));
            warned(&REDUNDANT, term.range, problem).fix("Remove it", [removal(rule, term.range)])
        })
    };
    with_no(true).filter_map(check).collect()
}

/// Whether the official compiler knows which layers a name fills. It does not for the synonym of an object.
fn fills_its_layers(name: &Name, names: &Names) -> bool {
    match &name.meaning {
        &Meaning::Object(object) => names.objects[object].name_range == name.range,
        Meaning::Property(_, members) => names.common_layer(members).is_some(),
        Meaning::Aggregate(_) => true,
    }
}

/// Reports each `random` after the arrow that has nothing to choose from, or can replace an object before it.
pub fn check_spawns(terms: &[WrittenTerm], names: &Names) -> Vec<Finding> {
    let Some(last) = terms.iter().rposition(|term| term.modifier == Modifier::Random) else { return Vec::new() };
    let mut findings = Vec::new();
    // For each layer, two of the objects that earlier terms can place there. They are equal if there is only one.
    let mut placed = HashMap::<Layer, [Object; 2]>::new();
    for term in terms[..=last].iter().filter(|term| term.modifier != Modifier::No) {
        let Name { text, meaning, .. } = &names.all[term.name];
        if term.modifier != Modifier::Random {
            for &member in meaning.members() {
                placed.entry(names.layer(member)).or_insert([member; 2])[1] = member;
            }
            continue;
        }
        if !meaning.is_property() {
            let problem =
                format!("`random` has nothing to choose from, since {} is not defined with `or`", quoted(text));
            let word = TextRange::new(term.range.start, term.name_start);
            findings.push(warned(&REDUNDANT, term.range, problem).fix("Remove random", [TextEdit::replace(word, "")]));
        }
        let clash = meaning.members().iter().find_map(|&drawn| {
            Some([drawn, placed.get(&names.layer(drawn))?.iter().copied().find(|&other| other != drawn)?])
        });
        if let Some([drawn, other]) = clash.map(|pair| pair.map(|object| quoted(&names.objects[object].name))) {
            let problem = format!("this can draw {drawn}, which shares a layer with {other} in the same cell");
            findings.push(warned(&DOUBTFUL_RULE, term.range, problem));
        }
    }
    findings
}
