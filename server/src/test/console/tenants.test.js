import assert from 'node:assert/strict';
import { SERVER, scenario } from './browser.js';

/** The API can make only a server's first key, so this stands in for keys: each is its tenant's name, until revoked. */
async function requireKeys(page, keys) {
  await page.route('**/v1/**', (route) => {
    const { authorization = '', ...headers } = route.request().headers();
    const tenant = authorization.replace('Bearer ', '');
    const error = { code: 'unauthenticated', message: 'The key is unknown or revoked.' };
    if (!keys.has(tenant)) return route.fulfill({ status: 401, json: { error } });
    return route.continue({ url: `${route.request().url()}?tenant=${tenant}`, headers });
  });
}

async function signIn(page, key, { remember = false } = {}) {
  await page.getByLabel('Key', { exact: true }).fill(key);
  await page.getByLabel('Remember it').setChecked(remember);
  await page.keyboard.press('Enter');
  await page.locator('.identity', { hasText: key }).waitFor();
}

async function twoTenants(visit, page) {
  const other = new visit.constructor(page, `${visit.tenant}-other`);
  await visit.store('shops.csv', 'name\nSecret Elm\n');
  await other.store('shops.csv', 'name\nOak\n');
  const keys = new Set([visit.tenant, other.tenant]);
  await requireKeys(page, keys);
  return { other, keys };
}

scenario('nothing that a revoked key read is left for the next', async (visit, page) => {
  const { other, keys } = await twoTenants(visit, page);
  await page.goto(`${SERVER}/#/load`);
  await signIn(page, visit.tenant);
  await visit.drop('secrets.csv', 'name\nSecret Ash\n');
  await visit.sees('[aria-label="First rows"] td', ['Secret Ash']);
  await page.goto(`${SERVER}/#/search?q=Secret+Elm`);
  await visit.sees('.hit h2', ['Secret Elm']);

  keys.delete(visit.tenant);
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => dispatchEvent(new Event('focus')))]);
  await visit.sees('[role=alert]', /revoked/);
  await signIn(page, other.tenant);
  assert.doesNotMatch(page.url() + (await page.content()), /Secret/);
  await page.getByRole('link', { name: 'Load' }).click();
  await page.locator('.drop-zone').waitFor();
});

scenario('Delete closes when another tab signs in as another tenant', async (visit, page) => {
  const { other, keys } = await twoTenants(visit, page);
  const tab = await page.context().newPage();
  await requireKeys(tab, keys);
  await page.goto(`${SERVER}/#/schemas`);
  await signIn(page, visit.tenant, { remember: true });
  await visit.button('Delete').click();
  await visit.button('Delete 1 row').waitFor();

  await tab.goto(`${SERVER}/`);
  await tab.locator('.identity').waitFor();
  await tab.evaluate((key) => localStorage.setItem('chestnut.key', key), other.tenant);
  await page.locator('.identity', { hasText: other.tenant }).waitFor();
  assert.equal(await page.locator('dialog[open]').count(), 0);
  await tab.close();
  await page.evaluate(() => localStorage.clear());
});
