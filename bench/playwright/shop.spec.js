import { expect } from "@playwright/test";
import { shopRoutes } from "../routes.js";
import { call, expectTools, follow, journeys, signIn } from "./helpers.js";

journeys(async ({ page }) => {
  await signIn(page, "shopper@example.test", "shopper-demo-pass");
  for (const [route, tools] of Object.entries(shopRoutes)) {
    await follow(page, route);
    await expectTools(page, tools);
  }
  expect(await call(page, "add_item", { item: "Item 1" })).toMatchObject({ count: 1 });
  expect(await call(page, "add_item", { item: "Item 2" })).toMatchObject({ count: 2 });
  expect(await call(page, "get_cart")).toMatchObject({ count: 2 });
  await expect(page.getByTestId("count")).toHaveText("2");
});
