shader_type canvas_item;

// Slanted bands that cover the screen at 0, and have left it at -1 and 1.
uniform float shift : hint_range(-1.0, 1.0) = 0.0;
uniform vec3 edge_color : source_color = vec3(1.0, 0.31, 0.6);

void fragment() {
	float along = UV.x + UV.y * 0.2 + fract(floor(UV.y * 6.0) * 0.618) * 0.2;
	float depth = 0.8 - abs(along - 0.7 - shift * 1.5);
	COLOR = vec4(mix(edge_color, COLOR.rgb, step(0.04, depth)), step(0.0, depth));
}
