//! Games in PuzzleScript, the language of puzzlescript.net.

mod engine;
mod ide;
mod lints;
mod syntax;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use self::ide::document::ScriptDocument;
use self::ide::{handbook, sokoban};
use self::syntax::Section;
use crate::base::Lint;
use crate::model::{Budgets, Document, Exporter, Game, GameFormat, Handbook, Importer, Input};

pub struct PuzzleScript;

/// Fewer than all seven, so that a game is still known while one is mistyped.
const HEADERS_OF_A_GAME: usize = 4;

impl Game for PuzzleScript {
    fn name(&self) -> &'static str {
        "puzzlescript"
    }

    fn lints(&self) -> &'static [&'static Lint] {
        lints::ALL
    }

    fn budgets(&self) -> Option<Budgets> {
        // The work of the normal budget comes to two or three seconds in the games whose steps cost the most.
        Some(Budgets { quick: 0, short: 4_000, normal: 200_000, deep: 10_000_000, work_per_state: Some(28_000) })
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["puzzlescript", "pz", "pzl", "txt", "ps"]
    }

    fn claims(&self, input: &Input) -> bool {
        let has_headers = || {
            let lines = (0..input.source.line_count()).filter_map(|line| input.source.line(line).split('(').next());
            let sections = lines.filter_map(|line| Section::named(line.trim_start_matches('\u{feff}').trim()));
            let seen: BTreeSet<_> = sections.collect();
            // Notes on a design can have the other headings too.
            seen.len() >= HEADERS_OF_A_GAME && (seen.contains(&Section::Layers) || seen.contains(&Section::Conditions))
        };
        let (own, shared) = self.extensions().split_at(3);
        input.has_extension(own) || (input.may_be(shared) && has_headers())
    }

    fn load(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(ScriptDocument::load(input, None))
    }

    fn reload(&self, input: &Input, earlier: &Arc<dyn Document>) -> Arc<dyn Document> {
        Arc::new(ScriptDocument::load(input, (&**earlier as &dyn Any).downcast_ref()))
    }

    fn load_for_findings(&self, input: &Input) -> Arc<dyn Document> {
        Arc::new(ScriptDocument::load_for_findings(input))
    }

    fn stands_alone(&self) -> bool {
        true
    }

    fn importers(&self) -> &'static [Importer] {
        &[sokoban::IMPORTER]
    }

    fn exporter(&self, format: GameFormat) -> Option<Exporter> {
        (format == GameFormat::Xsb).then_some(Exporter::All(sokoban::export))
    }

    fn handbook(&self) -> Option<Handbook> {
        Some(handbook::handbook())
    }
}
