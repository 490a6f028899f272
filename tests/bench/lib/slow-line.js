// A TCP proxy on loopback that stands for a slow line. All its connections share the line's rate.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const SEGMENT_BYTES = 1460;
const HEADER_BYTES = 40;

/** One direction of the line. `carry` gives the time at which a segment comes out of it. */
function direction(bitsPerSecond, delayMs) {
  let freeAt = 0;
  const way = {
    bytes: 0,
    carry(size, notBefore) {
      const sendingMs = ((size + HEADER_BYTES) * 8 * 1000) / bitsPerSecond;
      freeAt = Math.max(freeAt, performance.now()) + sendingMs;
      way.bytes += size;
      return Math.max(freeAt, notBefore + sendingMs) + delayMs;
    },
  };
  return way;
}

function relay(from, to, way, openAt) {
  let queue = Promise.resolve();
  function send(size, deliver) {
    const due = way.carry(size, openAt);
    queue = queue.then(() => sleep(Math.max(0, due - performance.now()))).then(deliver);
  }
  from.on("data", (data) => {
    for (let start = 0; start < data.length; start += SEGMENT_BYTES) {
      const segment = data.subarray(start, start + SEGMENT_BYTES);
      send(segment.length, () => to.write(segment));
    }
  });
  from.on("close", () => send(0, () => to.end()));
  from.on("error", () => to.destroy());
}

/** A new connection carries nothing for one round trip, as in TCP's handshake. */
export async function startSlowLine(port, { bitsPerSecond, roundTripMs }) {
  const [up, down] = [0, 1].map(() => direction(bitsPerSecond, roundTripMs / 2));
  const sockets = new Set();
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    sockets.add(client).add(server);
    const openAt = performance.now() + roundTripMs;
    relay(client, server, up, openAt);
    relay(server, client, down, openAt);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function hangUp() {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    bytesDown: () => down.bytes,
    hangUp,
    close() {
      proxy.close();
      hangUp();
    },
  };
}
