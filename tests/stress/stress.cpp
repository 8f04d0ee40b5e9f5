// Long random sequences over the whole interface, with extreme values. --calls=N and --seed=N change the run.
#define DOCTEST_CONFIG_IMPLEMENT
#include "../unit/support.hpp"

#include <eyepoint/batch.hpp>
#include <eyepoint/follow.hpp>
#include <eyepoint/framing.hpp>
#include <eyepoint/input.hpp>
#include <eyepoint/interop.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/screen.hpp>
#include <eyepoint/shadows.hpp>
#include <eyepoint/transition.hpp>
#include <eyepoint/views.hpp>

#include <cstdlib>

namespace {
unsigned long long calls = 400000, seed = 1;

template <class T> class RandomCaller {
public:
    void run() {
        for (unsigned long long call = 0; call < calls / 2; ++call) {
            if (call % 60 == 0) {
                other_ = std::exchange(camera_, random_.next_camera<T>());
                orbit_.controls = Orbit<T>().controls;
            }
            if (random_.next_bool(0.03)) randomize_controls();
            const std::size_t choice = random_.next_index(52);
            const Camera<T> before = camera_;
            const V3<T> pivot = orbit_.pivot();
            const Result result = choice < 16   ? call_camera(choice)
                                  : choice < 33 ? call_extras(choice - 16)
                                  : choice < 43 ? call_derived(choice - 33)
                                                : call_motion(choice - 43);
            const char* failure = inspect();
            if (!result && !(are_identical(camera_, before) && pivot == orbit_.pivot()))
                failure = "a rejected call changed something";
            if (!result && *result.message() == 0) failure = "an error has no cause";
            if (failure != nullptr) FAIL(doctest::String(failure), " after call ", call, " of kind ", choice);
            error_count_ += result ? 0U : 1U;
        }
        CHECK(error_count_ > calls / 50);
        CHECK(error_count_ < calls / 4);
    }

private:
    // Mostly ordinary, so that most calls get past their checks.
    template <class U = double> U number(double extent = 10) {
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
    template <class U = double> U size(double extent = 10) {
        return random_.next_bool(0.8) ? U(random_.next_number(0, extent)) : number<U>(extent);
    }
    Angle angle() { return deg(number(200)); }
    V2<T> pixel() { return V2<T>{number<T>(1000), number<T>(1000)}; }
    V3<T> vector() {
        return random_.next_bool(0.05) ? camera_.position() : V3<T>{number<T>(), number<T>(), number<T>()};
    }
    glm::qua<T> rotation() { return glm::qua<T>{number<T>(), vector()}; }
    Box<T> box() {
        const V3<T> low = vector();
        return {low, low + V3<T>{size<T>(), size<T>(), size<T>()}};
    }
    Lens<T> lens() {
        Lens<T> lens = random_.next_bool(0.5) ? Lens<T>::perspective(deg(size(180)), size<T>(1))
                                              : Lens<T>::orthographic(size<T>(), number<T>(), 50);
        if (random_.next_bool(0.4)) lens = lens.with_automatic_planes();
        if (random_.next_bool(0.3)) lens = lens.with_z_far(size<T>(1000));
        if (random_.next_bool(0.3)) lens.shift = V2<T>{number<T>(1), number<T>(1)};
        if (random_.next_bool(0.3)) lens.pixel_aspect = size<T>(2);
        if (random_.next_bool(0.3)) lens.frame_aspect = size<T>(2);
        return lens;
    }
    Input input() {
        Input input;
        input.viewport = dvec2{size(2000), size(2000)};
        input.cursor = dvec2(pixel());
        input.wheel = number();
        input.left.drag = dvec2(pixel());
        input.right.drag = dvec2(pixel());
        input.keys.forward = random_.next_bool(0.5);
        input.keys.fast = random_.next_bool(0.5);
        input.right.held = random_.next_bool(0.5);
        input.modifiers.alt = random_.next_bool(0.3);
        for (Input::Finger& finger : input.fingers) finger = {random_.next_bool(0.2), dvec2(pixel()), dvec2(pixel())};
        return input;
    }

    Bindings bindings() {
        return std::array{Bindings::viewer(), Bindings::blender(), Bindings::unity(),
                          Bindings::map()}[random_.next_index(4)];
    }
    Plane<T> plane() { return {vector(), number<T>()}; }
    glm::mat<4, 4, T> corrupt_matrix(glm::mat<4, 4, T> matrix) {
        if (random_.next_bool(0.5)) matrix[int(random_.next_index(4))][int(random_.next_index(4))] = number<T>();
        return matrix;
    }

    void randomize_controls() {
        camera_.controls = {size<T>(),  deg(size(1)),  random_.next_bool(0.5), random_.next_bool(0.5), size<T>(1),
                            size<T>(2), deg(size(20)), deg(size(180)),         deg(size(100))};
        if (random_.next_bool(0.3)) camera_.controls.pitch_limit.reset();
        orbit_.controls = {deg(size(1)),    size<T>(1),     size<T>(2),      size<T>(1),    size<T>(100),
                           deg(-size(200)), deg(size(200)), deg(-size(200)), deg(size(200))};
        camera_.controls.free_flight = random_.next_bool(0.3);
        orbit_.controls.trackball = random_.next_bool(0.3);
        orbit_.controls.pan_level = random_.next_bool(0.5);
        orbit_.controls.follow_half_life = size<T>(1);
        orbit_.controls.coast_half_life = size<T>(1);
        if (random_.next_bool(0.3)) orbit_.controls.pivot_bounds = box();
        if (random_.next_bool(0.3)) orbit_.controls.zoom_bounds = box();
        follow_.controls = {size<T>(),  V2<T>(vector()), size<T>(1),        size<T>(1),
                            size<T>(1), size<T>(),       glm::abs(vector())};
        follow_.controls.occlusion_delay = size<T>(0.5);
    }

    Result call_camera(std::size_t choice) {
        Camera<T>& c = camera_;
        switch (choice) {
        case 0:
            if (random_.next_bool(0.5)) c.move(Direction(random_.next_index(6)));
            else c.set_move_held(Direction(random_.next_index(6)), random_.next_bool(0.3));
            return {};
        case 1: return c.move_axes(number(), number(), number());
        case 2: return c.rotate(number(500), number(500));
        case 3: return c.zoom(number());
        case 4: return c.update(size(0.1));
        case 5: return random_.next_bool(0.5) ? c.set_position(vector()) : c.resolve_collision(vector());
        case 6: return random_.next_bool(0.7) ? c.translate(vector()) : c.set_view(other_);
        case 7: return random_.next_bool(0.5) ? c.look_at(vector()) : c.look_to(vector());
        case 8: return c.turn(angle(), angle());
        case 9: return c.set_angles(angle(), angle(), angle());
        case 10: return c.set_orientation(rotation());
        case 11: return random_.next_bool(0.5) ? c.set_world_up(vector()) : c.rotate_world_up(vector());
        case 12: return c.set_viewport(size(2000), size(2000));
        case 13:
            if (random_.next_bool(0.5))
                return random_.next_bool(0.5) ? c.set_z_near(number<T>()) : c.set_z_far(number<T>(1000));
            return random_.next_bool(0.5) ? c.set_fov(deg(size(180))) : c.set_fov_x(deg(size(180)));
        case 14:
            if (random_.next_bool(0.5)) return c.set_lens(lens());
            if (const Box<T> bounds = box(); random_.next_bool(0.3)) return c.set_scene(bounds.min, bounds.max);
            return random_.next_bool(0.5) ? c.set_focus({vector(), size<T>()}) : c.set_scene({vector(), size<T>()});
        default: return c.set_clip_space(clip_spaces[random_.next_index(clip_spaces.size())]), Result();
        }
    }

    Result call_extras(std::size_t choice) {
        Camera<T>& c = camera_;
        switch (choice) {
        case 0:
            return random_.next_bool(0.5) ? orbit_.rotate(number(500), number(500))
                                          : orbit_.pan(number(500), number(500));
        case 1: return random_.next_bool(0.5) ? orbit_.zoom(number()) : orbit_.zoom(number(), pixel());
        case 2: return random_.next_bool(0.5) ? orbit_.set_pivot(vector()) : orbit_.follow(vector());
        case 3:
        case 4: return orbit_.update(c, size(0.3));
        case 5: return random_.next_bool(0.5) ? fit(c, box(), size<T>(0.5)) : fit(c, Sphere<T>{vector(), size<T>()});
        case 6: return make_orthographic(c, vector());
        case 7: return make_perspective(c, vector(), deg(size(180)));
        case 8:
            return c = interpolate(c, other_, size<T>(1),
                                   random_.next_bool(0.5) ? std::optional(vector()) : std::nullopt),
                   Result();
        case 9: transition_ = Transition<T>(c, other_, size(1)); return transition_.update(c, size(0.3));
        case 10: return transition_.update(c, size(0.3));
        case 11:
            return set_intrinsics(
                c, {size<T>(900), size<T>(900), number<T>(900), number<T>(900), size<T>(900), size<T>(900)},
                PixelCenter::opencv);
        case 12:
            return random_.next_bool(0.5) ? set_extrinsics(c, rotation(), vector())
                                          : set_extrinsics(c, glm::mat3_cast(glm::normalize(rotation())), vector());
        case 13: return set_world_matrix(c, glm::scale(glm::translate(other_.inverse_view(), vector()), vector()));
        case 14:
            return set_openxr_fov(c, deg(-size(90)), deg(size(90)), deg(size(90)), deg(-size(90)), size(900),
                                  size(900));
        case 15:
            return c.set_lens(random_.next_bool(0.5) ? gltf_perspective<T>(size(3), size(1), size(900), size(2))
                                                     : gltf_orthographic<T>(size(), size(), size(1), size(900)));
        default:
            return random_.next_bool(0.5) ? drive(c, input(), size(0.1), size())
                                          : drive(orbit_, c, input(), size(0.1), bindings());
        }
    }

    Result call_derived(std::size_t choice) {
        Camera<T>& c = camera_;
        switch (choice) {
        case 0: return crop(c, pixel(), pixel());
        case 1: return jitter(c, pixel(), V2<T>{size<T>(900), size<T>(900)});
        case 2: return offset_eye(c, number<T>(), size<T>());
        case 3:
            return face_cube(c, int(random_.next_index(7)), int(random_.next_index(50)),
                             CubeLayout(random_.next_index(3)));
        case 4: return reflect(c, plane());
        case 5: return fit_cascade(c, other_, size<T>(1), size<T>(50), vector(), int(random_.next_index(50)), box());
        case 6: return random_.next_bool(0.5) ? fit_clip_planes(c, box()) : c.set_clip_planes(size<T>(1), size<T>(900));
        case 7: return set_view_matrix(c, corrupt_matrix(other_.view()));
        case 8: return set_projection_matrix(c, corrupt_matrix(other_.projection()), other_.clip_space());
        default:
            return set_camera_matrix(c, glm::mat<4, 3, T>(corrupt_matrix(other_.view())), size(900), size(900),
                                     PixelCenter::colmap);
        }
    }

    Result call_game() {
        Camera<T>& c = camera_;
        switch (random_.next_index(6)) {
        case 0:
            return follow_.update(c, vector(), size(0.3),
                                  [&](const Ray<T>&, T, T) { return std::optional(number<T>()); });
        case 1: return random_.next_bool(0.7) ? follow_.update(c, vector(), size(0.3)) : follow_.translate(vector());
        case 2: return confine(c, box());
        case 3: return orbit_.twist(angle(), pixel());
        case 4: orbit_.release(); return random_.next_bool(0.3) ? orbit_.grab(vector()) : Result();
        default:
            if (random_.next_bool(0.5)) transition_.set_goal(other_);
            else transition_.set_goal(other_, vector());
            return transition_.update(c, size(0.1));
        }
    }

    Result call_motion(std::size_t choice) {
        Camera<T>& c = camera_;
        switch (choice) {
        case 0: return c.turn_local(angle(), angle(), angle());
        case 1: return random_.next_bool(0.5) ? orbit_.turn(angle(), angle()) : orbit_.turn_to(angle(), angle());
        case 2: return random_.next_bool(0.5) ? orbit_.zoom_toward(number(), vector()) : orbit_.set_distance(size<T>());
        case 3: return call_game();
        case 4:
            return random_.next_bool(0.5) ? orbit_.translate(vector()) : orbit_.pan(number(500), number(500), pixel());
        case 5: return fit(orbit_, c, box());
        case 6: return transition_.cancel(c);
        case 7: return orbit_.update(c, size(0.3));
        default: {
            const Keyframe<T> keys[] = {{-size(1), other_}, {size(1), c}, {1 + size(), random_.next_camera<T>()}};
            return random_.next_bool(0.8)
                       ? play(c, keys, number(3))
                       : play_loop(c, std::array{keys[0], keys[1], Keyframe<T>{20, other_}}, number(30));
        }
        }
    }

    template <class Vector> static bool finite(const Vector& v) { return get_max_error(v, v) == 0; }

    // Returns what is wrong, if anything is.
    const char* inspect() {
        const Camera<T>& c = camera_;
        const std::vector<double> state = make_snapshot(c);
        if (!std::ranges::all_of(state, is_finite_number) || !finite(orbit_.pivot())) return "the state is not finite";
        if (get_basis_error(c) > 30 * eps<T>) return "the basis is not orthonormal";
        for (const auto& matrix : {c.view(), c.view_projection(), c.inverse_projection(), c.inverse_view_projection(),
                                   c.view_relative_to(vector())})
            if (!finite(matrix)) return "a matrix is not finite";
        const Ray<T> ray = c.ray(pixel());
        if (!finite(ray.origin) || get_max_error(glm::length(dvec3(ray.direction)), 1) > 30 * eps<T>)
            return "a ray is wrong";
        if (!finite(c.project(vector()).value_or(V3<T>(0))) ||
            !finite(c.unproject(pixel(), size<T>(1)).value_or(V3<T>(0))))
            return "project or unproject is not finite";
        if (get_max_error(intersect(ray, box()).value_or(0), 0) == huge_error) return "a hit is not finite";
        const Frustum frustum(c);
        const auto corners = frustum.corners(size<T>(), size<T>(1000));
        if (!std::ranges::all_of(frustum.planes(), finite<glm::vec<4, T>>)) return "a plane is not finite";
        if (!std::ranges::all_of(corners, finite<V3<T>>)) return "a corner is not finite";
        if (!random_.next_bool(0.1)) return nullptr;
        const Frustum from_matrix(corrupt_matrix(c.view_projection()), c.clip_space());
        const Rect<T> rect = screen_bounds(c, box()).value_or(Rect<T>{});
        if (!std::ranges::all_of(from_matrix.planes(), finite<glm::vec<4, T>>) ||
            !finite(from_matrix.corners(1, 2)[5]) || !finite(rect.min + rect.max) ||
            !is_finite_number(double(pixel_size(c, vector()))) ||
            !finite(oblique_projection(c, plane()).value_or(c.view())) || !finite(reprojection(other_, c)) ||
            !finite(depth_coefficients(c)))
            return "a derived value is not finite";
        if (const Box<T> bounds = box(); frustum.contains(bounds) && !frustum.intersects(bounds))
            return "a box that is inside the view was culled";
        std::array<T, 20> depths;
        std::array<V3<T>, 20> points, rays, world;
        for (T& depth : depths) depth = size<T>(1);
        unproject(c, pixel(), depths, world);
        for (V3<T>& point : points) point = vector();
        project(c, points, points);
        ray_directions(c, pixel(), rays);
        const bool are_finite = std::ranges::all_of(world, finite<V3<T>>) &&
                                std::ranges::all_of(points, finite<V3<T>>) && std::ranges::all_of(rays, finite<V3<T>>);
        return are_finite ? nullptr : "a batch result is not finite";
    }

    Random random_{seed};
    Camera<T> camera_, other_;
    Orbit<T> orbit_;
    Follow<T> follow_;
    Transition<T> transition_;
    unsigned long long error_count_ = 0;
};
} // namespace

TEST_CASE_TEMPLATE("no sequence of calls leaves a NaN or a skewed basis, and a rejected call changes nothing", T, float,
                   double) {
    RandomCaller<T>().run();
}

TEST_CASE("a long run of mouse moves leaves no roll") {
    Random random(seed);
    Cameraf camera({0, 0, 0}, {1, 0, 0}, {1, 2, 3});
    for (unsigned long long move = 0; move < 10 * calls; ++move)
        camera.rotate(random.next_number(-50, 50), random.next_number(-50, 50));
    CHECK(camera.roll().degrees() == 0);
    CHECK(get_max_error(glm::dot(dvec3(camera.right()), glm::normalize(dvec3(1, 2, 3))), 0) < 4 * eps<float>);
}

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        if (std::strncmp(argv[i], "--calls=", 8) == 0) calls = std::strtoull(argv[i] + 8, nullptr, 10);
        if (std::strncmp(argv[i], "--seed=", 7) == 0) seed = std::strtoull(argv[i] + 7, nullptr, 10);
    }
    return doctest::Context(argc, argv).run();
}
