#include "../stress/fuzz_text.hpp"
#include "rig.hpp"

#include <eyepoint/text.hpp>

namespace {
// Each format as it was first released. Every later release must load them.
const char* const version_1 =
#include "view_1.inc"
    ;
const char* const version_2 =
#include "view_2.inc"
    ;
const char* const version_3 =
#include "view_3.inc"
    ;
const char* const version_4 =
#include "view_4.inc"
    ;

struct ReleasedView {
    const char* name;
    double z_near, z_far;
    dvec3 point;
    dvec2 pixel;
    const char* text;
};
const ReleasedView released_views[] = {
#include "views_of_0.2.inc"
};

const ReleasedView format_2_views[] = {
#include "views_of_0.3.inc"
};

const ReleasedView format_3_views[] = {
#include "views_of_0.4.inc"
};

// Without a scene the planes are the same. With one, they show all of its sphere that the release showed.
template <class T> void check_released_planes(const Camera<T>& camera, const ReleasedView& view) {
    const double z_near = double(camera.z_near()), z_far = double(get_far_plane(camera).value_or(0));
    const std::optional<Sphere<T>> scene = camera.scene();
    const double depth = scene ? get_view_depth(camera, dvec3(scene->center)) : 0;
    const double near_tolerance = 1e-5 * std::abs(view.z_near), far_tolerance = 1e-5 * view.z_far;
    if (scene && camera.lens().has_automatic_near())
        CHECK(z_near <= glm::max<double>(view.z_near + near_tolerance, depth - double(scene->radius)));
    else CHECK(get_max_error(z_near, view.z_near) <= near_tolerance);
    if (scene && camera.lens().has_automatic_far()) CHECK(z_far >= depth + double(scene->radius));
    else CHECK(get_max_error(z_far, view.z_far) <= far_tolerance);
}

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

// Under this, a stream would split words at a minus sign too.
struct MinusIsSpace : std::ctype<char> {
    MinusIsSpace() : std::ctype<char>(get_ctype_table()) {}
    static const mask* get_ctype_table() {
        static std::vector<mask> all(classic_table(), classic_table() + table_size);
        all['-'] = space;
        return all.data();
    }
};

struct DecimalComma : std::numpunct<char> {
protected:
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};
} // namespace

TEST_CASE_TEMPLATE("a view of format 1 loads", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(900, 600);
    CHECK(from_string(camera, version_1));
    const dvec3 camera_position(1, -7.5, 3.25);
    CHECK(get_max_error(camera.view(), glm::lookAtRH(camera_position, camera_position + dvec3(-std::sqrt(3), 0, -1),
                                                     dvec3(0, 0, 1))) < 1e-5);
    // Release 0.2.0 showed from 0.25 on.
    CHECK(get_max_error(camera.projection(), glm::frustumRH_NO(-0.1125, 0.1875, -0.1, 0.1, 0.1, 700.0)) < 1e-5);
    CHECK(camera.focus() == Sphere<T>{{-0.5, -7.5, 1.25}, 4});
    CHECK(camera.scene() == Sphere<T>{{0, 0, 0}, 40});
    CHECK(camera.is_focus_current());
    CHECK(camera.lens().has_automatic_near());
    CHECK_FALSE(camera.lens().has_automatic_far());
}

TEST_CASE_TEMPLATE("a view of format 2 loads", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(900, 600);
    CHECK(from_string(camera, version_2));
    const dvec3 camera_position(1, -7.5, 3.25);
    CHECK(get_max_error(camera.view(), glm::lookAtRH(camera_position, camera_position + dvec3(-std::sqrt(3), 0, -1),
                                                     dvec3(0, 0, 1))) < 1e-5);
    const double z_near = double(camera.z_near()), z_far = double(camera.z_far());
    CHECK(get_max_error(camera.projection(), glm::orthoRH_NO(-6.75, 11.25, -6.0, 6.0, z_near, z_far)) < 1e-5);
    CHECK(camera.focus() == Sphere<T>{{-0.5, -7.5, 1.25}, 4});
    CHECK(camera.scene() == Sphere<T>{{0, 1, 2}, 40});
    CHECK(camera.is_focus_current());
    CHECK(camera.lens().has_automatic_near());
    CHECK(bool(camera.lens().with_fov(deg(60)).plane_settings() ==
               Lens<T>::perspective(deg(60), T(0.5)).plane_settings()));
    CHECK_FALSE(camera.lens().perspective_fov_y);
}

