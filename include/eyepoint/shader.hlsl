// eyepoint's camera functions, for HLSL.
// Declare the block as: cbuffer CameraBlock : register(b0) { EyepointCamera camera; };
// Generated from shader.glsl by tests/generate-shaders.cmake. Do not edit.

#ifndef EYEPOINT_HLSL
#define EYEPOINT_HLSL

// The functions are right in every clip space.
//   ndc         x and y of the normalized device coordinates, -1..1
//   uv          texture coordinates in a render target, 0..1: the fragment's coordinates over the framebuffer's size
//   depth       the depth buffer's value, 0..1
//   view_depth  the distance along the view direction, in world units
//   position    in world space, relative to the origin that was given to make_uniforms()

// The members of eyepoint::CameraUniforms.
struct EyepointCamera {
    column_major float4x4 view;
    column_major float4x4 projection;
    column_major float4x4 view_projection;
    column_major float4x4 inverse_view;
    column_major float4x4 inverse_projection;
    column_major float4x4 inverse_view_projection;
    column_major float4x4 previous_view_projection;
    float4 position;
    float4 frustum_planes[6];
    float4 viewport; // width, height, 1 / width, 1 / height
    float4 clip_planes; // z_near, z_far (1e15 if there is none), 1 if orthographic or else 0, unused
    float4 depth_mapping; // the view depth at depths 0 and 1, inverted if perspective; its gradient over ndc
    column_major float4x4 previous_clip_from_view;
    float4 framebuffer; // width, height, 1 / width, 1 / height
    float4 ndc_mapping; // the jitter in ndc; dv / dy; the NDC z and the depth of the far plane
};

// The product of a matrix and a column vector.
float4 eyepoint_transform(float4x4 m, float4 v) {
    return mul(m, v);
}

bool eyepoint_is_orthographic(EyepointCamera camera) {
    return camera.clip_planes.z != 0.0;
}

// ---- Texture coordinates

float2 eyepoint_uv_to_ndc(EyepointCamera camera, float2 uv) {
    return (uv - 0.5) / float2(0.5, camera.ndc_mapping.z);
}

float2 eyepoint_ndc_to_uv(EyepointCamera camera, float2 ndc) {
    return ndc * float2(0.5, camera.ndc_mapping.z) + 0.5;
}

// ---- Depth

// Whether `depth` is that of a cleared buffer.
bool eyepoint_is_background(EyepointCamera camera, float depth) {
    return depth == camera.ndc_mapping.w;
}

// The NDC z of the far plane, for a sky that is drawn last.
float eyepoint_get_far_ndc_z(EyepointCamera camera) {
    return camera.ndc_mapping.w;
}

// The view depth of a fragment. Under a perspective lens it is at most z_far, so the background is finite too.
float eyepoint_get_view_depth(EyepointCamera camera, float2 ndc, float depth) {
    float mapped_depth = camera.depth_mapping.x * (1.0 - depth) + camera.depth_mapping.y * depth;
    mapped_depth += dot(camera.depth_mapping.zw, ndc);
    if (eyepoint_is_orthographic(camera)) { return mapped_depth; }
    return 1.0 / max(mapped_depth, 1.0 / camera.clip_planes.y);
}

// The view depth for `depth`. It cannot allow for a clip_plane.
float eyepoint_linearize_depth(EyepointCamera camera, float depth) {
    return eyepoint_get_view_depth(camera, float2(0.0, 0.0), depth);
}

// The depth for `view_depth`: the inverse of eyepoint_linearize_depth. It cannot allow for a clip_plane.
float eyepoint_get_buffer_depth(EyepointCamera camera, float view_depth) {
    float mapped_depth = view_depth;
    if (!eyepoint_is_orthographic(camera)) { mapped_depth = 1.0 / view_depth; }
    return (mapped_depth - camera.depth_mapping.x) / (camera.depth_mapping.y - camera.depth_mapping.x);
}

