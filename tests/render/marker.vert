#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 colour;
layout(location = 0) flat out vec4 vertex_color;
layout(location = 1) flat out vec4 c;
layout(push_constant) uniform Camera { mat4 view_projection; vec4 depth_coefficients; };
void main() { gl_Position = view_projection * position; vertex_color = colour; c = depth_coefficients; }
