// Soft shadows from the sun's depth map.

override SHADOW_RINGS: u32 = 1u;
// The radius of the blur, as a fraction of the map's side.
override SHADOW_BLUR: f32 = 0.001;

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_comparer: sampler_comparison;

// Shadows fade out over this fraction of the map, at its rim.
const SHADOW_RIM = 0.02;
const THIRD_OF_A_TURN = mat2x2f(-0.5, 0.866025, -0.866025, -0.5);
// A third of the golden angle, so that no ring's taps line up with another's.
const RING_TURN_RADIANS = 0.799988;

// A surface's place in the map: across, down and deep, each from 0 to 1.
fn shadow_place(position: vec3f, normal: vec3f) -> vec3f {
    let facing = dot(normal, globals.to_sun);
    let slant = sqrt(saturate(1.0 - facing * facing));
    let lifted = position + (normal * slant + globals.to_sun * 0.3) * globals.shadow_lift_m;
    let clip = globals.sun_clip_from_world * vec4f(lifted, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

fn shadow_tap(place: vec3f, offset: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_comparer, place.xy + offset, place.z);
}

// The mean of rings of three bilinear taps, or the one in the middle if there are no rings.
fn blurred_taps(place: vec3f) -> f32 {
    if SHADOW_RINGS == 0u {
        return shadow_tap(place, vec2f(0.0));
    }
    let rings = f32(max(SHADOW_RINGS, 1u));
    var sum = 0.0;
    for (var ring = 0u; ring < SHADOW_RINGS; ring++) {
        let middle = f32(ring) + 0.5;
        let angle = middle * RING_TURN_RADIANS;
        let arm = vec2f(cos(angle), sin(angle)) * SHADOW_BLUR * sqrt(middle / rings);
        sum += shadow_tap(place, arm) + shadow_tap(place, THIRD_OF_A_TURN * arm)
            + shadow_tap(place, arm * THIRD_OF_A_TURN);
    }
    return sum * (1.0 / (3.0 * rings));
}

// How much of the sun reaches a place in the map.
fn sunshine(place: vec3f) -> f32 {
    let to_rim = 0.5 - abs(place - 0.5);
    let inside = saturate(min(min(to_rim.x, to_rim.y), to_rim.z) * (1.0 / SHADOW_RIM));
    return mix(1.0, blurred_taps(place), inside);
}
