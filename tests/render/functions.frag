#version 450
#extension GL_GOOGLE_include_directive : require
#include "eyepoint/shader.glsl"
layout(std140, set = 1, binding = 0) uniform Block { EyepointCamera camera; };
#include "functions.glsl"
layout(location = 0) flat in vec4 paint;
layout(location = 0) out vec4 pixel;
void main() { pixel = evaluate(paint); }
