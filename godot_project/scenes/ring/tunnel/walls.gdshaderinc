// The light on the sponge's walls.

const vec3 STONE = vec3(0.36, 0.36, 0.62);

// Each beat sends a wave of light down the tunnel.
uniform float beat = 0.0;
// At 0 the walls follow neither the beat nor the spectrum.
uniform float liveliness = 1.0;

// The slope of the clearance, in xyz, and the clearance itself in w.
vec4 surface_at(vec3 point, float span) {
	vec2 corner = vec2(span, -span);
	vec4 gaps = vec4(clearance(point + corner.xyy), clearance(point + corner.yyx),
			clearance(point + corner.yxy), clearance(point + corner.xxx));
	vec3 slope = corner.xyy * gaps.x + corner.yyx * gaps.y + corner.yxy * gaps.z + corner.xxx * gaps.w;
	return vec4(normalize(slope / (span * span) + 1e-6), dot(gaps, vec4(0.25)));
}

// A thin line where a shaft meets a larger one. Each size of shaft follows a band of the spectrum.
vec3 rims(vec3 point, float blur, vec3 tint) {
	float larger = carved(point);
	float cell = PERIOD;
	vec3 light = vec3(0.0);
	point.z += flight;
	for (int level = 0; level < ITERATIONS - 1; level++) {
		float own = shafts(point, cell);
		float away = max(abs(own), abs(larger));
		float width = 0.004 * sqrt(cell) + 0.001;
		float line = width / (width + blur) * (1.0 - smoothstep(0.0, width + blur, away - 0.5 * width));
		float spill = 0.02 * exp(-away * 22.0 / sqrt(cell));
		float band = mix(0.55, bands[1 + level * 5], liveliness);
		vec3 color = level == 3 ? VIOLET * 0.3 + tint * 0.1 : (level == 2 ? tint : tint * 1.8 + 0.04);
		light += color * (line + spill) * (0.7 + 2.2 * band * band);
		larger = max(larger, own);
		cell /= 3.0;
	}
	return light;
}

vec3 lamp(vec3 to_lamp, vec3 normal, vec3 mirrored, float fade) {
	float squared = dot(to_lamp, to_lamp);
	to_lamp *= inversesqrt(squared);
	float gloss = max(dot(mirrored, to_lamp), 0.0);
	gloss *= gloss;
	gloss *= gloss;
	gloss *= gloss;
	float falloff = 1.0 / (1.0 + fade * squared);
	return (STONE * max(dot(normal, to_lamp), 0.0) + 1.2 * gloss * gloss) * falloff * falloff;
}

vec3 shade(March march, vec2 place) {
	if (march.reach >= FAR) {
		return fog(place);
	}
	float blur = pixel_angle() * march.ray.z * march.reach;
	// The last rung may be inside the wall.
	vec3 point = march.ray * (march.reach - 0.2 * RUNG_PIXELS * blur);
	vec4 surface = surface_at(point, 0.7 * blur);
	vec3 normal = surface.xyz;
	float facing = max(-dot(normal, march.ray), 0.2);
	point += march.ray * surface.w / facing;
	vec3 mirrored = reflect(march.ray, normal);
	vec3 tint = side_color(normalize(place));

	vec3 to_ring = vec3(normalize(point.xy), RING_DEPTH) - point;
	vec3 light = tint * lamp(to_ring, normal, mirrored, 0.45) * (0.3 + 0.15 * transient);
	light += vec3(0.16, 0.16, 1.0) * 0.16 * lamp(vec3(0.0, 0.0, 7.0) - point, normal, mirrored, 0.02);
	for (int index = 0; index < light_count; index++) {
		vec3 to_note = vec3(rolled(light_places[index].xy), light_places[index].z) - point;
		light += light_colors[index] * 1.3 * lamp(to_note, normal, mirrored, 2.0);
	}
	light += STONE * VIOLET * 0.012;
	float depth = max(-carved(point), 0.0);
	light *= exp(-0.13 * march.close_steps - 1.0 * depth);

	float wave = fract(beat - (point.z - RING_DEPTH) * 0.09);
	float surge = 0.7 + liveliness * 1.1 * exp(-7.0 * wave) * min(wave * 30.0, 1.0);
	light += rims(point, blur / sqrt(facing), tint) * surge * exp(-0.25 * depth);
	float clear = exp(-0.13 * march.reach) * (1.0 - smoothstep(0.6 * FAR, FAR, march.reach));
	return mix(fog(place), light, clear);
}
