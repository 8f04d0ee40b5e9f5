// eyepoint's camera functions, for WGSL.
// Declare the block as: @group(0) @binding(0) var<uniform> camera: EyepointCamera;
// Generated from shader.glsl by tests/generate-shaders.cmake. Do not edit.

// The functions are right in every clip space.
//   ndc         x and y of the normalized device coordinates, -1..1
//   uv          texture coordinates in a render target, 0..1: the fragment's coordinates over the framebuffer's size
//   depth       the depth buffer's value, 0..1
//   view_depth  the distance along the view direction, in world units
//   position    in world space, relative to the origin that was given to make_uniforms()

// The members of eyepoint::CameraUniforms.
struct EyepointCamera {
    view: mat4x4f,
    projection: mat4x4f,
    view_projection: mat4x4f,
    inverse_view: mat4x4f,
    inverse_projection: mat4x4f,
    inverse_view_projection: mat4x4f,
    previous_view_projection: mat4x4f,
    position: vec4f,
    frustum_planes: array<vec4f, 6>,
    viewport: vec4f, // width, height, 1 / width, 1 / height
    clip_planes: vec4f, // z_near, z_far (1e15 if there is none), 1 if orthographic or else 0, unused
    depth_mapping: vec4f, // the view depth at depths 0 and 1, inverted if perspective; its gradient over ndc
    previous_clip_from_view: mat4x4f,
    framebuffer: vec4f, // width, height, 1 / width, 1 / height
    ndc_mapping: vec4f, // the jitter in ndc; dv / dy; the NDC z and the depth of the far plane
}

// The product of a matrix and a column vector.
fn eyepoint_transform(m: mat4x4f, v: vec4f) -> vec4f {
    return m * v;
}

fn eyepoint_is_orthographic(camera: EyepointCamera) -> bool {
    return camera.clip_planes.z != 0.0;
}

// ---- Texture coordinates

fn eyepoint_uv_to_ndc(camera: EyepointCamera, uv: vec2f) -> vec2f {
    return (uv - 0.5) / vec2f(0.5, camera.ndc_mapping.z);
}

fn eyepoint_ndc_to_uv(camera: EyepointCamera, ndc: vec2f) -> vec2f {
    return ndc * vec2f(0.5, camera.ndc_mapping.z) + 0.5;
}

// ---- Depth

// Whether `depth` is that of a cleared buffer.
fn eyepoint_is_background(camera: EyepointCamera, depth: f32) -> bool {
    return depth == camera.ndc_mapping.w;
}

// The NDC z of the far plane, for a sky that is drawn last.
fn eyepoint_get_far_ndc_z(camera: EyepointCamera) -> f32 {
    return camera.ndc_mapping.w;
}

// The view depth of a fragment. Under a perspective lens it is at most z_far, so the background is finite too.
fn eyepoint_get_view_depth(camera: EyepointCamera, ndc: vec2f, depth: f32) -> f32 {
    var mapped_depth: f32 = camera.depth_mapping.x * (1.0 - depth) + camera.depth_mapping.y * depth;
    mapped_depth += dot(camera.depth_mapping.zw, ndc);
    if (eyepoint_is_orthographic(camera)) { return mapped_depth; }
    return 1.0 / max(mapped_depth, 1.0 / camera.clip_planes.y);
}

// The view depth for `depth`. It cannot allow for a clip_plane.
fn eyepoint_linearize_depth(camera: EyepointCamera, depth: f32) -> f32 {
    return eyepoint_get_view_depth(camera, vec2f(0.0, 0.0), depth);
}

// The depth for `view_depth`: the inverse of eyepoint_linearize_depth. It cannot allow for a clip_plane.
fn eyepoint_get_buffer_depth(camera: EyepointCamera, view_depth: f32) -> f32 {
    var mapped_depth: f32 = view_depth;
    if (!eyepoint_is_orthographic(camera)) { mapped_depth = 1.0 / view_depth; }
    return (mapped_depth - camera.depth_mapping.x) / (camera.depth_mapping.y - camera.depth_mapping.x);
}

// ---- Positions. These avoid inverse_view_projection, which is imprecise far from the origin.

