import assert from "node:assert/strict";

import { assertShowsResult, cellsIn, deskTest } from "./desk.mjs";

const phone = 360;

const figure = (page, caption) =>
  page.locator("figure", { has: page.locator("figcaption", { hasText: caption }) }).first();

/** What Chart.js holds for the chart, by label, for each series. */
function plotted(page, caption) {
  return figure(page, caption)
    .locator("canvas")
    .evaluate((canvas) => {
      const { labels, datasets } = window.Chart.getChart(canvas).data;
      return datasets.map(({ data }) =>
        Object.fromEntries(labels.map((label, place) => [label, data[place].y ?? data[place]])),
      );
    });
}

function assertNear(shown, expected, within = 1e-5) {
  assert.ok(Math.abs(shown - Number(expected)) <= within, `${shown} is not ${expected}`);
}

/** Every chart and map is drawn once its fold is open, and nothing is wider than a phone. */
async function openWhole(desk, file) {
  const page = await desk.open(file, phone);
  await page.locator(".fold").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await page.waitForFunction(() => !document.querySelector(":is(.chart, .maps):not(.drawn)"));
  const isInked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  for (const canvas of await page.locator(".chart canvas").all()) {
    assert.ok(await canvas.evaluate(isInked));
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone);
  const [verdict] = JSON.parse(desk.read(file.replace("report.html", "run.json"))).verdict;
  assert.ok((await page.locator("main p").first().textContent()).startsWith(verdict));
  assert.deepEqual((await page.locator("h2").allTextContents()).slice(-3), [
    "Watch the agents play",
    "What this rests on",
    "To reproduce it",
  ]);
  return page;
}

for (const [scenario, seats] of [
  ["saga/sacred-ground", 2],
  ["warmachine/smash-and-grab", 3],
]) {
  deskTest(`the report of a run for ${seats} agrees with its CSV files`, async (desk) => {
    desk.run(`run ${scenario} --games 400 --set a.agent=rush --per-game --out r`);
    const page = await openWhole(desk, "r/report.html");

    const [scores, wins] = await plotted(page, "Scores and win rates");
    const headings = { order: "Turn order", edge: "Edge", role: "Role", agent: "Agent" };
    const outcomes = desk.rows("r/outcomes.csv").filter(({ by }) => by in headings);
    assert.ok(outcomes.length > 2 * seats);
    for (const { by, side, score, win_rate } of outcomes) {
      assertNear(scores[`${headings[by]}: ${side}`], score);
      assertNear(wins[`${headings[by]}: ${side}`], win_rate);
    }
    const [fired] = await plotted(page, "each rule fires");
    for (const { rule, result, games } of desk.rows("r/rules.csv")) {
      assertNear(fired[result ? `${rule}: ${result}` : rule] ?? 0, games / 400);
    }
    assert.equal((await plotted(page, "share of its force left")).length, seats);
    assert.equal(await page.locator(".maps image").count(), 2 * seats);

    const games = desk.rows("r/games.csv");
    for (const name of ["Most lopsided", "Closest", "Typical"]) {
      const button = page.getByRole("button", { name });
      await button.click();
      await page.locator(".about", { hasText: await button.getAttribute("data-note") }).waitFor();
      await page.getByRole("button", { name: "End", exact: true }).click();
      const [, game] = (await page.locator(".viewer .command").textContent()).match(/--game (\d+)/);
      await assertShowsResult(page, games[game]);
    }
  });
}

deskTest("the joint table counts the games of games.csv", async (desk) => {
  desk.run("run saga/sacred-ground --games 200 --per-game --out r");
  const page = await desk.open("r/report.html");
  const [[, ...columns], ...rows] = await cellsIn(figure(page, "joint table"));
  const pairs = desk
    .rows("r/games.csv")
    .map((game) =>
      (game.a_order === "first" ? [game.a_vp, game.b_vp] : [game.b_vp, game.a_vp]).join(),
    );
  let total = 0;
  for (const [first, ...cells] of rows) {
    cells.forEach((cell, column) => {
      const share = parseFloat(cell || "0");
      assertNear(share, pairs.filter((pair) => pair === `${first},${columns[column]}`).length / 2);
      total += share;
    });
  }
  assertNear(total, 100);
});

deskTest(
  "a scenario without VP shows leads in its tallies, and claims no margins",
  async (desk) => {
    desk.run("run warmachine/king-of-the-hill --games 1000 --out r");
    const page = await openWhole(desk, "r/report.html");
    const [first] = await plotted(page, "the most control_points");
    assert.ok(first[3] > 0.5);
    for (const button of await page.locator(".showings button").all()) {
      assert.doesNotMatch(await button.getAttribute("data-note"), /margin/);
    }
    // Advance Deployment reaches beyond each of the three zones.
    assert.equal(await page.locator(".overview .limit").count(), 3);
  },
);

deskTest("a comparison has a forest plot of differences.csv", async (desk) => {
  desk.run("compare saga/homeland --games 200 --vs rounds=3 --vs defender.agent=turtle --out r");
  const page = await openWhole(desk, "r/report.html");
  const [changes] = await plotted(page, "The change in the score of the defender");
  const rows = desk
    .rows("r/differences.csv")
    .filter((row) => row.side === "defender" && row.metric === "score");
  assert.equal(rows.length, 2);
  for (const { variant, difference } of rows) {
    assertNear(changes[variant] ?? changes[`${variant} *`], difference);
  }
  assert.equal(await page.locator(".fold").count(), 3);
});

