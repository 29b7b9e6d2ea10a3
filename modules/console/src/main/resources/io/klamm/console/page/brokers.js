// The brokers, with their disks and certificates.

import {badge, el, link, meter, row} from './dom.js';
import {bytes, sum, time} from './format.js';
import {numbers, Table} from './table.js';

const PAUSE_MS = 5000;

/** One row for each item of each broker. */
const each = (all, items) => all.flatMap((broker) => items(broker).map((item) => ({...item, id: broker.id})));

const brokerId = {title: 'Broker', sort: (item) => item.id, cell: (item) => String(item.id)};

function volume({online, totalBytes, usableBytes}) {
  return online
    ? [`${bytes(usableBytes)} free of ${bytes(totalBytes)}`, meter(1 - usableBytes / totalBytes)]
    : badge('failed', 'critical');
}

const status = (broker) => row(
    broker.address == null ? badge('down', 'critical') : badge('up', 'good'),
    broker.controller && badge('controller', 'accent'));

export function brokers(page) {
  const list = new Table({
    title: 'Members of the cluster',
    columns: [
      {...brokerId, cell: ({id, address}) => address == null ? String(id) : link('config', {broker: id}, String(id))},
      {title: 'Status', cell: status},
      {title: 'Address', cell: ({address}) => el('code', {}, address ?? '–')},
      {title: 'Rack', cell: ({rack}) => rack ?? '–'},
      numbers('Leads', (broker) => broker.leads),
      numbers('Replicas', (broker) => broker.replicas),
      numbers('Logs', ({disks}) => (disks.length > 0 ? sum(disks.map((disk) => disk.logBytes)) : null), bytes),
    ],
    none: 'No broker is up.',
  });
  const disks = new Table({
    title: 'Log dirs',
    columns: [
      brokerId,
      {title: 'Path', kind: 'wide', cell: (disk) => el('code', {}, disk.path)},
      {title: 'Volume', kind: 'wide', cell: volume},
      numbers('Logs', (disk) => disk.logBytes, bytes),
    ],
    none: 'None can be seen.',
  });
  const certificates = new Table({
    title: 'Certificates',
    columns: [
      brokerId,
      {title: 'Listener', cell: (certificate) => certificate.listener},
      {title: 'Subject', kind: 'wide', cell: (certificate) => el('code', {}, certificate.subject)},
      {title: 'Valid until', kind: 'line', sort: ({endMs}) => endMs, cell: ({endMs}) => time(endMs).slice(0, 16)},
    ],
  });
  certificates.node.hidden = true;
  page.show('Brokers', null, list.node, disks.node, certificates.node);
  page.follow('brokers', {}, PAUSE_MS, (all) => {
    list.show(all);
    disks.show(each(all, (broker) => broker.disks));
    certificates.show(each(all, (broker) => broker.certificates));
    certificates.node.hidden = all.every((broker) => broker.certificates.length === 0);
  });
}
