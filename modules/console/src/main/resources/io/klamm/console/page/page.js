// One visit to one page: its heading, its notices, and the questions that it repeats until the visitor moves on.

import {ask} from './api.js';
import {el, fill} from './dom.js';

/** A slow answer stretches the pause, so that one page takes at most a fifth of one of the broker's threads. */
const PAUSE_PER_WAIT = 4;

export class Page {
  #end = new AbortController();
  #notices = el('div', {class: 'stack', role: 'status'});
  #said = new Map();

  constructor(main, parameters) {
    this.main = main;
    this.parameters = parameters;
  }

  show(title, aside, ...parts) {
    document.title = `${title} · Klamm`;
    this.main.replaceChildren(
        el('div', {class: 'heading'}, el('h1', {class: 'name'}, title), aside), this.#notices, ...parts);
  }

  /** Resolves to the view's data, or to null once the page has said why there is none. */
  async load(view, parameters) {
    try {
      const {data, notes} = await ask(view, parameters, this.#end.signal);
      this.#say(view, notes.map((text) => [text, '']));
      return data;
    } catch (failure) {
      if (failure.status === 401) {
        location.reload();
      }
      this.#say(view, [[failure.message, 'critical']]);
      return null;
    }
  }

  /** Hands the view's data to `take` again and again, but asks nothing while the tab is hidden. */
  async follow(view, parameters, pauseMs, take) {
    for (let first = true; !this.#end.signal.aborted; first = false) {
      const begun = performance.now();
      const data = first || !document.hidden ? await this.load(view, parameters) : null;
      if (data != null) {
        take(data);
      }
      const waitedMs = performance.now() - begun;
      await new Promise((resume) => setTimeout(resume, Math.max(pauseMs, waitedMs * PAUSE_PER_WAIT)));
    }
  }

  leave() {
    this.#end.abort();
  }

  #say(view, notices) {
    this.#said.set(view, notices);
    const distinct = new Map([...this.#said.values()].flat());
    fill(this.#notices, [...distinct].map(([text, tone]) => el('p', {class: `notice ${tone}`}, text)));
  }
}