TEST_CASE_TEMPLATE("a view of format 3 loads, with the cube around its scene as the box", T, float, double) {
    Camera<T> camera;
    camera.set_viewport(900, 600);
    CHECK(from_string(camera, version_3));
    CHECK(get_max_error(camera.projection(), glm::orthoRH_NO(-6.75, 11.25, -6.0, 6.0, -2.0, double(camera.z_far()))) <
          1e-5);
    CHECK(camera.lens().has_automatic_far());
    CHECK(bool(camera.lens().perspective_fov_y == deg(30)));
    CHECK(to_string(camera) == replace_all(version_4, "-30 -19 1.5 30 21 2.5", "-40 -39 -38 40 41 42"));
}

TEST_CASE_TEMPLATE("a view of format 4 round-trips to the same text", T, float, double) {
    Camera<T> camera;
    CHECK(from_string(camera, version_4));
    CHECK(camera.scene_bounds() == SceneBounds<T>{{{0, 1, 2}, 40}, {-30, -19, 1.5}, {30, 21, 2.5}});
    CHECK(to_string(camera) == version_4);
}

TEST_CASE("an invalid scene box is rejected with its cause") {
    Cameraf camera;
    const auto load_edited = [&](const char* from, const char* to) {
        return from_string(camera, replace_all(version_4, from, to));
    };
    CHECK(is_error(load_edited("21 2.5", "21 0.5"), "inverted"));
    CHECK(is_error(load_edited("21 2.5", "21 1e30"), "the box must be finite"));
    CHECK(is_error(load_edited("21 2.5", "21 nan"), "scene_box"));
    CHECK(is_error(load_edited("21 2.5", "21"), "six numbers"));
    CHECK(is_error(load_edited("scene 0 1 2 40", ""), "unknown keyword"));
    CHECK(are_identical(camera, Cameraf()));
}

TEST_CASE_TEMPLATE("a view of format 2 or 3 near the scene's centre keeps the near plane that it had", T, float,
                   double) {
    const auto load_view = [](const std::string& version, const std::string& position) {
        Camera<T> camera;
        CHECK(from_string(camera, "eyepoint view " + version + " position " + position +
                                      " angles 0 0 0 world_up 0 1 0 perspective 60 shift 0 0 pixel_aspect 1 "
                                      "frame_aspect none planes automatic automatic scene 0 0 0 5 end"));
        return camera;
    };
    // Releases 0.3 and 0.4 had it at a tenth of the distance to the centre, and at most at 0.1.
    for (const char* version : {"2", "3"}) {
        CHECK(get_max_error(load_view(version, "0 0 0.25").z_near(), 0.025) < 1e-6);
        CHECK(load_view(version, "0 0 2").lens().has_automatic_near());
        CHECK(load_view(version, "0 0 20").lens().has_automatic_near());
    }
    CHECK(load_view("4", "0 0 0.25").lens().has_automatic_near());
}

TEST_CASE_TEMPLATE("a saved view loads with its line ends removed, as from a one-line text field", T, float, double) {
    Camera<T> orthographic;
    CHECK(from_string(orthographic, version_4));
    for (const Camera<T>& saved : {orthographic, Camera<T>({3, 2, 5}, {0, 0, 0})}) {
        Camera<T> loaded;
        CHECK(from_string(loaded, replace_all(to_string(saved), "\n", "")));
        CHECK(bool(loaded == saved));
    }
}

TEST_CASE_TEMPLATE("a view from release 0.3.0 loads with its image and all its lines", T, float, double) {
    for (const ReleasedView& view : format_2_views) {
        const doctest::String name = view.name;
        CAPTURE(name);
        Camera<T> camera = with_full_hd_viewport<T>();
        CHECK(from_string(camera, view.text));
        CHECK(get_max_error(project_to_pixel(camera, view.point), view.pixel) < 0.05);
        check_released_planes(camera, view);
        if constexpr (std::is_same_v<T, float>) { // the scalar that saved it
            std::string text = replace_all(to_string(camera), "\n  ", "\n");
            if (const std::size_t start = text.find("scene_box"); start != std::string::npos)
                text.erase(start, text.find('\n', start) + 1 - start);
            CHECK(text == replace_all(view.text, "view 2", "view 4"));
        }
    }
}

