// class_in_browser.mjs PAGE FILE TEXT: reads the live page, lets one more attendee join by writing
// TEXT to FILE, and waits for the page to show that by itself.
import { writeFileSync } from "node:fs";

import { lookAt } from "./browser.mjs";

await lookAt(process.argv[2], async (page, texts) => {
  const names = () => texts("#attendees tbody tr:not([hidden]) th");
  const seen = { title: await page.title(), rows: (await names()).length };
  [seen.first] = await names();
  [seen.mistake] = await texts("#mistakes h3");
  await page.type("#filter", "stuck");
  seen.filtered = (await names()).length;
  writeFileSync(process.argv[3], process.argv[4]);
  await page.waitForFunction(() => document.querySelector("#joined-count")?.innerText === "201");
  await page.waitForSelector("#attendees tr[hidden]");
  seen.filteredAfterRefresh = (await names()).length;
  return seen;
});
