// Benchmarks: advice, charts of size sweeps, and tables of every figure.

const COLOURS = ['#2f6fde', '#e0701a', '#16996b', '#c23f87', '#8258d6', '#0e9bb5', '#a88a00', '#d43d3d'];
const CHART = {width: 520, height: 280, left: 52, right: 22, top: 22, bottom: 28};
const MOST_CHARTS = 24;
const MOST_NAMED_DEVICES = 8; // more are drawn in grey, but for those that stand out

function readFigure([size, bytes, samples, gbps, median, low, high, minimum, p99,
  queued, submitted, running, share, byEvents, converged, fitsCache]) {
  return {size, bytes, samples, gbps, median, low, high, minimum, p99,
    queued, submitted, running, share, byEvents, converged, fitsCache};
}

const measured = devices.filter((device) => device.series.length > 0);
const allSeries = measured.flatMap((device) => device.series.map((series) => {
  const [plugin, test = '', ...params] = series.name.split('/');
  return {...series, device, test: `${plugin}/${test}`, params: params.join('/') || 'defaults',
    figures: series.figures.map(readFigure)};
}));

const countFigures = (members) => members.reduce((sum, series) => sum + series.figures.length, 0);

// What a chart plots: [value, low, high] of a figure.
const MEASURES = {
  rate: {unit: 'GB/s', show: (value) => `${+value.toPrecision(3)}`,
    of: (f) => [f.gbps, f.gbps * f.median / f.high, f.gbps * f.median / f.low]},
  time: {unit: 'time', show: (value) => showTime(value).replace(/\.0+ /, ' '),
    of: (f) => [f.median, f.low, f.high]}};

function extremes(values) {
  return values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity]);
}

const steps = (first, last, step) =>
  Array.from({length: Math.floor((last - first) / step + 1e-9) + 1}, (_, i) => first + i * step);

function sizeAxis(sizes) {
  const [first, last] = extremes(sizes.map((size) => Math.log2(Math.max(size, 1))));
  const span = Math.max(last - first, 1);
  const step = span > 20 ? 5 : Math.ceil(span / 6);
  const room = CHART.width - CHART.left - CHART.right;
  return {ticks: steps(Math.ceil(first / step) * step, last, step).map((power) => 2 ** power),
    at: (size) => CHART.left + (Math.log2(Math.max(size, 1)) - first) / span * room};
}

// Rates start from zero; times span decades.
function valueAxis(values, logarithmic) {
  const [least, most] = extremes(values);
  const place = (share) => CHART.top + (1 - share) * (CHART.height - CHART.top - CHART.bottom);
  if (logarithmic) {
    const first = Math.floor(Math.log10(least));
    const last = Math.max(Math.ceil(Math.log10(most)), first + 1);
    return {ticks: steps(first, last, 1).map((power) => 10 ** power),
      at: (value) => place((Math.log10(value) - first) / (last - first))};
  }
  const decade = 10 ** Math.floor(Math.log10(most / 5));
  const step = [1, 2, 5, 10].map((m) => m * decade).find((size) => most / size <= 6);
  const top = Math.ceil(most / step) * step;
  return {ticks: steps(0, top, step), at: (value) => place(value / top)};
}

function describeFigure(f) {
  return [showSize(f.size), f.gbps > 0 && `${showNumber(f.gbps)} GB/s`,
    `${showTime(f.median)} (${showTime(f.low)} to ${showTime(f.high)})`,
    f.fitsCache && 'fits the cache'].filter(Boolean).join(', ');
}

function drawLine({series, label, colour}, measure, x, y) {
  const figures = series.figures.filter((f) => measure.of(f)[0] > 0);
  const points = (part) => figures.map((f) => `${x.at(f.size)},${y.at(measure.of(f)[part])}`);
  const line = svg('polyline', {points: points(0).join(' ')}, svg('title', {}, label));
  if (!colour) return svg('g', {class: 'line crowd'}, line);
  return svg('g', {class: 'line', style: `color: ${colour}`},
    svg('polygon', {points: [...points(1), ...points(2).reverse()].join(' ')}), line,
    figures.map((f) => svg('circle',
      {cx: x.at(f.size), cy: y.at(measure.of(f)[0]), r: 3, class: f.fitsCache && 'hollow'},
      svg('title', {}, `${label}: ${describeFigure(f)}`))));
}

function chart(title, lines, wantedMeasure) {
  const figures = lines.flatMap((line) => line.series.figures);
  const measure = figures.some((f) => f.gbps > 0) ? wantedMeasure : MEASURES.time;
  const x = sizeAxis(figures.map((f) => f.size));
  const y = valueAxis(figures.flatMap(measure.of).filter((value) => value > 0),
    measure === MEASURES.time);
  const named = lines.filter((line) => line.colour);
  const crowd = lines.filter((line) => !line.colour);
  const peak = ({figures: all, peak: top, half}) => top === undefined ? '' :
    ` peak ${showNumber(all[top].gbps)} GB/s at ${showSize(all[top].size)}, ` +
    `half from ${showSize(all[half].size)}`;
  return html('div', {class: 'card'}, html('h3', {}, title),
    svg('svg', {class: 'chart', viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: 'img',
      'aria-label': `${title}: ${measure.unit} against size`},
    svg('text', {x: CHART.left - 8, y: 10, 'text-anchor': 'end'}, measure.unit),
    y.ticks.map((tick) => [
      svg('line', {x1: CHART.left, x2: CHART.width - CHART.right, y1: y.at(tick), y2: y.at(tick)}),
      svg('text', {x: CHART.left - 8, y: y.at(tick) + 4, 'text-anchor': 'end'}, measure.show(tick))]),
    x.ticks.map((tick) =>
      svg('text', {x: x.at(tick), y: CHART.height - 8, 'text-anchor': 'middle'}, showSize(tick))),
    [...crowd, ...named].map((line) => drawLine(line, measure, x, y))),
    html('ul', {class: 'legend'},
      named.map((line) => html('li', {}, html('i', {style: `background: ${line.colour}`}),
        line.label, html('span', {class: 'quiet'}, peak(line.series)))),
      crowd.length > 0 && html('li', {}, html('i', {class: 'skip'}), `${crowd.length} more`)));
}

