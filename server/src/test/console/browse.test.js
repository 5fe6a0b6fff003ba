import assert from 'node:assert/strict';
import { lines, runInShell, scenario } from './browser.js';

const IDS = '.grid td:nth-child(2)';
const parcels = Array.from({ length: 60 }, (_, i) => `${i + 1},${i % 3 ? 'Leeds' : 'York'},${i + 1}.50`);
const PARCELS = ['id,town,weight', ...parcels].join('\n');

scenario('filters, sorts, pages and charts, with the state in the URL', async (visit, page) => {
  await visit.store('parcels.csv', PARCELS, { key: ['id'] });
  await visit.open('browse?table=parcels&size=25');
  await visit.sees('.chart a', ['Leeds 40', 'York 20']);

  await page.getByRole('link', { name: 'Leeds 40' }).click();
  await visit.control('Sort by weight').click();
  await page.locator('[aria-sort=ascending] a').click();
  await visit.sees(IDS, /^60 59 57 /);
  await visit.button('Next').click();
  await visit.sees('.pager > span', ['Rows 26–40 of 40']);
  await visit.button('Previous').click();
  await visit.sees(IDS, /^60 59 57 /);
  await page.goBack();
  await page.reload();
  await visit.sees('.pager > span', ['Rows 26–40 of 40']);
  await visit.sees(IDS, /^23 21 .* 2$/);

  await visit.control('Field').selectOption('weight');
  await visit.control('Condition').selectOption('<');
  await visit.control('Value').fill('4');
  await visit.press('Enter');
  await visit.sees(IDS, ['3', '2']);
  await visit.sees('.page-head p', /^2 of 60 rows/);
  await visit.control('Chart weight').click();
  await visit.sees('[aria-label="Commonest values of weight"] small', ['1', '1']);

  await visit.button('Copy or download').click();
  assert.match(runInShell(await visit.copy('curl')), /"parcels":\[\{"id":3,"town":"Leeds","weight":3\.50?},\{"id":2,/);
  const reply = await visit.api('POST', 'collections/default/graphql', { query: await visit.copy('GraphQL') });
  assert.deepEqual(
    reply.data.parcels.map((row) => row.id),
    [3, 2],
  );
  assert.deepEqual(lines(await visit.download('CSV')), ['id,town,weight', '3,Leeds,3.50', '2,Leeds,2.50']);
  assert.match(await visit.download('Excel, unsorted'), /^PK/);

  await visit.open('browse?table=parcels&weight.gt=58&weight.lt=60');
  await visit.press('Escape');
  await visit.sees(IDS, ['58', '59']);
  await visit.button('Copy or download').click();
  assert.deepEqual(lines(await visit.download('CSV')), ['id,town,weight', '58,York,58.50', '59,Leeds,59.50']);
});

scenario('counts, charts and sorts the rows that resemble a text', async (visit) => {
  const names = ['Juniper Cafe', 'Old Junipre Works', 'Harbour Books'];
  const rows = Array.from({ length: 12 }, (_, id) => `${id},${names[id % 3]}`);
  await visit.store('shops.csv', ['id,name', ...rows].join('\n'), { key: ['id'] });
  await visit.open('browse?table=shops&name.matches=juniper&sort=id&direction=desc&chart=name');
  await visit.sees('.page-head p', /^8 of 12 rows/);
  await visit.sees('.chart a', ['Juniper Cafe 4', 'Old Junipre Works 4']);
  await visit.sees('.grid td:nth-child(3)', ['10', '9', '7', '6', '4', '3', '1', '0']);
});

scenario('says what is wrong with a view, and offers a way on', async (visit, page) => {
  await visit.storeExample();
  await visit.open('browse?table=lanes');
  await visit.sees('.empty p', /no table “lanes”/);
  await visit.open('browse?table=demo_streets&paved.gt=soon');
  await visit.sees('[role=alert]', /soon/);
  await visit.open('browse?table=demo_streets&street.eq=Walnut+Street');
  await page.getByRole('link', { name: 'WALNUT ST', exact: true }).click();
  await visit.sees(IDS, ['4']);
  await visit.open('browse?table=demo_streets&street.contains=alnut+s');
  await visit.sees('.grid td:nth-child(3)', ['WALNUT ST']);
  await visit.open('browse?table=demo_streets&street.in=qqq,+Walnut+Street');
  await page.getByRole('link', { name: 'WALNUT ST', exact: true }).click();
  await visit.sees('li.chip', ['street is one of qqq, WALNUT ST']);
  await visit.sees(IDS, ['4']);
  await visit.open('browse?table=demo_streets&street.matches=chesnut+street');
  await visit.sees('.grid tr:nth-child(-n + 2) mark', ['CHESTNUT', 'ST', 'CHESTNUT', 'ST']);
  await visit.sees('.grid tr:first-child .score', /^0\.[5-9]\d$/);

  await visit.open('browse?table=demo_streets&road.eq=WALNUT+ST&sort=length');
  await visit.control('Field in place of road').selectOption('street');
  await page.getByRole('link', { name: 'Go on without it' }).click();
  await visit.sees(IDS, ['4']);
});

scenario('text stays text, and numbers keep their digits, under any name', async (visit, page) => {
  const markup = '<img src=x onerror=alert(1)>';
  const schema = "<b>it's/..</b>";
  const fields = [
    { name: 'serial no.', type: 'long', primary_key: true },
    { name: 'or', type: 'float' },
    { name: '<i>note</i>', indexed: true },
  ];
  await visit.api('PUT', `schemas/${encodeURIComponent(schema)}`, { fields });
  await visit.api('PUT', 'schemas/a-b', { fields: [{ name: 'x' }] });
  await visit.api('PUT', 'schemas/a_b', { fields: [{ name: 'y' }] });
  const row = (...values) => Object.fromEntries(fields.map(({ name }, place) => [name, values[place]]));
  const rows = [row('9007199254740995', '0.12345678901234567890', markup), row('9007199254740996', '-2', '=1+1')];
  await visit.api('POST', 'collections/a%2Fb/rows', { schema, rows });
  await visit.open('browse');

  await visit.sees('h1', [schema]);
  await visit.sees('.grid td:not(.place)', rows.flatMap(Object.values));
  await visit.control('Sort by serial no.').click();
  await visit.button('Copy or download').click();
  assert.deepEqual(lines(await visit.download('CSV')).slice(1), [
    `9007199254740995,0.12345678901234567890,${markup}`,
    "9007199254740996,-2,'=1+1",
  ]);
  assert.match(await visit.download('JSON Lines'), /:9007199254740995,"or":0\.12345678901234567890,/);
  await visit.press('Escape');

  for (const [field, value] of [
    ['serial no.', '9007199254740995'],
    ['or', '0.12345678901234567890'],
  ]) {
    await visit.control('Field').selectOption(field);
    await visit.control('Value').fill(value);
    await visit.press('Enter');
  }
  await visit.sees('.page-head p', /^1 of 2 rows/);
  await visit.control('Open row 1').click();
  await visit.sees('dialog dd', Object.values(rows[0]));
  await visit.press('Escape', '/');
  await page.keyboard.type('img onerror');
  await visit.sees('.hit:first-of-type td', [markup, '9007199254740995', '0.12345678901234567890']);
  assert.equal(await page.locator('main img').count(), 0);
});

scenario('a sorted download is the unsorted one in another order', async (visit) => {
  await visit.store('meters.csv', 'Serial No.,Last Reading\n9007199254740995,2.50\n9007199254740996,-1\n', {
    types: { serial_no: 'long' },
  });
  const download = async (view) => {
    await visit.open(`browse?table=meters${view}`);
    await visit.sees('[aria-sort]', view ? /last_reading/ : []);
    await visit.button('Copy or download').click();
    return [lines(await visit.download('CSV')), lines(await visit.download('JSON Lines'))];
  };
  const [[heading, ...csv], json] = await download('');
  assert.deepEqual(await download('&sort=last_reading'), [[heading, ...csv.toReversed()], json.toReversed()]);
});

scenario('sorting starts at the top, and Back closes a row and keeps Previous right', async (visit, page) => {
  await visit.store('parcels.csv', PARCELS, { key: ['id'] });
  await visit.open('browse?table=parcels&chart=');
  await visit.sees('.pager > span', ['Rows 1–50 of 60']);
  const grid = page.locator('.grid .scroll');
  assert.equal(await grid.evaluate((box) => (box.scrollTo(0, 300), box.scrollTop)), 300);
  await visit.control('Sort by town').dispatchEvent('click');
  await visit.sees(IDS, /^2 3 5 /);
  assert.equal(await grid.evaluate((box) => box.scrollTop), 0);

  // Pages of 25 and of 50 rows both lead to the cursor after row 50.
  await visit.button('Next').click();
  await visit.sees('.pager > span', ['Rows 51–60 of 60']);
  await visit.control('Rows on a page').selectOption('25 a page');
  for (const shown of ['1–25', '26–50']) {
    await visit.sees('.pager > span', [`Rows ${shown} of 60`]);
    await visit.button('Next').click();
  }
  await visit.control('Open row 51').click();
  await page.evaluate(() => history.go(-3));
  await visit.sees('dialog[open]', []);
  await visit.sees('.pager :checked', ['50 a page']);
  await page.locator('.grid[aria-busy=false]').waitFor();
  await visit.button('Previous').click();
  await visit.sees('.pager > span', ['Rows 1–50 of 60']);
});

scenario('related rows link to each other', async (visit, page) => {
  await visit.store('ports.csv', 'code,name\nA&B,Alder\nCCC,Cedar\n', { key: ['code'] });
  await visit.store('trips.csv', 'origin,seats\nA&B,1\nCCC,2\nA&B,3\n', { references: { origin: 'ports' } });
  await visit.open('browse?collection=default&table=trips');

  await page.locator('.grid').getByRole('link', { name: 'A&B' }).first().click();
  await visit.sees('.chip', ['code is A&B']);
  await visit.sees('.grid tbody', /^[^C]*Alder[^C]*$/);
  await page.locator('.grid').getByRole('link', { name: 'trips' }).click();
  await visit.sees('.chip', ['origin is A&B']);
  await visit.sees('.grid td:last-child', ['1', '3']);
});
