// The record browser: one partition, from an offset, from a time, or at its end.

import {address, badge, body, button, card, el, field, fill, muted, note} from './dom.js';
import {bytes, count, time} from './format.js';
import {Table} from './table.js';

const PAGE_RECORDS = 50;
const PREVIEW_CHARS = 200;
const KEY_CHARS = 40;

const plain = (excerpt) => (excerpt == null ? 'null' : excerpt.text + (excerpt.cut ? '…' : ''));

const about = (excerpt) => excerpt == null ? '' : ` · ${bytes(excerpt.sizeBytes)}`
    + (excerpt.hex ? ', in hexadecimal' : '') + (excerpt.cut ? ', of which this is the start' : '');

function preview(excerpt, chars) {
  if (excerpt == null || excerpt.sizeBytes === 0) {
    return muted(excerpt == null ? 'null' : 'empty');
  }
  const {text, hex} = excerpt;
  return [hex && badge('hex'), ' ', el('code', {}, text.slice(0, chars), text.length > chars && '…')];
}

const part = (label, text) => el('pre', {}, note(label), text);

function content({key, value, headers, headerCount, marker}) {
  return marker ? badge(`${marker.toLowerCase()} marker`) : el('details', {},
      el('summary', {}, preview(value, PREVIEW_CHARS)),
      key && part(`Key${about(key)}`, plain(key)),
      part(`Value${about(value)}`, plain(value)),
      headerCount > 0 && part(
          `Headers · ${headers.length} of ${count(headerCount)}`,
          headers.map((header) => `${plain(header.key)}: ${plain(header.value)}`).join('\n')));
}

export function recordBrowser(page, name) {
  const partition = el('input', {type: 'number', name: 'partition', min: 0, required: ''});
  partition.value = page.parameters.get('partition') ?? 0;
  const offset = el('input', {type: 'number', name: 'offset', min: 0, oninput: () => (moment.value = '')});
  const moment = el('input', {type: 'datetime-local', name: 'time', step: 1, oninput: () => (offset.value = '')});
  const extent = muted('');
  const table = new Table({
    title: 'Records',
    columns: [
      {title: 'Offset', kind: 'number', cell: (record) => String(record.offset)},
      {title: 'Time', kind: 'line', cell: (record) => time(record.timeMs)},
      {title: 'Key', cell: (record) => (record.marker ? '' : preview(record.key, KEY_CHARS))},
      {title: 'Value', kind: 'content', cell: content},
    ],
    search: (record) => `${plain(record.key)} ${plain(record.value)}`,
    none: 'There are no records here.',
  });
  let shown = null;
  const older = button('Older', () => read({offset: Math.max(0, shown.from - PAGE_RECORDS)}));
  const newer = button('Newer', () => read({offset: shown.next}));

  async function read(from) {
    const where = {partition: partition.value, ...from};
    history.replaceState(null, '', address('topic', {name, tab: 'records', ...where}));
    older.ariaDisabled = newer.ariaDisabled = true;
    shown = await page.load('records', {topic: name, ...where});
    table.node.hidden = shown == null;
    fill(extent, shown && `Starts at ${count(shown.start)}, ends at ${count(shown.end)}`);
    if (shown != null) {
      table.show(shown.records);
      partition.max = shown.partitions - 1;
      older.ariaDisabled = shown.from <= shown.start;
      newer.ariaDisabled = false;
    }
  }

  function submit(event) {
    event.preventDefault();
    read(moment.value ? {time: new Date(moment.value).getTime()} : offset.value ? {offset: offset.value} : {});
  }

  read(Object.fromEntries([...page.parameters].filter(([key]) => key === 'offset' || key === 'time')));
  return [
    card('Position', extent, body(el('form', {class: 'controls', onsubmit: submit},
        field('Partition', partition), field('From offset', offset), field('or from local time', moment),
        el('button', {class: 'primary'}, 'Show'),
        button('Oldest', () => read({offset: 0})), older, newer, button('Latest', () => read({}))))),
    table.node,
  ];
}
