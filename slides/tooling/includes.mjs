// Replaces the links that stand alone on a line of a deck with what they point at:
//   [code](FILE#NAME)        the function NAME
//   [code](FILE#FROM..TO)    the lines from the one holding FROM to the next holding TO
//   [screen](FILE)           a recorded terminal, whose commands the tests run again
//   ![text](FILE.svg)        the drawing, inline, so that it gets the deck's fonts
//   [plot](FILE#NAME)        the plot NAME of plots.mjs, from the measurements in FILE
//   [roofline](FILE)         the roofline of the counters that are recorded in FILE
//   [trace](FILE)            one step of the trace that is recorded in FILE
//   [exercises](DIR#A..B)    a table of the exercises whose order is at least A and less than B
import path from "node:path";

import { readCourse } from "./course.mjs";
import { plots } from "./plots.mjs";
import { roofline, trace } from "./profiles.mjs";
import { readText } from "./tools.mjs";

function findLine(lines, from, matches, what) {
  const index = lines.findIndex((line, i) => i >= from && matches(line));
  if (index < 0) throw new Error(`it has no ${what}`);
  return index;
}

export function excerpt(text, selector) {
  const lines = text.split(/\r?\n/);
  const [from, to] = selector.split("..");
  const defines = (line) => /^[^\s/]/.test(line) && line.includes(` ${from}(`);
  const first = findLine(lines, 0, to ? (line) => line.includes(from) : defines, from);
  const last = findLine(lines, first, (line) => (to ? line.includes(to) : line === "}"), to ?? "}");
  const chosen = lines.slice(first, last + 1);
  const indent = Math.min(...chosen.filter(Boolean).map((line) => line.search(/\S/)));
  return chosen.map((line) => line.slice(indent)).join("\n");
}

function exerciseTable(folder, selector) {
  const [from, to] = selector.split("..").map(Number);
  const rows = readCourse(folder)
    .filter(({ order }) => from <= order && order < to)
    .map(({ name, title, minutes }) => `| \`${name}\` | ${title} | ${minutes} |`);
  if (rows.length === 0) throw new Error(`no exercise has an order in ${selector}`);
  return ["| exercise | | minutes |", "|---|---|---|", ...rows].join("\n");
}

function plot(file, name) {
  if (!plots[name]) throw new Error(`no plot is called ${name}`);
  return plots[name](readText(file));
}

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const figure = (label, svg) =>
  `<figure role="img" aria-label="${label}">${svg.replaceAll("\n", "")}</figure>\n`;

const kinds = {
  code: (file, selector) =>
    fenced(file.endsWith(".py") ? "python" : "cpp", excerpt(readText(file), selector)),
  screen: (file) => fenced("screen", readText(file).trimEnd()),
  drawing: (file, _, label) => figure(label, readText(file)),
  plot: (file, name) => figure(`Measured rates of ${name}`, plot(file, name)),
  roofline: (file) => figure("A measured roofline", roofline(file)),
  trace: (file) => figure("A recorded trace", trace(file)),
  exercises: exerciseTable,
};

export function withIncludes(deck) {
  const lines = readText(deck).split("\n");
  const expanded = lines.map((line, index) => {
    const [, image, label, target, selector] = line.match(/^(!?)\[(.*)\]\(([^#]*)#?(.*)\)$/) ?? [];
    const kind = image && target.endsWith(".svg") ? "drawing" : label;
    if (!Object.hasOwn(kinds, kind)) return line;
    try {
      const file = path.resolve(path.dirname(deck), target);
      return kinds[kind](file, decodeURIComponent(selector), label);
    } catch (error) {
      throw new Error(`${deck}:${index + 1}: cannot include ${target}: ${error.message}`);
    }
  });
  return expanded.join("\n");
}
