//! Where a defeated player returns to: never somewhere that would only defeat it again.

use glam::{IVec2, Vec2};

use crate::body::Body;
use crate::space::{Hull, Space, TILE};

/// `body` at `home`, if it can come down safely from there. If not, as after a patch has dug a pit,
/// at the scene's `start`, or else on the nearest firm ground.
pub(crate) fn return_point(space: Space<'_>, body: &Body, home: Vec2, start: Option<Vec2>) -> Hull {
    let at = |feet| Hull::new(feet, body.size_m());
    let Some(level) = space.level.filter(|_| body.fall.gravity > 0.0) else {
        return space.freed(at(home));
    };
    let safe = |hull: Hull| {
        let freed = space.freed(hull);
        let is_on_the_roof = freed.feet.y > hull.feet.y && freed.feet.y >= level.size().y * TILE;
        let landing = freed.moved(0, space.floor(freed, freed.feet.y.max(0))? - freed.feet.y);
        (!is_on_the_roof && !space.is_on_spikes(landing)).then_some(freed)
    };
    (safe(at(home)).or_else(|| safe(at(start?))))
        .or_else(|| nearest_ground(Space { decks: &[], ..space }, level.size(), at(home)))
        .unwrap_or_else(|| space.freed(at(home)))
}

/// `hull` on the nearest tile that it can stand on. A tie goes to the left, and then to the lower.
fn nearest_ground(tiles: Space<'_>, size: IVec2, hull: Hull) -> Option<Hull> {
    let cells = (0..size.x).flat_map(|x| (1..size.y).map(move |y| IVec2::new(x, y)));
    let hulls = cells.map(|cell| Hull { feet: cell * TILE + IVec2::X * (TILE / 2), ..hull });
    let is_firm = |&hull: &Hull| {
        tiles.floor(hull, 0).is_some() && tiles.depth(hull) == 0 && !tiles.is_on_spikes(hull)
    };
    let goal = hull.feet.as_i64vec2();
    hulls.filter(is_firm).min_by_key(|hull| hull.feet.as_i64vec2().distance_squared(goal))
}
