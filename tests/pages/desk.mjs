// A folder in which the program is run, and a browser in which its pages are opened.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program = resolve(process.env.EVENFIELD ?? "build/release/evenfield");

function findChromium() {
  const name = process.env.EVENFIELD_CHROMIUM ?? "chromium";
  const found = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  assert.ok(found, `${name} is not on the PATH`);
  return found;
}

class Desk {
  folder = mkdtempSync(join(tmpdir(), "evenfield-"));
  /** Console messages, uncaught errors and requests for anything but the page itself. */
  complaints = [];

  constructor(browser) {
    this.browser = browser;
  }

  /** The arguments are a list, or words with spaces between. Returns what it printed. */
  run(words, expectedCode = 0) {
    const list = Array.isArray(words) ? words : words.split(" ");
    const { status, stdout, stderr } = spawnSync(program, list, {
      cwd: this.folder,
      encoding: "utf8",
    });
    assert.equal(status, expectedCode, stderr);
    return stdout;
  }

  /** Runs a command as a page gives it. */
  runInShell(command) {
    const script = `evenfield() { "$0" "$@"; }; ${command}`;
    const { status, stderr } = spawnSync("sh", ["-c", script, program], {
      cwd: this.folder,
      encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
  }

  read(file) {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(file, text) {
    writeFileSync(join(this.folder, file), text);
  }

  /** The rows of a plain CSV file, by column name. */
  rows(file) {
    const cellsOf = (line) =>
      [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(
        ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
      );
    const [names, ...rows] = this.read(file).trimEnd().split("\r\n").map(cellsOf);
    return rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])));
  }

  async open(file, width = 1280) {
    const address = pathToFileURL(join(this.folder, file)).href;
    const page = await this.browser.newPage({ viewport: { width, height: 900 }, offline: true });
    page.on("console", (message) => this.complaints.push(message.text()));
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("request", (request) => {
      if (request.url() !== address && !request.url().startsWith("data:")) {
        this.complaints.push(`asked for ${request.url()}`);
      }
    });
    await page.goto(address);
    if ((await page.locator(".viewer").count()) > 0) {
      await page.waitForSelector(".viewer .headline");
    }
    return page;
  }
}

/** A test that also fails if any page that it opened had a complaint. */
export function deskTest(name, body) {
  test(name, async () => {
    const browser = await chromium.launch({ executablePath: findChromium() });
    const desk = new Desk(browser);
    try {
      await body(desk);
      assert.deepEqual(desk.complaints, []);
    } finally {
      await browser.close();
      rmSync(desk.folder, { recursive: true });
    }
  });
}

/** The cells of a table, row by row. */
export function cellsIn(table) {
  return table.evaluate((element) =>
    [...element.querySelectorAll("tr")].map((row) =>
      [...row.cells].map((cell) => cell.textContent.trim()),
    ),
  );
}

/** Checks that the viewer stands at the end of the game that a row of games.csv records. */
export async function assertShowsResult(page, row) {
  const [heading, ...scores] = await cellsIn(page.locator(".score"));
  const seats = [..."abcdef".slice(0, heading.length - 1)];
  assert.equal(
    scores.some(([name]) => name === "VP"),
    row.a_vp !== "",
  );
  assert.ok(scores.length > 1);
  for (const [name, ...values] of scores) {
    assert.deepEqual(
      values,
      seats.map((seat) => row[`${seat}_${name === "VP" ? "vp" : name}`]),
      name,
    );
  }
  const outcome =
    { draw: "is drawn", unfinished: "is unfinished" }[row.winner] ?? `is won by ${row.winner}`;
  const result = await page.locator(".result").first().textContent();
  assert.match(result, new RegExp(`^The game ${outcome} after ${row.rounds} rounds?: `));
  assert.ok(result.includes(row.ending), result);
}
