// Meshes. Light is worked out for each vertex, which is exact for flat shading; that leaves a pixel
// only its shadow and haze, and pixels are what a software rasteriser pays for.

override JOINTED = false;
override SWAYING = false;
override TEXTURED = false;
override GLOW_MAPPED = false;
override WATERY = false;
// Tones light for each vertex too, and leaves out the vignette.
override ROUGH = false;
// What has less alpha than this is not solid.
override MIN_ALPHA: f32 = 0.0;

// Three rows each.
@group(0) @binding(1) var<storage, read> joints: array<mat3x4f>;
@group(2) @binding(0) var base_color: texture_2d<f32>;
@group(2) @binding(1) var base_sampler: sampler;
@group(2) @binding(2) var emissive_map: texture_2d<f32>;

const WIND = vec3f(0.92, 0.0, -0.39);
const WIND_RADIANS_PER_SEC = 1.5;
const GUST_RADIANS_PER_M = 0.35;
// The pale light at the edges of things, which lifts them off what is behind.
const RIM_LIGHT = 0.22;
// Light from the camera's side, so that shaded faces keep their shape and colour.
const FILL_LIGHT = 0.16;
const GLOW_BRIGHTNESS = 1.3;
// How much darker the picture's corners are.
const VIGNETTE = 0.2;
// What is left of scenery in the middle of the cutaway, and the fraction of its radius that is so clear.
const CUTAWAY_OPACITY = 0.14;
const CUTAWAY_CLEAR_FRACTION = 0.5;
// Scenery dissolves between these distances in front of the hero.
const CUTAWAY_FROM_M = 0.15;
const CUTAWAY_TO_M = 0.75;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) glow_sway_water: vec3f,
    @location(4) uv: vec2f,
    @location(5) joints: vec4u,
    @location(6) weights: vec4f,
    @location(13) emitted: vec3f,
}

struct Instance {
    @location(7) x_axis: vec3f,
    @location(8) y_axis: vec3f,
    @location(9) z_axis: vec3f,
    @location(10) origin: vec3f,
    @location(11) tint: vec3f,
    @location(12) first_joint: u32,
}

struct Surface {
    position: vec3f,
    normal: vec3f,
}

// Keeps a normal square to its surface under uneven scale. Its length is left wrong.
fn turn_normal(m: mat3x3f, normal: vec3f) -> vec3f {
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return cofactors * normal * select(1.0, -1.0, dot(m[0], cofactors[0]) < 0.0);
}

fn place(vertex: Vertex, instance: Instance) -> Surface {
    var position = vertex.position;
    var normal = vertex.normal;
    if JOINTED {
        let at = vertex.joints + instance.first_joint;
        let rows = joints[at.x] * vertex.weights.x + joints[at.y] * vertex.weights.y
            + joints[at.z] * vertex.weights.z + joints[at.w] * vertex.weights.w;
        position = vec4f(position, 1.0) * rows;
        normal = turn_normal(transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz)), normal);
    }
    let axes = mat3x3f(instance.x_axis, instance.y_axis, instance.z_axis);
    position = axes * position + instance.origin;
    if SWAYING {
        // Gusts roll downwind, with a quicker flutter across them.
        let phase = globals.time_secs * WIND_RADIANS_PER_SEC - dot(position, WIND) * GUST_RADIANS_PER_M;
        let flutter = sin(2.3 * phase + position.z + position.y);
        let push = WIND * (0.7 * sin(phase) + 0.2 * flutter) + WIND.zyx * (0.25 * flutter);
        position += push * vertex.glow_sway_water.y * length(instance.y_axis);
    }
    return Surface(position, normalize(turn_normal(axes, normal)));
}

@vertex
fn caster_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.sun_clip_from_world * vec4f(place(vertex, instance).position, 1.0);
}

fn alpha_at(uv: vec2f, vertex_alpha: f32) -> f32 {
    if TEXTURED {
        return vertex_alpha * textureSample(base_color, base_sampler, uv).a;
    }
    return vertex_alpha;
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
}

@vertex
fn cut_caster_vertex(vertex: Vertex, instance: Instance) -> Caster {
    let clip = globals.sun_clip_from_world * vec4f(place(vertex, instance).position, 1.0);
    return Caster(clip, vec3f(vertex.uv, vertex.color.a));
}

@fragment
fn cut_caster(in: Caster) {
    if alpha_at(in.uv_and_alpha.xy, in.uv_and_alpha.z) < MIN_ALPHA {
        discard;
    }
}

struct Lit {
    // Invariant, because the cutaway's passes must agree on depth exactly.
    @builtin(position) @invariant clip: vec4f,
    // The colour in shade, and the haze's depth.
    @location(0) shade: vec4f,
    // What the sun adds, and the vignette's x.
    @location(1) sun: vec4f,
    // The haze's colour, and the vignette's y.
    @location(2) haze: vec4f,
    // The place in the shadow map, and the picture's w.
    @location(3) shadow: vec4f,
    @location(4) position: vec3f,
    @location(5) uv: vec2f,
    @location(6) water_and_foam: vec2f,
    // The light that it gives off, where a texture keeps that from being part of `shade`.
    @location(7) emitted: vec3f,
}

// The square of what the screen shows for a light, which mixes nearly as light does.
fn toned(light: vec3f) -> vec3f {
    let shown = display(light);
    return shown * shown;
}

