// The shader functions on a real driver, against geometry in double. Each language links these same cases.
// A clip space that is not the driver's own is converted at the vertices, so the fragments get the same coordinates.
#include "function_backend.hpp"

#include "../unit/depth_buffer.hpp"
#include "../unit/oracles.hpp"

namespace {
// In the order of functions.glsl.
enum class Function {
    ndc,
    uv,
    clip_position,
    view_depth,
    linear_depth,
    plane_depths,
    background,
    position,
    view_position,
    ndc_to_view,
    ray_origin,
    ray_direction,
    view_direction,
    far_view_direction,
    previous_ndc,
    motion,
    background_motion,
    object_motion,
    lod_pixel_size,
    sphere_min_uv,
    sphere_max_uv,
    sphere_depth,
    sphere_visibility,
    count
};

const dvec2 image_size(function_image_width, function_image_height);

// A camera that sees a tilted wall, which fills its image.
struct WallScene {
    Camerad camera;
    PassOptionsd options;
    double wall_depth = 12;
    bool uses_float_camera = false;

    // From the specifications: row 0 is at NDC y = -1 in OpenGL and Vulkan, and at +1 in Direct3D, Metal and WebGPU.
    double get_row_0_ndc_y() const {
        return camera.clip_space().reversed() == ClipSpace::direct3d().reversed() ? 1 : -1;
    }
    double get_top_ndc_y() const { return camera.clip_space().y_axis == ClipSpace::YAxis::up ? 1 : -1; }
    double get_far_depth() const { return camera.clip_space().depth == ClipSpace::Depth::one_to_zero ? 0 : 1; }
    bool is_orthographic() const { return camera.lens().is_orthographic(); }

    dvec2 uv_to_ndc(const dvec2& uv) const { return (uv * 2.0 - 1.0) * dvec2(1, -get_row_0_ndc_y()); }
    dvec2 pixel_to_uv(const dvec2& pixel) const {
        const dvec2 ndc = (pixel / camera.viewport() * 2.0 - 1.0) * dvec2(1, -get_top_ndc_y());
        return (ndc * dvec2(1, -get_row_0_ndc_y()) + 1.0) / 2.0;
    }
    dvec2 get_jitter() const { return dvec2(options.jitter) / image_size * camera.viewport(); }

    // The line of sight that the jittered image shows at `ndc`.
    SightLine get_sight_line(const dvec2& ndc) const {
        const dvec2 pixel = (ndc * dvec2(1, -get_top_ndc_y()) + 1.0) / 2.0 * camera.viewport();
        return make_sight_line(camera, pixel - get_jitter());
    }
    Rayd get_ray(const dvec2& ndc) const {
        const SightLine line = get_sight_line(ndc);
        return {line.get_point(is_orthographic() ? camera.z_near() : 0), glm::normalize(line.step)};
    }
    dvec3 get_wall_point(const dvec2& ndc) const {
        const SightLine line = get_sight_line(ndc);
        const dvec3 normal = camera.front() + camera.right() * 0.2 - camera.up() * 0.1;
        const dvec3 center = camera.position() + camera.front() * wall_depth;
        return line.get_point(glm::dot(center - line.origin, normal) / glm::dot(line.step, normal));
    }
    dvec3 to_view_space(const dvec3& point) const {
        return (point - camera.position()) * glm::dmat3(camera.right(), camera.up(), -camera.front());
    }

    // Where `previous_point` showed in the previous frame, as its uv now minus its uv then.
    dvec3 get_motion(const dvec3& point, const dvec3& previous_point) const {
        const dvec2 previous_pixel = project_to_pixel(options.previous.value_or(camera), previous_point);
        return {pixel_to_uv(project_to_pixel(camera, point)) - pixel_to_uv(previous_pixel), 0};
    }

