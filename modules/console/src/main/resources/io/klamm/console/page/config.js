// The config in force for a broker or a topic, with where each value comes from.

import {address, badge, el, muted, note} from './dom.js';
import {Table} from './table.js';

const SOURCES = {
  DYNAMIC_TOPIC_CONFIG: 'this topic',
  DYNAMIC_BROKER_CONFIG: 'this broker, dynamic',
  DYNAMIC_DEFAULT_BROKER_CONFIG: 'all brokers, dynamic',
  STATIC_BROKER_CONFIG: 'start-up settings',
  DEFAULT_CONFIG: 'default',
};

/** A key without a value of its own takes that of its first layer, as log.retention.ms does from the hours. */
const origin = (row) => (row.value == null && row.layers[0]) || row;

const isSet = (row) => origin(row).source !== 'DEFAULT_CONFIG';

const sourceOf = ({source}) => SOURCES[source] ?? source;

const explained = (row) => [el('code', {}, row.key), note(row.description)];

const source = (row) => badge(sourceOf(origin(row)), isSet(row) ? 'accent' : '');

function value(row) {
  if (row.secret) {
    return isSet(row) ? badge('secret') : muted('unset');
  }
  const first = origin(row);
  if (first.value == null) {
    return muted('unset');
  }
  const from = row.layers[0]?.key ?? row.key;
  return [
    first.value === '' ? muted('empty') : el('code', {}, first.value),
    from !== row.key && note(`from ${from}`),
    ...row.layers.slice(1).filter((layer) => layer.source !== first.source).map((layer) =>
      note(`over ${layer.key === from ? '' : `${layer.key} = `}${layer.value || 'empty'} (${sourceOf(layer)})`)),
  ];
}

/** `owner` is `{broker}` or `{topic}`. */
export function configTable(page, owner) {
  const table = new Table({
    title: 'Keys',
    columns: [
      {title: 'Key', kind: 'wide', sort: ({key}) => key, cell: explained},
      {title: 'Value', cell: value},
      {title: 'Source', sort: (row) => sourceOf(origin(row)), cell: source},
    ],
    search: (row) => `${row.key} ${row.value ?? ''}`,
    only: {label: 'Only what is set', test: isSet},
    none: 'Nothing can be shown.',
  });
  page.load('config', owner).then((rows) => table.show((rows ?? []).sort((a, b) => isSet(b) - isSet(a))));
  return table.node;
}

export async function config(page) {
  const tabs = el('nav', {'aria-label': 'Brokers'});
  const place = el('div');
  page.show('Config', null, tabs, place);
  const ids = ((await page.load('brokers')) ?? []).filter((broker) => broker.address != null).map(({id}) => String(id));
  const chosen = page.parameters.get('broker') ?? ids[0];
  tabs.append(...ids.map((broker) =>
    el('a', {href: address('config', {broker}), 'aria-current': broker === chosen && 'page'}, `Broker ${broker}`)));
  if (chosen != null) {
    place.append(configTable(page, {broker: chosen}));
  }
}
