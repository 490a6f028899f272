// A private certificate authority, and a Redis that has TLS with one of its certificates.
import { join } from "node:path";
import { output } from "../support/harness.js";
import { freePort } from "../support/stores.js";

const NEW_KEY = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"];
export const LOOPBACK = "subjectAltName=DNS:localhost,IP:127.0.0.1";

/** The paths of a new `cert` that signs itself, and of its `key`. */
export async function selfSigned(stage, ...extensions) {
  const folder = await stage.folder();
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  await output("openssl", [
    ...["req", "-x509", ...NEW_KEY, "-subj", "/CN=Test authority", "-keyout", key, "-out", cert],
    ...extensions.flatMap((extension) => ["-addext", extension]),
  ]);
  return { cert, key };
}

/** The same, for a certificate that `authority` signs. With 0 `days` it expires within a second. */
export async function issue(stage, authority, { extensions = [LOOPBACK], days = 2 } = {}) {
  const folder = await stage.folder();
  const [cert, key, request] = ["cert", "key", "request"].map((name) => join(folder, name));
  await output("openssl", [
    ...["req", "-new", ...NEW_KEY, "-subj", "/CN=Test Redis", "-keyout", key, "-out", request],
    ...extensions.flatMap((extension) => ["-addext", extension]),
  ]);
  await output("openssl", [
    ...["x509", "-req", "-in", request, "-copy_extensions", "copy", "-days", String(days)],
    ...["-CA", authority.cert, "-CAkey", authority.key, "-out", cert],
  ]);
  return { cert, key };
}

/** As `stage.redis`, with TLS on a second port, `tlsPort`. */
export async function tlsRedis(stage, { cert, key }, ...flags) {
  const tlsPort = await freePort();
  const redis = await stage.redis([
    ...["--tls-port", String(tlsPort), "--tls-cert-file", cert, "--tls-key-file", key],
    ...["--tls-auth-clients", "no", ...flags],
  ]);
  return { ...redis, tlsPort };
}
