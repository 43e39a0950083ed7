use gw_frame::{Frame, Instance, Model, Pose};

use crate::sample::{Sample, assert_near, positions};

/// A triangle whose clips last two seconds.
fn mover() -> Model {
    let mut sample = Sample::triangle();
    let (origin, east) = ([0.0; 3], [4.0, 0.0, 0.0]);
    sample.clip("east", 0, "LINEAR", &[origin, east]);
    sample.clip("up", 0, "LINEAR", &[origin, [0.0, 4.0, 0.0]]);
    sample.clip("jump", 0, "STEP", &[origin, east]);
    sample.clip("ease", 0, "CUBICSPLINE", &[origin, origin, [0.0, 1.0, 0.0], origin, east, origin]);
    sample.clip("turn", 0, "LINEAR", &[[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]]);
    sample.load().expect("a sound file")
}

#[test]
fn a_clip_loops_or_holds_its_ends() {
    let model = mover();
    let east = model.clip("east").unwrap();
    assert_eq!(east.duration_secs(), 2.0);
    for (secs, looped, held) in [(0.5, 1.0, 1.0), (2.5, 1.0, 4.0), (-0.5, 3.0, 0.0)] {
        assert_near(positions(&model, Pose::looping(east.id(), secs))[0], [looped, 0.0, 0.0]);
        assert_near(positions(&model, Pose::once(east.id(), secs))[0], [held, 0.0, 0.0]);
    }
}

#[test]
fn keys_step_curve_and_turn() {
    let model = mover();
    let at = |name, secs| positions(&model, Pose::once(model.clip(name).unwrap().id(), secs));
    assert_near(at("jump", 1.9)[0], [0.0; 3]);
    assert_near(at("jump", 2.0)[0], [4.0, 0.0, 0.0]);
    assert_near(at("ease", 0.5)[0], [0.625, 0.28125, 0.0]);
    assert_near(at("turn", 2.0 / 3.0)[1], [0.866, 0.0, -0.5]);
}

#[test]
fn a_cross_fade_mixes_two_clips_or_a_clip_and_rest() {
    let model = mover();
    let [east, up] = ["east", "up"].map(|name| Pose::once(model.clip(name).unwrap().id(), 2.0));
    assert_near(positions(&model, east.cross_fade(up, 0.25))[0], [3.0, 1.0, 0.0]);
    assert_near(positions(&model, east.cross_fade(up, 7.0))[0], [0.0, 4.0, 0.0]);
    assert_near(positions(&model, Pose::REST.cross_fade(up, 0.5))[0], [0.0, 2.0, 0.0]);
}

#[test]
fn a_skin_moves_each_vertex_by_its_weights() {
    let mut sample = Sample::triangle();
    sample.skin();
    sample.clip("lean", 2, "LINEAR", &[[0.0, 2.0, 0.0], [0.0, 2.0, 1.0]]);
    let model = sample.load().unwrap();
    let leaning = positions(&model, Pose::once(model.clips()[0].id(), 2.0));
    assert_near(leaning[0], [0.0; 3]);
    assert_near(leaning[1], [1.0, 0.0, 0.5]);
    assert_near(leaning[2], [0.0, 2.0, 1.0]);
}

#[test]
fn the_bounds_for_culling_hold_every_clip() {
    let model = mover();
    assert_near(model.bounds().max, [1.0, 2.0, 0.0]);
    let reach = model.meshes()[0].bounds().max;
    assert!(reach.x >= 5.0 && reach.y >= 6.0, "{reach}");
}

#[test]
fn instances_in_different_poses_share_one_batch() {
    let (model, mut frame) = (mover(), Frame::default());
    frame.draw_model(&model, Instance::default(), Pose::once(model.clips()[0].id(), 2.0));
    frame.draw_models(&model, &[Instance::default(); 2]);
    let [batch] = frame.meshes.batches().collect::<Vec<_>>()[..] else { panic!("not one batch") };
    let x = |&first: &u32| frame.meshes.joints()[first as usize].translation.x;
    assert_eq!(batch.first_joints().iter().map(x).collect::<Vec<_>>(), [4.0, 0.0, 0.0]);
}
