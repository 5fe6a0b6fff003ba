import assert from 'node:assert/strict';
import { scenario, SERVER } from './browser.js';

const TYPES = '.settings td:nth-child(2) option:checked';

scenario('a dropped file is previewed, adjusted and loaded', async (visit, page) => {
  await visit.open();
  await visit.drop(
    'Shops.csv',
    'No,Shop Name,Floor,Opened\n1,Elm Depot,2,2020-01-31\n2,Oak Hall,ground,2021-02-03\n3,Ash Yard,3,2022-03-04\n',
  );
  await visit.sees(TYPES, ['integer', 'string', 'string', 'date']);
  await visit.sees('[aria-label="First rows"] tr:first-child td', ['1', 'Elm Depot', '2', '2020-01-31']);
  assert.deepEqual((await visit.api('GET', 'status')).tables, []);

  await visit.control('no is part of the key').check();
  await visit.control('Index on opened').selectOption({ index: 1 });
  await visit.control('Type of floor').selectOption('integer');
  await visit.sees('[role=alert]', /1 row can’t be stored\. Line 3: .*ground/);
  await page.getByLabel('Skip 1 bad row').check();

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/v1/status*', (route) => held.then(() => route.continue()));
  await visit.button('Load 2 rows').click();
  await visit.sees('.action-bar .progress', /(Storing rows|Indexing spellings)…\s*\d+ of \d+/);
  release();
  await visit.sees('.empty h2', ['Loaded 2 rows into shops']);
  assert.match(await visit.download('Download the bad rows'), /Oak Hall/);

  const schema = await visit.api('GET', 'schemas/shops');
  assert.deepEqual(schema.key, ['no']);
  assert.equal(schema.fields[2].type, 'integer');
  assert.deepEqual(
    schema.indexes.filter(({ fields }) => fields[0] === 'opened'),
    [{ fields: ['opened'], fuzzy: false }],
  );
  await page.getByRole('link', { name: 'Browse it' }).click();
  await visit.sees('.grid td:nth-child(3)', ['Elm Depot', 'Ash Yard']);
});

scenario('a file that is in doubt is read as told, and can replace a table', async (visit, page) => {
  await visit.store('days.csv', 'day,lot\n2020-01-01,1\n');
  await visit.open('load');
  const buffer = Buffer.from('day,lot\n01/02/2024,1\n03/04/2024,2\n');
  await page.locator('[type=file]').setInputFiles({ name: 'days.csv', mimeType: 'text/csv', buffer });
  await visit.sees('.notice', /“Date order” dmy/);

  await visit.control('Date order').selectOption('Day first (dmy)');
  await visit.control('The table exists').selectOption('Replace its 1 row');
  await visit.button('Replace with 2 rows').click();
  await page.getByRole('link', { name: 'Browse it' }).click();
  await visit.sees('.grid td:nth-child(2)', ['2024-02-01', '2024-04-03']);

  await visit.drop('lots.csv', `lot\n${'1\n'.repeat(50)}77-B\n`);
  await visit.sees('.notice.warn', /77-B/);
});

scenario('Parquet and a bank’s “Excel” file are previewed and loaded', async (visit, page) => {
  await visit.store('parts.csv', 'part,zip\nHinge,00417\n');
  const exported = await fetch(`${SERVER}/v1/collections/default/export?tenant=${visit.tenant}`, {
    method: 'POST',
    body: JSON.stringify({ schema: 'parts', format: 'parquet' }),
  });
  const files = {
    'copy.parquet': Buffer.from(await exported.arrayBuffer()),
    'bank.xls': Buffer.from('<table><tr><th>part<th>zip<tr><td>Hinge<td>00417</table>'),
  };

  for (const [name, buffer] of Object.entries(files)) {
    await visit.open('status');
    await visit.open('load');
    await page.locator('[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
    await visit.sees('[aria-label="First rows"] td', ['Hinge', '00417']);
    await visit.button('Load 1 row').click();
    await visit.sees('.empty h2', [`Loaded 1 row into ${name.split('.')[0]}`]);
    await page.reload();
  }
});
