//! What the fuzzers in `.fuzz/` run, and the tests that replay their kind of input. No ordinary build has it.

use std::path::Path;
use std::sync::Arc;

use crate::base::{Pos, Reshape, Source, TextRange, apply_edits};
use crate::games::GAMES;
use crate::ide::{
    self, CodeActionKind, CodeActionRequest, Edit, FireRequest, LevelRef, OWN_RULES, PlayRequest, RunRequest,
    SuggestOptions, SuggestRequest, TraceView,
};
use crate::model::{ImportRequest, Input};
use crate::search::Limits;
use crate::transform::Preset;
use crate::workspace::{Analysis, Budget, Overrides, Workspace};

const STATES: usize = 200;
const ROOM: &str = "grid: ['S_#_', '_P_G']";

fn workspace() -> Workspace {
    let (mut workspace, mut overrides) = (Workspace::default(), Overrides::default());
    for (game, key) in GAMES.iter().flat_map(|game| Budget::KEYS.map(|key| (game, key))) {
        overrides.set(*game, key, STATES);
    }
    workspace.set_overrides(overrides);
    workspace
}

fn analyse(workspace: &mut Workspace, name: &str, text: &str) -> Option<Arc<Analysis>> {
    workspace.edit(Path::new(name), text.to_owned());
    workspace.solve_quickly(Path::new(name));
    workspace.analyse(Path::new(name))
}

/// Reads a text as a file of some name, and uses every feature on it.
pub fn file(name: &str, text: &str) {
    let Some(analysis) = analyse(&mut workspace(), name, text) else { return };
    let (document, context) = (&*analysis.document, &analysis.context);
    let slice = |range: TextRange| _ = &text[range];
    for finding in &analysis.findings {
        slice(finding.range);
        finding.fixes.iter().for_each(|fix| _ = apply_edits(text, &fix.edits));
    }
    document.tokens().iter().for_each(|token| slice(token.range));
    document.references().iter().for_each(|reference| slice(reference.range));
    crate::model::OutlineItem::flatten(&document.outline()).iter().for_each(|heading| slice(heading.range));
    ide::lenses(&analysis, &[]).iter().for_each(|lens| slice(lens.range));
    _ = (document.format(), document.hints(context), document.colours());
    let seed = xxhash_rust::xxh3::xxh3_64(text.as_bytes());
    let mut rng = fastrand::Rng::with_seed(seed);
    for offset in (0..8).map(|_| text.floor_char_boundary(rng.usize(..=text.len()))) {
        document.hover(offset, context).inspect(|(range, _)| slice(*range));
        document.complete(offset, context).iter().for_each(|completion| slice(completion.range));
        _ = (document.highlights(offset), LevelRef::at(&analysis, offset).map(|level| level.grid().cell_at(offset)));
    }
    if let Some(finding) = analysis.findings.first() {
        let request = CodeActionRequest { range: finding.range, kinds: &[CodeActionKind::QuickFix], is_invoked: false };
        ide::code_actions(&analysis, &request, &Arc::default());
    }
    for index in 0..document.level_count().min(2) {
        use_level(LevelRef { analysis: &analysis, index }, &mut rng);
    }
}

fn use_level(level: LevelRef<'_>, rng: &mut fastrand::Rng) {
    _ = (level.profile(&level.analysis.context), ide::board(level, Default::default()));
    if let Some(scene) = level.grid().scene(level.outcome(), level.solution()) {
        let (width, height) = scene.board.size();
        let cell = Pos::new(rng.usize(..width), rng.usize(..height));
        if let Some(brush) = rng.choice(&scene.palette) {
            _ = ide::edit(
                level,
                &Edit::Paint { character: brush.character, cells: vec![cell.into()] },
                &Arc::default(),
            );
        }
        let sprite = rng.usize(..=scene.objects.len());
        let edits = [
            Edit::PaintObject { sprite, cells: vec![cell.into()] },
            Edit::Erase { cells: vec![cell.into()] },
            Edit::MoveTo(rng.usize(..4)),
        ];
        _ = rng.choice(edits).map(|edit| ide::edit(level, &edit, &Arc::default()));
        _ = rng.choice(Reshape::around(cell)).map(|(_, reshape)| ide::reshape(level, reshape));
    }
    let keys = (0..12).filter_map(|_| rng.choice(['U', 'D', 'L', 'R', 'X', 'Z', '!', '.'])).collect();
    let run = RunRequest { keys, seed: None };
    let request = PlayRequest { run, solve: true, frames_from: Some(0), ..PlayRequest::default() };
    _ = ide::play(level, &request, &Limits::states(STATES), &Default::default());
    debug(level, &request.run, rng);
    suggest(level, rng.choice(Preset::ALL).map_or(OWN_RULES, Preset::name), None);
}

fn debug(level: LevelRef<'_>, run: &RunRequest, rng: &mut fastrand::Rng) {
    let (document, limits) = (&level.analysis.document, &Limits::states(STATES));
    _ = ide::trace(level, run, limits).map(|trace| TraceView::new(level, trace));
    _ = ide::who(level, run, Pos::new(rng.usize(..4), rng.usize(..4)).into(), Some(rng.usize(..4)), limits);
    if let Some(line) = rng.choice(Vec::from_iter(document.rule_lines())) {
        _ = (
            ide::why(level, run, line, limits),
            ide::fire(level, &FireRequest { line, any_level: false }, &Arc::default()),
        );
    }
}

