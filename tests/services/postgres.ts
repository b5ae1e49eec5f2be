import { randomUUID } from "node:crypto";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { startServer } from "./postgres-server.js";

/** Runs SQL on a connection of its own, and gives the rows. */
export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of an empty database on the shared server. It is dropped when the test ends. */
export async function freshDatabase(options = "") {
  const server = inject("postgresUrl");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(server, `CREATE DATABASE ${name} ${options}`);
  onTestFinished(async () => void (await query(server, `DROP DATABASE ${name} WITH (FORCE)`)));
  return new URL(name, server).href;
}

/** A server that only this test uses, and so may `stop` and `start`. It is removed when the test ends. */
export async function privateServer() {
  const server = await startServer();
  onTestFinished(server.remove);
  return server;
}
