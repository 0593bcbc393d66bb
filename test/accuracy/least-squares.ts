/** The weights that bring each row's weighted sum closest to its target, by the normal equations. */
export function leastSquares(rows: { values: number[]; target: number }[]) {
  const size = rows[0].values.length;
  const total = (of: (row: (typeof rows)[number]) => number) => rows.reduce((sum, row) => sum + of(row), 0);
  const equations = Array.from({ length: size }, (_, i) => [
    ...Array.from({ length: size }, (_, j) => total(({ values }) => values[i] * values[j])),
    total(({ values, target }) => values[i] * target),
  ]);
  for (const [i, pivot] of equations.entries()) {
    for (const other of equations.filter((own) => own !== pivot)) {
      const factor = other[i] / pivot[i];
      pivot.forEach((value, j) => (other[j] -= factor * value));
    }
  }
  return equations.map((equation, i) => equation[size] / equation[i]);
}
