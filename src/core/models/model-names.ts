// What a model's name tells, whether or not the table of models has it.
import type { Family } from '../../model/basis';

const LONGEST_ID = 64;

/** The id that a model has at its maker. Clients and clouds add a provider, a date or a size, and respell its version. */
export function plainModelId(written: string): string {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/^.*\/|^[a-z.]*anthropic\./g, '')
    .replace(/(?:\[\w+\])+$/, '')
    .replace(/(?:[-@](?:\d{8}|\d{4}-\d\d-\d\d))?(?:-v\d(?::\d)?)?$/, '');
  // The text comes from a config file or a variable, so nothing but a plain name is passed on to the views.
  if (!/^[\w.:-]+$/.test(name) || name.length > LONGEST_ID) return 'custom';
  const claude = name.replace(/^(?=(?:opus|sonnet|haiku|fable)(?:-\d|$))/, 'claude-');
  return claude.startsWith('claude-') ? claude.replaceAll('.', '-').replace(/-(?:0|latest)$/, '') : name;
}

/** 5.6 for `claude-opus-5-6` and `gpt-5.6-sol`, and 0 where there is no number. */
export function versionOf(id: string): number {
  const [, major = '0', minor = '0'] = /-(\d{1,2})(?:[.-](\d)\b)?(?!\d)/.exec(id) ?? [];
  return Number(`${major}.${minor}`);
}

export function familyOf(id: string): Family | null {
  const version = versionOf(id);
  const isBefore = (first: number): boolean => version > 0 && version < first;
  if (id.startsWith('claude-')) return isBefore(4.7) ? 'older-claude' : 'claude';
  if (/^(?:gpt-|o\d(?:-|$)|codex-)/.test(id)) return 'openai';
  // No rendering is known that does better for Gemini 2 than the encoding's own count.
  return id.startsWith('gemini-') && !isBefore(3) ? 'gemini' : null;
}

/** `Opus 5.6`, `GPT-6.3 Astra`, `Gemini 3.1 Pro` */
export function displayName(id: string): string {
  if (!/^(?:claude|gpt|gemini)-/.test(id)) return id;
  return id
    .replace(/^claude-(?=[a-z])|-(?:preview|customtools)/g, '')
    .replace(/(?<=\b\d)-(?=\d\b)/, '.')
    .replaceAll('-', ' ')
    .replace(/\b[a-z]/g, (letter) => letter.toUpperCase())
    .replace(/^Gpt (?=\d)/, 'GPT-')
    .replace(/^Gpt/, 'GPT');
}
