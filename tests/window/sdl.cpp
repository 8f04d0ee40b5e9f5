// Built once for SDL2 and once for SDL3.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "../unit/support.hpp"

#include <eyepoint/sdl.hpp>

static_assert(SDL_MAJOR_VERSION == EXPECTED_SDL);

#if SDL_MAJOR_VERSION == 2
#include <SDL_syswm.h>
#endif

namespace {
struct App {
    static constexpr SDL_Scancode up_key = SDL_SCANCODE_UP;
    static SDL_Window* open(int width, int height) {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
#if SDL_MAJOR_VERSION == 2
        return SDL_CreateWindow("test", 200, 200, width, height, SDL_WINDOW_RESIZABLE);
#else
        return SDL_CreateWindow("test", width, height, SDL_WINDOW_RESIZABLE);
#endif
    }
    static unsigned long get_window_id(SDL_Window* window) {
#if SDL_MAJOR_VERSION == 2
        SDL_SysWMinfo info{};
        SDL_VERSION(&info.version);
        SDL_GetWindowWMInfo(window, &info);
        return info.info.x11.window;
#else
        return static_cast<unsigned long>(
            SDL_GetNumberProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0));
#endif
    }
    ~App() { SDL_Quit(); }

    void poll_events() {
        for (SDL_Event event; bool(SDL_PollEvent(&event));) input.handle(event);
    }
    unsigned long id() const { return get_window_id(window); }
    static unsigned long open_other_window() { return get_window_id(open(50, 50)); }

    SDL_Window* window = open(640, 480);
    SdlInput input{window};
};
} // namespace

#include "adapter_cases.hpp"

TEST_CASE("fractions of a notch arrive, from this window or from none, as under evdev") {
    App app;
    SDL_Event event{};
#if SDL_MAJOR_VERSION == 2
    event.type = SDL_MOUSEWHEEL;
    event.wheel.preciseY = 0.25f;
#else
    event.type = SDL_EVENT_MOUSE_WHEEL;
    event.wheel.y = 0.25f;
#endif
    for (const Uint32 window : {SDL_GetWindowID(app.window), SDL_GetWindowID(app.window) + 1, 0U}) {
        event.wheel.windowID = window;
        app.input.handle(event);
    }
    CHECK(app.input.poll().wheel == 0.5);
}

TEST_CASE("fingers arrive in the window's units, without SDL's synthesized mouse events") {
    App app;
    const auto send_touch = [&](Uint32 type, int finger, float x) {
        SDL_Event event{};
        event.type = type;
        event.tfinger.windowID = SDL_GetWindowID(app.window);
#if SDL_MAJOR_VERSION == 2
        event.tfinger.touchId = 1;
        event.tfinger.fingerId = finger;
#else
        event.tfinger.touchID = 1;
        event.tfinger.fingerID = SDL_FingerID(finger);
#endif
        event.tfinger.x = x;
        event.tfinger.y = 0.5f;
        app.input.handle(event);
    };
    send_touch(detail::sdl::finger_down_event, 7, 0.25f);
    send_touch(detail::sdl::finger_down_event, 8, 0.5f);
    send_touch(detail::sdl::finger_motion_event, 8, 0.75f);
    SDL_Event press{};
    press.type = detail::sdl::press_event;
    press.button.windowID = SDL_GetWindowID(app.window);
    press.button.which = SDL_TOUCH_MOUSEID;
    press.button.button = SDL_BUTTON_LEFT;
    app.input.handle(press);

    const Input input = app.input.poll();
    CHECK(get_max_error(input.fingers[0].position, {160, 240}) == 0);
    CHECK(get_max_error(input.fingers[1].motion, {160, 0}) == 0);
    CHECK_FALSE(input.left.held);
    send_touch(detail::sdl::finger_up_event, 7, 0.25f);
    app.input.poll();
    CHECK_FALSE(app.input.poll().fingers[0].down);
}

#if SDL_VERSION_ATLEAST(3, 4, 0)
TEST_CASE("a pen counts once, as the mouse") {
    App app;
    SDL_Event press{}, touch{};
    press.type = SDL_EVENT_MOUSE_BUTTON_DOWN;
    press.button.which = SDL_PEN_MOUSEID;
    press.button.button = SDL_BUTTON_LEFT;
    touch.type = SDL_EVENT_FINGER_DOWN;
    touch.tfinger.touchID = SDL_PEN_TOUCHID;
    for (const SDL_Event& event : {press, touch}) app.input.handle(event);
    const Input input = app.input.poll();
    CHECK(input.left.held);
    CHECK_FALSE(input.fingers[0].down);
}

namespace {
// Sends a whole gesture with one update for each of `scales`. Its first and last events have a scale of 0.
void send_pinch(SdlInput& input, SDL_WindowID window, const std::vector<float>& scales) {
    const auto send = [&](SDL_EventType type, float scale) {
        SDL_Event event{};
        event.type = type;
        event.pinch.windowID = window;
        event.pinch.scale = scale;
        input.handle(event);
    };
    send(SDL_EVENT_PINCH_BEGIN, 0);
    for (const float scale : scales) send(SDL_EVENT_PINCH_UPDATE, scale);
    send(SDL_EVENT_PINCH_END, 0);
}
} // namespace

TEST_CASE("on X11, a pinch's scale counts from the start of each gesture") {
    App app;
    send_pinch(app.input, SDL_GetWindowID(app.window), {1.1f, 1.2f, 0, 1.3f, 1.4f, 1.5f});
    CHECK(app.input.poll().pinch == doctest::Approx(1.5));
    send_pinch(app.input, SDL_GetWindowID(app.window), {0.75f, 0.5f});
    CHECK(app.input.poll().pinch == doctest::Approx(0.5));
    send_pinch(app.input, SDL_GetWindowID(app.window) + 1, {2});
    CHECK(app.input.poll().pinch == 1);
}

TEST_CASE("with other drivers, a pinch's scale counts from the previous event") {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE); // until SDL_Quit
    App app;
    send_pinch(app.input, SDL_GetWindowID(app.window), {1.5f, 1.5f});
    CHECK(app.input.poll().pinch == 2.25);
}

TEST_CASE("a pinch that names no window, as on macOS, goes to the window under the cursor") {
    App app;
    SdlInput other(App::open(50, 50));
    send_input(app, "mousemove --window " + activate_window(app) + " 20 20");
    send_pinch(app.input, 0, {1.5f});
    send_pinch(other, 0, {1.5f});
    CHECK(app.input.poll().pinch == 1.5);
    CHECK(other.poll().pinch == 1);
}
#endif

#if SDL_MAJOR_VERSION == 2
TEST_CASE("with a renderer's logical size, the middle of the window is the middle of the viewport") {
    App app;
    SDL_RenderSetLogicalSize(SDL_CreateRenderer(app.window, -1, SDL_RENDERER_SOFTWARE), 320, 240);
    const std::string window = activate_window(app);
    const Input input = send_input(app, "mousemove --window " + window + " 320 240");
    CHECK(get_max_error(input.cursor, input.viewport / 2.0) == 0);
    CHECK(get_max_error(input.framebuffer, {640, 480}) == 0);
}
#endif
