// Scores the estimates against a folder of recordings, and prints the table that docs/models.md holds.
import { counterFor, loadCounter } from '../../src/core/count/counter';
import { FAMILIES, measure, weighted, weightsOf } from '../../src/core/count/families';
import type { Family } from '../../src/model/basis';
import { formatCount } from '../../src/model/format';
import { sum } from '../../src/model/totals';
import { leastSquares } from './least-squares';
import { readRecordings, type Recording } from './recordings';

interface Group {
  name: string;
  family: Family | null;
  has: (recording: Recording, toolTokens: number) => boolean;
  /** For fitted weights: the recordings to fit them to when one is scored, or when none is. */
  fitTo?: (recordings: Recording[], scored?: Recording) => Recording[];
}

const isGeminiApi = ({ api, model, hasResultSchemas }: Recording) =>
  model.startsWith('gemini') && api === 'gemini' && !hasResultSchemas;

const GROUPS: Group[] = [
  {
    name: 'Claude Opus 5',
    family: 'claude',
    has: (_, tokens) => tokens >= 2_000,
    fitTo: (all, scored) => all.filter((own) => own !== scored && own.tokens >= 2_000),
  },
  {
    name: 'Claude Sonnet 4 to 4.6',
    family: 'older-claude',
    has: (_, tokens) => tokens >= 800,
    fitTo: (all, scored) => all.filter(({ repository }) => repository !== scored?.repository),
  },
  { name: 'OpenAI, larger lists', family: 'openai', has: (_, tokens) => tokens >= 300 },
  { name: 'OpenAI, small lists', family: 'openai', has: (_, tokens) => tokens < 300 },
  { name: 'Gemini 3', family: 'gemini', has: (own, tokens) => isGeminiApi(own) && tokens >= 40 },
  { name: 'Gemini 2', family: null, has: (own, tokens) => isGeminiApi(own) && tokens >= 40 },
];

/** Recordings that the weights miss by this many tokens, and by a tenth, hold something that was not recorded. */
const UNEXPLAINED = 60;
/** Below this size, an error is weighed in tokens and not as a share, as the provider's fixed text blurs it. */
const SMALL = 150;

async function main(folder: string) {
  const base = await loadCounter('o200k_base');
  const tokensOf = (text: string) => base.count(text).tokens;
  const recordings = readRecordings(folder);
  const lines = [
    '| Models | Lists | Tokens | Median error | Mean error | Range | Median error of the plain count |',
  ];
  lines.push('| --- | --: | --: | --: | --: | --: | --: |');

  for (const { name, family, has, fitTo } of GROUPS) {
    const counter = counterFor(base, family);
    const own = recordings.filter((recording) => recording.family === family);
    const toolTexts = ({ tools, json }: Recording) =>
      family ? tools.map((tool) => counter.rendering(tool).whole) : [json];
    const shipped = (text: string) => counter.count(text).tokens;
    const measures = (texts: string[]) =>
      texts
        .map((text) => measure(text, FAMILIES[family!], tokensOf))
        .reduce((all, one) => all.map((value, at) => value + one[at]));
    const isExplained = (recording: Recording) =>
      Math.abs(sum([...toolTexts(recording), ...recording.otherTexts], shipped) - recording.tokens) <
      Math.max(UNEXPLAINED, recording.tokens / 10);
    const fit = (some: Recording[]) =>
      leastSquares(
        some.filter(isExplained).map((recording) => {
          const scale = Math.max(recording.tokens, SMALL);
          const values = measures([...toolTexts(recording), ...recording.otherTexts]);
          return { values: values.map((value) => value / scale), target: recording.tokens / scale };
        }),
      );

    const trueTokens = (recording: Recording, count = shipped) =>
      recording.tokens - sum(recording.otherTexts, count);
    const scored = own.filter(
      (recording) => recording.tools.length > 0 && has(recording, trueTokens(recording)),
    );
    if (scored.length === 0) continue;
    const errors = scored.map((recording) => {
      const others = fitTo?.(own, recording) ?? [];
      // With too few others to fit to, the weights that ship are scored.
      const weights = others.length > weightsOf(FAMILIES[family ?? 'openai']).length ? fit(others) : null;
      const count = weights ? (text: string) => Math.round(weighted(measures([text]), weights)) : shipped;
      return sum(toolTexts(recording), count) / trueTokens(recording, count) - 1;
    });
    const plain = scored.map((recording) => tokensOf(recording.json) / trueTokens(recording) - 1);
    const sizes = scored.map((recording) => trueTokens(recording));
    const cells = [
      name,
      scored.length,
      `${formatCount(Math.min(...sizes))} to ${formatCount(Math.max(...sizes))}`,
      percent(median(errors.map(Math.abs))),
      percent(sum(errors, Math.abs) / errors.length),
      `${percent(Math.min(...errors), '+')} to ${percent(Math.max(...errors), '+')}`,
      percent(median(plain.map(Math.abs))),
    ];
    lines.push(`| ${cells.join(' | ')} |`);
    if (fitTo) {
      const fitted = fit(fitTo(own)).map((weight) => weight.toFixed(3));
      console.error(
        `${name}: fitted ${fitted.join(', ')}; shipped ${weightsOf(FAMILIES[family!]).join(', ')}`,
      );
    }
  }
  if (lines.length === 2)
    throw new Error(`${folder} has no .jsonl file with a recording that can be scored.`);
  console.log(lines.join('\n'));
}

function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

function percent(share: number, plus = '') {
  return `${share > 0 ? plus : ''}${(share * 100).toFixed(1)}%`;
}

const [folder] = process.argv.slice(2);
(folder
  ? main(folder)
  : Promise.reject(new Error('Name a folder of recordings: npm run accuracy -- FOLDER'))
).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
