/* A browser reads an origin in frame-ancestors as --embed-origin writes it, with either *. */
#include "api/site/policy.h"

#include <stdlib.h>
#include <string.h>

#define UP_TO_FRAMERS                                                                              \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors"

const char ms_policy_without_frames[] = UP_TO_FRAMERS " 'none'";

char *ms_policy_for_page(const ms_origins *framers) {
    char *policy =
        malloc(sizeof ms_policy_without_frames + framers->count * sizeof *framers->items);
    if (!policy)
        return NULL;
    char *end = stpcpy(policy, framers->count > 0 ? UP_TO_FRAMERS : ms_policy_without_frames);
    for (size_t i = 0; i < framers->count; i++)
        end = stpcpy(stpcpy(end, " "), framers->items[i]);
    return policy;
}
