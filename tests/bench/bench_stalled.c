/* Reads a 1000x1000 game in process, where no socket's buffer can take the whole reply at once. For
 * each format it prints the mean CPU of a fresh read, and that of a read which stalls after its
 * first piece while a click opens every cell. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minesweeper/api.h"
#include "minesweeper/system.h"

enum {
    ROUNDS = 25
};

static ms_api *api;

static ms_response *begin(ms_request *request) {
    request->lane = MS_LANE_SOLVER;
    request->body_size = request->body ? strlen(request->body) : 0;
    ms_response *response = ms_response_new();
    if (!response || !ms_api_handle(api, request, response) || ms_response_status(response) >= 300)
        abort();
    return response;
}

/* `click` comes after the first piece, or is NULL. Its own time is left out. */
static int64_t cpu_us_of_read(ms_request *request, ms_request *click) {
    int64_t cpu_us = -ms_system_thread_cpu_us();
    ms_response *response = begin(request);
    ms_response_next(response);
    cpu_us += ms_system_thread_cpu_us();
    if (click)
        ms_response_free(begin(click));
    cpu_us -= ms_system_thread_cpu_us();
    while (ms_response_next(response).flow == MS_FLOW_MORE)
        continue;
    ms_response_free(response);
    return cpu_us + ms_system_thread_cpu_us();
}

static void add_round(ms_store *store, const char *format, int64_t *fresh_us, int64_t *stalled_us) {
    ms_stored_game *entry = NULL;
    ms_game *game = ms_game_new(&(ms_settings){.grid = {1000, 1000}}, NULL, ms_system_wall_ms());
    if (!game || ms_store_create_game(store, game, NULL, NULL, &entry) != MS_OK)
        abort();
    char id[MS_ID_LENGTH + 1];
    ms_id_format(ms_stored_game_id(entry), id);
    ms_store_release_game(store, entry);
    char path[64];
    char click_path[64];
    (void)snprintf(path, sizeof path, "/games/%s", id);
    (void)snprintf(click_path, sizeof click_path, "/games/%s/reveal", id);

    ms_request read = {"GET", path, .query = {&(ms_pair){"format", format}, 1}};
    ms_request click = {"POST", click_path, .body = "{\"x\": 0, \"y\": 0}"};
    *fresh_us += cpu_us_of_read(&read, NULL);
    *stalled_us += cpu_us_of_read(&read, &click);
    ms_response_free(begin(&(ms_request){.method = "DELETE", .path = path}));
}

static void measure(ms_store *store, const char *format) {
    int64_t fresh_us = 0;
    int64_t stalled_us = 0;
    for (int round = 0; round < ROUNDS; round++)
        add_round(store, format, &fresh_us, &stalled_us);
    printf("%s_fresh %f ms\n", format, (double)fresh_us / (1000 * ROUNDS));
    printf("%s_stalled %f ms\n", format, (double)stalled_us / (1000 * ROUNDS));
}

int main(void) {
    char error[100];
    ms_store *store = ms_store_new(&(ms_store_config){.ttl_ms = 3600000, .max_bytes = 64 << 20},
                                   error, sizeof error);
    api = store ? ms_api_new(store, &(ms_api_config){0}) : NULL;
    if (!api)
        abort();
    measure(store, "json");
    measure(store, "text");
    ms_api_free(api);
    ms_store_free(store);
    return EXIT_SUCCESS;
}