TEST_CASE_TEMPLATE("a view from release 0.4.0 loads with its image", T, float, double) {
    for (const ReleasedView& view : format_3_views) {
        const doctest::String name = view.name;
        CAPTURE(name);
        Camera<T> camera = with_full_hd_viewport<T>();
        CHECK(from_string(camera, view.text));
        CHECK(get_max_error(project_to_pixel(camera, view.point), view.pixel) < 0.05);
        check_released_planes(camera, view);
    }
}

TEST_CASE_TEMPLATE("a view from release 0.2.0 loads with its image", T, float, double) {
    for (const ReleasedView& view : released_views) {
        const doctest::String name = view.name;
        CAPTURE(name);
        Camera<T> camera = with_full_hd_viewport<T>();
        fit(camera, make_cube<T>(1e6)); // none of this may stay
        CHECK(from_string(camera, view.text));
        CHECK(get_max_error(project_to_pixel(camera, view.point), view.pixel) < 0.05);
        double max_near = view.z_near + 1e-4 * std::abs(view.z_near);
        if (const auto scene = camera.scene(); scene && !camera.lens().is_orthographic()) // nothing lies before it
            max_near =
                glm::max<double>(max_near, double(glm::distance(camera.position(), scene->center) - scene->radius));
        CHECK(double(camera.z_near()) <= max_near);
        CHECK((!get_far_plane(camera) || (view.z_far > 0 && double(camera.z_far()) >= view.z_far * 0.9999)));
        if (!camera.lens().has_automatic_near())
            CHECK(get_max_error(camera.z_near(), view.z_near) <= 1e-3 * std::abs(view.z_near));
        if (!camera.lens().has_automatic_far() && view.z_far > 0)
            CHECK(get_max_error(camera.z_far(), view.z_far) <= 1e-3 * view.z_far);
        CHECK((!camera.scene() || camera.scene()->radius < T(1e5)));
        if (camera.is_focus_current()) CHECK(has_subpixel_depth_step(camera));
    }
}

TEST_CASE("only the default planes of format 1 become automatic") {
    const auto get_planes = [](std::string_view name) {
        Cameraf camera = with_full_hd_viewport<float>();
        CHECK(from_string(camera, std::ranges::find(released_views, name, &ReleasedView::name)->text));
        return camera.lens().is_orthographic() ? camera.lens().perspective_planes : camera.lens().plane_settings();
    };
    for (const char* name : {"never fitted", "a fit of 1", "a fit of 1, flown back", "a large fit",
                             "standing in a large fit", "orthographic"})
        CHECK(bool(get_planes(name) == PlaneSettings<float>()));
    CHECK(bool(get_planes("set planes") == PlaneSettings<float>{0.5, 200, true, true}));
    CHECK(bool(get_planes("a fit between set planes") == PlaneSettings<float>{0.5, 5000, true, true}));
    CHECK(bool(get_planes("orthographic from set planes") == PlaneSettings<float>{0.5, 20000, true, true}));
    CHECK(bool(get_planes("an edited near plane") == PlaneSettings<float>{.z_near = 1.5, .is_near_set = true}));
}

TEST_CASE_TEMPLATE("a loaded view is identical to the saved one, also after more calls", T, float, double) {
    Random random(210);
    for (int i = 0; i < 120; ++i) {
        Rig<T> saved(random);
        if (random.next_bool(0.5)) CHECK(saved.camera.set_lens(saved.camera.lens().with_automatic_planes()));
        if (random.next_bool(0.5))
            fit(saved.orbit, saved.camera, make_cube<T>(std::pow(10, random.next_number(-4, 5))));
        if (random.next_bool(0.3)) saved.zoom(random.next_number(-60, 60));
        if (random.next_bool(0.3)) saved.toggle_projection();
        if (random.next_bool(0.3)) saved.camera.translate({1, 0, 0});
        if (const T z_near = saved.camera.z_near(); random.next_bool(0.15))
            CHECK(saved.camera.set_z_near(z_near - std::abs(z_near) / 2));
        Rig<T> loaded = saved;
        loaded.camera = random.next_camera<T>();
        loaded.camera.set_viewport(saved.camera.viewport());
        loaded.camera.set_clip_space(saved.camera.clip_space());
        CHECK(from_string(loaded.camera, to_string(saved.camera)));
        CHECK(to_string(loaded.camera) == to_string(saved.camera));
        CHECK(bool(loaded.camera == saved.camera));
        CHECK(get_max_error(loaded.camera.view(), saved.camera.view()) <=
              fast_math_tolerance<T> * (1 + saved.distance()));
        CHECK(get_max_error(loaded.camera.projection(), saved.camera.projection()) == 0);
        for (Rig<T>* rig : {&saved, &loaded}) rig->camera.set_position({70, 80, 90});
        CHECK(bool(loaded.camera.lens() == saved.camera.lens()));
    }
}

