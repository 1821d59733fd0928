// Lays the sections out, the most urgent first. An empty one is left out.

function section(title, content) {
  const body = html('div', {}, content);
  if (!body.hasChildNodes()) return;
  const id = title.toLowerCase().replaceAll(' ', '-');
  document.querySelector('main').append(html('section', {id}, html('h2', {}, title), body));
  document.querySelector('nav').append(html('a', {href: `#${id}`}, title));
}

const notice = (look, sentences) =>
  sentences.length > 0 && html('div', {class: `card group ${look}`}, bullets(sentences));
const groupsByKind = groupBy(findings.groups, (group) => group.kind);
const groupSection = (kind) => section(kind, firstFew(groupsByKind.get(kind) || [], 100, groupCard));

function headlines() {
  const tile = (value, name) => html('div', {}, html('b', {}, value), html('span', {class: 'quiet'}, name));
  const {cases, commands, checkedBytes} = findings.total;
  const models = new Set(devices.map((device) => device.name));
  const [first] = devices;
  return html('div', {class: 'tiles'},
    devices.length === 1 ? tile(first.name, first.driver) :
      tile(showCount(devices.length, 'device'), models.size === 1 ? first.name : showCount(models.size, 'model')),
    tile(showWhole(cases), 'cases'), tile(showWhole(commands), 'commands'),
    tile(showSize(checkedBytes), 'checked'),
    allSeries.length > 0 && tile(showWhole(countFigures(allSeries)), 'verified figures'));
}

document.querySelector('.grounds').after(countsBar(findings.total.counts), headlines());
section('Incomplete', notice('fail', findings.gaps));
section('Note', notice('warn', findings.remarks));
section('Devices that stand out', notice('warn', findings.outliers));
['Failures', 'Known bugs', 'Known flakes', 'Unexpected passes', 'Warnings'].forEach(groupSection);
section('Cases', deviceTables());
section('Formats', formatGrids());
section('Advice', adviceCards());
section('Throughput', [chartPanel(), figureTables()]);
section('Skipped', groupsByKind.has('Skipped') && skipTable(groupsByKind.get('Skipped')));
document.body.dataset.drawn = 'yes';
