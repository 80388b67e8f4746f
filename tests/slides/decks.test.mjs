// Measures every built slide in a real browser, and reads the handout and the cheat sheet.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { readCourse } from "../../slides/tooling/course.mjs";
import { excerpt, withIncludes } from "../../slides/tooling/includes.mjs";
import { handout } from "../../slides/tooling/pages.mjs";
import { launchBrowser, missingTool, slidesFolder } from "../../slides/tooling/tools.mjs";

/** Runs in the page: what leaves its slide, box or drawing, or lies on other text. */
function findOverflow() {
  const faults = [];
  document.querySelectorAll("section[id]").forEach((slide) => {
    const fault = (element, what) =>
      faults.push(`slide ${slide.id}: "${element.textContent.slice(0, 40)}" ${what}`);
    const frame = slide.getBoundingClientRect();
    const scale = frame.width / slide.offsetWidth;
    const style = getComputedStyle(slide);
    const right = frame.right - scale * parseFloat(style.paddingRight);
    const bottom = frame.bottom - scale * parseFloat(style.paddingBottom);
    if (!(scale > 0)) fault(slide, "is not shown");
    for (const element of slide.querySelectorAll(
      ":scope > :not(footer), :scope > :not(footer) *",
    )) {
      const box = element.getBoundingClientRect();
      if (box.right > right + 1 || box.bottom > bottom + 1) fault(element, "leaves the slide");
      if (element.matches("pre") && element.scrollWidth > element.clientWidth)
        fault(element, "is too wide");
    }
    for (const drawing of slide.querySelectorAll("figure svg")) {
      const { width, height } = drawing.viewBox.baseVal;
      const labels = [...drawing.querySelectorAll("text")].map((text) => [text, text.getBBox()]);
      for (const [text, a] of labels) {
        if (a.x < 0 || a.y < 0 || a.x + a.width > width || a.y + a.height > height)
          fault(text, "is cut off");
        const meets = ([other, b]) =>
          other !== text &&
          a.x < b.x + b.width &&
          b.x < a.x + a.width &&
          Math.abs(a.y - b.y) < a.height / 2;
        if (labels.some(meets)) fault(text, "lies on other text");
      }
    }
  });
  return faults;
}

function testIncludes(folder) {
  const source =
    "// f() first\r\nvoid f(int a) {\r\n  one();\r\n    two();\r\n}\r\nvoid g() {}\r\n";
  assert.equal(excerpt(source, "f"), "void f(int a) {\n  one();\n    two();\n}");
  assert.equal(excerpt(source, "one..two"), "one();\n  two();");
  const deck = path.join(folder, "deck.md");
  fs.writeFileSync(deck, "\n[code](deck.md#renamed)\n");
  assert.throws(() => withIncludes(deck), /deck.md:2: cannot include deck.md: it has no renamed/);
}

const countPages = (pdf) => fs.readFileSync(pdf, "latin1").match(/\/Type \/Page\b/g).length;

async function openOffline(page, stem) {
  const requests = [];
  const record = (request) => /^(file|data):/.test(request.url()) || requests.push(request.url());
  page.on("request", record);
  await page.goto(pathToFileURL(`${stem}.html`).href, { timeout: 0 });
  page.off("request", record);
  assert.deepEqual(requests, [], `${stem} needs the network`);
  await page.evaluate(() => document.fonts.ready);
}

async function testDeck(page, stem) {
  await openOffline(page, stem);
  assert.deepEqual(await page.evaluate(findOverflow), [], stem);

  const slides = await page.$$eval("section[id]", (all) => all.length);
  const html = fs.readFileSync(`${stem}.html`, "utf8");
  assert.equal(html.match(/class="bespoke-marp-note"/g).length, slides, "a slide has no notes");
  assert.equal(countPages(`${stem}.pdf`), slides);

  // The measurement must be able to fail.
  await page.$eval("section[id='2']", (slide) =>
    slide.insertAdjacentHTML("beforeend", "<p>x</p>".repeat(20)),
  );
  assert.match((await page.evaluate(findOverflow))[0], /slide 2: "x" leaves the slide/);
  console.log(`${path.basename(stem)}: ${slides} slides fit`);
}

