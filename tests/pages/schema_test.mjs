// The JSON Schema that editors use accepts real scenarios, and catches a misspelt key.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import Ajv from "ajv";
import { parse } from "smol-toml";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");
const validate = new Ajv().compile(JSON.parse(read("packaging/scenario.schema.json")));

function scenariosIn(folder) {
  return readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".toml"))
    .map((name) => [name, parse(read(join(folder, name)))])
    .filter(([, file]) => !file.job && !file.numbers);
}

test("every built-in and example fits the schema", () => {
  const systems = ["saga", "warmachine", "mordheim", "flames-of-war", "epic"];
  const files = ["examples", ...systems.map((name) => `scenarios/${name}`)].flatMap(scenariosIn);
  assert.ok(files.length > 40);
  for (const [name, file] of files) {
    assert.ok(validate(file), `${name}: ${JSON.stringify(validate.errors)}`);
  }
});

test("a misspelt key does not", () => {
  assert.ok(validate(parse("format = 1\n[[trigger]]\nwhen = 'round end'")));
  assert.ok(!validate(parse("format = 1\n[[trigger]]\nwehn = 'round end'")));
  assert.ok(!validate(parse("format = 1\nrunds = 3")));
});
