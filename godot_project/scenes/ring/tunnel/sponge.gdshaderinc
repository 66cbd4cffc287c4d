// The endless Menger sponge, and the two marches through it.

const int ITERATIONS = 5;
// The sponge repeats at this distance.
const float PERIOD = 9.0;
// The notes, the ring and the eye are all inside this bore, so no wall can come between them.
const float BORE = 1.72;
const float NEAR = BORE;
const float FAR = 30.0;
const int MAX_STEPS = 96;
const float TILE = 10.0;
// A cone's radius in pixels, which takes in its tile's corners.
const float CONE_RADIUS = 6.6;
// A ray's shortest step, in pixels.
const float RUNG_PIXELS = 2.5;
// How near it must come to hit.
const float HIT_PIXELS = 0.7;

// How far the eye has flown, and the cosine and sine of its roll.
uniform float flight = 0.0;
uniform vec2 roll = vec2(1.0, 0.0);
// The size of the walls stage, in pixels.
uniform vec2 wall_pixels = vec2(1280.0, 720.0);
uniform bool uses_cones = true;
uniform highp sampler2D cones : filter_nearest, repeat_disable, hint_default_black;

struct March {
	vec3 ray;
	float reach;
	float steps;
	// The steps spent close to a wall. A cone skips none of them.
	float close_steps;
};

vec2 rolled(vec2 place) {
	return vec2(place.x * roll.x - place.y * roll.y, place.x * roll.y + place.y * roll.x);
}

vec3 ray_through(vec2 uv) {
	return normalize(vec3(rolled(to_place(uv)), RING_DEPTH));
}

// The width of a pixel at a distance of 1.
float pixel_angle() {
	return extent.x / wall_pixels.x / RING_DEPTH;
}

// How far a point is inside the three crossing shafts that are cut from every cell of this size.
float shafts(vec3 point, float cell) {
	vec3 off_axis = abs(fract(point / cell + 0.5) - 0.5);
	float middle = max(min(off_axis.x, off_axis.y), min(max(off_axis.x, off_axis.y), off_axis.z));
	return (1.0 / 6.0 - middle) * cell;
}

float carved(vec3 point) {
	return BORE - length(point.xy);
}

float clearance(vec3 point) {
	float gap = carved(point);
	float cell = PERIOD;
	point.z += flight;
	for (int level = 0; level < ITERATIONS; level++) {
		gap = max(gap, shafts(point, cell));
		cell /= 3.0;
	}
	return gap;
}

// How far every ray of a tile can go without a hit, in red and green, and the step count in blue.
vec3 march_cone(vec2 uv) {
	vec2 tile = floor(uv * ceil(wall_pixels / TILE));
	vec3 ray = ray_through((tile + 0.5) * TILE / wall_pixels);
	float slope = CONE_RADIUS * pixel_angle() * ray.z;
	float reach = NEAR;
	int steps = 0;
	while (steps < MAX_STEPS && reach < FAR) {
		float room = clearance(ray * reach) - slope * reach;
		steps++;
		if (room < 0.02 * slope * reach) {
			break;
		}
		reach += room / (1.0 + slope);
	}
	float code = floor(min(reach / FAR, 1.0) * 65535.0);
	return vec3(floor(code / 256.0), mod(code, 256.0), float(steps)) / 255.0;
}

// A ray stands only on the rungs of a ladder, and stops on the first that touches a wall. That is
// nearly always the same rung wherever it starts, so the cones leave the picture alone.
March march_ray(vec2 uv) {
	March march = March(ray_through(uv), NEAR, 0.0, 0.0);
	if (uses_cones) {
		vec2 code = round(texelFetch(cones, ivec2(uv * wall_pixels / TILE), 0).rg * 255.0);
		march.reach = max((code.x * 256.0 + code.y) / 65535.0 * FAR, NEAR);
	}
	float pixel = pixel_angle() * march.ray.z;
	float spacing = RUNG_PIXELS * pixel;
	float rung = ceil(log(march.reach) / spacing);
	while (march.steps < float(MAX_STEPS) && march.reach < FAR) {
		march.reach = exp(rung * spacing);
		float gap = clearance(march.ray * march.reach);
		march.steps += 1.0;
		float pixels = gap / (pixel * march.reach);
		if (pixels < HIT_PIXELS) {
			break;
		}
		// The weight fades at both ends, so that whole steps leave no bands.
		march.close_steps += clamp(min(0.6 * (pixels - HIT_PIXELS), 1.5 - 0.25 * pixels), 0.0, 1.0);
		// Just under log(1 + gap / reach), so that every rung passed over is in the clear.
		rung += ceil(gap / (march.reach + 0.5 * gap) / spacing);
	}
	return march;
}
