//! What a profiler learns from the renderer.

use std::cell::Cell;
use std::collections::BTreeSet;

use gw_sim::{Profiler, Timing};

use super::*;

#[test]
fn a_profile_names_each_pass_and_leaves_the_picture_as_it_was() {
    let mut frame = lawn();
    frame.ui.text(Anchor::Center, "Hello", Text::new(40.0));
    let mut renderer = renderer();
    renderer.set_world_scale(0.5);
    let plain = picture(&mut renderer, &frame);

    let readings = Cell::new(0);
    let mut profiler = Profiler::start(move || {
        readings.set(readings.get() + 1);
        std::time::Duration::from_millis(readings.get())
    });
    // The GPU's times come a frame late.
    (0..2).for_each(|_| assert!(picture(&mut renderer, &frame) == plain));
    let Timing { parts, .. } = profiler.end_frame();
    let names = |of: &Timing| BTreeSet::from_iter(of.parts.keys().map(ToString::to_string));
    let on_cpu = ["culling and uploading", "submitting", "text and panels"];
    assert_eq!(names(&parts["renderer"]), on_cpu.map(String::from).into());
    // Lavapipe has a clock; some other adapters have none.
    if renderer.adapter_name().contains("llvmpipe") {
        let on_gpu = ["3D world", "sun shadows", "text and panels", "upscaling"];
        assert_eq!(names(&parts["GPU"]), on_gpu.map(String::from).into());
    }
}
