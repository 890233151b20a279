//! Takes a level apart into its floor, its walls and its pieces, which is what presets change.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::enclosure::{Enclosure, Occupant, edge, reach};
use crate::base::{Grid, Object, Pos};
use crate::model::{Behaviour, Event, LevelGrid, Mutator, ObjectRole, ObjectRoles};

/// The object on each layer of a cell.
type Tile = Vec<Option<Object>>;

/// A kind of thing that is placed and removed as one: an object, with whatever the legend always writes along with it.
pub struct Kind {
    /// Absent for a wall that is only a lack of floor.
    pub object: Option<Object>,
    pub behaviour: Behaviour,
    pub is_goal: bool,
    pub exact_count: Option<usize>,
    /// The layers on which it differs from the floor, each with what it has there.
    pub slots: Vec<(usize, Option<Object>)>,
}

/// The index of one of [`Parts::kinds`].
pub type KindId = usize;

/// Something that stands on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub cell: usize,
    pub kind: KindId,
}

pub struct Parts {
    pub roles: ObjectRoles,
    /// The kinds that the level has, and those that it may be given.
    pub kinds: Vec<Kind>,
    pub floor: Tile,
    /// The kind that a new wall is made of.
    pub wall: Option<KindId>,
    /// The kinds that the win conditions pair: one that can move, and one that it must get to.
    pub pairs: Vec<(KindId, KindId)>,
    pub enclosure: Enclosure,
    /// For each cell, whether a preset may change it.
    pub editable: Grid<bool>,
    /// The numbers of those cells.
    pub cells: Vec<usize>,
    tiles: BTreeSet<Tile>,
    ground: Option<usize>,
}

impl Kind {
    pub fn is_player(&self) -> bool {
        matches!(self.behaviour, Behaviour::Player | Behaviour::Cursor)
    }

    pub fn is_wall(&self) -> bool {
        self.behaviour == Behaviour::Wall
    }

    pub fn can_move(&self) -> bool {
        self.is_player() || self.behaviour == Behaviour::Changing
    }

    fn includes(&self, other: &Self) -> bool {
        other.slots.iter().all(|slot| self.slots.contains(slot))
    }
}

impl Parts {
    /// `wanted` are the events that variants are to have, and `editable` the cells that the user lets change.
    pub fn new(mutator: &dyn Mutator, wanted: &[Event], editable: &Grid<bool>) -> Self {
        let (grid, vocabulary, roles) = (mutator.original(), mutator.vocabulary(), mutator.object_roles(wanted));
        let tile_of = |objects: &[Object]| {
            let mut tile = vec![None; vocabulary.scratch_layer()];
            objects.iter().for_each(|&object| tile[vocabulary.layers[object]] = Some(object));
            tile
        };
        let cells = grid.board().map(tile_of);
        let tiles = roles.tiles.iter().map(|objects| tile_of(objects)).chain(cells.cells().iter().cloned()).collect();
        let mut parts = Self {
            floor: floor(&cells, &roles, vocabulary.ground),
            kinds: Vec::new(),
            wall: None,
            pairs: Vec::new(),
            enclosure: Enclosure { is_outer: editable.map(|_| false), is_closed: false },
            editable: editable.clone(),
            cells: Vec::new(),
            ground: vocabulary.ground,
            tiles,
            roles,
        };
        parts.find_kinds(&cells);
        parts.find_wall(grid, &cells);
        parts.find_pairs();
        let (width, height) = grid.size();
        parts.enclosure = Enclosure::of(&Grid::from_fn(width, height, |pos| parts.occupant(grid, grid.cell(pos))));
        parts.editable = Grid::from_fn(width, height, |pos| editable[pos] && !parts.enclosure.is_outer[pos]);
        parts.cells = parts.editable.find_all(true).map(|pos| grid.cell(pos)).collect();
        parts
    }

    fn find_kinds(&mut self, cells: &Grid<Tile>) {
        let present = cells.cells().iter().flatten().flatten();
        for object in BTreeSet::from_iter(present.chain(&self.roles.supplies).copied()) {
            let role = &self.roles.objects[object];
            let with_it = Vec::from_iter(self.tiles.iter().filter(|tile| tile.contains(&Some(object))));
            if role.behaviour == Behaviour::Decoration || self.floor.contains(&Some(object)) || with_it.is_empty() {
                continue;
            }
            let mut slots = self.differences(with_it[0]);
            slots.retain(|&(layer, held)| with_it.iter().all(|tile| tile[layer] == held));
            let (behaviour, is_goal, exact_count) = (role.behaviour, role.is_goal, role.exact_count);
            let kind = Kind { object: Some(object), behaviour, is_goal, exact_count, slots };
            // Objects that are always written together are one kind, which goes by the one that says most about it.
            let weight = |kind: &Kind| (kind.is_player(), kind.is_goal, kind.is_wall(), kind.can_move());
            match self.kinds.iter_mut().find(|known| known.slots == kind.slots) {
                Some(known) if weight(known) < weight(&kind) => *known = kind,
                Some(_) => {}
                None => self.kinds.push(kind),
            }
        }
    }