fn suggest(level: LevelRef<'_>, script: &str, rules_beside: Option<&str>) {
    let Ok(method) = ide::method_named(level, script, rules_beside) else { return };
    let options = &SuggestOptions { seed: Some(0), candidates: Some(3), ..SuggestOptions::default() };
    let request = SuggestRequest { method, options, regions: Vec::new(), finding: Default::default() };
    _ = ide::suggest(level, request, Limits::states(STATES), Default::default());
}

/// Reads transform rules, and runs them on a small level.
pub fn rules(text: &str) {
    file("a.transform", text);
    if let Some(analysis) = analyse(&mut workspace(), "a.ice.yaml", ROOM) {
        suggest(LevelRef { analysis: &analysis, index: 0 }, OWN_RULES, Some(text));
    }
}

/// Imports a text as each game would have it. What is imported must load.
pub fn import(text: &str) {
    let input = Input::new(Source::new("in", text));
    let request = ImportRequest { input: &input, skips_broken: true, read_beside: &|_| Ok(text.to_owned()) };
    for name in ["a.ice.yaml", "a.puzzlescript"] {
        _ = ide::import(&request, Path::new(name)).inspect(|imported| file(name, &imported.converted.text));
    }
}

/// An edit is an offset, a length to remove and a text to put in.
fn edited(mut text: String, (at, length, new): &(u16, u8, String)) -> String {
    let start = text.floor_char_boundary(usize::from(*at) % (text.len() + 1));
    text.replace_range(start..text.floor_char_boundary(start + usize::from(length % 16)), new);
    text
}

/// Makes edits. The end must be as a fresh reading finds it.
pub fn edits(name: &str, text: &str, edits: &[(u16, u8, String)]) {
    let (mut open, mut text) = (workspace(), text.to_owned());
    let mut last = analyse(&mut open, name, &text);
    for edit in edits {
        text = edited(text, edit);
        last = analyse(&mut open, name, &text);
    }
    let findings = |analysis: &Analysis| {
        Vec::from_iter(analysis.findings.iter().map(|finding| (finding.range, finding.message.clone())))
    };
    let keys = |analysis: &Analysis| Vec::from_iter(analysis.document.levels().map(|level| level.key()));
    // An open file stays what it was, even where a fresh reading would no longer know it.
    if let Some((last, fresh)) = last.zip(analyse(&mut workspace(), name, &text)) {
        assert_eq!((findings(&last), keys(&last)), (findings(&fresh), keys(&fresh)), "{text}");
    }
}

/// A file of each kind, with a name that makes its game claim it.
pub const SAMPLES: [(&str, &str); 4] = [
    ("a.ice.yaml", include_str!("../examples/ice/vault.ice.yaml")),
    ("a.yaml", include_str!("../examples/kitchen/ferry.yaml")),
    ("recipes.yaml", include_str!("../examples/kitchen/recipes.yaml")),
    ("a.pz", include_str!("games/puzzlescript/template.puzzlescript")),
];

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SAMPLES;

    fn any_edits() -> impl Strategy<Value = Vec<(u16, u8, String)>> {
        let text = "([\\[\\]|()#=>:,'\"\n\r é😀.P-]|->|no |late |\\.\\.\\.|Crate|message |\n\n){0,3}";
        prop::collection::vec((any::<u16>(), 0..4_u8, text), 1..4)
    }

    fn damaged(text: &str, edits: &[(u16, u8, String)]) -> String {
        edits.iter().fold(text.to_owned(), super::edited)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_damaged_file_breaks_no_feature(sample in 0..SAMPLES.len(), edits in any_edits()) {
            super::file(SAMPLES[sample].0, &damaged(SAMPLES[sample].1, &edits));
        }

        #[test]
        fn edits_end_as_a_fresh_reading_does(sample in 0..SAMPLES.len(), edits in any_edits()) {
            super::edits(SAMPLES[sample].0, SAMPLES[sample].1, &edits);
        }

        #[test]
        fn damaged_rules_and_imports_are_refused_or_run(edits in any_edits()) {
            super::rules(&damaged("A = Wall or Rock choose 2 option 0.5 [A | ... | Ice] -> [ | ... | A] or up [Ice] -> [random A]", &edits));
            super::import(&damaged(r#"{"width":5,"height":5,"start":{"x":1,"y":1},"goal":{"x":3,"y":3},"obstacles":[{"x":2,"y":2,"type":"rock"}]}"#, &edits));
            super::import(&damaged("; 1\n\n5#|#p$.#\n#-*-#\n#####\nTitle: (a)\nSolution: 2(R)\n", &edits));
            super::import(&damaged("S.0\n.0.\n..F\n", &edits));
            super::import(&damaged(r#"<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0" type="goal"/></tileset><layer width="2" height="1"><data encoding="csv">0,1</data></layer><objectgroup><object name="start" x="1" y="1"/></objectgroup></map>"#, &edits));
        }
    }
}
