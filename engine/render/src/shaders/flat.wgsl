// The 2D picture: sprites on the canvas, its light, and its way to the screen. All of it is sRGB.

// `View2d` in `flat/view.rs`, which says what these mean.
struct Globals {
    canvas_px: vec2f,
    origin_px: vec2f,
    center_px: vec2f,
    screen_corner_px: vec2f,
    screen_size_px: vec2f,
    texels_per_m: f32,
    px_per_texel: f32,
    screen_px_per_px: f32,
    vignette: f32,
}

struct Sprite {
    position_m: vec2f,
    parallax: vec2f,
    scale: vec2f,
    pivot: vec2f,
    cos_sin: vec2f,
    copies_each_side: vec2f,
    cel_corner: u32,
    cel_size: u32,
    tint: u32,
    flash_and_covers: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> sprites: array<Sprite>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

fn strip_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn halves(packed: u32) -> vec2f {
    return vec2f(f32(packed & 0xFFFFu), f32(packed >> 16u));
}

// Unlike `round`, it breaks every tie the same way, so that a sprite never changes size.
fn nearest(at: vec2f) -> vec2f {
    return floor(at + 0.5);
}

struct SpritePoint {
    @builtin(position) clip: vec4f,
    // From 0 to 1 across each copy.
    @location(0) across: vec2f,
    @location(1) @interpolate(flat) cel: vec4f,
    @location(2) @interpolate(flat) tint: vec4f,
    // Together, because a software adapter pays for each location at every triangle.
    @location(3) @interpolate(flat) flash_covers_copies: vec4f,
}

// Four vertices to a sprite, and no instancing, which software adapters pay for one by one.
@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32) -> SpritePoint {
    let sprite = sprites[index / 4u];
    let corner = strip_corner(index % 4u);
    let across = corner + (corner * 2.0 - 1.0) * sprite.copies_each_side;
    let size = halves(sprite.cel_size);
    let arm = (across * size - sprite.pivot) * vec2f(1.0, -1.0) * sprite.scale;
    let turned = arm * sprite.cos_sin.x + vec2f(-arm.y, arm.x) * sprite.cos_sin.y;
    // Tiles' corners are whole numbers of texels, so that two which meet round alike.
    let at_px = nearest((sprite.position_m * globals.texels_per_m + turned) * globals.px_per_texel);
    let origin_px = globals.origin_px + nearest(globals.center_px * (sprite.parallax - 1.0));
    return SpritePoint(
        vec4f((at_px - origin_px) / globals.canvas_px * 2.0 - 1.0, 0.0, 1.0),
        across,
        vec4f(halves(sprite.cel_corner), size),
        unpack4x8unorm(sprite.tint),
        vec4f(unpack4x8unorm(sprite.flash_and_covers).xy, sprite.copies_each_side),
    );
}

// In texels from the cel's corner. A pixel right on a turned sprite's edge must not wrap round.
fn in_cel(in: SpritePoint) -> vec2f {
    let each_side = in.flash_covers_copies.zw;
    let copy = clamp(floor(in.across), -each_side, each_side);
    return (in.across - copy) * in.cel.zw;
}

// Premultiplied.
fn texel_of(in: SpritePoint, at: vec2f) -> vec4f {
    let texel = in.cel.xy + clamp(at, vec2f(0.0), in.cel.zw - 0.5);
    let color = textureLoad(picture, vec2i(texel), 0) * in.tint;
    return vec4f(mix(color.rgb, vec3f(1.0), in.flash_covers_copies.x), in.flash_covers_copies.y) * color.a;
}

@fragment
fn sprite_fragment(in: SpritePoint) -> @location(0) vec4f {
    return texel_of(in, in_cel(in));
}

// For art that is finer than the screen: four texels from across the pixel, so that none flickers.
@fragment
fn shrunk_sprite_fragment(in: SpritePoint) -> @location(0) vec4f {
    let at = in_cel(in);
    let one = (3.0 * dpdx(in.across) + dpdy(in.across)) * in.cel.zw / 8.0;
    let other = (3.0 * dpdy(in.across) - dpdx(in.across)) * in.cel.zw / 8.0;
    return (texel_of(in, at + one) + texel_of(in, at - one) + texel_of(in, at + other) + texel_of(in, at - other)) / 4.0;
}

struct DiscPoint {
    @builtin(position) clip: vec4f,
    @location(0) from_middle: vec2f,
    // Premultiplied.
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn disc_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) middle_and_radius_px: vec3f,
    @location(1) color: vec4f,
) -> DiscPoint {
    let corner = strip_corner(index) * 2.0 - 1.0;
    let at_px = middle_and_radius_px.xy + corner * middle_and_radius_px.z;
    return DiscPoint(vec4f(at_px / globals.canvas_px * 2.0 - 1.0, 0.0, 1.0), corner, color);
}

@fragment
fn disc_fragment(in: DiscPoint) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.from_middle, in.from_middle));
    return in.color * inside * inside;
}

struct CoverPoint {
    @builtin(position) clip: vec4f,
    // From the top left of what is sampled.
    @location(0) at: vec2f,
}

@vertex
fn light_vertex(@builtin(vertex_index) index: u32) -> CoverPoint {
    let corner = strip_corner(index);
    return CoverPoint(vec4f(corner * 2.0 - 1.0, 0.0, 1.0), vec2f(corner.x, 1.0 - corner.y));
}

@fragment
fn light_fragment(in: CoverPoint) -> @location(0) vec4f {
    let from_middle = in.at - 0.5;
    let kept = 1.0 - 2.0 * globals.vignette * dot(from_middle, from_middle);
    return textureSampleLevel(picture, smoothly, in.at, 0.0) * kept;
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> CoverPoint {
    let corner = strip_corner(index);
    let at_px = globals.screen_corner_px + corner * globals.screen_size_px;
    return CoverPoint(vec4f(corner * 2.0 - 1.0, 0.0, 1.0), vec2f(at_px.x, globals.canvas_px.y - at_px.y));
}

// The canvas's pixels stay flat, and blend only in the one screen pixel where two of them meet.
@fragment
fn screen_fragment(in: CoverPoint) -> @location(0) vec4f {
    let seam = nearest(in.at);
    let at_px = seam + clamp((in.at - seam) * globals.screen_px_per_px, vec2f(-0.5), vec2f(0.5));
    return vec4f(textureSampleLevel(picture, smoothly, at_px / globals.canvas_px, 0.0).rgb, 1.0);
}
