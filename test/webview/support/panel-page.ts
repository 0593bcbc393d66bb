import { fileURLToPath } from 'node:url';
import type { Browser, Locator, Page } from 'playwright-core';
import { Host } from './host';
import type { Scene } from './scene';
import { bodyAttributes, type Theme, themeCss } from './themes';

// Requests to it are answered inside the browser, so nothing listens there.
const ORIGIN = 'http://localhost';
const BUNDLE = new URL('../../../dist/webview/', import.meta.url);
const POLICY = `default-src 'none'; script-src ${ORIGIN}; style-src ${ORIGIN} 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='; img-src ${ORIGIN} data:`;

const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 300, height: 800 };

/** Session storage outlives a reload, as the editor's state outlives a hidden page. */
const EDITOR_API = `
  window.answers = [];
  window.acquireVsCodeApi = () => ({
    postMessage: (message) => window.answers.push(window.toHost(JSON.stringify(message))),
    getState: () => JSON.parse(sessionStorage.getItem('state')) ?? undefined,
    setState: (state) => sessionStorage.setItem('state', JSON.stringify(state)),
  });`;

interface PanelOptions {
  theme?: Theme;
  size?: { width: number; height: number };
}

/** Loads the built panel as the editor does. */
export async function openPanel(browser: Browser): Promise<PanelPage> {
  const page = await browser.newPage({ viewport: WIDE, reducedMotion: 'reduce' });
  const panel = new PanelPage(page);
  page.on('pageerror', (error) => panel.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && panel.errors.push(message.text()));
  await page.exposeFunction('toHost', (json: string) => panel.host.receive(JSON.parse(json)));
  await page.addInitScript(EDITOR_API);
  await page.route('**/*', (route) => {
    const { theme } = panel;
    const name = route.request().url().replace(`${ORIGIN}/`, '');
    if (name === '') return route.fulfill({ contentType: 'text/html', body: pageHtml(theme) });
    if (name === 'theme.css') return route.fulfill({ contentType: 'text/css', body: themeCss(theme) });
    if (/^panel\.(js|css)$/.test(name)) return route.fulfill({ path: fileURLToPath(new URL(name, BUNDLE)) });
    panel.errors.push(`The page asked for ${name}.`);
    return route.abort();
  });
  await page.goto(`${ORIGIN}/`);
  await panel.sent();
  return panel;
}

function pageHtml(theme: Theme): string {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}"><title>MCP context budget</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="theme.css"><link rel="stylesheet" href="panel.css">
</head><body ${bodyAttributes(theme)}><div id="root"></div><script src="panel.js"></script></body></html>`;
}

export class PanelPage {
  /** Exceptions, breaches of the policy and stray requests. */
  readonly errors: string[] = [];
  readonly host = new Host((message) => this.post(message));
  theme: Theme = 'dark';
  /** The milliseconds that the page took to draw the host's latest message. */
  drawingTime = 0;

  constructor(readonly page: Page) {}

  /** Null is a host that has no report yet. */
  show(scene: Scene | null, failure: string | null = null): Promise<void> {
    return this.host.show(scene, failure);
  }

  /** Resolves once the page has drawn the result. */
  private async post(message: unknown) {
    // As text, since Playwright's own serialiser takes seconds over thousands of tools.
    this.drawingTime = await this.page.evaluate(async (json) => {
      const data = JSON.parse(json);
      const start = performance.now();
      window.postMessage(data, '*');
      await new Promise((resolve) => window.addEventListener('message', resolve, { once: true }));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    }, JSON.stringify(message));
  }

  /** Waits until all that the page has sent is answered. */
  private async settle() {
    await this.page.evaluate('Promise.all(window.answers)');
  }

  /** The milliseconds from the first `event` that `act` causes until the next frame is drawn. */
  async time(event: 'click' | 'input' | 'keydown', act: () => Promise<unknown>): Promise<number> {
    const pending = await this.page.evaluateHandle(
      (type) => [
        new Promise<number>((resolve) =>
          window.addEventListener(
            type,
            ({ timeStamp }) =>
              requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp))),
            { capture: true, once: true },
          ),
        ),
      ],
      event,
    );
    await act();
    return pending.evaluate(([time]) => time);
  }

  /** The actions that the page has sent since the last call, such as `['chooseClient', 'codex']`. */
  async sent(): Promise<unknown[][]> {
    await this.settle();
    return this.host.actions.splice(0);
  }

  /** Destroys the page and brings it back, as the editor does with a hidden tab. */
  async hideAndShow() {
    await this.settle();
    await this.page.reload();
    await this.settle();
  }

  /** Starts afresh in the same tab, which is much quicker than opening another. */
  async reset({ theme = 'dark', size = WIDE }: PanelOptions = {}) {
    this.theme = theme;
    await this.page.setViewportSize(size);
    await this.page.evaluate(() => sessionStorage.clear());
    this.host.forget();
    await this.hideAndShow();
    await this.sent();
  }

  tile(name: string): Locator {
    return this.page.locator(`[data-tile][aria-label^=${JSON.stringify(`${name},`)}]`);
  }

  /** Clicks a tile's corner, away from its checkbox. */
  async zoomTo(name: string) {
    await this.tile(name).click({ position: { x: 8, y: 8 } });
  }

  row(name: string): Locator {
    return this.page.getByRole('row').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  tick(name: string): Locator {
    return this.page.getByRole('checkbox', { name: `Send ${name}`, exact: true });
  }

  get search(): Locator {
    return this.page.getByRole('textbox', { name: 'Search servers and tools' });
  }

  /** Clicks a button that opens the review, and waits for its plan. */
  async review(button: string) {
    await this.button(button).click();
    await this.planned();
  }

  /** Waits for the review's plan, and returns the figure that it promises. */
  async planned(): Promise<string> {
    await this.page.locator('.review-body[aria-busy="false"]').waitFor();
    return this.page.locator('[data-after]').innerText();
  }

  async openTab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  total(): Promise<string> {
    return this.page.locator('[data-total]').innerText();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }
}
