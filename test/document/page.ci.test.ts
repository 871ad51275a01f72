import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT, scratch, tardygrada } from "../support/cli.ts";

let browser: Browser;
beforeAll(async () => {
  const executablePath =
    process.env.TARDYGRADA_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}, 60_000);
afterAll(() => browser?.close());

async function open(cwd, args, width) {
  tardygrada(["verify", ...args, "--html", "page.html", "--junit", "junit.xml", "--no-ledger"], { cwd });
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const events = [];
  for (const event of ["request", "dialog", "pageerror", "console"]) page.on(event, () => events.push(event));
  await page.goto(pathToFileURL(join(cwd, "page.html")).href);
  return { page, events };
}

test.each([1280, 375])(
  "the page colours the text and draws each proof, %i pixels wide",
  async (width) => {
    const args = ["--doc", join(ROOT, "examples/tour-notes.md"), "--graph", join(ROOT, "examples/atlas.ttl")];
    const { page, events } = await open(scratch(), args, width);
    expect(await page.locator("header h1").textContent()).toBe("5 statements contradicted");
    const colours = await page.$$eval(".said", (all) => all.map((each) => getComputedStyle(each).backgroundColor));
    expect(new Set(colours).size).toBe(3);
    expect(await page.locator("details.grounded svg.proof").count()).toBe(8);
    expect(await page.locator("details.contradicted svg.proof").count()).toBe(5);

    const proof = page.locator("details", { hasText: "Vienna is the capital" }).locator("svg");
    expect(await proof.isVisible()).toBe(false);
    await page.locator(".said", { hasText: "Vienna is the capital" }).click();
    await proof.waitFor();
    expect((await proof.locator(".node text").allTextContents()).sort()).toEqual(["Austria", "Vienna"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    expect(events).toEqual(["request"]);
  },
  60_000,
);

test("markup in a document, its name or its graph stays text", async () => {
  const name = "<i>a&b.md";
  const cwd = scratch({
    [name]: `Tent is "good" <script>alert(1)</script>.\n\nThe maker of Tent is Zed.\n\n\`</code><img src=x>\` is ]]> here\u0001.\n\n[It](javascript:alert(1)) is near.`,
    "g.ttl": `@prefix : <urn:x:> . @prefix r: <http://www.w3.org/2000/01/rdf-schema#> .
      :t r:label "Tent" ; :maker :m . :z r:label "Zed" . :m r:label "<img src=x>" .
      :maker a <http://www.w3.org/2002/07/owl#FunctionalProperty> .`,
  });
  const { page, events } = await open(cwd, ["--doc", name, "--graph", "g.ttl"], 1280);
  expect(await page.locator("script, img, i, a:not([href^='#'])").count()).toBe(0);
  expect(await page.locator(".said").first().textContent()).toBe('Tent is "good" <script>alert(1)</script>.');
  expect(await page.locator(".node text").allTextContents()).toContain("<img src=x>");
  expect(await page.title()).toContain(name);
  expect(events).toEqual(["request"]);
  const suite = await page.evaluate(
    (xml) => {
      const parsed = new DOMParser().parseFromString(xml, "text/xml");
      return parsed.querySelector("parsererror") ? "malformed" : parsed.querySelector("testsuite").getAttribute("name");
    },
    readFileSync(join(cwd, "junit.xml"), "utf8"),
  );
  expect(suite).toBe(name);
}, 60_000);
