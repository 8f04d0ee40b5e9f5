// Listens to one of a GLFW window's callbacks, beside the application and other libraries that also set it.
#pragma once

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace eyepoint::detail {

// GLFW keeps one callback of each type. Code that sets it may forward events to the previous callback, discard that, or
// restore it later. So whenever a foreign callback is installed, this class installs a trampoline over it. Each
// trampoline is a distinct function that forwards to one callback, so a restored pointer still reaches the right one.
template <auto Listener> class GlfwCallbackHook;

template <class... Arguments, void (*Listener)(GLFWwindow*, Arguments...)> class GlfwCallbackHook<Listener> {
public:
    using Callback = void (*)(GLFWwindow*, Arguments...);

    // Call it each frame, with the GLFW function that sets this type of callback.
    static void ensure_installed(GLFWwindow* window, Callback (*set_callback)(GLFWwindow*, Callback)) {
        static constexpr std::array<Callback, capacity> trampolines =
            make_trampolines(std::make_index_sequence<capacity>());
        const Callback installed = set_callback(window, nullptr);
        Chain& chain = get_chain(window);
        std::size_t index = 0;
        while (index < chain.size && chain.callbacks[index] != installed) ++index;
        // libc++ 17, and so Apple's Clang, has no std::ranges::contains.
        const bool is_trampoline = std::ranges::count(trampolines, installed) != 0;
        if (index == capacity || is_trampoline) {
            set_callback(window, installed);
            return;
        }
        chain.callbacks[index] = installed;
        chain.size = std::max<std::size_t>(chain.size, index + 1);
        set_callback(window, trampolines[index]);
    }

private:
    static constexpr std::size_t capacity = 16; // distinct foreign callbacks; any later one must forward its events

    struct Chain {
        std::array<Callback, capacity> callbacks{}; // indexed like the trampolines
        std::size_t size = 0;
        unsigned event_count = 0;
    };

    // A callback receives only the window. Entries are never removed, so a hook and its window may end in any order.
    static Chain& get_chain(GLFWwindow* window) {
        static std::map<GLFWwindow*, Chain> chains;
        return chains[window];
    }

    // Only the innermost trampoline calls the listener. An event is skipped if a nested, newer one was delivered first.
    template <std::size_t Index> static void forward_event(GLFWwindow* window, Arguments... arguments) {
        Chain& chain = get_chain(window);
        const unsigned old_event_count = chain.event_count;
        if (chain.callbacks[Index] != nullptr) chain.callbacks[Index](window, arguments...);
        if (chain.event_count != old_event_count) return;
        ++chain.event_count;
        Listener(window, arguments...);
    }

    template <std::size_t... Index>
    static constexpr std::array<Callback, capacity> make_trampolines(std::index_sequence<Index...>) {
        return {forward_event<Index>...};
    }
};

} // namespace eyepoint::detail