// ---- Positions. These avoid inverse_view_projection, which is imprecise far from the origin.

// The point in view space that shows at `ndc` and lies at `view_depth`, as for the corners of light clusters.
float3 eyepoint_ndc_to_view(EyepointCamera camera, float2 ndc, float view_depth) {
    float2 right_up = eyepoint_transform(camera.inverse_projection, float4(ndc, 0.0, 1.0)).xy;
    if (!eyepoint_is_orthographic(camera)) { right_up *= view_depth; }
    return float3(right_up, -view_depth);
}

// `position` in view space.
float3 eyepoint_world_to_view(EyepointCamera camera, float3 position) {
    return eyepoint_transform(camera.view, float4(position - camera.position.xyz, 0.0)).xyz;
}

// The world offset from the camera to the point that shows at `ndc` and lies at `view_depth`.
float3 eyepoint_get_offset(EyepointCamera camera, float2 ndc, float view_depth) {
    return eyepoint_transform(camera.inverse_view, float4(eyepoint_ndc_to_view(camera, ndc, view_depth), 0.0)).xyz;
}

// The position of a fragment in view space, as for SSAO.
float3 eyepoint_reconstruct_view_position(EyepointCamera camera, float2 ndc, float depth) {
    return eyepoint_ndc_to_view(camera, ndc, eyepoint_get_view_depth(camera, ndc, depth));
}

// The position of a fragment, as Camera::unproject gives it.
float3 eyepoint_reconstruct_position(EyepointCamera camera, float2 ndc, float depth) {
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, eyepoint_get_view_depth(camera, ndc, depth));
}

// ---- Rays

// The unit vector of Camera::front.
float3 eyepoint_get_front(EyepointCamera camera) {
    return eyepoint_transform(camera.inverse_view, float4(0.0, 0.0, -1.0, 0.0)).xyz;
}

// The origin of Camera::ray: the camera's position, or a point on the near plane if orthographic.
float3 eyepoint_get_ray_origin(EyepointCamera camera, float2 ndc) {
    if (!eyepoint_is_orthographic(camera)) { return camera.position.xyz; }
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, camera.clip_planes.x);
}

// The unit direction of Camera::ray.
float3 eyepoint_get_ray_direction(EyepointCamera camera, float2 ndc) {
    if (eyepoint_is_orthographic(camera)) { return eyepoint_get_front(camera); }
    return normalize(eyepoint_get_offset(camera, ndc, 1.0));
}

// The unit vector from `position` toward the viewer, for lighting.
float3 eyepoint_get_view_direction(EyepointCamera camera, float3 position) {
    float3 offset = camera.position.xyz - position;
    if (eyepoint_is_orthographic(camera) || dot(offset, offset) == 0.0) { return -eyepoint_get_front(camera); }
    return normalize(offset);
}

// ---- Motion, for TAA and motion blur. It is this frame's uv minus the previous frame's, without the jitter.

// x and y of `clip_position` after the division by w. They are outside -1..1 for a point behind the camera.
float2 eyepoint_clip_to_ndc(float4 clip_position) {
    if (clip_position.w <= 0.0) { return float2(2.0, 2.0); }
    return clip_position.xy / clip_position.w;
}

// Where `position` showed in the previous frame. It is outside -1..1 if it did not show.
float2 eyepoint_get_previous_ndc(EyepointCamera camera, float3 position) {
    return eyepoint_clip_to_ndc(eyepoint_transform(camera.previous_view_projection, float4(position, 1.0)));
}

// The motion to `ndc` from `previous`, which is a point in the present view space, or a direction if its w is 0.
float2 eyepoint_get_motion_from(EyepointCamera camera, float2 ndc, float4 previous) {
    float2 previous_ndc = eyepoint_clip_to_ndc(eyepoint_transform(camera.previous_clip_from_view, previous));
    return (ndc - camera.ndc_mapping.xy - previous_ndc) * float2(0.5, camera.ndc_mapping.z);
}

