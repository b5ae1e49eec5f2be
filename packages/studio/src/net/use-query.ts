import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../api/index.js";
import { request } from "./request.js";

export interface Query<Value> {
  readonly value?: Value | undefined;
  readonly failure?: Failure | undefined;
}

/**
 * Reads a path, and again whenever `version` changes or `refreshMs` says so. The last value stays until the next
 * comes, and beside a failure.
 */
export function useQuery<Value>(
  path: string,
  version: string | number,
  refreshMs: (value: Value | undefined) => number | undefined = () => undefined,
): Query<Value> {
  const [state, setState] = useState<Query<Value> & { path?: string }>({});
  useEffect(() => {
    const left = new AbortController();
    let timer: number | undefined;
    const read = async (): Promise<void> => {
      const { value, failure } = await request<Value>(path, { signal: left.signal });
      if (left.signal.aborted) return;
      setState((last) => ({ path, failure, value: value ?? (last.path === path ? last.value : undefined) }));
      const wait = refreshMs(value);
      if (wait !== undefined) timer = setTimeout(() => void read(), wait);
    };
    void read();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [path, version]);
  return state.path === path ? state : {};
}
