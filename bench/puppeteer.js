// The same journeys as a plain Puppeteer script: node puppeteer.js APP WORKERS.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import puppeteer from "puppeteer-core";
import { patch, shopRoutes, tripTools } from "./routes.js";

const [app, workers] = process.argv.slice(2);
const { BENCH_URL, BENCH_BROWSER, BENCH_JOURNEYS, BENCH_DATABASE } = process.env;

// Plain selectors and page.click, which are quicker than locators and ARIA queries.
async function click(page, selector) {
  await (await page.waitForSelector(selector)).click();
}

async function signIn(page, email, password) {
  await page.goto(`${BENCH_URL}/login`);
  for (const [selector, text] of [["form input:not([type=password])", email], ["[type=password]", password]]) {
    await (await page.waitForSelector(selector)).focus();
    await page.keyboard.sendCharacter(text);
  }
  await page.click("form button[type=submit]");
}

const expectTools = (page, names) =>
  page.waitForFunction(async (names) => String((await document.modelContext.getTools()).map((tool) => tool.name)) === names, { polling: 5 }, String(names));

const expectText = (page, id, text) =>
  page.waitForFunction((id, text) => document.querySelector(`[data-testid=${id}]`)?.textContent === text, { polling: "mutation" }, id, text);

const call = (page, name, input = {}) =>
  page.evaluate(
    async (name, input) => {
      const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    name,
    input,
  );

const db = app === "workbench" && new (await import("better-sqlite3")).default(BENCH_DATABASE, { readonly: true });

const journeys = {
  async shop(page) {
    await signIn(page, "shopper@example.test", "shopper-demo-pass");
    for (const [route, tools] of Object.entries(shopRoutes)) {
      await click(page, `a[href="/${route.toLowerCase()}"]`);
      await expectTools(page, tools);
    }
    assert.equal((await call(page, "add_item", { item: "Item 1" })).count, 1);
    assert.equal((await call(page, "add_item", { item: "Item 2" })).count, 2);
    assert.equal((await call(page, "get_cart")).count, 2);
    await expectText(page, "count", "2");
  },
  async workbench(page) {
    await signIn(page, "traveler@example.test", "traveler-demo-pass");
    for (const list of ["events", "trips"]) {
      await click(page, `nav a[href="/${list}"]`);
      await expectTools(page, []);
    }
    await click(page, "button::-p-text(New trip draft)");
    await expectTools(page, tripTools);
    const draftId = page.url().split("/").pop();
    assert.equal((await call(page, "update_trip_draft", { draftId, expectedRevision: 1, commandId: randomUUID(), patch })).revision, 2);
    assert.equal((await call(page, "prepare_trip_review", { draftId, expectedRevision: 2 })).submitted, false);
    await expectText(page, "finding-code", "PREMIUM_CABIN");
    assert.deepEqual(db.prepare("select revision, status from trips where id = ?").all(draftId), [{ revision: 2, status: "draft" }]);
    assert.deepEqual(db.prepare("select * from trip_submissions where trip_id = ?").all(draftId), []);
    await click(page, 'nav a[href="/trips"]');
    await expectTools(page, []);
  },
};

const browser = await puppeteer.launch({
  executablePath: BENCH_BROWSER,
  headless: "shell",
  pipe: true,
  args: ["--enable-features=WebMCP", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});
let left = Number(BENCH_JOURNEYS);
await Promise.all(
  Array.from({ length: Number(workers) }, async () => {
    while (left-- > 0) {
      const context = await browser.createBrowserContext();
      await journeys[app](await context.newPage());
      await context.close();
    }
  }),
);
await browser.close();
