const MOST_VARIANTS = 16;

/** Remembers a few results per object, for as long as that object lives. */
export class WeakCache<Value> {
  private readonly variantsByOwner = new WeakMap<object, Map<string, Value>>();

  get(owner: object, variant: string, compute: () => Value): Value {
    const variants = this.variantsByOwner.get(owner) ?? new Map<string, Value>();
    const cached = variants.get(variant);
    if (cached !== undefined) return cached;
    if (variants.size >= MOST_VARIANTS) variants.clear();
    const value = compute();
    this.variantsByOwner.set(owner, variants.set(variant, value));
    return value;
  }
}

/** Remembers each result for as long as its argument lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, { value: Value }>();
  return (key) => {
    const result = results.get(key) ?? { value: compute(key) };
    results.set(key, result);
    return result.value;
  };
}
