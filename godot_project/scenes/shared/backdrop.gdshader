shader_type canvas_item;

uniform vec3 night_color : source_color = vec3(0.03, 0.022, 0.1);
uniform vec3 dusk_color : source_color = vec3(0.17, 0.05, 0.32);
uniform vec3 warm_color : source_color = vec3(1.0, 0.25, 0.58);
uniform vec3 cool_color : source_color = vec3(0.16, 0.72, 1.0);
uniform vec2 extent = vec2(1280.0, 720.0);
uniform float beat = 0.5;
uniform float energy = 0.5;
uniform float eclipse = 1.0;

const float SPOKES = 96.0;

float noise(vec2 cell) {
	vec2 mixed = fract(cell * vec2(0.3183, 0.3679) + 0.13) * 17.0;
	return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

void fragment() {
	float unit = min(extent.x, extent.y);
	float pixel = 1.0 / unit;
	vec2 place = (UV - 0.5) * extent * pixel + vec2(0.0, 0.04);
	float radius = length(place);
	float phase = fract(beat);
	float pulse = (1.0 - phase) * (1.0 - phase) * (1.0 - phase);
	vec3 tint = mix(warm_color, cool_color, smoothstep(-0.55, 0.55, place.x - place.y * 0.5));
	vec3 color = mix(night_color, dusk_color, UV.y * UV.y * 0.9);

	// An eclipse, whose corona is a level meter that jumps on each beat.
	float rim = radius - 0.4 - 0.008 * pulse;
	float outside = smoothstep(-pixel, pixel, rim);
	float halo = 1.0 / (1.0 + rim * rim * mix(700.0, 26.0, outside));
	float light = halo * mix(0.14, 0.2 + 0.12 * energy + 0.07 * pulse, outside);
	light += 0.8 * (1.0 - smoothstep(pixel, 3.0 * pixel, abs(rim)));
	float turn = (atan(place.y, place.x) / TAU + 0.5) * SPOKES;
	float spoke = floor(turn);
	float level = mix(noise(vec2(spoke, mod(floor(beat) - 1.0, 64.0))),
			noise(vec2(spoke, mod(floor(beat), 64.0))), min(phase * 8.0, 1.0));
	float reach = 0.035 + level * level * (0.06 + 0.14 * energy) * (0.55 + 0.45 * pulse);
	light += 0.5 * smoothstep(0.018, 0.018 + pixel, rim) * (1.0 - smoothstep(reach - pixel, reach, rim))
			* (1.0 - smoothstep(0.13, 0.19, abs(fract(turn) - 0.5)));
	color = color * mix(1.0, mix(0.6, 1.0, outside), eclipse) + tint * light * eclipse;
	color += tint * 0.09 * (1.0 - eclipse) * (1.0 + 0.3 * pulse) * min(radius * radius * 1.5, 1.0);

	// A ripple leaves on each beat, and swells the dots that it passes.
	float ripple = 1.0 - min(abs(fract(rim * 2.2 - beat * 0.5) - 0.5) * 5.0, 1.0);
	float dot_size = 0.04 + 0.09 * ripple * (0.5 + 0.5 * energy);
	float dots = 1.0 - smoothstep(dot_size - 0.03, dot_size + 0.03, length(fract(place * 30.0) - 0.5));
	color += tint * dots * (0.1 + 0.22 * ripple) * smoothstep(0.08, 0.4, rim);

	COLOR = vec4(color, 1.0);
}
