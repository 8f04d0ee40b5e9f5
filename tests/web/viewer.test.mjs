// The web example, as a first-time visitor uses it.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { chromium } from 'playwright-core';
import { serve } from './serve.mjs';
import { Visitor, assertNear, desktop, getDistance, phone, smallPhone } from './visitor.mjs';

const { server, url } = await serve('site');
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(async () => {
  await browser.close();
  server.close();
});

// The town has 7 x 7 blocks, 6 apart and at least 1 high, about the origin.
const cornerBlock = { index: 48, point: [18, 0.5, 18] };
const street = [9, 0, 21];
const townCenter = [0, 3, 0];

async function openDemo(options, query = '') {
  const visitor = await Visitor.open(browser, url + query, options);
  return [visitor, await visitor.waitForRest()];
}

const assertPixel = (view, point, pixel) => assertNear(getDistance(view.project(point), pixel), 0, 3);
const getHelp = ({ page }) => page.locator('footer p:visible').textContent();

test('the page has a name, help for the device and large buttons, also with a query string', async () => {
  for (const [name, options, help] of [['desktop', desktop, /WASD/], ['phone', phone, /fingers/],
    ['small-phone', smallPhone, /fingers/], ['narrow-desktop', { viewport: smallPhone.viewport }, /F fit/]]) {
    const [visitor] = await openDemo(options, '?from=readme');
    const { page } = visitor;
    assert.equal(await page.title(), 'eyepoint: a camera for C++');
    assert.match(await getHelp(visitor), help);
    assert.equal(await page.getByRole('button').count(), 5);
    for (const button of await page.getByRole('button').all()) {
      const { width, height } = await button.boundingBox();
      assert.ok(Math.min(width, height) >= 44);
    }
    for (const element of await page.locator('header, nav, nav button, footer p:visible').all()) {
      const { x, width } = await element.boundingBox();
      assert.ok(x >= 0 && x + width <= options.viewport.width);
    }
    assert.notEqual(await page.locator('header').evaluate((header) => getComputedStyle(header).backgroundColor), 'rgba(0, 0, 0, 0)');
    await page.screenshot({ path: `${name}.png` });
  }
});

test('fingers: the street stays under a pinch, the camera stays above it, and one finger orbits', async () => {
  const [visitor, first] = await openDemo(phone);
  const center = [195, 350];
  let view = await visitor.pinch(first.project(street), 40, center, 80);
  assertPixel(view, street, center);
  assertNear(view.yaw, first.yaw, 0.01);
  for (let i = 0; i < 4; ++i) view = await visitor.pinch(center, 30, center, 150);
  assertPixel(view, street, center);
  assertNear(getDistance(view.position, street), 3, 0.5);
  assert.ok(view.position[1] > 1);
  assertNear((await visitor.swipe([center], [[95, 350]])).yaw, first.yaw + 30, 0.1);
});

test('fingers: a tap selects, a pinch on a button does not zoom the page, and the arrows fly', async () => {
  const [visitor, first] = await openDemo(phone);
  const { page } = visitor;
  await page.touchscreen.tap(...first.project(cornerBlock.point));
  assert.equal((await visitor.waitForRest()).selection, cornerBlock.index);

  const getCenter = async (name) => {
    const { x, y, width, height } = await page.getByRole('button', { name, exact: true }).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await visitor.pinch(await getCenter('Fit'), 10, await getCenter('Fit'), 120);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);

  await page.touchscreen.tap(...await getCenter('Fly'));
  await visitor.waitForRest();
  await visitor.touch('touchStart', [await getCenter('Fly forward')]);
  await visitor.waitForFrames(30);
  await visitor.touch('touchEnd', []);
  assert.ok((await visitor.waitForRest()).position[1] < first.position[1] - 0.1);
  await page.screenshot({ path: 'phone-fly.png' });
});

test('mouse: the ground follows the wheel, a right drag and a Shift drag, within limits', async () => {
  const [visitor, first] = await openDemo(desktop);
  const start = first.project(street).map(Math.round);
  assertPixel(await visitor.scroll(start, -1000), street, start);
  assertPixel(await visitor.drag(start, [start[0] + 300, 300], 'right'), street, [start[0] + 300, 300]);
  await visitor.page.keyboard.down('Shift');
  assertPixel(await visitor.drag([start[0] + 300, 300], start), street, start);
  await visitor.page.keyboard.up('Shift');

  const lowest = await visitor.drag([400, 350], [400, 50]);
  assert.ok(lowest.pitch <= -5 && lowest.pitch > -26 && lowest.position[1] > 0);
  assert.ok(getDistance((await visitor.scroll([400, 300], 20000)).position, street) < 300);
});

