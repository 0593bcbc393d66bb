import { isObject, type Json, type JsonObject, valueAt } from '../../../model/json';
import { objectsAt, timeAt } from '../../usage/records';
import { Turn } from './chat-turn';

const [WHOLE, SET, PUSH, DELETE] = [0, 1, 2, 3];
const NEWEST_VERSION = 3;
/** A higher index is damage, and would make the list slow. */
const MOST_TURNS = 100_000;

/**
 * Replays the log of changes in which the editor saves a chat. A path is only compared, and never followed, so
 * `__proto__` in one reaches nothing. What the log deletes is kept, since it did happen.
 */
export class ChatLog {
  createdAt = NaN;
  hasBase = false;
  isUnknown = false;
  /** With holes where a damaged line held a turn. */
  private current: (Turn | undefined)[] = [];
  private readonly removed: Turn[] = [];

  get turns(): Turn[] {
    return [...this.removed, ...this.current.filter((turn) => turn !== undefined)];
  }

  takeWhole(chat: Json | undefined): void {
    this.hasBase = true;
    this.isUnknown ||=
      !Array.isArray(valueAt(chat, ['requests'])) || Number(valueAt(chat, ['version'])) > NEWEST_VERSION;
    this.createdAt = timeAt(chat, 'creationDate');
    this.replaceTurns(0, valueAt(chat, ['requests']));
  }

  takeEntry({ kind, k: path, v: value, i: start }: JsonObject): void {
    if (kind === WHOLE) this.takeWhole(value);
    else if (!Array.isArray(path)) this.isUnknown = true;
    else if (kind === SET) this.change(path, value, 0);
    else if (kind === PUSH) this.change(path, value, start ?? this.current.length);
    else if (kind !== DELETE) this.isUnknown = true;
  }

  /** `start` is where new turns go, for a change to their list. */
  private change(path: Json[], value: Json | undefined, start: Json): void {
    const [top, index, field] = path;
    if (top !== 'requests') return;
    if (path.length === 1) this.replaceTurns(start, value);
    else if (!isIndex(index)) return;
    else if (path.length === 2 && isObject(value)) this.current[index] = new Turn(value);
    else if (path.length === 3) (this.current[index] ??= new Turn()).take(field, value);
  }

  private replaceTurns(start: Json, turns: Json | undefined): void {
    if (!isIndex(start)) return;
    for (const turn of this.current.slice(start)) if (turn) this.removed.push(turn);
    this.current.length = start;
    this.current = this.current.concat(objectsAt(turns).map((fields) => new Turn(fields)));
  }
}

function isIndex(value: Json | undefined): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < MOST_TURNS;
}
