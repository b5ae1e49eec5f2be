import type { ChatInit, UIMessage } from "ai";
import { Hono } from "hono";

export const hono = new Hono();
export declare const text: string;

/** Stands for the hook of `@ai-sdk/react`, which this repository does not install. */
export declare function useChat(options: ChatInit<UIMessage> & { resume?: boolean }): unknown;
