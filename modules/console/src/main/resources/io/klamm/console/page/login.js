// What a visitor sees before the console lets them in.

import {logIn} from './api.js';
import {body, card, el, field} from './dom.js';

function alone(main, title, content) {
  const box = card(title, null, content);
  box.classList.add('alone');
  main.replaceChildren(box);
}

export function closed(main, why) {
  alone(main, 'The console cannot be used', body(el('p', {role: 'alert'}, why)));
}

export function login(main, mechanisms) {
  const problem = el('p', {class: 'notice critical', role: 'alert', hidden: ''});
  const user = el('input', {name: 'user', required: '', autocomplete: 'username', autocapitalize: 'none'});

  async function submit(event) {
    event.preventDefault();
    try {
      await logIn(event.target);
      location.reload();
    } catch (failure) {
      problem.textContent = failure.message;
      problem.hidden = false;
    }
  }

  alone(main, 'Log in', el('form', {class: 'body', onsubmit: submit},
      el('p', {class: 'muted'}, 'Use your Kafka credentials. You will see what their ACLs allow.'),
      field('User', user),
      field('Password',
          el('input', {name: 'password', type: 'password', required: '', autocomplete: 'current-password'})),
      field('Mechanism', el('select', {name: 'mechanism'}, mechanisms.map((name) => el('option', {}, name)))),
      mechanisms.some((name) => name.startsWith('SCRAM')) && el('label', {class: 'check'},
          el('input', {type: 'checkbox', name: 'token'}), 'These are a delegation token’s id and HMAC'),
      problem,
      el('button', {class: 'primary'}, 'Log in')));
  user.focus();
}
