// Returns the result of one of shader.glsl's functions for this fragment. It needs the block `camera`.
// paint.x is a Function of shader_cases.hpp, paint.y replaces the fragment's depth if it is not negative, and paint.z and
// paint.w are a sphere's radius and its distance along the ray.
vec4 evaluate(vec4 paint) {
    vec2 ndc = gl_FragCoord.xy * camera.viewport.zw * 2.0 - 1.0;
    float depth = paint.y < 0.0 ? gl_FragCoord.z : paint.y;
    vec3 position = eyepoint_reconstruct_position(camera, ndc, depth);
    vec3 origin = eyepoint_get_ray_origin(camera, ndc);
    vec3 direction = eyepoint_get_ray_direction(camera, ndc);
    switch (int(paint.x)) {
    case 0: return vec4(eyepoint_linearize_depth(camera, depth), 0.0, 0.0, 1.0);
    case 1: return vec4(position, 1.0);
    case 2: return vec4(origin, 1.0);
    case 3: return vec4(direction, 1.0);
    case 4: return vec4(eyepoint_get_view_direction(camera, position), 1.0);
    case 5: return vec4(eyepoint_get_previous_ndc(camera, position), 0.0, 1.0);
    }
    // The sphere's centre is on a ray of a viewport three times as large, so that many are outside.
    vec3 center = eyepoint_get_ray_origin(camera, ndc * 3.0) + eyepoint_get_ray_direction(camera, ndc * 3.0) * paint.w;
    return vec4(eyepoint_is_sphere_visible(camera, center, paint.z), 0.0, 0.0, 1.0);
}
