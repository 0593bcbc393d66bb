import type { Engine } from '../core/engine';
import { formatShare } from '../model/format';
import { interruptible } from './interrupt';
import { output } from './output';

export async function readTranscripts(engine: Engine): Promise<void> {
  let shown = '';
  const show = (text: string): void => {
    if (text !== shown && process.stderr.isTTY && process.env.TERM !== 'dumb')
      output.stderr(`\r\x1b[K${(shown = text)}`);
  };
  await interruptible((signal) =>
    engine
      .readUsage(signal, ({ read, all }) =>
        show(`Reading transcripts… ${formatShare(Math.floor((read / (all || 1)) * 100) / 100)}`),
      )
      .finally(() => show('')),
  );
}
