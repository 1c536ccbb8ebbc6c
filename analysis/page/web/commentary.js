// The words beside the table: the score, the step with its dice and reasons, and the pieces.

/* global html, seatBadge, strengthOf */
/* exported scoreTable, stepAccount, rosters */

/** @type {(number: number) => string} */
const signed = (number) => ["−", "", "+"][Math.sign(number) + 1] + Math.abs(number).toFixed(2);

/**
 * @param {Frame} frame
 * @returns {HTMLElement}
 */
function scoreTable({ stage, step, seats }) {
  /** @type {(name: string, values: (number | null)[]) => HTMLElement} */
  const row = (name, values) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...values.map((value) => html("td", { class: "r" }, `${value ?? "–"}`)),
    );
  const rows = stage.tallies.map((name, tally) =>
    row(
      name,
      seats.map(({ tallies }) => tallies[tally]),
    ),
  );
  const final = stage.result?.seats.map(({ vp }) => vp) ?? [];
  if (final.some((vp) => vp !== null)) {
    rows.unshift(
      step.kind === "end"
        ? row("VP", final)
        : row(
            "VP if it ended now",
            seats.map(({ vp }) => vp),
          ),
    );
  }
  const heading = seats.map(({ parts }, seat) =>
    html("th", { class: "r", scope: "col" }, seatBadge(seat), parts[0] ?? ""),
  );
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("th", {}, "Score"), ...heading)),
    html("tbody", {}, ...rows),
  );
}

/**
 * @param {Step["lines"][number]} line
 * @returns {HTMLElement}
 */
function lineOf({ text, dice, outcome }) {
  if (!dice) {
    return html("li", {}, text);
  }
  return html(
    "li",
    {},
    `${text}: `,
    ...dice.map((face) => html("span", { class: "die" }, `${face}`)),
    ` ${outcome}`,
  );
}

/**
 * @param {Frame} frame
 * @param {Alternative} alternative
 * @param {number} rank
 * @returns {HTMLElement}
 */
function alternativeOf(frame, { text, focus, score, reasons, isChosen }, rank) {
  const parts = reasons.map(({ what, worth }) =>
    reasons.length > 1 ? `${what} ${signed(worth)}` : what,
  );
  return html(
    "li",
    isChosen ? { class: "chosen" } : {},
    html(
      "span",
      { class: "rank", title: isChosen ? "chosen" : "turned down" },
      isChosen ? "✓" : `${rank}`,
    ),
    html("span", {}, text, tagsOf(frame, focus)),
    html("span", { class: "worth" }, score === null ? "" : signed(score)),
    html("span", { class: "reasons note" }, parts.join("; ")),
  );
}

/**
 * Such as ` a3 → b1`, since several pieces may have one name.
 * @param {Frame} frame
 * @param {Focus | undefined} focus
 * @returns {HTMLElement}
 */
function tagsOf(frame, focus) {
  const tags = [focus?.piece, focus?.target].map((id) => frame.tags[id ?? -1]).filter(Boolean);
  return html("span", { class: "note" }, ` ${tags.join("\u00a0→\u00a0")}`);
}

/**
 * @param {Frame} frame
 * @returns {HTMLElement[]}
 */
function deliberationsOf(frame) {
  let rank = 0;
  return (frame.step.deliberations ?? []).flatMap(({ question, rule, alternatives }) => {
    const isDeclined = alternatives.length > 0 && !alternatives.some(({ isChosen }) => isChosen);
    return [
      html("p", { class: "question" }, question),
      html(
        "ol",
        { class: "alternatives" },
        ...alternatives.map((one) => alternativeOf(frame, one, ++rank)),
      ),
      html("p", { class: "note" }, rule, isDeclined ? " It takes none of these." : ""),
    ];
  });
}

/**
 * @param {string} what
 * @param {Result} result
 * @returns {HTMLElement}
 */
function resultOf(what, { winner, ending, rounds, seats }) {
  const outcomes = new Map([
    ["draw", "is drawn"],
    ["unfinished", "is unfinished"],
  ]);
  const points = seats.flatMap(({ vp }, seat) => (vp === null ? [] : [`${"abcdef"[seat]} ${vp}`]));
  return html(
    "p",
    { class: "verdict result" },
    `The ${what} ${outcomes.get(winner) ?? `is won by ${winner}`} after ${rounds} round${rounds === 1 ? "" : "s"}: ${ending}.`,
    points.length > 0 ? ` VP: ${points.join(", ")}.` : "",
  );
}

/**
 * @param {Recording} recording
 * @param {Frame[]} frames
 * @param {number} place
 * @returns {HTMLElement[]}
 */
function stepAccount(recording, frames, place) {
  const frame = frames[place];
  const { stage, step } = frame;
  const when = [
    stage.name,
    step.round === 0 ? "set-up" : `round ${step.round}`,
    `step ${place + 1} of ${frames.length}`,
  ];
  const actor = step.seat === undefined ? "" : seatBadge(step.seat);
  const account = [
    html("p", { class: "note when" }, when.filter(Boolean).join(" · ")),
    html("p", { class: "headline" }, actor, step.text, tagsOf(frame, step.focus)),
    html("ul", { class: "lines" }, ...step.lines.map(lineOf)),
    ...deliberationsOf(frame),
  ];
  const isLast = place === frames.length - 1;
  if (step.kind === "end" && stage.result) {
    account.push(resultOf("game", stage.result));
  }
  if (isLast && stage.name !== "" && recording.result) {
    account.push(resultOf("campaign", recording.result));
  }
  if (isLast && recording.failure) {
    account.push(html("p", { class: "warning" }, `The game failed here: ${recording.failure}`));
  }
  return account;
}

/**
 * @param {Frame} frame
 * @param {number} id
 * @returns {HTMLElement}
 */
function rosterRow(frame, id) {
  const { name, status, isToken, whereabouts, remarks } = frame.pieces[id];
  const { piece, target } = frame.step.focus ?? {};
  const looks = [
    ["destroyed", "left"].includes(status) && "gone",
    [piece, target].includes(id) && "in-focus",
  ];
  return html(
    "tr",
    { class: looks.filter(Boolean).join(" ") },
    html("th", { scope: "row" }, `${frame.tags[id]} ${name}`),
    html("td", { class: "r" }, isToken ? "" : strengthOf(frame, id).join("/")),
    html("td", {}, [...remarks, whereabouts].join("; ")),
  );
}

/**
 * A table of pieces for each seat, and one for those that nobody owns.
 * @param {Frame} frame
 * @returns {HTMLElement[]}
 */
function rosters(frame) {
  return [...frame.seats.keys(), null].flatMap((seat) => {
    const ids = [...frame.pieces.keys()].filter((id) => frame.pieces[id].seat === seat);
    if (ids.length === 0) {
      return [];
    }
    const { force, agent } = frame.stage.result?.seats[seat ?? -1] ?? {};
    const { parts = [], remarks = [] } = frame.seats[seat ?? -1] ?? {};
    const about = [force, agent, ...parts].filter(Boolean).join(", ");
    const heading = html(
      "th",
      { colspan: 3 },
      ...(seat === null ? ["Nobody's"] : [seatBadge(seat), about]),
    );
    const body = html("tbody", {}, ...ids.map((id) => rosterRow(frame, id)));
    const table = html("table", {}, html("thead", {}, html("tr", {}, heading)), body);
    return [html("div", {}, table, html("p", { class: "note" }, remarks.join("; ")))];
  });
}
