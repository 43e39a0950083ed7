//! Pictures models side by side on a lawn, in the default light, with their names.

use std::{error::Error, fs, path::Path, process::ExitCode};

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use gw_frame::{
    Align, Anchor, Bounds, Camera, Color, Frame, Instance, Mesh, Model, Panel, Pose, Quality, Text,
    Ui, Vertex,
};
use gw_render::Renderer;

const USAGE: &str = "usage: turntable OUT.png [--clip NAME] [--at SECS] [--close] [--turn DEGREES] \
                     [--quality low|medium|high] MODEL.glb...";
const SIZE_PX: UVec2 = UVec2::new(1600, 900);
const ASPECT: f32 = SIZE_PX.x as f32 / SIZE_PX.y as f32;
const GRASS: Color = Color::hex(0x8FB85A);
const GAME_PITCH_DEGREES: f32 = 40.0;
/// `--close` looks from lower down, to show faces.
const CLOSE_PITCH_DEGREES: f32 = 18.0;
/// Without `--close`, the camera is never nearer than it is in a game.
const GAME_DISTANCE_M: f32 = 17.0;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Options {
    clip: Option<String>,
    at_secs: f32,
    close: bool,
    turn_degrees: f32,
    quality: Option<Quality>,
    paths: Vec<String>,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Fallible<()> {
    let options = options()?;
    let [out, paths @ ..] = &options.paths[..] else { return Err(USAGE.into()) };
    if paths.is_empty() || !out.ends_with(".png") {
        return Err(USAGE.into());
    }
    let load = |path| load(Path::new(path)).map_err(|cause| format!("{path}: {cause}"));
    let models = paths.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    if let Some(name) = &options.clip
        && models.iter().all(|model| model.clip(name).is_none())
    {
        return Err(format!("no model has a clip called {name:?}").into());
    }

    let pitch = if options.close { CLOSE_PITCH_DEGREES } else { GAME_PITCH_DEGREES };
    let turn = options.turn_degrees.to_radians();
    let turned = Instance::upright(Vec3::ZERO, turn, 1.0).transform;
    let mut boxes: Vec<_> = models.iter().map(|it| it.bounds().transformed(&turned)).collect();
    let places = arrange(&mut boxes, pitch);

    let mut frame = Frame::default();
    frame.time_secs = options.at_secs;
    frame.camera = framing(&boxes, pitch, if options.close { 1.0 } else { GAME_DISTANCE_M });
    let distance_m = frame.camera.eye.distance(frame.camera.target);
    frame.atmosphere.haze_start_m = 1.5 * distance_m;
    frame.atmosphere.haze_end_m = 8.0 * distance_m;
    let [a, b, c, d] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .map(|(x, z)| Vec3::new(x, 0.0, z) * 12.0 * distance_m);
    let lawn = [[a, b, c], [a, c, d]].map(|corners| Vertex::triangle(corners, GRASS)).concat();
    frame.meshes.push(&Mesh::from_triangles(lawn)?, Instance::default().with_shadow(false));

    for (index, model) in models.iter().enumerate() {
        let clip = options.clip.as_ref().and_then(|name| model.clip(name));
        let pose = clip.map_or(Pose::REST, |clip| Pose::once(clip.id(), options.at_secs));
        frame.draw_model(model, Instance::upright(places[index], turn, 1.0), pose);
        let name = Path::new(&paths[index]).file_stem().unwrap_or_default().to_string_lossy();
        label(&mut frame, &name, boxes[index].center().with_y(0.0).with_z(boxes[index].max.z));
    }
    let mut renderer = Renderer::offscreen(options.quality)?;
    renderer.capture(&frame, SIZE_PX)?.save(out).map_err(|cause| format!("{out}: {cause}"))?;
    println!("{out}: {} quality, {:?}", renderer.quality(), renderer.stats());
    Ok(())
}

fn options() -> Fallible<Options> {
    let (mut options, mut arguments) = (Options::default(), std::env::args().skip(1));
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(USAGE);
        match argument.as_str() {
            "--clip" => options.clip = Some(value()?),
            "--at" => options.at_secs = value()?.parse()?,
            "--turn" => options.turn_degrees = value()?.parse()?,
            "--quality" => options.quality = Some(value()?.parse()?),
            "--close" => options.close = true,
            unknown if unknown.starts_with("--") => return Err(USAGE.into()),
            _ => options.paths.push(argument),
        }
    }
    Ok(options)
}

