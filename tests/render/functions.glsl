// Evaluates one group of shader.glsl's functions for each fragment. It follows the manual's block `camera`, and is in
// the subset that translate-glsl.cmake takes. `index` is a Function of function_cases.cpp.

// A point on a ray of a viewport that is three times as large, so that many are outside the frustum.
vec3 get_wide_ray_point(vec2 ndc, float ray_distance) {
    return eyepoint_get_ray_origin(camera, ndc * 3.0) + eyepoint_get_ray_direction(camera, ndc * 3.0) * ray_distance;
}

float test_sphere(vec2 ndc, float ray_distance) {
    return float(eyepoint_is_sphere_visible(camera, get_wide_ray_point(ndc, ray_distance), 2.0));
}

// `far_depth` is the depth of a cleared buffer.
vec3 evaluate(vec2 fragment, float depth, float far_depth) {
    int index = int(fragment.x + fragment.y * 5.0) % 23;
    vec2 ndc = eyepoint_uv_to_ndc(camera, fragment * camera.framebuffer.zw);
    vec3 position = eyepoint_reconstruct_position(camera, ndc, depth);
    vec4 clip_position = to_clip_space(position);
    float linear_depth = eyepoint_linearize_depth(camera, depth);
    vec3 far_position = eyepoint_reconstruct_position(camera, ndc, far_depth);
    vec4 out_bounds = vec4(0.0, 0.0, 0.0, 0.0);
    float out_depth = 0.0;
    bool is_large_projected = eyepoint_project_sphere(camera, position, 20.0, out_bounds, out_depth);
    bool is_projected = eyepoint_project_sphere(camera, position, 1.5, out_bounds, out_depth);
    vec4 uv_bounds = out_bounds;

    if (index == 0) { return vec3(ndc, 0.0); }
    if (index == 1) { return vec3(eyepoint_ndc_to_uv(camera, ndc), 0.0); }
    if (index == 2) { return vec3(clip_position.xy / clip_position.w, 0.0); }
    if (index == 3) { return vec3(eyepoint_get_view_depth(camera, ndc, depth), 0.0, 0.0); }
    if (index == 4) { return vec3(linear_depth, 1000.0 * (eyepoint_get_buffer_depth(camera, linear_depth) - depth), 0.0); }
    if (index == 5) { return vec3(eyepoint_linearize_depth(camera, 1.0 - far_depth), eyepoint_linearize_depth(camera, far_depth) / camera.clip_planes.y, camera.clip_planes.y); }
    if (index == 6) { return vec3(float(eyepoint_is_background(camera, depth)), float(eyepoint_is_background(camera, far_depth)), eyepoint_get_far_ndc_z(camera)); }
    if (index == 7) { return position; }
    if (index == 8) { return eyepoint_reconstruct_view_position(camera, ndc, depth); }
    if (index == 9) { return eyepoint_ndc_to_view(camera, ndc, 7.0); }
    if (index == 10) { return eyepoint_get_ray_origin(camera, ndc); }
    if (index == 11) { return eyepoint_get_ray_direction(camera, ndc); }
    if (index == 12) { return eyepoint_get_view_direction(camera, position); }
    if (index == 13) { return eyepoint_get_view_direction(camera, far_position); }
    if (index == 14) { return vec3(eyepoint_get_previous_ndc(camera, position), 0.0); }
    if (index == 15) { return vec3(eyepoint_get_motion(camera, ndc, depth), 0.0); }
    if (index == 16) { return vec3(eyepoint_get_motion(camera, ndc, far_depth), 0.0); }
    if (index == 17) { return vec3(eyepoint_get_object_motion(camera, position, position - vec3(0.25, 0.125, 0.0)), 0.0); }
    if (index == 18) { return vec3(eyepoint_get_lod_pixel_size(camera, position, 1.5), eyepoint_get_lod_pixel_size(camera, position, 90.0), 0.0); }
    if (index == 19) { return vec3(uv_bounds.xy, 0.0); }
    if (index == 20) { return vec3(uv_bounds.zw, 0.0); }
    if (index == 21) { return vec3(out_depth, float(is_projected), float(is_large_projected)); }
    return vec3(test_sphere(ndc, -3.0), test_sphere(ndc, 20.0), test_sphere(ndc, 100000.0));
}
