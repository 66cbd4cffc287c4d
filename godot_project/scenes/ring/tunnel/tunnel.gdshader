// Ring's whole picture. Each of the four stages is drawn into a viewport of its own size.
shader_type canvas_item;
render_mode blend_disabled, unshaded;

#include "view.gdshaderinc"
#include "sponge.gdshaderinc"
#include "walls.gdshaderinc"
#include "ring.gdshaderinc"

const int BLOOM_TAPS = 20;
const float GOLDEN_ANGLE = 2.39996;

uniform int stage : hint_enum("Cones", "Walls", "Bloom", "Picture");
uniform bool has_walls = true;
// For the benchmark: the walls stage gives its step count, out of 255, in place of a color.
uniform bool shows_steps = false;
uniform sampler2D walls : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D bloom : filter_linear, repeat_disable, hint_default_black;

// Phones may have no float targets, so light above 1 is squeezed into ordinary ones.
vec3 squeeze(vec3 light) {
	return sqrt(light / (1.0 + light));
}

vec3 expand(vec3 stored) {
	vec3 share = min(stored * stored, 0.97);
	return share / (1.0 - share);
}

vec3 gather_bloom(vec2 uv) {
	vec3 light = vec3(0.0);
	for (int tap = 0; tap < (has_walls ? BLOOM_TAPS : 0); tap++) {
		float angle = float(tap) * GOLDEN_ANGLE;
		vec2 offset = vec2(cos(angle), sin(angle)) * (float(tap) + 0.5) / float(BLOOM_TAPS);
		light += max(expand(textureLod(walls, uv + 0.2 * offset / extent, 0.0).rgb) - 0.12, 0.0);
	}
	light *= 0.55 / float(BLOOM_TAPS);
	for (int index = 0; index < light_count; index++) {
		float nearness = RING_DEPTH / light_places[index].z;
		vec2 away = to_place(uv) / nearness - light_places[index].xy;
		float falloff = 1.0 / (1.0 + 26.0 * dot(away, away));
		light += light_colors[index] * 0.14 * nearness * falloff * falloff;
	}
	return light;
}

// Krzysztof Narkowicz's fit of the ACES filmic curve.
vec3 aces(vec3 light) {
	return clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0);
}

// Two taps soften the stairs of one ray a pixel.
vec3 smooth_walls(vec2 uv) {
	vec2 offset = vec2(0.35, 0.3) / wall_pixels;
	return expand(0.5 * (textureLod(walls, uv + offset, 0.0).rgb + textureLod(walls, uv - offset, 0.0).rgb));
}

vec3 finish(vec2 uv, float pixel) {
	vec2 place = to_place(uv);
	float radius = length(place);
	vec3 light = has_walls ? smooth_walls(uv) : fog(place);
	// The walls are dimmed where the notes fly, and towards the corners.
	light *= mix(0.5, 1.0, smoothstep(0.75, 1.2, radius)) * (1.0 - 1.2 * dot(uv - 0.5, uv - 0.5));
	light += expand(textureLod(bloom, uv, 0.0).rgb);
	if (radius < RING_REACH) {
		light = draw_ring(light, place, pixel);
	}
	return pow(aces(light), vec3(1.0 / 2.2));
}

void fragment() {
	float pixel = abs(dFdx(UV.x)) * extent.x;
	vec3 color;
	if (stage == 0) {
		color = march_cone(UV);
	} else if (stage == 1) {
		March march = march_ray(UV);
		color = shows_steps ? vec3(march.steps / 255.0) : squeeze(shade(march, to_place(UV)));
	} else if (stage == 2) {
		color = squeeze(gather_bloom(UV));
	} else {
		color = finish(UV, pixel);
	}
	COLOR = vec4(color, 1.0);
}
