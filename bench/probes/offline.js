// Loaded before every sample. A connection to anything but the scripted server ends the process, past any `catch`.
import dgram from "node:dgram";
import { writeSync } from "node:fs";
import net from "node:net";

function refuse(address) {
  writeSync(2, `The sample tried to reach ${address}, which the benchmark does not allow.\n`);
  process.exit(1);
}

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  // `net.connect` passes its arguments on as one array.
  const [first, second] = args.flat();
  const { host, port, path } = typeof first === "object" ? first : { port: first, host: second };
  const address = path || `${typeof host === "string" ? host : "localhost"}:${port}`;
  if (address !== process.env.BENCH_ALLOWED_ADDRESS) refuse(address);
  return connect.apply(this, args);
};
dgram.Socket.prototype.connect = dgram.Socket.prototype.send = () => refuse("an address over UDP");