// The point in view space that shows at `ndc` and lies at `view_depth`, as for the corners of light clusters.
fn eyepoint_ndc_to_view(camera: EyepointCamera, ndc: vec2f, view_depth: f32) -> vec3f {
    var right_up: vec2f = eyepoint_transform(camera.inverse_projection, vec4f(ndc, 0.0, 1.0)).xy;
    if (!eyepoint_is_orthographic(camera)) { right_up *= view_depth; }
    return vec3f(right_up, -view_depth);
}

// `position` in view space.
fn eyepoint_world_to_view(camera: EyepointCamera, position: vec3f) -> vec3f {
    return eyepoint_transform(camera.view, vec4f(position - camera.position.xyz, 0.0)).xyz;
}

// The world offset from the camera to the point that shows at `ndc` and lies at `view_depth`.
fn eyepoint_get_offset(camera: EyepointCamera, ndc: vec2f, view_depth: f32) -> vec3f {
    return eyepoint_transform(camera.inverse_view, vec4f(eyepoint_ndc_to_view(camera, ndc, view_depth), 0.0)).xyz;
}

// The position of a fragment in view space, as for SSAO.
fn eyepoint_reconstruct_view_position(camera: EyepointCamera, ndc: vec2f, depth: f32) -> vec3f {
    return eyepoint_ndc_to_view(camera, ndc, eyepoint_get_view_depth(camera, ndc, depth));
}

// The position of a fragment, as Camera::unproject gives it.
fn eyepoint_reconstruct_position(camera: EyepointCamera, ndc: vec2f, depth: f32) -> vec3f {
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, eyepoint_get_view_depth(camera, ndc, depth));
}

// ---- Rays

// The unit vector of Camera::front.
fn eyepoint_get_front(camera: EyepointCamera) -> vec3f {
    return eyepoint_transform(camera.inverse_view, vec4f(0.0, 0.0, -1.0, 0.0)).xyz;
}

// The origin of Camera::ray: the camera's position, or a point on the near plane if orthographic.
fn eyepoint_get_ray_origin(camera: EyepointCamera, ndc: vec2f) -> vec3f {
    if (!eyepoint_is_orthographic(camera)) { return camera.position.xyz; }
    return camera.position.xyz + eyepoint_get_offset(camera, ndc, camera.clip_planes.x);
}

// The unit direction of Camera::ray.
fn eyepoint_get_ray_direction(camera: EyepointCamera, ndc: vec2f) -> vec3f {
    if (eyepoint_is_orthographic(camera)) { return eyepoint_get_front(camera); }
    return normalize(eyepoint_get_offset(camera, ndc, 1.0));
}

// The unit vector from `position` toward the viewer, for lighting.
fn eyepoint_get_view_direction(camera: EyepointCamera, position: vec3f) -> vec3f {
    var offset: vec3f = camera.position.xyz - position;
    if (eyepoint_is_orthographic(camera) || dot(offset, offset) == 0.0) { return -eyepoint_get_front(camera); }
    return normalize(offset);
}

// ---- Motion, for TAA and motion blur. It is this frame's uv minus the previous frame's, without the jitter.

// x and y of `clip_position` after the division by w. They are outside -1..1 for a point behind the camera.
fn eyepoint_clip_to_ndc(clip_position: vec4f) -> vec2f {
    if (clip_position.w <= 0.0) { return vec2f(2.0, 2.0); }
    return clip_position.xy / clip_position.w;
}

// Where `position` showed in the previous frame. It is outside -1..1 if it did not show.
fn eyepoint_get_previous_ndc(camera: EyepointCamera, position: vec3f) -> vec2f {
    return eyepoint_clip_to_ndc(eyepoint_transform(camera.previous_view_projection, vec4f(position, 1.0)));
}

// The motion to `ndc` from `previous`, which is a point in the present view space, or a direction if its w is 0.
fn eyepoint_get_motion_from(camera: EyepointCamera, ndc: vec2f, previous: vec4f) -> vec2f {
    var previous_ndc: vec2f = eyepoint_clip_to_ndc(eyepoint_transform(camera.previous_clip_from_view, previous));
    return (ndc - camera.ndc_mapping.xy - previous_ndc) * vec2f(0.5, camera.ndc_mapping.z);
}

