// A cel in the UI. Texels stay flat, and blend only in the one pixel where two of them meet.

@group(0) @binding(0) var sheet: texture_2d<f32>;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat) cel: vec4f,
    @location(2) @interpolate(flat) px_per_texel: vec2f,
    @location(3) @interpolate(flat) tint: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corners: vec4f,
    @location(1) cel: vec4f,
    @location(2) px_per_texel: vec2f,
    @location(3) tint: vec4f,
) -> Point {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let at = mix(corners.xy, corners.zw, corner);
    let clip = vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
    return Point(clip, corner * cel.zw, cel, max(px_per_texel, vec2f(1.0)), tint);
}

fn premultiplied(in: Point, texel: vec2f) -> vec4f {
    let inside = in.cel.xy + clamp(texel, vec2f(0.0), in.cel.zw - 1.0);
    let color = textureLoad(sheet, vec2i(inside), 0) * in.tint;
    return vec4f(color.rgb * color.a, color.a);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let seam = round(in.texel);
    let fraction = saturate((in.texel - seam) * in.px_per_texel + 0.5);
    let above = mix(premultiplied(in, seam - 1.0), premultiplied(in, seam - vec2f(0.0, 1.0)), fraction.x);
    let below = mix(premultiplied(in, seam - vec2f(1.0, 0.0)), premultiplied(in, seam), fraction.x);
    return mix(above, below, fraction.y);
}
