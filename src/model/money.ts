import type { Basis } from './basis';

/** Dollars for one request, at the maker's list prices. */
export interface RequestPrice {
  cacheWrite: number;
  cacheRead: number;
}

/** Null when the model's prices are unknown. The conversation is not counted, so the lowest tier that fits applies. */
export function priceOf({ model }: Pick<Basis, 'model'>, tokens: number): RequestPrice | null {
  const prices = model?.prices?.findLast(({ above }) => above === 0 || tokens > above);
  if (!prices) return null;
  const dollars = (perMillion: number): number => Number(((tokens * perMillion) / 1_000_000).toPrecision(6));
  return { cacheWrite: dollars(prices.cacheWrite), cacheRead: dollars(prices.cacheRead) };
}

export function describePrice({ cacheWrite, cacheRead }: RequestPrice): string {
  return `At API prices, ${formatDollars(cacheWrite)} per cache write and ${formatDollars(cacheRead)} per cached request.`;
}

/** The conversation that follows the tools is written again too, and its size is unknown. */
export function describeRewrite({ cacheWrite, cacheRead }: RequestPrice): string {
  return `A change to what is sent rewrites the prompt cache, for at least ${formatDollars(cacheWrite - cacheRead)} more.`;
}

/** `$1.25`, `$0.35`, `$0.014`, `$0.00036` */
export function formatDollars(dollars: number): string {
  const decimals = dollars > 0 ? Math.max(2, 1 - Math.floor(Math.log10(dollars))) : 2;
  return `$${dollars.toFixed(decimals)}`;
}
