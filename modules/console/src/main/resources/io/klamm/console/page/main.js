// Lets the visitor in, and shows the page that the address's fragment names.

import {ask, logOut} from './api.js';
import {brokers} from './brokers.js';
import {config} from './config.js';
import {group, groups} from './groups.js';
import {closed, login} from './login.js';
import {overview} from './overview.js';
import {Page} from './page.js';
import {attachTheme} from './theme.js';
import {topic, topics} from './topics.js';

/** Each page with the section that it belongs to. */
const PAGES = new Map([
  ['#/', [overview, '#/']],
  ['#/brokers', [brokers, '#/brokers']],
  ['#/topics', [topics, '#/topics']],
  ['#/topic', [topic, '#/topics']],
  ['#/groups', [groups, '#/groups']],
  ['#/group', [group, '#/groups']],
  ['#/config', [config, '#/config']],
]);

const main = document.querySelector('main');
const byId = (id) => document.getElementById(id);
let current = null;

function navigate() {
  const [path, query] = location.hash.split(/\?(.*)/s);
  const [show, section] = PAGES.get(path) ?? PAGES.get('#/');
  for (const tab of byId('sections').children) {
    tab.ariaCurrent = tab.hash === section ? 'page' : null;
  }
  current?.leave();
  current = new Page(main, new URLSearchParams(query));
  show(current);
}

function focusFilter(event) {
  if (event.key === '/' && !event.target.matches('input, select')) {
    event.preventDefault();
    main.querySelector('input[type=search]')?.focus();
  }
}

function enter(user) {
  byId('sections').hidden = false;
  byId('user').textContent = user ?? '';
  byId('logout').hidden = user == null;
  byId('logout').addEventListener('click', () => logOut().finally(() => location.reload()));
  addEventListener('keydown', focusFilter);
  addEventListener('hashchange', () => {
    navigate();
    scrollTo(0, 0);
    main.focus({preventScroll: true});
  });
  navigate();
}

attachTheme(byId('theme'));
byId('skip').addEventListener('click', () => main.focus());
ask('session').then(
    ({data}) => (data.admitted ? enter(data.user) : login(main, data.mechanisms)),
    (failure) => closed(main, failure.message));