    FunctionDraw make_draw(const FunctionBackend& backend) const {
        const bool has_unit_depth = camera.clip_space().depth != ClipSpace::Depth::minus_one_to_one;
        const bool draws_unit_depth = backend.depth_range == FunctionBackend::DepthRange::both
                                          ? has_unit_depth
                                          : backend.depth_range == FunctionBackend::DepthRange::zero_to_one;
        FunctionDraw draw{uses_float_camera ? make_uniforms(Cameraf(camera)) : make_uniforms(camera, options),
                          {},
                          {get_far_depth(), draws_unit_depth ? 1 : 0, 0, 0}};
        const dvec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
        for (std::size_t i = 0; i < 6; ++i) {
            dvec4 clip = glm::dmat4(draw.uniforms.projection) * dvec4(to_view_space(get_wall_point(corners[i])), 1);
            clip.y *= get_row_0_ndc_y() * backend.row_0_ndc_y;
            if (has_unit_depth != draws_unit_depth)
                clip.z = has_unit_depth ? 2 * clip.z - clip.w : (clip.z + clip.w) / 2;
            draw.vertices[i] = glm::vec4(clip);
        }
        return draw;
    }
};

struct Fragment {
    const WallScene& scene;
    dvec2 uv, ndc;
    dvec3 point; // of the wall
    dvec4 result;
};

// Draws the scenes in each language, and calls visit(function, fragment) for each pixel.
void for_each_fragment(const std::vector<WallScene>& scenes,
                       const std::function<void(Function, const Fragment&)>& visit) {
    for (const FunctionBackend& backend : get_function_backends()) {
        const doctest::String language = backend.name;
        CAPTURE(language);
        std::vector<FunctionDraw> draws;
        draws.reserve(scenes.size());
        for (const WallScene& scene : scenes) draws.push_back(scene.make_draw(backend));
        const std::vector<glm::vec4> pixels = backend.draw(draws);
        REQUIRE(pixels.size() == scenes.size() * function_image_width * function_image_height);
        auto pixel = pixels.begin();
        for (const WallScene& scene : scenes) {
            for (int y = 0; y < function_image_height; ++y) {
                for (int x = 0; x < function_image_width; ++x) {
                    const dvec2 uv = dvec2(x + 0.5, y + 0.5) / image_size, ndc = scene.uv_to_ndc(uv);
                    visit(Function((x + 5 * y + 3) % int(Function::count)),
                          {scene, uv, ndc, scene.get_wall_point(ndc), dvec4(*pixel++)});
                }
            }
        }
    }
}

// Each clip space, with a finite, an infinite and an orthographic lens, off centre, near the origin and 6,400 km away.
std::vector<WallScene> make_scenes(const std::function<void(WallScene&)>& edit) {
    Random random(7);
    std::vector<WallScene> scenes;
    for (const ClipSpace clip_space : clip_spaces) {
        for (Lensd lens : {Lensd::perspective(deg(70), 0.5, 100), Lensd::perspective(deg(70), 0.5),
                           Lensd::orthographic(12, -5, 400)}) {
            lens.shift = {0.35, -0.2};
            lens.pixel_aspect = 1.1;
            for (const dvec3& origin : {dvec3(0), dvec3(3.7e6, -3.7e6, 3.7e6)}) {
                WallScene scene{with_lens(random.next_pose<double>(), lens), {.origin = origin}};
                scene.camera.set_viewport(image_size);
                scene.camera.set_clip_space(clip_space);
                scene.camera.translate(origin);
                scene.options.previous = scene.camera;
                scene.options.previous->rotate(60, -40);
                scene.options.previous->translate(scene.camera.right() * 0.7);
                edit(scene);
                scenes.push_back(scene);
            }
        }
    }
    return scenes;
}

// A jitter of several pixels makes its omission obvious.
void add_hidpi_jitter(WallScene& scene) {
    scene.camera.set_viewport(image_size / 2.0);
    scene.options.previous->set_viewport(image_size / 2.0);
    scene.options.framebuffer = glm::vec2(image_size);
    scene.options.jitter = {1.5, -2.25};
}

void add_clip_plane(WallScene& scene, double depth) {
    const Camerad& camera = scene.camera;
    scene.options.clip_plane = Planed::through(camera.position() + camera.front() * depth,
                                               camera.front() - camera.right() * 0.3 + camera.up() * 0.2);
}

// The least or the greatest uv of the sphere of radius 1.5 about `center`, from the angles of its tangents.
dvec3 get_sphere_uv(const WallScene& scene, const dvec3& center, bool is_greatest) {
    const dvec3 view = scene.to_view_space(center);
    dvec2 uvs[2];
    for (int side = 0; side < 2; ++side) {
        dvec2 right_up(0);
        for (int axis = 0; axis < 2; ++axis) {
            const double radius = side == 0 ? -1.5 : 1.5;
            const double angle = std::atan2(view[axis], -view.z) + std::asin(radius / std::hypot(view[axis], view.z));
            right_up[axis] = scene.is_orthographic() ? view[axis] + radius : std::tan(angle);
        }
        uvs[side] = scene.pixel_to_uv(scene.camera.principal_point() + scene.get_jitter() +
                                      scene.camera.focal_length() * right_up * dvec2(1, -1));
    }
    return {is_greatest ? glm::max(uvs[0], uvs[1]) : glm::min(uvs[0], uvs[1]), 0};
}

// 1 if a sphere of radius 2 is visible, and 0 if not. Within rounding of a plane, it is `actual`.
double get_visibility(const WallScene& scene, const dvec2& ndc, double distance, double actual) {
    Camerad jittered = scene.camera;
    CHECK(jitter(jittered, scene.get_jitter(), jittered.viewport()));
    std::vector<dvec4> planes = extract_planes(jittered);
    if (const std::optional<Planed>& plane = scene.options.clip_plane) {
        std::erase_if(planes, [&](const dvec4& p) { return glm::dot(dvec3(p), jittered.front()) > 0.999; });
        planes.push_back(dvec4(plane->normal, plane->offset) / glm::length(plane->normal));
    }
    const double clearance = get_clearance(planes, Sphered{scene.get_ray(ndc * 3.0).get_point(distance), 2});
    if (std::abs(clearance) < 1e-6 * std::abs(distance) + 1e-4) return actual;
    return clearance > 0 ? 1 : 0;
}

struct Expectation {
    dvec3 value;
    double tolerance;
};

// Empty where the function does not apply.
std::optional<Expectation> get_expectation(Function function, const Fragment& fragment) {
    const auto& [scene, uv, ndc, point, result] = fragment;
    const Camerad& camera = scene.camera;
    const Camerad& previous = scene.options.previous.value_or(camera);
    const dvec3 origin = scene.options.origin;
    const Rayd ray = scene.get_ray(ndc);
    const double depth = get_view_depth(camera, point);
    const bool is_oblique = scene.options.clip_plane.has_value();
    const double z_far = get_far_plane(camera).value_or(double(1e15f));
    const auto get_pixel_size = [&](double radius) {
        const double distance = glm::max(glm::distance(point, camera.position()) - radius, camera.z_near());
        return (scene.is_orthographic() ? 1 : distance) / camera.focal_length().y * camera.viewport().y / image_size.y;
    };
    switch (function) {
    case Function::ndc: return {{{ndc, 0}, 1e-6}};
    case Function::uv: return {{{uv, 0}, 1e-6}};
    case Function::clip_position: return {{{ndc, 0}, 1e-5}};
    case Function::view_depth: return {{{depth, 0, 0}, 3e-4}};
    case Function::linear_depth: return is_oblique ? std::nullopt : std::optional(Expectation{{depth, 0, 0}, 3e-4});
    case Function::plane_depths:
        return is_oblique ? std::nullopt : std::optional(Expectation{{camera.z_near(), 1, z_far}, 1e-6});
    case Function::background: return {{{0, 1, scene.get_far_depth()}, 0}};
    case Function::position: return {{point - origin, 4e-4}};
    case Function::view_position: return {{scene.to_view_space(point), 4e-4}};
    case Function::ndc_to_view: return {{scene.to_view_space(scene.get_sight_line(ndc).get_point(7)), 1e-5}};
    case Function::ray_origin: return {{ray.origin - origin, 1e-5}};
    case Function::ray_direction: return {{ray.direction, 2e-6}};
    case Function::view_direction: return {{-ray.direction, 2e-6}};
    case Function::far_view_direction: return {{-ray.direction, 1e-5}};
    case Function::previous_ndc:
        return {{{scene.uv_to_ndc(scene.pixel_to_uv(project_to_pixel(previous, point))), 0}, 2e-5}};
    case Function::motion: return {{scene.get_motion(point, point), 1e-5}};
    case Function::background_motion:
        if (scene.is_orthographic()) return {{dvec3(0), 0}};
        return {{scene.get_motion(point, previous.position() + ray.direction), 2e-6}};
    case Function::object_motion: return {{scene.get_motion(point, point - dvec3(0.25, 0.125, 0)), 1e-5}};
    case Function::lod_pixel_size: return {{{get_pixel_size(1.5), get_pixel_size(90), 0}, 3e-5}};
    case Function::sphere_min_uv: return {{get_sphere_uv(scene, point, false), 2e-5}};
    case Function::sphere_max_uv: return {{get_sphere_uv(scene, point, true), 2e-5}};
    case Function::sphere_depth: return {{{depth - 1.5, 1, depth - 20 >= camera.z_near() ? 1 : 0}, 3e-4}};
    default:
        return {{{get_visibility(scene, ndc, -3, result.x), get_visibility(scene, ndc, 20, result.y),
                  get_visibility(scene, ndc, 1e5, result.z)},
                 0}};
    }
}

// Reports the first wrong pixel of each function.
void check_all_functions(const std::vector<WallScene>& scenes) {
    std::array<bool, std::size_t(Function::count)> has_failed{};
    for_each_fragment(scenes, [&](Function function, const Fragment& fragment) {
        const std::optional<Expectation> expected = get_expectation(function, fragment);
        if (!expected || has_failed[std::size_t(function)]) return;
        const double error = get_max_error(fragment.result, dvec4(expected->value, 1));
        has_failed[std::size_t(function)] = error > expected->tolerance;
        CHECK_MESSAGE(error <= expected->tolerance, "function ", int(function), ", scene ",
                      &fragment.scene - scenes.data());
    });
}

// The largest x or y of the result of `function`.
double get_max_result(const std::vector<WallScene>& scenes, Function function) {
    double max_result = 0;
    for_each_fragment(scenes, [&](Function evaluated, const Fragment& fragment) {
        if (evaluated == function) max_result = glm::max(max_result, get_max_error(fragment.result, {0, 0, 0, 1}));
    });
    return max_result;
}
} // namespace

