import assert from 'node:assert/strict';
import { scenario } from './browser.js';

scenario('the editor completes and runs a query, and is fetched only for its page', async (visit, page) => {
  await visit.store('meters.csv', 'serial,reading\n9007199254740995,0.12345678901234567890\n9007199254740996,1\n');
  await visit.open();
  await visit.sees('.table-card strong', ['meters']);
  assert.equal(await page.evaluate(() => 'GraphiQL' in window), false);

  await page.getByRole('link', { name: 'GraphQL' }).click();
  await visit.button('Show Documentation Explorer').click();
  await visit.sees('.graphiql-doc-explorer', /MetersFilter/);
  await page.locator('.graphiql-query-editor .CodeMirror').click();
  await visit.press('Control+a');
  await page.keyboard.insertText('query($n: BigInt) { meters(where: {serial: {eq: $n}}) { serial ');
  await visit.press('Control+Space');
  await visit.sees('.CodeMirror-hint', /^serial reading _id/);
  await page.keyboard.type('rea');
  await visit.sees('.CodeMirror-hint', ['reading']);
  await visit.press('Enter');
  await page.keyboard.insertText(' } }');
  await visit.button('Variables').click();
  await page.locator('.graphiql-editor-tool .CodeMirror').first().click();
  await page.keyboard.insertText('{"n": 9007199254740995}');
  await visit.press('Control+Enter');

  await visit.sees('.result-window', /"serial": "9007199254740995", "reading": 0\.12345678901234567890 }\s*]/);
  await page.waitForURL(/query=.*reading/);
  await visit.press('Escape');
  await page.locator('.graphiql-execute-button:focus').waitFor();
});

scenario('a new index shows its backfill, which can be finished', async (visit, page) => {
  await visit.storeExample();
  await visit.api('POST', 'collections/default/rejections', {
    schema: 'demo_streets',
    entries: [{ row: '{"id": "x"}', reason: 'No number.' }],
  });
  await visit.open('schemas');
  await visit.sees('.fields td:nth-child(3)', ['key', 'fuzzy', 'exact', '', '']);

  await visit.button('Edit').click();
  const definition = JSON.parse(await visit.control('Definition').inputValue());
  await visit.control('Definition').fill('{"fields": ');
  await visit.button('Save').click();
  await visit.sees('dialog [role=alert]', /JSON/);
  await visit.control('Definition').fill(JSON.stringify({ ...definition, 'query-indexes': ['district', 'paved'] }));
  await visit.button('Save').click();
  await visit.sees('.table-status', /Backfilling paved\s*0 of 40 rows/);

  await page.getByRole('link', { name: 'Status' }).click();
  await visit.sees('main', /Work is owed on 1 table.*rejected 1 row.*No number\./);
  await visit.button('Finish it now').click();
  await visit.sees('main', /No work is owed.*Up to date/);

  await page.getByRole('link', { name: 'Schemas' }).click();
  await visit.button('Delete').click();
  await visit.button('Delete 40 rows').click();
  await visit.sees('.empty h2', ['No schemas yet']);
});

scenario('every page fits a narrow window, in a theme that can be switched', async (visit, page) => {
  await visit.storeExample();
  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  const pages = {
    'search?q=chestnut': '.hit',
    browse: '.chart a',
    load: '.drop-zone',
    match: '.drop-zone',
    graphql: '.graphiql-query-editor .CodeMirror',
    schemas: '.fields',
    status: '.table-status',
  };
  for (const [fragment, content] of Object.entries(pages)) {
    await visit.open(fragment);
    await page.locator(content).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, fragment);
  }

  const brightness = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  assert.ok((await brightness()) < 50);
  await visit.button('Switch between light and dark').press('Enter');
  await page.reload();
  assert.ok((await brightness()) > 200);
});

scenario('a slow or lost server is said to be so', async (visit, page) => {
  await visit.storeExample();
  let fail;
  const held = new Promise((resolve) => (fail = resolve));
  await page.route('**/v1/**/graphql*', (route) => held.then(() => route.abort()));
  await visit.open('browse');
  await visit.sees('.loading', ['Reading rows…']);
  fail();
  await visit.sees('[role=alert]', /can't be reached/);

  await page.unroute('**/v1/**/graphql*');
  await visit.button('Try again').click();
  await visit.sees('.pager > span', ['Rows 1–40 of 40']);
});
