// Bare connections to a test's server, for clients that an HTTP library will not imitate.
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect } from "node:net";
import { until } from "./harness.js";

/** Connects and sends `text`. What comes back gathers in `received`, unless `paused`. */
export async function openSocket(server, text = "", { paused = false, localAddress } = {}) {
  const socket = connect({ port: server.port, host: "127.0.0.1", localAddress });
  await once(socket, "connect");
  socket.received = "";
  // The server may reset a connection that it drops, which shows as `closed`.
  socket.on("error", () => {});
  if (paused) socket.pause();
  socket.on("data", (data) => {
    socket.received += data.toString("latin1");
  });
  socket.write(text);
  return socket;
}

export const requestHead = (method, path, ...headers) =>
  [`${method} ${path} HTTP/1.1`, "Host: localhost", ...headers, "", ""].join("\r\n");

export const receives = (socket, pattern) =>
  until(`${pattern} comes`, () => pattern.test(socket.received));

export const openDescriptors = (server) => readdirSync(`/proc/${server.pid}/fd`).length;
