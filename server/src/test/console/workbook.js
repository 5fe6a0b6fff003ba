// Writes the smallest workbook that the server reads.
import { crc32, deflateRawSync } from 'node:zlib';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Takes each sheet's rows of texts, by its name. */
export function workbook(sheets) {
  const each = (write) =>
    Object.keys(sheets)
      .map((name, place) => write(place + 1, name))
      .join('');
  const cell = (text, column, line) => `<c r="${'ABCDEFGH'[column]}${line}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (texts, place) =>
    `<row r="${place + 1}">${texts.map((text, column) => cell(text, column, place + 1)).join('')}</row>`;
  return zip([
    [
      '[Content_Types].xml',
      `<Types xmlns="${PACKAGE}/content-types"><Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/></Types>`,
    ],
    [
      'xl/workbook.xml',
      `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((n, name) => `<sheet name="${name}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    ],
    [
      'xl/_rels/workbook.xml.rels',
      `<Relationships xmlns="${PACKAGE}/relationships">${each((n) => `<Relationship Id="rId${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ],
    ...Object.values(sheets).map((rows, place) => [
      `xl/worksheets/sheet${place + 1}.xml`,
      `<worksheet xmlns="${MAIN}"><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`,
    ]),
  ]);
}

const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);

function zip(parts) {
  let entries = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [path, text] of parts) {
    const [name, packed] = [Buffer.from(path), deflateRawSync(text)];
    const facts = [
      shorts(20, 0, 8, 0, 33),
      longs(crc32(text), packed.length, Buffer.byteLength(text)),
      shorts(name.length, 0),
    ];
    directory = Buffer.concat([
      directory,
      longs(0x02014b50),
      shorts(20),
      ...facts,
      shorts(0, 0, 0),
      longs(0, entries.length),
      name,
    ]);
    entries = Buffer.concat([entries, longs(0x04034b50), ...facts, name, packed]);
  }
  const end = [
    longs(0x06054b50),
    shorts(0, 0, parts.length, parts.length),
    longs(directory.length, entries.length),
    shorts(0),
  ];
  return Buffer.concat([entries, directory, ...end]);
}
