import { fetchFile, inCollection } from '../../core/api.js';
import { paramsOf } from '../../core/catalog.js';
import { csvLine, save } from '../../core/files.js';
import { graphqlNames, query, selectRows, withArguments } from '../../core/graphql.js';
import { parseJson } from '../../core/json.js';
import { link } from '../../core/route.js';
import { curl } from '../../parts/share.js';
import { joinList, operatorsFor, splitList } from './filters.js';

export const PAGE_SIZES = [25, 50, 100, 500];
const DEFAULT_SIZE = 50;
const DOWNLOAD_PAGE = 5000;
const CASELESS = ['contains', 'startsWith', 'endsWith'];

/** A view of a table, as the URL describes it. A filter is a parameter such as `city.eq=Leeds`. */
export class Listing {
  constructor(table, params) {
    this.table = table;
    this.fields = table.definition.fields;
    this.filters = [...params].flatMap(([name, value]) => {
      const dot = name.lastIndexOf('.');
      return dot < 0 ? [] : [{ field: name.slice(0, dot), operator: name.slice(dot + 1), value }];
    });
    this.sort = params.get('sort');
    this.descending = params.get('direction') === 'desc';
    this.size = PAGE_SIZES.find((size) => String(size) === params.get('size')) ?? DEFAULT_SIZE;
    this.after = params.get('after');
    this.skipped = (this.after && Number(params.get('skipped'))) || 0;
    /** Null leaves the choice to the console. */
    this.charts = params.has('chart') ? params.getAll('chart').filter(Boolean) : null;
  }

  get isRanked() {
    return this.filters.some((filter) => filter.operator === 'matches');
  }

  /** Equal for all the pages of one list of rows. */
  get identity() {
    return this.link({ charts: null });
  }

  /** The fields that the URL names and the table lacks. */
  get lostFields() {
    const named = [...this.filters.map(({ field }) => field), this.sort, ...(this.charts ?? [])];
    const known = [null, '_id', '_source', ...this.fields.map(({ name }) => name)];
    return [...new Set(named)].filter((name) => !known.includes(name));
  }

  /** The URL of this view with other fields in the place of some. One that maps to null is left out. */
  withFields(replacements) {
    const now = (name) => (replacements.has(name) ? replacements.get(name) : name);
    return this.link({
      filters: this.filters.map((each) => ({ ...each, field: now(each.field) })).filter(({ field }) => field !== null),
      sort: now(this.sort),
      charts: this.charts?.map(now).filter((name) => name !== null) ?? null,
    });
  }

  /** The URL of this view with a stored value in the place of a text that found nothing. */
  withValue({ field, given }, stored) {
    const swap = (text) => (text === given ? stored : text);
    const filters = this.filters.map((filter) => {
      if (filter.field !== field) return filter;
      const { operator, value } = filter;
      return { field, operator, value: operator === 'in' ? joinList(splitList(value).map(swap)) : swap(value) };
    });
    return this.link({ filters });
  }

  /** The URL of this view with some changes, on its first page unless they say otherwise. */
  link(changes) {
    const next = { ...this, after: null, skipped: 0, ...changes };
    const charts = next.charts?.length === 0 ? [''] : (next.charts ?? []);
    return link('browse', [
      ...Object.entries(paramsOf(this.table)),
      ...next.filters.map(({ field, operator, value }) => [`${field}.${operator}`, value]),
      ['sort', next.sort],
      ['direction', next.sort !== null && next.descending ? 'desc' : null],
      ...charts.map((field) => ['chart', field]),
      ['size', next.size === DEFAULT_SIZE ? null : next.size],
      ['skipped', next.skipped || null],
      ['after', next.after],
    ]);
  }

