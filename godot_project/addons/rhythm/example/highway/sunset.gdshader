shader_type spatial;
render_mode unshaded;
// The far wall, measured in metres from the middle of the horizon: sky, sun and two ridges.

varying vec2 at;

void vertex() {
	at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xy + vec2(0.0, 2.0);
}

float ridge(float x, float height) {
	float peaks = abs(fract(x / 23.0) - 0.5) * 1.3 + abs(fract(x / 9.1) - 0.5) * 0.6;
	return smoothstep(-0.08, 0.08, (peaks + 0.15) * height * smoothstep(6.0, 40.0, abs(at.x)) - at.y);
}

void fragment() {
	vec3 color = mix(vec3(0.95, 0.3, 0.5), vec3(0.32, 0.1, 0.48), smoothstep(-4.0, 15.0, at.y));
	color = mix(color, vec3(0.06, 0.04, 0.2), smoothstep(9.0, 32.0, at.y));
	float from_sun = distance(at, vec2(0.0, 7.5));
	color += vec3(0.6, 0.25, 0.15) * exp(-from_sun / 13.0);
	float bands = smoothstep(-0.1, 0.1, sin(at.y * 3.6) + at.y * 0.15 - 0.55);
	vec3 sun = mix(vec3(1.0, 0.3, 0.55), vec3(1.0, 0.92, 0.45), smoothstep(0.0, 18.0, at.y));
	color = mix(color, sun, bands * (1.0 - smoothstep(9.4, 9.6, from_sun)));
	color = mix(color, vec3(0.36, 0.12, 0.46), ridge(at.x + 7.0, 14.0));
	color = mix(color, vec3(0.17, 0.07, 0.33), ridge(at.x * 0.8, 8.0));
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
}
