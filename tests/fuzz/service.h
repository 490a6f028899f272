/* The whole service in one process, with no socket. The system's generator is replaced with a
 * seeded one, and its clocks with stand-ins, so that a run can be repeated. */
#ifndef TESTS_SERVICE_H
#define TESTS_SERVICE_H

#include <jansson.h>
#include <string.h>

#include "minesweeper/api.h"

typedef struct {
    const char *journal;
    ms_store *store;
    ms_api *api;
    char id[MS_ID_LENGTH + 1]; /* Of the last game created. It stands for "ID" in a path. */
} service;

typedef struct {
    unsigned status;
    char type[64];
    char *body; /* Of a stream, all that it has so far. */
    size_t size;
} reply;

/* `journal` is NULL for memory. False for lack of memory, and then nothing is left to close. */
bool service_open(service *self, const char *journal);
void service_close(service *self);

/* One that is never closed, for targets that leave nothing in it: opening costs more than a run. */
service *service_lasting(void);

/* Forgets what is in memory, so that games are loaded from the journal again. */
void service_restart(service *self);

/* Takes a request through its lanes. Of the allocations, only the service's own can be made to
 * fail. The caller frees the reply's body. */
reply service_send(service *self, ms_request request);

/* The two halves of that, for a reader that stalls in between. `request` must last until the
 * second, and its path is taken as it is. The first returns NULL for lack of memory. */
ms_response *service_begin(service *self, ms_request *request);
reply service_finish(service *self, ms_response *response);

/* A body names the last game created by this text, which is as long as an id. */
#define GAME_ID "GAME_ID-------------------------"
void service_fill_in_id(const service *self, char *body, size_t size);

/* Frees the reply's body, and returns it as JSON. */
json_t *reply_take_json(reply *answer);

/* Sends a request that must get `status`, and returns the JSON of its reply. */
json_t *service_expect(service *self, unsigned status, const char *method, const char *path,
                       const char *body);

/* The last game created, without its running clock; or the problem that says it has gone. */
json_t *service_read_game(service *self);

size_t service_count_games(service *self);

static inline json_int_t integer_in(const json_t *object, const char *name) {
    return json_integer_value(json_object_get(object, name));
}

static inline bool has_text(const json_t *object, const char *name, const char *text) {
    const char *value = json_string_value(json_object_get(object, name));
    return value && strcmp(value, text) == 0;
}

#endif
