// The ring, the notes and their bursts. No wall can hide them, so they are traced in closed form,
// and stay sharp however coarse the walls are. A pixel looks only at its own sector's notes.

const int LANES = 8;
const int NOTES_PER_LANE = 16;
const int MAX_LINKS = 8;
const float SECTOR = TAU / 8.0;
const float NOTE_RADIUS = 0.105;
const float DOT_RADIUS = 0.125;
// Nothing here is drawn further than this from the middle.
const float RING_REACH = 1.5;

// Each lane's notes from the nearest: nearness (1 at the ring), opacity, and 1 for one of a pair.
uniform vec3 notes[128];
// For each lane: how many notes it has, 1 while it is pressed, and its burst's age from 0 to 1.
uniform vec3 sectors[LANES];
uniform vec3 burst_colors[LANES];
// The arc between a pair: its nearness, its opacity, its middle in lanes, and half its length.
uniform vec4 links[MAX_LINKS];
uniform int link_count = 0;

float inside(float gap, float pixel) {
	return clamp(0.5 - gap / pixel, 0.0, 1.0);
}

// A glowing, glossy ball. The offset from its middle is in its own radii.
vec3 ball(vec2 offset, vec3 color) {
	float height = sqrt(max(1.0 - dot(offset, offset), 0.0));
	float lit = clamp(dot(vec3(offset, height), vec3(-0.36, -0.48, 0.8)), 0.0, 1.0);
	float rim = (1.0 - height) * (1.0 - height);
	return color * (0.22 + 1.5 * lit * lit + 2.5 * rim * rim) + 2.0 * pow(lit, 48.0) + 0.25 * rim * rim;
}

vec3 draw_torus(vec3 light, vec2 place, float turn, float from_dot, float pixel) {
	float radius = length(place);
	vec3 tint = side_color(place / max(radius, 1e-4));
	float clear_of_dots = inside(DOT_RADIUS - from_dot, pixel);

	// The spectrum stands round the ring, with the bass at the bottom.
	float bar = (4.0 - abs(mod(turn, 8.0) - 4.0)) * float(BANDS) / 2.0;
	float level = bands[min(int(bar / 2.0), BANDS - 1)];
	float height = (radius - 1.05) / (0.012 + 0.17 * level * level);
	float bar_gap = (abs(fract(bar) - 0.5) - 0.2) * TAU / float(4 * BANDS);
	float shown = inside(bar_gap, pixel) * inside(1.05 - radius, pixel) * clamp(4.0 - 4.0 * height, 0.0, 1.0);
	light = mix(light, tint * 1.1 + 0.02, shown * smoothstep(0.15, 0.2, from_dot));

	float tube = 0.014 + 0.01 * transient + 0.006 * bands[1];
	float across = (radius - 1.0) / tube;
	float glow = 1.0 / (1.0 + 0.12 * across * across) * (1.0 - smoothstep(0.1, 0.45, abs(radius - 1.0)));
	light += tint * glow * (0.2 + 0.4 * transient) * clear_of_dots;
	float crown = max(1.0 - across * across, 0.0);
	vec3 torus = tint * (1.2 + 2.0 * transient) + 1.3 * crown * crown * crown;
	return mix(light, torus, inside(abs(radius - 1.0) - tube, pixel) * clear_of_dots);
}

vec3 draw_links(vec3 light, float radius, float turn, float pixel) {
	for (int index = 0; index < link_count; index++) {
		vec4 link = links[index];
		float along = abs(mod(turn - link.z + 4.0, 8.0) - 4.0);
		float line = inside(abs(radius - link.x) - 0.008 * link.x, pixel);
		light = mix(light, GOLD * 1.5, line * link.y * step(along, link.w));
	}
	return light;
}

vec3 draw_notes(vec3 light, vec2 place, int lane, vec2 heading, float pixel) {
	for (int slot = int(sectors[lane].x) - 1; slot >= 0; slot--) {
		vec3 note = notes[lane * NOTES_PER_LANE + slot];
		float size = NOTE_RADIUS * note.x;
		vec2 offset = (place - heading * note.x) / size;
		float away = length(offset);
		if (away < 2.0) {
			vec3 color = note.z > 0.5 ? GOLD : (lane < LANES / 2 ? PINK : CYAN);
			float edge = pixel / size;
			vec3 drawn = light + color * 0.4 * (2.0 - away) * (2.0 - away) * (2.0 - away);
			// A dark outline parts notes that overlap. A pair has a white one round that.
			drawn = mix(drawn, vec3(1.6), inside(away - 1.27, edge) * note.z);
			drawn = mix(drawn, color * 0.02, inside(away - 1.14, edge));
			drawn = mix(drawn, ball(offset, color), inside(away - 1.0, edge));
			light = mix(light, drawn, note.y);
		}
	}
	return light;
}

vec3 draw_burst(vec3 light, vec2 offset, float age, vec3 color, float pixel) {
	float left = 1.0 - age;
	float spread = 1.0 - left * left * left;
	float ripple = inside(abs(length(offset) - DOT_RADIUS - 0.24 * spread) - 0.006 * left, pixel);
	light += (color * 2.0 + 0.4) * ripple * left * left;
	float sixth = TAU / 6.0;
	float angle = round((atan(offset.y, offset.x + 1e-6) - 0.6 * age) / sixth) * sixth + 0.6 * age;
	float size = 0.042 * left + 1e-3;
	vec2 shard = (offset - vec2(cos(angle), sin(angle)) * (0.1 + 0.22 * spread)) / size;
	return mix(light, ball(shard, color * 2.5 + 0.5 * left), inside((length(shard) - 1.0) * size, pixel) * min(left * 4.0, 1.0));
}

vec3 draw_ring(vec3 light, vec2 place, float pixel) {
	float radius = length(place);
	// In lanes, clockwise from the bottom.
	float turn = atan(-place.x, place.y + 1e-6) / SECTOR;
	int lane = int(round(turn) + 8.0) % LANES;
	vec2 heading = vec2(-sin(float(lane) * SECTOR), cos(float(lane) * SECTOR));
	vec3 sector = sectors[lane];
	vec3 hand = lane < LANES / 2 ? PINK : CYAN;
	float from_dot = distance(place, heading);

	float off_rail = abs(place.x * heading.y - place.y * heading.x);
	float rail = inside(off_rail - 0.003 * radius, pixel) * 0.14;
	float beam = sector.y * 0.25 * radius * (1.0 - smoothstep(0.0, 0.2 * radius + 1e-4, off_rail));
	light += hand * (rail + beam) * smoothstep(0.12, 0.7, radius) * step(radius, 1.0);

	light = draw_torus(light, place, turn, from_dot, pixel);
	light = mix(light, light * 0.2 + hand * (0.015 + 0.6 * sector.y), inside(from_dot - DOT_RADIUS, pixel));
	light += hand * 0.5 * exp(-40.0 * abs(from_dot - DOT_RADIUS));
	light = mix(light, hand * 1.6 + 0.35 + sector.y, inside(abs(from_dot - DOT_RADIUS) - 0.008, pixel));
	if (sector.z < 1.0) {
		light = draw_burst(light, place - heading, sector.z, burst_colors[lane], pixel);
	}
	return draw_notes(draw_links(light, radius, turn, pixel), place, lane, heading, pixel);
}
