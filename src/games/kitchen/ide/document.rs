//! A kitchen file as the rest of the program sees it. It holds one level, so one value is the document, its level and
//! that level's grid.

use std::any::Any;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{editing, export, grid_edits, hover, navigation, profile, scene};
use crate::base::{
    Board, Completion, Finding, Grid, Markup, Pos, Refusal, Reshape, Source, Spanned, TextEdit, TextRange, Token,
};
use crate::games::kitchen::lints;
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::model::{
    CampaignPosition, Context, Document, GridEditor, InlayHint, LanguageFeatures, Level, Outcome, OutlineItem, Paint,
    Profile, Reference, Scene, Solution, Sprite, Symbol, TileMap,
};
use crate::yaml::edit;

impl Document for KitchenFile {
    fn source(&self) -> &Arc<Source> {
        &self.source
    }

    fn syntax(&self) -> &dyn Any {
        self
    }

    fn level_count(&self) -> usize {
        1
    }

    fn level(&self, _: usize) -> &dyn Level {
        self
    }

    fn findings(&self, context: &Context) -> Vec<Finding> {
        [self.syntax_findings.clone(), lints::check(self, context)].concat()
    }

    fn campaign_position(&self) -> Option<&CampaignPosition> {
        Some(&self.position)
    }

    fn comments(&self) -> &[TextRange] {
        &self.tree.comments
    }

    fn add_comment(&self, _: usize, text: &str) -> Option<TextEdit> {
        Some(edit::add_heading(&self.source, text))
    }
}

impl LanguageFeatures for KitchenFile {
    fn hover(&self, offset: usize, context: &Context) -> Option<(TextRange, Markup)> {
        hover::hover(self, offset, context.book())
    }

    fn complete(&self, offset: usize, context: &Context) -> Vec<Completion> {
        editing::complete(self, offset, context)
    }

    fn tokens(&self) -> Vec<Spanned<Token>> {
        editing::tokens(self)
    }

    fn hints(&self, _: &Context) -> Vec<InlayHint> {
        editing::hints(self).into_iter().map(InlayHint::from).collect()
    }

    fn highlights(&self, offset: usize) -> Vec<TextRange> {
        editing::highlights(self, offset)
    }

    fn captions(&self, context: &Context) -> Vec<Spanned<Option<String>>> {
        profile::captions(self, context)
    }

    fn outline(&self) -> Vec<OutlineItem> {
        vec![OutlineItem::of_level(&self.tree, self, &self.position)]
    }

    fn references(&self) -> Vec<Reference> {
        navigation::references(self)
    }

    fn rename(&self, symbol: &Symbol, name: &str) -> Result<Vec<TextEdit>, Refusal> {
        navigation::rename(self, symbol, name)
    }
}

impl Level for KitchenFile {
    fn id(&self) -> &str {
        &self.position.id
    }

    fn title(&self) -> Option<&str> {
        self.tree.text_of("name")
    }

    fn range(&self) -> TextRange {
        TextRange::sized(0, self.source.text().len())
    }

    fn grid(&self) -> &dyn GridEditor {
        self
    }

    fn profile(&self, context: &Context) -> Profile {
        profile::profile(self, context.book())
    }

    fn properties(&self, context: &Context) -> Map<String, Value> {
        export::properties(self, context.book())
    }

    fn tile_map(&self, context: &Context) -> Option<TileMap> {
        export::tile_map(self, context.book())
    }
}

impl GridEditor for KitchenFile {
    fn size(&self) -> Option<(usize, usize)> {
        self.rows.size()
    }

    fn cell_at(&self, offset: usize) -> Option<Pos> {
        self.rows.cell_near(offset)
    }

    fn scene(&self, _: Option<&Outcome>, _: Option<&Solution>) -> Option<Scene> {
        scene::scene(self)
    }

    fn characters(&self) -> Option<Grid<char>> {
        self.rows.grid()
    }

    fn sprites(&self) -> Vec<Sprite> {
        scene::sprites()
    }

    /// Draws the file's own characters, since they tell apart the shelves that share one sprite.
    fn glyphs(&self, board: &Board) -> Grid<char> {
        self.rows.grid().unwrap_or_else(|| board.map(|_| ' '))
    }

    fn paint(&self, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
        grid_edits::paint(self, cells, paint)
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
        grid_edits::reshape(self, reshape)
    }
}
