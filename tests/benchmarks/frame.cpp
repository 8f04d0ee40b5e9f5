// One frame: rotate, move, update, and then the view, the projection and their product.
#include "inputs.hpp"
#include "registration.hpp"
#include "usual_camera.hpp"

#include <eyepoint/follow.hpp>
#include <eyepoint/path.hpp>
#include <eyepoint/shader.hpp>
#include <eyepoint/viewer.hpp>

#include <memory>

using namespace eyepoint;

namespace {
template <class T> using Matrices = std::array<glm::mat<4, 4, T>, 3>;

template <class T> Matrices<T> get_matrices(const Camera<T>& camera) {
    return {camera.view(), camera.projection(), camera.view_projection()};
}

template <class T> void register_all() {
    const Samples<T> mouse;
    const Camera<T> start({0, 0, 5}, {0, 0, 0});
    const auto fly = [&](const Camera<T>& from) {
        return [mouse, camera = from](std::size_t n) mutable {
            camera.rotate(double(mouse[n].x), double(mouse[n].y));
            camera.move(Direction::forward);
            camera.update(0.016);
            return get_matrices(camera);
        };
    };
    register_contender("frame " + get_scalar_name<T>(), "eyepoint", fly(start));
    register_contender("frame " + get_scalar_name<T>(), "glm",
                       [mouse, camera = UsualCamera<T>()](std::size_t n) mutable {
                           camera.rotate(mouse[n].x, mouse[n].y);
                           camera.advance(T(0.016));
                           const auto view = camera.view();
                           return Matrices<T>{view, camera.projection, camera.projection * view};
                       });

    Camera<T> fitted = start; // its clip planes follow every move
    fit(fitted, Sphere<T>{{0, 0, 0}, 1});
    register_contender("frame after a fit " + get_scalar_name<T>(), "eyepoint", fly(fitted));
    register_contender("frame after a fit " + get_scalar_name<T>(), "flying", fly(start));

    register_contender("frame of orbiting " + get_scalar_name<T>(), "flying", fly(start));
    register_contender("frame of orbiting " + get_scalar_name<T>(), "eyepoint",
                       [mouse, camera = start, orbit = Orbit<T>()](std::size_t n) mutable {
                           orbit.rotate(double(mouse[n].x), double(mouse[n].y));
                           orbit.update(camera, 0.016);
                           return get_matrices(camera);
                       });

    Viewer<T> shown;
    shown.show(Sphere<T>{{0, 0, 0}, 1});
    const auto view = [&](double drag) {
        Input frame;
        frame.viewport = {800, 600};
        frame.left.held = drag != 0;
        return [mouse, drag, viewer = shown, input = frame](std::size_t n) mutable {
            input.left.drag = glm::dvec2(mouse[n]) * drag;
            viewer.update(input, 0.016);
            return get_matrices(viewer.camera);
        };
    };
    register_contender("frame of a Viewer, dragging " + get_scalar_name<T>(), "eyepoint", view(1));
    register_contender("frame of a Viewer, at rest " + get_scalar_name<T>(), "eyepoint", view(0));

    register_contender("frame of Follow " + get_scalar_name<T>(), "eyepoint",
                       [mouse, camera = start, follow = Follow<T>()](std::size_t n) mutable {
                           camera.rotate(double(mouse[n].x), double(mouse[n].y));
                           follow.update(camera, mouse[n] / T(100), 0.016);
                           return get_matrices(camera);
                       });

    for (const std::size_t key_count : {10UZ, 100000UZ}) {
        auto keys = std::make_shared<std::vector<Keyframe<T>>>();
        while (keys->size() < key_count)
            keys->push_back({double(keys->size()), Camera<T>(mouse[keys->size()], {0, 0, 0})});
        register_contender("frame of a path " + get_scalar_name<T>(), key_count == 10 ? "eyepoint" : "100,000 keys",
                           [keys, camera = start](std::size_t n) mutable {
                               play(camera, *keys, std::fmod(double(n) * 0.016, double(keys->size() - 1)));
                               return get_matrices(camera);
                           });
    }
    register_contender("frame make_uniforms " + get_scalar_name<T>(), "eyepoint",
                       [start](std::size_t) { return make_uniforms(start); });
    register_contender("frame make_uniforms for TAA " + get_scalar_name<T>(), "eyepoint", [start](std::size_t frame) {
        return make_uniforms(start, {.previous = start, .jitter = halton(frame), .framebuffer = {1600, 1200}});
    });
    register_contender("frame make_uniforms for a reflection " + get_scalar_name<T>(), "eyepoint",
                       [start](std::size_t frame) {
                           return make_uniforms(start, {.jitter = halton(frame), .clip_plane = Plane<T>{{0, 0, 1}, 1}});
                       });

    const std::string inverse = "frame inverse_view_projection " + get_scalar_name<T>();
    register_contender(inverse, "eyepoint", [start](std::size_t) { return start.inverse_view_projection(); });
    register_contender(inverse, "glm",
                       [product = start.view_projection()](std::size_t) { return glm::inverse(product); });
}

const Registration floats(register_all<float>), doubles(register_all<double>);
} // namespace
