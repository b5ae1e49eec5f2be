import { useEffect, useState } from "preact/hooks";

/** Where the page is: the part of its URL after `#`. */
export interface Address {
  readonly path: readonly string[];
  readonly query: URLSearchParams;
}

export function hrefOf(
  path: readonly string[],
  query: Readonly<Record<string, string | undefined>> = {},
): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#/${path.map(encodeURIComponent).join("/")}${given.length > 0 ? `?${new URLSearchParams(given).toString()}` : ""}`;
}

export function go(href: string, how: "assign" | "replace" = "assign"): void {
  location[how](href);
}

export function useAddress(): Address {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  const [path = "", query] = hash.slice(2).split("?");
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
