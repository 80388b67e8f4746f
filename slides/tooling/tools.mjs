// Finds what scripts/tools/slides installed, the browser and hiplab.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const slidesFolder = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const toolsFolder = process.env.HIPLAB_TOOLS || path.join(slidesFolder, "../build/tools");
export const modulesFolder = path.resolve(toolsFolder, "slides/node_modules");
export const requireTool = createRequire(path.join(modulesFolder, "index.js"));

export const readText = (file) =>
  readFileSync(file, "utf8")
    .replace(/^\ufeff/, "")
    .replaceAll("\r\n", "\n");

const onPath = (name) =>
  process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));

function findBrowser() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  return ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
}

export function findHiplab() {
  if (process.env.HIPLAB_PROGRAM) return process.env.HIPLAB_PROGRAM;
  const built = path.join(slidesFolder, "../build/release/bin/hiplab");
  const found = [...onPath("hiplab"), built].find(existsSync);
  if (!found) throw new Error("hiplab is missing. Build it, and put it on PATH.");
  return found;
}

/** What is missing, with the fix; or nothing. */
export function missingTool({ browser }) {
  if (!existsSync(modulesFolder)) return "Marp is missing. Run: scripts/tools/slides build/tools";
  if (browser && !findBrowser()) return "Chromium is missing. Install it, or set CHROME_PATH.";
}

export function launchBrowser() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox"); // Chromium refuses root otherwise.
  return requireTool("puppeteer-core").launch({
    executablePath: findBrowser(),
    args,
    pipe: true,
    timeout: 300_000,
  });
}
