// Vulkan 1.3, off screen. What it creates lives until the process ends.
#define DOCTEST_CONFIG_IMPLEMENT
#include "cases.hpp"
#include "function_backend.hpp"

#include <vulkan/vulkan.hpp>

#include <functions.frag.h>
#include <functions.frag.hlsl.h>
#include <marker.frag.h>
#include <marker.vert.h>
#include <probe.frag.h>

namespace {
vk::PhysicalDevice gpu;
vk::Device device;
constexpr auto colour_format = vk::Format::eR32G32B32A32Sfloat, depth_format = vk::Format::eD32Sfloat;

vk::DeviceMemory allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required) {
    const auto types = gpu.getMemoryProperties().memoryTypes;
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1) == 0 || (types[type].propertyFlags & required) != required) ++type;
    return device.allocateMemory({needs.size, type});
}

struct Buffer {
    vk::Buffer handle;
    void* bytes;

    Buffer(std::size_t size, vk::BufferUsageFlags usage) : handle(device.createBuffer({{}, size, usage})) {
        const auto memory =
            allocate(device.getBufferMemoryRequirements(handle),
                     vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent);
        device.bindBufferMemory(handle, memory, 0);
        bytes = device.mapMemory(memory, 0, size);
    }
};

// An image to draw into: one layer, or the six of a cube map.
struct Target {
    vk::Format format;
    vk::ImageAspectFlags aspect;
    vk::Extent3D extent;
    std::uint32_t layers;
    vk::Image image;

    Target(vk::CommandBuffer commands, vk::Format kind, const glm::uvec2& size, std::uint32_t layer_count = 1)
        : format(kind),
          aspect(kind == depth_format ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor),
          extent(size.x, size.y, 1), layers(layer_count) {
        using Usage = vk::ImageUsageFlagBits;
        vk::ImageCreateInfo info({}, vk::ImageType::e2D, format, extent, 1, layers);
        info.setUsage((kind == depth_format ? Usage::eDepthStencilAttachment : Usage::eColorAttachment) |
                      Usage::eTransferSrc | Usage::eSampled);
        if (layers == 6) info.setFlags(vk::ImageCreateFlagBits::eCubeCompatible);
        image = device.createImage(info);
        device.bindImageMemory(image, allocate(device.getImageMemoryRequirements(image), {}), 0);
        record_barrier(commands, vk::ImageLayout::eUndefined);
    }

    vk::ImageView create_view(vk::ImageViewType type, std::uint32_t first, std::uint32_t count) const {
        return device.createImageView({{}, image, type, format, {}, {aspect, 0, 1, first, count}});
    }

    vk::RenderingAttachmentInfo make_attachment(std::uint32_t layer, vk::ClearValue clear) const {
        vk::RenderingAttachmentInfo info(create_view(vk::ImageViewType::e2D, layer, 1), vk::ImageLayout::eGeneral);
        return info.setLoadOp(vk::AttachmentLoadOp::eClear).setClearValue(clear);
    }

    void record_barrier(vk::CommandBuffer commands, vk::ImageLayout from = vk::ImageLayout::eGeneral) const {
        const auto all = vk::PipelineStageFlagBits::eAllCommands;
        const auto access = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;
        commands.pipelineBarrier(all, all, {}, {}, {},
                                 vk::ImageMemoryBarrier(access, access, from, vk::ImageLayout::eGeneral, 0, 0, image,
                                                        {aspect, 0, 1, 0, layers}));
    }

    // The bytes are there once the commands have run.
    const void* read_back(vk::CommandBuffer commands) const {
        const Buffer copy(sizeof(glm::vec4) * extent.width * extent.height, vk::BufferUsageFlagBits::eTransferDst);
        record_barrier(commands);
        commands.copyImageToBuffer(image, vk::ImageLayout::eGeneral, copy.handle,
                                   vk::BufferImageCopy(0, 0, 0, {aspect, 0, 0, 1}, {}, extent));
        return copy.bytes;
    }
};

vk::DescriptorSetLayout make_set_layout(vk::DescriptorType type) {
    const vk::DescriptorSetLayoutBinding binding(0, type, 1, vk::ShaderStageFlagBits::eFragment);
    return device.createDescriptorSetLayout({{}, binding});
}

// All pipelines take a matrix and the depth coefficients. Set 0 is a camera's uniform block, and set 1 a cube map.
struct Layout {
    std::array<vk::DescriptorType, 2> types{vk::DescriptorType::eUniformBuffer,
                                            vk::DescriptorType::eCombinedImageSampler};
    std::array<vk::DescriptorSetLayout, 2> sets{make_set_layout(types[0]), make_set_layout(types[1])};
    vk::PushConstantRange constants{vk::ShaderStageFlagBits::eVertex, 0, sizeof(glm::mat4) + sizeof(glm::vec4)};
    vk::PipelineLayout pipeline = device.createPipelineLayout({{}, sets, constants});
};
const Layout& get_layout() {
    static const Layout only;
    return only;
}

