export const EXIT_CODES = { passed: 0, failed: 1, unusable: 2, inconclusive: 3, interrupted: 130 } as const;
