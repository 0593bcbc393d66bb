// As `/context` shows it in Claude Code 2.1.358, with an API key.
import { settingAt } from '../../count/request-model';
import { firstNamed, type ModelRules } from '../kit/client';
import { isSet, variable } from './switches';

const LINES = new Map([
  ['opus', 'claude-opus-5-6'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['haiku', 'claude-haiku-5-5'],
  ['fable', 'claude-fable-5-2'],
]);
/** The line that each stands for, and its size. */
const OTHER_NAMES = new Map([
  ['default', ['opus', '[1m]']],
  ['best', ['opus']],
  ['opusplan', ['sonnet']],
]);

const OPUS_BEFORE_1M = /opus-4(?![-.][6-9])/;

const [SMALL, LARGE] = [200_000, 1_000_000];
const COMPACTS_AT = { usual: 400_000, least: 100_000 };

export const model: ModelRules = {
  chosen: (context) => firstNamed(variable(context, 'ANTHROPIC_MODEL'), settingAt(context, ['model'])),
  usual: 'default',

  expand(name, context) {
    const [, short = '', size = ''] = /^(\w+)(\[1m\])?$/.exec(name) ?? [];
    const [line = '', usualSize = ''] = OTHER_NAMES.get(short) ?? [short];
    const usual = LINES.get(line);
    if (!usual) return undefined;
    const id = variable(context, `ANTHROPIC_DEFAULT_${line.toUpperCase()}_MODEL`) || usual;
    return id + (size || (OPUS_BEFORE_1M.test(id) ? '' : usualSize));
  },

  /** The size at which it compacts the conversation, which is what it shows shares of. */
  window({ family, prices }, context, written) {
    const sizeIn = (name: string): number => Number.parseInt(variable(context, name), 10);
    const isSmall = family === 'older-claude' && !/\[1m\]$/i.test(written);
    const ofOtherMaker =
      family === 'claude' || family === 'older-claude' ? 0 : sizeIn('CLAUDE_CODE_MAX_CONTEXT_TOKENS');
    const whole =
      isSmall || isSet(context, 'CLAUDE_CODE_DISABLE_1M_CONTEXT')
        ? SMALL
        : ofOtherMaker > 0
          ? ofOtherMaker
          : LARGE;
    if (isSet(context, 'DISABLE_AUTO_COMPACT') || settingAt(context, ['autoCompactEnabled']) === false)
      return whole;

    const given =
      sizeIn('CLAUDE_CODE_AUTO_COMPACT_WINDOW') || Number(settingAt(context, ['autoCompactWindow']));
    // It lets a model that it does not know, and so has no price here, fill the whole window.
    const usual = family === 'claude' && prices ? COMPACTS_AT.usual : whole;
    return Math.min(whole, given > 0 ? Math.max(given, COMPACTS_AT.least) : usual);
  },
};
