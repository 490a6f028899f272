// A thread that reads many streams as one client, so that reading them delays no timed request.
// It says when all are open, and answers any message with the bytes that they have had.
import { once } from "node:events";
import { connect } from "node:net";
import { parentPort, workerData } from "node:worker_threads";

const { port, path, count } = workerData;
const onread = { buffer: Buffer.alloc(1 << 16), callback: () => {} };
const sockets = [];
while (sockets.length < count) {
  const socket = connect({ port, host: "127.0.0.1", onread }).on("error", () => {});
  await once(socket, "connect");
  socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n`);
  sockets.push(socket);
}
parentPort.postMessage("open");
parentPort.on("message", () => {
  parentPort.postMessage(sockets.reduce((sum, { bytesRead }) => sum + bytesRead, 0));
});
