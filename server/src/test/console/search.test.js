import assert from 'node:assert/strict';
import { markParts } from '../../main/resources/dev/chestnut/server/console/core/marks.js';
import { score } from '../../main/resources/dev/chestnut/server/console/core/text.js';
import { test } from 'node:test';
import { lines, runInShell, scenario } from './browser.js';

scenario('a first visit offers the example, and searches it', async (visit, page) => {
  await visit.open();
  await visit.button('Try the example').click();

  await visit.sees('.hit:first-of-type h2 mark', ['CHESTNUT', 'ST']);
  await visit.sees('.summary', /Matched.* values? in [\d.]+ m?s/);
  await visit.sees('.hit:first-of-type .score', /^0\.[5-9]\d$/);
  await visit.sees('.hit:first-of-type td:nth-child(3)', ['Old Town', 'Harbor']);

  await visit.store(
    'cafes.csv',
    'name,town\nChestnut Street Cafe,Hull\nElm Cafe,Chestnut Hill\nElm Cafe,Chestnut Hill\n',
  );
  await page.reload();
  await visit.control('Other collections').getByRole('link', { name: 'default' }).click();
  await visit.sees('.hit:first-of-type h2', ['Chestnut Street Cafe']);

  await visit.control('Search').fill('chestnut');
  await visit.sees('.hit h2', /Chestnut Hill/);
  await page.waitForURL(/q=chestnut$/);
  await page.locator('[aria-busy=false]').waitFor();
  await visit.button('Copy or download').click();
  const searched = JSON.parse(runInShell(await visit.copy('curl'))).matches.flatMap((match) => match.rows);
  const queried = await visit.api('POST', 'collections/default/graphql', { query: await visit.copy('GraphQL') });
  assert.equal(searched.length, 3);
  assert.deepEqual(queried.data.cafes.map(JSON.stringify).sort(), searched.map(JSON.stringify).sort());

  // Enter comes while the results of the text before are still shown.
  await visit.press('Escape');
  await visit.control('Search').fill('elm cafe');
  await visit.press('Enter');
  await visit.sees('.chip', ['name is Elm Cafe']);
});

scenario('search follows typing, in all tables or one, and by keyboard', async (visit, page) => {
  await visit.storeExample();
  await visit.store('cafes.csv', "name\nWalnut Bakery\nJoe's Diner\n");
  await visit.open('status');
  await visit.sees('h1', ['Status']);

  await visit.press('/');
  await page.keyboard.type('walnut');
  await visit.sees('.hit h2', /(?=.*WALNUT ST)(?=.*Walnut Bakery)/);
  await visit.control('Where to search').selectOption('cafes');
  await visit.sees('.hit h2', ['Walnut Bakery']);
  await page.reload();
  await visit.sees('.hit h2', ['Walnut Bakery']);

  await visit.control('Search').fill('qqqq');
  await visit.sees('main', /No match.*Nothing resembles “qqqq”/);

  await visit.control('Search').fill("joe's dinner");
  await visit.sees('.hit h2 mark', ["Joe's", 'Diner']);
  await visit.button('Copy or download').click();
  assert.equal(JSON.parse(runInShell(await visit.copy('curl'))).matches[0].text, "Joe's Diner");
  const reply = await visit.api('POST', 'collections/default/graphql', { query: await visit.copy('GraphQL') });
  assert.equal(reply.data.cafes[0].name, "Joe's Diner");
  assert.match(lines(await visit.download('CSV'))[1], /^cafes,Joe's Diner,0\.\d+,Joe's Diner$/);

  await visit.press('Escape', '/', 'ArrowDown', 'Enter');
  await visit.sees('.chip', ["name is Joe's Diner"]);
  await visit.sees('.grid td:last-child', ["Joe's Diner"]);
});

