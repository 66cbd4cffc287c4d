shader_type canvas_item;

// In the order of Palette.Landscape.
const int CLEARING = 0;
const int WAVES = 1;
const int PINES = 2;
const int PEAKS = 3;
const int HILLS = 4;

uniform vec2 extent = vec2(1280.0, 720.0);
uniform float beat = 0.5;
uniform int landscape;
uniform vec4 sky : source_color;
uniform vec4 horizon : source_color;
uniform vec4 ground : source_color;
uniform vec4 text : source_color;
uniform vec4 accent : source_color;

float dice(vec2 cell) {
	vec2 mixed = fract(cell * vec2(0.3183, 0.7071) + 0.37) * 41.0;
	return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

float zigzag(float x) {
	return 1.0 - 2.0 * abs(fract(x) - 0.5);
}

float roll(float x) {
	return 26.0 * sin(x / 210.0) + 12.0 * sin(x / 97.0);
}

// How far a point lies under the top of a ridge, in pixels. Layer 0 is the farthest.
float under_ridge(vec2 at, float layer) {
	float x = at.x + layer * 431.0;
	float depth = 300.0 - layer * 80.0 - at.y;
	if (landscape == WAVES) {
		float crest = 1.0 - abs(sin(x / (44.0 + layer * 20.0) + TIME * (0.3 - 0.25 * layer)));
		return depth - 30.0 + layer * 12.0 + crest * crest * (8.0 + layer * 9.0) + 6.0 * sin(x / 170.0 + TIME * 0.7);
	}
	if (landscape == PEAKS) {
		return (depth - 50.0 + (zigzag(x / 470.0) * 130.0 + zigzag(x / 173.0) * 40.0) * (1.0 - layer * 0.3)) * 0.8;
	}
	float swell = depth + roll(x);
	if (landscape == HILLS) {
		return swell;
	}
	float width = 44.0 + layer * 24.0;
	float tree = dice(vec2(floor(x / width), layer));
	float aside = (fract(x / width) - 0.5) * width;
	if (landscape == CLEARING && (tree < 0.5 || abs(at.x - aside) < 300.0)) {
		return swell;
	}
	float height = (1.3 + tree) * width;
	float down = (depth + roll(x - aside)) / height + 0.9;
	float reach = width * (0.3 * min(down, 1.0) + 0.18 * fract(min(down, 0.99) * 4.0) * sqrt(max(down, 0.0)));
	return down < 0.0 ? swell : max(swell, reach - abs(aside));
}

// One speck to a cell, in a share of the cells.
float specks(vec2 at, float cell_size, float share, float radius) {
	vec2 cell = floor(at / cell_size);
	float luck = dice(cell);
	vec2 centre = (cell + 0.2 + 0.6 * vec2(fract(luck * 57.0), fract(luck * 131.0))) * cell_size;
	float twinkle = 0.65 + 0.35 * sin(TIME * 1.7 + luck * 400.0);
	return step(luck, share) * twinkle * (1.0 - smoothstep(0.3, radius, distance(at, centre)));
}

void fragment() {
	// Pixels from the middle of the bottom edge.
	vec2 at = vec2(UV.x - 0.5, 1.0 - UV.y) * extent;
	float height = clamp((at.y - 220.0) / (extent.y - 220.0), 0.0, 1.0);
	vec3 color = mix(sky.rgb, horizon.rgb, pow(1.0 - height, 2.2));
	color += text.rgb * specks(at, 46.0, 0.3, 2.2) * height;

	if (landscape == HILLS) {
		float from_sun = distance(at, vec2(extent.x * 0.34, 320.0));
		color += accent.rgb * 0.45 * exp(-from_sun / 170.0);
		color = mix(color, accent.rgb, 1.0 - smoothstep(69.0, 71.0, from_sun));
	} else {
		vec2 moon = at - vec2(min(extent.x * 0.41, 520.0), extent.y - 245.0);
		float lit = (1.0 - smoothstep(33.0, 34.5, length(moon))) * smoothstep(29.0, 30.5, distance(moon, vec2(-15.0, 9.0)));
		color = mix(color + text.rgb * 0.12 * exp(-length(moon) / 80.0), text.rgb, lit * 0.8);
	}

	for (float layer = 0.0; layer < 3.0; layer++) {
		float under = under_ridge(at, layer);
		vec3 land = mix(horizon.rgb, ground.rgb, 0.45 + layer * 0.275);
		color = mix(color, land, clamp(under + 0.5, 0.0, 1.0));
	}

	float pulse = pow(1.0 - fract(beat), 3.0);
	color += accent.rgb * (0.13 + 0.07 * pulse) * exp(-length(at * vec2(0.6, 1.0)) / 260.0);
	vec2 drift = at - vec2(14.0 * sin(at.y / 70.0 + TIME), mod(TIME, 600.0) * 34.0);
	color += accent.rgb * specks(drift, 88.0, 0.22, 3.6) * (1.0 - height);
	COLOR = vec4(color + (dice(FRAGCOORD.xy) - 0.5) / 255.0, 1.0);
}
