import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isObject } from '../../model/json';

/** How long the user has to finish a sign-in. */
export const SIGN_IN_SECONDS = 300;

/** A front end's way to show a sign-in page and hear its answer. The front end cleans up after the sign-in. */
export interface Browser {
  limitSeconds: number;
  /** Gets ready for the answer, and returns its address. A client id may have one `registered` for it. */
  listen(registered: string | null): Promise<string>;
  /** Shows the page. Resolves with the query that the browser comes back with, not yet checked. */
  visit(address: string): Promise<string>;
}

export interface RedirectListener {
  address: string;
  /** The query of the first answer. */
  answer: Promise<string>;
  close: () => void;
}

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<title>MCP Tare</title>
<body style="font: 1rem/1.5 system-ui; text-align: center; margin: 30vh 1rem 0">
<h1 style="font-size: 1.4rem">You can close this tab</h1>
<p>Go back to MCP Tare to see the result.</p>`;

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** The query of an address, if it is the answer to a sign-in. */
export function answerIn(address: string): string | null {
  const query = URL.parse(address.trim())?.searchParams;
  return query && (query.has('code') || query.has('error')) ? query.toString() : null;
}

/** Listens on this machine alone: at the `registered` address, or else on any free port. */
export async function listenOnLoopback(registered: string | null): Promise<RedirectListener> {
  const url = new URL(registered ?? 'http://127.0.0.1:0/callback');
  const server = createServer();
  const answer = new Promise<string>((resolve) => {
    server.on('request', ({ url: path = '' }, response) => {
      const asked = URL.parse(path, url.href);
      const query = asked?.pathname === url.pathname ? answerIn(asked.href) : null;
      if (query === null) response.writeHead(404).end();
      else
        response
          .writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' })
          .once('close', () => resolve(query))
          .end(PAGE);
    });
  });
  const host = url.hostname === 'localhost' ? '127.0.0.1' : url.hostname.replace(/[[\]]/g, '');
  // An address without a port leaves the choice to the client (RFC 8252).
  await once(server.listen(Number(url.port), host), 'listening').catch((error: unknown) => {
    const isTaken = isObject(error) && error.code === 'EADDRINUSE';
    throw isTaken ? new Error(`Port ${url.port} is in use by another program.`) : error;
  });
  const isFixed = Number(url.port) > 0;
  url.port = String((server.address() as AddressInfo).port);
  return {
    address: isFixed && registered !== null ? registered : url.href,
    answer,
    close: () => server.close().closeAllConnections(),
  };
}
