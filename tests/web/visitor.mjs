// Drives the web example with events that Chromium itself delivers, and reads the camera from the page's readout.
import assert from 'node:assert/strict';

export const desktop = { viewport: { width: 800, height: 500 } };
export const phone = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const smallPhone = { ...phone, viewport: { width: 320, height: 568 } };

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export const getDistance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

const toRadians = (degrees) => degrees * Math.PI / 180;

// A perspective camera without roll, by plain trigonometry.
class View {
  constructor(text, { width, height }) {
    const readNumber = (word) => Number(text.match(`${word} (-?[\\d.]+)`)?.[1]);
    this.position = text.match(/\((.*?)\)/)[1].split(',').map(Number);
    Object.assign(this, { yaw: readNumber('yaw'), pitch: readNumber('pitch'), fov: readNumber('fov') });
    this.selection = text.includes('block') ? readNumber('block') : null;
    this.center = [width / 2, height / 2];
    this.focalLength = height / 2 / Math.tan(toRadians(this.fov) / 2);

    const [yaw, pitch] = [toRadians(this.yaw), toRadians(this.pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = [Math.sin(yaw) * Math.sin(pitch), Math.cos(pitch), Math.cos(yaw) * Math.sin(pitch)];
    this.front = [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  }

  project(point) {
    const [x, y, depth] = [this.right, this.up, this.front].map((axis) =>
      axis.reduce((sum, value, i) => sum + value * (point[i] - this.position[i]), 0));
    return [this.center[0] + this.focalLength * x / depth, this.center[1] - this.focalLength * y / depth];
  }
}

export class Visitor {
  static async open(browser, url, options) {
    const page = await (await browser.newContext(options)).newPage();
    page.on('pageerror', (error) => assert.fail(error));
    await page.goto(url);
    return Object.assign(new Visitor(), { page, session: await page.context().newCDPSession(page) });
  }

  waitForFrames(count) {
    return this.page.evaluate(async (remaining) => {
      while (remaining-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  // Returns the view once the camera is at rest.
  async waitForRest() {
    await this.waitForFrames(2);
    await this.page.waitForFunction(() => document.querySelector('output').ariaBusy === 'false');
    return new View(await this.page.locator('output').textContent(), this.page.viewportSize());
  }

  async clickButton(name) {
    await this.page.getByRole('button', { name, exact: true }).click();
    return this.waitForRest();
  }

  async click(pixel) {
    await this.page.mouse.click(...pixel);
    return this.waitForRest();
  }

  async scroll(pixel, deltaY) {
    await this.page.mouse.move(...pixel);
    await this.page.mouse.wheel(0, deltaY);
    return this.waitForRest();
  }

  // Calls setKey(true), and setKey(false) once the readout has changed.
  async holdUntilChange(setKey) {
    const before = await this.page.locator('output').textContent();
    await setKey(true);
    await this.page.waitForFunction((text) => document.querySelector('output').value !== text, before);
    await this.waitForFrames(4);
    await setKey(false);
    return this.waitForRest();
  }

  holdKey(key) {
    return this.holdUntilChange((isDown) => (isDown ? this.page.keyboard.down(key) : this.page.keyboard.up(key)));
  }

  async holdKeyUntilStill(key) {
    await this.page.keyboard.down(key);
    for (let previous, current, count = 0; count < 100 && (count < 2 || current !== previous); ++count) {
      await this.waitForFrames(3);
      [previous, current] = [current, await this.page.locator('output').textContent()];
    }
    await this.page.keyboard.up(key);
    return this.waitForRest();
  }

  // The key at the US position `code`, which types `key` in another layout.
  setLayoutKey(code, key, isDown) {
    return this.session.send('Input.dispatchKeyEvent', { type: isDown ? 'rawKeyDown' : 'keyUp', code, key });
  }

  holdLayoutKey(code, key) {
    return this.holdUntilChange((isDown) => this.setLayoutKey(code, key, isDown));
  }

  async tapLayoutKey(code, key) {
    await this.setLayoutKey(code, key, true);
    await this.waitForFrames(3);
    await this.setLayoutKey(code, key, false);
    return this.waitForRest();
  }

  // Drags and swipes rest before their release, so that they start no inertia.
  async drag(from, to, button = 'left') {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.waitForRest();
    await this.page.mouse.move(...to, { steps: 5 });
    await this.waitForRest();
    await this.page.mouse.up({ button });
    return this.waitForRest();
  }

  touch(type, points) {
    return this.session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  async swipe(from, to) {
    await this.touch('touchStart', from);
    await this.waitForRest();
    for (let step = 1; step <= 5; ++step)
      await this.touch('touchMove', from.map((start, i) => start.map((value, axis) => value + (to[i][axis] - value) * step / 5)));
    await this.waitForRest();
    await this.touch('touchEnd', []);
    return this.waitForRest();
  }

  // Two fingers at `radius` beside a pixel, which move to `toRadius` beside another.
  pinch([x, y], radius, [toX, toY], toRadius) {
    return this.swipe([[x - radius, y], [x + radius, y]], [[toX - toRadius, toY], [toX + toRadius, toY]]);
  }
}
