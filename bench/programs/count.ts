// Counts a snapshot's tools with MCP Tare's counter or plain js-tiktoken. Building the encoder is not timed.
import { readFileSync } from 'node:fs';
import { getEncoding } from 'js-tiktoken';
import { loadCounter } from '../../src/core/count/counter';

const [side, file] = process.argv.slice(2);
const texts: string[] = JSON.parse(readFileSync(file, 'utf8')).tools.map(
  ({ name, description, inputSchema }) => JSON.stringify({ name, description, input_schema: inputSchema }),
);

async function counterOf(): Promise<(text: string) => number> {
  if (side === 'plain') {
    const encoder = getEncoding('o200k_base');
    return (text) => encoder.encode(text, [], []).length;
  }
  const counter = await loadCounter('o200k_base');
  return (text) => counter.count(text).tokens;
}

const count = await counterOf();
const start = performance.now();
const counts = texts.map(count);
console.log(JSON.stringify({ ms: performance.now() - start, counts }));