TEST_CASE("the shader functions are right in a plain pass") {
    check_all_functions(make_scenes([](WallScene&) {}));
}

TEST_CASE("the shader functions are right in a jittered pass on a HiDPI framebuffer") {
    check_all_functions(make_scenes(add_hidpi_jitter));
}

TEST_CASE("the shader functions are right in a jittered pass with a clip plane") {
    check_all_functions(make_scenes([](WallScene& scene) {
        add_hidpi_jitter(scene);
        add_clip_plane(scene, 3);
    }));
}

TEST_CASE("a clip plane clips the camera's side of it") {
    int drawn_count = 0, clipped_count = 0, wrong_count = 0;
    for_each_fragment(make_scenes([](WallScene& scene) { add_clip_plane(scene, 12); }),
                      [&](Function, const Fragment& fragment) {
                          const Planed& plane = *fragment.scene.options.clip_plane;
                          const double distance = glm::dot(plane.normal, fragment.point) + plane.offset;
                          const bool is_drawn = fragment.result.w == 1;
                          ++(is_drawn ? drawn_count : clipped_count);
                          if (std::abs(distance) > 0.05 && is_drawn != (distance > 0)) ++wrong_count;
                      });
    CHECK(wrong_count == 0);
    CHECK(drawn_count > clipped_count / 10);
    CHECK(clipped_count > drawn_count / 10);
}

