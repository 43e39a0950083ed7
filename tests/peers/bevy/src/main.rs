//! The crowd in Bevy. `trial.rs` has its command line.

mod plugin;
#[path = "../../scene.rs"]
mod scene;
#[path = "../../trial.rs"]
mod trial;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{BufferDescriptor, BufferUsages, MapMode, PollType};
use bevy::render::render_resource::{TexelCopyBufferInfo, TexelCopyBufferLayout};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::{RenderApp, RenderPlugin, render_asset::RenderAssets, texture::GpuImage};
use bevy::{window::ExitCondition, winit::WinitPlugin};

use plugin::{Crowd, Target};
use scene::Scene;

fn main() {
    if std::env::args().len() == 1 {
        App::new().add_plugins((DefaultPlugins, Crowd(Scene::Meshes))).run();
    } else {
        trial::run::<Offscreen>();
    }
}

struct Offscreen {
    app: App,
    target: Handle<Image>,
}

impl Offscreen {
    fn get<R: Resource>(&self) -> &R {
        self.app.sub_app(RenderApp).world().resource()
    }

    fn wait(&self) {
        self.get::<RenderDevice>().poll(PollType::wait_indefinitely()).unwrap();
    }
}

impl trial::Engine for Offscreen {
    fn start(scene: Scene, [width, height]: [u32; 2]) -> Self {
        let exit_condition = ExitCondition::DontExit;
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin::default_nearest())
            .disable::<WinitPlugin>()
            // So that an update is one whole frame.
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, Crowd(scene)));
        app.finish();
        app.cleanup();

        let mut image =
            Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        image.asset_usage = RenderAssetUsages::RENDER_WORLD;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        app.insert_resource(Target(target.clone().into()));
        Self { app, target }
    }

    fn frame(&mut self) {
        self.app.update();
        self.wait();
    }

    fn capture(&mut self) -> Vec<u8> {
        self.app.update();
        let Some(image) = self.get::<RenderAssets<GpuImage>>().get(&self.target) else {
            return Vec::new();
        };
        let (device, size) = (self.get::<RenderDevice>(), image.texture.size());
        let row_bytes = 4 * size.width as usize;
        let stride = RenderDevice::align_copy_bytes_per_row(row_bytes);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: stride as u64 * u64::from(size.height),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let to = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(image.texture.as_image_copy(), to, size);
        self.get::<RenderQueue>().submit([encoder.finish()]);
        buffer.map_async(MapMode::Read, .., Result::unwrap);
        self.wait();
        let rows = buffer.get_mapped_range(..).unwrap();
        Vec::from_iter(rows.chunks(stride).map(|row| &row[..row_bytes])).concat()
    }

    fn adapter_name(&self) -> String {
        self.get::<RenderAdapterInfo>().name.clone()
    }

    /// As a PPM, since this build of Bevy has no PNG.
    fn write(path: &str, [width, height]: [u32; 2], rgba: &[u8]) {
        let mut file = format!("P6 {width} {height} 255\n").into_bytes();
        file.extend(rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]));
        std::fs::write(path, file).unwrap();
    }
}
