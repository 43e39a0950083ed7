//! The side view.

use gw_render::Renderer;
use gw_sim::Input;

use crate::harness::*;
use gw_harness::platformer::*;

#[test]
fn a_level_of_1000_by_200_tiles_draws_in_under_20_calls() {
    let files = ["rock.png", "rock.json", "props.png", "props.json", "depth_far.png"];
    let draft = with_sprites(hall(1000, 200), &files).edit("maps/cave.map.json", |map| {
        let side = &mut map["side"];
        let grass = json!({ "sprite": "props.png", "clips": ["grass"], "share": 1 });
        side["tiles"]["#"] = json!({ "is": "solid", "sprite": "rock.png", "above": grass });
        side["tiles"]["%"] = json!({ "sprite": "rock.png", "depth": -20 });
        side["distances"] = json!([{ "sprite": "depth_far.png", "parallax": [0.2, 0.1] }]);
        side["layers"] = json!([{ "rows": vec!["%%%.%".repeat(200); 200] }]);
        (0..197).step_by(3).for_each(|row| side["rows"][row] = "##=..".repeat(200).into());
    });
    let (mut app, mut renderer) = (watch(&draft), Renderer::offscreen(None).unwrap());
    app.step(Input::default()).unwrap();
    renderer.capture(app.draw(SIZE), SIZE).unwrap();
    let stats = renderer.stats();
    assert!(stats.draw_calls < 20 && stats.sprites > 500, "{stats:?}");
}
