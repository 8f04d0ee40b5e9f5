// Serves the web example's files on localhost: node serve.mjs DIRECTORY [PORT]
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

const types = {
  'index.html': 'text/html',
  'page.css': 'text/css',
  'page.js': 'text/javascript',
  'viewer.js': 'text/javascript',
  'viewer.wasm': 'application/wasm',
};

export async function serve(directory, port = 0) {
  const server = createServer((request, response) => {
    const name = request.url.split('?')[0].slice(1) || 'index.html';
    if (!Object.hasOwn(types, name)) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': types[name] }).end(readFileSync(join(directory, name)));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

if (import.meta.main) {
  const { url } = await serve(process.argv[2], Number(process.argv[3] ?? 0));
  console.log(`Open ${url} in a browser. Ctrl+C stops the server. The files to host are in ${process.argv[2]}.`);
}
