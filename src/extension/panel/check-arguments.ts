import * as z from 'zod/mini';
import { FIGURES } from '../../model/basis';
import type { PanelHost } from '../../model/panel-protocol';

const index = z.int().check(z.nonnegative());
const toolRefs = z.array(z.object({ server: z.string(), tool: z.string() }));
const texts = z.array(z.string());
const goal = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('cut'),
    ticks: z.object({ drop: toolRefs, restore: toolRefs }),
    keep: toolRefs,
    switchOn: texts,
    unused: z.boolean(),
    readOnly: texts,
    target: z.nullable(z.number()),
    figure: z.optional(z.enum(FIGURES)),
    confirmedGuards: z.array(z.object({ file: z.string(), rule: z.string() })),
  }),
  z.object({ kind: z.literal('undo') }),
  z.object({
    kind: z.literal('options'),
    server: z.string(),
    choices: z.record(z.string(), z.nullable(texts)),
  }),
]);

type TakesText<Args extends unknown[]> = [Args[number]] extends [never]
  ? true
  : Args[number] extends string | undefined
    ? string extends Args[number]
      ? true
      : false
    : false;

/** The calls that take more than any text. This stops compiling when the protocol gains one that is missing here. */
const SCHEMAS: {
  [
    Name in keyof PanelHost as TakesText<Parameters<PanelHost[Name]>> extends true ? never : Name
  ]: z.ZodMiniType<Parameters<PanelHost[Name]>>;
} = {
  planTrim: z.tuple([z.string(), goal]),
  openProblem: z.tuple([index]),
  setFigure: z.tuple([z.enum(FIGURES)]),
  showDiff: z.tuple([z.string(), index]),
  remember: z.tuple([z.string(), z.object({ keep: toolRefs, target: z.nullable(z.string()) })]),
  copyFinding: z.tuple([index]),
  noteTicks: z.tuple([z.boolean()]),
  openSource: z.tuple([z.string(), index]),
};

/** The page shows strangers' text, so nothing that it sends is taken on trust. Null when the arguments do not fit. */
export function checkArguments(name: string, args: unknown[]): unknown[] | null {
  const schema = new Map<string, z.ZodMiniType<unknown[]>>(Object.entries(SCHEMAS)).get(name);
  return (schema ?? texts).safeParse(args).data ?? null;
}
