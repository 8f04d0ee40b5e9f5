#include "support.hpp"

TEST_CASE_TEMPLATE("a known camera has known matrices", T, float, double) {
    const auto camera = with_lens(Camera<T>({0, 0, 5}, {0, 0, 4}), Lens<T>::perspective(deg(60), T(0.3), T(100)));
    CHECK(get_max_error(camera.view(), glm::translate(glm::dmat4(1), dvec3(0, 0, -5))) == 0);
    const auto p = camera.projection();
    CHECK(get_max_error(dvec4(p[0][0], p[1][1], p[2][2], p[3][2]), {1.2990381, 1.7320508, -1.0060181, -0.6018054}) <
          2e-7);
}

TEST_CASE_TEMPLATE("a known camera projects a cube's corners to known pixels", T, float, double) {
    const auto camera = with_lens(Camera<T>({0, 0, 5}, {0, 0, 4}), Lens<T>::perspective(deg(60), T(0.3), T(100)));
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(45.0), dvec3(1, 1, 0)));
    CHECK(get_max_error(project_to_pixel(camera, turn * dvec3(-0.5)), {327.205, 324.265}) < 1e-3);
    CHECK(get_max_error(project_to_pixel(camera, turn * dvec3(0.5)), {483.873, 272.042}) < 1e-3);
}

TEST_CASE_TEMPLATE("the view is glm's lookAtRH", T, float, double) {
    Random random(20);
    for (int i = 0; i < 300; ++i) {
        const V3<T> camera_position(random.next_point(10)), target(random.next_point(10)), up(random.next_direction());
        const double upright = glm::length(glm::cross(glm::normalize(dvec3(target - camera_position)), dvec3(up)));
        CHECK(get_max_error(Camera<T>(camera_position, target, up).view(),
                            glm::lookAtRH(dvec3(camera_position), dvec3(target), dvec3(up))) < 100 * eps<T> / upright);
    }
}

TEST_CASE_TEMPLATE("the projections are glm's, in every clip space", T, float, double) {
    Random random(21);
    for (int i = 0; i < 300; ++i) {
        const dvec2 size{random.next_number(300, 1500), random.next_number(300, 1500)};
        const double fov = random.next_number(10, 150), n = double(T(random.next_number(0.01, 2))),
                     f = double(T(random.next_number(5, 5000)));
        const double aspect = size.x / size.y, top = n * std::tan(glm::radians(fov) / 2);
        const V2<T> shift(dvec2(random.next_point(1.5)));
        const dvec2 low = (dvec2(shift) - 1.0) * dvec2(aspect, 1), high = (dvec2(shift) + 1.0) * dvec2(aspect, 1);

        // The last function is glm's for depth 0..1; swapping its near and far reverses the depth.
        const auto check_projection = [&](const Lens<T>& lens, const glm::dmat4& opengl, const auto& zero_to_one) {
            Camera<T> camera;
            camera.set_viewport(size);
            camera = with_lens(camera, lens);
            const glm::dmat4 flip_y = glm::scale(glm::dmat4(1), dvec3(1, -1, 1));
            const glm::dmat4 expected[] = {opengl,
                                           flip_y * zero_to_one(n, f),
                                           zero_to_one(n, f),
                                           zero_to_one(f, n),
                                           flip_y * zero_to_one(f, n),
                                           zero_to_one(f, n)};
            for (std::size_t k = 0; k < clip_spaces.size(); ++k) {
                camera.set_clip_space(clip_spaces[k]);
                CHECK(get_max_error(camera.projection(), expected[k]) < 200 * eps<T>);
            }
        };
        Lens<T> lens = Lens<T>::perspective(deg(fov), T(n), T(f));
        check_projection(lens, glm::perspectiveRH_NO(glm::radians(fov), aspect, n, f),
                         [&](double a, double b) { return glm::perspectiveRH_ZO(glm::radians(fov), aspect, a, b); });
        lens.shift = shift;
        check_projection(lens, glm::frustumRH_NO(low.x * top, high.x * top, low.y * top, high.y * top, n, f),
                         [&](double a, double b) {
                             const double half = top * a / n;
                             return glm::frustumRH_ZO(low.x * half, high.x * half, low.y * half, high.y * half, a, b);
                         });
        check_projection(lens.with_height(2), glm::orthoRH_NO(low.x, high.x, low.y, high.y, n, f),
                         [&](double a, double b) { return glm::orthoRH_ZO(low.x, high.x, low.y, high.y, a, b); });
    }
}

TEST_CASE_TEMPLATE("an infinite far plane is the limit of a finite one", T, float, double) {
    for (const ClipSpace clip_space : clip_spaces) {
        Camera<T> camera;
        camera.set_clip_space(clip_space);
        const auto without = with_lens(camera, Lens<T>::perspective(deg(70), T(0.5)));
        CHECK(get_max_error(without.projection(),
                            with_lens(camera, Lens<T>::perspective(deg(70), T(0.5), T(1e17))).projection()) <
              4 * eps<T>);
        CHECK(are_identical(without, with_lens(camera, Lens<T>::perspective(deg(70), T(0.5), make_infinity<T>()))));
    }
}

TEST_CASE_TEMPLATE("the product and the inverses are what glm computes", T, float, double) {
    Random random(22);
    for (int i = 0; i < 500; ++i) {
        const Camera<T> camera = random.next_camera<T>();
        const glm::dmat4 view(camera.view()), projection(camera.projection());
        CHECK(get_max_error(camera.view_projection(), projection * view) < 1e3 * eps<T>);
        CHECK(get_max_error(camera.inverse_view(), glm::inverse(view)) < 1e3 * eps<T>);
        CHECK(get_max_error(camera.inverse_projection(), glm::inverse(projection)) < 1e3 * eps<T>);
        CHECK(get_max_error(camera.inverse_view_projection(), glm::inverse(view) * glm::inverse(projection)) <
              3e3 * eps<T>);
    }
}

TEST_CASE("a camera-relative view is precise in float at the distance of the sun") {
    const dvec3 origin(1.5e11, 0, 0), camera_position(0.25, 1.5, 3), target(0, 1, 0);
    const Camerad camera(origin + camera_position, origin + target);
    CHECK(get_max_error(glm::mat4(camera.view_relative_to(origin)),
                        glm::lookAtRH(camera_position, target, dvec3(0, 1, 0))) < 1e-6);
}

TEST_CASE_TEMPLATE("a resize never stretches the image, and a frame with an aspect stays whole", T, float, double) {
    Lens<T> lens = Lens<T>::perspective(deg(90), 1);
    lens.frame_aspect = 2;
    Camera<T> framed = with_lens(Camera<T>(), lens), unframed = make_plain_camera<T>();
    for (const dvec2 size : {dvec2(800, 400), dvec2(400, 800), dvec2(2000, 100)}) {
        framed.set_viewport(size);
        unframed.set_viewport(size);
        const double half_height = glm::min<double>(size.y, size.x / 2) / 2;
        CHECK(get_max_error(project_to_pixel(framed, {2, -1, -1}), size / 2.0 + dvec2(2, 1) * half_height) < 1e-3);
        CHECK(get_max_error(project_to_pixel(unframed, {1, -1, -1}), size / 2.0 + size.y / 2) < 1e-3);
        CHECK(get_max_error(framed.aspect(), size.x / size.y) < 1e-6);
    }
}