    /// The layers on which a tile differs from the floor, each with what it has there.
    fn differences(&self, tile: &Tile) -> Vec<(usize, Option<Object>)> {
        tile.iter().copied().enumerate().filter(|&(layer, held)| held != self.floor[layer]).collect()
    }

    /// Picks the commonest kind of wall. In a game where rules keep the player on the floor, the wall is whatever else
    /// most of the edge is made of.
    fn find_wall(&mut self, grid: &LevelGrid, cells: &Grid<Tile>) {
        let walls = (0..self.kinds.len()).filter(|&kind| self.kinds[kind].is_wall());
        let commonest_wall = walls.map(|kind| (self.count(grid, kind), Reverse(kind))).max();
        self.wall = commonest_wall.map(|(_, Reverse(kind))| kind);
        let Some((tile, count)) = commonest(edge(cells).map(|pos| &cells[pos])) else { return };
        let slots = self.differences(tile);
        let role = |object: Object| &self.roles.objects[object];
        let is_terrain =
            |role: &ObjectRole| matches!(role.behaviour, Behaviour::Fixed | Behaviour::Changing) && !role.is_goal;
        let mut own = slots.iter().filter_map(|&(_, held)| held).map(role);
        let lacking = slots.iter().filter_map(|&(layer, _)| self.floor[layer]).map(role);
        let is_barrier = own.clone().chain(lacking).any(is_terrain)
            && own.all(|role| is_terrain(role) || role.behaviour == Behaviour::Decoration);
        if is_barrier && 2 * count > edge(cells).count() {
            let object = self.kinds.iter().find(|kind| kind.slots == slots).and_then(|kind| kind.object);
            let wall = Kind { object, behaviour: Behaviour::Wall, is_goal: false, exact_count: None, slots };
            let place = self.kinds.iter().position(|kind| kind.slots == wall.slots);
            self.wall = place.or(Some(self.kinds.len()));
            match place {
                Some(place) => self.kinds[place] = wall,
                None => self.kinds.push(wall),
            }
        }
    }

    fn find_pairs(&mut self) {
        let kinds_of = |objects: &[Object]| {
            let is_among = |&kind: &KindId| self.kinds[kind].object.is_some_and(|object| objects.contains(&object));
            Vec::from_iter((0..self.kinds.len()).filter(is_among))
        };
        let mut pairs = Vec::new();
        for pair in &self.roles.pairs {
            for (a, b) in
                kinds_of(&pair.subject).into_iter().flat_map(|a| kinds_of(&pair.on).into_iter().map(move |b| (a, b)))
            {
                let mobility = |kind: KindId| (self.kinds[kind].is_player(), self.kinds[kind].can_move());
                let (mover, target) = if mobility(a) >= mobility(b) { (a, b) } else { (b, a) };
                if mover != target && self.kinds[mover].can_move() && !pairs.contains(&(mover, target)) {
                    pairs.push((mover, target));
                }
            }
        }
        self.pairs = pairs;
    }

    pub fn occupant(&self, grid: &LevelGrid, cell: usize) -> Occupant {
        let has = |is_wanted: fn(&Kind) -> bool| self.kinds_at(grid, cell).any(|kind| is_wanted(&self.kinds[kind]));
        match () {
            () if has(Kind::is_player) => Occupant::Player,
            () if has(|kind| kind.is_wall() || (kind.behaviour == Behaviour::Blocker && !kind.is_goal)) => {
                Occupant::Solid
            }
            () if has(|kind| kind.is_goal) => Occupant::Goal,
            () if has(|_| true) => Occupant::Piece,
            () => Occupant::Nothing,
        }
    }

    /// The kinds on a cell. One that is only there as a part of another is left out.
    pub fn kinds_at(&self, grid: &LevelGrid, cell: usize) -> impl Iterator<Item = KindId> {
        let is_there = move |kind: &Kind| kind.slots.iter().all(|&(layer, held)| grid.get(cell, layer) == held);
        let is_part = move |kind: &Kind| {
            self.kinds
                .iter()
                .any(|whole| whole.slots.len() > kind.slots.len() && whole.includes(kind) && is_there(whole))
        };
        (0..self.kinds.len()).filter(move |&kind| is_there(&self.kinds[kind]) && !is_part(&self.kinds[kind]))
    }

    /// All that stands on the cells that may change, walls too.
    pub fn pieces(&self, grid: &LevelGrid) -> impl Iterator<Item = Piece> {
        self.cells.iter().flat_map(move |&cell| self.kinds_at(grid, cell).map(move |kind| Piece { cell, kind }))
    }

    /// The cells of a kind, whether they may change or not.
    pub fn cells_of(&self, grid: &LevelGrid, kind: KindId) -> impl Iterator<Item = usize> {
        (0..grid.cells()).filter(move |&cell| self.kinds_at(grid, cell).any(|there| there == kind))
    }

