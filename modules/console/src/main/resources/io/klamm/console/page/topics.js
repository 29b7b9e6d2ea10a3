// The list of topics, and one topic with its partitions, records and config.

import {configTable} from './config.js';
import {address, badge, el, fill, link, row, tile} from './dom.js';
import {bytes, count, sum} from './format.js';
import {recordBrowser} from './records.js';
import {numbers, Table} from './table.js';

const PAUSE_MS = 5000;

const health = ({offline, underReplicated}) => row(
    offline > 0 && badge(`${count(offline)} offline`, 'critical'),
    underReplicated > 0 && badge(`${count(underReplicated)} under-replicated`, 'warning'),
    offline + underReplicated === 0 && badge('in sync', 'good'));

export function topics(page) {
  const table = new Table({
    title: 'All topics',
    columns: [
      {
        title: 'Name',
        kind: 'wide',
        sort: ({name}) => name,
        cell: ({name, internal}) => row(link('topic', {name}, name), internal && badge('internal')),
      },
      {title: 'Status', cell: health},
      numbers('Partitions', (each) => each.partitions),
      numbers('Replicas', (each) => each.replicas),
      numbers('Offsets', (each) => each.offsets),
      numbers('On disk', (each) => each.bytes, bytes),
    ],
    search: ({name}) => name,
    only: {label: 'Only with problems', test: (each) => each.offline + each.underReplicated > 0},
    none: 'There are no topics to show.',
  });
  page.show('Topics', null, table.node);
  page.follow('topics', {}, PAUSE_MS, (all) => table.show(all.sort((a, b) => a.internal - b.internal)));
}

const leadership = ({leader}) => (leader < 0 ? badge('offline', 'critical') : String(leader));

const replicas = (partition) => row(partition.replicas.map((id) =>
  partition.leader >= 0 && partition.isr.includes(id) ? badge(String(id)) : badge(`${id} out of sync`, 'warning')));

const isTroubled = (partition) => partition.leader < 0 || partition.isr.length < partition.replicas.length;

/** Null unless every partition has it. */
const total = (all, of) => (all.some((each) => of(each) == null) ? null : sum(all.map(of)));

function partitions(page, name) {
  const tiles = el('dl', {class: 'tiles'});
  const table = new Table({
    title: 'Partitions',
    columns: [
      {
        title: 'Partition',
        sort: ({index}) => index,
        cell: ({index}) => link('topic', {name, tab: 'records', partition: index}, String(index)),
      },
      {title: 'Leader', sort: ({leader}) => leader, cell: leadership},
      {title: 'Replicas', cell: replicas},
      numbers('Start', (each) => each.start),
      numbers('End', (each) => each.end),
      numbers('Size', (each) => each.bytes, bytes),
    ],
    search: ({index}) => String(index),
    only: {label: 'Only with problems', test: isTroubled},
  });
  page.follow('partitions', {topic: name}, PAUSE_MS, (all) => {
    table.show(all);
    fill(tiles,
        tile('Partitions', count(all.length)),
        tile('With problems', count(all.filter(isTroubled).length)),
        tile('Offsets', count(total(all, ({start, end}) => (start == null || end == null ? null : end - start)))),
        tile('Size of one copy', bytes(total(all, (each) => each.bytes))));
  });
  return [tiles, table.node];
}

const TABS = new Map([
  ['partitions', ['Partitions', partitions]],
  ['records', ['Records', recordBrowser]],
  ['config', ['Config', (page, name) => [configTable(page, {topic: name})]]],
]);

export function topic(page) {
  const name = page.parameters.get('name') ?? '';
  const chosen = TABS.has(page.parameters.get('tab')) ? page.parameters.get('tab') : 'partitions';
  const tabs = el('nav', {'aria-label': 'Views of the topic'}, [...TABS].map(([tab, [label]]) =>
    el('a', {href: address('topic', {name, tab}), 'aria-current': tab === chosen && 'page'}, label)));
  const [, parts] = TABS.get(chosen);
  page.show(name, badge('topic'), tabs, ...parts(page, name));
}
