/* Sets up GnuTLS for the connections to one Redis, whose certificate is always checked. */
#ifndef JOURNAL_REDIS_TLS_H
#define JOURNAL_REDIS_TLS_H

#include <gnutls/gnutls.h>

/* The authorities that are trusted, and the name that the certificate must have. Many threads may
 * use it at once. */
typedef struct ms_tls ms_tls;

/* `host` is a name or an IP address. With a `ca_file`, its authorities are trusted in place of the
 * system's. Returns NULL, or the cause of failure. The caller frees `*tls` in both cases. */
const char *ms_tls_new(const char *host, const char *ca_file, ms_tls **tls);

/* Takes NULL too. */
void ms_tls_free(ms_tls *tls);

/* Makes a session on a connected socket that does not block, ready for gnutls_handshake. Returns
 * NULL for lack of memory. `tls` must outlast the session. */
gnutls_session_t ms_tls_begin(ms_tls *tls, int socket);

/* Says why a session failed with GnuTLS's `code`. */
const char *ms_tls_explain(gnutls_session_t session, int code);

#endif
