/* Chooses the kind of journal that an address names, among those that this build includes. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "journal/kinds.h"

#ifdef MS_WITH_SQLITE
#define OPEN_SQLITE ms_sqlite_open
#else
#define OPEN_SQLITE NULL
#endif

#ifdef MS_WITH_REDIS
#define OPEN_REDIS ms_redis_open
#define OPEN_REDIS_TLS ms_redis_open_tls
#else
#define OPEN_REDIS NULL
#define OPEN_REDIS_TLS NULL
#endif

static const char REDIS_PACKAGES[] = "libhiredis-dev and libgnutls28-dev";

static const struct {
    const char *scheme;
    const char *name;
    const char *package;
    ms_journal *(*open)(const char *, const ms_journal_config *, char *, size_t);
} kinds[] = {
    {"sqlite:", "SQLite", "libsqlite3-dev", OPEN_SQLITE},
    {"redis://", "Redis", REDIS_PACKAGES, OPEN_REDIS},
    {"rediss://", "Redis", REDIS_PACKAGES, OPEN_REDIS_TLS},
    {"valkey://", "Redis", REDIS_PACKAGES, OPEN_REDIS},
    {"valkeys://", "Redis", REDIS_PACKAGES, OPEN_REDIS_TLS},
};

static bool has_scheme(const char *address, const char *scheme) {
    return strncasecmp(address, scheme, strlen(scheme)) == 0;
}

ms_journal *ms_journal_open(const char *address, const ms_journal_config *config, char *error,
                            size_t error_size) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (!has_scheme(address, kinds[i].scheme))
            continue;
        if (kinds[i].open)
            return kinds[i].open(address + strlen(kinds[i].scheme), config, error, error_size);
        (void)snprintf(error, error_size, "this build has no %s store: install %s and build again",
                       kinds[i].name, kinds[i].package);
        return NULL;
    }

    /* The address is not quoted, since a mistyped one may still hold a password. */
    (void)snprintf(
        error, error_size,
        "the store must be memory, sqlite:PATH or redis://[USER:PASSWORD@]HOST:PORT[/DB], "
        "with rediss:// for TLS");
    return NULL;
}
