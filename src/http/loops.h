/* The network threads. Each runs a loop, in which it waits for its connections and has
 * libmicrohttpd serve them. http/daemons.h says why the library's own threads are not used.
 *
 * A connection stays with one thread, and no other calls the library for it. Another thread that
 * has a new connection, or wants one resumed, puts it in a queue of that thread and wakes it. */
#ifndef HTTP_LOOPS_H
#define HTTP_LOOPS_H

#include <stdatomic.h>
#include <sys/queue.h>

#include "http/daemons.h"

typedef struct ms_loops ms_loops;

/* A request to resume a connection. Each connection keeps its own, so that resuming needs no
 * allocation and cannot fail. */
typedef struct ms_resumption {
    struct MHD_Connection *handle;
    int fd;
    STAILQ_ENTRY(ms_resumption) link;
} ms_resumption;

typedef struct {
    unsigned threads;
    ms_daemon_starter *start_daemon;
    void *context;
    atomic_size_t *connection_count; /* Counts each from ms_loops_add until it is closed. */
} ms_loops_config;

/* The most files that the threads keep open, connections aside, in a process that may open
 * `file_limit` files. */
size_t ms_loops_files_needed(unsigned threads, size_t file_limit);

/* NULL for lack of memory, threads or file descriptors. */
ms_loops *ms_loops_start(const ms_loops_config *config);

/* Takes over a socket that has just been accepted. For lack of memory it is closed. */
void ms_loops_add(ms_loops *loops, int fd, const struct sockaddr_storage *peer,
                  socklen_t peer_size);

/* Any thread may call this, once for each time that the connection is suspended. */
void ms_loops_resume(ms_loops *loops, ms_resumption *resumption);

/* Closes every connection, and frees `loops`, which may be NULL. Each connection that was suspended
 * must have been resumed, and no other thread may still be in a call here. */
void ms_loops_stop(ms_loops *loops);

#endif