test('a fitted block stays in place under a drag from the ground, and Reset returns from any view', async () => {
  const [visitor, first] = await openDemo(desktop);
  await visitor.click(first.project(cornerBlock.point));
  const fitted = await visitor.clickButton('Fit');
  const turned = await visitor.drag([700, 330], [400, 330]);
  assertNear(turned.yaw, fitted.yaw + 90, 0.1);
  assertPixel(turned, cornerBlock.point, fitted.project(cornerBlock.point));

  await visitor.scroll([400, 250], -5000);
  assert.equal((await visitor.clickButton('Ortho')).fov, 0);
  await visitor.page.screenshot({ path: 'orthographic.png' });
  assert.deepEqual(await visitor.clickButton('Reset'), first);
});

test("a touchpad's pinch zooms the scene, and not the page", async () => {
  const [visitor, first] = await openDemo(desktop);
  const [x, y] = first.project(street).map(Math.round);
  await visitor.session.send('Input.synthesizePinchGesture', { x, y, scaleFactor: 1.5, gestureSourceType: 'mouse' });
  assertNear(first.position[1] / (await visitor.waitForRest()).position[1], 1.5, 0.02);
  assert.equal(await visitor.page.evaluate(() => visualViewport.scale), 1);
});

test('the keyboard orbits, pans, zooms and flies one camera', async () => {
  const [visitor, first] = await openDemo(desktop);
  const turned = await visitor.holdKey('ArrowRight');
  assert.ok(turned.yaw > first.yaw);
  const zoomed = await visitor.holdKey('Equal');
  assert.ok(zoomed.position[1] < turned.position[1]);
  const panned = await visitor.holdKey('d');
  assert.equal(panned.position[1], zoomed.position[1]);
  assert.ok(panned.project(street)[0] < zoomed.project(street)[0]);

  await visitor.page.keyboard.press('p');
  await visitor.page.keyboard.press('l');
  assert.equal((await visitor.waitForRest()).fov, 60);
  assert.match(await getHelp(visitor), /look/);
  const advanced = await visitor.holdKey('w');
  assert.ok(advanced.position[1] < panned.position[1]);
  const looked = await visitor.drag([400, 250], [500, 250]);
  assert.deepEqual(looked.position, advanced.position);
  assertNear(looked.yaw, advanced.yaw - 20, 0.02);

  await visitor.page.keyboard.down('Shift');
  await visitor.page.keyboard.down('Q');
  await visitor.page.waitForFunction(() => document.querySelector('output').value.includes(', 0.50, '));
  await visitor.page.keyboard.up('Q');
  await visitor.page.keyboard.up('Shift');
  const landed = await visitor.waitForRest();
  assert.deepEqual(await visitor.clickButton('Orbit'), landed);
  assert.deepEqual(await visitor.clickButton('Reset'), first);
});

test('a drag on bare ground turns the town in place', async () => {
  const [visitor, first] = await openDemo(desktop);
  const start = first.project([-40, 0, -70]).map(Math.round);
  const turned = await visitor.drag(start, [start[0] + 150, start[1]]);
  assertNear(turned.yaw, first.yaw - 45, 0.1);
  assertNear(getDistance(turned.project(townCenter), first.project(townCenter)), 0, 10);
});

test('after an orthographic drag from above the town, Fly shows about the same image', async () => {
  const [visitor, first] = await openDemo(desktop);
  await visitor.clickButton('Ortho');
  await visitor.drag([400, 80], [430, 80]);
  const flying = await visitor.clickButton('Fly');
  assertNear(getDistance(flying.project(townCenter), first.project(townCenter)), 0, 10);
  assertNear(Math.log(flying.position[1] / first.position[1]), 0, Math.log(1.5));
});

test('after a look up, Fit, or Orbit and Ortho, stay above the ground', async () => {
  for (const names of [['Fit'], ['Orbit', 'Ortho']]) {
    const [visitor] = await openDemo(desktop);
    await visitor.clickButton('Fly');
    assert.ok((await visitor.drag([400, 300], [400, 100])).pitch > 10);
    for (const name of names) {
      const view = await visitor.clickButton(name);
      assert.ok(view.pitch <= -5 && view.position[1] > 0);
    }
  }
});

test('the wheel in flight leaves the field of view, so Fit shows the town', async () => {
  const [visitor, first] = await openDemo(desktop);
  await visitor.clickButton('Fly');
  await visitor.scroll([400, 250], -2000);
  await visitor.clickButton('Orbit');
  assert.deepEqual(await visitor.clickButton('Fit'), first);
});

