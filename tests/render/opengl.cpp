// OpenGL 4.5, off screen. Under glClipControl it stands in for Direct3D too.
#define DOCTEST_CONFIG_IMPLEMENT
#include "cases.hpp"
#include "gl_context.hpp"

#include "../unit/rig.hpp"

namespace {
GLuint make_program(const std::string& result) {
    return link_program(R"(
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 colour;
        uniform mat4 view_projection;
        flat out vec4 vertex_color;
        void main() { gl_Position = view_projection * position; vertex_color = colour; })",
                        "flat in vec4 vertex_color; uniform vec4 c; uniform samplerCube cube; out vec4 pixel;"
                        "void main() { pixel = " +
                            result + "; }");
}
GLuint get_marker_program() {
    static const GLuint program =
        make_program("vec4(vertex_color.x, (c.x * gl_FragCoord.z + c.y) / (c.z * gl_FragCoord.z + c.w), 0, 1)");
    return program;
}

// Draws into the colour image that is attached.
void render(const Pass& pass, const Triangles& triangles, GLuint program, GLenum first_row = GL_LOWER_LEFT) {
    glRenderbufferStorage(GL_RENDERBUFFER, pass.depth_24_bit ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT32F,
                          pass.size.x, pass.size.y);
    glClipControl(first_row, pass.clip_space.depth == ClipSpace::Depth::minus_one_to_one ? GL_NEGATIVE_ONE_TO_ONE
                                                                                         : GL_ZERO_TO_ONE);
    glClearDepth(pass.is_reversed() ? 0 : 1);
    glDepthFunc(pass.is_reversed() ? GL_GREATER : GL_LESS);
    glFrontFace(pass.clockwise ? GL_CW : GL_CCW);
    glViewport(0, 0, pass.size.x, pass.size.y);
    glUseProgram(program);
    set_uniform("view_projection", pass.matrix);
    set_uniform("c", pass.depth_coefficients);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(triangles.size() * sizeof(Vertex)), triangles.data(), GL_STREAM_DRAW);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, GLsizei(triangles.size()));
}

GLuint make_image(GLenum kind, const glm::ivec2& size) {
    GLuint image = 0;
    glCreateTextures(kind, 1, &image);
    glTextureStorage2D(image, 1, GL_RGBA32F, size.x, size.y);
    return image;
}

Image draw_with(GLuint program, const Pass& pass, const Triangles& triangles) {
    const GLuint texture = make_image(GL_TEXTURE_2D, pass.size);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    render(pass, triangles, program);
    Image image(pass.size);
    for (int y = 0; y < pass.size.y; ++y) {
        const std::size_t first = image.index(0, pass.size.y - 1 - y);
        glReadPixels(0, y, pass.size.x, 1, GL_RGBA, GL_FLOAT, &image.pixels[first]);
        glReadPixels(0, y, pass.size.x, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &image.depths[first]);
    }
    glDeleteTextures(1, &texture);
    return image;
}

void set_up() {
    GLuint framebuffer = 0, array = 0, buffer = 0, depth = 0;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glCreateVertexArrays(1, &array);
    glCreateBuffers(1, &buffer);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint member = 0; member < 2; ++member) {
        glBindVertexBuffer(member, buffer, GLintptr(member * sizeof(glm::vec4)), sizeof(Vertex));
        glEnableVertexAttribArray(member);
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

// The pixels where the farther of two slanted walls, drawn first, is not hidden on a 24-bit buffer.
int count_z_fighting_pixels(const Cameraf& camera, double behind_pivot, double separation) {
    const dvec3 front(camera.front());
    const double half = 100 * (camera.lens().is_orthographic() ? 1 : get_view_depth(camera, front * behind_pivot)) /
                        double(camera.focal_length().y);
    const dvec3 right = (dvec3(camera.right()) + front * 0.3) * half, up = (dvec3(camera.up()) + front * 0.1) * half;
    Triangles walls;
    add_quad(walls, front * (behind_pivot + separation), right * 0.8, up * 0.9, glm::vec4(2));
    add_quad(walls, front * behind_pivot, right, up, glm::vec4(1));
    Pass pass(camera);
    pass.depth_24_bit = true;
    const Image image = draw(pass, walls);
    return count_mismatches(image, [&](int x, int y) { return glm::min<float>(image.get_vertex_color(x, y), 1); });
}
} // namespace

std::vector<ClipSpace> get_native_clip_spaces() {
    return {ClipSpace::opengl(), ClipSpace::direct3d(), ClipSpace::opengl().reversed(),
            ClipSpace::direct3d().reversed()};
}
std::vector<CubeLayout> get_native_cube_layouts() { return {CubeLayout::opengl, CubeLayout::direct3d}; }

Image draw(const Pass& pass, const Triangles& triangles) { return draw_with(get_marker_program(), pass, triangles); }

Image sample_cube(const std::vector<Pass>& faces, CubeLayout layout, const Triangles& scene, const Pass& pass,
                  const Triangles& probes) {
    static const GLuint probe_program = make_program("texture(cube, vertex_color.xyz)");
    const GLuint cube = make_image(GL_TEXTURE_CUBE_MAP, faces[0].size);
    for (GLuint face = 0; face < 6; ++face) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, 0);
        render(faces[face], scene, get_marker_program(),
               layout == CubeLayout::direct3d ? GL_UPPER_LEFT : GL_LOWER_LEFT);
    }
    glBindTextureUnit(0, cube);
    return draw_with(probe_program, pass, probes);
}

TEST_CASE("two close walls are depth-sorted in a 24-bit buffer after any zoom and projection switch") {
    for (const double notches : {0, 40, 70, 170, 1000}) {
        Rig<float> viewer = Rig<float>::make_default();
        viewer.zoom(notches);
        for (int toggles = 0; toggles < 3; ++toggles) {
            CHECK(count_z_fighting_pixels(viewer.camera, 3, 0.01) == 0);
            viewer.toggle_projection();
        }
        viewer.toggle_projection();
        viewer.zoom(-70);
        CHECK(count_z_fighting_pixels(viewer.camera, 0,
                                      viewer.pivot_depth() / double(viewer.camera.focal_length().y)) == 0);
    }
    Rig<float> narrow = Rig<float>::make_default(), distant = narrow, hall = narrow, part = narrow;
    make_perspective(narrow.camera, {0, 0, 0}, deg(2));
    distant.zoom(-100);
    fit(hall.camera, make_cube<float>(12000));
    fit(part.camera, make_cube<float>(0.005));
    for (const Rig<float>& viewer : {narrow, distant, hall, part}) // the walls are a pixel apart
        CHECK(count_z_fighting_pixels(viewer.camera, 0,
                                      viewer.pivot_depth() / double(viewer.camera.focal_length().y)) == 0);
    CHECK(count_z_fighting_pixels(part.camera, 3, 0.01) == 0);

    narrow.camera.set_clip_planes(0.01f, 1000.0f); // and the test can tell
    CHECK(count_z_fighting_pixels(narrow.camera, 0, 0.012) > 1000);
}

int main(int argc, char** argv) {
    GLFWwindow* const window = open_context(false);
    if (window == nullptr) return skipped;
    glfwMakeContextCurrent(window);
    set_up();
    return doctest::Context(argc, argv).run();
}
