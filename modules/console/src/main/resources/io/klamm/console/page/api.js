// Asks the broker. The key that a login returns goes with each question, beside the cookie.

const KEY = 'klamm.console.key';

export class Refusal extends Error {
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
  }
}

async function send(path, options) {
  const headers = {'Klamm-Console-Key': localStorage.getItem(KEY) ?? 'none'};
  const reply = await fetch(`api/${path}`, {...options, headers}).catch(() => {
    throw new Refusal(0, 'The broker does not answer.');
  });
  if (!reply.ok) {
    throw new Refusal(reply.status, await reply.text());
  }
  return reply.json();
}

/** Resolves to `{data, notes}`. */
export const ask = (view, parameters = {}, signal = null) =>
  send(`${view}?${new URLSearchParams(parameters)}`, {signal});

export async function logIn(form) {
  const {data} = await send('session', {method: 'POST', body: new URLSearchParams(new FormData(form))});
  localStorage.setItem(KEY, data);
}

export async function logOut() {
  try {
    await send('session', {method: 'DELETE'});
  } finally {
    localStorage.removeItem(KEY);
  }
}
