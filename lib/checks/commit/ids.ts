export const COMMIT_CHECKS = ["filler", "contradiction", "debug", "unmentioned", "secret"] as const;

export type CommitCheckId = typeof COMMIT_CHECKS[number];