  /** A page of rows, each a list of values in the schema's order. */
  async page(options, paging = { limit: this.size, after: this.after ?? undefined }) {
    const names = await graphqlNames(this.table);
    const start = performance.now();
    const { data, extensions } = await query(this.table.collection, this.#rowsQuery(names, paging), options);
    const { has_more, next_cursor } = extensions.fields[names.rows];
    return {
      rows: data[names.rows].map((row) => this.fields.map((field) => row[names.inRows.get(field.name)])),
      scores: data[names.rows].map((row) => row[names.score]),
      next: has_more ? next_cursor : undefined,
      nearest: extensions.fields[names.rows].nearest ?? [],
      warnings: extensions.warnings,
      took: performance.now() - start,
    };
  }

  async count(options) {
    return (await this.#groups({}, options))[0].count;
  }

  commonest(field, limit, options) {
    return this.#groups({ group_by: [field], order_by: 'count', direction: 'DESC', limit }, options);
  }

  /** What the dialog for copying and downloading shows. */
  async describe(total) {
    const { collection, schema } = this.table;
    const names = await graphqlNames(this.table);
    const graphql = this.#rowsQuery(names, { limit: this.size, after: this.after ?? undefined });
    const exported = (format) => async (options) => {
      const request = { schema, where: this.#selection(names).where, format };
      save(`${schema}.${format}`, await fetchFile(inCollection(collection, 'export'), request, options));
    };
    // The server's export neither sorts nor ranks.
    const inOrder = this.sort !== null || this.isRanked;
    const download = (format) => (inOrder ? (options) => this.#saveInOrder(format, total, options) : exported(format));
    return {
      collection,
      graphql,
      curl: curl(collection, 'graphql', { query: graphql.replace(/\n\s*/g, ' ') }),
      downloads: [
        ['CSV', download('csv')],
        ['JSON Lines', download('jsonl')],
        ...(this.isRanked ? [] : [[inOrder ? 'Excel, unsorted' : 'Excel', exported('xlsx')]]),
      ],
    };
  }

  /** It writes headings and numbers as the server's export does. */
  async #saveInOrder(format, total, options) {
    const { fields } = this;
    const member = ({ name, type }, stored) =>
      `${JSON.stringify(name)}:${type === 'long' && stored !== null ? stored : JSON.stringify(stored)}`;
    const asJson = (row) => `{${fields.map((field, place) => member(field, row[place])).join(',')}}\n`;
    const isLabelled = fields.some(({ label }) => label);
    const parts = format === 'csv' ? [csvLine(fields.map(({ name, label }) => (isLabelled ? label : name)))] : [];
    let done = 0;
    let after;
    do {
      const { rows, next } = await this.page(options, { limit: DOWNLOAD_PAGE, after });
      parts.push(new Blob([rows.map(format === 'csv' ? csvLine : asJson).join('')]));
      done += rows.length;
      options.onProgress({ step: 'downloading', done, total });
      after = next;
    } while (after);
    save(`${this.table.schema}.${format}`, parts);
  }

  async #groups(values, options) {
    const names = await graphqlNames(this.table);
    const field = withArguments(names.aggregate, { ...this.#selection(names), ...values });
    return (await query(this.table.collection, `{ groups: ${field} { key count } }`, options)).data.groups;
  }

  #rowsQuery(names, paging) {
    const order = this.sort === null ? {} : { order_by: this.sort, direction: this.descending ? 'DESC' : undefined };
    return selectRows(names, { ...this.#selection(names), ...order, ...paging }, this.isRanked ? [names.score] : []);
  }

  #selection(names) {
    const conditions = this.filters.map(({ field, operator, value }) => {
      const type = this.fields.find(({ name }) => name === field)?.type;
      if (!type) throw new Error(`"${this.table.schema}" has no field "${field}". Remove that filter.`);
      if (!operatorsFor(type).includes(operator)) throw new Error(`"${field}" can't be filtered by "${operator}".`);
      const caseless = CASELESS.includes(operator) ? { ignore_case: true } : {};
      return { [names.inFilters.get(field)]: { [operator]: operand(type, operator, value), ...caseless } };
    });
    const distinct = new Set(this.filters.map((filter) => filter.field)).size === conditions.length;
    const where = distinct ? Object.assign({}, ...conditions) : { and: conditions };
    return conditions.length > 0 ? { where } : {};
  }
}

/** Text that doesn't fit its type is sent as it is, and the server says what is wrong with it. */
function operand(type, operator, text) {
  if (operator === 'in') return splitList(text).map((part) => operand(type, 'eq', part));
  if (operator === 'is_null' || type === 'boolean') return /^(true|false)$/.test(text) ? text === 'true' : text;
  if (type === 'string') return text;
  const plain = text.trim();
  const isNumber = (type === 'integer' || type === 'float') && /^-?\d+(\.\d+)?$/.test(plain);
  return isNumber ? parseJson(plain.replace(/^(-?)0+(?=\d)/, '$1')) : plain;
}