#ifdef __cpp_rtti // a locale finds its facets by their types
TEST_CASE("the text does not depend on the locale") {
    const Cameraf camera(glm::vec3(1234.5, 0, -5));
    Cameraf loaded;
    const std::locale with_comma(std::locale::classic(), new DecimalComma);
    const std::locale before = std::locale::global(std::locale(with_comma, new MinusIsSpace));
    const std::string text = to_string(camera);
    CHECK(from_string(loaded, text));
    std::locale::global(before);
    CHECK(text == "eyepoint view 4\n  position 1234.5 0 -5\n  angles 0 0 0\n  world_up 0 1 0\n  perspective 60\n"
                  "  shift 0 0\n  pixel_aspect 1\n  frame_aspect none\n  planes automatic automatic\n  end\n");
    CHECK(are_identical(loaded, camera));
}
#endif

TEST_CASE("line ends, a byte-order mark, letter case, stray space and commas between numbers change nothing") {
    for (const std::string original : {version_1, version_4}) {
        Cameraf clean;
        CHECK(from_string(clean, original));
        std::string upper = original;
        for (char& letter : upper) letter = std::toupper(letter, std::locale::classic());
        for (const std::string& text :
             {replace_all(original, "\n", "\r\n"), replace_all(original, "\n", "\r"), upper, "\xEF\xBB\xBF" + original,
              "\n " + replace_all(original, "\n", " \n\n\t"), replace_all(original, " ", " \t "),
              replace_all(original, "end\n", "end"), replace_all(original, " ", "\xC2\xA0"),
              replace_all(original, "1 -7.5 3.25", "1, -7.5 , 3.25"),
              replace_all(original, "1.5 30 21", "1.5, 30, 21")}) {
            Cameraf camera;
            CHECK(from_string(camera, text));
            CHECK(are_identical(camera, clean));
        }
    }
}

TEST_CASE("a text that is not a saved view is rejected with a message and no effect") {
    Cameraf camera;
    const auto check_rejected = [&](const std::string& from, const std::string& to, const char* word) {
        return is_error(from_string(camera, replace_all(version_1, from, to)), word);
    };
    CHECK(check_rejected("3.25", "3,25", "comma"));
    CHECK(check_rejected("1 -7.5 3.25", "1,-7.5,3.25", "between two"));
    CHECK(is_error(from_string(camera, replace_all(version_3, "fov 30", "fov 180")), "perspective_fov_y"));
    CHECK(is_error(from_string(camera, replace_all(version_3, "fov 30", "fov")), "perspective_fov"));
    CHECK(is_error(from_string(camera, replace_all(version_2, "0.5 none", "0 none")), "z_near"));
    CHECK(is_error(from_string(camera, replace_all(version_2, "1.25 4", "1.25")), "focus"));
    CHECK(check_rejected("view 1", "view 5", "later version"));
    CHECK(check_rejected("eyepoint", "camera", "not a saved view"));
    CHECK(check_rejected("perspective 90", "perspective 190", "fov_y"));
    CHECK(check_rejected("0 0 1", "0 0 0", "world_up"));
    CHECK(check_rejected("3.25", "nan", "position"));
    CHECK(check_rejected("3.25", "1e30", "position"));
    CHECK(check_rejected("-30 0", "-30", "angles"));
    CHECK(check_rejected("0.5 none", "0.5 0.2", "z_far"));
    CHECK(check_rejected("0 40", "0 -40", "negative"));
    CHECK(check_rejected("held_far", "fog", "unknown"));
    CHECK(check_rejected("end\n", "end\nend\n", "more text"));
    CHECK(check_rejected("end\n", "end" + std::string(70000, ' '), "64 KiB"));
    CHECK(check_rejected("e", std::string("e\0", 2), "UTF-16"));
    CHECK(is_error(from_string(camera, " \n"), "empty"));
    const std::string whole = version_1;
    for (std::size_t size = whole.find('\n'); size < whole.size() - 1; ++size)
        CHECK(is_error(from_string(camera, whole.substr(0, size)), "truncated"));
    CHECK(are_identical(camera, Cameraf()));
}