fn load(path: &Path) -> Fallible<Model> {
    let beside = |name: &str| fs::read(path.with_file_name(name)).map_err(|it| it.to_string());
    Ok(Model::from_gltf(&fs::read(path)?, beside)?)
}

/// Moves the boxes into centred rows that do not hide each other, and says how far each went.
fn arrange(boxes: &mut [Bounds], pitch_degrees: f32) -> Vec<Vec3> {
    let (sin, cos) = libm::sincosf(pitch_degrees.to_radians());
    let gap_m = 0.3 * boxes.iter().map(|it| it.size().length()).sum::<f32>() / boxes.len() as f32;
    let on_screen =
        |it: &Bounds| (it.size().x + gap_m) * (it.size().y * cos + (it.size().z + gap_m) * sin);
    let row_m = (boxes.iter().map(on_screen).sum::<f32>() * ASPECT * 1.3).sqrt();

    let (mut places, mut front_m, mut rest) = (Vec::new(), 0.0, boxes);
    while !rest.is_empty() {
        let (mut count, mut width_m) = (0, -gap_m);
        while count < rest.len() && width_m < row_m {
            width_m += rest[count].size().x + gap_m;
            count += 1;
        }
        let (row, later) = rest.split_at_mut(count);
        let depth_m = |it: &Bounds| it.size().z + 0.8 * it.size().y * cos / sin;
        front_m += row.iter().map(depth_m).fold(0.0, f32::max) + gap_m;
        let mut left_m = -0.5 * width_m;
        for bounds in row {
            let place = Vec3::new(left_m - bounds.min.x, 0.0, front_m - bounds.max.z);
            *bounds = Bounds { min: bounds.min + place, max: bounds.max + place };
            left_m = bounds.max.x + gap_m;
            places.push(place);
        }
        rest = later;
    }
    places
}

/// Backs away from the boxes until they are all in the picture.
fn framing(boxes: &[Bounds], pitch_degrees: f32, least_distance_m: f32) -> Camera {
    const FILLED: f32 = 0.9;
    const MAX_STEPS: usize = 600;
    let corners = || boxes.iter().flat_map(Bounds::corners);
    let mut target = Bounds::around(corners()).center();
    let mut distance_m = least_distance_m;
    for _ in 0..MAX_STEPS {
        let camera = Camera::orbiting(target, 0.0, pitch_degrees, distance_m);
        let clip_from_world = camera.clip_from_world(ASPECT, 10.0 * distance_m);
        let seen = Bounds::around(corners().map(|at| clip_from_world.project_point3(at)));
        let in_front = seen.max.z < 1.0 && seen.min.z > 0.0;
        if in_front && seen.min.xy().abs().max(seen.max.xy().abs()).max_element() < FILLED {
            break;
        }
        if in_front && seen.size().y < 4.0 {
            target.z -= 0.1 * seen.center().y * distance_m;
        }
        distance_m *= 1.02;
    }
    Camera::orbiting(target, 0.0, pitch_degrees, distance_m)
}

fn label(frame: &mut Frame, name: &str, under: Vec3) {
    let clip_from_world = frame.camera.clip_from_world(ASPECT, frame.atmosphere.haze_end_m);
    let at =
        clip_from_world.project_point3(under).xy() * Vec2::new(ASPECT, -1.0) * Ui::HEIGHT / 2.0;
    let ink = Color::hex(0x1B1F33).with_alpha(0.6);
    let pill = Panel::row().fill(ink).radius(10.0).padding(8.0, 1.0).offset(at.x, at.y + 14.0);
    let pill = frame.ui.panel(Anchor::Center, pill);
    frame.ui.text(pill, name, Text::new(13.0).align(Align::Center));
}
