// Opens a page on a narrow screen, and prints what `use` saw there as JSON.
import { pathToFileURL } from "node:url";

import { launchBrowser, missingTool } from "../../slides/tooling/tools.mjs";

export async function lookAt(file, use) {
  const missing = missingTool({ browser: true });
  if (missing) {
    console.log(missing);
    process.exit(77);
  }
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.setViewport({ width: 400, height: 800 });
    await page.goto(pathToFileURL(file).href);
    const texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.innerText));
    const scrollsSideways = await page.evaluate(() => document.documentElement.scrollWidth > 400);
    console.log(JSON.stringify({ scrollsSideways, ...(await use(page, texts)) }));
  } finally {
    await browser.close();
  }
}
