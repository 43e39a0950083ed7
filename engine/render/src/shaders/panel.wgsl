// Rounded rectangles by their signed distance: panels, their borders and their shadows.

struct Panel {
    @location(0) corners_px: vec4f,
    @location(1) screen_px: vec2f,
    @location(2) radius_border_blur_px: vec3f,
    @location(3) top: vec4f,
    @location(4) bottom: vec4f,
    @location(5) border: vec4f,
}

// Colours are premultiplied.
struct Point {
    @builtin(position) clip: vec4f,
    @location(0) from_middle_px: vec2f,
    @location(1) fill: vec4f,
    @location(2) @interpolate(flat) half_px: vec2f,
    @location(3) @interpolate(flat) radius_border_blur_px: vec3f,
    @location(4) @interpolate(flat) border: vec4f,
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, panel: Panel) -> Point {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let half_px = 0.5 * (panel.corners_px.zw - panel.corners_px.xy);
    let from_middle_px = (corner * 2.0 - 1.0) * (half_px + panel.radius_border_blur_px.z);
    let at = (panel.corners_px.xy + half_px + from_middle_px) / panel.screen_px;
    return Point(
        vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0),
        from_middle_px,
        mix(premultiplied(panel.top), premultiplied(panel.bottom), corner.y),
        half_px,
        panel.radius_border_blur_px,
        premultiplied(panel.border),
    );
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let radius = in.radius_border_blur_px.x;
    let border = in.radius_border_blur_px.y;
    let blur = max(in.radius_border_blur_px.z, 0.5);

    let past_corner = abs(in.from_middle_px) - in.half_px + radius;
    let outside_px = length(max(past_corner, vec2f(0.0)))
        + min(max(past_corner.x, past_corner.y), 0.0) - radius;
    let line = in.border * saturate(outside_px + border + 0.5) * saturate(border);
    return (line + in.fill * (1.0 - line.a)) * (1.0 - smoothstep(-blur, blur, outside_px));
}
