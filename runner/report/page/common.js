'use strict';
// The page's scripts are joined in the order common, findings, speed, page.

const readJson = (id) => JSON.parse(document.getElementById(id).textContent);
const findings = readJson('findings');
const devices = readJson('devices');

// Strings become text nodes, so nothing from a driver is ever parsed as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const naturally = new Intl.Collator('en', {numeric: true}).compare;
const showWhole = (count) => count.toLocaleString('en');
const showCount = (count, noun) => `${showWhole(count)} ${noun}${count === 1 ? '' : 's'}`;
const showPercent = (share) => `${(share * 100).toFixed(share < 0.0995 ? 1 : 0)}%`;
const showNumber = (value) =>
  Math.abs(value) >= 99.95 ? showWhole(Math.round(value)) : value.toPrecision(3);

function showTime(seconds) {
  if (!(seconds > 0)) return '–';
  if (seconds >= 100) return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
  const step = Math.min(3, Math.max(0, Math.ceil(-Math.log10(seconds / 0.9995) / 3)));
  return `${showNumber(seconds * 1000 ** step)} ${['s', 'ms', 'µs', 'ns'][step]}`;
}

function showSize(bytes) {
  const step = Math.min(5, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const value = bytes / 1024 ** step;
  const unit = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'][step];
  return `${Number.isInteger(value) ? value : showNumber(value)} ${unit}`;
}

// Columns after the first `textColumns` hold numbers.
function table(headings, rows, textColumns = 1) {
  const cells = (tag, row) =>
    html('tr', {}, row.map((cell, i) => html(tag, {class: i >= textColumns && 'number'}, cell)));
  return html('div', {class: 'scroll'}, html('table', {},
    html('thead', {}, cells('th', headings)),
    html('tbody', {}, rows.map((row) => cells('td', row)))));
}

// Its content is made when it is first opened, which keeps a large report quick.
function folded(title, makeContent, open = false) {
  const node = html('details', {open: open && ''}, html('summary', {}, title));
  const make = () => node.open && node.children.length === 1 && fill(node, {}, [makeContent()]);
  node.addEventListener('toggle', make);
  make();
  return node;
}

function firstFew(items, most, show) {
  const rest = items.slice(most);
  return [items.slice(0, most).map(show),
    rest.length > 0 && folded(`${showWhole(rest.length)} more`, () => rest.map(show))];
}

const bullets = (sentences) =>
  html('ul', {}, firstFew(sentences, 20, (text) => html('li', {}, text)));
