// Verdicts: counts, groups of cases, and the grid of formats.

const STATUSES = ['fail', 'crash', 'timeout', 'error', 'known', 'warn', 'pass', 'skip']; // worst first
const MARKS = {fail: '✕', crash: '✕', timeout: '✕', error: '!', known: 'k', warn: 'w'};
const present = (counts) => STATUSES.filter((status) => counts[status]);
const showCounts = (counts) =>
  present(counts).map((status) => `${showWhole(counts[status])} ${status}`).join(', ');
const key = (kind, text) => html('span', {class: 'key'}, html('i', {class: kind}), text);

function countsBar(counts) {
  return html('div', {class: 'counts', title: showCounts(counts)}, present(counts).map(
    (status) => html('i', {class: status, style: `flex-grow: ${counts[status]}`})));
}

function tallyTable(heading, rows) {
  const columns = STATUSES.filter((status) => rows.some(([, total]) => total.counts[status]));
  return table([heading, '', ...columns, 'checked', 'time'], rows.map(([name, total]) => [
    name, countsBar(total.counts),
    ...columns.map((status) => total.counts[status] ?
      html('span', {class: `ink ${status}`}, showWhole(total.counts[status])) : '·'),
    showSize(total.checkedBytes), showTime(total.seconds)]), 2);
}

function deviceTables() {
  const inFull = (device) => html('div', {class: 'card'},
    html('h3', {}, device.title),
    html('p', {class: 'quiet'},
      [!device.title.includes(device.name) && device.name, device.driver].filter(Boolean).join(', ')),
    tallyTable('plugin', device.plugins.map((plugin) => [plugin.name, plugin.total])),
    device.metrics.length > 0 && folded('Metrics', () => table(['case', 'metric', 'value'],
      device.metrics.map(([id, name, value, unit]) => [id, name, `${showNumber(value)} ${unit}`]), 2)));
  if (devices.length <= 3) return devices.map(inFull);
  const ordered = [...devices].sort((a, b) => b.standsOut - a.standsOut || naturally(a.title, b.title));
  const row = (device) => [
    html('span', {title: `${device.name}, ${device.driver}`}, device.title,
      device.standsOut && html('span', {class: 'badge warn'}, 'stands out')), device.total];
  return [...groupBy(ordered, (device) => device.name)].map(([model, peers]) =>
    html('div', {class: 'card'},
      html('h3', {}, `${model} × ${peers.length}`),
      html('p', {class: 'quiet'}, [...new Set(peers.map((device) => device.driver))].join('; ')),
      tallyTable('device', peers.slice(0, 16).map(row)),
      peers.length > 16 &&
        folded(`${peers.length - 16} more`, () => tallyTable('device', peers.slice(16).map(row))),
      folded('By plugin', () => peers.map(inFull))));
}

function wrongBytesPicture(picture) {
  const rows = picture.split('\n').filter(Boolean).slice(0, 256).map((row) => row.slice(0, 256));
  const width = Math.max(1, ...rows.map((row) => row.length));
  const side = Math.min(24, 300 / width, 150 / rows.length);
  const runs = rows.map((row, y) => [...row.matchAll(/X+|o+|\.+/g)].map((run) => svg('rect', {
    x: run.index, y, width: run[0].length, height: 1,
    class: {X: 'fail', o: 'inside'}[run[0][0]] || 'outside'})));
  return html('figure', {},
    svg('svg', {viewBox: `0 0 ${width} ${rows.length}`, preserveAspectRatio: 'none',
      width: Math.max(width * side, 24), height: Math.max(rows.length * side, 24),
      role: 'img', 'aria-label': 'Where the wrong bytes are'}, runs),
    html('figcaption', {}, key('fail', 'wrong'), key('inside', 'region'), key('outside', 'outside')));
}

