import assert from 'node:assert/strict';
import { Lineage } from '../../../src/core/probe/processes/lineage';

const table = (...rows: [pid: number, parent: number, started: number][]) =>
  rows.map(([pid, parent, started]) => ({ pid, parent, started, group: null, isMarked: false }));

describe('tracing a tree in a process table like that of Windows', () => {
  it('finds every generation, in any order, and no stranger', () => {
    assert.deepEqual(
      new Lineage(1).living(table([3, 2, 30], [9, 8, 25], [2, 1, 20], [1, 0, 10]), 50),
      [1, 2, 3],
    );
  });

  it('finds the children of parents that have ended', () => {
    const lineage = new Lineage(1);
    lineage.living(table([1, 0, 10], [2, 1, 20]), 50);
    lineage.rootEnded(60);
    assert.deepEqual(lineage.living(table([3, 2, 55], [4, 1, 58]), 70), [3, 4]);
  });

  it("spares a process that was given a member's id, and its children", () => {
    const lineage = new Lineage(1);
    lineage.living(table([1, 0, 10], [2, 1, 20]), 50);
    lineage.rootEnded(60);
    assert.deepEqual(lineage.living(table([1, 8, 61], [5, 1, 62], [2, 8, 63], [6, 2, 64]), 70), []);
  });

  it("spares the children of the root's next holder, even when their start is known only roughly", () => {
    const lineage = new Lineage(1);
    lineage.rootEnded(60);
    assert.deepEqual(lineage.living(table([1, 8, 50], [5, 1, 50]), 70), []);
  });

  it("spares the child of an earlier holder of a member's id", () => {
    assert.deepEqual(new Lineage(1).living(table([1, 0, 10], [2, 1, 20], [7, 2, 15]), 50), [1, 2]);
  });
});