// Longer sweeps would be hidden by those of two points, and a zero-copy map has no rate to draw.
function chartedSeries(measure) {
  const preferring = (all, wanted) => all.some(wanted) ? all.filter(wanted) : all;
  const lines = allSeries.filter((series) => series.figures.length > 1);
  return [...groupBy(lines, (series) => series.test).values()].flatMap((members) => preferring(
    preferring(members, (series) => series.figures.some((f) => measure.of(f)[0] > 0)),
    (series) => series.figures.length > 2));
}

// One device: a chart for each test. Several: a chart for each sweep, with the devices overlaid.
function charts(measure) {
  const sweeps = chartedSeries(measure);
  if (measured.length === 1) {
    const batches = [...groupBy(sweeps, (series) => series.test).values()].flatMap((members) =>
      steps(0, members.length - 1, COLOURS.length).map(
        (start) => members.slice(start, start + COLOURS.length)));
    return firstFew(batches, MOST_CHARTS, (batch) => chart(batch[0].test,
      batch.map((series, i) => ({series, label: series.params, colour: COLOURS[i]})), measure));
  }
  const named = measured.length <= MOST_NAMED_DEVICES ? measured :
    measured.filter((device) => device.standsOut);
  const colours = new Map(named.map((device, i) => [device, COLOURS[i]]));
  return firstFew([...groupBy(sweeps, (series) => series.name)], MOST_CHARTS, ([name, members]) => chart(name,
    members.map((series) => ({series, label: series.device.title, colour: colours.get(series.device)})),
    measure));
}

function chartPanel() {
  if (!allSeries.some((series) => series.figures.length > 1)) return null;
  const panel = html('div', {class: 'charts'}, charts(MEASURES.rate));
  const choice = (text, measure) => html('label', {}, html('input', {
    type: 'radio', name: 'measure', checked: measure === MEASURES.rate && '',
    change() {
      panel.replaceChildren();
      fill(panel, {}, [charts(measure)]);
    }}), text);
  return [html('p', {class: 'choices'},
    choice('Rate', MEASURES.rate), choice('Time of one command', MEASURES.time),
    html('span', {class: 'quiet'},
      'Bands are 95% intervals of the median. A hollow point fits the device’s cache.')), panel];
}

function figureTable(members) {
  const [, fastest] = extremes(members.flatMap((series) => series.figures.map((f) => f.gbps)));
  const overlaid = measured.length > 1;
  const rows = [...members].sort((a, b) => naturally(a.name, b.name)).flatMap((series) =>
    series.figures.map((f) => [
      overlaid ? `${series.params} on ${series.device.title}` : series.params,
      f.gbps > 0 && html('div', {class: 'rate'}, html('i', {style: `width: ${f.gbps / fastest * 100}%`})),
      showSize(f.size),
      html('b', {}, f.gbps > 0 ? showNumber(f.gbps) : 'zero-copy'),
      showPercent((f.high - f.low) / 2 / f.median),
      showTime(f.median), showTime(f.minimum), showTime(f.p99),
      f.share > 0 && showPercent(f.share),
      html('span', {class: 'quiet', title: showCount(f.samples, 'sample')},
        [f.byEvents ? 'event' : 'wall', !f.converged && 'capped', f.fitsCache && 'cache']
          .filter(Boolean).join(', '))]));
  return table(['', '', 'size', 'GB/s', '±', 'median', 'minimum', 'p99', 'of best', 'clock'], rows, 2);
}

function latencyTable() {
  const rows = allSeries.filter(({figures: [f]}) => f.size <= 4096).map((series) => {
    const f = series.figures[0];
    return [measured.length > 1 ? `${series.name} on ${series.device.title}` : series.name,
      showSize(f.size), ...[f.median, f.p99, f.queued, f.submitted, f.running].map(showTime)];
  });
  return rows.length > 0 && folded('Latency of small transfers', () =>
    table(['', 'size', 'median', 'p99', 'queued', 'submitted', 'running'], rows));
}

function figureTables() {
  const isShortAndUncharted = (members) =>
    members.length <= 24 && members.every((series) => series.figures.length === 1);
  return measured.length > 0 && html('div', {class: 'card'}, html('h3', {}, 'Every figure'),
    [...groupBy(allSeries, (series) => series.test)].map(([test, members]) => folded(
      [test, ' ', html('span', {class: 'quiet'}, showCount(countFigures(members), 'figure'))],
      () => figureTable(members), countFigures(allSeries) <= 32 || isShortAndUncharted(members))),
    latencyTable());
}

// Devices of one model would repeat each other, so in a fleet an ordinary one speaks for them.
function adviceCards() {
  const advised = measured.filter((device) => device.advice.length > 0);
  const speakers = advised.length <= 3 ? advised : [...groupBy(advised, (device) => device.name).values()]
    .map((peers) => peers.find((device) => !device.standsOut) || peers[0]);
  return speakers.map((device) => html('div', {class: 'card'},
    measured.length > 1 && html('h3', {}, device.title),
    html('ul', {class: 'advice'}, device.advice.map((sentence) => {
      const split = sentence.indexOf(': ');
      return html('li', {}, sentence.slice(split + 2),
        html('div', {class: 'quiet'}, sentence.slice(0, split)));
    }))));
}