deskTest("a sweep has a curve, and a grid a heat map", async (desk) => {
  desk.run("sweep saga/sacred-ground --games 100 --vary rounds=2,3,7 --out line");
  const [curve] = await plotted(
    await openWhole(desk, "line/report.html"),
    "The score of the first player",
  );
  const firsts = (folder) =>
    desk.rows(`${folder}/outcomes.csv`).filter(({ side }) => side === "first");
  assert.equal(Object.keys(curve).length, 3);
  firsts("line").forEach((row) => assertNear(curve[row["set.rounds"]], row.score));

  desk.run("sweep saga/sacred-ground --games 50 --vary rounds=2..5 --vary area_cap=1,6 --out grid");
  const [, ...rows] = await cellsIn(
    figure(await openWhole(desk, "grid/report.html"), "The score of the first player, each"),
  );
  const cells = rows.flatMap(([, ...values]) => values);
  assert.equal(cells.length, 8);
  firsts("grid").forEach((row, cell) =>
    assertNear(parseFloat(cells[cell]), 100 * row.score, 0.051),
  );
});

deskTest("solve has its matrix and its mix", async (desk) => {
  desk.run("solve saga/hoard --choice bid=2..4 --games 60 --out r");
  const page = await openWhole(desk, "r/report.html");
  const cells = (await cellsIn(figure(page, "The score of seat a")))
    .slice(1)
    .flatMap((row) => row.slice(1));
  desk
    .rows("r/payoffs.csv")
    .forEach((row, cell) => assertNear(parseFloat(cells[cell]), 100 * row.value, 0.051));
  const mixes = await plotted(page, "The equilibrium mix");
  for (const { seat, choice, probability } of desk.rows("r/equilibrium.csv")) {
    assertNear(mixes["ab".indexOf(seat)][choice], probability);
  }

  desk.run("solve warmachine/king-of-the-hill --choice agent=balanced,rush --games 20 --out three");
  assert.equal(
    (await plotted(await openWhole(desk, "three/report.html"), "the best response")).length,
    3,
  );
});

deskTest("tune shows its settings, and how near they come", async (desk) => {
  desk.run(
    "tune saga/sacred-ground --games 300 --vary second.head_start.conquest=0..10 --target first.score=0.4~0.1 --out r",
  );
  const page = await openWhole(desk, "r/report.html");
  const [{ value, achieved }] = desk.rows("r/tuning.csv");
  assert.equal(
    await page.locator(".command").first().textContent(),
    `--set second.head_start.conquest=${value}`,
  );
  assertNear((await plotted(page, "first.score"))[0].tuned, achieved);
});

deskTest("a campaign has a part for each stage, and all are printed", async (desk) => {
  desk.run("run warmachine/scourge-bringer --games 60 --out r");
  await openWhole(desk, "r/report.html");
  const page = await desk.open("r/report.html");
  assert.equal(await page.locator(".maps.drawn").count(), 0);
  await page.pdf();
  assert.equal(await page.locator(".maps.drawn").count(), 3);
  assert.equal(await page.locator(".fold[open]").count(), 0);
});

deskTest(
  "the longest built-in makes a report of under 3 MB, with all its replays",
  async (desk) => {
    desk.run("compare saga/britcon --games 20 --vs a.force=welsh --vs a.force=normans --out r");
    assert.ok(Buffer.byteLength(desk.read("r/report.html")) < 3e6);
    assert.equal(await (await desk.open("r/report.html")).locator(".showings button").count(), 3);
  },
);

deskTest(
  "a batch's report has each job's verdict or failure, and links to the rest",
  async (desk) => {
    const job = (name, scenario) =>
      `[[job]]\nname = "${name}"\ncommand = "run"\nscenario = "${scenario}"\n`;
    desk.write("jobs.toml", job("ford", "saga/ford") + job("slip", "saga/frod"));
    desk.run("batch jobs.toml --games 20 --out r", 1);
    const page = await desk.open("r/report.html", phone);
    const text = await page.locator("main").textContent();
    assert.ok(text.includes(JSON.parse(desk.read("r/ford/run.json")).verdict[0]));
    assert.match(text, /It failed: .*saga\/frod/);
    assert.equal(
      await page.getByRole("link", { name: "Its full report" }).getAttribute("href"),
      "./ford/report.html",
    );
  },
);

deskTest(
  "the command at the end of a report writes the same report, on other threads",
  async (desk) => {
    desk.run([
      "compare",
      "saga/ford",
      "--vs",
      "first_turn=winner chooses",
      "--games",
      "70",
      "--seed",
      "9",
      "--threads",
      "1",
      "--out",
      "r",
    ]);
    const page = await desk.open("r/report.html");
    desk.runInShell(
      `${await page.locator(".command").last().textContent()} --threads 3 --out again`,
    );
    assert.ok(desk.read("r/report.html") === desk.read("again/report.html"));
  },
);
