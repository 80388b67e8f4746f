// The slides announce every exercise, and show the answer to none.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import path from "node:path";

import { readCourse } from "../../slides/tooling/course.mjs";
import { excerpt, withIncludes } from "../../slides/tooling/includes.mjs";
import { readText, slidesFolder } from "../../slides/tooling/tools.mjs";

const root = path.dirname(slidesFolder);
const course = readCourse(path.join(root, "exercises"));

// A copy is found by a short run of the same tokens, or by a longer one under other names.
const SAME_TOKENS = 12;
const RENAMED_TOKENS = 30;
// What this many starters already show, such as a thread's index, is an idiom and no answer.
const STARTERS_OF_AN_IDIOM = 4;

const kept = /^(hip|cuda|__|atomic|thread|block|grid|warp|(if|for|const|int|float|double)$)/;

function tokens(text) {
  const code = text.replace(/\/\/.*|(^|\s)# .*/gm, "").replace(/\bcuda/g, "hip");
  return (code.match(/\w+|\S/g) ?? []).map((token) => (token === "check" ? "CHECK" : token));
}

/** Numbers each name by its first use, so that a renamed copy looks the same. */
function withoutNames(run) {
  const blank = (token) => (/^\w/.test(token) && !kept.test(token) ? run.indexOf(token) : token);
  return run.map(blank);
}

/** Maps each run's key to its text. */
function runsOf(text) {
  const all = tokens(text);
  const runs = new Map();
  for (let i = 0; i < all.length; ++i) {
    const [short, long] = [SAME_TOKENS, RENAMED_TOKENS].map((size) => all.slice(i, i + size));
    if (short.length === SAME_TOKENS) runs.set(short.join(" "), short.join(" "));
    if (long.length === RENAMED_TOKENS) runs.set(withoutNames(long).join(" "), long.join(" "));
  }
  return runs;
}

function solutionFile({ folder, solution }, name) {
  const listed = solution?.[name];
  if (!listed) return path.join(folder, "solution", name);
  const [first, ...rest] = listed.split("/");
  const shared = path.join(root, "solutions", listed);
  return fs.existsSync(shared) ? shared : path.join(root, "exercises", first, "solution", ...rest);
}

function readAnswers() {
  const runsOfFiles = (files) => runsOf(files.filter(fs.existsSync).map(readText).join("\n"));
  const starters = course.map(({ folder }) => {
    const names = fs.readdirSync(folder).filter((name) => /\.(hip|cu|h|cpp|py)$/.test(name));
    return runsOfFiles(names.map((name) => path.join(folder, name)));
  });
  const isIdiom = (run) => starters.filter((own) => own.has(run)).length >= STARTERS_OF_AN_IDIOM;
  return course.map((exercise, i) => {
    const solution = runsOfFiles(exercise.edit.map((name) => solutionFile(exercise, name)));
    assert.ok(solution.size > 0, `${exercise.name} has no solution to compare the slides with`);
    const answer = [...solution.keys()].filter((run) => !starters[i].has(run) && !isIdiom(run));
    return { name: exercise.name, answer };
  });
}

const answers = readAnswers();

function leaks(text) {
  const shown = runsOf(text);
  return answers.flatMap(({ name, answer }) => {
    const run = answer.find((own) => shown.has(own));
    return run ? `${name}: ${shown.get(run)}` : [];
  });
}

// The search must be able to find a copy, and one with other names.
const tiled = excerpt(readText(`${root}/solutions/nbody/hip/nbody_tiled.hip`), "accelerate");
assert.match(leaks(tiled).join("\n"), /^16-tiling/m);
const renamed = tiled.replace(/\b[a-z]\w*/gi, (name) => (kept.test(name) ? name : `my${name}`));
assert.match(leaks(renamed).join("\n"), /^16-tiling/m);

const found = [];
const announced = [];
for (const deck of fs.readdirSync(slidesFolder).filter((name) => /^\d.*\.md$/.test(name))) {
  const file = path.join(slidesFolder, deck);
  assert.doesNotMatch(readText(file), /^\[code\]\((?!examples\/)/m, `${deck}: use examples/`);
  const text = withIncludes(file);
  assert.doesNotMatch(readText(file), /^```(cpp|hip|cuda|python)/m, `${deck} has untested code`);
  found.push(...leaks(text.replace(/<\/?(svg|rect|path|text)\b[^>]*>/g, " ")));
  for (const [, name] of text.matchAll(/^\| `(\d\w*-[\w-]+)` \|/gm)) announced.push([deck[0], name]);
}
assert.deepEqual(found, [], "the slides show these answers");
assert.deepEqual(
  announced,
  course.map(({ part, name }) => [String(part), name]),
);
console.log(`No slide shows the answer to any of ${course.length} exercises.`);
