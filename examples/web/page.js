// Passes the page's events to viewer.cpp, and asks it for frames.
const canvas = document.querySelector('canvas');
const readout = document.querySelector('output');
const message = document.querySelector('#message');
const buttons = Object.fromEntries([...document.querySelectorAll('nav button')].map((button) => [button.id, button]));
let viewer;

// ---- Drawing on demand: after an event, and while the camera moves

let isFrameRequested = false;
let lastTime = null; // null after a pause

function requestFrame() {
  if (!isFrameRequested) requestAnimationFrame(drawFrame);
  isFrameRequested = true;
}

function drawFrame(time) {
  isFrameRequested = false;
  const { width, height } = canvas.getBoundingClientRect();
  const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);

  const dt = lastTime === null ? 1 / 60 : Math.min((time - lastTime) / 1000, 0.1);
  const isMoving = viewer.runFrame(dt, width, height, pixels.width, pixels.height);
  lastTime = isMoving ? time : null;
  if (isMoving) requestFrame();

  const isFlying = viewer.isFlying();
  document.body.dataset.mode = isFlying ? 'fly' : 'orbit';
  buttons.orbit.ariaPressed = !isFlying;
  buttons.fly.ariaPressed = isFlying;
  buttons.projection.ariaPressed = viewer.isOrthographic();
  buttons.projection.disabled = isFlying;
  readout.ariaBusy = isMoving;
  readout.value = viewer.describeView();
}

// A window that moves to another screen keeps its size, but not its pixel ratio.
function watchPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchPixelRatio, { once: true });
  requestFrame();
}

// ---- Input

function listen(target, type, handler) {
  target.addEventListener(type, (event) => {
    handler(event);
    requestFrame();
  }, { passive: false });
}

function sendMouse(event) {
  viewer.setModifiers(event.shiftKey, event.ctrlKey, event.altKey);
  viewer.setMouse(event.clientX, event.clientY, event.buttons);
}

function handlePointer(event) {
  const { type, pointerId, clientX, clientY } = event;
  if (type === 'pointerdown') {
    canvas.setPointerCapture(pointerId); // a drag continues outside the canvas
    document.body.dataset.device = event.pointerType === 'touch' ? 'touch' : 'mouse';
  }
  if (event.pointerType !== 'touch') return type === 'pointercancel' ? viewer.loseFocus() : sendMouse(event);
  if (type === 'pointerdown') viewer.fingerDown(pointerId, clientX, clientY);
  if (type === 'pointermove') viewer.fingerMove(pointerId, clientX, clientY);
  if (type === 'pointerup') viewer.fingerUp(pointerId);
  if (type === 'pointercancel') viewer.fingerCancel(pointerId);
}

// A wheel counts in pixels, lines or pages. A touchpad's pinch is a small wheel event with Ctrl.
function handleWheel(event) {
  event.preventDefault();
  sendMouse(event);
  const notch = [100, 3, 1][event.deltaMode];
  if (event.ctrlKey && event.deltaMode === 0 && Math.abs(event.deltaY) < 50) viewer.pinch(Math.exp(-event.deltaY / 100));
  else viewer.scroll(event.deltaX / notch, -event.deltaY / notch);
}

// The keys that move are known by their position, and + and - by their character, which each layout has elsewhere.
const zoomKeys = { '+': 'ZoomIn', '=': 'ZoomIn', '-': 'ZoomOut', '_': 'ZoomOut' };
const heldKeys = new Map(); // from a code to the name at its press, since Shift may change the character

// The letter of a shortcut. A layout without Latin letters has it at its US position.
function getShortcut({ key, code }) {
  if (/^Key[WASDEQ]$/.test(code)) return null;
  return (/^[a-z]$/i.test(key) ? key : code.match(/^Key(.)$/)?.[1])?.toLowerCase();
}

// Keys with Ctrl, Alt or Cmd are the browser's. While Cmd is held, macOS sends no keyup.
function handleKeyDown(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return viewer.releaseKeys();
  if (event.repeat) return;
  if (event.key === 'Escape') return viewer.clearSelection();
  heldKeys.set(event.code, zoomKeys[event.key] ?? event.code);
  viewer.setKey(heldKeys.get(event.code), true);
  Object.values(buttons).find((button) => button.dataset.shortcut === getShortcut(event))?.click();
}

function connectInput() {
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) listen(canvas, type, handlePointer);
  listen(window, 'wheel', handleWheel);
  listen(window, 'keydown', handleKeyDown);
  listen(window, 'keyup', (event) => viewer.setKey(heldKeys.get(event.code) ?? event.code, false));
  listen(window, 'blur', () => viewer.loseFocus());
  listen(window, 'contextmenu', (event) => event.preventDefault());
  listen(buttons.orbit, 'click', () => viewer.setFlying(false));
  listen(buttons.fly, 'click', () => viewer.setFlying(true));
  listen(buttons.fit, 'click', () => viewer.fitSelection());
  listen(buttons.reset, 'click', () => viewer.resetView());
  listen(buttons.projection, 'click', () => viewer.toggleProjection());
  for (const button of document.querySelectorAll('[data-hold]')) {
    listen(button, 'pointerdown', () => viewer.setKey(button.dataset.hold, true));
    for (const type of ['pointerup', 'pointerleave']) listen(button, type, () => viewer.setKey(button.dataset.hold, false));
  }
}

// ---- Starting

async function startViewer() {
  const { default: createViewer } = await import('./viewer.js');
  viewer = await createViewer();
  if (!viewer.start()) {
    message.textContent = 'The demo needs WebGL 2, which this browser does not provide.';
    return;
  }
  message.textContent = '';

  if (matchMedia('(pointer: coarse)').matches) document.body.dataset.device = 'touch';
  connectInput();
  new ResizeObserver(requestFrame).observe(canvas);
  watchPixelRatio();
  listen(canvas, 'webglcontextlost', (event) => {
    event.preventDefault(); // allows the browser to restore it
    message.textContent = 'The graphics context was lost. Waiting for the browser to restore it…';
  });
  listen(canvas, 'webglcontextrestored', () => {
    viewer.createScene();
    message.textContent = '';
  });
}

startViewer().catch((error) => {
  console.error(error);
  showLoadError();
});
