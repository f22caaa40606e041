// Finds Chromium for the browser tests and the screenshot. Run as a program,
// it installs one if there is none, or else fails and says how to get one.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { findProgram } from "./programs.js";

const isRoot = process.getuid?.() === 0;

const advice = `The browser tests need Chromium or Chrome, and none was found.
Install one (Debian: sudo apt-get install chromium; macOS: brew install --cask google-chrome),
or set CHROMIUM to the path of its executable.`;

const disabledFeatures = [
  // The address bar's popups take a second of processor time in every new window.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // This list replaces Playwright's own, which turns these off for steady runs,
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
  // and these because they use the network.
  "AimEnabled",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
];

const find = () =>
  findProgram(
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium", chromium.executablePath()],
  );

/**
 * @param {string} command
 * @param {...string} args
 */
function succeeds(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env }).status === 0;
}

function install() {
  if (isRoot && succeeds("apt-get", "update") && succeeds("apt-get", "install", "-y", "chromium") && find()) return;
  const playwright = fileURLToPath(new URL("../node_modules/playwright-core/cli.js", import.meta.url));
  succeeds(process.execPath, playwright, "install", "--no-shell", "chromium");
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  const executablePath = find();
  if (!executablePath) throw new Error(advice);
  return chromium.launch({
    executablePath,
    chromiumSandbox: !isRoot, // Chromium refuses to run its sandbox as root
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      `--disable-features=${disabledFeatures.join(",")}`,
      "--js-flags=--expose-gc",
    ],
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!find()) install();
  if (!find()) {
    console.error(advice);
    process.exitCode = 1;
  }
}
