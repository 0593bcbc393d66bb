import type { ClientId, Encoding } from '../../model/basis';
import { UsageLog } from '../usage/usage-log';
import type { RecordFolder } from './record-folder';

const TOPIC = 'usage';
const FORGOTTEN = 'forgotten';

/** Each client's daily counts. A record holds them whole, so of two programs that scan at once either may win. */
export class UsageLogs {
  private readonly held = new Map<string, { path: string; log: UsageLog }>();

  constructor(private readonly files: RecordFolder) {}

  /** For reports. The same object is returned while the store is unchanged. */
  async current(client: ClientId, encoding: Encoding): Promise<UsageLog> {
    const topic = topicOf(client, encoding);
    const path = (await this.files.list(topic)).at(-1)?.path ?? '';
    const held = this.held.get(topic);
    if (held?.path === path) return held.log;
    const log = await this.open(client, encoding);
    this.held.set(topic, { path, log });
    return log;
  }

  /** A copy for a scan to add to, which no report sees half done. */
  async open(client: ClientId, encoding: Encoding): Promise<UsageLog> {
    const stamps = await this.files.list(topicOf(client, encoding));
    return (await this.files.readNewest(stamps, (record) => UsageLog.parse(record))) ?? new UsageLog();
  }

  /** The log becomes the current one, even if the store cannot be written. */
  async save(client: ClientId, encoding: Encoding, log: UsageLog): Promise<void> {
    const topic = topicOf(client, encoding);
    const earlier = await this.files.list(topic);
    if (!log.isEmpty && (await this.files.append(topic, '', log.toRecord())))
      await this.files.discard(earlier);
    this.held.set(topic, { path: (await this.files.list(topic)).at(-1)?.path ?? '', log });
  }

  async forget(): Promise<void> {
    this.held.clear();
    const earlier = await this.files.list(FORGOTTEN);
    if (await this.files.append(FORGOTTEN, '', {})) await this.files.discard(earlier);
    await this.files.remove(TOPIC);
  }

  /** A scan that began before this must not bring back what it had opened. */
  async forgottenAt(): Promise<number> {
    return (await this.files.list(FORGOTTEN)).at(-1)?.at ?? 0;
  }
}

/** Results are counted when they are read, so each encoding has a log of its own. */
function topicOf(client: ClientId, encoding: Encoding): string {
  return `${TOPIC}/${client}-${encoding}`;
}
