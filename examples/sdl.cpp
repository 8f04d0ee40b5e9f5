// The least that orbits in an SDL2 window: drag rotates, right or middle drag pans, and the wheel zooms.
#include "support/scene.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <eyepoint/sdl.hpp>

#include <cstdlib>

int main(int argc, char** argv) {
    SDL_Init(SDL_INIT_VIDEO);
    std::atexit(SDL_Quit);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window* const window =
        SDL_CreateWindow("eyepoint sdl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1120, 630,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        SDL_Log("Cannot open a window: %s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    const Scene scene;
    const std::vector<Block> town = make_town(4);

    eyepoint::Camera camera({14, 12, 22}, {0, 0, 0});
    eyepoint::Orbit orbit({0, 0, 0});
    eyepoint::SdlInput sdl(window);

    for (Uint64 last = SDL_GetTicks64();;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return 0;
            sdl.handle(event);
        }
        const eyepoint::Input input = sdl.poll();
        const Uint64 now = SDL_GetTicks64();
        const double dt = glm::min(double(now - last) / 1000, 0.1); // the loop may stall while the window is dragged
        drive(orbit, camera, input, dt);
        last = now;

        glViewport(0, 0, input.framebuffer.x, input.framebuffer.y);
        scene.draw(camera.view(), camera.projection(), town);
        if (const char* path = find_screenshot_path(argc, argv)) return save_screenshot(path, input.framebuffer);
        SDL_GL_SwapWindow(window);
    }
}