vk::DescriptorSet allocate_descriptor_set(std::size_t index) {
    const vk::DescriptorPoolSize size(get_layout().types[index], 1);
    return device.allocateDescriptorSets({device.createDescriptorPool({{}, 1, size}), get_layout().sets[index]})[0];
}

vk::Pipeline make_pipeline(std::span<const std::uint32_t> fragment_code) {
    const vk::ShaderModuleCreateInfo fragment({}, fragment_code.size_bytes(), fragment_code.data());
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{{},
          vk::ShaderStageFlagBits::eVertex,
          device.createShaderModule({{}, sizeof(marker_vert), marker_vert}),
          "main"},
         {{}, vk::ShaderStageFlagBits::eFragment, device.createShaderModule(fragment), "main"}}};
    const vk::VertexInputBindingDescription binding(0, sizeof(Vertex));
    const std::array<vk::VertexInputAttributeDescription, 2> attributes{
        {{0, 0, colour_format, 0}, {1, 0, colour_format, sizeof(glm::vec4)}}};
    const vk::PipelineVertexInputStateCreateInfo input({}, binding, attributes);
    const vk::PipelineInputAssemblyStateCreateInfo assembly({}, vk::PrimitiveTopology::eTriangleList);
    const vk::PipelineViewportStateCreateInfo viewports({}, 1, nullptr, 1, nullptr);
    const auto raster =
        vk::PipelineRasterizationStateCreateInfo().setCullMode(vk::CullModeFlagBits::eBack).setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples;
    const vk::PipelineDepthStencilStateCreateInfo depth({}, VK_TRUE, VK_TRUE);
    const auto channels = vk::PipelineColorBlendAttachmentState().setColorWriteMask(
        vk::ColorComponentFlagBits::eR | vk::ColorComponentFlagBits::eG | vk::ColorComponentFlagBits::eB |
        vk::ColorComponentFlagBits::eA);
    const vk::PipelineColorBlendStateCreateInfo blend({}, VK_FALSE, {}, channels);
    const std::array states{vk::DynamicState::eViewport, vk::DynamicState::eScissor, vk::DynamicState::eFrontFace,
                            vk::DynamicState::eDepthCompareOp};
    const vk::PipelineDynamicStateCreateInfo dynamic({}, states);
    const vk::PipelineRenderingCreateInfo formats(0, colour_format, depth_format);
    vk::GraphicsPipelineCreateInfo info({}, stages, &input, &assembly, nullptr, &viewports, &raster, &samples, &depth,
                                        &blend, &dynamic, get_layout().pipeline);
    return device.createGraphicsPipeline({}, info.setPNext(&formats)).value;
}
vk::Pipeline get_marker_pipeline() {
    static const vk::Pipeline pipeline = make_pipeline(marker_frag);
    return pipeline;
}

vk::CommandBuffer begin() {
    const vk::CommandBuffer commands =
        device.allocateCommandBuffers({device.createCommandPool({}), vk::CommandBufferLevel::ePrimary, 1})[0];
    commands.begin(vk::CommandBufferBeginInfo());
    return commands;
}

// Returns the depth image.
Target render(vk::CommandBuffer commands, vk::Pipeline pipeline, const Pass& pass, const Triangles& triangles,
              const Target& colour, std::uint32_t layer) {
    const Buffer vertices(triangles.size() * sizeof(Vertex), vk::BufferUsageFlagBits::eVertexBuffer);
    std::memcpy(vertices.bytes, triangles.data(), triangles.size() * sizeof(Vertex));
    const Target depth(commands, depth_format, pass.size);
    const auto colours = colour.make_attachment(layer, {}),
               depths = depth.make_attachment(0, vk::ClearDepthStencilValue(pass.is_reversed() ? 0 : 1));
    const vk::Rect2D area({0, 0}, {depth.extent.width, depth.extent.height});
    commands.beginRendering({{}, area, 1, 0, colours, &depths});
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline);
    commands.setViewport(0, vk::Viewport(0, 0, float(pass.size.x), float(pass.size.y), 0, 1));
    commands.setScissor(0, area);
    commands.setFrontFace(pass.clockwise ? vk::FrontFace::eClockwise : vk::FrontFace::eCounterClockwise);
    commands.setDepthCompareOp(pass.is_reversed() ? vk::CompareOp::eGreater : vk::CompareOp::eLess);
    const auto stage = vk::ShaderStageFlagBits::eVertex;
    commands.pushConstants(get_layout().pipeline, stage, 0, sizeof(glm::mat4), &pass.matrix);
    commands.pushConstants(get_layout().pipeline, stage, sizeof(glm::mat4), sizeof(glm::vec4),
                           &pass.depth_coefficients);
    commands.bindVertexBuffers(0, vertices.handle, vk::DeviceSize(0));
    commands.draw(std::uint32_t(triangles.size()), 1, 0, 0);
    commands.endRendering();
    return depth;
}

