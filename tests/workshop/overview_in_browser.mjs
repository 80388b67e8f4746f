// Uses the class overview as an instructor would.
import { lookAt } from "./browser.mjs";

await lookAt(process.argv[2], async (page, texts) => {
  const names = () => texts("#attendees tbody tr:not([hidden]) th");
  const seen = { title: await page.title(), median: (await texts("#median"))[0] };
  seen.mistakes = await texts("#mistakes summary");
  await page.click("#attendees th:nth-child(2) button", { count: 2 });
  seen.best = (await names()).slice(0, 2);
  await page.click("#attendees td button");
  seen.changes = await texts("dialog[open] .changes > *");
  await page.keyboard.press("Escape");
  await page.type("#filter", "<b>");
  seen.filtered = await names();
  await Promise.all([page.waitForNavigation(), page.click("#attendees tr:not([hidden]) a")]);
  seen.feedback = (await texts("body"))[0].split("\n")[0];
  return seen;
});
