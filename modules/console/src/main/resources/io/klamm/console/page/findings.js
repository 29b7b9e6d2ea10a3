// The doctor's report.

import {badge, card, el, fill, muted} from './dom.js';

const PAUSE_MS = 30_000;
const SEVERITIES = {CRITICAL: ['Critical', 'critical'], WARNING: ['Warning', 'warning']};

const entry = (sign, title, ...details) => el('article', {class: 'finding'}, sign, el('h3', {}, title), ...details);

const finding = ({severity, what, why, remedy, commands}) =>
  entry(badge(...SEVERITIES[severity]), what,
      el('p', {class: 'muted'}, why), el('p', {}, remedy), commands.length > 0 && el('pre', {}, commands.join('\n')));

const gap = ({why, checks}) => entry(badge('Not checked'), checks.join(', '), el('p', {class: 'muted'}, why));

export function findings(page) {
  const tally = muted('Examining…');
  const list = el('div', {id: 'findings'});
  page.follow('findings', {}, PAUSE_MS, (report) => {
    const healthy = report.findings.length + report.unchecked.length === 0;
    fill(tally, `${report.passed.length} checks passed`);
    fill(list,
        healthy && entry(badge('Healthy', 'good'), 'Nothing is wrong',
            el('p', {class: 'muted'}, `Checked: ${report.passed.join(', ')}.`)),
        report.findings.map(finding),
        report.unchecked.map(gap));
  });
  return card('Doctor', tally, list);
}
