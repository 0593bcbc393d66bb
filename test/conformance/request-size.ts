// Counted with the plain encoder, so that no fault of MCP Tare's own counter can cancel out.
import { getEncoding } from 'js-tiktoken';
import { isObject, type Json, type JsonObject } from '../../src/model/json';
import { sum } from '../../src/model/totals';
import type { Driver } from './drivers/driver';

const PROMPT_KEYS = ['system', 'systemInstruction', 'instructions', 'messages', 'contents', 'input'];
const TEXT_KEYS = ['text', 'content', 'parts'];
const SESSION_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g;

let encoder: ReturnType<typeof getEncoding> | undefined;

/** The size of the entries that a request has for one server. */
export function definitionTokens(driver: Driver, request: JsonObject, server: string) {
  return sum(
    driver.toolsOf(request).filter(({ name }) => driver.belongsTo(String(name), server)),
    entryTokens,
  );
}

/** The size of all that enters the model's context: the prompt, and every tool that is not deferred. */
export function contextTokens(driver: Driver, request: JsonObject) {
  const tools = driver.toolsOf(request).filter((tool) => !tool.defer_loading);
  const texts = PROMPT_KEYS.flatMap((key) => textsOf(request[key]));
  return sum(tools, entryTokens) + sum(texts, (text) => count(text.replace(SESSION_ID, '')));
}

export function textsOf(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (isObject(value)) return TEXT_KEYS.flatMap((key) => textsOf(value[key]));
  return typeof value === 'string' ? [value] : [];
}

/** The cache mark goes on whichever tool comes last, and is no part of it. */
function entryTokens(entry: JsonObject) {
  return count(JSON.stringify({ ...entry, cache_control: undefined }));
}

export function count(text: string) {
  encoder ??= getEncoding('o200k_base');
  return encoder.encode(text, [], []).length;
}
