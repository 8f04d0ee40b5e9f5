// The seeded inputs that all contenders share.
#pragma once

#include <eyepoint/bounds.hpp>

#include <array>
#include <random>
#include <string>
#include <vector>

// Vectors with each component in -10..10: too many for a branch predictor to learn.
template <class T> class Samples {
public:
    const glm::vec<3, T>& operator[](std::size_t n) const { return values_[n % count]; }

private:
    static constexpr std::size_t count = 1 << 18;
    static const glm::vec<3, T>* make_items() {
        static std::vector<glm::vec<3, T>> values;
        std::mt19937 random(1);
        std::uniform_real_distribution<T> part(-10, 10);
        while (values.size() < count) values.push_back({part(random), part(random), part(random)});
        return values.data();
    }
    const glm::vec<3, T>* values_ = make_items();
};

// A million objects in random order, of which `camera` sees about a fifth.
template <class T> struct World {
    // A box inside a larger struct.
    struct Object {
        eyepoint::Box<T> box;
        char rest[40];
    };
    static constexpr std::size_t count = 1000000;

    eyepoint::Camera<T> camera{{3, 2, 1}, {40, 10, -70}};
    std::vector<eyepoint::Box<T>> boxes;
    std::vector<eyepoint::Sphere<T>> spheres;
    std::vector<Object> objects;
    std::vector<eyepoint::Box<T>> model_boxes; // about their own origins
    std::vector<glm::mat<4, 4, T>> matrices;   // which turn and scale those, and move them to `points`
    std::vector<T> depths;
    std::vector<glm::vec<3, T>> points, out = std::vector<glm::vec<3, T>>(1920 * 1080);
    std::vector<std::uint32_t> visible = std::vector<std::uint32_t>(count);

    static World& get() {
        static World world;
        return world;
    }

    // Short runs move through the first 100,000 items, so that their branches cannot be learnt either.
    static std::size_t get_first_index(std::size_t n, std::size_t size) {
        return size >= 100000 ? 0 : n % (65536 / size) * size;
    }

private:
    World() {
        camera.set_viewport(1920, 1080);
        camera.set_fov(eyepoint::deg(80));
        std::mt19937 random(2);
        std::uniform_real_distribution<T> coordinate(-400, 400), size(1, 8);
        while (points.size() < count) {
            const glm::vec<3, T> center{coordinate(random), coordinate(random), coordinate(random)},
                half{size(random), size(random), size(random)};
            points.push_back(center);
            boxes.push_back({center - half, center + half});
            spheres.push_back({center, half.x});
            objects.push_back({boxes.back(), {}});
            model_boxes.push_back({-half / T(2), half / T(3)});
            matrices.push_back(glm::mat4_cast(glm::angleAxis(half.y, glm::normalize(half))) * T(2));
            matrices.back()[3] = glm::vec<4, T>(center, 1);
        }
        while (depths.size() < out.size()) depths.push_back(1 - 1 / (size(random) * 100));
    }
};

constexpr std::array<std::size_t, 4> sizes{16, 1000, 100000, 1000000};

constexpr std::array<std::pair<std::size_t, std::size_t>, 4> image_sizes{
    {{16, 1}, {1000, 1}, {400, 250}, {1920, 1080}}};

template <class T> std::string make_job_name(const char* name, std::size_t size) {
    const std::string digits = std::to_string(size);
    return std::string("array ") + name + (sizeof(T) == 4 ? " float " : " double ") +
           std::string(9 - digits.size(), ' ') + digits;
}
