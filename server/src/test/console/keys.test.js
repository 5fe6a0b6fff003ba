import assert from 'node:assert/strict';
import { SERVER, runInShell, scenario } from './browser.js';

scenario('a server with keys asks for one', async (visit, page) => {
  await visit.storeExample();
  await visit.api('POST', 'collections/default/review-duplicates', { schema: 'demo_streets' });
  const { token } = await visit.api('POST', 'keys', { name: 'reports', read_only: true });
  const enter = async (key) => {
    await page.getByLabel('Key', { exact: true }).fill(key);
    await visit.press('Enter');
  };
  await page.goto(`${SERVER}/#/browse?district.eq=Harbor`);
  await visit.sees('h1', ['This server needs a key']);
  await enter(`${token}x`);
  await visit.sees('[role=alert]', /unknown or revoked/);
  await enter(` ${token} `);
  await visit.sees('.page-head p', /^\d+ of 40 rows/);

  await page.reload();
  await visit.sees('.identity', /reports · read-only/);
  await visit.button('Copy or download').click();
  const command = await visit.copy('curl');
  assert.ok(!command.includes(token));
  assert.match(runInShell(command, { CHESTNUT_TOKEN: token }), /CHESTNUT ST/);
  await visit.press('Escape');

  await page.getByRole('link', { name: 'Load' }).click();
  await visit.sees('.notice', /read-only/);
  await page.getByRole('link', { name: 'Match' }).click();
  await visit.drop('visits.csv', 'street\nWalnut Street\n');
  await visit.button('Match 1 row').click();
  await visit.sees('.stat b', ['1', '0', '0', '0 of 0']);
  await visit.sees('.notice', /can’t keep a review/);
  await visit.sees('.comparison tbody tr:first-child :is(th, td)', ['street', 'Walnut Street', 'WALNUT ST']);
  await visit.sees('#candidates button', []);
  assert.match(await visit.download('Download CSV'), /Walnut Street,matched/);
  await page.getByRole('link', { name: 'Duplicates' }).click();
  await visit.sees('.kept a', ['demo_streets']);
  await visit.sees('.kept button', []);
  await visit.button('Find duplicates').click();
  await visit.sees('.notice', /can’t keep a review/);

  await visit.button('Forget the key').click();
  await page.getByRole('heading', { name: 'This server needs a key' }).waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length + localStorage.length), 0);
});
