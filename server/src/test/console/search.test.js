import assert from 'node:assert/strict';
import { markParts } from '../../main/resources/dev/chestnut/server/console/core/marks.js';
import { test } from 'node:test';
import { lines, runInShell, scenario } from './browser.js';

scenario('a first visit offers the example, and searches it', async (visit) => {
  await visit.open();
  await visit.button('Try the example').click();

  await visit.sees('.hit:first-of-type h2 mark', ['CHESTNUT', 'ST']);
  await visit.sees('.summary', /Matched.* values? in [\d.]+ m?s/);
  await visit.sees('.hit:first-of-type .score', /^0\.[5-9]\d$/);
  await visit.sees('.hit:first-of-type td:nth-child(3)', ['Old Town', 'Harbor']);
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
