#include "service.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "minesweeper/system.h"

static ms_rng generator;
static int64_t date_ms;

void __wrap_ms_system_random(void *out, size_t size);
void __wrap_ms_system_random(void *out, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)out)[i] = (uint8_t)ms_rng_next(&generator);
}

/* Each reading takes a millisecond. */
int64_t __wrap_ms_system_wall_ms(void);
int64_t __wrap_ms_system_wall_ms(void) {
    return date_ms++;
}

int64_t __wrap_ms_system_steady_us(void);
int64_t __wrap_ms_system_steady_us(void) {
    return 1;
}

int64_t __wrap_ms_system_thread_cpu_us(void);
int64_t __wrap_ms_system_thread_cpu_us(void) {
    return 0;
}

static bool start(service *self) {
    /* The limit is never reached, but with one the proxies' headers are read. */
    ms_api_config config = {
        .rate_limit = 1000000000,
        .trusted_proxy_count = 1,
        .cors_origins = {{"https://example.org"}, 1},
        .max_streams = 1,
    };
    ms_address_parse_network("::/127", &config.trusted_proxies[0]);
    const ms_store_config store_config = {self->journal, .ttl_ms = 86400000, .max_bytes = 8 << 20};

    char error[256] = "";
    self->store = ms_store_new(&store_config, error, sizeof error);
    assert(self->store || strstr(error, "memory"));
    self->api = self->store ? ms_api_new(self->store, &config) : NULL;
    if (!self->api)
        ms_store_free(self->store);
    return self->api != NULL;
}

bool service_open(service *self, const char *journal) {
    generator = ms_rng_from_seed(1);
    date_ms = INT64_C(1800000000000);
    *self = (service){.journal = journal};
    return start(self);
}

void service_close(service *self) {
    ms_api_free(self->api);
    ms_store_free(self->store);
}

service *service_lasting(void) {
    static service lasting;
    const bool opened = lasting.api || service_open(&lasting, NULL);
    assert(opened);
    return &lasting;
}

void service_restart(service *self) {
    service_close(self);
    const bool started = start(self);
    assert(started);
}

static void ignore_wake(void *context) {
    (void)context;
}

static void read_headers(service *self, const ms_response *response, reply *answer) {
    const ms_pairs headers = ms_response_headers(response);
    for (const ms_pair *field = headers.items; field < headers.items + headers.count; field++) {
        assert(!strpbrk(field->value, "\r\n"));
        if (strcmp(field->name, "Content-Type") == 0)
            (void)snprintf(answer->type, sizeof answer->type, "%s", field->value);
        if (strcmp(field->name, "Location") == 0 && answer->status == 201)
            (void)snprintf(self->id, sizeof self->id, "%s", strrchr(field->value, '/') + 1);
    }
}

/* The C library allocates the stream's memory, out of reach of the linker's wrappers. */
static void read_body(ms_response *response, reply *answer) {
    FILE *body = open_memstream(&answer->body, &answer->size);
    assert(body);
    ms_piece piece;
    do {
        piece = ms_response_next(response);
        assert(piece.size > 0 || piece.flow == MS_FLOW_END);
        (void)fwrite(piece.data, 1, piece.size, body);
    } while (piece.flow == MS_FLOW_MORE);
    (void)fclose(body);
}

ms_response *service_begin(service *self, ms_request *request) {
    request->client = ms_api_identify(self->api, in6addr_any, request->headers);
    request->wake = ignore_wake;
    request->received_us = ms_system_steady_us();

    ms_response *response = ms_response_new();
    while (response && !ms_api_handle(self->api, request, response)) {
        assert(ms_response_lane(response) >= request->lane);
        request->lane = ms_response_lane(response);
    }
    return response;
}

reply service_finish(service *self, ms_response *response) {
    reply answer = {.status = ms_response_status(response)};
    read_headers(self, response, &answer);
    read_body(response, &answer);
    ms_response_free(response);
    return answer;
}

reply service_send(service *self, ms_request request) {
    char path[256];
    const char *id = strstr(request.path, "ID");
    if (id) {
        (void)snprintf(path, sizeof path, "%.*s%s%s", (int)(id - request.path), request.path,
                       self->id, id + 2);
        request.path = path;
    }

    /* With no memory for a response, the transport can only close the connection. */
    ms_response *response = service_begin(self, &request);
    return response ? service_finish(self, response) : (reply){0};
}

void service_fill_in_id(const service *self, char *body, size_t size) {
    char *place = memmem(body, size, GAME_ID, MS_ID_LENGTH);
    if (place)
        memcpy(place, self->id, MS_ID_LENGTH);
}

json_t *reply_take_json(reply *answer) {
    json_t *json = json_loadb(answer->body, answer->size, JSON_REJECT_DUPLICATES, NULL);
    assert(json_is_object(json));
    free(answer->body);
    answer->body = NULL;
    return json;
}

json_t *service_expect(service *self, unsigned status, const char *method, const char *path,
                       const char *body) {
    reply answer =
        service_send(self, (ms_request){method, path, .body = body, .body_size = strlen(body)});
    if (answer.status != status)
        (void)fprintf(stderr, "%s %s did not get %u: %s\n", method, path, status, answer.body);
    assert(answer.status == status);
    return reply_take_json(&answer);
}

json_t *service_read_game(service *self) {
    reply answer = service_send(self, (ms_request){.method = "GET", .path = "/games/ID"});
    json_t *game = reply_take_json(&answer);
    json_object_del(game, "elapsed_ms");
    return game;
}

size_t service_count_games(service *self) {
    const ms_store_stats stats = ms_store_read_stats(self->store);
    size_t count = 0;
    for (size_t status = 0; status < MS_STATUS_COUNT; status++)
        count += stats.games[status];
    return count;
}
