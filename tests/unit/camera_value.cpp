// The camera as a value: making, converting, comparing and restoring it.
#include "support.hpp"

#include <eyepoint/input.hpp>
#include <eyepoint/transition.hpp>

namespace {
template <class Value> constexpr bool is_read_only = !std::is_assignable_v<Value, std::decay_t<Value>>;

// `camera.position() += step` would change a temporary.
template <class T> void check_getters(Camera<T>& c, Orbit<T>& orbit) {
    static_assert(
        is_read_only<decltype(c.position())> && is_read_only<decltype(c.front())> &&
        is_read_only<decltype(c.right())> && is_read_only<decltype(c.up())> && is_read_only<decltype(c.world_up())> &&
        is_read_only<decltype(c.yaw())> && is_read_only<decltype(c.pitch())> && is_read_only<decltype(c.roll())> &&
        is_read_only<decltype(c.orientation())> && is_read_only<decltype(c.viewport())> &&
        is_read_only<decltype(c.clip_space())> && is_read_only<decltype(c.focal_length())> &&
        is_read_only<decltype(c.principal_point())> && is_read_only<decltype(c.lens())> &&
        is_read_only<decltype(c.view())> && is_read_only<decltype(c.projection())> &&
        is_read_only<decltype(c.view_projection())> && is_read_only<decltype(c.inverse_view())> &&
        is_read_only<decltype(c.inverse_projection())> && is_read_only<decltype(c.inverse_view_projection())> &&
        is_read_only<decltype(c.lens().fov_y())> && is_read_only<decltype(orbit.pivot())>);
    static_assert(!is_read_only<V3<T>>);
}
} // namespace

TEST_CASE("a camera can be constructed from a position, or by default in an aggregate") {
    Camera camera(glm::vec3(0, 0, 3));
    static_assert(std::is_same_v<decltype(camera), Cameraf>);
    static_assert(std::is_same_v<decltype(Camera(dvec3(0))), Camerad>);
    CHECK(get_max_error(camera.view(), glm::translate(glm::dmat4(1), dvec3(0, 0, -3))) == 0);

    struct View {
        const char* name;
        Orbit<float> orbit;
        Cameraf camera;
        Transition<float> transition;
        Pane pane;
    };
    View view{"top", {}, {}, {}, {}}; // as the compiler fills in View{"top"}
    check_getters(camera, view.orbit);
    CHECK(get_max_error(view.orbit.pivot(), {0, 0, 0}) == 0);
}

TEST_CASE_TEMPLATE("position, angles and lens, read back and set again, give the same matrices", T, float, double) {
    Random random(120);
    for (int i = 0; i < 300; ++i) {
        Camera<T> camera = random.next_camera<T>();
        CHOOSE(looks_at, false, true);
        CHOOSE(takes_quaternion, false, true);
        CHOOSE(rotates, false, true);
        if (looks_at) camera.look_at(V3<T>(random.next_point(10)));
        if (takes_quaternion) camera.set_orientation(random.next_pose<T>().orientation());
        if (rotates) camera.rotate(random.next_number(-99, 99), random.next_number(-99, 99));
        camera.zoom(random.next_number(-3, 3));

        Camera<T> restored;
        restored.set_viewport(camera.viewport());
        restored.set_clip_space(camera.clip_space());
        restored.set_world_up(camera.world_up());
        CHECK(restored.set_lens(camera.lens()));
        restored.set_position(camera.position());
        restored.set_angles(camera.yaw(), camera.pitch(), camera.roll());
        CHECK(bool(restored == camera));
        CHECK(get_max_error(restored.view(), camera.view()) <= fast_math_tolerance<T> / 2);
        CHECK(get_max_error(restored.projection(), camera.projection()) <= fast_math_tolerance<T> / 2);
    }
}

TEST_CASE_TEMPLATE("cameras compare by pose, lens, viewport and clip space only", T, float, double) {
    const Camera<T> camera({1, 2, 3}, {0, 0, 0});
    std::array<Camera<T>, 8> others;
    others.fill(camera);
    others[0].translate({0, 0, 1e-3});
    others[1].turn_local({}, {}, deg(1));
    others[2].set_world_up({0, 0, 1});
    others[3].zoom(1);
    others[4].set_clip_planes(T(0.1), {});
    others[5].set_viewport(400, 300);
    others[6].set_clip_space(ClipSpace::vulkan());
    others[7].controls.speed = 9;
    for (std::size_t i = 0; i < others.size(); ++i) CHECK((others[i] != camera) == (i < 7));
}