function command(text) {
  const code = html('code', {}, text);
  const copy = (event) => {
    getSelection().selectAllChildren(code);
    event.target.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  };
  return html('div', {class: 'command'}, code, html('button', {click: copy}, 'Copy'));
}

// In a long list, only the first few are open.
function groupCard(group, place, shown) {
  const look = group.kind.startsWith('Known') ? 'known' : group.status;
  const field = (name, text, tag = 'span') =>
    text && [html('dt', {}, name), html('dd', {}, html(tag, {}, text))];
  const heading = html('h3', {}, html('span', {class: `badge ${look}`}, group.status),
    ` ${group.plugin}${group.cause && ': '}${group.cause} `,
    html('span', {class: 'quiet'}, showCount(group.count, 'case')));
  const open = shown.length <= 5 || place < 2;
  return html('article', {class: `card group ${look}`}, html('details', {open: open && ''},
    html('summary', {}, heading),
    html('div', {class: 'beside'},
      html('dl', {},
        field('on', devices.length > 1 && group.devices),
        field('reason', group.reason),
        field('rule', group.rule),
        field('case', group.id, 'code'),
        field('message', group.message !== group.cause && group.message),
        field('rerun', group.rerun)),
      group.picture && wrongBytesPicture(group.picture)),
    group.output && folded('What it printed', () => html('pre', {}, group.output), look === 'crash'),
    (group.alone || group.minimal) && folded('Smaller cases', () => html('dl', {},
      field('alone', group.alone, 'code'),
      field('minimal', group.minimal, 'code'),
      field(' ', group.minimalMessage !== group.message && group.minimalMessage))),
    group.replay && command(group.replay)));
}

function skipTable(groups) {
  return html('div', {class: 'card'}, table(['plugin', 'why', 'cases'], groups.map(
    (group) => [group.plugin, group.message || group.cause, showWhole(group.count)]), 2));
}

function formatGrid(cells) {
  const sorted = (field) => [...new Set(cells.map((cell) => cell[field]))].sort(naturally);
  const formats = sorted('format').slice(0, 400);
  const types = sorted('types').slice(0, 100);
  const byPlace = new Map(cells.map((cell) => [`${cell.format}\n${cell.types}`, cell]));
  const caption = html('p', {class: 'quiet caption'}, 'Point at a cell to see its cases.');
  const square = (format, type) => {
    const cell = byPlace.get(`${format}\n${type}`);
    if (!cell) return html('td');
    const worst = present(cell.counts)[0];
    const tell = () => caption.replaceChildren(
      `${format}, ${type}: ${showCounts(cell.counts)}; `, html('code', {}, cell.id));
    return html('td', {class: worst, mouseenter: tell}, MARKS[worst]);
  };
  // The longer list runs across, where a label takes less room.
  const turned = formats.length > types.length && formats.length <= 56;
  const [down, across] = turned ? [types, formats] : [formats, types];
  const seen = STATUSES.filter((status) => cells.some((cell) => present(cell.counts)[0] === status));
  return [
    html('div', {class: 'scroll'}, html('table', {class: 'grid'},
      html('thead', {}, html('tr', {}, html('td'),
        across.map((name) => html('th', {}, html('span', {}, name))))),
      html('tbody', {}, down.map((row) => html('tr', {}, html('th', {}, row),
        across.map((column) => turned ? square(column, row) : square(row, column))))))),
    html('p', {}, seen.map((status) => key(status, status))), caption];
}

function formatGrids() {
  const cells = findings.grid.map(([model, plugin, format, types, counts, id]) =>
    ({model, plugin, format, types, counts, id}));
  const several = new Set(cells.map((cell) => cell.model)).size > 1;
  const grids = groupBy(cells, (cell) => several ? `${cell.plugin} on ${cell.model}` : cell.plugin);
  return [...grids].sort(([a], [b]) => naturally(a, b)).map(([title, members], i) =>
    html('div', {class: 'card'}, folded(html('h3', {}, title), () => formatGrid(members), i < 6)));
}
