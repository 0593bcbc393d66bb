// Parsers for commander. It repeats a value that is refused, so nothing that can hold a secret is parsed here.
import { InvalidArgumentError } from 'commander';
import { parseAmount, parseTokens, type Amount } from '../model/amount';
import { whyNoGate } from '../model/finding';

/** A longer delay overflows Node's timers, which then fire at once. */
const LONGEST_TIMEOUT = 86_400;

export function tokens(text: string): number {
  const value = parseTokens(text);
  return valid(
    value !== null && value > 0 ? value : null,
    'a number of tokens above 0, such as 8000, 128k or 1m',
  );
}

export function amount(text: string): Amount {
  return valid(parseAmount(text), 'tokens or a percentage, such as 500, 8k or 10%');
}

export function seconds(text: string): number {
  const value = Number(text);
  return valid(
    value > 0 && value <= LONGEST_TIMEOUT ? value : null,
    `seconds, above 0 and up to ${LONGEST_TIMEOUT}`,
  );
}

export function count(text: string): number {
  return valid(/^\d+$/.test(text) ? Number(text) : null, 'a whole number, such as 10');
}

export function days(text: string): number {
  return valid(
    /^0*[1-9]\d{0,5}$/.test(text) ? Number(text) : null,
    'a whole number of days above 0, such as 30',
  );
}

export function modelId(text: string): string {
  const id = text.trim().toLowerCase();
  return valid(/^[\w.:@/[\]-]+$/.test(id) ? id : null, 'auto, or the id of a model, such as claude-opus-5-6');
}

/** An unset shell variable must not turn into the working folder, or into no option at all. */
export function nonEmpty(text: string): string {
  return valid(text.trim() === '' ? null : text, 'a value that is not empty');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(text)];
}

export function gateRules(text: string, earlier: string[] = []): string[] {
  const objection = whyNoGate(text);
  if (objection !== null) throw new InvalidArgumentError(objection);
  return [...earlier, text];
}

function valid<T>(value: T | null, expected: string): T {
  if (value === null || value === Infinity) throw new InvalidArgumentError(`Give ${expected}.`);
  return value;
}
