#version 450
layout(location = 0) flat in vec4 vertex_color;
layout(location = 1) flat in vec4 c;
layout(location = 0) out vec4 pixel;
void main() { pixel = vec4(vertex_color.x, (c.x * gl_FragCoord.z + c.y) / (c.z * gl_FragCoord.z + c.w), 0, 1); }
