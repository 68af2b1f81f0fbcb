import { defineConfig } from "@playwright/test";

export default defineConfig({
  fullyParallel: true,
  reporter: "dot",
  outputDir: process.env.BENCH_OUT,
  use: {
    baseURL: process.env.BENCH_URL,
    launchOptions: { executablePath: process.env.BENCH_BROWSER, args: ["--enable-features=WebMCP"] },
  },
});