TEST_CASE("a corrupted text is rejected or gives a valid camera") {
    Random random(211);
    const char* const pieces[] = {"", " ", "-", "e9", "e-44", "0", "99", ".", "none", "1e300", "held_near 3 ", "\xff"};
    int loaded = 0;
    for (int i = 0; i < 1500; ++i) {
        std::string text =
            std::array<std::string, 5>{version_1, version_2, version_3, version_4,
                                       replace_all(version_1, "perspective", "orthographic")}[random.next_index(5)];
        for (std::size_t edits = 1 + random.next_index(2); edits > 0; --edits)
            text.replace(random.next_index(text.size()), random.next_index(3),
                         pieces[random.next_index(std::size(pieces))]);
        CHECK(satisfies_load_invariants<float>(text));
        CHECK(satisfies_load_invariants<double>(text));
        Cameraf camera;
        loaded += from_string(camera, text) ? 1 : 0;
    }
    CHECK(loaded > 30);
}

TEST_CASE("loading stops the camera") {
    Cameraf camera;
    camera.move(Direction::up);
    CHECK(from_string(camera, version_2));
    CHECK(camera.update(1));
    CHECK(get_max_error(camera.position(), {1, -7.5, 3.25}) == 0);
}

TEST_CASE("a number with trailing characters is rejected") {
    Cameraf camera;
    for (const char* number : {"3.25.1", "3.25-", "e", "3e"})
        CHECK(is_error(from_string(camera, replace_all(version_2, "3.25", number)), "position"));
}

TEST_CASE("an invalid subject of format 1 is rejected") {
    Cameraf camera;
    CHECK(is_error(from_string(camera, replace_all(version_1, "1.25 4", "1.25 -4")), "radius"));
}

TEST_CASE("an unknown version is rejected") {
    Cameraf camera;
    for (const char* version : {"view 0", "view 1.5"})
        CHECK(is_error(from_string(camera, replace_all(version_2, "view 2", version)), "not a saved view"));
}

TEST_CASE("numbers are written in their shortest form") {
    CHECK(to_string(Cameraf(glm::vec3(0.1, 1e-3, 1e9))).contains("position 0.1 0.001 1e+09\n"));
    const auto get_text = [](std::string_view name) {
        return std::ranges::find(released_views, name, &ReleasedView::name)->text;
    };
    for (const char* name : {"never fitted", "a fit of 1"}) {
        Cameraf camera;
        CHECK(from_string(camera, replace_all(get_text(name), "planes 0.1 1000", "planes 0.1 200")));
        CHECK_FALSE(camera.lens().has_automatic_far());
        CHECK(camera.z_far() == 200);
    }
}

TEST_CASE("a near plane that a distant subject of format 1 had moved stays automatic") {
    // Release 0.2 showed this from 20,000 * 935 / 2^22 = 4.5, as far as an automatic plane does.
    const char* const text = "eyepoint view 1 position 0 0 20000 angles 0 0 0 world_up 0 1 0 perspective 60 shift 0 0 "
                             "pixel_aspect 1 frame_aspect none planes 0.1 1000 subject 0 0 0 0 20000 scene 0 0 0 0 end";
    Cameraf camera = with_full_hd_viewport<float>();
    CHECK(from_string(camera, text));
    CHECK(camera.lens().has_automatic_near());
}

TEST_CASE("an orthographic view of format 1 with no subject keeps even the default planes") {
    Cameraf camera;
    camera.set_focus({{1, 2, 3}, 4});
    CHECK(from_string(camera,
                      "eyepoint view 1\nposition 0 0 5\nangles 0 0 0\nworld_up 0 1 0\northographic 4\nshift 0 0\n"
                      "pixel_aspect 1\nframe_aspect none\nplanes 0.1 1000\nend\n"));
    CHECK(camera.z_near() == 0.1f);
    CHECK(camera.z_far() == 1000);
    CHECK_FALSE(camera.focus());
}

TEST_CASE("the migration of format 3 leaves a near plane automatic if that shows as much") {
    for (const std::string lens : {"position 0 0 0.3 angles 0 0 0 world_up 0 1 0 orthographic 12",
                                   "position 0 0 30 angles 0 0 0 world_up 0 1 0 perspective 60"}) {
        Cameraf camera;
        CHECK(from_string(camera, "eyepoint view 3 " + lens + " shift 0 0 pixel_aspect 1 frame_aspect none " +
                                      "planes automatic automatic scene 0 0 0 40 end"));
        CHECK(camera.lens().has_automatic_near());
    }
}