// The motion of a fragment that is still in the world. The background follows only a perspective camera's rotation.
float2 eyepoint_get_motion(EyepointCamera camera, float2 ndc, float depth) {
    float4 previous = float4(eyepoint_reconstruct_view_position(camera, ndc, depth), 1.0);
    if (eyepoint_is_background(camera, depth)) {
        if (eyepoint_is_orthographic(camera)) { return float2(0.0, 0.0); }
        previous = float4(eyepoint_ndc_to_view(camera, ndc, 1.0), 0.0);
    }
    return eyepoint_get_motion_from(camera, ndc, previous);
}

// The motion of a point that was at `previous_position` in the previous frame.
float2 eyepoint_get_object_motion(EyepointCamera camera, float3 position, float3 previous_position) {
    float4 clip_position = eyepoint_transform(camera.projection, float4(eyepoint_world_to_view(camera, position), 1.0));
    float4 previous = float4(eyepoint_world_to_view(camera, previous_position), 1.0);
    return eyepoint_get_motion_from(camera, eyepoint_clip_to_ndc(clip_position), previous);
}

// ---- Culling and level of detail

// Frustum culling, as Frustum::intersects: true for every visible sphere, and possibly for a hidden one near an edge.
bool eyepoint_is_sphere_visible(EyepointCamera camera, float3 center, float radius) {
    for (int i = 0; i < 6; i++) {
        if (dot(camera.frustum_planes[i], float4(center, 1.0)) < -radius) { return false; }
    }
    return true;
}

// The height of a framebuffer's pixel in world units, at the nearest point of a sphere. It depends on the distance and
// not on the view depth, so it stays the same while the camera turns.
float eyepoint_get_lod_pixel_size(EyepointCamera camera, float3 center, float radius) {
    float view_per_ndc = abs(eyepoint_transform(camera.inverse_projection, float4(0.0, 1.0, 0.0, 0.0)).y);
    float size = 2.0 * view_per_ndc * camera.framebuffer.w;
    if (eyepoint_is_orthographic(camera)) { return size; }
    return size * max(distance(center, camera.position.xyz) - radius, camera.clip_planes.x);
}

// For Hi-Z occlusion culling: gives the least and the greatest uv of a sphere, which may be outside 0..1, and its least
// view depth. False if the sphere is not wholly beyond the near plane: then `uv_bounds` is the whole target.
bool eyepoint_project_sphere(EyepointCamera camera, float3 center, float radius, out float4 uv_bounds,
                             out float nearest_view_depth) {
    float3 view_center = eyepoint_world_to_view(camera, center);
    float view_depth = -view_center.z;
    uv_bounds = float4(0.0, 0.0, 1.0, 1.0);
    nearest_view_depth = view_depth - radius;
    if (view_depth - radius < camera.clip_planes.x) { return false; }

    // The corners of its outline at view depth 1. If perspective, those are on its tangents in the xz and yz planes.
    float2 right_up = view_center.xy;
    float2 low = right_up - radius;
    float2 high = right_up + radius;
    if (!eyepoint_is_orthographic(camera)) {
        float2 tangent_length = sqrt(right_up * right_up + (view_depth - radius) * (view_depth + radius));
        low = (right_up * tangent_length - view_depth * radius) / (view_depth * tangent_length + right_up * radius);
        high = (right_up * tangent_length + view_depth * radius) / (view_depth * tangent_length - right_up * radius);
    }
    float2 low_uv = eyepoint_ndc_to_uv(camera, eyepoint_transform(camera.projection, float4(low, -1.0, 1.0)).xy);
    float2 high_uv = eyepoint_ndc_to_uv(camera, eyepoint_transform(camera.projection, float4(high, -1.0, 1.0)).xy);
    uv_bounds = float4(min(low_uv, high_uv), max(low_uv, high_uv));
    return true;
}

#endif
