/** Rejects if `work` has not settled in time. The work itself goes on, and may yet succeed. */
export function inTime<Result>(what: string, seconds: number, work: Promise<Result>) {
  return new Promise<Result>((resolve, reject) => {
    const late = () => reject(new Error(`${what} did not answer within ${seconds} s.`));
    const timer = setTimeout(late, seconds * 1000);
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
