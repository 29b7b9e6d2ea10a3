// The cluster at a glance.

import {badge, body, card, el, fill, link, meter, muted, tile} from './dom.js';
import {findings} from './findings.js';
import {bytes, count, short} from './format.js';
import {Plot} from './plot.js';
import {record, samples} from './rates.js';

const PAUSE_MS = 2000;
const RANKED = 4;

/** The largest of `[name, value]`, each with a bar. */
function ranking(pairs, linkTo, tone, none) {
  const largest = pairs.filter(([, value]) => value > 0).sort((a, b) => b[1] - a[1]).slice(0, RANKED);
  return largest.length === 0 ? muted(none) : el('ol', {class: 'ranking'}, largest.map(([name, value]) =>
    el('li', {},
        el('div', {class: 'pair'}, linkTo(name), el('span', {}, value < 10 ? short(value) : count(value))),
        meter(value / largest[0][1], tone))));
}

const tilesOf = (pulse) => [
  tile('Brokers', count(pulse.brokersUp), pulse.brokersDown > 0 && badge(`${pulse.brokersDown} down`, 'critical')),
  tile('Topics', count(pulse.topics)),
  tile('Partitions', count(pulse.partitions)),
  tile('Offline', count(pulse.offline), pulse.offline > 0 && badge('no leader', 'critical')),
  tile('Under-replicated', count(pulse.underReplicated), pulse.underReplicated > 0 && badge('at risk', 'warning')),
  tile('Groups', count(pulse.groups.length)),
];

export function overview(page) {
  const cluster = muted('');
  const tiles = el('dl', {class: 'tiles'});
  const busiest = body();
  const laggards = body();
  const plots = [
    new Plot({title: 'Records written / s', series: [{key: 'records', tone: 'accent'}], format: short}),
    new Plot({
      title: 'Bytes / s',
      series: [{key: 'bytesIn', label: 'in', tone: 'accent'}, {key: 'bytesOut', label: 'out', tone: 'second'}],
      format: bytes,
      step: 1024,
    }),
    new Plot({title: 'Lag of active groups', series: [{key: 'lag', tone: 'warning'}], format: short}),
  ];
  plots.forEach((plot) => plot.show(samples));
  page.show('Overview', cluster, tiles,
      el('div', {class: 'columns'}, plots.map((plot) => plot.node)),
      findings(page),
      el('div', {class: 'columns'},
          card('Busiest topics', muted('records / s'), busiest),
          card('Groups furthest behind', muted('records'), laggards)));
  page.follow('pulse', {}, PAUSE_MS, (pulse) => {
    const rates = record(pulse);
    const lags = pulse.groups.map((group) => [group.id, group.lag]);
    fill(cluster, `Cluster ${pulse.clusterId}`);
    fill(tiles, tilesOf(pulse));
    plots.forEach((plot) => plot.show(samples));
    fill(busiest, ranking(rates, (name) => link('topic', {name}, name), 'accent', 'No writes have been seen.'));
    fill(laggards, ranking(lags, (id) => link('group', {id}, id), 'warning', 'No group is behind.'));
  });
}
