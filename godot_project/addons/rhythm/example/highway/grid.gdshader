shader_type spatial;
render_mode unshaded;
// The ground: a grid that comes one square nearer with each beat.

uniform float beat = 0.0;

varying vec2 at;

void vertex() {
	at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 cells = at / 4.0 - vec2(0.0, beat);
	vec2 pixels = abs(fract(cells) - 0.5) / fwidth(cells);
	float line = 1.0 - smoothstep(0.0, 1.6, min(pixels.x, pixels.y));
	vec3 color = mix(vec3(0.05, 0.03, 0.15), vec3(0.75, 0.2, 0.8), line * 0.8);
	color = mix(color, vec3(0.5, 0.14, 0.48), smoothstep(5.0, 75.0, -at.y));
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
}
