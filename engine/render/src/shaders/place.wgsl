// Where a mesh's vertices stand: morphed, skinned, placed and blown by the wind.

override MORPHED = false;
override JOINTED = false;
override SWAYING = false;

struct MorphOffset {
    position: vec3f,
    weight: u32,
    normal: vec3f,
    is_last: u32,
}

// Three rows each.
@group(0) @binding(1) var<storage, read> joints: array<mat3x4f>;
@group(0) @binding(2) var<storage, read> morph_weights: array<f32>;
@group(2) @binding(11) var<storage, read> morph_offsets: array<MorphOffset>;

const UNMORPHED = 0xFFFFFFFFu;
const WIND = vec3f(0.92, 0.0, -0.39);
const WIND_RADIANS_PER_SEC = 1.5;
const GUST_RADIANS_PER_M = 0.35;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) glow_sway_water: vec3f,
    @location(4) uvs: vec4f,
    @location(5) joints: vec4u,
    @location(6) weights: vec4f,
    @location(13) emitted: vec3f,
    @location(14) metal_and_roughness: vec2f,
    @location(15) first_offset: u32,
}

struct Instance {
    @location(7) x_axis: vec3f,
    @location(8) y_axis: vec3f,
    @location(9) z_axis: vec3f,
    @location(10) origin: vec3f,
    @location(11) tint: vec3f,
    @location(12) first_joint_and_weight: vec2u,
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
    if MORPHED && vertex.first_offset != UNMORPHED {
        for (var at = vertex.first_offset; at < arrayLength(&morph_offsets); at++) {
            let offset = morph_offsets[at];
            let weight = morph_weights[instance.first_joint_and_weight.y + offset.weight];
            position += offset.position * weight;
            normal += offset.normal * weight;
            if offset.is_last != 0u {
                break;
            }
        }
    }
    if JOINTED {
        var at = vertex.joints + instance.first_joint_and_weight.x;
        var weights = vertex.weights;
        var rows = joints[at.x] * weights.x;
        // Most vertices have one joint, and a software rasteriser is slow to read another.
        while any(weights.yzw > vec3f(0.0)) {
            at = at.yzwx;
            weights = vec4f(weights.yzw, 0.0);
            rows += joints[at.x] * weights.x;
        }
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
