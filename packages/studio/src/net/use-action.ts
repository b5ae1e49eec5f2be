import { useRef, useState } from "preact/hooks";
import type { Failure } from "../api/index.js";
import { post } from "./request.js";

export interface Action {
  readonly isBusy: boolean;
  readonly failure: Failure | undefined;
  /** Gives nothing if the request is refused. */
  readonly send: <Value>(path: string, body: object) => Promise<Value | undefined>;
}

/** A request that changes something. A second press while it is under way is dropped. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "send">>({ isBusy: false, failure: undefined });
  const isUnderWay = useRef(false);
  async function send<Value>(path: string, body: object): Promise<Value | undefined> {
    if (isUnderWay.current) return undefined;
    isUnderWay.current = true;
    setState({ isBusy: true, failure: undefined });
    const { value, failure } = await post<Value>(path, body);
    isUnderWay.current = false;
    setState({ isBusy: false, failure });
    return value;
  }
  return { ...state, send };
}
