//! What the hero stands on, holds, lights or keeps clear of.

use glam::Vec2;

use super::{
    canvas::{Canvas, chance},
    palette::ROCK,
    sheet::{Pivot, SheetBuilder},
};

const PLANK: &str = "
    YYYYYYYYYYYYYYYy
    y6yyyyTTyyyyyy6t
    yyyTyyyyyyTTyyyt
    TTTTTTTTTTTTTTTt
    kkkkkkkkkkkkkkkk";
const BRACKET: &str = "
    kTtkkkkyTk
    kTtk.kyTk.
    kTtkkyTk..
    kTtkyTk...
    kTtyTk....
    kTyTk.....
    kTtk......
    .kk.......";
/// The left half.
const MOVING_LEDGE: &str = "
    .66666666666666666666666
    655555545555555555455555
    544444434444g44444344ggg
    544ff44344ggGgg44434gG44
    43333332333fgf333323fg33
    .3223222333323333222.fff
    ..2..2332.233332.2232332
    ......22...2332....22232
    ............22........22";
const SPIKES: &str = "
    ......x.......
    ......N.......
    .x....Nn....x.
    .N...NNn....N.
    .Nn..NnM...Nn.
    .Nn..NnM...Nn.
    NnM..NnMm.NnMm
    NnMm.nnMm.NnMm
    nnMmnnMMmmnMMm
    nMMmmMMmmmMMmm";
const ROPE: &str = "kYyk kYTk kyYk kTYk";
const BUCKET: &str = "
    .....Yy.....
    ....5Yy5....
    ..55.yT.44..
    .5........4.
    .5........4.
    YYYYYYYYYyyT
    yYyTyyyTyyTt
    566655555443
    yYyTyyyTyTTt
    .YyTyyyTyTt.
    .5665555443.
    .yyTyyyTTTt.
    ..TTTTTttt..";
const LANTERN_POST: &str = "
    .Yy.............
    YYYYYYYYYYYYy...
    TyTTTTTTTTTTT...
    .yT.yT....5.....
    .yTyT.....4.....
    .yyT.....554....
    .yT....5554443..
    .yT.....41113...
    .yT.....41213...
    .yT.....42113...
    .yT.....41113...
    .yT.....41t13...
    .yT....5544433..
    .yT.......3.....
    .yT.............
    .yT.............
    .yt.............
    .yT.............
    .yT.............
    .Tt.............
    .yT.............
    .yTc............
    cyTb............
    5554c...........
    54443...........";
const FLAMES: [&str; 3] = ["oOo OLO OLO LxL OLO", "Ooo LOo LLO LxL OLO", "ooO oOL OLL LxL OLO"];

pub fn add(sheet: &mut SheetBuilder) {
    let tile = Canvas::clear(16, 16);
    let plank = tile.with(&Canvas::grid(PLANK), 0, 0);
    let end = tile.with(&Canvas::grid(BRACKET), 1, 4).with(&plank, 0, 0);
    sheet.still("ledge_right", Pivot::Tile, [end.mirrored()]);
    sheet.still("ledge_middle", Pivot::Tile, [plank]);
    sheet.still("ledge_left", Pivot::Tile, [end]);

    let half = Canvas::clear(48, 9).with(&Canvas::grid(MOVING_LEDGE), 0, 0);
    let slab = half.with(&half.mirrored(), 0, 0).outlined();
    sheet.looping("moving_ledge", Pivot::Hook, 400, [slab.swapped("fg", "gG"), slab]);
    sheet.still("spikes", Pivot::Tile, [tile.with(&Canvas::grid(SPIKES).outlined(), 0, 5)]);

    let twist = Canvas::grid(ROPE);
    sheet.still("rope", Pivot::Tile, [tile.map(|x, y| twist.get(x - 6, y % twist.height))]);
    sheet.still("bucket", Pivot::Hook, [Canvas::grid(BUCKET).outlined()]);

    let post = Canvas::grid(LANTERN_POST);
    let lit = FLAMES.map(|flame| post.with(&Canvas::grid(flame), 9, 7).outlined());
    sheet.still("lantern", Pivot::Foot, [post.outlined()]);
    sheet.looping("lantern_lit", Pivot::Foot, 130, lit);

    for (name, side) in [("rock_small", 8), ("rock_medium", 14), ("rock_large", 24)] {
        sheet.still(name, Pivot::Middle, [boulder(side)]);
    }
    let heap = |stones: &[(i32, i32, i32)]| {
        let add = |heap: Canvas, &(side, x, y): &_| heap.with(&boulder(side), x, y);
        stones.iter().fold(Canvas::clear(26, 12), add)
    };
    let heaps =
        [heap(&[(12, 6, 0), (8, 0, 4), (7, 16, 5), (4, 11, 7)]), heap(&[(7, 6, 5), (4, 14, 7)])];
    sheet.still("rubble", Pivot::Foot, heaps);
}

/// A lump cut by seven flat sides, each of which slopes away from a flat face.
fn boulder(side: i32) -> Canvas {
    const FACETS: i32 = 7;
    const TO_LIGHT: Vec2 = Vec2::new(-0.5, -0.86);
    let radius = side as f32 * 0.5;
    let lump = Canvas::from_fn(side, side, |x, y| {
        let at = (Vec2::new(x as f32, y as f32) + 0.5) / radius - 1.0;
        let facets = (0..FACETS).map(|facet| {
            let turns = (facet as f32 + 0.5 * chance(facet, side, 1)) / FACETS as f32;
            let normal = Vec2::from_angle(turns * std::f32::consts::TAU);
            (at.dot(normal) / (0.82 + 0.14 * chance(facet, side, 2)), normal)
        });
        let (out, normal) = facets.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let lit = if out < 0.55 { 0.3 } else { normal.dot(TO_LIGHT) };
        let is_pitted = chance(x / 2, y, side) > 0.93;
        (out < 1.0).then(|| ROCK[(4.4 + 2.0 * lit) as usize - usize::from(is_pitted)])
    });
    lump.outlined()
}