// The motion of a fragment that is still in the world. The background follows only a perspective camera's rotation.
fn eyepoint_get_motion(camera: EyepointCamera, ndc: vec2f, depth: f32) -> vec2f {
    var previous: vec4f = vec4f(eyepoint_reconstruct_view_position(camera, ndc, depth), 1.0);
    if (eyepoint_is_background(camera, depth)) {
        if (eyepoint_is_orthographic(camera)) { return vec2f(0.0, 0.0); }
        previous = vec4f(eyepoint_ndc_to_view(camera, ndc, 1.0), 0.0);
    }
    return eyepoint_get_motion_from(camera, ndc, previous);
}

// The motion of a point that was at `previous_position` in the previous frame.
fn eyepoint_get_object_motion(camera: EyepointCamera, position: vec3f, previous_position: vec3f) -> vec2f {
    var clip_position: vec4f = eyepoint_transform(camera.projection, vec4f(eyepoint_world_to_view(camera, position), 1.0));
    var previous: vec4f = vec4f(eyepoint_world_to_view(camera, previous_position), 1.0);
    return eyepoint_get_motion_from(camera, eyepoint_clip_to_ndc(clip_position), previous);
}

// ---- Culling and level of detail

// Frustum culling, as Frustum::intersects: true for every visible sphere, and possibly for a hidden one near an edge.
fn eyepoint_is_sphere_visible(camera: EyepointCamera, center: vec3f, radius: f32) -> bool {
    for (var i: i32 = 0; i < 6; i++) {
        if (dot(camera.frustum_planes[i], vec4f(center, 1.0)) < -radius) { return false; }
    }
    return true;
}

// The height of a framebuffer's pixel in world units, at the nearest point of a sphere. It depends on the distance and
// not on the view depth, so it stays the same while the camera turns.
fn eyepoint_get_lod_pixel_size(camera: EyepointCamera, center: vec3f, radius: f32) -> f32 {
    var view_per_ndc: f32 = abs(eyepoint_transform(camera.inverse_projection, vec4f(0.0, 1.0, 0.0, 0.0)).y);
    var size: f32 = 2.0 * view_per_ndc * camera.framebuffer.w;
    if (eyepoint_is_orthographic(camera)) { return size; }
    return size * max(distance(center, camera.position.xyz) - radius, camera.clip_planes.x);
}

// For Hi-Z occlusion culling: gives the least and the greatest uv of a sphere, which may be outside 0..1, and its least
// view depth. False if the sphere is not wholly beyond the near plane: then `uv_bounds` is the whole target.
fn eyepoint_project_sphere(camera: EyepointCamera, center: vec3f, radius: f32, uv_bounds: ptr<function, vec4f>,
                             nearest_view_depth: ptr<function, f32>) -> bool {
    var view_center: vec3f = eyepoint_world_to_view(camera, center);
    var view_depth: f32 = -view_center.z;
    *uv_bounds = vec4f(0.0, 0.0, 1.0, 1.0);
    *nearest_view_depth = view_depth - radius;
    if (view_depth - radius < camera.clip_planes.x) { return false; }

    // The corners of its outline at view depth 1. If perspective, those are on its tangents in the xz and yz planes.
    var right_up: vec2f = view_center.xy;
    var low: vec2f = right_up - radius;
    var high: vec2f = right_up + radius;
    if (!eyepoint_is_orthographic(camera)) {
        var tangent_length: vec2f = sqrt(right_up * right_up + (view_depth - radius) * (view_depth + radius));
        low = (right_up * tangent_length - view_depth * radius) / (view_depth * tangent_length + right_up * radius);
        high = (right_up * tangent_length + view_depth * radius) / (view_depth * tangent_length - right_up * radius);
    }
    var low_uv: vec2f = eyepoint_ndc_to_uv(camera, eyepoint_transform(camera.projection, vec4f(low, -1.0, 1.0)).xy);
    var high_uv: vec2f = eyepoint_ndc_to_uv(camera, eyepoint_transform(camera.projection, vec4f(high, -1.0, 1.0)).xy);
    *uv_bounds = vec4f(min(low_uv, high_uv), max(low_uv, high_uv));
    return true;
}
