// A small picture, stretched over the whole target.

@group(0) @binding(0) var small: texture_2d<f32>;
@group(0) @binding(1) var blender: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
}

// One triangle, whose tiles a software rasteriser can fill without looking for an edge.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    let uv = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Point(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(small, blender, in.uv, 0.0).rgb, 1.0);
}
