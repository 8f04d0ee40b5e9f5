// What OpenGL and Vulkan must both draw.
#pragma once

#include "renderer.hpp"

#include <eyepoint/shadows.hpp>

#include <numeric>

inline void add_quad(Triangles& triangles, const dvec3& center, const dvec3& right, const dvec3& up,
                     const glm::vec4& vertex_color) {
    for (const dvec2 corner : {dvec2(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}})
        triangles.push_back({glm::vec4(center + right * corner.x + up * corner.y, 1), vertex_color});
}

// A square that faces the camera, or away if `half` is negative, and reaches that many pixels to each side.
inline dvec3 add_marker(Triangles& triangles, const Cameraf& camera, const dvec2& pixel, double distance, double half,
                        int vertex_color) {
    const dvec3 center = get_point_at_pixel(camera, glm::vec2(pixel), distance);
    const double size = (camera.lens().is_orthographic() ? 1 : distance) / double(camera.focal_length().y);
    add_quad(triangles, center, dvec3(camera.right()) * half * size, dvec3(camera.up()) * std::abs(half) * size,
             glm::vec4(float(vertex_color)));
    return center;
}

// The mean pixel, stored depth and shader's distance of what has that vertex colour.
inline dvec4 find_marker(const Image& image, int vertex_color) {
    dvec4 sum(0);
    double count = 0;
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            if (std::abs(image.get_vertex_color(x, y) - float(vertex_color)) > 0.01f) continue;
            sum += dvec4(x + 0.5, y + 0.5, image.depths[image.index(x, y)], image.pixels[image.index(x, y)].y);
            ++count;
        }
    }
    return count > 20 ? sum / count : dvec4(huge_error);
}

// Triangles of vertex colour 1 to 40 at all angles, 4 to 30 units in front of the camera, and seen from both sides.
inline Triangles make_random_triangles(Random& random, const Cameraf& camera) {
    Triangles triangles;
    for (int vertex_color = 1; vertex_color <= 40; ++vertex_color) {
        const dvec3 center = get_point_at_pixel(camera, random.next_pixel(camera), random.next_number(7, 27));
        const dvec3 corners[] = {center + random.next_point(1.7), center + random.next_point(1.7),
                                 center + random.next_point(1.7)};
        for (const int i : {0, 1, 2, 2, 1, 0})
            triangles.push_back({glm::vec4(corners[i], 1), glm::vec4(float(vertex_color))});
    }
    return triangles;
}

// The pixels where an image's vertex colour is not expected(x, y). A few on edges may round the other way.
template <class Expected> int count_mismatches(const Image& image, const Expected& expected) {
    int wrong = 0, covered_count = 0;
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            wrong += std::abs(image.get_vertex_color(x, y) - expected(x, y)) > 0.01f ? 1 : 0;
            covered_count += image.get_vertex_color(x, y) > 0 ? 1 : 0;
        }
    }
    CHECK(covered_count > 100);
    return wrong;
}

// Runs check(camera, random) with a finite, an infinite and an orthographic lens, off centre, in each clip space.
template <class Check> void for_each_camera(const Check& check) {
    Random random(7);
    for (const ClipSpace clip_space : get_native_clip_spaces()) {
        for (Lens<float> lens : {Lens<float>::perspective(deg(70), 0.5f, 500), Lens<float>::perspective(deg(70), 0.5f),
                                 Lens<float>::orthographic(12, -5, 400)}) {
            lens.shift = {0.35, -0.2};
            lens.pixel_aspect = 1.1f;
            if (!lens.plane_settings().z_far) lens.frame_aspect = 1.5f;
            Cameraf camera = with_lens(random.next_pose<float>(), lens);
            camera.set_viewport(320, 240);
            camera.set_clip_space(clip_space);
            check(camera, random);
        }
    }
}

TEST_CASE("markers are drawn at the pixel and the depth that project gives") {
    for_each_camera([](const Cameraf& camera, Random& random) {
        // Each hides a farther square, and is behind a nearer one that faces away.
        Triangles triangles;
        std::vector<dvec3> markers;
        for (int n = 1; n <= 12; ++n) {
            const dvec2 pixel = dvec2(glm::ivec2(n % 4 * 80 + 40, n % 3 * 80 + 40)) + dvec2(random.next_point(30));
            markers.push_back(add_marker(triangles, camera, pixel, std::pow(1.55, n), 4, n));
            add_marker(triangles, camera, pixel, std::pow(1.55, n) * 1.5, 4, 100);
            add_marker(triangles, camera, pixel, std::pow(1.55, n) / 1.5, -4, 200);
        }
        const Image image = draw(Pass(camera), triangles);
        for (int n = 1; n <= 12; ++n) {
            const glm::vec3 expected = camera.project(glm::vec3(markers[std::size_t(n - 1)])).value_or(glm::vec3(-1));
            const dvec4 found = find_marker(image, n);
            CHECK(get_max_error(dvec2(found), glm::vec2(expected)) < 0.6);
            CHECK(get_max_error(found.z, double(expected.z)) < 1e-6);
            CHECK(get_max_error(found.w / std::pow(1.55, n), 1) < 2e-4);
        }
    });
}

