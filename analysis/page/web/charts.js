// Draws a chart's data with Chart.js.

/* global Chart, palette, part, dataIn */
/* exported drawChart */

/** @typedef {import("chart.js").Chart} Plot */
/** @typedef {import("chart.js").ChartDataset} Dataset */

/** @type {import("chart.js").PointStyle[]} */
const pointStyles = ["circle", "rectRot", "triangle", "rect", "crossRot", "star"];
const dashes = [[], [7, 4], [2, 3], [10, 3, 2, 3], [14, 4], [4, 8]];
const narrowPlot = 480;
const asideWidth = 48;
const faintInk = "#3d4452";

/** @type {(data: ChartData) => boolean} */
const hasRows = (data) => data.kind === "intervals" || data.kind === "bars";

/** @type {(data: ChartData) => boolean} */
const isToScale = (data) => data.kind === "curves" && data.positions.length > 0;

/**
 * @param {ChartData} data
 * @param {number} value
 * @returns {string}
 */
function figure(data, value) {
  const digits = { maximumFractionDigits: data.isShare ? 1 : 2 };
  // A difference of shares is in points, and its axis says so.
  const unit = data.isShare && data.reference !== 0 ? "%" : "";
  return (data.isShare ? 100 * value : value).toLocaleString("en", digits) + unit;
}

/**
 * Breaks a row's label so that it leaves most of the width to the plot.
 * @param {string} label
 * @param {number} width
 * @returns {string[]}
 */