// Adds a last pass to the commands, runs them and reads that pass back.
Image submit_pass(vk::CommandBuffer commands, vk::Pipeline pipeline, const Pass& pass, const Triangles& triangles) {
    const Target colour(commands, colour_format, pass.size);
    const void* const depths = render(commands, pipeline, pass, triangles, colour, 0).read_back(commands);
    const void* const pixels = colour.read_back(commands);
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eTransfer, vk::PipelineStageFlagBits::eHost, {},
                             vk::MemoryBarrier(vk::AccessFlagBits::eTransferWrite, vk::AccessFlagBits::eHostRead), {},
                             {});
    commands.end();
    device.getQueue(0, 0).submit(vk::SubmitInfo({}, {}, commands));
    device.waitIdle();

    Image image(pass.size);
    std::copy_n(static_cast<const glm::vec4*>(pixels), image.pixels.size(), image.pixels.begin());
    std::copy_n(static_cast<const float*>(depths), image.depths.size(), image.depths.begin());
    return image;
}

std::vector<glm::vec4> draw_functions(vk::Pipeline pipeline, std::span<const FunctionDraw> draws) {
    Pass pass{Cameraf()};
    pass.matrix = glm::mat4(1);
    pass.size = {function_image_width, function_image_height};
    const Buffer block(sizeof(CameraUniforms), vk::BufferUsageFlagBits::eUniformBuffer);
    const vk::DescriptorSet set = allocate_descriptor_set(0);
    const vk::DescriptorBufferInfo buffer(block.handle, 0, sizeof(CameraUniforms));
    device.updateDescriptorSets(vk::WriteDescriptorSet(set, 0, 0, vk::DescriptorType::eUniformBuffer, {}, buffer), {});

    std::vector<glm::vec4> pixels;
    for (const FunctionDraw& draw : draws) {
        std::memcpy(block.bytes, &draw.uniforms, sizeof(CameraUniforms));
        Triangles quad; // with both windings
        for (const std::size_t i : {0U, 1U, 2U, 3U, 4U, 5U, 5U, 4U, 3U, 2U, 1U, 0U})
            quad.push_back({draw.vertices[i], draw.arguments});
        const vk::CommandBuffer commands = begin();
        commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, get_layout().pipeline, 0, set, {});
        pixels.append_range(submit_pass(commands, pipeline, pass, quad).pixels);
    }
    return pixels;
}

bool open_device() try {
    const vk::ApplicationInfo application(nullptr, 0, nullptr, 0, VK_API_VERSION_1_3);
    for (const vk::PhysicalDevice found : vk::createInstance({{}, &application}).enumeratePhysicalDevices())
        if (found.getProperties().apiVersion >= VK_API_VERSION_1_3 &&
            (found.getQueueFamilyProperties()[0].queueFlags & vk::QueueFlagBits::eGraphics))
            gpu = found;
    if (!gpu) return false;
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue({}, 0, 1, &priority);
    const vk::PhysicalDeviceDynamicRenderingFeatures features(VK_TRUE);
    device = gpu.createDevice(vk::DeviceCreateInfo({}, queue).setPNext(&features));
    return true;
} catch (const vk::SystemError&) {
    return false; // no driver
}
} // namespace

std::vector<ClipSpace> get_native_clip_spaces() { return {ClipSpace::vulkan(), ClipSpace::vulkan().reversed()}; }
std::vector<CubeLayout> get_native_cube_layouts() { return {CubeLayout::vulkan}; }

Image draw(const Pass& pass, const Triangles& triangles) {
    return submit_pass(begin(), get_marker_pipeline(), pass, triangles);
}

std::vector<FunctionBackend> get_function_backends() {
    const auto make_backend = [](const char* name, std::span<const std::uint32_t> code) {
        return FunctionBackend{name, FunctionBackend::DepthRange::zero_to_one, -1,
                               std::bind_front(draw_functions, make_pipeline(code))};
    };
    return {make_backend("GLSL on Vulkan", functions_frag), make_backend("HLSL on Vulkan", functions_frag_hlsl)};
}

Image sample_cube(const std::vector<Pass>& faces, CubeLayout /*layout*/, const Triangles& scene, const Pass& pass,
                  const Triangles& probes) {
    static const vk::Pipeline probe_pipeline = make_pipeline(probe_frag);
    const vk::CommandBuffer commands = begin();
    const Target cube(commands, colour_format, faces[0].size, 6);
    for (std::uint32_t face = 0; face < 6; ++face)
        render(commands, get_marker_pipeline(), faces[face], scene, cube, face);
    cube.record_barrier(commands);

    const vk::DescriptorSet set = allocate_descriptor_set(1);
    const vk::DescriptorImageInfo image(device.createSampler({}), cube.create_view(vk::ImageViewType::eCube, 0, 6),
                                        vk::ImageLayout::eGeneral);
    device.updateDescriptorSets(vk::WriteDescriptorSet(set, 0, 0, vk::DescriptorType::eCombinedImageSampler, image),
                                {});
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, get_layout().pipeline, 1, set, {});
    return submit_pass(commands, probe_pipeline, pass, probes);
}

int main(int argc, char** argv) { return open_device() ? doctest::Context(argc, argv).run() : skipped; }
