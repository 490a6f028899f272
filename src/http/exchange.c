#include "http/exchange.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "http/reply.h"
#include "http/upload.h"
#include "minesweeper/system.h"

typedef struct {
    ms_exchanges *shared;
    ms_request request;
    ms_upload upload;
    ms_reply reply;
    ms_job job;
    bool answered;
    size_t field_count;
    ms_field fields[]; /* The query's, then the headers. */
} exchange;

static ms_connection *connection_of(struct MHD_Connection *handle) {
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

void *ms_exchange_on_request_line(void *context, const char *target,
                                  struct MHD_Connection *handle) {
    (void)context;
    (void)target;
    ms_connection *connection = connection_of(handle);
    if (connection)
        ms_connection_enter(connection, MS_PHASE_RECEIVING);
    return NULL;
}

static enum MHD_Result add_field(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    exchange *self = context;
    self->fields[self->field_count++] = (ms_field){name, value ? value : ""};
    return MHD_YES;
}

static ms_fields collect(exchange *self, struct MHD_Connection *handle, enum MHD_ValueKind kind) {
    const size_t first = self->field_count;
    MHD_get_connection_values(handle, kind, add_field, self);
    return (ms_fields){&self->fields[first], self->field_count - first};
}

static exchange *begin(ms_exchanges *shared, ms_connection *connection, const char *method,
                       const char *path) {
    struct MHD_Connection *handle = connection->handle;
    const int fields =
        MHD_get_connection_values(handle, MHD_GET_ARGUMENT_KIND | MHD_HEADER_KIND, NULL, NULL);
    exchange *self = malloc(sizeof *self + (size_t)fields * sizeof(ms_field));
    if (!self)
        return NULL;

    const char *length = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Content-Length");
    *self = (exchange){
        .shared = shared,
        .request = {.method = method,
                    .path = path,
                    .peer = connection->peer,
                    .wake = ms_connection_wake,
                    .wake_context = connection},
        .upload = {.api = shared->api, .announced = length ? strtoull(length, NULL, 10) : 0},
        .reply = {.connection = connection},
    };
    self->request.query = collect(self, handle, MHD_GET_ARGUMENT_KIND);
    self->request.headers = collect(self, handle, MHD_HEADER_KIND);
    self->upload.client = ms_api_identify(shared->api, &self->request);
    atomic_fetch_add(&shared->in_flight, 1);
    return self;
}

/* An answer before the body closes the connection. That is for a client which has asked first, or
 * which announces more than would be read anyway. */
static bool refuses_unread(const exchange *self, struct MHD_Connection *handle) {
    const uint64_t announced = self->upload.announced;
    return announced > MS_UPLOAD_MAX_DISCARDED ||
           (announced > MS_API_MAX_BODY &&
            MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Expect"));
}

static void ask_api(exchange *self) {
    self->answered = ms_api_handle(self->shared->api, &self->request, self->reply.response);
    if (self->answered)
        ms_upload_release(&self->upload);
}

/* Once it is resumed, the exchange belongs to its connection's thread again. */
static void run_job(void *context, bool cancelled) {
    exchange *self = context;
    if (cancelled)
        self->request.fault = MS_FAULT_QUEUE_FULL;
    ask_api(self);
    MHD_resume_connection(self->reply.connection->handle);
}

static void send_to_lane(exchange *self) {
    self->request.lane = ms_response_lane(self->reply.response);
    self->job = (ms_job){.run = run_job, .context = self, .client = self->upload.client.key};
    ms_connection_enter(self->reply.connection, MS_PHASE_WORKING);
    MHD_suspend_connection(self->reply.connection->handle);
    if (!ms_workers_submit(self->shared->lanes[self->request.lane], &self->job))
        run_job(self, true);
}

static enum MHD_Result answer(exchange *self) {
    if (!self->reply.response) {
        self->reply.response = ms_response_new(self->shared->api);
        if (!self->reply.response)
            return MHD_NO;
        self->request.body = self->upload.bytes;
        self->request.body_size = self->upload.size;
        self->request.fault = self->upload.fault;
        self->request.received_us = ms_system_steady_us();
        ask_api(self);
    }
    if (self->answered)
        return ms_reply_send(&self->reply, strcmp(self->request.method, "HEAD") == 0,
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
    ms_connection_progress(self->reply.connection, size);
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
    ms_connection_enter(self->reply.connection, MS_PHASE_IDLE);
    ms_response_free(self->reply.response);
    ms_upload_release(&self->upload);
    free(self);
    atomic_fetch_sub(&shared->in_flight, 1);
}

size_t ms_exchange_unescape(void *context, struct MHD_Connection *handle, char *text) {
    (void)context;
    (void)handle;
    char *out = text;
    for (const char *in = text; *in; in++) {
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
