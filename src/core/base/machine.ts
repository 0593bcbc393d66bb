import { homedir } from 'node:os';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The system whose configs are read. It is an input, so that every system's paths can be tested on one. */
export interface Machine {
  platform: 'linux' | 'darwin' | 'win32';
  home: string;
  env: Environment;
}

export function currentMachine(): Machine {
  const platform = process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  return { platform, home: homedir(), env: { ...process.env } };
}
