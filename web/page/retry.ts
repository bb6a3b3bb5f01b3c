/** A lost network breaks many things at once, so any Retry, or its return, mends them all. */

const waiting = new Set<() => void>();

export function whenRetried(tryAgain: () => void): void {
  waiting.add(tryAgain);
}

export function retryAll(): void {
  const due = [...waiting];
  waiting.clear();
  for (const tryAgain of due) tryAgain();
}

addEventListener("online", retryAll);
