#include "eyepoint/shader.hlsl"
#include "shaders/including_the_functions.hlsl"
#include "functions.hlsl"

float4 main(float4 fragment : SV_Position, [[vk::location(0)]] nointerpolation float4 arguments : COLOR) : SV_Target {
    return float4(evaluate(fragment.xy, fragment.z, arguments.x), 1.0);
}
