// Draws the table, and then again under each heat map.

/* global Ground, html, svg, dataIn */
/* exported drawMaps */

/** Each runs from clear to dark in one hue, so it reads the same in grey. */
const heatColours = { stands: [0, 76, 140], falls: [168, 52, 0] };
const mostHeat = 0.92;
/** So that one crowded square, such as a start that never varies, does not wash out the rest. */
const fullHeatRank = 0.995;

/**
 * A pixel for each square, which the browser smooths as it enlarges them.
 * @param {MapsData} data
 * @param {Heat} heat
 * @returns {string}
 */
function heatPicture({ columns, rows }, { kind, squares }) {
  const used = squares.filter((count) => count > 0).sort((first, second) => first - second);
  const full = used[Math.floor(fullHeatRank * used.length)] ?? 1;
  const picture = new ImageData(columns, rows);
  squares.forEach((count, square) => {
    const row = rows - 1 - Math.floor(square / columns);
    const depth = mostHeat * Math.sqrt(Math.min(count / full, 1));
    picture.data.set([...heatColours[kind], 255 * depth], 4 * (row * columns + (square % columns)));
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  return canvas.toDataURL();
}

/**
 * @param {MapsData} data
 * @param {Heat} heat
 * @returns {HTMLElement}
 */
function heatMap(data, heat) {
  const ground = new Ground(data.layout, "brief");
  const [x, y] = ground.pixel([0, data.rows * data.square]);
  const side = data.square * ground.scale;
  const href = heatPicture(data, heat);
  ground.underlay.append(
    svg("image", { x, y, width: data.columns * side, height: data.rows * side, href }),
  );
  const colour = heatColours[heat.kind].join(" ");
  const style = `background:linear-gradient(90deg,rgb(${colour}/0),rgb(${colour}/${mostHeat}))`;
  const key = heat.squares.some((count) => count > 0)
    ? ["never", html("span", { class: "ramp", style }), "most often"]
    : ["It never happened."];
  return html(
    "figure",
    {},
    html("figcaption", {}, heat.name),
    ground.element,
    html("p", { class: "key note" }, ...key),
  );
}

/** @param {Element} element From maps.mustache. */
function drawMaps(element) {
  const data = /** @type {MapsData} */ (dataIn(element));
  const ground = new Ground(data.layout, "full");
  const caption = html(
    "figcaption",
    {},
    `The table, ${data.layout.size.join(" by ")}, with north at the top`,
  );
  element.append(
    html("figure", { class: "overview" }, caption, ground.element, ground.key()),
    ...data.heats.map((heat) => heatMap(data, heat)),
  );
}
