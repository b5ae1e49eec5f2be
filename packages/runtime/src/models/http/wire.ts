import { isObject, type Json } from "@agboss/core";
import type { Usage } from "../chat-model.js";

// Lenient readers for what a server sends, where any field may be missing, null or of another type.

export type Fields = Readonly<Record<string, Json>>;

export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export function fieldsOf(value: Json | undefined): Fields | undefined {
  return isObject(value) ? value : undefined;
}

export function listOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? (value as readonly Json[]) : [];
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** Gemini wraps an error body in an array. */
export function unwrapped(body: Json | undefined): Fields | undefined {
  return fieldsOf(body) ?? fieldsOf(listOf(body)[0]);
}

/** Those of the figures that are a count or an amount. */
export function usageFrom(figures: Partial<Record<keyof Usage, Json>>): Usage {
  return Object.fromEntries(Object.entries(figures).filter(([, figure]) => isFigure(figure)));
}

export function isFigure(value: Json | undefined): value is number {
  return typeof value === "number" && Number.isFinite(value) && value >= 0;
}
