//! What design analysis has found out about a level, as routes to watch, marks on the board and sentences.

use serde::Serialize;

use super::LevelRef;
use crate::base::Pos;
use crate::base::words::count;
use crate::model::{Check, ClaimKind, Design, Overlay, Profile, Role, Solution};
use crate::search::ShortestPaths;

/// More routes than this would be a list to scroll rather than one to step through.
const MOST_ROUTES: usize = 24;

/// A way to win that is worth watching.
#[derive(Serialize)]
pub struct Route {
    pub title: String,
    pub moves: String,
    pub kind: RouteKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RouteKind {
    Solution,
    /// It skips something, or breaks the level's intent.
    Witness,
    Shortest,
    Different,
}

/// The solver's solution, and then each other route of a level once, under the first title that it has.
pub fn routes(level: LevelRef<'_>, solution: Option<&Solution>, design: &Design) -> Vec<Route> {
    let mut routes = Vec::<Route>::new();
    let mut add = |kind, title: String, moves: &str| {
        if routes.iter().all(|route| route.moves != moves) {
            routes.push(Route { title, moves: moves.to_owned(), kind });
        }
    };
    solution.inspect(|solution| add(RouteKind::Solution, "Solution".to_owned(), &solution.moves));
    for (claim, check) in level.claims().iter().zip(design.checks.iter().flat_map(|checks| checks.iter())) {
        if let Check::Broken(moves) = check {
            let word = if claim.kind == ClaimKind::Needs { "Without" } else { "With" };
            add(RouteKind::Witness, format!("{word} {}", claim.name.value), moves);
        }
    }
    for (name, role) in named_roles(level, design) {
        role.usage.witness().inspect(|moves| add(RouteKind::Witness, format!("Without {name}"), moves));
    }
    for piece in design.layout.iter().flat_map(|layout| &layout.pieces) {
        let title = || format!("Without the {} at {}", level.object_name(piece.object), piece.pos);
        piece.untouched_by.as_ref().inspect(|moves| add(RouteKind::Witness, title(), moves));
    }
    if let Some(structure) = &design.structure {
        for (number, moves) in (2..).zip(&structure.other_shortest) {
            add(RouteKind::Shortest, format!("Shortest {number}"), moves);
        }
        for (number, moves) in (1..).zip(&structure.different) {
            add(RouteKind::Different, format!("Another way {number}"), moves);
        }
    }
    // The witnesses of rules and pieces can be many, and give way to the few routes that come after them.
    let others = routes.iter().filter(|route| route.kind != RouteKind::Witness).count();
    let most_witnesses = MOST_ROUTES.saturating_sub(others).max(level.claims().len());
    let mut witnesses = 0;
    routes.retain(|route| {
        witnesses += usize::from(route.kind == RouteKind::Witness);
        route.kind != RouteKind::Witness || witnesses <= most_witnesses
    });
    routes
}

/// The role of each mechanic under its name, and then of each rule under words such as "line 79".
pub fn named_roles<'a>(level: LevelRef<'a>, design: &'a Design) -> impl Iterator<Item = (String, &'a Role)> {
    let document = &level.analysis.document;
    design.roles.iter().flat_map(move |roles| {
        let mechanics = document.mechanics().iter().map(|mechanic| mechanic.name.clone());
        let lines = document.rule_lines().map(|line| format!("line {line}"));
        mechanics.zip(&roles.mechanics).chain(lines.zip(&roles.rules))
    })
}

/// The marks that analysis puts on a level's board.
pub fn overlays(design: &Design) -> Vec<Overlay> {
    let tinted = |cells: &mut dyn Iterator<Item = Pos>| {
        let mut spots: Vec<_> = cells.map(|pos| (pos, String::new())).collect();
        spots.dedup();
        spots
    };
    let overlay = |id, title, colour, is_usual, spots| Overlay {
        is_spoiler: true,
        is_usual,
        spots,
        ..Overlay::new(id, title, colour)
    };
    let mut overlays = Vec::new();
    if let Some(layout) = &design.layout {
        let idle = tinted(&mut layout.pieces.iter().filter(|piece| piece.is_idle).map(|piece| piece.pos));
        let untouched = layout.pieces.iter().filter(|piece| piece.untouched_by.is_some());
        overlays.extend([
            overlay("idle", "Idle pieces", 0xd98a00ff, true, idle),
            overlay("untouched", "Untouched pieces", 0x9a5fd0ff, false, tinted(&mut untouched.map(|piece| piece.pos))),
            overlay(
                "unreachable",
                "Unreachable cells",
                0x7d8590ff,
                true,
                tinted(&mut layout.unreachable.iter().copied()),
            ),
            overlay("spare", "Spare cells", 0x1f9e8aff, false, tinted(&mut layout.spare.iter().copied())),
        ]);
    }
    if let Some(dead_ends) = design.structure.as_ref().and_then(|structure| structure.dead_ends.as_ref()) {
        let spots = dead_ends.entrances.iter().map(|&(pos, number)| (pos, number.to_string())).collect();
        overlays.push(overlay("deadEnds", "Where dead ends begin", 0xd1242fff, false, spots));
    }
    overlays
}

/// Sentences about a level's design as a whole.
pub fn notes(design: &Design) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(structure) = &design.structure {
        notes.push(structure.challenge.to_string());
        notes.extend(structure.shortest_count.map(|solutions| match solutions {
            ShortestPaths::MOST_COUNTED => "It has countless shortest solutions.".to_owned(),
            solutions => format!("It has {}.", count(solutions, "shortest solution")),
        }));
        notes.extend(structure.dead_ends.as_ref().map(ToString::to_string));
    }
    let undecided = design.layout.as_ref().map(|layout| layout.undecided).filter(|&undecided| undecided > 0);
    notes.extend(
        undecided.map(|open| format!("The budget left {} about pieces and cells open.", count(open, "question"))),
    );
    notes
}

/// A level's figures, with its challenge in a game that has a solver.
pub fn profile(level: LevelRef<'_>) -> Profile {
    let context = &level.analysis.context;
    let mut profile = level.profile(context);
    if level.analysis.has_solver() {
        let challenge = context.challenge(level.index);
        profile.axes.insert("challenge".to_owned(), challenge.map(|challenge| challenge.score).into());
        profile.facts.insert("challenge_parts".to_owned(), serde_json::json!(challenge));
        profile.wording.extend(challenge.map(|challenge| ("challenge_parts", vec![challenge.parts()])));
    }
    profile
}
