#!/usr/bin/env node
// slides/build.mjs OUT [--no-pdf]: builds each deck, the cheat sheet and the handout to one offline
// HTML file and a PDF. A deck also gets a file of its notes.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

import { withIncludes } from "./tooling/includes.mjs";
import { cheatSheet, handout } from "./tooling/pages.mjs";
import {
  launchBrowser,
  missingTool,
  modulesFolder,
  readText,
  slidesFolder,
} from "./tooling/tools.mjs";

const fontFolder = (family) =>
  path.join(modulesFolder, "@fontsource", family.toLowerCase().replace(" ", "-"));
const families = ["Inter", "JetBrains Mono"];

/** Embedded fonts break lines alike on every machine, with no network. */
function fonts() {
  const face = (family, weight) => {
    const folder = fontFolder(family);
    const file = `${folder}/files/${path.basename(folder)}-latin-${weight}-normal.woff2`;
    const source = `url(data:font/woff2;base64,${fs.readFileSync(file, "base64")})`;
    return `@font-face { font-family: "${family}"; font-weight: ${weight}; src: ${source}; }\n`;
  };
  return families.flatMap((family) => [face(family, 400), face(family, 700)]).join("");
}

/** The licences of what the pages carry inside them. */
function notices() {
  const folders = [...families.map(fontFolder), path.join(modulesFolder, "@marp-team/marp-cli")];
  const notice = (folder) => `${path.basename(folder)}\n\n${readText(`${folder}/LICENSE`)}`;
  return folders.map(notice).join("\n\n");
}

function runMarp(folder, ...options) {
  const marp = path.join(modulesFolder, "@marp-team/marp-cli/marp-cli.js");
  execFileSync(process.execPath, [marp, "--no-stdin", "--input-dir", folder, ...options], {
    cwd: folder,
    stdio: "pipe",
  });
}

async function printPdfs(folder) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    for (const name of fs.readdirSync(folder).filter((own) => own.endsWith(".html"))) {
      await page.goto(pathToFileURL(path.join(folder, name)).href, { timeout: 0 });
      await page.pdf({
        path: path.join(folder, name.replace(/html$/, "pdf")),
        preferCSSPageSize: true,
        printBackground: true,
        outline: true,
        timeout: 0,
      });
    }
  } finally {
    await browser.close();
  }
}

async function build(out, pdf) {
  const decks = fs.readdirSync(slidesFolder).filter((name) => /^\d.*\.md$/.test(name));
  fs.mkdirSync(out, { recursive: true });
  const draft = fs.mkdtempSync(path.join(path.resolve(out), ".draft-"));
  try {
    const write = (name, text) => fs.writeFileSync(path.join(draft, name), text);
    for (const deck of decks) write(deck, withIncludes(path.join(slidesFolder, deck)));
    write("theme.css", readText(path.join(slidesFolder, "theme.css")) + fonts());
    // Marp would fetch emoji pictures and maths fonts from the network.
    const options = { emoji: { shortcode: false, unicode: false }, math: false };
    write(".marprc.json", JSON.stringify({ html: true, theme: "theme.css", lang: "en", options }));
    runMarp(draft);
    runMarp(draft, "--notes");
    write("cheat-sheet.html", cheatSheet(fonts()));
    write("handout.html", handout(path.join(slidesFolder, "../exercises"), fonts()));
    write("LICENSES", notices());
    if (pdf) await printPdfs(draft);
    for (const name of fs.readdirSync(draft).filter((own) => !/\.(md|css|json)$/.test(own))) {
      fs.renameSync(path.join(draft, name), path.join(out, name.replace(".txt", "-notes.txt")));
    }
  } finally {
    fs.rmSync(draft, { recursive: true });
  }
  console.log(`Built ${decks.length} decks, the cheat sheet and the handout in ${out}`);
}

try {
  const { values, positionals } = parseArgs({
    options: { "no-pdf": { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length !== 1) throw new Error("usage: slides/build.mjs OUT [--no-pdf]");
  const missing = missingTool({ browser: !values["no-pdf"] });
  if (missing) throw new Error(missing);
  await build(positionals[0], !values["no-pdf"]);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(2);
}
