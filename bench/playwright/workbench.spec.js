import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import Database from "better-sqlite3";
import { patch, tripTools } from "../routes.js";
import { call, expectTools, follow, journeys, signIn } from "./helpers.js";

const db = new Database(process.env.BENCH_DATABASE, { readonly: true });

journeys(async ({ page }) => {
  await signIn(page, "traveler@example.test", "traveler-demo-pass");
  for (const list of ["Events", "Trips"]) {
    await follow(page, list);
    await expectTools(page, []);
  }
  await page.getByRole("button", { name: "New trip draft" }).click();
  await expectTools(page, tripTools);
  const draftId = page.url().split("/").pop();
  expect(await call(page, "update_trip_draft", { draftId, expectedRevision: 1, commandId: randomUUID(), patch })).toMatchObject({ revision: 2 });
  expect(await call(page, "prepare_trip_review", { draftId, expectedRevision: 2 })).toMatchObject({ submitted: false });
  await expect(page.getByTestId("finding-code")).toHaveText("PREMIUM_CABIN");
  expect(db.prepare("select revision, status from trips where id = ?").all(draftId)).toEqual([{ revision: 2, status: "draft" }]);
  expect(db.prepare("select * from trip_submissions where trip_id = ?").all(draftId)).toEqual([]);
  await follow(page, "Trips");
  await expectTools(page, []);
});
