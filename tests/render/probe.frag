#version 450
layout(location = 0) flat in vec4 vertex_color;
layout(location = 0) out vec4 pixel;
layout(set = 1, binding = 0) uniform samplerCube cube;
void main() { pixel = texture(cube, vertex_color.xyz); }