TEST_CASE("four crops compose one large image") {
    for_each_camera([](const Cameraf& camera, Random& random) {
        const Triangles scene = make_random_triangles(random, camera);
        const Image whole = draw(Pass(camera), scene);
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {320, 0}, {0, 240}, {320, 240}}) {
            const glm::ivec2 middle(190, 110), origin = glm::min<2, int>(corner, middle);
            Cameraf tile = camera;
            CHECK(crop(tile, glm::vec2(corner), glm::vec2(middle)));
            CHECK(count_mismatches(draw(Pass(tile), scene), [&](int x, int y) {
                      return whole.get_vertex_color(x + origin.x, y + origin.y);
                  }) < 4);
        }
    });
}

TEST_CASE("16 jittered frames average to a supersampled image") {
    for_each_camera([](Cameraf camera, Random& random) {
        camera.set_viewport(80, 60);
        Triangles scene = make_random_triangles(random, camera);
        for (Vertex& vertex : scene) vertex.vertex_color.x = 1;
        Pass large(camera);
        large.size *= 8;
        const Image fine = draw(large, scene), plain = draw(Pass(camera), scene);
        std::vector<double> error(plain.pixels.size()), plain_error(error.size());
        for (int y = 0; y < fine.size.y; ++y)
            for (int x = 0; x < fine.size.x; ++x)
                error[plain.index(x / 8, y / 8)] -= double(fine.get_vertex_color(x, y)) / 64;
        for (std::size_t i = 0; i < error.size(); ++i) plain_error[i] = error[i] + double(plain.pixels[i].x);

        camera.set_viewport(40, 30); // as on a HiDPI screen
        for (std::size_t frame = 0; frame < 16; ++frame) {
            Cameraf jittered = camera;
            CHECK(jitter(jittered, halton(frame), {80, 60}));
            Pass pass(jittered);
            pass.size = {80, 60};
            const Image image = draw(pass, scene);
            for (std::size_t i = 0; i < error.size(); ++i) error[i] += double(image.pixels[i].x) / 16;
        }
        const auto sum_squares = [](const std::vector<double>& v) {
            return std::inner_product(v.begin(), v.end(), v.begin(), 0.0);
        };
        CHECK(sum_squares(error) < sum_squares(plain_error) / 15);
    });
}

TEST_CASE("a static point reprojects to its pixel in the previous frame") {
    for_each_camera([](Cameraf current, Random&) {
        current.translate({1000, 0, 0});
        Cameraf previous = current;
        previous.rotate(60, -40);
        previous.translate(current.right() * 0.7f);
        Triangles scene;
        add_marker(scene, current, {150, 130}, 9, 5, 1);
        const dvec4 now = find_marker(draw(Pass(current), scene), 1),
                    then = find_marker(draw(Pass(previous), scene), 1);
        const dvec2 half(160, current.clip_space().y_axis == ClipSpace::YAxis::up ? -120 : 120);
        const double z = current.clip_space() == ClipSpace::opengl() ? 2 * now.z - 1 : now.z;
        const dvec4 clip(reprojection(previous, current) * glm::vec4((dvec2(now) - dvec2(160, 120)) / half, z, 1));
        CHECK(get_max_error(dvec2(clip) / clip.w * half + dvec2(160, 120), then) < 0.7);
        CHECK(get_max_error(dvec2(now), then) > 8);
    });
}

TEST_CASE("a reflection pass draws the mirrored scene, clipped at the mirror") {
    for_each_camera([](const Cameraf& camera, Random& random) {
        const dvec3 normal = glm::normalize(random.next_direction() * 0.3 - dvec3(camera.front()));
        const dvec3 on_mirror = get_point_at_pixel(camera, {160, 120}, 2);
        const Plane<float> plane = Plane<float>::through(glm::vec3(on_mirror), glm::vec3(normal));
        const auto get_height = [&](const Vertex& vertex) {
            return glm::dot(dvec3(vertex.position) - on_mirror, normal);
        };
        Triangles image, scene;
        const Triangles all = make_random_triangles(random, camera);
        for (auto first = all.begin(); first != all.end(); first += 3)
            if (std::all_of(first, first + 3, [&](const Vertex& vertex) { return get_height(vertex) < 0; }))
                image.insert(image.end(), first, first + 3);
        for (const Vertex& vertex : image)
            scene.push_back({vertex.position - glm::vec4(normal * (2 * get_height(vertex)), 0), vertex.vertex_color});

        Cameraf mirror = camera;
        CHECK(reflect(mirror, plane));
        add_marker(scene, mirror, {160, 120}, 1, 20, 99); // between the mirror's eye and the mirror
        Pass pass(mirror);
        CHECK(find_marker(draw(pass, scene), 99).x < huge_error);
        pass.matrix = oblique_projection(mirror, plane).value_or(glm::mat4(0)) * mirror.view();
        const Image expected = draw(Pass(camera), image);
        CHECK(count_mismatches(draw(pass, scene), [&](int x, int y) { return expected.get_vertex_color(319 - x, y); }) <
              12);
    });
}

