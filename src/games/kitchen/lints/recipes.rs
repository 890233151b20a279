//! Lints that check a level against its recipe book.

use std::collections::HashSet;

use super::unknown_name;
use crate::base::words::quoted;
use crate::base::{Finding, Spanned, declare_lint};
use crate::games::kitchen::syntax::book::{Book, distinct};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::Floor;
use crate::games::kitchen::syntax::kinds::StationKind;
use crate::model::Context;

declare_lint! {
    /// There is no recipe book for this level, so the rules that need one have not run.
    ///
    /// The book is the nearest `recipes.yaml` in the level's folder or above it. On the command line, `--recipes` names
    /// another.
    RECIPE_BOOK_MISSING: LoadError;

    /// The pool names a recipe that is not in the book.
    ///
    /// The quick fix writes the nearest id.
    ORDER_POOL_UNKNOWN_RECIPE: LoadError;

    /// A recipe in the pool has a step at a kind of station that no cook can reach in this level.
    ///
    /// Add the station, open a way to it, or take the recipe out of the pool.
    RECIPE_STATION_MISSING: Error;

    /// A recipe in the pool needs a raw ingredient that no reachable shelf stocks.
    ///
    /// Add a tile with `station: spawn_shelf` and that `item`.
    RECIPE_INGREDIENT_UNAVAILABLE: Error;

    /// An item kind is not in the book's catalogue, `ingredients`.
    ///
    /// Correct it, or add it there. A book without a catalogue allows any kind.
    ITEM_UNKNOWN: Warning;
}

pub fn check(file: &KitchenFile, context: &Context) -> Vec<Finding> {
    if context.book.is_none() {
        let range = file.tree.entry("orders").map_or(file.position.id_range, |orders| orders.key.range);
        let message = "there is no recipe book; it is the recipes.yaml in the levels folder, unless another is named";
        return vec![Finding { is_general: true, ..Finding::new(&RECIPE_BOOK_MISSING, range, message) }];
    }
    let Some(book) = context.book::<Book>() else { return Vec::new() };
    let mut findings = unknown_items(book, file.legend.tiles().filter_map(|(_, tile)| tile.item.as_ref()));
    let unknown = file.orders.pool.iter().filter(|id| book.is_complete && book.entry(&id.value).is_none());
    findings.extend(unknown.take(Finding::MOST_OF_A_LINT + 1).map(|id| {
        let ids = book.entries.iter().map(|entry| entry.key.value.as_str());
        let finding = unknown_name(&ORDER_POOL_UNKNOWN_RECIPE, id, "is not in the recipe book", ids)
            .detail("recipe_id", id.value.as_str());
        finding.related_in(
            &book.source,
            book.tree.entry("recipes").map(|recipes| recipes.key.range).unwrap_or_default(),
            "the book",
        )
    }));
    findings.extend(file.floor.iter().flat_map(|floor| unmet_needs(file, floor, book)));
    findings
}

pub fn unknown_items<'a>(book: &Book, items: impl Iterator<Item = &'a Spanned<String>>) -> Vec<Finding> {
    let catalogue = book.catalogue.iter().map(|item| item.value.as_str());
    let known: HashSet<_> = catalogue.clone().collect();
    let report = |item: &Spanned<String>| {
        let finding = unknown_name(&ITEM_UNKNOWN, item, "is not among the book's `ingredients`", catalogue.clone());
        finding.detail("item", item.value.as_str()).related_in(
            &book.source,
            book.tree.range_of("ingredients").unwrap_or_default(),
            "the catalogue",
        )
    };
    items
        .filter(|item| !known.is_empty() && !known.contains(item.value.as_str()))
        .take(Finding::MOST_OF_A_LINT + 1)
        .map(report)
        .collect()
}

fn unmet_needs(file: &KitchenFile, floor: &Floor, book: &Book) -> Vec<Finding> {
    let reachable = || floor.stations.iter().filter(|station| floor.is_reachable(station.pos));
    // The window counts as reachable here, since it has a lint of its own.
    let kinds: HashSet<_> = reachable().map(|station| station.kind).chain([StationKind::Serve]).collect();
    let stocked: HashSet<_> =
        reachable().filter_map(|station| Some(&file.legend.tile(station.character)?.item.as_ref()?.value)).collect();
    let mut findings = Vec::new();
    for id in distinct(&file.orders.pool) {
        let Some(recipe) = book.recipe(&id.value) else { continue };
        let report = |lint, problem: String| {
            Finding::new(lint, id.range, format!("{} {problem}", quoted(&id.value)))
                .detail("recipe_id", id.value.as_str())
        };
        for station in recipe.stations().into_iter().filter(|station| !kinds.contains(&station.value)) {
            let name = station.value.name();
            let finding = report(&RECIPE_STATION_MISSING, format!("needs a {name}, and the cooks can reach none"))
                .detail("station", name);
            findings.push(finding.related_in(&book.source, station.range, "the step that needs it"));
        }
        for item in recipe.raw_items().into_iter().filter(|item| !stocked.contains(&item.value)) {
            let finding = report(
                &RECIPE_INGREDIENT_UNAVAILABLE,
                format!("needs raw {}, and no shelf within reach stocks it", quoted(&item.value)),
            );
            findings.push(finding.detail("item", item.value.as_str()).related_in(
                &book.source,
                item.range,
                "the ingredient",
            ));
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::games::kitchen::fixture::check;

    #[test]
    fn names_are_looked_up_in_the_book() {
        check(
            "[soup]",
            "[soup, suop]",
            expect![[r#"
            orders: {pool: [soup, suop], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
                                  ^^^^ error: `suop` is not in the recipe book; did you mean `soup`?
            fix: Change to `soup`
            orders: {pool: [soup, soup], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
        "#]],
        );
        check(
            "item: onion",
            "item: onoin",
            expect![[r#"
                "o": {kind: floor, station: spawn_shelf, item: onoin}
                                                               ^^^^^ warning: `onoin` is not among the book's `ingredients`; did you mean `onion`?
                orders: {pool: [soup], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
                                ^^^^ error: `soup` needs raw `onion`, and no shelf within reach stocks it
                fix: Change to `onion`
                  "o": {kind: floor, station: spawn_shelf, item: onion}
            "#]],
        );
    }

    #[test]
    fn a_recipe_needs_its_stations() {
        check(
            "station: stove",
            "station: sink",
            expect![[r#"
            orders: {pool: [soup], concurrent: 2, spawn_interval: [12, 15], deadline: 45}
                            ^^^^ error: `soup` needs a stove, and the cooks can reach none
        "#]],
        );
    }
}
