// Builds and runs images with buildah, in a store of the test's own. It isolates by chroot alone,
// so it needs root but no container engine, and its containers share this machine's network.
import { join } from "node:path";
import { run } from "./support.js";

export function buildahIn(folder) {
  const store = ["--root", join(folder, "images"), "--runroot", join(folder, "running")];
  const command = ["buildah", ...store, "--storage-driver", "vfs"];
  const buildah = async (...args) =>
    (await run(command[0], [...command.slice(1), ...args], { maxBuffer: 1 << 26 })).stdout.trim();

  return {
    /**
     * Makes an image of Debian 12 from its packages, so that no registry of images is needed. As in
     * Debian's own images, dpkg does not flush each file.
     */
    async bootstrap(name) {
      const files = join(folder, "debian.tar");
      await run("mmdebstrap", [
        "--variant=minbase",
        "--dpkgopt=force-unsafe-io",
        "bookworm",
        files,
      ]);
      const container = await buildah("from", "scratch");
      await buildah("add", "--quiet", container, files, "/");
      await buildah("commit", "--quiet", "--rm", container, name);
    },

    /** Only Docker's format of an image has a health check. */
    build: (...args) =>
      buildah("build", "--isolation", "chroot", "--format", "docker", "--pull-never", ...args),

    config: async (image) =>
      JSON.parse(await buildah("inspect", "--type", "image", image)).Docker.config,

    /** A new container, as a function from options to the words that run a command in it. */
    async container(image) {
      const name = await buildah("from", "--pull-never", image);
      return (...options) => [...command, "run", "--isolation", "chroot", ...options, name, "--"];
    },
  };
}
