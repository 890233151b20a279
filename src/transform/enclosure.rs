//! Finds the wall that encloses a level, whatever its shape, and what lies outside it.

use crate::base::{Grid, Pos};

/// What a cell holds, as far as enclosing a level goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Solid,
    Piece,
    /// A piece that a win asks for.
    Goal,
    Player,
}

pub struct Enclosure {
    /// For each cell, whether it is part of the outer wall or lies beyond it.
    pub is_outer: Grid<bool>,
    /// Whether a wall goes all the way round.
    pub is_closed: bool,
}

impl Enclosure {
    pub fn of(cells: &Grid<Occupant>) -> Self {
        let solid = cells.map(|&cell| cell == Occupant::Solid);
        let beyond = reach(&solid, edge(cells));
        if cells.find_all(Occupant::Player).any(|player| !beyond[player]) {
            return Self { is_outer: with_wall(&solid, &beyond, true), is_closed: true };
        }
        // Doors, walls that can break and an exit that is set into the wall close a level too, unless it goes on
        // behind them.
        let has_edge_wall =
            2 * edge(cells).filter(|&pos| cells[pos] != Occupant::Nothing).count() > edge(cells).count();
        let is_in_edge_wall = |pos| has_edge_wall && cells.is_on_edge(pos);
        let plugged = Grid::from_fn(cells.width(), cells.height(), |pos| match cells[pos] {
            Occupant::Solid | Occupant::Piece => true,
            Occupant::Goal => is_gap(&solid, pos) || is_in_edge_wall(pos),
            Occupant::Nothing | Occupant::Player => false,
        });
        let beyond = reach(&plugged, edge(cells));
        let is_empty = |pos: Pos| matches!(cells[pos], Occupant::Nothing | Occupant::Solid);
        let has_inside = cells.iter().any(|(pos, _)| !beyond[pos] && !plugged[pos]);
        if has_inside && beyond.find_all(true).all(is_empty) {
            return Self { is_outer: with_wall(&plugged, &beyond, true), is_closed: true };
        }
        let in_play = reach(&solid, cells.iter().map(|(pos, _)| pos).filter(|&pos| !is_empty(pos)));
        let is_furnished = in_play.cells().contains(&true);
        let at_edge = reach(&solid, edge(cells));
        let unused = Grid::from_fn(cells.width(), cells.height(), |pos| is_furnished && at_edge[pos] && !in_play[pos]);
        let is_wall = |pos| solid[pos] || (plugged[pos] && is_in_edge_wall(pos));
        let wall = Grid::from_fn(cells.width(), cells.height(), is_wall);
        Self { is_outer: with_wall(&wall, &unused, has_edge_wall), is_closed: false }
    }
}

pub fn edge<T>(grid: &Grid<T>) -> impl Iterator<Item = Pos> {
    grid.iter().map(|(pos, _)| pos).filter(|&pos| grid.is_on_edge(pos))
}

/// For each cell, whether it can be walked to from one of some others.
pub fn reach(solid: &Grid<bool>, sources: impl IntoIterator<Item = Pos>) -> Grid<bool> {
    solid.distances(sources, |&is_solid| !is_solid).map(Option::is_some)
}

/// Whether a cell has a solid one on either side.
fn is_gap(solid: &Grid<bool>, Pos { x, y }: Pos) -> bool {
    let is_solid = |x, y| solid.get(Pos::new(x, y)) == Some(&true);
    (is_solid(x.wrapping_sub(1), y) && is_solid(x + 1, y)) || (is_solid(x, y.wrapping_sub(1)) && is_solid(x, y + 1))
}

/// The cells that are `beyond` the level, with the solid ones that touch them, even at a corner. The solid cells on the
/// grid's edge are included if `has_edge_wall`.
fn with_wall(solid: &Grid<bool>, beyond: &Grid<bool>, has_edge_wall: bool) -> Grid<bool> {
    let is_outside = |x, y| *beyond.get(Pos::new(x, y)).unwrap_or(&has_edge_wall);
    let around = |at: usize| [at.wrapping_sub(1), at, at + 1];
    Grid::from_fn(solid.width(), solid.height(), |pos| {
        let touches = || around(pos.x).into_iter().any(|x| around(pos.y).into_iter().any(|y| is_outside(x, y)));
        beyond[pos] || (solid[pos] && touches())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws the cells that may change, and `x` for the others. Spaces part the rows.
    fn editable(rows: &str) -> (String, bool) {
        let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
        let characters = Grid::from_fn(rows[0].len(), rows.len(), |pos| char::from(rows[pos.y][pos.x]));
        let Enclosure { is_outer, is_closed } = Enclosure::of(&characters.map(|character| match character {
            '.' => Occupant::Nothing,
            '#' => Occupant::Solid,
            'P' => Occupant::Player,
            'E' => Occupant::Goal,
            _ => Occupant::Piece,
        }));
        let drawn =
            Grid::from_fn(is_outer.width(), is_outer.height(), |pos| if is_outer[pos] { 'x' } else { characters[pos] });
        (drawn.lines().join(" "), is_closed)
    }

    #[test]
    fn a_wall_of_any_shape_is_kept_with_all_that_is_outside_it() {
        let expected = "xxxxxx x.Exxx x..xxx xP#..x x.#..x xxxxxx";
        assert_eq!(editable("####.. #.E#.E #..### #P#..# #.#..# ######"), (expected.to_owned(), true));
    }

    #[test]
    fn an_exit_in_the_wall_is_part_of_it() {
        assert_eq!(editable("##E## #...# #P#.# #####").0, "xxxxx x...x xP#.x xxxxx");
        assert_eq!(editable("..... ##E## #P..# #####"), ("xxxxx xxxxx xP..x xxxxx".to_owned(), true));
    }

    #[test]
    fn a_wall_may_be_made_of_pieces() {
        assert_eq!(editable(".bbb.. b.P.b# b.bE.# .bbbb."), ("xxxxxx x.P.xx x.bE.x xxxxxx".to_owned(), true));
        assert_eq!(editable(".b.. bPb. .b.E"), (".b.. bPb. .b.E".to_owned(), false));
    }

    #[test]
    fn a_room_is_closed_before_it_has_a_player() {
        assert_eq!(editable(".#### .#..# .####"), ("xxxxx xx..x xxxxx".to_owned(), true));
    }

    #[test]
    fn a_wall_that_only_divides_an_open_level_may_go() {
        assert_eq!(editable("..#.. P.#.E ..#.."), ("..#.. P.#.E ..#..".to_owned(), false));
    }

    #[test]
    fn a_wall_with_a_gap_gets_no_more() {
        assert_eq!(editable("bbbbP b.E.b bbbbb").0, "xxxxP x.E.x xxxxx");
        assert_eq!(editable("##### #P#E# #...# ##.##"), ("xxxxx xP#Ex x...x xx.xx".to_owned(), false));
    }
}
