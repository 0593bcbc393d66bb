import { styleText } from 'node:util';
import type { Tone } from './sections/outline';

const STYLES = {
  good: 'green',
  caution: 'yellow',
  bad: 'red',
  muted: 'dim',
  strong: 'bold',
  heading: 'underline',
  bar: 'cyan',
} as const satisfies Record<Tone | 'strong' | 'heading' | 'bar', string>;

export type Paint = (style: keyof typeof STYLES | undefined, text: string) => string;

/** The caller decides on colour, as only it knows which stream the text is for. */
export function painter(color: boolean): Paint {
  return (style, text) =>
    color && style && text ? styleText(STYLES[style], text, { validateStream: false }) : text;
}
