/* Standings and results are taken one piece at a time here, so that play is certain to go on, or
 * the challenge to be deleted, between two pieces. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minesweeper/api.h"
#include "minesweeper/challenge_play.h"
#include "minesweeper/rights.h"
#include "minesweeper/system.h"

enum {
    ENTRANTS = 600,
    BOARDS = 3,
};

typedef struct {
    ms_store *store;
    ms_api *api;
    ms_stored_challenge *challenge;
    unsigned changes;
} scene;

/* A board with no mines is won as it is dealt. */
static void win(scene *self, uint32_t entry_number, uint32_t board_number) {
    ms_dealt dealt;
    size_t added = 0;
    assert_int_equal(ms_play_next(self->store, self->challenge,
                                  (ms_viewer){.entry_number = entry_number}, board_number,
                                  MS_FULL_SEARCH, &dealt, &added),
                     MS_OK);
    ms_store_release_game(self->store, dealt.game);
}

/* Every entrant has finished board 2. */
static int set_up(void **state) {
    scene *self = *state = calloc(1, sizeof *self);
    char error[200];
    self->store = ms_store_new(&(ms_store_config){.ttl_ms = 3600000, .max_bytes = 64 << 20}, error,
                               sizeof error);
    self->api = ms_api_new(self->store, &(ms_api_config){0});

    static char texts[ENTRANTS][16];
    static ms_label names[ENTRANTS];
    for (int i = 0; i < ENTRANTS; i++)
        names[i] = (ms_label){texts[i], (size_t)snprintf(texts[i], sizeof texts[i], "%d", i)};
    const ms_new_challenge wanted = {
        {.title = {"", 0},
         .game = {.grid = {2, 2}, .first_click = MS_FIRST_CLICK_OPENING},
         .boards = BOARDS,
         .duration_seconds = 3600,
         .same_boards = true},
        .names = names,
        .name_count = ENTRANTS,
    };
    uint32_t refused = 0;
    size_t added = 0;
    assert_int_equal(
        ms_play_create_challenge(self->store, &wanted, &self->challenge, &refused, &added), MS_OK);
    for (uint32_t number = 1; number <= ENTRANTS; number++)
        win(self, number, 2);
    return 0;
}

static int tear_down(void **state) {
    scene *self = *state;
    ms_store_release_challenge(self->store, self->challenge);
    ms_api_free(self->api);
    ms_store_free(self->store);
    free(self);
    return 0;
}

/* Reads the owner's CSV of a route, and calls `change` after each piece. The caller frees it. */
static char *read_csv(scene *self, const char *route, void (*change)(scene *)) {
    const ms_grant owner = {MS_RIGHT_OWNER, .id = *ms_stored_challenge_id(self->challenge)};
    char id[MS_ID_TEXT_SIZE];
    char path[200];
    ms_grant_format(self->store, &owner, id);
    (void)snprintf(path, sizeof path, "/challenges/%s%s", id, route);
    const ms_request request = {"GET", path, .query = {&(ms_pair){"format", "csv"}, 1}};
    ms_response *response = ms_response_new();
    assert_true(ms_api_handle(self->api, &request, response));

    char *text = NULL;
    size_t size = 0;
    FILE *all = open_memstream(&text, &size);
    ms_piece piece;
    do {
        piece = ms_response_next(response);
        assert_int_equal(fwrite(piece.data, 1, piece.size, all), piece.size);
        change(self);
    } while (piece.flow == MS_FLOW_MORE);
    assert_int_equal(piece.flow, MS_FLOW_END);
    assert_true(self->changes > 3);
    ms_response_free(response);
    assert_int_equal(fclose(all), 0);
    return text;
}

/* One entrant gains a result before the rows that were sent, and one leaps up from after them. */
static void play_on(scene *self) {
    win(self, ++self->changes, 1);
    win(self, ENTRANTS + 1 - self->changes, 3);
}

static void delete_challenge(scene *self) {
    if (self->changes++ > 0)
        return;
    const ms_id id = *ms_stored_challenge_id(self->challenge);
    ms_store_release_challenge(self->store, self->challenge);
    self->challenge = NULL;
    assert_int_equal(ms_store_delete_challenge(self->store, &id, ms_system_wall_ms()), MS_OK);
}

/* Each entrant has exactly one row in which `mark` follows its name. Frees `csv`. */
static void assert_each_once(char *csv, const char *mark) {
    for (int number = 1; number <= ENTRANTS; number++) {
        char start[64];
        (void)snprintf(start, sizeof start, "\n%d,\"%d\",%s", number, number - 1, mark);
        const char *first = strstr(csv, start);
        assert_true(first && !strstr(first + 1, start));
    }
    free(csv);
}

static void standings_keep_every_row_while_ranks_change(void **state) {
    assert_each_once(read_csv(*state, "", play_on), "");
}

static void results_keep_every_row_while_others_are_added(void **state) {
    assert_each_once(read_csv(*state, "/results", play_on), "2,");
}

static void standings_outlast_their_challenge(void **state) {
    assert_each_once(read_csv(*state, "", delete_challenge), "");
}

static void results_outlast_their_challenge(void **state) {
    assert_each_once(read_csv(*state, "/results", delete_challenge), "2,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(standings_keep_every_row_while_ranks_change, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(results_keep_every_row_while_others_are_added, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(standings_outlast_their_challenge, set_up, tear_down),
        cmocka_unit_test_setup_teardown(results_outlast_their_challenge, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
