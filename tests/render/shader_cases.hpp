// shader.glsl's functions on a real renderer, against the answers of Camera and Frustum.
#pragma once

#include "cases.hpp"

enum class Function { linear_depth, position, ray_origin, ray_direction, view_direction, previous_ndc, is_visible };

// A camera in double that sees a wall, which fills its viewport. All that is drawn is relative to `origin`.
struct WallScene {
    static constexpr double wall_depth = 12;
    Camerad camera, previous;
    dvec3 origin;

    // `arguments` are paint.yzw of functions.glsl.
    Image draw_function(Function function, const glm::vec3& arguments = {-1, 0, 0}) const {
        Pass pass{Cameraf(camera)};
        pass.uniforms = make_uniforms(camera, previous, origin);
        pass.matrix = pass.uniforms->view_projection;
        Triangles wall;
        const dvec3 center = camera.position() + camera.front() * wall_depth - origin;
        add_quad(wall, center, camera.right() * 40.0, camera.up() * 40.0, glm::vec4(float(function), arguments));
        return draw(pass, wall);
    }

    // The largest difference between a function's result and get_expected(pixel).
    template <class GetExpected>
    double measure_error(Function function, const GetExpected& get_expected, float depth = -1) const {
        const Image image = draw_function(function, {depth, 0, 0});
        double max_error = 0;
        for (int y = 0; y < image.size.y; y += 7) {
            for (int x = 0; x < image.size.x; x += 7) {
                const dvec3 expected = get_expected(dvec2(x + 0.5, y + 0.5));
                max_error =
                    glm::max<double>(max_error, get_max_error(dvec3(image.pixels[image.index(x, y)]), expected));
            }
        }
        return max_error;
    }

    dvec3 get_wall_point(const dvec2& pixel) const { return get_point_at_pixel(camera, pixel, wall_depth); }
};

// Runs check(scene) for each camera of for_each_camera: near the origin, and 6,400 km from it.
template <class Check> void for_each_wall_scene(const Check& check) {
    for_each_camera([&](const Cameraf& source, Random&) {
        for (const dvec3& origin : {dvec3(0), dvec3(3.7e6, -3.7e6, 3.7e6)}) {
            WallScene scene{Camerad(source), {}, origin};
            scene.camera.translate(origin);
            scene.previous = scene.camera;
            scene.previous.rotate(60, -40);
            scene.previous.translate(scene.camera.right() * 0.7);
            check(scene);
        }
    });
}

TEST_CASE("the shader finds the depth and the position of what was drawn") {
    for_each_wall_scene([](const WallScene& scene) {
        const auto get_wall_depth = [](const dvec2&) { return dvec3(WallScene::wall_depth, 0, 0); };
        const auto get_position = [&](const dvec2& pixel) { return scene.get_wall_point(pixel) - scene.origin; };
        CHECK(scene.measure_error(Function::linear_depth, get_wall_depth) < 2e-4);
        CHECK(scene.measure_error(Function::position, get_position) < 3e-4);
    });
}

TEST_CASE("the shader's rays are those of the camera, and its view direction is their opposite") {
    for_each_wall_scene([](const WallScene& scene) {
        const auto get_origin = [&](const dvec2& pixel) { return scene.camera.ray(pixel).origin - scene.origin; };
        const auto get_direction = [&](const dvec2& pixel) { return scene.camera.ray(pixel).direction; };
        const auto get_opposite = [&](const dvec2& pixel) { return -get_direction(pixel); };
        CHECK(scene.measure_error(Function::ray_origin, get_origin) < 1e-5);
        CHECK(scene.measure_error(Function::ray_direction, get_direction) < 2e-6);
        CHECK(scene.measure_error(Function::view_direction, get_opposite) < 2e-6);
    });
}

TEST_CASE("the shader finds where the previous camera projected a point, and nowhere if it was behind") {
    for_each_wall_scene([](WallScene scene) {
        const double y_sign = scene.camera.clip_space().y_axis == ClipSpace::YAxis::up ? -1 : 1;
        const auto get_previous_ndc = [&](const dvec2& pixel) {
            const dvec2 previous_pixel = project_to_pixel(scene.previous, scene.get_wall_point(pixel));
            return dvec3((previous_pixel / scene.camera.viewport() * 2.0 - 1.0) * dvec2(1, y_sign), 0);
        };
        CHECK(scene.measure_error(Function::previous_ndc, get_previous_ndc) < 2e-5);

        if (scene.camera.lens().is_orthographic()) return;
        scene.previous = scene.camera;
        scene.previous.turn_local(deg(180), {}, {});
        for (const glm::vec4& result : scene.draw_function(Function::previous_ndc).pixels)
            if (std::abs(result.x) <= 1) FAIL("a point behind the previous camera is inside its viewport");
    });
}

TEST_CASE("the shader culls the spheres that Frustum culls") {
    for_each_wall_scene([](const WallScene& scene) {
        const Frustumd frustum(scene.camera);
        for (const double distance : {-3.0, 20.0, 1e5}) {
            const auto is_visible = [&](int x, int y, double radius) {
                const dvec2 pixel = (dvec2(x + 0.5, y + 0.5) - dvec2(160, 120)) * 3.0 + dvec2(160, 120);
                return frustum.intersects(Sphered{scene.camera.ray(pixel).get_point(distance), radius});
            };
            const double radius = 2, tolerance = 1e-6 * std::abs(distance) + 1e-4;
            const Image image = scene.draw_function(Function::is_visible, {-1, radius, distance});
            int mismatch_count = 0;
            for (int y = 0; y < image.size.y; y += 3)
                for (int x = 0; x < image.size.x; x += 3)
                    if (image.paint(x, y) > 0 ? !is_visible(x, y, radius + tolerance)
                                              : is_visible(x, y, radius - tolerance))
                        ++mismatch_count;
            CHECK(mismatch_count == 0);
        }
    });
}

TEST_CASE("at depths of 0 and 1 the shader gives the clip planes, and nothing that is not finite") {
    for_each_wall_scene([](const WallScene& scene) {
        const float near_depth = scene.camera.clip_space().depth == ClipSpace::Depth::one_to_zero ? 1 : 0;
        const double z_far = get_far_plane(scene.camera).value_or(1e15);
        const auto get_near = [&](const dvec2&) { return dvec3(scene.camera.z_near(), 0, 0); };
        const auto get_far = [&](const dvec2&) { return dvec3(z_far, 0, 0); };
        CHECK(scene.measure_error(Function::linear_depth, get_near, near_depth) < 1e-6);
        CHECK(scene.measure_error(Function::linear_depth, get_far, 1 - near_depth) < 1e-6 * z_far);

        const auto get_zero = [](const dvec2&) { return dvec3(0); };
        const auto get_opposite = [&](const dvec2& pixel) { return -scene.camera.ray(pixel).direction; };
        for (const float depth : {0.0f, 1.0f}) {
            CHECK(scene.measure_error(Function::position, get_zero, depth) < huge_error);
            CHECK(scene.measure_error(Function::previous_ndc, get_zero, depth) < huge_error);
            CHECK(scene.measure_error(Function::view_direction, get_opposite, depth) < 1e-5);
        }
    });
}
