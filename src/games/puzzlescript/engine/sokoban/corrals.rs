//! Narrows down which crates need to be tried, when some of them fence off an area that the player cannot enter.
//!
//! Such an area is a corral. Suppose that it is not finished, that its crates can only ever be pushed inwards first,
//! and that the player can make all of those pushes now. Then any solution makes one of them sooner or later, and may
//! as well make it first. This keeps a level solvable, but may cost extra moves.

use super::board::{Board, Position, Stance};
use super::cells::{Cells, WALL};

/// The crates among which the next push can be chosen without losing every solution.
pub fn crates_to_push<const W: usize>(board: &Board<W>, position: Position<W>) -> Cells<W> {
    let closed = board.floor - position.crates - position.region;
    let fences = board.areas(closed).filter_map(|area| fence(board, position, area));
    fences.min_by_key(|fence| fence.len()).unwrap_or(position.crates)
}

/// Grows an area until every first push of its crates is inwards and possible now, and returns the crates that have
/// such a push. Returns `None` if one can be pushed outwards, or if nothing inside needs to change.
fn fence<const W: usize>(board: &Board<W>, position: Position<W>, area: Cells<W>) -> Option<Cells<W>> {
    let Position { crates, region } = position;
    let mut inside = area | board.border(area);
    'grow: loop {
        let mut fence = Cells::EMPTY;
        let mut can_leave = false;
        for push in (inside & crates).iter().flat_map(Stance::around) {
            board.meter.charge(15);
            let from = board.player(push);
            let to = board.destination(push);
            let is_blocked = !board.live.contains(to) || (inside.contains(to) && crates.contains(to));
            if from == WALL || inside.contains(from) || is_blocked {
                continue;
            }
            let outside = if region.contains(from) { to } else { from };
            if inside.contains(outside) {
                fence.insert(push.cell);
            } else if region.contains(outside) {
                can_leave = true;
                break;
            } else if crates.contains(outside) {
                inside.insert(outside);
                continue 'grow;
            } else {
                let area = board.flood(outside, board.floor - crates);
                inside |= area | board.border(area);
                continue 'grow;
            }
        }
        if can_leave {
            return None;
        }
        // A search with only some of the crates may leave any target empty.
        let needs_crate = !(inside & board.targets).is_subset(crates) && crates.len() == board.targets.len();
        return (needs_crate || !(inside & crates).is_subset(board.targets)).then_some(fence);
    }
}
