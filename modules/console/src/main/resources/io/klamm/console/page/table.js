// A table that filters, sorts and shows one page of its rows, so that thousands of them cost the browser little.

import {button, card, el, fill} from './dom.js';
import {count} from './format.js';

const PAGE_ROWS = 50;
const COLLATOR = new Intl.Collator('en', {numeric: true});

const compare = (a, b) => (typeof a === 'string' ? COLLATOR.compare(a, b) : (a ?? -1) - (b ?? -1));

/** A column of numbers, which sorts the largest first. */
export const numbers = (title, of, format = count) =>
  ({title, sort: of, cell: (item) => format(of(item)), kind: 'number'});

export class Table {
  #items = null;
  #page = 0;
  #order = null;
  #rows = el('tbody');
  #empty = el('p', {class: 'empty'}, 'Loading…');
  #range = el('span', {role: 'status'});
  #previous = button('Previous', () => this.#turn(-1));
  #next = button('Next', () => this.#turn(1));
  #pager = el('div', {class: 'pager', hidden: ''}, this.#range, this.#previous, this.#next);
  #filter = el('input', {type: 'search', placeholder: 'Filter (press /)', oninput: () => this.#restart()});
  #only = el('input', {type: 'checkbox', onchange: () => this.#restart()});

  /**
   * Each of `columns` is `{title, cell, sort?, kind?}`. `search` gives the text by which a row is filtered, and `only`
   * is `{label, test}` for a switch that narrows the rows. `none` is what a table without rows says.
   */
  constructor({title, columns, search, only, none}) {
    Object.assign(this, {columns, search, only, none});
    this.#filter.ariaLabel = `Filter ${title.toLowerCase()}`;
    this.heads = columns.map((column) =>
      el('th', {scope: 'col', class: column.kind},
          column.sort ? button(column.title, () => this.#sortBy(column)) : column.title));
    this.node = card(
        title,
        el('div', {class: 'controls'},
            only && el('label', {class: 'check'}, this.#only, only.label), search && this.#filter),
        el('div', {class: 'scroll'},
            el('table', {'aria-label': title}, el('thead', {}, el('tr', {}, this.heads)), this.#rows)),
        this.#empty,
        this.#pager);
  }

  show(items) {
    this.#items = items;
    this.#draw();
  }

  #sortBy(column) {
    const first = column.kind === 'number' ? -1 : 1;
    const sign = this.#order?.column === column ? -this.#order.sign : first;
    this.#order = {column, sign};
    this.heads.forEach((head, index) => {
      head.ariaSort = this.columns[index] !== column ? null : sign > 0 ? 'ascending' : 'descending';
    });
    this.#restart();
  }

  #restart() {
    this.#turn(-this.#page);
  }

  #turn(pages) {
    this.#page += pages;
    if (this.#rows.contains(getSelection().anchorNode)) {
      getSelection().removeAllRanges();
    }
    this.#draw();
  }

  #matching() {
    const wanted = this.#filter.value.trim().toLowerCase();
    const items = this.#items.filter((item) =>
      (!wanted || this.search(item).toLowerCase().includes(wanted)) && (!this.#only.checked || this.only.test(item)));
    const order = this.#order;
    return order ? items.sort((a, b) => order.sign * compare(order.column.sort(a), order.column.sort(b))) : items;
  }

  #draw() {
    if (this.#items == null) {
      return;
    }
    const items = this.#matching();
    const lastPage = Math.max(0, Math.ceil(items.length / PAGE_ROWS) - 1);
    this.#page = Math.min(this.#page, lastPage);
    const from = this.#page * PAGE_ROWS;
    const shown = items.slice(from, from + PAGE_ROWS);
    fill(this.#rows, shown.map((item) =>
      el('tr', {}, this.columns.map(({title, kind, cell}) =>
        el('td', {class: kind, 'data-title': title}, cell(item))))));
    this.#empty.hidden = items.length > 0;
    fill(this.#empty, this.#items.length > 0 ? 'Nothing matches.' : this.none);
    this.#pager.hidden = lastPage === 0;
    fill(this.#range, `${count(from + 1)}–${count(from + shown.length)} of ${count(items.length)}`);
    this.#previous.ariaDisabled = this.#page === 0;
    this.#next.ariaDisabled = this.#page === lastPage;
  }
}