test('+ and - zoom on the numpad and in a German layout', async () => {
  let [visitor, view] = await openDemo(desktop);
  for (const [code, key, sign] of [['NumpadAdd', '+', -1], ['NumpadSubtract', '-', 1], ['BracketRight', '+', -1], ['Slash', '-', 1]]) {
    const zoomed = await visitor.holdLayoutKey(code, key);
    assert.equal(Math.sign(zoomed.position[1] - view.position[1]), sign);
    view = zoomed;
  }
  assert.deepEqual(await visitor.tapLayoutKey('Minus', 'ß'), view);
});

test('the shortcuts work in a Russian layout, and do not take the keys that move in Dvorak', async () => {
  const [visitor] = await openDemo(desktop);
  await visitor.tapLayoutKey('KeyL', 'д');
  assert.match(await getHelp(visitor), /look/);
  await visitor.holdLayoutKey('KeyS', 'o');
  assert.match(await getHelp(visitor), /look/);
});

test('Escape deselects', async () => {
  const [visitor, first] = await openDemo(desktop);
  assert.equal((await visitor.click(first.project(cornerBlock.point))).selection, cornerBlock.index);
  await visitor.page.keyboard.press('Escape');
  assert.equal((await visitor.waitForRest()).selection, null);
});

test('a flying camera stops at a block', async () => {
  const [visitor, first] = await openDemo(desktop);
  await visitor.click(first.project(cornerBlock.point));
  await visitor.drag([200, 100], [300, 100]); // from yaw 30 to 0, to face the block's side
  await visitor.drag([200, 150], [200, 50]); // and to the pitch limit
  await visitor.clickButton('Fit');
  await visitor.clickButton('Fly');
  // The block's half width is 0.7 to 1.7, and the camera keeps 0.5 from it.
  const stopped = await visitor.holdKeyUntilStill('w');
  assertNear(stopped.position[0], 18, 0.1);
  assert.ok(stopped.position[2] > 19.19 && stopped.position[2] < 20.21);
});

test('a block follows two fingers, also toward the horizon', async () => {
  let [visitor, view] = await openDemo(phone);
  for (const [dx, dy] of [[0, -160], [-160, 0], [0, 160]]) {
    const [x, y] = view.project(cornerBlock.point);
    const panned = await visitor.pinch([x, y], 30, [x + dx, y + dy], 30);
    // The fingers hold the block's surface, and this point is inside it.
    assertNear(getDistance(panned.project(cornerBlock.point), [x + dx, y + dy]), 0, 8);
    view = await visitor.clickButton('Reset');
  }
});

test('a mouse click on a touch arrow stops at its release', async () => {
  const [visitor, first] = await openDemo(phone);
  await visitor.clickButton('Fly');
  await visitor.page.getByRole('button', { name: 'Fly forward' }).click({ delay: 300 });
  assert.ok(getDistance((await visitor.waitForRest()).position, first.position) < 20);
});

test('a new pixel ratio changes the resolution', async () => {
  const [{ page, session }] = await openDemo(desktop);
  await session.send('Emulation.setDeviceMetricsOverride', { ...desktop.viewport, deviceScaleFactor: 2, mobile: false });
  await session.send('Emulation.setEmulatedMedia', { media: 'screen' }); // an emulated ratio alone evaluates no media query
  await page.waitForFunction(() => document.querySelector('canvas').width === 1600, null, { timeout: 10000 });
});

test('a lost context has a message, and the same image returns with it', async () => {
  const [visitor] = await openDemo(desktop);
  const { page } = visitor;
  const before = await page.screenshot();
  const extension = await page.evaluateHandle(() =>
    document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'));
  await extension.evaluate((context) => context.loseContext());
  await page.getByText('context was lost').waitFor();
  await extension.evaluate((context) => context.restoreContext());
  await page.getByRole('button', { name: 'Fit' }).waitFor();
  await visitor.waitForRest();
  assert.ok(before.equals(await page.screenshot()));
});

test('a sentence says that WebGL 2 is missing, or that a file did not load', async () => {
  const page = await (await browser.newContext(desktop)).newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(url);
  await page.getByText('The demo needs WebGL 2').waitFor();
  for (const file of ['viewer.wasm', 'viewer.js', 'page.js']) {
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.reload();
    await page.getByText('The demo did not load. Check your connection, and reload the page.', { exact: true }).waitFor();
  }
});
