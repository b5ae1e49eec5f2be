import { statSync } from "node:fs";

/** The state of some files and folders at one time. A folder changes when it gains or loses an entry. */
export class Stamps {
  private readonly stamps: ReadonlyMap<string, string>;
  private checkedAt = performance.now();

  constructor(paths: Iterable<string>) {
    this.stamps = new Map([...paths].map((path) => [path, stampOf(path)]));
  }

  /**
   * A linter asks once for each file, which would make a run quadratic. So an answer stands for 10 ms per
   * hundred paths: long enough to bound the cost, and shorter than compiling that many files takes.
   */
  areCurrent(): boolean {
    if (performance.now() - this.checkedAt < Math.floor(this.stamps.size / 100) * 10) return true;
    if ([...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp)) return false;
    this.checkedAt = performance.now();
    return true;
  }
}

function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}` : "";
  } catch {
    return "";
  }
}
