/* Carries one request from libmicrohttpd to the API, through any lanes, and its reply back. */
#include "http/exchange.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "http/download.h"
#include "http/upload.h"
#include "minesweeper/system.h"

typedef struct {
    ms_exchanges *shared;
    ms_request request;
    ms_upload upload;
    ms_download download;
    ms_job job;
    bool answered;
    size_t pair_count;
    ms_pair pairs[]; /* The query's, then the headers. */
} exchange;

static ms_connection *connection_of(struct MHD_Connection *handle) {
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *ms_exchange_on_request_line(void *context, const char *target,
                                  struct MHD_Connection *handle) {
    (void)context;
    ms_connection *connection = connection_of(handle);
    if (!connection)
        return NULL;
    ms_connection_enter(connection, MS_PHASE_RECEIVING);
    connection->path_had_escapes = target[strcspn(target, "%?")] == '%';

    /* Up to version 1.0.2, libmicrohttpd copies and splits only the first Cookie header, in the
     * memory that bounds all of the headers. Nothing here reads cookies, so an empty one is put
     * first. Later versions split them all, and have no option against it. */
    MHD_set_connection_value(handle, MHD_HEADER_KIND, "Cookie", "");
    return NULL;
}

static enum MHD_Result add_pair(void *context, enum MHD_ValueKind kind, const char *name,
                                const char *value) {
    (void)kind;
    exchange *self = context;
    self->pairs[self->pair_count++] = (ms_pair){name, value ? value : ""};
    return MHD_YES;
}

static ms_pairs collect(exchange *self, struct MHD_Connection *handle, enum MHD_ValueKind kind) {
    const size_t first = self->pair_count;
    MHD_get_connection_values(handle, kind, add_pair, self);
    return (ms_pairs){&self->pairs[first], self->pair_count - first};
}

static exchange *begin(ms_exchanges *shared, ms_connection *connection, const char *method,
                       const char *path) {
    struct MHD_Connection *handle = connection->handle;
    const int pairs =
        MHD_get_connection_values(handle, MHD_GET_ARGUMENT_KIND | MHD_HEADER_KIND, NULL, NULL);
    exchange *self = malloc(sizeof *self + (size_t)pairs * sizeof(ms_pair));
    if (!self)
        return NULL;

    const char *length = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Content-Length");
    *self = (exchange){
        .shared = shared,
        .request = {.method = method,
                    .path = path,
                    .path_had_escapes = connection->path_had_escapes,
                    .wake = ms_connection_wake,
                    .wake_context = connection},
        .upload = {.api = shared->api, .announced = length ? strtoull(length, NULL, 10) : 0},
        .download = {.connection = connection},
    };
    self->request.query = collect(self, handle, MHD_GET_ARGUMENT_KIND);
    self->request.headers = collect(self, handle, MHD_HEADER_KIND);
    self->request.client = ms_api_identify(shared->api, connection->peer, self->request.headers);
    self->upload.client = self->request.client;
    atomic_fetch_add(&shared->in_flight, 1);
    return self;
}

/* Whether to refuse a body without reading it, which closes the connection. That is done only if
 * the client waits for permission to send a body that is too large, or announces more than the
 * server would read and discard. */
static bool refuses_unread(const exchange *self, struct MHD_Connection *handle) {
    const uint64_t announced = self->upload.announced;
    return announced > MS_UPLOAD_MAX_DISCARDED ||
           (announced > MS_API_MAX_BODY &&
            MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Expect"));
}

static void ask_api(exchange *self) {
    self->answered = ms_api_handle(self->shared->api, &self->request, self->download.response);
    if (self->answered)
        ms_upload_release(&self->upload);
}

/* Once it is resumed, the exchange belongs to its connection's thread again. */
static void resume(void *context) {
    exchange *self = context;
    ms_connection_resume(self->download.connection);
}

/* A request that has to wait for its game stays suspended, and leaves the worker to others. */
static void run_job(void *context, bool cancelled) {
    exchange *self = context;
    if (cancelled)
        self->request.fault = MS_FAULT_QUEUE_FULL;
    ask_api(self);
    if (self->answered ||
        !ms_api_await_store(self->shared->api, self->download.response, resume, self))
        resume(self);
}

static void send_to_lane(exchange *self) {
    self->request.lane = ms_response_lane(self->download.response);
    self->job = (ms_job){.run = run_job, .context = self, .client = self->request.client.key};
    ms_connection_enter(self->download.connection, MS_PHASE_WORKING);
    MHD_suspend_connection(self->download.connection->handle);
    if (!ms_workers_submit(self->shared->lanes[self->request.lane], &self->job))
        run_job(self, true);
}

static enum MHD_Result answer(exchange *self) {
    if (!self->download.response) {
        self->download.response = ms_response_new();
        if (!self->download.response)
            return MHD_NO;
        self->request.body = self->upload.bytes;
        self->request.body_size = self->upload.size;
        self->request.fault = self->upload.fault;
        self->request.received_us = ms_system_steady_us();
        ask_api(self);
        /* The connection must not be suspended in this call. libmicrohttpd would resume it as one
         * that is still reading, and close it if the client has shut its sending side. Left without
         * a reply, libmicrohttpd stops reading and calls again at once. */
        if (!self->answered)
            return MHD_YES;
    }
    if (self->answered)
        return ms_download_send(&self->download, strcmp(self->request.method, "HEAD") == 0,
                                atomic_load(&self->shared->stopping));
    send_to_lane(self);
    return MHD_YES;
}

enum MHD_Result ms_exchange_handle(void *context, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *upload,
                                   size_t *upload_size, void **request_context) {
    (void)version;
    exchange *self = *request_context;
    if (!self) {
        ms_connection *connection = connection_of(handle);
        *request_context = self = connection ? begin(context, connection, method, path) : NULL;
        if (!self)
            return MHD_NO;
        if (!refuses_unread(self, handle))
            return MHD_YES;
        self->upload.fault = MS_FAULT_BODY_TOO_LARGE;
    }
    if (*upload_size == 0)
        return answer(self);

    const size_t size = *upload_size;
    *upload_size = 0;
    ms_connection_progress(self->download.connection, size);
    return ms_upload_add(&self->upload, upload, size) ? MHD_YES : MHD_NO;
}

void ms_exchange_on_completed(void *context, struct MHD_Connection *handle, void **request_context,
                              enum MHD_RequestTerminationCode reason) {
    (void)handle;
    (void)reason;
    ms_exchanges *shared = context;
    exchange *self = *request_context;
    if (!self)
        return;
    *request_context = NULL;
    ms_connection_enter(self->download.connection, MS_PHASE_IDLE);
    ms_response_free(self->download.response);
    ms_upload_release(&self->upload);
    free(self);
    atomic_fetch_sub(&shared->in_flight, 1);
}

size_t ms_exchange_unescape(void *context, struct MHD_Connection *handle, char *text) {
    (void)context;
    (void)handle;
    char *out = strchrnul(text, '%');
    for (const char *in = out; *in; in++) {
        *out++ = *in;
        if (*in != '%' || !isxdigit((unsigned char)in[1]) || !isxdigit((unsigned char)in[2]))
            continue;
        const int decoded = (int)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
        if (isalnum(decoded) || (decoded != 0 && strchr("-._~", decoded))) {
            out[-1] = (char)decoded;
            in += 2;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}
