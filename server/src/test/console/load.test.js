import assert from 'node:assert/strict';
import { scenario } from './browser.js';
import { workbook } from './workbook.js';

const rows = async (visit, query) =>
  Object.values((await visit.api('POST', 'collections/default/graphql', { query })).data)[0];

scenario('a load that would erase values stops, until it updates or has a yes', async (visit, page) => {
  await visit.store('shops.csv', 'no,name,town\n1,Elm,Leeds\n2,Oak,York\n', { key: ['no'] });
  await visit.open('load');
  await visit.drop('shops.csv', 'no,name\n1,Ash\n3,Yew\n');
  await visit.sees('[role=alert]', /would stop.*1 stored value of "town".*“Update”.*“Discard those values”/);
  await visit.sees('.row-changes', /^Adds 1 row, changes 1, removes 0/);
  assert.ok(await visit.button('Load 2 rows').isDisabled());
  await visit.control('The table exists').selectOption('Update: keep values that the file lacks');
  await visit.button('Load 2 rows').click();
  await visit.sees('.empty h2', /^Loaded/);
  assert.deepEqual(await rows(visit, '{ shops(where: {no: {eq: 1}}) { name town } }'), [
    { name: 'Ash', town: 'Leeds' },
  ]);

  await visit.drop('shops.csv', 'no,name\n2,Fir\n3,Yew\n');
  await page.getByLabel('Discard those values').check();
  await page.getByText('How the file is read').click();
  await visit.control('Delimiter').selectOption('Comma');
  await visit.sees('.action-bar', /It would stop/);
  await page.getByLabel('Discard those values').check();
  await visit.store('more.csv', 'no,name,town\n3,Yew,Hull\n', { schema: 'shops' });
  await visit.button('Load 2 rows').click();
  await visit.sees('[role=alert]', /2 stored values of "town".*nothing was loaded/);
  await page.getByLabel('Discard those values').check();
  await visit.button('Load 2 rows').click();
  await visit.sees('.empty h2', /^Loaded/);
  assert.deepEqual(await rows(visit, '{ shops(where: {no: {eq: 2}}) { name town } }'), [{ name: 'Fir', town: null }]);
});

scenario('an edited file without a key can replace or append, and totals can be kept', async (visit, page) => {
  await visit.store('costs.csv', 'item,cost\nElm,1\nOak,2\nAsh,4\n');
  await visit.open('load');
  await visit.drop('costs.csv', 'item,cost\nElm,1\nOak,2\nAsh,5\nTotal,8\n');
  await visit.sees('[role=alert]', /would stop.*doubled.*“Append”/);
  await visit.control('The table exists').selectOption('Replace its 3 rows');
  await visit.sees('.row-changes', ['Adds 1 row, changes 0, removes 1 and leaves 2 the same.']);
  await visit.control('The table exists').selectOption('Append: add every row, even again');
  await page.getByLabel('Keep totals').check();
  await visit.button('Load 4 rows').click();
  await visit.sees('.empty p', /now has 7 rows/);
});

scenario('each sheet of a workbook gets its own table', async (visit, page) => {
  const buffer = workbook({ Shops: [['name'], ['Elm']], 'Old Mills': [['name'], ['Oak'], ['Ash']] });
  await visit.open('load');
  await page.locator('[type=file]').setInputFiles({ name: 'book.xlsx', mimeType: 'application/zip', buffer });
  await visit.sees('[aria-label=Sheet] option', ['The first with cells', 'Shops', 'Old Mills']);
  await visit.button('Load 1 row').click();
  await visit.button('Load the next sheet').click();
  await visit.button('Load 2 rows').click();
  await visit.sees('.empty h2', ['Loaded 2 rows into book_old_mills']);
  assert.deepEqual(await rows(visit, '{ book { name } }'), [{ name: 'Elm' }]);
});

scenario('a ticked key outlasts a change of reading option', async (visit, page) => {
  await visit.open('load');
  await visit.drop('shops.csv', 'no,name\n1,Elm\n');
  await visit.control('no is part of the key').check();
  await page.getByText('How the file is read').click();
  await visit.control('Header').selectOption('No header');
  await visit.button('Reset the fields').waitFor();
  await visit.control('Header').selectOption('Has a header');
  await visit.button('Load 1 row').click();
  await visit.sees('.empty h2', /^Loaded/);
  assert.deepEqual((await visit.api('GET', 'schemas/shops')).key, ['no']);
});

scenario('every bad row can be seen first, and the first press after typing a name loads', async (visit, page) => {
  await visit.api('PUT', 'schemas/parts', { fields: [{ name: 'qty', type: 'integer' }] });
  await visit.open('load');
  await visit.drop('parts.csv', ['qty', 1, ...Array.from({ length: 30 }, (_, i) => `bad${i}`)].join('\n'));
  await visit.sees('[role=alert]', /30 rows can’t be stored.*bad9.*And 20 more/);
  assert.equal((await visit.download('Download the bad rows')).match(/^.*bad\d+/gm).length, 30);
  assert.deepEqual((await visit.api('GET', 'status')).tables, []);

  await visit.drop('shops.csv', 'no,name\n1,Elm\n');
  await visit.sees('.action-bar', /Every row was checked/);
  await page.getByLabel('Table', { exact: true }).fill('stores');
  await visit.button('Load 1 row').click();
  await visit.sees('.empty h2', ['Loaded 1 row into stores']);

  // Under the name of a table that has rows, the press only shows what would become of them.
  await visit.store('mills.csv', 'no,name\n1,Oak\n', { key: ['no'] });
  await visit.drop('shops.csv', 'no,name\n1,Elm\n');
  await visit.sees('.action-bar', /Every row was checked/);
  await page.evaluate(() => {
    const name = document.querySelector('[placeholder^="From the file"]');
    name.value = 'mills';
    name.dispatchEvent(new Event('input'));
    document.querySelector('.action-bar .primary').click();
  });
  await visit.sees('.row-changes', /^Adds 0 rows, changes 1/);
  assert.deepEqual(await rows(visit, '{ mills { name } }'), [{ name: 'Oak' }]);
});

scenario('a first check that fails still offers a key and Replace', async (visit, page) => {
  await visit.store('shops.csv', 'no,name\n1,Elm\n', { key: ['no'] });
  await visit.open('load');
  await visit.drop('shops.csv', 'code,name\nA,Oak\nB,Ash\n');
  await visit.sees('.action-bar [role=alert]', /^[^`]*"no"[^`]*$/);
  await page.getByRole('region', { name: 'Key' }).getByLabel('code').check();
  await visit.control('The table exists').selectOption({ index: 3 });
  await visit.button('Replace with 2 rows').click();
  await visit.sees('.empty h2', /^Loaded/);
  assert.deepEqual((await visit.api('GET', 'schemas/shops')).key, ['code']);
});
