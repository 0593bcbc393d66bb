import { formatCount, messageOf } from '../../src/model/format';

export interface Comparison {
  subject: string;
  predicted: number;
  actual: number;
  /** The error that is allowed: a share of the actual count, or a number of tokens if that is more. */
  within: { share: number; tokens?: number };
}

/** A check that has no figure. */
export interface Fact {
  subject: string;
  isTrue: boolean;
}

/** Prints each comparison as it arrives, and returns how many failed. An error counts as one. */
export async function report(title: string, comparisons: AsyncIterable<Comparison | Fact>) {
  console.log(`\n${title}`);
  let failures = 0;
  try {
    for await (const comparison of comparisons) {
      const isFact = 'isTrue' in comparison;
      const isOk = isFact ? comparison.isTrue : holds(comparison);
      console.log(`  ${isOk ? 'ok  ' : 'FAIL'}  ${isFact ? comparison.subject : describe(comparison)}`);
      if (!isOk) failures++;
    }
  } catch (error) {
    console.log(`  FAIL  ${messageOf(error)}`);
    failures++;
  }
  return failures;
}

/** Nothing sent is a broken run, whatever was predicted. */
function holds({ predicted, actual, within }: Comparison) {
  return actual > 0 && Math.abs(predicted - actual) <= Math.max(actual * within.share, within.tokens ?? 0);
}

function describe({ subject, predicted, actual }: Comparison) {
  const error = `${((100 * (predicted - actual)) / actual).toFixed(2)}%`;
  const counts = `predicted ${formatCount(predicted).padStart(7)}  actual ${formatCount(actual).padStart(7)}`;
  return `${subject.padEnd(20)} ${counts} ${error.padStart(8)}`;
}
