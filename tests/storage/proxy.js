// Stands between a server and the test's own Redis, to play a network that fails.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Each of `links` is one connection. While `link.deaf` its replies are lost, and while `link.held`
 * is an array its commands collect there. `onCommand(link, text)` runs before each is passed on.
 */
export async function startProxy(stage, redis) {
  const proxy = { links: new Set(), onCommand: () => {} };
  const sockets = [];
  const listener = createServer((near) => {
    const far = connect(redis.port, "127.0.0.1");
    const link = { near, far, deaf: false, held: undefined, subscriber: false };
    proxy.links.add(link);
    sockets.push(near, far);
    near.on("data", (data) => {
      const text = data.toString("latin1");
      link.subscriber ||= text.includes("SUBSCRIBE");
      proxy.onCommand(link, text);
      if (link.held) link.held.push(data);
      else far.write(data);
    });
    far.on("data", (data) => link.deaf || near.write(data));
    near.on("close", () => {
      proxy.links.delete(link);
      if (!link.held) far.destroy();
    });
    far.on("close", () => near.destroy());
    for (const socket of [near, far]) socket.setNoDelay().on("error", () => {});
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  stage.defer(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  proxy.args = ["--store", `redis://127.0.0.1:${listener.address().port}`];
  return proxy;
}
