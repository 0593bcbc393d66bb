export const EXIT = {
  fine: 0,
  overLimit: 1,
  usage: 2,
  unmeasured: 3,
} as const;
