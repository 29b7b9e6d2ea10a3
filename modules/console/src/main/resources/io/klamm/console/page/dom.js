// Builds elements. A string is always a text node, never markup.

const present = (children) => children.flat().filter((child) => child != null && child !== false && child !== '');

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      node.addEventListener(name.slice(2), value);
    } else if (value != null && value !== false) {
      node.setAttribute(name, value);
    }
  }
  node.append(...present(children));
  return node;
}

export const el = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Replaces a node's children, unless that would change nothing or undo a selection. A link keeps its focus. */
export function fill(node, ...children) {
  const next = dress(node.cloneNode(false), {}, children);
  const selection = getSelection();
  if (next.isEqualNode(node) || (!selection.isCollapsed && node.contains(selection.anchorNode))) {
    return;
  }
  const focused = node.contains(document.activeElement) && document.activeElement.href;
  node.replaceChildren(...next.childNodes);
  if (focused) {
    [...node.querySelectorAll('a')].find((each) => each.href === focused)?.focus();
  }
}

export const address = (page, parameters) => `#/${page}${parameters ? `?${new URLSearchParams(parameters)}` : ''}`;

export const link = (page, parameters, text) => el('a', {href: address(page, parameters), class: 'name'}, text);

export const badge = (text, tone = '') => el('span', {class: `badge ${tone}`}, text);

export const muted = (text) => el('span', {class: 'muted'}, text);

export const note = (...children) => el('span', {class: 'note name'}, ...children);

export const row = (...children) => el('span', {class: 'row'}, ...children);

export const field = (label, control) => el('label', {}, label, control);

export const card = (title, aside, ...children) =>
  el('section', {class: 'card'}, el('div', {class: 'head'}, el('h2', {}, title), aside), ...children);

export const body = (...children) => el('div', {class: 'body'}, ...children);

export const tile = (label, ...value) => el('div', {class: 'card'}, el('dt', {}, label), el('dd', {}, ...value));

export function meter(share, tone = '') {
  const level = el('span');
  level.style.width = `${Math.round(share * 100)}%`;
  return el('span', {class: `meter ${tone}`, 'aria-hidden': 'true'}, level);
}

/** A button that can be switched off by `aria-disabled`, and so keeps the keyboard's focus. */
export const button = (text, action) =>
  el('button', {type: 'button', onclick: (event) => event.currentTarget.ariaDisabled === 'true' || action()}, text);
