// Runs tests in headless Chromium, and in Firefox by WebDriver BiDi.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { User } from "./user.js";

const PATIENCE_MS = 60_000;
const BROWSERS = (process.env.BROWSERS ?? "chromium firefox").split(" ");

const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((it) => `command -v ${it}`).join(" || ")], {
    encoding: "utf8",
  }).trim();

// Chromium would start these for each test's window, which takes a third of its time.
const UNSEEN = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "PreloadTopChromeWebUI",
  "InitialWebUI",
  "WebUIReloadButton",
  "SpareRendererForSitePerProcess",
];

// Neither browser may use the network for purposes of its own.
const LAUNCH = {
  chromium: (flags = []) =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: [
        ...["--disable-gpu", "--disable-quic", "--disable-background-networking"],
        ...["--disable-component-update", "--disable-sync"],
        `--disable-features=${UNSEEN.join()}`,
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        ...flags,
      ],
    }),
  firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      timeout: PATIENCE_MS,
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "dom.push.connection.enabled": false,
        "browser.region.network.url": "",
      },
    }),
};

const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
export const address = server.resolvedUrls.local[0];

const launched = {};
after(() =>
  Promise.all([server.close(), ...Object.values(launched).map(async (it) => (await it).close())]),
);

/**
 * A test in each browser, with empty storage. `steps` gets a function that opens a browser tab. The
 * test fails if a page throws, or fetches anything from elsewhere. `flags` are for Chromium alone.
 */
export function browserTest(name, steps, { flags, only = flags && "chromium", viewport } = {}) {
  for (const browser of BROWSERS.filter((it) => it === (only ?? it))) {
    test(`${name} (${browser})`, async (context) => {
      const program = await (flags
        ? LAUNCH[browser](flags)
        : (launched[browser] ??= LAUNCH[browser]()));
      const profile = await program.createBrowserContext();
      context.after(() => (flags ? program : profile).close());
      const faults = [];
      await steps(async (url = address) => {
        const page = await profile.newPage();
        page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? PATIENCE_MS));
        page.on("pageerror", (error) => faults.push(error.message));
        page.on(
          "request",
          (it) => /^(http:\/\/127.0.0.1:|blob:|data:)/.test(it.url()) || faults.push(it.url()),
        );
        await page.setViewport(viewport ?? { width: 1200, height: 900 });
        await page.goto(url);
        return new User(page, browser);
      });
      assert.deepEqual(faults, []);
    });
  }
}

/** A test that starts on a tab of the playground. */
export function pageTest(name, tab, steps, options) {
  const start = async (open) => {
    const user = await open();
    await user.press(tab);
    await steps(user, open);
  };
  browserTest(name, start, options);
}
