import assert from 'node:assert/strict';
import { lines, runInShell, scenario } from './browser.js';

scenario('Delete asks again if there is more than it stated', async (visit) => {
  await visit.store('shops.csv', 'name\nElm\n');
  await visit.open('schemas');
  await visit.button('Delete').click();
  await visit.store('shops.csv', 'name\nOak\nAsh\n', {}, 'other');
  await visit.button('Delete 1 row').click();
  await visit.sees('dialog', /3 rows in 2 collections.*nothing was deleted/);
  assert.equal((await visit.api('GET', 'status')).tables.length, 2);
  await visit.button('Delete 3 rows').click();
  await visit.sees('.empty h2', ['No schemas yet']);
});

scenario('a search downloads every row that it counts', async (visit) => {
  await visit.store('shops.csv', `no,name\n${Array.from({ length: 73 }, (_, no) => `${no},Elm Depot\n`).join('')}`);
  await visit.open('search?q=Elm+Depot');
  await visit.sees('.hit', /73 rows/);
  await visit.button('Copy or download').click();
  assert.equal(lines(await visit.download('CSV')).length, 1 + 73);
  assert.equal(JSON.parse(await visit.download('JSON')).matches[0].rows.length, 73);
});

scenario('Browse reads the rows again when one comes back to it', async (visit, page) => {
  const store = (name) => visit.store('shops.csv', `no,name\n1,${name}\n`, { key: ['no'] });
  await store('Elm');
  await visit.open('browse?collection=default&table=shops');
  await visit.sees('.grid td:last-child', ['Elm']);
  const waysBack = {
    Oak: async () => {
      await page.getByRole('link', { name: 'Status' }).click();
      await visit.sees('h1', ['Status']);
      await page.goBack();
    },
    Ash: () => page.evaluate(() => dispatchEvent(new Event('focus'))),
    Yew: () => page.locator('.tables a').click(),
  };
  for (const [name, comeBack] of Object.entries(waysBack)) {
    await store(name);
    await comeBack();
    await visit.sees('.grid td:last-child', [name]);
  }
});

scenario('Status follows other clients, problems and a lost server', async (visit, page) => {
  await visit.open('status');
  await visit.sees('.empty h2', ['No tables yet']);
  await visit.store('shops.csv', 'name\nElm\n');
  await visit.sees('.table-status', /1 row.*Up to date/);

  const json = await visit.api('GET', 'status');
  Object.assign(json.tables[0], { vectors_owed: 1, problems: ['The model’s server is <b>down</b>.'] });
  await page.route('**/v1/status*', (route) => route.fulfill({ json }));
  await visit.sees('main', /1 table has problems\. Work is pending.*server is <b>down<\/b>/);

  await page.route('**/v1/status*', (route) => route.abort());
  await visit.sees('main', /pending work is unknown.*Unknown/);
});

scenario('GraphQL variables outlast a reload, and a query outlasts a link to another', async (visit, page) => {
  await visit.store('shops.csv', 'name\nElm\nOak\n');
  await visit.open(
    `graphql?query=${encodeURIComponent('query($n: String) { shops(where: {name: {eq: $n}}) { name } }')}`,
  );
  await visit.button('Variables').click();
  await page.locator('.graphiql-editor-tool .CodeMirror').first().click();
  await page.keyboard.insertText('{"n": "Oak"}');
  await page.waitForURL(/variables=.*Oak/);
  await page.reload();
  await visit.sees('.graphiql-editor-tool', /Oak/);
  await page.locator('.graphiql-execute-button').click();
  await visit.sees('.result-window', /"shops": \[\s*{\s*"name": "Oak"\s*}\s*]/);

  // A link opens in a tab of its own, and a copy names the operation that was run.
  const two = 'query All { shops { name } } query Count { shops_aggregate { count } }';
  await visit.open(`graphql?query=${encodeURIComponent(two)}`);
  await visit.sees('.graphiql-query-editor', /query All/);
  // GraphiQL reads the operations after a pause, and names the tab then.
  await visit.sees('.graphiql-tab-button', /All/);
  await page.locator('.graphiql-query-editor').getByText('shops_aggregate').click();
  await visit.press('Control+Enter');
  await visit.sees('.result-window', /"count": 2/);
  await visit.button('Copy or download').click();
  assert.deepEqual(JSON.parse(runInShell(await visit.copy('curl'))).data, { shops_aggregate: [{ count: 2 }] });
  await visit.press('Escape');
  await page.locator('.graphiql-tab-button').first().click();
  await visit.sees('.graphiql-query-editor', /query\(\$n: String\)/);
  await visit.sees('.graphiql-editor-tool', /Oak/);
});
