#version 450
#extension GL_GOOGLE_include_directive : require
#include "eyepoint/shader.glsl"
#include "shaders/shaders.glsl"
#include "functions.glsl"
layout(location = 0) flat in vec4 arguments;
layout(location = 0) out vec4 pixel;
void main() { pixel = vec4(evaluate(gl_FragCoord.xy, gl_FragCoord.z, arguments.x), 1.0); }
