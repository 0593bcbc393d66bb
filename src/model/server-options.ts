/** One of a server's own switches. It reaches views, so it holds no value of the user's but known group names. */
export interface ServerOption {
  /** Such as `namespace` or `slim`. */
  id: string;
  /** The flag, variable, header or query key that this entry has for it, or would get. */
  written: string;
  /** One plain sentence. */
  description: string;
  /** Null for a plain option, which is on or off. */
  groups: string[] | null;
  /**
   * The known groups in force, as written or by the server's default. For a plain option, [] when it is on and null
   * when it is off. Also null when the value is a variable.
   */
  chosen: string[] | null;
  isSet: boolean;
  /** The groups in force while it is not set. */
  defaults: string[];
}

export interface ServerOptions {
  product: string;
  /** The address of its documentation. */
  docs: string;
  /** `version` is null where the options were only read in the documentation. */
  checked: { date: string; version: string | null };
  options: ServerOption[];
}

/** By option id: its groups, [] to switch a plain option on, or null to take the option out. */
export type OptionChoices = Record<string, string[] | null>;

/** `with --namespace storage, sql and without --read-only` */
export function describeChoices({ options }: ServerOptions, choices: OptionChoices): string {
  const changes = options.flatMap(({ id, written }) => {
    const groups = choices[id];
    if (groups === undefined) return [];
    if (groups && written.endsWith('*'))
      return `with only ${groups.map((group) => written.replace('*', group)).join(', ')}`;
    return groups === null ? `without ${written}` : `with ${written} ${groups.join(', ')}`.trim();
  });
  return changes.join(' and ');
}
