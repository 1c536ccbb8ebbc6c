// Users' text stays text.

import assert from "node:assert/strict";

import { deskTest } from "./desk.mjs";

const markup = `</script><b>{{title}} <!-- &amp; "it's"`;

/** Puts the text in the title, and in the names of terrain, a result and a unit. */
function writeScenario(desk, file, text) {
  const quoted = JSON.stringify(text);
  desk.run("new vikings force.toml");
  desk.write("force.toml", desk.read("force.toml").replace('"Berserkers"', quoted));
  desk.run(["new", "saga/sacred-ground", file]);
  const scenario = desk
    .read(file)
    .replace('"Sacred Ground"', quoted)
    .replace('"west wood"', quoted)
    .replace('"lead over 8"', quoted);
  desk.write(file, scenario);
}

deskTest("markup in a title or a name is shown, and not obeyed", async (desk) => {
  const file = "<b>'s.toml";
  writeScenario(desk, file, markup);
  const game = [file, "--set", "a.force=force.toml"];
  desk.run(["compare", ...game, "--vs", "rounds=3", "--games", "40", "--out", "r"]);
  desk.run(["replay", ...game, "--game", "0", "--out", "game.html"]);

  for (const name of ["r/report.html", "game.html"]) {
    const page = await desk.open(name);
    assert.equal(await page.locator("h1").textContent(), markup);
    assert.ok((await page.title()).startsWith(markup));
    for (const part of [".board", ".roster"]) {
      assert.ok((await page.locator(part).textContent()).includes(markup), part);
    }
    assert.equal(await page.locator("b").count(), 0);
    desk.runInShell(await page.locator(".viewer .command").textContent());
  }
  const report = await desk.open("r/report.html");
  assert.ok((await report.locator(".overview").first().textContent()).includes(markup));
  assert.ok((await report.locator("th").allTextContents()).includes(`result: ${markup}`));
});

deskTest("a formula stays text in a spreadsheet, and a negative number a number", async (desk) => {
  writeScenario(desk, "=1+1.toml", "=1+1");
  desk.run("sweep ./=1+1.toml --vary a.head_start.conquest=-3,-9 --games 40 --out r");
  const rules = desk.rows("r/rules.csv");
  assert.equal(rules[0].scenario, "'=1+1");
  assert.ok(rules.some(({ result }) => result === "'=1+1"));
  assert.equal(rules[0]["set.a.head_start.conquest"], "-3");
  assert.match(
    desk.rows("r/differences.csv").find(({ side }) => side === "a").difference,
    /^-0\.\d+$/,
  );
  assert.equal(await (await desk.open("r/report.html")).locator("h1").textContent(), "=1+1");
});