TEST_CASE("a still float camera far from the origin has no motion") {
    for (const double x : {1000, 10000}) {
        const std::vector<WallScene> scenes = make_scenes([&](WallScene& scene) {
            scene.camera.set_position({x, 0, 0});
            scene.wall_depth = 1;
            scene.uses_float_camera = true;
        });
        CHECK(get_max_result(scenes, Function::motion) * 1280 < 0.01);
    }
}

TEST_CASE("the background has no motion in a sidestep") {
    const std::vector<WallScene> scenes = make_scenes([](WallScene& scene) {
        scene.options.previous = scene.camera;
        scene.options.previous->translate(scene.camera.right() * 0.5);
    });
    CHECK(get_max_result(scenes, Function::background_motion) * 1280 < 0.001);
}

TEST_CASE("a point behind the previous camera did not show") {
    const std::vector<WallScene> scenes = make_scenes([](WallScene& scene) {
        scene.options.previous = scene.camera;
        scene.options.previous->turn_local(deg(180), {}, {});
    });
    int shown_count = 0;
    for_each_fragment(scenes, [&](Function function, const Fragment& fragment) {
        if (fragment.scene.is_orthographic()) return;
        if (function == Function::previous_ndc && std::abs(fragment.result.x) <= 1) ++shown_count;
        if (function == Function::motion && std::abs(fragment.uv.x - fragment.result.x - 0.5) <= 0.5) ++shown_count;
    });
    CHECK(shown_count == 0);
}
