import assert from 'node:assert/strict';
import { lines, scenario } from './browser.js';

const CURRENT = '#candidates [aria-current]';
const FIRMS = `id,name,city,phone
1,Harbour Books,Salem,415-555-0101
2,Harbor Books,Salem,415-555-0101
3,HARBOUR BOOKS,Salem,415-555-0101
4,Quill Press,Reno,212-555-0177
5,QUILL PRESS,Reno,212-555-0177
6,Zenith Oil,Elko,303-555-0140
7,Maple Dental,Boise,208-555-0163
8,Orchid Travel,Provo,801-555-0129
`;

const decisions = async (visit, table) =>
  (await visit.api('GET', `collections/default/schemas/${table}/decisions`)).decisions;

async function match(visit, text) {
  await visit.open('match');
  await visit.drop('visits.csv', text);
  await visit.button(/^Match \d/).click();
}

scenario('doubtful rows are settled by keyboard, kept, and downloaded', async (visit, page) => {
  await visit.storeExample();
  await match(visit, 'Street,2024\nWalnut Street,=1+1\nQqqq,<b>c</b>\nChestnut Street,b\nOak Lane,too,many\n');
  await visit.sees('.stat b', ['1', '1', '1', '0 of 2']);
  await visit.sees('.notice.warn', /[Ll]ine 5/);
  await visit.sees('.asked', /Ambiguous: tie.*Chestnut Street.*Several stored rows fit/);
  await visit.sees('.comparison mark', ['Street', 'ST']);

  await page.locator('h1').click();
  await visit.press('1');
  await visit.sees('.asked', /Qqqq.*<b>c<\/b>/);
  await visit.sees(`${CURRENT} kbd`, ['N']);
  await visit.press('u', 'ArrowDown');
  await visit.sees(CURRENT, /CHESTNUT ST.*Harbor/);
  assert.deepEqual(await decisions(visit, 'demo_streets'), []);
  await visit.press('Enter');
  await visit.sees('.stat b', ['2', '0', '1', '1 of 2']);

  await page.reload();
  await visit.sees('#asked', ['Qqqq']);
  await visit.press('f');
  await page.keyboard.type('chester ave');
  await visit.press('Enter');
  await visit.sees('#candidates li:has(.chosen)', /CHESTER AVE.*found by hand/);
  await visit.press('q', 'r');
  await visit.sees('.stat b', ['2', '1', '0', '2 of 3']);
  assert.deepEqual(
    (await decisions(visit, 'demo_streets')).map(({ input, row }) => [input.street, row.id]),
    [
      ['Chestnut Street', 2],
      ['Qqqq', 3],
    ],
  );

  const [headings, walnut, found, chestnut] = lines(await visit.download('Download CSV'));
  assert.match(headings, /^Street,2024,verdict,reviewed,score,match_id,match_street,.*,candidates,reason$/);
  assert.match(walnut, /^Walnut Street,'=1\+1,ambiguous,false,,,,,,,WALNUT ST/);
  assert.match(found, /^Qqqq,<b>c<\/b>,matched,true,,3,CHESTER AVE,/);
  assert.match(chestnut, /^Chestnut Street,b,matched,true,0\.\d{3},2,CHESTNUT ST,Harbor,/);
  assert.match(await visit.download('Excel'), /^PK.*xl\/workbook/s);

  await visit.button('All reviews').click();
  await visit.sees('.kept .done', ['2 of 3 reviewed']);
  await page.getByRole('link', { name: 'visits.csv' }).click();
  await visit.sees('#asked', ['Walnut Street']);
  await visit.button('All reviews').click();
  await visit.button('Delete the review of visits.csv').click();
  await visit.button('Delete').click();
  await visit.sees('.kept', []);
});

scenario('a long review is paged, and a double click settles one row', async (visit, page) => {
  await visit.storeExample();
  await match(visit, `street,n\n${Array.from({ length: 60 }, (_, n) => `Chestnut Street,x${n}\n`).join('')}`);
  await visit.button('Pick').first().dblclick({ delay: 100 });
  await visit.press('ArrowRight');
  await visit.sees('.position', ['3 of 60']);
  await visit.sees('.stat b', ['1', '59', '0', '1 of 60']);
  await visit.button('More…').click();
  await visit.sees('.asked', /Row 51 of/);
  await visit.press('ArrowLeft');
  await visit.sees('.position', ['50 of 60']);
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

scenario('all above a score are accepted in one step, with their evidence in view', async (visit, page) => {
  await visit.store('firms.csv', FIRMS, { key: ['id'] });
  await match(visit, 'name,city,phone\nZenith Gas,Elko,303-555-0140\nMaple Motors,Boise,208-555-0163\n');
  await visit.sees('.stat b', ['0', '2', '0', '0 of 2']);
  await visit.sees('.evidence', /but.*\+\d.*equal.*alike/);
  assert.ok((await page.locator('.scores .histogram .ambiguous').count()) > 0);
  await visit.press('a', 'End');
  await visit.sees('dialog .primary', ['Accept 0 rows']);
  await visit.press('Home', 'Enter');
  await visit.sees('.stat b', ['2', '0', '0', '2 of 2']);
  assert.equal((await decisions(visit, 'firms')).length, 2);
  await page.reload();
  await visit.button('Undo').click();
  await visit.sees('.stat b', ['0', '2', '0', '0 of 2']);
  assert.deepEqual(await decisions(visit, 'firms'), []);
});

scenario('groups of duplicates are split and joined', async (visit, page) => {
  await visit.store('firms.csv', FIRMS, { key: ['id'] });
  await visit.open('duplicates');
  await visit.button('Find duplicates').click();
  await visit.sees('.page-head p', ['2 groups of duplicates']);
  await page.locator('.queue li', { hasText: 'Books' }).click();
  await visit.press('ArrowDown', 's');
  await visit.sees('#candidates .part', ['Part 1', 'Part 1', 'Part 2']);
  await visit.sees('.comparison mark', ['Harbour', 'Harbor']);
  await visit.press('f');
  await page.keyboard.type('quill press');
  await visit.press('Enter');
  await visit.sees('#candidates .part', ['Part 1', 'Part 1', 'Part 2', 'Part 1', 'Part 1']);

  const groups = async () =>
    lines(await visit.download('Download CSV'))
      .slice(1)
      .map((line) => line.replace(/,.*,(g[\d-]+),.*/, ' $1'));
  assert.deepEqual(await groups(), ['1 g1-1', '3 g1-1', '4 g1-1', '5 g1-1', '2 g1-2']);
  await visit.press('u');
  assert.deepEqual(await groups(), ['1 g1-1', '3 g1-1', '2 g1-2', '4 g2', '5 g2']);
  assert.deepEqual((await decisions(visit, 'firms')).map(({ same }) => same).sort(), [false, false, true]);
});

scenario('duplicates leaves out a field that only numbers the rows', async (visit) => {
  await visit.store('firms.csv', FIRMS + Array.from({ length: 30 }, (_, n) => `${n + 9},Firm ${n},Ely,\n`).join(''));
  await visit.open('duplicates');
  await visit.button('Find duplicates').click();
  await visit.sees('.notice.warn', /"id" was not compared/);
});

scenario('one to one keeps two rows from both matching a stored row', async (visit) => {
  await visit.storeExample();
  await visit.open('match');
  await visit.drop('visits.csv', 'street\nWalnut Street\nWalnut Street\n');
  await visit.page.getByLabel('One to one').check();
  await visit.button('Match 2 rows').click();
  await visit.sees('.stat b', ['0', '2', '0', '0 of 2']);
  await visit.press('1');
  await visit.sees('.taken', ['Row 1 has it']);
  await visit.button('Take').click();
  await visit.sees('#candidates li:has(.chosen)', /WALNUT ST/);
  await visit.sees('.stat b', ['1', '1', '0', '1 of 2']);
});

scenario('a second pair of columns parts equal names', async (visit, page) => {
  await visit.storeExample();
  await visit.open('match');
  await visit.drop('visits.csv', 'district,street\nHarbor,Chestnut Street\n');
  await page.getByLabel('Pair columns').uncheck();
  await visit.button('Compare another column').click();
  await visit.control('Comparison 2').selectOption('must equal');
  await visit.button('Match 1 row').click();
  await visit.sees('.stat b', ['1', '0', '0', '0 of 0']);
  await visit.sees('#candidates li:has(.chosen)', /CHESTNUT ST.*1240/);
});
