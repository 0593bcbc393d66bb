import { InputError } from '../core/base/input-error';
import { explainText, explanationFacts } from '../core/explain';
import { explainFileError } from '../core/files/file-error';
import { readBytes } from '../core/files/read-bytes';
import { decodeText, MISREAD } from '../core/files/text-encoding';
import { jsonText } from '../core/formats/json-text';
import { factsOf, remarkIf } from '../core/formats/sections/outline';
import { printForTerminal } from '../core/formats/terminal';
import { TOKENIZER_CAVEAT } from '../model/describe-basis';
import { DEFAULT_SETTINGS } from '../model/settings';
import type { Flags } from './options';
import { output, styleOf, tell } from './output';

const MOST_BYTES = 32 * 2 ** 20;

export async function runExplain(file: string | undefined, flags: Flags): Promise<void> {
  const text = await readText(file === '-' || file === '/dev/stdin' ? undefined : file);
  const explanation = await explainText(text, flags.encoding ?? DEFAULT_SETTINGS.encoding);
  const blocks = [...factsOf(explanationFacts(explanation)), ...remarkIf(true, TOKENIZER_CAVEAT)];
  output.stdout(
    flags.json
      ? `${jsonText({ version: 1, ...explanation }, 2)}\n`
      : printForTerminal([{ blocks }], styleOf(process.stdout)),
  );
}

async function readText(file: string | undefined): Promise<string> {
  try {
    const bytes = await (file === undefined ? readInput() : readBytes(file, MOST_BYTES, true));
    const { text, misreadAt } = decodeText(bytes);
    if (text.includes('\0')) throw new InputError('It is not text, or it is not saved as UTF-8.');
    if (misreadAt >= 0) tell(`${file ?? 'Standard input'}: ${MISREAD}`);
    return text;
  } catch (error) {
    throw new InputError(`Cannot read ${file ?? 'standard input'}. ${explainFileError(error)}`);
  }
}

async function readInput(): Promise<Buffer> {
  if (process.stdin.isTTY) tell('Type or paste the text, then press Ctrl-D on a new line.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_BYTES)
      throw new InputError(`It is larger than the limit of ${MOST_BYTES / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