fn light_vertex(vertex: Vertex, instance: Instance) -> Lit {
    let surface = place(vertex, instance);
    let normal = surface.normal;
    let from_eye = normalize(surface.position - globals.eye);
    let color = vertex.color.rgb * instance.tint;
    let glow = vertex.glow_sway_water.x;
    let lit_color = color * saturate(1.0 - glow);

    // A curve that rises early, so that level ground is bright under a low sun.
    let facing = saturate(dot(normal, globals.to_sun));
    let sun = globals.sun * facing * (1.5 - 0.5 * facing);
    let to_eye = saturate(-dot(normal, from_eye));
    let rim = (1.0 - to_eye) * (1.0 - to_eye) * (1.0 - to_eye) * (1.0 - normal.y * normal.y);
    let ambient = mix(globals.ground_bounce, globals.sky_light, 0.5 + 0.5 * normal.y)
        + globals.horizon * (RIM_LIGHT * rim + FILL_LIGHT * to_eye * (1.0 - normal.y * normal.y));

    var out: Lit;
    out.clip = globals.clip_from_world * vec4f(surface.position, 1.0);
    out.shade = vec4f(lit_color * ambient + color * glow * GLOW_BRIGHTNESS, haze_depth(out.clip.w));
    out.sun = vec4f(lit_color * sun, out.clip.x);
    out.haze = vec4f(sky_gradient(from_eye), out.clip.y);
    out.shadow = vec4f(shadow_place(surface.position, normal), out.clip.w);
    let emitted = vertex.emitted * instance.tint * GLOW_BRIGHTNESS;
    if TEXTURED || GLOW_MAPPED {
        out.emitted = emitted;
    } else {
        out.shade += vec4f(emitted, 0.0);
    }
    if ROUGH {
        out.emitted = toned(out.emitted);
        let shaded = toned(out.shade.rgb);
        out.sun = vec4f(toned(out.shade.rgb + out.sun.rgb) - shaded, 0.0);
        out.shade = vec4f(shaded, out.shade.w);
        out.haze = vec4f(toned(out.haze.rgb), 0.0);
    }
    out.position = surface.position;
    out.uv = vertex.uv;
    out.water_and_foam = vec2f(vertex.glow_sway_water.z, 1.0 - vertex.color.a);
    return out;
}

@vertex
fn mesh_vertex(vertex: Vertex, instance: Instance) -> Lit {
    return light_vertex(vertex, instance);
}

fn shade(in: Lit) -> vec3f {
    let sun = sunshine(in.shadow.xyz);
    var color = in.shade.rgb + in.sun.rgb * sun;
    if TEXTURED {
        // Where alpha counts, texels have been multiplied by it, so that what is clear has no say.
        let texel = textureSample(base_color, base_sampler, in.uv);
        color *= texel.rgb / select(1.0, max(texel.a, 0.001), MIN_ALPHA > 0.0);
    }
    if GLOW_MAPPED {
        color += in.emitted * textureSample(emissive_map, base_sampler, in.uv).rgb;
    } else if TEXTURED {
        color += in.emitted;
    }
    if WATERY {
        let water = water_surface(color, in.position, in.water_and_foam.y, sun);
        color = mix(color, water, in.water_and_foam.x);
    }
    if ROUGH {
        return sqrt(max(mix(color, in.haze.rgb, haze_fraction(in.shade.w)), vec3f(0.0)));
    }
    // Before the haze, so that the far ground still meets the sky.
    let from_middle = vec2f(in.sun.w, in.haze.w) / in.shadow.w;
    let corner = 0.5 * dot(from_middle, from_middle);
    color *= 1.0 - VIGNETTE * corner * (0.5 + corner);
    return display(mix(color, in.haze.rgb, haze_fraction(in.shade.w)));
}

// From 0 outside the cutaway to 1 in its middle.
fn cutaway_fraction(position: vec3f) -> f32 {
    let sight = globals.hero - globals.eye;
    let ray = position - globals.eye;
    let beside_hero = ray * dot(sight, sight) / max(dot(ray, sight), 0.001) - sight;
    let off_center = length(beside_hero) / globals.cutaway_radius_m;
    let in_front_m = dot(position - globals.hero, globals.hero_to_camera);
    return (1.0 - smoothstep(CUTAWAY_CLEAR_FRACTION, 1.0, off_center))
        * smoothstep(CUTAWAY_FROM_M, CUTAWAY_TO_M, in_front_m);
}

@fragment
fn solid(in: Lit) -> @location(0) vec4f {
    return vec4f(shade(in), 1.0);
}

fn alpha_of(in: Lit) -> f32 {
    return alpha_at(in.uv, 1.0 - in.water_and_foam.y);
}

fn is_hole(in: Lit) -> bool {
    return MIN_ALPHA > 0.0 && alpha_of(in) < MIN_ALPHA;
}

@fragment
fn cut_out(in: Lit) -> @location(0) vec4f {
    let color = shade(in);
    if is_hole(in) {
        discard;
    }
    return vec4f(color, 1.0);
}

@fragment
fn blended(in: Lit) -> @location(0) vec4f {
    let alpha = alpha_of(in);
    return vec4f(shade(in), select(0.0, alpha, alpha < MIN_ALPHA));
}

@fragment
fn around_cutaway(in: Lit) -> @location(0) vec4f {
    if is_hole(in) || cutaway_fraction(in.position) > 0.0 {
        discard;
    }
    return vec4f(shade(in), 1.0);
}

@fragment
fn cutaway_depth(in: Lit) -> @location(0) vec4f {
    return vec4f(0.0);
}

@fragment
fn cut_cutaway_depth(in: Lit) -> @location(0) vec4f {
    if is_hole(in) {
        discard;
    }
    return vec4f(0.0);
}

@fragment
fn cutaway(in: Lit) -> @location(0) vec4f {
    let fraction = cutaway_fraction(in.position);
    if is_hole(in) || fraction <= 0.0 {
        discard;
    }
    return vec4f(shade(in), mix(1.0, CUTAWAY_OPACITY, fraction));
}
