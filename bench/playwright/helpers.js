import { expect, test } from "@playwright/test";

export function journeys(body) {
  for (let n = 1; n <= Number(process.env.BENCH_JOURNEYS); n++) test(`journey ${n}`, body);
}

export async function signIn(page, email, password) {
  await page.goto("/login");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
}

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

// Short intervals, since the default would wait 100 ms after a first miss.
export const expectTools = (page, names) =>
  expect
    .poll(() => page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name)), { intervals: [5, 10, 20] })
    .toEqual(names);

export const call = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((each) => each.name === name);
      return JSON.parse(await document.modelContext.executeTool(tool, input));
    },
    [name, input],
  );