TEST_CASE("stereo eyes have only horizontal parallax, which is 0 at the convergence distance") {
    for_each_camera([](const Cameraf& camera, Random&) {
        Triangles scene;
        add_marker(scene, camera, {60, 40}, 6, 5, 1);
        add_marker(scene, camera, {250, 200}, 2, 5, 2);
        Cameraf left = camera, right = camera;
        CHECK(offset_eye(left, -0.1f, 6));
        CHECK(offset_eye(right, 0.1f, 6));
        const Image a = draw(Pass(left), scene), b = draw(Pass(right), scene);
        const double nearer =
            camera.lens().is_orthographic() ? 0 : double(camera.focal_length().x) * 0.2 * (1.0 / 2 - 1.0 / 6);
        CHECK(get_max_error(dvec2(find_marker(a, 1) - find_marker(b, 1)), {0, 0}) < 0.01);
        CHECK(get_max_error(find_marker(a, 2).x - find_marker(b, 2).x, nearer) < 1);
        CHECK(get_max_error(find_marker(a, 2).y, find_marker(b, 2).y) < 0.01);
    });
}

TEST_CASE("a cascade draws a caster outside the view at whole texels") {
    for_each_camera([&](Cameraf view, Random& random) {
        CHOOSE(overhead, false, true);
        const dvec3 sun = overhead ? dvec3(view.world_up()) : random.next_direction();
        const dvec3 across = glm::normalize(glm::cross(sun, random.next_direction())),
                    shadow = get_point_at_pixel(view, {160, 120}, 5);
        Triangles caster;
        add_quad(caster, shadow + sun * 300.0, across, glm::cross(sun, across), glm::vec4(1));
        const Box<float> casters{glm::vec3(shadow - 302.0), glm::vec3(shadow + 302.0)};
        Cameraf light;
        light.set_clip_space(view.clip_space());
        std::optional<Image> first;
        for (int frame = 0; frame < 8; ++frame) {
            view.rotate(13, 4);
            view.translate(glm::vec3(random.next_point(0.2)));
            CHECK(fit_cascade(light, view, 1, 10, glm::vec3(-sun), 256, casters));
            const Image map = draw(Pass(light), caster);
            if (!first) first = map;
            const glm::ivec2 moved(glm::round(dvec2(find_marker(map, 1) - find_marker(*first, 1))));
            CHECK(count_mismatches(map, [&](int x, int y) {
                      return first->get_vertex_color((x - moved.x) & 255, (y - moved.y) & 255);
                  }) <= 1);
        }
    });
}

TEST_CASE("a cube map that was drawn face by face has each marker in its direction") {
    for_each_camera([](const Cameraf& camera, Random&) {
        // Three markers on each face, placed so that no flip or turn of the face keeps them.
        Triangles scene, probes;
        Cameraf screen = with_lens(Cameraf(), Lens<float>::orthographic(1, 0, 2));
        screen.set_viewport(180, 10);
        screen.set_clip_space(camera.clip_space());
        for (int n = 0; n < 18; ++n) {
            const glm::dmat3 axes(n % 2 == 0 ? 1 : -1);
            const dvec3 out = axes[n / 2 % 3], a = axes[(n / 2 + 1) % 3], b = glm::cross(a, out);
            const dvec2 positions[] = {{0.7, 0.2}, {-0.3, 0.6}, {0.1, -0.8}};
            const dvec3 direction = out + a * positions[n / 6].x + b * positions[n / 6].y;
            add_quad(scene, dvec3(camera.position()) + direction * 5.0, a * 0.4, b * 0.4, glm::vec4(float(n + 1)));
            add_marker(probes, screen, {n * 10 + 5, 5}, 1, 4, 0);
            std::for_each(probes.end() - 6, probes.end(),
                          [&](Vertex& vertex) { vertex.vertex_color = glm::vec4(direction, 0); });
        }
        for (const CubeLayout layout : get_native_cube_layouts()) {
            std::vector<Pass> faces;
            for (int face = 0; face < 6; ++face) {
                Cameraf side = camera;
                CHECK(face_cube(side, face, 64, layout));
                faces.emplace_back(side).clockwise = layout != CubeLayout::opengl;
            }
            const Image image = sample_cube(faces, layout, scene, Pass(screen), probes);
            for (int n = 0; n < 18; ++n) CHECK(get_max_error(image.get_vertex_color(n * 10 + 5, 5), n + 1) < 0.01);
        }
    });
}
