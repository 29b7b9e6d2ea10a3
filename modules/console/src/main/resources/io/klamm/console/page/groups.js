// The list of groups, and one group with its members, its lag and its last rebalance.

import {badge, body, card, el, fill, link, muted, note, tile} from './dom.js';
import {ago, count} from './format.js';
import {numbers, Table} from './table.js';

const PAUSE_MS = 3000;
const TONES = {Stable: 'good', Empty: '', Dead: ''};

const stateOf = ({state}) => badge(state, TONES[state] ?? 'warning');

const text = (value) => el('span', {class: 'name'}, value ?? '–');

export function groups(page) {
  const table = new Table({
    title: 'All groups',
    columns: [
      {title: 'Group', kind: 'wide', sort: ({id}) => id, cell: ({id}) => link('group', {id}, id || '(no name)')},
      {title: 'State', sort: ({state}) => state, cell: stateOf},
      {title: 'Protocol', cell: ({protocol}) => protocol},
      numbers('Members', (each) => each.members),
      numbers('Lag', (each) => each.lag),
      numbers('Last rebalance', (each) => each.rebalancedMsAgo, ago),
    ],
    search: ({id}) => id,
    only: {label: 'Only with members', test: (each) => each.members > 0},
    none: 'There are no groups to show.',
  });
  page.show('Groups', null, table.node);
  page.follow('groups', {}, PAUSE_MS, (all) => table.show(all));
}

const memberTable = () => new Table({
  title: 'Members',
  columns: [
    {
      title: 'Client',
      kind: 'wide',
      sort: ({clientId}) => clientId,
      cell: ({clientId, id}) => [text(clientId), note(id)],
    },
    {title: 'Host', sort: ({host}) => host, cell: ({host}) => host.replace(/^\//, '')},
    {title: 'Instance', cell: ({instanceId}) => text(instanceId)},
    numbers('Partitions', (member) => member.partitions),
  ],
  search: ({id, clientId, host, instanceId}) => [id, clientId, host, instanceId].join(' '),
  none: 'The group has no members.',
});

const positionTable = () => new Table({
  title: 'Offsets',
  columns: [
    {title: 'Topic', kind: 'wide', sort: ({topic}) => topic, cell: ({topic}) => link('topic', {name: topic}, topic)},
    {
      title: 'Partition',
      sort: ({partition}) => partition,
      cell: ({topic, partition, committed}) =>
        link('topic', {name: topic, tab: 'records', partition, offset: committed ?? 0}, String(partition)),
    },
    {title: 'Held by', cell: ({clientId}) => text(clientId)},
    numbers('Committed', (position) => position.committed),
    numbers('End', (position) => position.end),
    numbers('Lag', (position) => position.lag),
  ],
  search: ({topic, partition, clientId}) => `${topic}-${partition} ${clientId ?? ''}`,
  only: {label: 'Only with lag', test: (position) => position.lag > 0},
  none: 'The group has committed nothing.',
});

export function group(page) {
  const id = page.parameters.get('id') ?? '';
  const tiles = el('dl', {class: 'tiles'});
  const when = muted('');
  const cause = el('p', {class: 'name', id: 'cause'});
  const members = memberTable();
  const positions = positionTable();
  page.show(id, badge('group'), tiles, card('Last rebalance', when, body(cause)), members.node, positions.node);
  page.follow('group', {id}, PAUSE_MS, (detail) => {
    const {summary} = detail;
    fill(tiles,
        tile('State', stateOf(summary)),
        tile('Members', count(summary.members)),
        tile('Lag', count(summary.lag)),
        tile('Protocol', summary.protocol),
        tile('Assignor', text(detail.assignor || null)),
        tile('Coordinator', link('config', {broker: detail.coordinator}, String(detail.coordinator))));
    fill(when, summary.rebalancedMsAgo != null && ago(summary.rebalancedMsAgo));
    fill(cause, detail.cause ? `Because ${detail.cause}.` : muted('None is known.'));
    members.show(detail.members);
    positions.show(detail.positions);
  });
}
