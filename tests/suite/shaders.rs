//! The shaders as DirectX and Metal would get them, and the pipelines that are made of them.

use std::collections::BTreeSet;
use std::fs;

use gw_app::App;
use gw_frame::{Quality, Settings};
use gw_render::Renderer;
use gw_sim::{Files, Phase};
use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Module, SampleLevel, Statement};

use crate::harness::{in_workspace, thornwick};

/// Each module of the renderer's: the shaders that one of its Rust files includes, joined.
fn modules() -> Vec<(Module, ModuleInfo)> {
    let root = in_workspace("engine/render/src");
    let (files, mut used, mut modules) = (Files::folder(&root).list(), BTreeSet::new(), Vec::new());
    for file in files.iter().filter(|file| file.ends_with(".rs")) {
        let rust = fs::read_to_string(root.join(file)).unwrap();
        let shaders = rust.split('"').filter(|it| it.ends_with(".wgsl"));
        let shaders: Vec<_> = shaders.map(|it| it.trim_start_matches("../").to_owned()).collect();
        let wgsl: String =
            shaders.iter().map(|it| fs::read_to_string(root.join(it)).unwrap()).collect();
        let module = naga::front::wgsl::parse_str(&wgsl).unwrap();
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
        modules.push((module, info.unwrap()));
        used.extend(shaders);
    }
    assert_eq!(used, files.into_iter().filter(|file| file.ends_with(".wgsl")).collect());
    modules
}

#[test]
fn every_shader_translates_to_hlsl_and_msl_with_its_options_off_and_on() {
    let mut translated = 0;
    for ((module, info), value) in modules().iter().flat_map(|it| [(it, 0.0), (it, 1.0)]) {
        let names = module.overrides.iter().filter_map(|(_, option)| option.name.clone());
        let constants: PipelineConstants = names.map(|name| (name, value)).collect();
        for entry in &module.entry_points {
            let (stage, name) = (entry.stage, entry.name.as_str());
            let (module, info) = pipeline_constants::process_overrides(
                module,
                info,
                Some((stage, name)),
                &constants,
            )
            .unwrap();
            let entry_point = Some((stage, name.to_owned()));

            // The oldest versions that wgpu asks for.
            let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..<_>::default() };
            let only = hlsl::PipelineOptions { entry_point: entry_point.clone() };
            let mut text = String::new();
            let written = hlsl::Writer::new(&mut text, &options, &only).write(&module, &info, None);
            assert!(matches!(written.unwrap().entry_point_names[..], [Ok(_)]), "{name}");

            let options = msl::Options { lang_version: (2, 1), ..<_>::default() };
            let only = msl::PipelineOptions { entry_point, ..<_>::default() };
            let (_, written) = msl::write_string(&module, &info, &options, &only).unwrap();
            assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{name}");
            translated += 1;
        }
    }
    assert!(translated > 50);
}

/// Follows `block` of `function`, and fails if it needs the neighbouring pixels after a `discard`.
fn follow(module: &Module, function: &Function, block: &[Statement], may_be_gone: &mut bool) {
    for statement in block {
        let mut go = |block| follow(module, function, block, may_be_gone);
        match statement {
            Statement::Block(block) => go(block),
            Statement::If { accept, reject, .. } => {
                [accept, reject].into_iter().for_each(|it| go(it))
            }
            Statement::Loop { body, .. } => [body, body].into_iter().for_each(|it| go(it)),
            Statement::Switch { cases, .. } => cases.iter().for_each(|case| go(&case.body)),
            Statement::Call { function, .. } => {
                let function = &module.functions[*function];
                follow(module, function, &function.body, may_be_gone);
            }
            Statement::Kill => *may_be_gone = true,
            Statement::Emit(range) if *may_be_gone => {
                let needs_neighbours = range.clone().any(|it| {
                    matches!(
                        function.expressions[it],
                        Expression::Derivative { .. }
                            | Expression::ImageSample {
                                level: SampleLevel::Auto | SampleLevel::Bias(_),
                                ..
                            }
                    )
                });
                assert!(!needs_neighbours, "{:?} is reached after a discard", function.name);
            }
            _ => {}
        }
    }
}

#[test]
fn no_shader_samples_a_texture_after_it_may_have_discarded() {
    let mut discarding = 0;
    for (module, _) in modules() {
        for entry in &module.entry_points {
            let mut may_be_gone = false;
            follow(&module, &entry.function, &entry.function.body, &mut may_be_gone);
            discarding += u32::from(may_be_gone);
        }
    }
    assert!(discarding > 0);
}

#[test]
fn a_renderer_that_is_prepared_for_a_game_builds_no_pipeline_in_a_frame() {
    let mut app = App::new(thornwick(Phase::Play).run_to(420).sim.clone(), Settings::default());
    let game = app.sim().game().clone();
    let mut built_in_a_frame = |renderer: &mut Renderer| {
        renderer.submit(app.draw((64, 36)), (64, 36)).unwrap();
        renderer.stats().pipelines_built
    };
    let mut renderer = Renderer::offscreen(Some(Quality::Low)).unwrap();
    assert!(built_in_a_frame(&mut renderer) > 0);
    renderer.prepare(gw_frame::meshes_of(&game));
    assert_eq!(built_in_a_frame(&mut renderer), 0);
    renderer.set_world_scale(0.5);
    assert_eq!(built_in_a_frame(&mut renderer), 0);
}