TEST_CASE("a camera converts from float to double and back") {
    Random random(121);
    for (int i = 0; i < 100; ++i) {
        Cameraf narrow = random.next_camera<float>();
        narrow.controls.speed = 7;
        narrow.controls.free_flight = true;
        const Camerad wide(narrow);
        CHECK(get_max_error(wide.view(), narrow.view()) < 1e-5);
        CHECK(get_max_error(wide.projection(), narrow.projection()) < 1e-5);
        CHECK(wide.controls.speed == 7);
        CHECK(wide.controls.free_flight);
        CHECK(get_max_error(Cameraf(wide).view_projection(), narrow.view_projection()) < 1e-4);
    }
    CHECK(get_max_error(Cameraf(Camerad(dvec3(1e100))).position(), {0, 0, 0}) == 0); // out of range, so the default
}

TEST_CASE("set_viewport takes a vector of any scalar") {
    Cameraf camera;
    CHECK(camera.set_viewport(glm::ivec2(640, 360)));
    CHECK(get_max_error(camera.viewport(), {640, 360}) == 0);
    CHECK(camera.set_viewport(glm::vec2(30, 20)));
    CHECK(get_max_error(camera.viewport(), {30, 20}) == 0);
    CHECK(camera.set_viewport({1.5, 2}));
    CHECK(get_max_error(camera.viewport(), {1.5, 2}) == 0);
    CHECK(is_error(camera.set_viewport(glm::uvec2(0, 0)), "viewport"));
}

TEST_CASE("a viewport of a fractional size is all in viewport(), so equal cameras have equal matrices") {
    Random random(302);
    for (int i = 0; i < 100; ++i) {
        Cameraf camera = random.next_camera<float>(), copy = camera;
        camera.set_viewport(random.next_number(200, 2000), random.next_number(200, 2000));
        copy.set_viewport(camera.viewport());
        CHECK(copy == camera);
        CHECK(copy.projection() == camera.projection());
    }
}

TEST_CASE_TEMPLATE("set_view restores the image and the focus of a copy", T, float, double) {
    Random random(300);
    for (int i = 0; i < 50; ++i) {
        Camera<T> saved = random.next_camera<T>();
        if (random.next_bool(0.5)) CHECK(saved.set_lens(saved.lens().with_automatic_planes()));
        if (random.next_bool(0.7)) saved.set_focus({V3<T>(random.next_point(3000)), 2});
        if (random.next_bool(0.3)) saved.expire_focus();
        Camera<T> camera = random.next_camera<T>();
        camera.set_focus({V3<T>(1), 7});
        camera.set_viewport(saved.viewport());
        camera.set_clip_space(saved.clip_space());
        CHECK(camera.set_view(saved));
        CHECK(are_identical(camera, saved));
    }
}

TEST_CASE_TEMPLATE("set_view keeps what does not belong to a view", T, float, double) {
    Camera<T> camera({0, 0, 5});
    camera.controls.half_life = T(0.2);
    camera.set_move_held(Direction::forward, true);
    camera.update(1);
    camera.move(Direction::up);
    const Camera<T> saved = camera;

    camera.set_move_held(Direction::forward, false);
    camera.set_viewport(1280, 720);
    camera.set_clip_space(ClipSpace::vulkan());
    camera.set_scene({{0, 0, 0}, 4000});
    camera.controls.speed = 7;

    SUBCASE("the released move and the velocity do not return") {
        CHECK(camera.set_view(saved));
        camera.update(1);
        CHECK(camera.position() == saved.position());
    }
    SUBCASE("a move that is held now continues") {
        camera.set_move_held(Direction::left, true);
        CHECK(camera.set_view(saved));
        CHECK(camera.is_move_held(Direction::left));
        CHECK(camera.controls.speed == 7);
    }
    SUBCASE("the projection is for the present viewport, clip space and scene") {
        CHECK(camera.set_view(saved));
        CHECK(camera.z_far() > 4000);
        glm::dmat4 expected =
            glm::perspectiveRH_ZO(glm::radians(60.0), 1280.0 / 720, double(camera.z_near()), double(camera.z_far()));
        expected[1][1] *= -1;
        CHECK(get_max_error(camera.projection(), expected) < 1e-5);
    }
}

TEST_CASE("set_view rejects a lens that is out of range for the present viewport") {
    Cameraf camera;
    CHECK(camera.set_viewport(1e8, 1e8));
    const Cameraf before = camera;
    CHECK(is_error(camera.set_view(with_lens(Cameraf({1, 2, 3}), Lensf::orthographic(1e-12f))), "range"));
    CHECK(are_identical(camera, before));
}
