import type { Machine } from '../base/machine';
import { Approvals } from './approvals';
import { History } from './history';
import { RecordFolder } from './record-folder';
import { Results } from './results';
import { SignIns } from './sign-ins';
import { storeFolder } from './store-folder';

/** What outlasts a run. The extension, the CLI and the MCP server share one folder of it. */
export interface Store {
  files: RecordFolder;
  approvals: Approvals;
  results: Results;
  signIns: SignIns;
  history: History;
}

export function openStore(machine: Machine, warn: (message: string) => void): Store {
  const files = new RecordFolder(storeFolder(machine), warn);
  return {
    files,
    approvals: new Approvals(files),
    results: new Results(files),
    signIns: new SignIns(files),
    history: new History(files),
  };
}
