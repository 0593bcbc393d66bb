import { fileURLToPath } from 'node:url';
import { isObject, type Json, type JsonObject } from '../../../src/model/json';

/** How to set up and run one real client, and where its request keeps the tools. */
export interface Driver {
  /** MCP Tare's id for it. */
  id: string;
  /** Its npm package, in clients/package.json. */
  package: string;
  command: string[];
  /** Whether it defers tools by default, so that loading them all takes another run. */
  defers: boolean;
  /** Files below the scratch home, and variables. */
  configure(run: RunOptions): { files: Record<string, unknown>; env: Record<string, string> };
  /** The other places where it finds servers, each with the files below the scratch home that put some there. */
  places: Record<string, (servers: Servers) => Record<string, unknown>>;
  /** Every tool entry of a request, the client's own included. */
  toolsOf(request: JsonObject): JsonObject[];
  /** Whether an entry of that name belongs to a server. */
  belongsTo(entryName: string, server: string): boolean;
  /** True where a server's entry holds its instructions too. */
  wrapsInstructions?: boolean;
  /** True where it sends no instructions of the servers that are configured here. */
  dropsInstructions?: boolean;
}

export interface RunOptions {
  servers: Servers;
  /** The mock model's address. */
  url: string;
  /** Switches deferral off, by a setting that MCP Tare reads too. */
  loadAll: boolean;
  /** Whether it is to go on without a server that it cannot load. */
  mayFail: boolean;
  /** The folders whose own config files it may load. */
  trusted: string[];
}

export type Servers = Record<string, { command: string; args: string[] }>;

export const PLACEHOLDER_KEY = 'placeholder-key';
export const START_UP_MS = 180_000;

export function installed(path: string) {
  return fileURLToPath(new URL(`../clients/node_modules/${path}`, import.meta.url));
}

export function mapServers<Entry>(servers: Servers, entryOf: (server: Servers[string]) => Entry) {
  return Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, entryOf(server)]));
}

export function objectsOf(value: Json | undefined) {
  return Array.isArray(value) ? value.filter(isObject) : [];
}
