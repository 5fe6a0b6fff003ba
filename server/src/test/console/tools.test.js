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
  await visit.sees('main', /Work is pending on 1 table.*rejected 1 row.*No number\./);
  await visit.button('Finish it now').click();
  await visit.sees('main', /No work is pending.*Up to date/);

  await page.getByRole('link', { name: 'Schemas' }).click();
  await visit.button('Delete').click();
  await visit.button('Delete 40 rows').click();
  await visit.sees('.empty h2', ['No schemas yet']);

  await page.getByRole('link', { name: 'Status' }).click();
  await visit.button('Clear').click();
  await visit.button('Clear them').click();
  await visit.sees('main h2', ['No tables yet']);
});

scenario('controls rename, retype and index, and one table can be deleted alone', async (visit, page) => {
  const csv = 'no,name,size\n1,Elm,7\n2,Oak,big\n';
  await visit.store('shops.csv', csv, { key: ['no'], indexes: [{ fields: ['name'], fuzzy: false }] });
  await visit.store('shops.csv', csv, {}, 'other');
  await visit.open('schemas');
  await visit.button('Edit').click();
  await visit.control('Name of name').fill('shop');
  await page.mouse.click(2, 2);
  await visit.press('Escape');
  await visit.control('Name of name').fill('title');
  await visit.press('Tab');
  await visit.control('Index on title').selectOption('Fuzzy: search too');
  await visit.control('Type of size').selectOption('integer');
  await page.getByText('An index over several fields').click();
  for (const name of ['title', 'size']) await page.getByRole('checkbox', { name }).check();
  await visit.button('Add the index').click();
  assert.match(await visit.control('Definition').inputValue(), /"renamed_from": "name"/);
  await visit.button('Save').click();
  await visit.sees('dialog .warn', /2 stored values of "size".*"big"/);
  await visit.button('Save anyway').click();
  await visit.sees('.fields tbody tr', /title string fuzzy exact: size \+ title.* size integer/);

  await visit.open('browse?collection=other&table=shops&name.eq=Oak&sort=name');
  await visit.sees('li.chip', ['title is Oak']);
  await visit.sees('.grid td:not(.place)', ['2', 'Oak', 'null']);

  await page.getByRole('link', { name: 'Schemas' }).click();
  await visit.control('Delete the table shops in other').click();
  await visit.button('Delete 2 rows').click();
  await visit.sees('.table-status p', ['2 rows in default']);
  assert.equal(await page.locator('a[href*=other]').count(), 0);
});

scenario('the schema editor states what a change discards, and refuses a stale copy', async (visit) => {
  await visit.store('shops.csv', 'no,name,town\n1,Elm,Leeds\n2,Oak,York\n', { key: ['no'] });
  const editWithout = async (dropped) => {
    await visit.button('Edit').click();
    const definition = JSON.parse(await visit.control('Definition').inputValue());
    const fields = definition.fields.filter(({ name }) => name !== dropped);
    await visit.control('Definition').fill(JSON.stringify({ ...definition, fields }));
  };
  await visit.open('schemas');
  await editWithout('town');
  await visit.store('shops.csv', 'no,name,town,zip\n3,Yew,Hull,HU1\n');
  await visit.button('Save').click();
  await visit.sees('dialog [role=alert]', /has changed since/);
  await visit.button('Cancel').click();

  await editWithout('town');
  await visit.button('Save').dblclick();
  await visit.sees('dialog .warn', /discards 3 stored values of "town".*"Leeds"/);
  assert.equal((await visit.api('GET', 'schemas/shops')).fields.length, 4);
  await visit.button('Save anyway').click();
  await visit.sees('.fields tbody th', ['no', 'name', 'zip']);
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
    duplicates: '.roles',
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