/** Runs in the page: what sticks out of its column. */
function findTooWide() {
  const width = document.documentElement.clientWidth;
  return [...document.querySelectorAll("table, pre, p, li")]
    .filter((own) => {
      const column = own.closest("section")?.querySelector("h2") ?? own.parentElement;
      const box = own.getClientRects()[0];
      return box.right > width || box.width > column.getClientRects()[0].width + 1;
    })
    .map((own) => own.textContent.slice(0, 60));
}

async function testPaper(page, stem, millimetres) {
  await page.emulateMediaType("print");
  await page.setViewport({ width: Math.round((millimetres * 96) / 25.4), height: 1000 });
  await openOffline(page, stem);
  assert.deepEqual(await page.evaluate(findTooWide), [], stem);
}

async function testHandout(page, stem) {
  await testPaper(page, stem, 174);
  const listed = JSON.parse(execFileSync("hiplab", ["list", "--json"], { cwd: workspace }));
  const names = listed.exercises.map(({ name }) => name);
  assert.deepEqual(await page.$$eval("article", (all) => all.map(({ id }) => id)), names);
  const links = await page.$$eval("nav a", (all) => all.map(({ hash }) => hash.slice(1)));
  assert.deepEqual(links, names);

  const text = execFileSync("pdftotext", [`${stem}.pdf`, "-"], { encoding: "utf8" });
  assert.doesNotMatch(text, /<!--|```/);
  assert.equal(text.match(/^\f?Expected output$/gm).length, names.length);
}

/** A README as people save it, with text that must stay text. */
function testHandoutOfOddFiles(folder) {
  const add = (name, order, readme) => {
    fs.mkdirSync(path.join(folder, name), { recursive: true });
    const manifest = JSON.stringify({ title: `<${name}>`, order });
    fs.writeFileSync(path.join(folder, name, "exercise.json"), `\ufeff${manifest}`);
    fs.writeFileSync(path.join(folder, name, "README.md"), readme);
    return handout(folder, "");
  };
  const readme =
    "# Old\n\n<script>x</script> [a](../1-a/README.md) [b](b.hip) ![c](http://example.org/c)\n" +
    "<!-- solved -->\n<!-- needs: gpu rocgdb -->\n```html\n<!-- kept -->\n```\n";
  add("1-a", 9, "");
  const clean = add("2-b", undefined, readme);
  assert.equal(add("2-b", undefined, `\ufeff${readme.replaceAll("\n", "\r\n")}`), clean);
  assert.match(clean, /<h2>2: &lt;2-b&gt;<\/h2>[^]*<h2>1: /);
  assert.match(clean, /&lt;script&gt;x&lt;\/script&gt; <a href="#1-a">a<\/a> b c</);
  assert.match(clean, /Needs a GPU, rocgdb\.[^]*&lt;!-- kept/);
  assert.doesNotMatch(clean, /solved|Old/);
  fs.writeFileSync(path.join(folder, "1-a/exercise.json"), "{");
  assert.throws(() => readCourse(folder), /1-a\/exercise.json: /);
}

const built = path.join(process.env.HIPLAB_BUILD, "decks");
const missing =
  missingTool({ browser: true }) ?? (fs.existsSync(built) ? "" : "The slides were not built.");
if (missing) {
  console.log(missing);
  process.exit(77);
}
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "slides-"));
const workspace = path.join(scratch, "workspace");
const browser = await launchBrowser();
try {
  testIncludes(scratch);
  testHandoutOfOddFiles(path.join(scratch, "exercises"));
  execFileSync("hiplab", ["init", workspace]);
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720 });
  const decks = fs.readdirSync(slidesFolder).filter((name) => /^\d.*\.md$/.test(name));
  assert.ok(decks.length >= 7);
  for (const deck of decks) await testDeck(page, path.join(built, path.basename(deck, ".md")));
  await testHandout(page, path.join(built, "handout"));
  await testPaper(page, path.join(built, "cheat-sheet"), 190);
  assert.equal(countPages(path.join(built, "cheat-sheet.pdf")), 2);
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}
