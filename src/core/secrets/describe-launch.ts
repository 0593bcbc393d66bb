import { plainLine } from '../../model/format';
import type { LaunchSummary } from '../../model/report';
import type { Launch } from '../base/launch';
import { findArgumentKeys, findKeys, type Span } from './find-keys';
import { maskSpans, spansOf } from './mask';
import { isPath } from './recognize';
import type { Secrets } from './secrets';

type Description = Pick<LaunchSummary, 'target' | 'cwd' | 'envNames' | 'headerNames'>;

/** What would run or be contacted, fit to show and to store. */
export function describeLaunch(launch: Launch, secrets: Secrets): Description {
  if (launch.transport !== 'stdio') {
    const target = maskLaunchText((launch.shown ?? launch).url, secrets);
    return { target, cwd: null, envNames: [], headerNames: Object.keys(launch.headers).sort() };
  }
  const shown = launch.shown ?? launch;
  const keys = findArgumentKeys(shown.command, shown.args);
  const args = shown.args.map((arg, index) => maskLaunchText(arg, secrets, keys[index]));
  return {
    target: [maskLaunchText(shown.command, secrets), ...args].map(quote).join(' '),
    cwd: maskLaunchText(shown.cwd, secrets),
    envNames: Object.keys(launch.ownEnv).sort(),
    headerNames: [],
  };
}

/** For a command, URL or folder. A path stays readable even if a variable holds it too: it says what runs. */
export function maskLaunchText(text: string, secrets: Secrets, found: Span[] = findKeys(text)): string {
  const hidden = [...secrets.values.filter((value) => !isPath(value)), ...secrets.keys];
  return plainLine(maskSpans(text, [...spansOf(text, hidden), ...found]));
}

/** Shows where each argument ends. The line is for reading, and no shell runs it. */
function quote(word: string): string {
  return word === '' || /[\s"']/.test(word) ? `"${word.replaceAll('"', '\\"')}"` : word;
}
