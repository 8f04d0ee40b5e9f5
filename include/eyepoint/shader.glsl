#ifdef __cplusplus
R"glsl("
#else
// eyepoint's camera functions, for GLSL 3.30, GLSL ES 3.00, Vulkan GLSL and later. They are right in every clip space.
// `ndc` is x and y of the normalized device coordinates, -1..1. `depth` is the depth buffer's value, 0..1.
// Positions are in world space, relative to the origin that was given to make_uniforms().
#ifndef EYEPOINT_GLSL
#define EYEPOINT_GLSL

#ifdef GL_ES
precision highp float;
#endif

// The members of eyepoint::CameraUniforms. Declare it as: layout(std140) uniform Block { EyepointCamera camera; };
struct EyepointCamera {
    mat4 view;
    mat4 projection;
    mat4 view_projection;
    mat4 inverse_view;
    mat4 inverse_projection;
    mat4 inverse_view_projection;
    mat4 previous_view_projection;
    vec4 position;
    vec4 frustum_planes[6];
    vec4 viewport;      // width, height, 1 / width, 1 / height
    vec4 clip_planes;   // z_near, z_far (1e15 if there is none), 1 if orthographic or else 0, unused
    vec4 depth_mapping; // the view depth at buffer values 0 and 1, inverted if perspective; then unused
};

bool eyepoint_is_orthographic(EyepointCamera camera) { return camera.clip_planes.z != 0.0; }

// The distance along the view direction, in world units. It is at most z_far, so the background is finite too.
float eyepoint_linearize_depth(EyepointCamera camera, float depth) {
    float mapped_depth = camera.depth_mapping.x * (1.0 - depth) + camera.depth_mapping.y * depth;
    if (eyepoint_is_orthographic(camera)) return mapped_depth;
    return 1.0 / max(mapped_depth, 1.0 / camera.clip_planes.y);
}

// The world offset from the camera to the point that shows at `ndc` and lies at `view_depth`.
// It avoids inverse_view_projection, which is imprecise far from the origin.
vec3 eyepoint_get_offset(EyepointCamera camera, vec2 ndc, float view_depth) {
    vec2 right_up = (camera.inverse_projection * vec4(ndc, 0.0, 1.0)).xy;
    if (!eyepoint_is_orthographic(camera)) right_up *= view_depth;
    return mat3(camera.inverse_view) * vec3(right_up, -view_depth);
}

// The position of a fragment, as Camera::unproject gives it.
vec3 eyepoint_reconstruct_position(EyepointCamera camera, vec2 ndc, float depth) {
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, eyepoint_linearize_depth(camera, depth));
}

// The origin of Camera::ray: the camera's position, or a point on the near plane if orthographic.
vec3 eyepoint_get_ray_origin(EyepointCamera camera, vec2 ndc) {
    if (!eyepoint_is_orthographic(camera)) return camera.position.xyz;
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, camera.clip_planes.x);
}

// The unit direction of Camera::ray.
vec3 eyepoint_get_ray_direction(EyepointCamera camera, vec2 ndc) {
    if (eyepoint_is_orthographic(camera)) return -camera.inverse_view[2].xyz;
    return normalize(eyepoint_get_offset(camera, ndc, 1.0));
}

// The unit vector from `position` toward the viewer, for lighting.
vec3 eyepoint_get_view_direction(EyepointCamera camera, vec3 position) {
    vec3 offset = camera.position.xyz - position;
    if (eyepoint_is_orthographic(camera) || dot(offset, offset) == 0.0) return camera.inverse_view[2].xyz;
    return normalize(offset);
}

// Where `position` showed in the previous frame, for TAA and motion blur. It is outside -1..1 if it did not show,
// also if it was behind the camera.
vec2 eyepoint_get_previous_ndc(EyepointCamera camera, vec3 position) {
    vec4 clip = camera.previous_view_projection * vec4(position, 1.0);
    return clip.w > 0.0 ? clip.xy / clip.w : vec2(2.0);
}

// Frustum culling, as Frustum::intersects: true for every visible sphere, and possibly for a hidden one near an edge.
bool eyepoint_is_sphere_visible(EyepointCamera camera, vec3 center, float radius) {
    for (int i = 0; i < 6; ++i)
        if (dot(camera.frustum_planes[i], vec4(center, 1.0)) < -radius) return false;
    return true;
}

#endif
// The first three and the last two lines make this file a C++ string literal too. )glsl" "\n"
#endif
