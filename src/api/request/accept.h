/* Reads what a request's Accept headers say of one media type (RFC 9110, section 12.5.1). */
#ifndef API_ACCEPT_H
#define API_ACCEPT_H

#include "minesweeper/api.h"

/* How closely a media range names a type. */
typedef enum {
    MS_MATCH_NONE,
    MS_MATCH_ANY_TYPE,
    MS_MATCH_ANY_SUBTYPE,
    MS_MATCH_EXACT,
} ms_match;

typedef struct {
    double quality; /* From 0, which is not acceptable, to 1. */
    ms_match match;
} ms_acceptance;

/* The closest range that matches `type`, such as "text/plain", decides, wherever it stands. */
ms_acceptance ms_accept_rate(ms_pairs headers, const char *type);

#endif
