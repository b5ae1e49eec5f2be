import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect, constants, createSecureServer, type Http2Session } from "node:http2";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A new key, with a certificate for `temporal.test` that it has signed itself. */
function selfSigned() {
  const cwd = mkdtempSync(join(tmpdir(), "agboss-tls-"));
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out crt -days 2
    -subj /CN=temporal.test -addext subjectAltName=DNS:temporal.test -addext basicConstraints=critical,CA:FALSE`;
  execFileSync("openssl", args.split(/\s+/), { cwd, stdio: "pipe" });
  const pair = { key: readFileSync(join(cwd, "key")), crt: readFileSync(join(cwd, "crt")) };
  rmSync(cwd, { recursive: true });
  return pair;
}

/**
 * A loopback proxy in front of a test's Temporal server. It wants TLS, with a client certificate if `isMutual`, and
 * the API key `accepted`. It repeats any other key in its refusal, as a careless gateway might.
 */
export async function gateTo(address: string, accepted: string, isMutual = true) {
  const [own, clients] = [selfSigned(), selfSigned()];
  const upstream = connect(`http://${address}`).on("error", () => undefined);
  const server = createSecureServer({ key: own.key, cert: own.crt, ca: clients.crt, requestCert: isMutual });
  const sessions: Http2Session[] = [upstream];
  const tls = {
    serverNameOverride: "temporal.test",
    serverRootCACertificate: own.crt,
    clientCertPair: clients,
  };
  const gate = {
    address: "",
    tls,
    accepted,
    methods: new Set<string>(),
    cut: () => sessions.slice(1).forEach((one) => one.destroy()),
  };

  server.on("session", (session) => sessions.push(session));
  server.on("stream", (stream, headers) => {
    stream.on("error", () => undefined);
    if (headers.authorization !== `Bearer ${gate.accepted}`) {
      const refusal = { "grpc-status": "16", "grpc-message": `Unknown key ${headers.authorization}` };
      return stream.respond(
        { ":status": 200, "content-type": "application/grpc", ...refusal },
        { endStream: true },
      );
    }
    gate.methods.add(String(headers[":path"]?.split("/").at(-1)));
    const call = upstream.request({ ...headers, ":scheme": "http" }).on("error", () => stream.destroy());
    let trailers = {};
    call.on("trailers", (received) => (trailers = received));
    call.on("response", (response, flags) => {
      if (stream.destroyed) return;
      if (flags & constants.NGHTTP2_FLAG_END_STREAM) return stream.respond(response, { endStream: true });
      stream.respond(response, { waitForTrailers: true });
      call.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
    });
    stream.on("close", () => call.close(constants.NGHTTP2_CANCEL)).pipe(call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const session of sessions) session.destroy();
    server.close();
  });
  gate.address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return gate;
}
