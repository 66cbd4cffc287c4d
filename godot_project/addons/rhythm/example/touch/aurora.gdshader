shader_type canvas_item;
// A night sky with curtains of light, which drift with the song and brighten with the combo.

uniform float song_time = 0.0;
uniform float strength : hint_range(0.0, 1.0) = 0.5;

float curtain(vec2 at, float height, float phase) {
	float drift = song_time * 0.25 + phase;
	float hem = height + 0.08 * sin(at.x * 3.1 + drift) + 0.035 * sin(at.x * 7.3 - drift * 1.4);
	float folds = 0.72 + 0.28 * sin(at.x * 55.0 + 4.0 * sin(at.x * 13.0 + drift));
	float above = hem - at.y;
	return smoothstep(-0.025, 0.015, above) * exp(-max(above, 0.0) * 7.0 / folds) * folds;
}

float stars(vec2 at) {
	vec2 cell = floor(at * 36.0);
	vec3 chance = fract(sin(dot(cell, vec2(12.7, 31.1)) + vec3(0.0, 1.0, 2.0)) * 437.5);
	float away = length(fract(at * 36.0) - 0.2 - 0.6 * chance.xy);
	return step(0.8, chance.z) * (1.0 - smoothstep(0.0, 0.09, away));
}

void fragment() {
	vec2 at = vec2(UV.x * SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x, UV.y);
	vec3 sky = mix(vec3(0.015, 0.03, 0.11), vec3(0.04, 0.24, 0.34), UV.y * UV.y * 1.6);
	vec3 light = vec3(0.15, 1.0, 0.62) * curtain(at, 0.44, 0.0);
	light += vec3(0.55, 0.3, 1.0) * curtain(at, 0.26, 2.4) * 0.75;
	COLOR = vec4(sky + stars(at) * 0.8 + light * mix(0.35, 0.8, strength), 1.0);
}
