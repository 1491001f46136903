// Headless Chromium, which draws WebGL in software. It leaves screenshots in build/screenshots.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { chromium } from 'playwright-core';

import { inRepository } from '../operations/programs.mjs';

export const CHROMIUM = process.env.CHROMIUM ??
  process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
export const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic',
  '--disable-background-networking', '--disable-sync'];

export const launch = () => chromium.launch({ executablePath: CHROMIUM, args: FLAGS });

/** `faults` collects script errors, breaches of the security policy, and requests to other machines. */
export async function open(t, browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 600 }, ...options });
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => line.text().includes('Security Policy') && faults.push(line.text()));
  page.on('request', (sent) => /^(data:|blob:|https?:\/\/127\.0\.0\.1:)/.test(sent.url()) || faults.push(sent.url()));
  await page.goto(url);
  return {
    page,
    faults,
    shows: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    photograph: (name) => page.screenshot({ path: inRepository(`build/screenshots/${name}.png`) }),
  };
}