scenario('the box suggests stored values, as text and only for what it holds', async (visit, page) => {
  await visit.store('cafes.csv', 'name\nStar <b>Deli</b>\nStarling\nStarling\nMoon\n');
  await visit.store('inns.csv', 'name\nStar Inn\n');
  await visit.open('search?collection=default&table=cafes');
  const box = page.getByRole('combobox', { name: 'Search', exact: true });

  await box.fill('sta');
  await visit.sees('[role=option] bdi', ['Starling', 'Star <b>Deli</b>']);
  await visit.sees('[role=option] mark', ['Sta', 'Sta']);
  await visit.press('ArrowUp');
  await visit.sees(`#${await box.getAttribute('aria-activedescendant')}[aria-selected=true] bdi`, ['Star <b>Deli</b>']);
  await visit.press('Escape');
  assert.deepEqual([await box.getAttribute('aria-expanded'), await box.inputValue()], ['false', 'sta']);

  const held = new Promise((resolve) => page.route('**/v1/**/suggest*', resolve, { times: 1 }));
  await box.fill('star');
  const stale = await held;
  await box.fill('moo');
  await visit.sees('[role=option] bdi', ['Moon']);
  await stale.continue();
  await visit.press('ArrowDown', 'Enter');
  await page.waitForURL(/q=Moon$/);
  await visit.sees('[role=option]', []);

  await box.fill('starl');
  await page.getByRole('option', { name: 'Starling' }).click();
  await visit.sees('.hit:first-of-type h2', ['Starling']);
  assert.equal(await box.inputValue(), 'Starling');
});

scenario('the verdict, not the score, says which values stand out', async (visit, page) => {
  await visit.store('cafes.csv', 'name\nElm\n');
  const matches = Object.entries({ Ash: 0.4, Elm: 0.38, Oak: 0.02, Yew: 0.001 }).map(([text, value]) => ({
    schema_name: 'cafes',
    index_name: 'name',
    text,
    score: value,
    row_count: 1,
    rows: [{ name: text }],
  }));
  await page.route('**/v1/**/search*', (route) => {
    const [verdict, reason] = route.request().postDataJSON().text.split(' ');
    return route.fulfill({ json: { verdict, reason, matches } });
  });
  await visit.open('search');

  await visit.control('Search').fill('ambiguous unsure');
  await visit.sees('.summary', /^Ambiguous: unsure\s*The best value is plausible/);
  await visit.sees('.score.ambiguous', ['0.40']);
  await visit.sees('.score.weak', ['0.38', '0.02']);

  await visit.control('Search').fill('ambiguous tie');
  await visit.sees('.summary', /^Ambiguous: tie\s*More than one/);
  await visit.sees('.score.ambiguous', ['0.40', '0.38']);

  await visit.control('Search').fill('none');
  await visit.sees('.divider', ['Nearest values']);
  await visit.sees('.score.weak', ['0.40', '0.38', '0.02']);
});

test('scores are rounded down', () => {
  assert.deepEqual(
    [1, 1 - 1e-12, 0.995, 0.29, 0.578, 0].map((value) => score(value)),
    ['1.00', '0.99', '0.99', '0.29', '0.57', '0.00'],
  );
});

test('marks the words that resemble those typed', () => {
  const shown = (text, typed) =>
    markParts(text, typed)
      .map((part) => (part.marked ? `[${part.text}]` : part.text))
      .join('');
  assert.equal(shown('N CHESTNUT ST', 'chesnut street'), 'N [CHESTNUT] [ST]');
  assert.equal(shown('Sunset Boulevard', 'sun blvd'), '[Sun]set [Boulevard]');
  assert.equal(shown("Chicago O'Hare", 'ohare'), "Chicago [O'Hare]");
  assert.equal(shown('Zürichberg', 'zurich'), '[Zürich]berg');
  assert.equal(shown('Spielberg', 'speilburg'), '[Spielberg]');
  assert.equal(shown('東京都庁', '京都'), '東[京都]庁');
  assert.equal(shown('Pier 1234', 'dock 1243'), 'Pier 1234');
});