function labelLines(label, width) {
  const room = Math.max(14, Math.floor(width / 19));
  const lines = [""];
  for (const word of label.match(new RegExp(`[^ ,=]{1,${room}}[ ,=]*`, "gu")) ?? []) {
    if (lines[lines.length - 1] !== "" && (lines[lines.length - 1] + word).length > room + 1) {
      lines.push("");
    }
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

/**
 * Every series but the first has a hatching of its own, for grey printers as well as for readers.
 * @param {number} series
 * @returns {string | CanvasPattern}
 */
function barPaint(series) {
  const colour = palette[series % palette.length];
  const tile = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
  const pen = tile.getContext("2d");
  if (series === 0 || !pen) {
    return colour;
  }
  const hatchings = ["M0 4H8", "M0 8L8 0", "M0 0L8 8", "M4 0V8", "M3 4H5"];
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 8, 8);
  pen.strokeStyle = "#ffffffa0";
  pen.stroke(new Path2D(hatchings[series % hatchings.length]));
  return pen.createPattern(tile, "repeat") ?? colour;
}

/**
 * @param {ChartData} data
 * @param {number} series
 * @returns {Dataset}
 */
function datasetOf(data, series) {
  const { name, values } = data.series[series];
  const colour = palette[series % palette.length];
  const points = values.map((estimate) => estimate?.value ?? NaN);
  if (data.kind !== "curves") {
    const backgroundColor = data.kind === "intervals" ? "transparent" : barPaint(series);
    return { type: "bar", label: name, data: points, backgroundColor, maxBarThickness: 56 };
  }
  return {
    type: "line",
    label: name,
    data: isToScale(data) ? points.map((y, place) => ({ x: data.positions[place], y })) : points,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    borderDash: dashes[series % dashes.length],
    pointStyle: pointStyles[series % pointStyles.length],
    pointRadius: values.length > 30 ? 1.5 : 4,
    clip: false,
  };
}

/**
 * @param {Plot} plot
 * @param {ChartData} data
 * @param {number} series
 */
function drawBand(plot, data, series) {
  const { ctx: pen, scales } = plot;
  const points = plot.getDatasetMeta(series).data;
  const { values } = data.series[series];
  pen.fillStyle = `${palette[series % palette.length]}30`;
  pen.beginPath();
  values.forEach((estimate, place) => {
    const next = values[place + 1];
    if (!estimate) {
      return;
    }
    // A value with no neighbour still shows its interval, as a narrow bar.
    const right = next ? points[place + 1].x : points[place].x + 2;
    const left = points[place].x - (values[place - 1] ? 0 : 2);
    pen.moveTo(left, scales.y.getPixelForValue(estimate.low));
    pen.lineTo(right, scales.y.getPixelForValue((next ?? estimate).low));
    pen.lineTo(right, scales.y.getPixelForValue((next ?? estimate).high));
    pen.lineTo(left, scales.y.getPixelForValue(estimate.high));
    pen.closePath();
  });
  pen.fill();
}

/**
 * @param {Plot} plot
 * @param {ChartData} data
 * @param {number} series
 */
function drawWhiskers(plot, data, series) {
  const { ctx: pen, scales } = plot;
  const bars = plot.getDatasetMeta(series).data;
  data.series[series].values.forEach((estimate, place) => {
    if (!estimate) {
      return;
    }
    const { y } = bars[place];
    const [low, value, high] = [estimate.low, estimate.value, estimate.high].map((end) =>
      scales.x.getPixelForValue(end),
    );
    pen.strokeStyle = pen.fillStyle = palette[series % palette.length];
    pen.lineWidth = 2;
    pen.stroke(new Path2D(`M${low} ${y - 5}v10m0 -5H${high}m0 -5v10`));
    const dot = series % 2 === 0 ? "a4.5 4.5 0 0 0 0 9a4.5 4.5 0 0 0 0 -9" : "l5 4.5l-5 5l-5 -5z";
    pen.fill(new Path2D(`M${value} ${y - 4.5}${dot}`));
  });
}

/**
 * @param {Plot} plot
 * @param {ChartData} data
 */
function drawReference(plot, data) {
  if (data.reference === null) {
    return;
  }
  const { ctx: pen, chartArea: area } = plot;
  const at = plot.scales[hasRows(data) ? "x" : "y"].getPixelForValue(data.reference);
  pen.strokeStyle = "#1d2430";
  pen.setLineDash([5, 4]);
  pen.stroke(
    new Path2D(
      hasRows(data) ? `M${at} ${area.top}V${area.bottom}` : `M${area.left} ${at}H${area.right}`,
    ),
  );
  pen.setLineDash([]);
}

/**
 * Writes a figure to the right of each row. A second axis would take room from the rows' labels.
 * @param {Plot} plot
 * @param {ChartData} data
 */
function drawAsides(plot, data) {
  const { ctx: pen } = plot;
  pen.font = `12px ${Chart.defaults.font.family}`;
  pen.fillStyle = faintInk;
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  data.asides.forEach((aside, row) => {
    pen.fillText(aside, plot.width - 2, plot.scales.y.getPixelForValue(row));
  });
}

/**
 * @param {ChartData} data
 * @returns {import("chart.js").Plugin}
 */
function marksPlugin(data) {
  const drawDoubt = { intervals: drawWhiskers, curves: drawBand };
  return {
    id: "marks",
    beforeDatasetsDraw(plot) {
      plot.ctx.save();
      drawReference(plot, data);
      drawAsides(plot, data);
      data.series.forEach((_, series) => {
        if (
          (data.kind === "intervals" || data.kind === "curves") &&
          plot.isDatasetVisible(series)
        ) {
          drawDoubt[data.kind](plot, data, series);
        }
      });
      plot.ctx.restore();
    },
  };
}

/**
 * Takes in every interval and the reference, and for shares is at least ten points wide, so that
 * noise does not look like an effect.
 * @param {ChartData} data
 * @returns {{ suggestedMin?: number, suggestedMax?: number }}
 */
function valueRange(data) {
  if (data.spansAllShares) {
    return { suggestedMin: 0, suggestedMax: 1 };
  }
  if (data.kind !== "intervals" && data.kind !== "curves") {
    return {};
  }
  const ends = data.series.flatMap(({ values }) =>
    values.flatMap((one) => (one ? [one.low, one.high] : [])),
  );
  if (data.reference !== null) {
    const margin = data.isShare ? 0.05 : 0.1;
    ends.push(data.reference - margin, data.reference + margin);
  }
  return { suggestedMin: Math.min(...ends), suggestedMax: Math.max(...ends) };
}

/**
 * @param {ChartData} data
 * @returns {object}
 */
function scalesOf(data) {
  const stacked = data.kind === "stacks";
  const value = {
    stacked,
    beginAtZero: data.kind !== "intervals" && data.kind !== "curves",
    ...valueRange(data),
    title: { display: true, text: data.valueAxis },
    ticks: {
      maxTicksLimit: 8,
      maxRotation: 0,
      callback: (/** @type {number} */ tick) => figure(data, tick),
    },
  };
  const title = { display: data.labelAxis !== "", text: data.labelAxis };
  if (hasRows(data)) {
    /** @type {(this: import("chart.js").Scale, row: number) => string[]} */
    const callback = function (row) {
      return labelLines(data.labels[row], this.chart.width);
    };
    const grid = { display: data.series.length > 1 };
    return { x: value, y: { title, grid, ticks: { autoSkip: false, callback } } };
  }
  const ticks = data.positions.every(Number.isInteger) ? { precision: 0 } : {};
  const placing = isToScale(data)
    ? { type: "linear", bounds: "data", ticks }
    : { grid: { display: false } };
  return { x: { stacked, title, ...placing }, y: value };
}

/**
 * @param {ChartData} data
 * @param {number} width
 * @returns {number}
 */
function heightOf(data, width) {
  if (!hasRows(data)) {
    return width < narrowPlot ? 260 : 300;
  }
  const lines = Math.max(...data.labels.map((label) => labelLines(label, width).length));
  const row = Math.max(15 * lines + 8, 12 * data.series.length + 12);
  return data.labels.length * row + (data.series.length > 1 ? 90 : 60);
}

/**
 * @param {ChartData} data
 * @returns {object}
 */
function legendOf(data) {
  const display = data.series.length > 1;
  if (data.kind !== "intervals") {
    return {
      display,
      align: "start",
      labels: { usePointStyle: data.kind === "curves", boxHeight: 10 },
    };
  }
  const generateLabels = (/** @type {Plot} */ plot) =>
    data.series.map(({ name }, series) => ({
      text: name,
      datasetIndex: series,
      hidden: !plot.isDatasetVisible(series),
      fillStyle: palette[series % palette.length],
      lineWidth: 0,
      pointStyle: pointStyles[series % 2],
    }));
  return { display, align: "start", labels: { usePointStyle: true, boxHeight: 8, generateLabels } };
}

/**
 * @param {ChartData} data
 * @param {{ datasetIndex: number, dataIndex: number }} item
 * @returns {string}
 */
function tooltipOf(data, item) {
  const { name, values } = data.series[item.datasetIndex];
  const estimate = values[item.dataIndex];
  if (!estimate) {
    return "";
  }
  const doubt = ` (${figure(data, estimate.low)} to ${figure(data, estimate.high)})`;
  return `${name}: ${figure(data, estimate.value)}${estimate.low < estimate.high ? doubt : ""}`;
}

/** @param {Element} element A figure from chart.mustache. */
function drawChart(element) {
  const data = /** @type {ChartData} */ (dataIn(element));
  const frame = part(element, ".plot", HTMLElement);
  const fit = () => (frame.style.height = `${heightOf(data, frame.clientWidth)}px`);
  fit();
  Chart.defaults.color = faintInk;
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  new Chart(part(element, "canvas", HTMLCanvasElement), {
    type: data.kind === "curves" ? "line" : "bar",
    data: {
      labels: data.labels,
      datasets: data.series.map((_, series) => datasetOf(data, series)),
    },
    plugins: [marksPlugin(data)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: { padding: { right: data.asides.length > 0 ? asideWidth : 0 } },
      // Sharp on paper too.
      devicePixelRatio: Math.max(2, window.devicePixelRatio),
      indexAxis: hasRows(data) ? "y" : "x",
      interaction: { mode: "index", intersect: false, axis: hasRows(data) ? "y" : "x" },
      scales: { ...scalesOf(data) },
      plugins: {
        legend: legendOf(data),
        tooltip: { displayColors: false, callbacks: { label: (item) => tooltipOf(data, item) } },
      },
    },
  });
  window.addEventListener("resize", fit);
}