    pub fn count(&self, grid: &LevelGrid, kind: KindId) -> usize {
        self.cells_of(grid, kind).count()
    }

    /// Whether a kind is what the player must get to or clear away, as opposed to what is moved there.
    pub fn is_target(&self, kind: KindId) -> bool {
        self.kinds[kind].is_goal && !self.kinds[kind].is_player() && self.pairs.iter().all(|&(mover, _)| mover != kind)
    }

    /// Whether two kinds can stand on one cell: the legend has them together, a win wants that, or the player is on a
    /// target.
    pub fn can_share(&self, a: KindId, b: KindId) -> bool {
        let belongs_on = |mover, target| {
            self.pairs.contains(&(mover, target))
                || (self.kinds[mover].is_player() && self.pairs.iter().any(|&(_, other)| other == target))
        };
        let is_wanted = belongs_on(a, b) || belongs_on(b, a);
        let (a, b) = (&self.kinds[a], &self.kinds[b]);
        let collides = |&(layer, held): &(usize, Option<Object>)| {
            b.slots.iter().any(|&(other, other_held)| other == layer && other_held != held)
        };
        if a.is_wall() || b.is_wall() || a.slots == b.slots || a.slots.iter().any(collides) {
            return false;
        }
        let mut both = self.floor.clone();
        a.slots.iter().chain(&b.slots).for_each(|&(layer, held)| both[layer] = held);
        is_wanted || self.tiles.contains(&both)
    }

    /// The layers of a cell that hold a decoration: something that is neither ground nor floor, nor part of a piece.
    pub fn decorated_layers(&self, grid: &LevelGrid, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.floor.len()).filter(move |&layer| {
            let held = grid.get(cell, layer);
            let is_in_piece = || self.kinds_at(grid, cell).any(|kind| self.kinds[kind].slots.contains(&(layer, held)));
            held.is_some() && held != self.floor[layer] && Some(layer) != self.ground && !is_in_piece()
        })
    }
}

/// The tile of an empty cell. It is the one that the player stands on if the level has a few of those, and otherwise
/// the commonest that the player can walk to.
fn floor(cells: &Grid<Tile>, roles: &ObjectRoles, ground: Option<usize>) -> Tile {
    const FEW: usize = 3;
    let Some(ground) = ground else { return vec![None; cells.cells()[0].len()] };
    let behaves = |held: &Option<Object>, ways: &[Behaviour]| {
        held.is_some_and(|object| ways.contains(&roles.objects[object].behaviour))
    };
    let is_player = |held: &Option<Object>| behaves(held, &[Behaviour::Player, Behaviour::Cursor]);
    let solid = cells.map(|tile| tile.iter().any(|held| behaves(held, &[Behaviour::Wall, Behaviour::Blocker])));
    let players = Vec::from_iter(cells.iter().filter(|(_, tile)| tile.iter().any(is_player)).map(|(pos, _)| pos));
    let is_paired =
        |object: &Object| roles.pairs.iter().any(|pair| pair.subject.contains(object) || pair.on.contains(object));
    let player_layers = Vec::from_iter(players.iter().filter_map(|&pos| cells[pos].iter().position(is_player)));
    let is_free = |pos: &Pos| !solid[*pos] && player_layers.iter().all(|&layer| cells[*pos][layer].is_none());
    let walkable = if players.is_empty() { solid.map(|_| true) } else { reach(&solid, players.iter().copied()) };
    // The edge is left out, since it may be a wall that only the rules enforce.
    let has_inside = cells.width().min(cells.height()) > 2;
    let is_inside = |pos: &Pos| !has_inside || cells.neighbours(*pos).count() == 4;
    let free = || walkable.find_all(true).filter(is_free).filter(is_inside).map(|pos| &cells[pos]);
    // A target is no floor, unless a win asks for most of the level to be covered.
    let widespread =
        commonest(free()).filter(|&(_, count)| count > FEW && 2 * count > free().count()).map(|(tile, _)| tile);
    let bare = || free().filter(|&tile| Some(tile) == widespread || !tile.iter().flatten().any(is_paired));
    let start = &cells[players.first().copied().unwrap_or_default()];
    let underfoot = Vec::from_iter(start.iter().map(|held| held.filter(|_| !is_player(held))));
    if bare().filter(|&tile| *tile == underfoot).count() >= FEW {
        return underfoot;
    }
    let only_ground = || (0..start.len()).map(|layer| start[layer].filter(|_| layer == ground)).collect();
    commonest(bare()).map_or_else(only_ground, |(tile, _)| tile.clone())
}

/// The tile that comes most often, with its count. Of several, it is the one with the fewest objects.
fn commonest<'a>(tiles: impl Iterator<Item = &'a Tile>) -> Option<(&'a Tile, usize)> {
    let mut counts = BTreeMap::new();
    tiles.for_each(|tile| *counts.entry(tile).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(tile, count)| (count, Reverse(tile.iter().flatten().count())))
}
