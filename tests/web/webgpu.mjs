// Draws the FunctionDraws in draws.bin with shader.wgsl, and writes pixels.bin: node webgpu.mjs WIDTH HEIGHT
import { readFileSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const entryPoints = `
struct Quad { vertices: array<vec4f, 6>, arguments: vec4f }
@group(0) @binding(1) var<uniform> quad: Quad;
@vertex fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return quad.vertices[index]; }
@fragment fn fragment_main(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    return vec4f(evaluate(fragment.xy, fragment.z, quad.arguments.x), 1.0);
}`;

// Runs in the page. The draws and the pixels are in base64.
async function drawAll({ code, draws, width, height }) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  const format = 'rgba32float';
  const pipeline = device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } });
  const texture = device.createTexture({
    size: [width, height], format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });

  const [blockSize, drawSize, imageSize] = [704, 704 + 7 * 16, width * height * 16];
  const bytes = Uint8Array.fromBase64(draws);
  const drawCount = bytes.length / drawSize;
  const output = device.createBuffer({ size: drawCount * imageSize, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  for (let index = 0; index < drawCount; ++index) {
    const entries = [[0, blockSize], [blockSize, drawSize - blockSize]].map(([offset, size], binding) => {
      const buffer = device.createBuffer({ size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
      device.queue.writeBuffer(buffer, 0, bytes, index * drawSize + offset, size);
      return { binding, resource: { buffer } };
    });
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(6);
    pass.end();
    encoder.copyTextureToBuffer({ texture }, { buffer: output, offset: index * imageSize, bytesPerRow: width * 16 }, [width, height]);
  }
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await output.mapAsync(GPUMapMode.READ);
  return new Uint8Array(output.getMappedRange()).toBase64();
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--use-angle=swiftshader', '--use-webgpu-adapter=swiftshader', '--enable-unsafe-webgpu', '--disable-quic'],
});
try {
  const page = await browser.newPage();
  await page.goto(import.meta.url); // WebGPU needs a secure context, which a file is
  const pixels = await page.evaluate(drawAll, {
    code: readFileSync('shader.wgsl', 'utf8') + entryPoints,
    draws: readFileSync('draws.bin', 'base64'),
    width: Number(process.argv[2]),
    height: Number(process.argv[3]),
  });
  writeFileSync('pixels.bin', pixels, 'base64');
} finally {
  await browser.close();
}
