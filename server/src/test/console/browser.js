// Drives the console in headless Chromium. ConsoleTest starts the server, and sets CHESTNUT_URL and CHROMIUM.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { chromium } from 'playwright-core';

export const SERVER = process.env.CHESTNUT_URL;
/** Only ever reached when a test is about to fail. */
const PATIENCE_MS = 60_000;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-gpu', '--disable-quic'],
});
// Without a GPU, a spinner takes the processor from the server that it waits for.
const context = await browser.newContext({
  permissions: ['clipboard-read', 'clipboard-write'],
  reducedMotion: 'reduce',
});
// This tab keeps the window open. A new window for each scenario costs more than most scenarios do.
await context.newPage();
context.setDefaultTimeout(PATIENCE_MS);
after(() => browser.close());

/** A test with a tenant and a tab of its own. It fails on any script error, breach of the policy or outside request. */
export function scenario(name, steps) {
  test(name, async () => {
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => {
      const url = request.url().replace(SERVER, '');
      if (!/^(\/(\?|$|v1\/|console\/)|data:|blob:)/.test(url)) faults.push(`Requested ${url}`);
    });
    try {
      await steps(new Visit(page, randomUUID()), page);
    } finally {
      if (page.url().startsWith(SERVER)) await page.evaluate(() => localStorage.clear());
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}

class Visit {
  constructor(page, tenant) {
    this.page = page;
    this.tenant = tenant;
  }

  open(fragment = '') {
    return this.page.goto(`${SERVER}/?tenant=${this.tenant}#/${fragment}`);
  }

  async api(method, path, body) {
    const url = `${SERVER}/v1/${path}?tenant=${this.tenant}`;
    const response = await fetch(url, { method, body: body instanceof FormData ? body : JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }

  store(name, text, options = {}, collection = 'default') {
    const form = new FormData();
    form.append('file', new Blob([text]), name);
    form.append('options', JSON.stringify(options));
    return this.api('POST', `collections/${collection}/load`, form);
  }

  storeExample() {
    return this.api('POST', 'collections/default/example');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: typeof name === 'string' });
  }

  control(label) {
    return this.page.locator(`[aria-label="${label}"]`);
  }

  /** Waits until the elements hold these texts, or together match this pattern. */
  async sees(selector, expected) {
    const isPattern = expected instanceof RegExp;
    // It waits in the page for a change, since asking from here at every frame slows the page down.
    const readAnew = async ([css, last]) => {
      const read = () =>
        [...document.querySelectorAll(css)].map((each) => each.textContent.replace(/\s+/g, ' ').trim());
      await new Promise(requestAnimationFrame);
      for (let tries = 0; tries < 100 && JSON.stringify(read()) === last; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return read();
    };
    const fits = (texts) => (isPattern ? expected.test(texts.join(' ')) : isDeepStrictEqual(texts, expected));
    const deadline = Date.now() + PATIENCE_MS;
    let texts;
    do {
      texts = await this.page.evaluate(readAnew, [selector, JSON.stringify(texts)]);
    } while (!fits(texts) && Date.now() < deadline);
    if (isPattern) assert.match(texts.join(' '), expected);
    else assert.deepEqual(texts, expected);
  }

  async drop(name, text) {
    await this.page.locator('main h1').waitFor();
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.dispatchEvent('main', 'drop', { dataTransfer });
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return readFile(await download.path(), 'utf8');
  }

  async copy(what) {
    await this.button(`Copy ${what}`).click();
    await this.sees(`[aria-label="Copy ${what}"]`, ['Copied']);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
}

/** Runs a copied command as a person would. */
export const runInShell = (command, variables = {}) =>
  execFileSync('sh', ['-c', command], {
    env: { ...process.env, no_proxy: '*', ...variables },
    stdio: 'pipe',
  }).toString();

export const lines = (text) => text.trimEnd().split(/\r?\n/);
