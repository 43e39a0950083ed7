//! The crowd as a plugin: an entity for each member, and a system that moves them.

use bevy::asset::RenderAssetUsages;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster, cluster::ClusterConfig};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::{DebandDither, Tonemapping};

use crate::scene::{self, PALETTE, Scene};

/// What the camera draws into, if not the window.
#[derive(Resource, Default)]
pub struct Target(pub RenderTarget);

#[derive(Component)]
struct Velocity([f32; 2]);

pub struct Crowd(pub Scene);

impl Plugin for Crowd {
    fn build(&self, app: &mut App) {
        app.init_resource::<Target>().insert_resource(ClearColor(Color::BLACK));
        match self.0 {
            Scene::Sprites => app.add_systems(Startup, sprites).add_systems(Update, move_sprites),
            Scene::Meshes => app.add_systems(Startup, meshes).add_systems(Update, move_meshes),
        };
    }
}

fn color(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::srgb_u8(r, g, b)
}

fn sprites(mut commands: Commands, target: Res<Target>, mut images: ResMut<Assets<Image>>) {
    const TEXELS_PER_M: f32 = 16.0;
    let lens = OrthographicProjection {
        scaling_mode: ScalingMode::FixedVertical { viewport_height: scene::VIEW_HEIGHT_M },
        ..OrthographicProjection::default_2d()
    };
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    commands.spawn((Camera2d, Projection::from(lens), target.0.clone(), plain));

    let side = scene::SPRITE_TEXELS;
    let texels = (0..side * side).flat_map(|at| scene::texel(at % side, at / side).to_be_bytes());
    let image = images.add(Image::new(
        Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    ));
    let custom_size = Some(Vec2::splat(side as f32 / TEXELS_PER_M));
    commands.spawn_batch(Scene::Sprites.members().map(move |member| {
        let color = color(PALETTE[member.color]);
        let [x, y] = member.position;
        (
            Sprite { image: image.clone(), color, custom_size, ..default() },
            Transform::from_xyz(x, y, member.height_m),
            Velocity(member.velocity),
        )
    }));
}

fn move_sprites(mut crowd: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut crowd {
        let mut at = transform.translation.xy().to_array();
        Scene::Sprites.step(&mut at, &mut velocity.0);
        [transform.translation.x, transform.translation.y] = at;
    }
}

fn meshes(
    mut commands: Commands,
    target: Res<Target>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    const GROUND_SIDE_M: f32 = 100.0;
    const GROUND_RGB: u32 = 0x8FB85A;
    const SUN_LUX: f32 = 3500.0;
    const SKY_BRIGHTNESS: f32 = 350.0;
    const SHADOW_REACH_M: f32 = 40.0;
    let lens = PerspectiveProjection { fov: scene::FOV_Y_DEGREES.to_radians(), ..default() };
    commands.spawn((
        Camera3d::default(),
        Projection::from(lens),
        Transform::from_translation(scene::EYE.into()).looking_at(Vec3::ZERO, Vec3::Y),
        target.0.clone(),
        AmbientLight { brightness: SKY_BRIGHTNESS, ..default() },
        // The least of the work that Gamewright does not do, and the scene does not need.
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single),
    ));
    commands.spawn((
        DirectionalLight { illuminance: SUN_LUX, shadow_maps_enabled: true, ..default() },
        Transform::from_translation(scene::TO_SUN.into()).looking_at(Vec3::ZERO, Vec3::Y),
        CascadeShadowConfigBuilder {
            num_cascades: 1,
            maximum_distance: SHADOW_REACH_M,
            ..default()
        }
        .build(),
    ));

    let mut matt = |rgb| {
        let material =
            StandardMaterial { base_color: color(rgb), perceptual_roughness: 1.0, ..default() };
        MeshMaterial3d(materials.add(material))
    };
    let ground = Plane3d::new(Vec3::Y, Vec2::splat(GROUND_SIDE_M / 2.0));
    commands.spawn((Mesh3d(meshes.add(ground)), matt(GROUND_RGB), NotShadowCaster));
    let cube = Mesh3d(meshes.add(Cuboid::from_length(scene::CUBE_SIDE_M)));
    let palette = PALETTE.map(matt);
    commands.spawn_batch(Scene::Meshes.members().map(move |member| {
        let [x, z] = member.position;
        (
            cube.clone(),
            palette[member.color].clone(),
            Transform::from_xyz(x, member.height_m, z),
            Velocity(member.velocity),
        )
    }));
}

fn move_meshes(mut crowd: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut crowd {
        let mut at = transform.translation.xz().to_array();
        Scene::Meshes.step(&mut at, &mut velocity.0);
        [transform.translation.x, transform.translation.z] = at;
    }
}
