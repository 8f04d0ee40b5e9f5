// Long random sequences of calls, with extreme values. --calls=N and --seed=N change the run.
// viewing.cpp does the same for Viewer.
#define DOCTEST_CONFIG_IMPLEMENT
#include "../unit/support.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/follow.hpp>
#include <eyepoint/format.hpp>
#include <eyepoint/framing.hpp>
#include <eyepoint/input.hpp>
#include <eyepoint/interop.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/text.hpp>
#include <eyepoint/transition.hpp>
#include <eyepoint/views.hpp>

#include <cstdlib>
#include <functional>

// A call, named by its source text.
#define NAMED_CALL(...)                                                                                                \
    NamedCall {                                                                                                        \
        #__VA_ARGS__, [&]() -> Result { return __VA_ARGS__; }                                                          \
    }

namespace {
unsigned long long call_count = 400000, seed = 1;

struct NamedCall {
    std::string name;
    std::function<Result()> function;
};

template <class T> class RandomCaller {
public:
    void run_sequence() {
        const std::vector<NamedCall> calls = make_calls();
        unsigned long long error_count = 0;
        for (unsigned long long index = 0; index < call_count / 2; ++index) {
            if (index % 60 == 0) {
                other_ = std::exchange(camera_, random_.next_camera<T>());
                orbit_.controls = Orbit<T>().controls;
            }
            if (random_.next_bool(0.03)) randomize_controls();
            const NamedCall& call = calls[random_.next_index(calls.size())];
            const Camera<T> before = camera_;
            const V3<T> pivot = orbit_.pivot();
            const Result result = call.function();
            const char* failure = check_invariants();
            if (!result && !(are_identical(camera_, before) && pivot == orbit_.pivot()))
                failure = "a rejected call changed something";
            if (!result && *result.message() == 0) failure = "an error has no cause";
            if (failure != nullptr) FAIL(doctest::String(failure), " after call ", index, ": ", call.name);
            error_count += result ? 0U : 1U;
        }
        CHECK(error_count > call_count / 50);
        CHECK(error_count < call_count / 4);
    }

private:
    std::vector<NamedCall> make_calls() {
        Camera<T>& c = camera_;
        return {
            // camera.hpp
            NAMED_CALL((c.move(Direction(random_.next_index(6))), Result())),
            NAMED_CALL((c.set_move_held(Direction(random_.next_index(6)), random_.next_bool(0.3)), Result())),
            NAMED_CALL((c.set_clip_space(clip_spaces[random_.next_index(clip_spaces.size())]), Result())),
            NAMED_CALL(c.move_axes(next_number(), next_number(), next_number())),
            NAMED_CALL(c.rotate(next_number(500), next_number(500))),
            NAMED_CALL(c.zoom(next_number())),
            NAMED_CALL(c.update(next_size(0.1))),
            NAMED_CALL(c.set_position(next_vector())),
            NAMED_CALL(c.resolve_collision(next_vector())),
            NAMED_CALL(c.translate(next_vector())),
            NAMED_CALL(c.set_view(other_)),
            NAMED_CALL(c.look_at(next_vector())),
            NAMED_CALL(c.look_to(next_vector())),
            NAMED_CALL(c.turn(next_angle(), next_angle())),
            NAMED_CALL(c.turn_local(next_angle(), next_angle(), next_angle())),
            NAMED_CALL(c.set_angles(next_angle(), next_angle(), next_angle())),
            NAMED_CALL(c.set_orientation(next_rotation())),
            NAMED_CALL(c.set_world_up(next_vector())),
            NAMED_CALL(c.rotate_world_up(next_vector())),
            NAMED_CALL(c.set_viewport(next_size(2000), next_size(2000))),
            NAMED_CALL(c.set_z_near(next_number<T>())),
            NAMED_CALL(c.set_z_far(next_number<T>(1000))),
            NAMED_CALL(c.set_clip_planes(next_size<T>(1), next_size<T>(900))),
            NAMED_CALL(c.set_fov(deg(next_size(180)))),
            NAMED_CALL(c.set_fov_x(deg(next_size(180)))),
            NAMED_CALL(c.set_lens(next_lens())),
            NAMED_CALL(c.set_focus({next_vector(), next_size<T>()})),
            NAMED_CALL(c.set_scene({next_vector(), next_size<T>()})),
            NAMED_CALL(c.set_scene(-glm::abs(next_vector()), glm::abs(next_vector()))),
            // orbit.hpp and input.hpp
            NAMED_CALL(orbit_.rotate(next_number(500), next_number(500))),
            NAMED_CALL(orbit_.turn(next_angle(), next_angle())),
            NAMED_CALL(orbit_.turn_to(next_angle(), next_angle())),
            NAMED_CALL(orbit_.twist(next_angle(), next_pixel())),
            NAMED_CALL(orbit_.pan(next_number(500), next_number(500))),
            NAMED_CALL(orbit_.pan(next_number(500), next_number(500), next_pixel())),
            NAMED_CALL(orbit_.translate(next_vector())),
            NAMED_CALL(orbit_.zoom(next_number())),
            NAMED_CALL(orbit_.zoom(next_number(), next_pixel())),
            NAMED_CALL(orbit_.zoom_toward(next_number(), next_vector())),
            NAMED_CALL(orbit_.set_distance(next_size<T>())),
            NAMED_CALL(orbit_.set_pivot(next_vector())),
            NAMED_CALL(orbit_.follow(next_vector())),
            NAMED_CALL(orbit_.grab(next_vector())),
            NAMED_CALL((orbit_.release(), Result())),
            NAMED_CALL(orbit_.update(c, next_size(0.01))),
            NAMED_CALL(orbit_.update(c, next_size(0.1))),
            NAMED_CALL(orbit_.update(c, next_size(0.3))),
            NAMED_CALL(orbit_.update(c, next_size(1))),
            NAMED_CALL(fit(orbit_, c, next_box())),
            NAMED_CALL(drive(c, next_input(), next_size(0.1), next_size())),
            NAMED_CALL(drive(orbit_, c, next_input(), next_size(0.1), next_bindings())),
            // framing.hpp
            NAMED_CALL(fit(c, next_box(), next_size<T>(0.5))),
            NAMED_CALL(fit(c, Sphere<T>{next_vector(), next_size<T>()})),
            NAMED_CALL(fit_clip_planes(c, next_box())),
            NAMED_CALL(make_orthographic(c, next_vector())),
            NAMED_CALL(make_perspective(c, next_vector(), deg(next_size(180)))),
            NAMED_CALL(confine(c, next_box())),
            // transition.hpp, path.hpp and follow.hpp
            NAMED_CALL((c = interpolate(c, other_, next_size<T>(1)), Result())),
            NAMED_CALL((c = interpolate(c, other_, next_size<T>(1), next_vector()), Result())),
            NAMED_CALL((transition_ = Transition<T>(c, other_, next_size(1))).update(c, next_size(0.3))),
            NAMED_CALL((transition_.set_goal(other_), transition_.update(c, next_size(0.1)))),
            NAMED_CALL((transition_.set_goal(other_, next_vector()), transition_.update(c, next_size(0.1)))),
            NAMED_CALL(transition_.update(c, next_size(0.3))),
            NAMED_CALL(transition_.cancel(c)),
            NAMED_CALL(play(c, make_keyframes(random_.next_camera<T>()), next_number(3))),
            NAMED_CALL(play_loop(c, make_keyframes(other_), next_number(30))),
            NAMED_CALL(follow_.update(c, next_vector(), next_size(0.3))),
            NAMED_CALL(follow_.update(c, next_vector(), next_size(0.3),
                                      [&](const Ray<T>&, T, T) { return std::optional(next_number<T>()); })),
            NAMED_CALL(follow_.translate(next_vector())),
            // interop.hpp
            NAMED_CALL(set_intrinsics(c,
                                      {next_size<T>(900), next_size<T>(900), next_number<T>(900), next_number<T>(900),
                                       next_size<T>(900), next_size<T>(900)},
                                      PixelCenter::opencv)),
            NAMED_CALL(set_extrinsics(c, next_rotation(), next_vector())),
            NAMED_CALL(set_extrinsics(c, glm::mat3_cast(glm::normalize(next_rotation())), next_vector())),
            NAMED_CALL(
                set_world_matrix(c, glm::scale(glm::translate(other_.inverse_view(), next_vector()), next_vector()))),
            NAMED_CALL(set_view_matrix(c, corrupt_matrix(other_.view()), Axes(random_.next_index(3)))),
            NAMED_CALL(set_projection_matrix(c, corrupt_matrix(other_.projection()), other_.clip_space())),
            NAMED_CALL(set_camera_matrix(c, glm::mat<4, 3, T>(corrupt_matrix(other_.view())), next_size(900),
                                         next_size(900), PixelCenter::colmap)),
            NAMED_CALL(set_openxr_fov(c, deg(-next_size(90)), deg(next_size(90)), deg(next_size(90)),
                                      deg(-next_size(90)), next_size(900), next_size(900))),
            NAMED_CALL(c.set_lens(gltf_perspective<T>(next_size(3), next_size(1), next_size(900), next_size(2)))),
            NAMED_CALL(c.set_lens(gltf_orthographic<T>(next_size(), next_size(), next_size(1), next_size(900)))),
            // views.hpp, shadows.hpp and text.hpp
            NAMED_CALL(crop(c, next_pixel(), next_pixel())),
            NAMED_CALL(jitter(c, next_pixel(), V2<T>{next_size<T>(900), next_size<T>(900)})),
            NAMED_CALL(offset_eye(c, next_number<T>(), next_size<T>())),
            NAMED_CALL(face_cube(c, int(random_.next_index(7)), int(random_.next_index(50)),
                                 CubeLayout(random_.next_index(3)))),
            NAMED_CALL(reflect(c, next_plane())),
            NAMED_CALL(fit_cascade(c, other_, next_size<T>(1), next_size<T>(50), next_vector(),
                                   int(random_.next_index(50)), next_box())),
            NAMED_CALL(from_string(c, to_string(other_))),
        };
    }

    // ---- Arguments

    // Mostly ordinary, so that most calls get past their checks.
    template <class U = double> U next_number(double extent = 10) {
        if (!random_.next_bool(0.12)) return U(random_.next_number(-extent, extent));
        const U sign = random_.next_bool(0.3) ? -1 : 1;
        using Limits = std::numeric_limits<U>;
        switch (random_.next_index(4)) {
        case 0: return make_non_finite_values<U>()[random_.next_index(4)];
        case 1: return sign * U(std::pow(10, random_.next_number(-1, 1) * Limits::max_exponent10));
        case 2: return sign * U(std::pow(10, random_.next_number(-19, 19)));
        default:
            return sign *
                   std::array<U, 7>{
                       0, 1, 90, 180, (Limits::max)(), (Limits::min)(), Limits::denorm_min()}[random_.next_index(7)];
        }
    }
    template <class U = double> U next_size(double extent = 10) {
        return random_.next_bool(0.8) ? U(random_.next_number(0, extent)) : next_number<U>(extent);
    }
    Angle next_angle() { return deg(next_number(200)); }
    V2<T> next_pixel() { return V2<T>{next_number<T>(1000), next_number<T>(1000)}; }
    V3<T> next_vector() {
        return random_.next_bool(0.05) ? camera_.position()
                                       : V3<T>{next_number<T>(), next_number<T>(), next_number<T>()};
    }
    glm::qua<T> next_rotation() { return glm::qua<T>{next_number<T>(), next_vector()}; }
    Box<T> next_box() {
        const V3<T> low = next_vector();
        return {low, low + V3<T>{next_size<T>(), next_size<T>(), next_size<T>()}};
    }
    Lens<T> next_lens() {
        Lens<T> lens = random_.next_bool(0.5) ? Lens<T>::perspective(deg(next_size(180)), next_size<T>(1))
                                              : Lens<T>::orthographic(next_size<T>(), next_number<T>(), 50);
        if (random_.next_bool(0.4)) lens = lens.with_automatic_planes();
        if (random_.next_bool(0.3)) lens = lens.with_z_far(next_size<T>(1000));
        if (random_.next_bool(0.3)) lens.shift = V2<T>{next_number<T>(1), next_number<T>(1)};
        if (random_.next_bool(0.3)) lens.pixel_aspect = next_size<T>(2);
        if (random_.next_bool(0.3)) lens.frame_aspect = next_size<T>(2);
        return lens;
    }
    Input next_input() {
        Input input;
        input.viewport = dvec2{next_size(2000), next_size(2000)};
        input.cursor = dvec2(next_pixel());
        input.wheel = next_number();
        input.left.drag = dvec2(next_pixel());
        input.right.drag = dvec2(next_pixel());
        input.keys.forward = random_.next_bool(0.5);
        input.keys.fast = random_.next_bool(0.5);
        input.right.held = random_.next_bool(0.5);
        input.modifiers.alt = random_.next_bool(0.3);
        for (Input::Finger& finger : input.fingers)
            finger = {random_.next_bool(0.2), dvec2(next_pixel()), dvec2(next_pixel())};
        return input;
    }

    Bindings next_bindings() {
        return std::array{Bindings::viewer(), Bindings::blender(), Bindings::unity(),
                          Bindings::map()}[random_.next_index(4)];
    }
    Plane<T> next_plane() { return {next_vector(), next_number<T>()}; }
    glm::mat<4, 4, T> corrupt_matrix(glm::mat<4, 4, T> matrix) {
        if (random_.next_bool(0.5)) matrix[int(random_.next_index(4))][int(random_.next_index(4))] = next_number<T>();
        return matrix;
    }

    std::array<Keyframe<T>, 3> make_keyframes(const Camera<T>& last) {
        return {Keyframe<T>{-next_size(1), other_}, {next_size(1), camera_}, {1 + next_size(), last}};
    }

    void randomize_controls() {
        camera_.controls = {next_size<T>(),         deg(next_size(1)),   random_.next_bool(0.5),
                            random_.next_bool(0.5), next_size<T>(1),     next_size<T>(2),
                            deg(next_size(20)),     deg(next_size(180)), deg(next_size(100))};
        if (random_.next_bool(0.3)) camera_.controls.pitch_limit.reset();
        orbit_.controls = {deg(next_size(1)),   next_size<T>(1),      next_size<T>(2),
                           next_size<T>(1),     next_size<T>(100),    deg(-next_size(200)),
                           deg(next_size(200)), deg(-next_size(200)), deg(next_size(200))};
        camera_.controls.free_flight = random_.next_bool(0.3);
        orbit_.controls.trackball = random_.next_bool(0.3);
        orbit_.controls.pan_level = random_.next_bool(0.5);
        orbit_.controls.follow_half_life = next_size<T>(1);
        orbit_.controls.coast_half_life = next_size<T>(1);
        if (random_.next_bool(0.3)) orbit_.controls.pivot_bounds = next_box();
        if (random_.next_bool(0.3)) orbit_.controls.zoom_bounds = next_box();
        follow_.controls = {next_size<T>(),  V2<T>(next_vector()), next_size<T>(1),        next_size<T>(1),
                            next_size<T>(1), next_size<T>(),       glm::abs(next_vector())};
        follow_.controls.occlusion_delay = next_size<T>(0.5);
    }

    // ---- Invariants

    template <class Vector> static bool is_finite_value(const Vector& v) { return get_max_error(v, v) == 0; }

    // Returns the invariant that does not hold, if any.
    const char* check_invariants() {
        const Camera<T>& c = camera_;
        const std::vector<double> state = make_snapshot(c);
        if (!std::ranges::all_of(state, is_finite_number) || !is_finite_value(orbit_.pivot()))
            return "the state is not finite";
        if (get_basis_error(c) > 30 * eps<T>) return "the basis is not orthonormal";
        for (const auto& matrix : {c.view(), c.view_projection(), c.inverse_projection(), c.inverse_view_projection(),
                                   c.view_relative_to(next_vector())})
            if (!is_finite_value(matrix)) return "a matrix is not finite";
        const Ray<T> ray = c.ray(next_pixel());
        if (!is_finite_value(ray.origin) || get_max_error(glm::length(dvec3(ray.direction)), 1) > 30 * eps<T>)
            return "a ray is wrong";
        if (!is_finite_value(c.project(next_vector()).value_or(V3<T>(0))) ||
            !is_finite_value(c.unproject(next_pixel(), next_size<T>(1)).value_or(V3<T>(0))))
            return "project or unproject is not finite";
        if (get_max_error(intersect(ray, next_box()).value_or(0), 0) == huge_error) return "a hit is not finite";
        const Frustum frustum(c);
        const auto corners = frustum.corners(next_size<T>(), next_size<T>(1000));
        if (!std::ranges::all_of(frustum.planes(), is_finite_value<glm::vec<4, T>>)) return "a plane is not finite";
        if (!std::ranges::all_of(corners, is_finite_value<V3<T>>)) return "a corner is not finite";
        if (!random_.next_bool(0.1)) return nullptr;
        const char* const failure = check_derived_values(frustum);
        return failure != nullptr ? failure : check_array_results(frustum);
    }

    const char* check_derived_values(const Frustum<T>& frustum) {
        const Camera<T>& c = camera_;
        const Frustum from_matrix(corrupt_matrix(c.view_projection()), c.clip_space());
        const Rect<T> rect = screen_bounds(c, next_box()).value_or(Rect<T>{});
        if (!std::ranges::all_of(from_matrix.planes(), is_finite_value<glm::vec<4, T>>) ||
            !is_finite_value(from_matrix.corners(1, 2)[5]) || !is_finite_value(rect.min + rect.max) ||
            !is_finite_number(double(pixel_size(c, next_vector()))) ||
            !is_finite_value(oblique_projection(c, next_plane()).value_or(c.view())) ||
            !is_finite_value(reprojection(other_, c)) || !is_finite_value(depth_coefficients(c)))
            return "a derived value is not finite";
        if (const Box<T> bounds = next_box(); frustum.contains(bounds) && !frustum.intersects(bounds))
            return "a box that is inside the view was culled";
        if (!is_finite_value(project_segment(c, next_vector(), next_vector()).value_or(std::array<V3<T>, 2>{})[1]))
            return "a projected segment is not finite";
        const CameraUniforms uniforms = make_uniforms(c, {.previous = other_, .origin = c.position()});
        if (!is_finite_value(uniforms.view)) return "a uniform view matrix is not finite";
        if (!is_finite_value(damp(c.position(), other_.position(), next_size(), next_size())))
            return "a damped value is not finite";
        if (Camera<T> loaded = c; !from_string(loaded, to_string(c)) || loaded.position() != c.position())
            return "a saved view does not load";
        return std::format("{}", c).contains("nan") ? "a printed camera is not finite" : nullptr;
    }

    const char* check_array_results(const Frustum<T>& frustum) {
        const Camera<T>& c = camera_;
        std::array<T, 20> depths;
        std::array<V3<T>, 20> points, rays, world;
        for (T& depth : depths) depth = next_size<T>(1);
        unproject(c, next_pixel(), depths, world);
        for (V3<T>& point : points) point = next_vector();
        std::array<Box<T>, 20> boxes;
        for (Box<T>& box : boxes) box = next_box();
        std::vector<std::uint32_t> visible;
        cull(frustum, boxes, visible);
        if (!std::ranges::is_sorted(visible)) return "the visible indices are out of order";
        const std::vector matrices(20, corrupt_matrix(other_.view()));
        for (const auto& hit : {pick(c, next_pixel(), boxes), pick(c, next_pixel(), boxes, matrices),
                                pick_point(c, next_pixel(), next_size<T>(100), points)})
            if (hit && !is_finite_number(double(hit->distance))) return "a picked distance is not finite";
        project(c, points, points);
        ray_directions(c, next_pixel(), rays);
        const bool are_finite = std::ranges::all_of(world, is_finite_value<V3<T>>) &&
                                std::ranges::all_of(points, is_finite_value<V3<T>>) &&
                                std::ranges::all_of(rays, is_finite_value<V3<T>>);
        return are_finite ? nullptr : "a batch result is not finite";
    }

    Random random_{seed};
    Camera<T> camera_, other_;
    Orbit<T> orbit_;
    Follow<T> follow_;
    Transition<T> transition_;
};
} // namespace

TEST_CASE_TEMPLATE("the invariants hold through any sequence of calls", T, float, double) {
    RandomCaller<T>().run_sequence();
}

TEST_CASE("a long run of mouse moves leaves no roll") {
    Random random(seed);
    Cameraf camera({0, 0, 0}, {1, 0, 0}, {1, 2, 3});
    for (unsigned long long move = 0; move < 10 * call_count; ++move)
        camera.rotate(random.next_number(-50, 50), random.next_number(-50, 50));
    CHECK(camera.roll().degrees() == 0);
    CHECK(get_max_error(glm::dot(dvec3(camera.right()), glm::normalize(dvec3(1, 2, 3))), 0) < 4 * eps<float>);
}

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        if (std::strncmp(argv[i], "--calls=", 8) == 0) call_count = std::strtoull(argv[i] + 8, nullptr, 10);
        if (std::strncmp(argv[i], "--seed=", 7) == 0) seed = std::strtoull(argv[i] + 7, nullptr, 10);
    }
    return doctest::Context(argc, argv).run();
}
