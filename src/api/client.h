/* Who is asking: the peer, or the client that a trusted proxy speaks for. */
#ifndef API_CLIENT_H
#define API_CLIENT_H

#include "api/call.h"

typedef struct {
    ms_address address;
    bool rate_limited;
} ms_client;

ms_client ms_client_identify(const ms_call *call);

#endif
