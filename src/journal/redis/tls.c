/* Loads the trusted authorities, starts TLS sessions, and puts their failures into words. */
#include "journal/redis/tls.h"

#include <arpa/inet.h>
#include <gnutls/x509.h>
#include <netdb.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CHECK_COUNT = 2
};

struct ms_tls {
    gnutls_certificate_credentials_t authorities;
    char name[NI_MAXHOST];
    bool is_ip_address;
    gnutls_typed_vdata_st checks[CHECK_COUNT];
};

/* A certificate's names have neither the zone of an IPv6 address nor a final dot. */
static void set_name(ms_tls *tls, const char *host) {
    size_t length = strcspn(host, "%");
    if (length > 1 && host[length - 1] == '.')
        length--;
    (void)snprintf(tls->name, sizeof tls->name, "%.*s", (int)length, host);
    struct in_addr ignored;
    tls->is_ip_address = strchr(tls->name, ':') || inet_pton(AF_INET, tls->name, &ignored) == 1;
}

static const char *load_authorities(ms_tls *tls, const char *ca_file) {
    if (!ca_file)
        return gnutls_certificate_set_x509_system_trust(tls->authorities) > 0
                   ? NULL
                   : "this system trusts no authority; install ca-certificates, or use --redis-ca";
    if (access(ca_file, R_OK) != 0)
        return "the file that --redis-ca names is missing, or this user may not read it";
    if (gnutls_certificate_set_x509_trust_file(tls->authorities, ca_file, GNUTLS_X509_FMT_PEM) >
            0 ||
        gnutls_certificate_set_x509_trust_file(tls->authorities, ca_file, GNUTLS_X509_FMT_DER) > 0)
        return NULL;
    return "the file that --redis-ca names holds no certificate";
}

const char *ms_tls_new(const char *host, const char *ca_file, ms_tls **tls) {
    ms_tls *made = *tls = calloc(1, sizeof *made);
    if (!made || gnutls_certificate_allocate_credentials(&made->authorities) != GNUTLS_E_SUCCESS)
        return "this server is out of memory";
    set_name(made, host);
    /* Despite its name, the first check takes an IP address too. */
    made->checks[0] =
        (gnutls_typed_vdata_st){GNUTLS_DT_DNS_HOSTNAME, (unsigned char *)made->name, 0};
    static unsigned char for_servers[] = GNUTLS_KP_TLS_WWW_SERVER;
    made->checks[1] = (gnutls_typed_vdata_st){GNUTLS_DT_KEY_PURPOSE_OID, for_servers, 0};
    return load_authorities(made, ca_file);
}

void ms_tls_free(ms_tls *tls) {
    if (tls && tls->authorities)
        gnutls_certificate_free_credentials(tls->authorities);
    free(tls);
}

gnutls_session_t ms_tls_begin(ms_tls *tls, int socket) {
    gnutls_session_t session = NULL;
    if (gnutls_init(&session, GNUTLS_CLIENT | GNUTLS_NONBLOCK | GNUTLS_NO_SIGNAL) !=
        GNUTLS_E_SUCCESS)
        return NULL;
    int code = gnutls_set_default_priority_append(session, "-VERS-TLS1.0:-VERS-TLS1.1", NULL, 0);
    if (code == GNUTLS_E_SUCCESS)
        code = gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, tls->authorities);
    /* A hosted Redis may be found by this name (SNI), which cannot be an address. */
    if (code == GNUTLS_E_SUCCESS && !tls->is_ip_address)
        code = gnutls_server_name_set(session, GNUTLS_NAME_DNS, tls->name, strlen(tls->name));
    if (code != GNUTLS_E_SUCCESS) {
        gnutls_deinit(session);
        return NULL;
    }
    gnutls_session_set_verify_cert2(session, tls->checks, CHECK_COUNT, 0);
    gnutls_transport_set_int(session, socket);
    return session;
}

static const char *explain_certificate(unsigned status) {
    if (status & GNUTLS_CERT_SIGNER_NOT_FOUND)
        return "its certificate is not from a trusted authority; name a private one with "
               "--redis-ca";
    if (status & GNUTLS_CERT_EXPIRED)
        return "its certificate has expired";
    if (status & GNUTLS_CERT_NOT_ACTIVATED)
        return "its certificate is not valid yet; check this machine's clock";
    if (status & GNUTLS_CERT_UNEXPECTED_OWNER)
        return "its certificate is for another name than the host in the address";
    if (status & GNUTLS_CERT_PURPOSE_MISMATCH)
        return "its certificate is not meant for a server";
    return "its certificate has a signature that is wrong, too weak or not an authority's";
}

const char *ms_tls_explain(gnutls_session_t session, int code) {
    switch (code) {
    case GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR:
        return explain_certificate(gnutls_session_get_verify_cert_status(session));
    case GNUTLS_E_UNEXPECTED_PACKET:
    case GNUTLS_E_UNEXPECTED_PACKET_LENGTH:
    case GNUTLS_E_UNSUPPORTED_VERSION_PACKET:
    case GNUTLS_E_RECORD_OVERFLOW:
        return "what answers there does not speak TLS 1.2 or later";
    case GNUTLS_E_PREMATURE_TERMINATION:
    case GNUTLS_E_PULL_ERROR:
    case GNUTLS_E_PUSH_ERROR:
        return "it closed the connection";
    case GNUTLS_E_FATAL_ALERT_RECEIVED:
        return gnutls_alert_get(session) == GNUTLS_A_PROTOCOL_VERSION
                   ? "what answers there does not speak TLS 1.2 or later"
                   : "it refused the TLS session";
    default:
        return gnutls_strerror(code);
    }
}
