/* A reader that stalls while play goes on gets the board that it asked for, whether or not there is
 * room to keep the rest of that board for it. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "allocator.h"
#include "api/state.h"
#include "service.h"

enum {
    CELLS = 300 * 300
};

typedef enum {
    WITH_ROOM,
    WITHOUT_MEMORY,
    WITHOUT_BUDGET,
} room;

static void play(service *server, const char *path, const char *body) {
    const reply answer =
        service_send(server, (ms_request){"POST", path, .body = body, .body_size = strlen(body)});
    assert_int_equal(answer.status, 200);
    free(answer.body);
}

static void set_a_flag(service *server) {
    play(server, "/games/ID/flag", "{\"x\": 5, \"y\": 298}");
}

static void cascade(service *server) {
    play(server, "/games/ID/flag", "{\"x\": 7, \"y\": 299, \"mark\": \"none\"}");
    play(server, "/games/ID/reveal", "{\"x\": 150, \"y\": 150}");
}

static void set_many_flags(service *server) {
    char *batch;
    size_t size;
    FILE *out = open_memstream(&batch, &size);
    assert_non_null(out);
    (void)fputs("{\"action\": \"flag\", \"moves\": [", out);
    for (int i = 0; i < 5000; i++)
        (void)fprintf(out, "%s{\"x\": %d, \"y\": %d}", i ? "," : "", i % 300, 299 - i / 300);
    (void)fputs("]}", out);
    (void)fclose(out);
    play(server, "/games/ID/moves", batch);
    free(batch);
}

/* Returns the bytes that were kept for the reader. */
static size_t stall(const char *format, void (*meanwhile)(service *), room given) {
    service server;
    assert_true(service_open(&server, NULL));
    json_decref(service_expect(&server, 201, "POST", "/games",
                               "{\"width\": 300, \"height\": 300, \"mines\": 3, \"seed\": 1}"));
    play(&server, "/games/ID/flag", "{\"x\": 7, \"y\": 299}");
    if (given == WITHOUT_BUDGET)
        server.api->reply_memory.capacity = 0;

    char path[64];
    (void)snprintf(path, sizeof path, "/games/%s", server.id);
    ms_request request = {"GET", path, .query = {&(ms_pair){"format", format}, 1}};
    const reply fresh = service_send(&server, request);
    ms_response *response = service_begin(&server, &request);
    size_t taken = ms_response_next(response).size;

    meanwhile(&server);
    if (given == WITHOUT_MEMORY)
        allocator_fail_after(0, true);
    const ms_piece next = ms_response_next(response);
    assert_memory_equal(next.data, &fresh.body[taken], next.size);
    taken += next.size;
    const size_t kept = atomic_load(&server.api->reply_memory.used);
    const reply rest = service_finish(&server, response);
    if (given == WITHOUT_MEMORY)
        assert_true(allocator_recover());
    assert_string_equal(rest.body, &fresh.body[taken]);

    assert_int_equal(atomic_load(&server.api->reply_memory.used), 0);
    free(fresh.body);
    free(rest.body);
    service_close(&server);
    assert_int_equal(allocator_live_blocks(), 0);
    return kept;
}

static void the_rest_of_the_board_is_kept_once_much_has_changed(void **state) {
    (void)state;
    assert_in_range(stall("json", cascade, WITH_ROOM), CELLS / 2, CELLS - 1);
    assert_in_range(stall("text", cascade, WITH_ROOM), CELLS / 2, CELLS - 1);
    assert_in_range(stall("json", set_many_flags, WITH_ROOM), CELLS / 2, CELLS - 1);
}

static void nothing_is_kept_for_a_few_changes(void **state) {
    (void)state;
    assert_int_equal(stall("json", set_a_flag, WITH_ROOM), 0);
}

static void without_room_the_reply_is_the_same(void **state) {
    (void)state;
    assert_int_equal(stall("json", cascade, WITHOUT_MEMORY), 0);
    assert_int_equal(stall("text", cascade, WITHOUT_BUDGET), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rest_of_the_board_is_kept_once_much_has_changed),
        cmocka_unit_test(nothing_is_kept_for_a_few_changes),
        cmocka_unit_test(without_room_the_reply_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
