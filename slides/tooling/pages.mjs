// The pages for paper: the handout of all the exercises, and the cheat sheet.
import path from "node:path";

import { partTitles, readCourse } from "./course.mjs";
import { readText, requireTool, slidesFolder } from "./tools.mjs";

const escape = (text) => requireTool("markdown-it")().utils.escapeHtml(String(text));

function highlight(code, language) {
  const highlighter = requireTool("highlight.js/lib/common");
  const known = { hip: "cpp", cuda: "cpp", cpp: "cpp", python: "python", sh: "bash" }[language];
  return known ? highlighter.highlight(code, { language: known }).value : "";
}

/** `anchorOf` gives a relative link's place in the page. A link without one becomes its text. */
function render(text, { deeper = 0, anchorOf = () => undefined } = {}) {
  const markdown = requireTool("markdown-it")({ highlight });
  const tokens = markdown.parse(text, {});
  for (const token of tokens) {
    if (token.type.startsWith("heading_")) {
      token.tag = `h${Math.min(6, Number(token.tag[1]) + deeper)}`;
    }
    token.children?.forEach((child, i, children) => {
      // A picture would need a file beside the page, or the network.
      if (child.type === "image") child.type = "text";
      if (child.type !== "link_open" || /^https?:/.test(child.attrGet("href"))) return;
      const anchor = anchorOf(child.attrGet("href"));
      if (anchor) return child.attrSet("href", `#${anchor}`);
      child.hidden = children.find((end, j) => j > i && end.type === "link_close").hidden = true;
    });
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}

/** The comments of a README are for `hiplab verify`. A reader wants only what a step needs. */
export function withoutMarks(readme) {
  const words = { gpu: "a GPU", cpu: "the CPU back end", debugger: "a debugger" };
  let inBlock = false;
  const lines = readme.split("\n").map((line) => {
    if (line.trimStart().startsWith("```")) inBlock = !inBlock;
    const [, indent, mark] = (!inBlock && line.match(/^(\s*)<!--\s*(.*?)\s*-->\s*$/)) || [];
    if (mark === undefined) return line;
    if (!mark.startsWith("needs:")) return "";
    const needs = mark.match(/(?<=[\s:])(?!native\b)\S+/g) ?? [];
    if (needs.length === 0) return "";
    return `\n${indent}*Needs ${needs.map((need) => words[need] ?? need).join(", ")}.*\n`;
  });
  return lines.join("\n");
}

function page(title, style, kind, body) {
  const css = style + readText(path.join(slidesFolder, "paper.css"));
  return (
    `<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>${title}</title>\n` +
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n' +
    `<style>${css}</style>\n<body class="${kind}">\n${body}</body></html>\n`
  );
}

const partTitle = (part) => (partTitles[part] ? `${part}. ${partTitles[part]}` : "More exercises");

function contents(course) {
  const rows = course.map(({ name, title, minutes = "", part }, i) => {
    const starts = i === 0 || part !== course[i - 1].part;
    return (
      (starts ? `<tr><th colspan="2">${partTitle(part)}<th>minutes\n` : "") +
      `<tr><td><a href="#${escape(name)}"><code>${escape(name)}</code></a>` +
      `<td>${escape(title)}<td>${escape(minutes)}\n`
    );
  });
  return `<nav><table>\n${rows.join("")}</table></nav>\n`;
}

export function handout(exercisesFolder, style) {
  const course = readCourse(exercisesFolder);
  const anchorOf = (link) =>
    course.find(({ name }) => link.replace(/\/(README\.md)?(#.*)?$/, "") === `../${name}`)?.name;
  const articles = course.map(({ name, title, part, folder }) => {
    // The READMEs head themselves in several ways, so the manifest's title takes that place.
    const readme = readText(path.join(folder, "README.md")).replace(/^\s*# .*/, "");
    return (
      `<article id="${escape(name)}"><p class="place">${partTitle(part)} · ` +
      `<code>${escape(name)}</code></p>\n<h2>${escape(`${name.split("-")[0]}: ${title}`)}</h2>\n` +
      `${render(withoutMarks(readme), { deeper: 1, anchorOf })}</article>\n`
    );
  });
  const opening = render(readText(path.join(slidesFolder, "handout.md")));
  const body = opening + contents(course) + articles.join("");
  return page("HIP workshop: the exercises", style, "handout", body);
}

/** A rule in the source starts a new page. */
export function cheatSheet(style) {
  const sides = readText(path.join(slidesFolder, "cheat-sheet.md")).split(/^---$/m);
  const body = sides.map((side) => `<section>${render(side)}</section>\n`).join("");
  return page("From CUDA to HIP: a cheat sheet", style, "cheat-sheet", body);
}
