import * as z from 'zod/mini';
import { FIGURES } from '../../model/basis';
import type { PanelHost } from '../../model/panel-protocol';

const index = z.int().check(z.nonnegative());
const toolRefs = z.array(z.object({ server: z.string(), tool: z.string() }));
const selection = z.object({ drop: toolRefs, restore: toolRefs });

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
  fit: z.tuple([z.string(), z.object({ target: z.number(), keep: toolRefs, from: selection })]),
  openProblem: z.tuple([index]),
  setFigure: z.tuple([z.enum(FIGURES)]),
  applyTrim: z.tuple([z.string(), selection]),
  noteTicks: z.tuple([z.boolean()]),
  openSource: z.tuple([z.string(), index]),
};

/** The page shows strangers' text, so nothing that it sends is taken on trust. Null when the arguments do not fit. */
export function checkArguments(name: string, args: unknown[]): unknown[] | null {
  const schema = new Map<string, z.ZodMiniType<unknown[]>>(Object.entries(SCHEMAS)).get(name);
  return (schema ?? z.array(z.string())).safeParse(args).data ?? null;
}
