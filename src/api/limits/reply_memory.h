/* Memory that a reply holds until its reader has taken all of it. A slow reader can hold it for
 * long, so the large replies share one budget. */
#ifndef API_REPLY_MEMORY_H
#define API_REPLY_MEMORY_H

#include "api/call.h"

/* It starts as all zeros. */
typedef struct {
    ms_quota *quota;
    const ms_client *client;
    size_t bytes;
} ms_reply_memory;

/* Takes `bytes` from the budget, or returns false and takes nothing. */
bool ms_reply_memory_try(ms_api *api, const ms_client *client, size_t bytes,
                         ms_reply_memory *memory);

/* The same, but it answers server_busy where it fails. */
bool ms_reply_memory_reserve(ms_call *call, size_t bytes, ms_reply_memory *memory);
void ms_reply_memory_release(ms_reply_memory *memory);

#endif
