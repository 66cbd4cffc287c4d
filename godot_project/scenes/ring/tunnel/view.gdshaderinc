// What all stages share. The unit is the ring's radius, on the screen and in space alike: the eye is
// at the origin and looks along z, and y points down.

const float RING_DEPTH = 2.0;
const int MAX_LIGHTS = 12;
const int BANDS = 24;
const vec3 PINK = vec3(1.0, 0.03, 0.24);
const vec3 CYAN = vec3(0.01, 0.42, 1.0);
const vec3 VIOLET = vec3(0.24, 0.07, 1.0);
const vec3 GOLD = vec3(1.0, 0.42, 0.025);

// The size of the picture.
uniform vec2 extent = vec2(4.87, 2.74);
// The spectrum from bass to treble, and how sharply the music has just risen, all from 0 to 1.
uniform float bands[BANDS];
uniform float transient = 0.0;
// The notes and bursts that light the walls.
uniform int light_count = 0;
uniform vec3 light_places[MAX_LIGHTS];
uniform vec3 light_colors[MAX_LIGHTS];

vec2 to_place(vec2 uv) {
	return (uv - 0.5) * extent;
}

// Pink on the left hand's side, and cyan on the right's.
vec3 side_color(vec2 direction) {
	float side = dot(direction, vec2(0.92, -0.38));
	return mix(VIOLET, side < 0.0 ? PINK : CYAN, smoothstep(0.0, 0.75, abs(side)));
}

vec3 fog(vec2 place) {
	float squared = dot(place, place);
	return vec3(0.006, 0.003, 0.026) + vec3(0.16, 0.07, 0.5) / (1.0 + 45.0 * squared);
}
