/* Random events, many of them out of turn, are given to a challenge and to a plain model of one.
 * The two must agree on each, and on what every kind of viewer sees. A third challenge is made from
 * the first one's records alone, and must agree too. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "minesweeper/bytes.h"
#include "minesweeper/challenge_events.h"

enum {
    BOARDS = 4,
    MAX_ENTRANTS = 40,
    NAMES = 14,
    CELLS = 9,
    SAFE = CELLS - 1,
    EVENTS = 250,
    CREATED_AT = 1000000,
    EVENT_MS = 10,
};

typedef struct {
    char name[8];
    ms_event entered;
    bool removed;
    uint32_t latest;
    ms_event dealt[BOARDS + 1]; /* The kind is 0 until it has happened. */
    ms_event finished[BOARDS + 1];
} entrant;

typedef struct {
    bool same_boards;
    bool closed_early;
    int64_t closes_at;
    bool laid[BOARDS + 1];
    uint32_t count;
    entrant entrants[MAX_ENTRANTS + 2];
} model;

static bool is_closed(const model *plain, int64_t now) {
    return plain->closed_early || now >= plain->closes_at;
}

static bool has(const model *plain, uint32_t number) {
    return number >= 1 && number <= plain->count && !plain->entrants[number].removed;
}

static ms_result enter(model *plain, const ms_event *event) {
    for (uint32_t number = 1; number <= plain->count; number++) {
        if (has(plain, number) && strcasecmp(plain->entrants[number].name, event->name.text) == 0)
            return MS_NAME_TAKEN;
    }
    entrant *added = &plain->entrants[++plain->count];
    memcpy(added->name, event->name.text, event->name.length);
    added->entered = *event;
    return MS_OK;
}

static ms_result deal(model *plain, const ms_event *event) {
    entrant *who = &plain->entrants[event->entry_number];
    if (who->dealt[event->board_number].kind ||
        (plain->same_boards && !plain->laid[event->board_number]))
        return MS_OUT_OF_TURN;
    who->dealt[event->board_number] = *event;
    who->latest = event->board_number;
    return MS_OK;
}

static ms_result finish(model *plain, const ms_event *event) {
    entrant *who = &plain->entrants[event->entry_number];
    const ms_event *dealt = &who->dealt[event->board_number];
    if (event->at >= plain->closes_at)
        return MS_CHALLENGE_CLOSED;
    if (!dealt->kind || who->finished[event->board_number].kind ||
        memcmp(&dealt->game, &event->game, sizeof(ms_id)) != 0)
        return MS_OUT_OF_TURN;
    who->finished[event->board_number] = *event;
    return MS_OK;
}

static ms_result play_model(model *plain, const ms_event *event) {
    const ms_event_kind kind = event->kind;
    const bool names_entrant =
        kind == MS_EVENT_DEALT || kind == MS_EVENT_FINISHED || kind == MS_EVENT_REMOVED;
    if (names_entrant && !has(plain, event->entry_number))
        return MS_NO_ENTRANT;
    if (kind == MS_EVENT_FINISHED)
        return finish(plain, event);
    if (kind == MS_EVENT_REMOVED) {
        plain->entrants[event->entry_number].removed = true;
        return MS_OK;
    }
    if (is_closed(plain, event->at))
        return MS_CHALLENGE_CLOSED;
    if (kind == MS_EVENT_ENTERED)
        return enter(plain, event);
    if (kind == MS_EVENT_DEALT)
        return deal(plain, event);
    if (kind == MS_EVENT_CLOSED) {
        plain->closed_early = true;
        plain->closes_at = event->at;
        return MS_OK;
    }
    if (!plain->same_boards || plain->laid[event->board_number])
        return MS_OUT_OF_TURN;
    plain->laid[event->board_number] = true;
    return MS_OK;
}

static ms_event_kind random_kind(const model *plain, ms_rng *rng) {
    const uint32_t draw = ms_rng_below(rng, 400);
    if (draw == 0)
        return MS_EVENT_CLOSED;
    if (draw < 10)
        return MS_EVENT_REMOVED;
    if (draw < 50 && plain->count < MAX_ENTRANTS)
        return MS_EVENT_ENTERED;
    if (draw < 90)
        return MS_EVENT_LAID;
    return draw < 230 ? MS_EVENT_DEALT : MS_EVENT_FINISHED;
}

/* Scores come from a few values, so that there are many ties. */
static ms_event random_event(const model *plain, ms_rng *rng, int64_t now, char name[8]) {
    static const uint8_t last_cell_mined[] = {0, 1};
    (void)snprintf(name, 8, ms_rng_below(rng, 2) ? "Bot %u" : "bOT %u", ms_rng_below(rng, NAMES));
    ms_event event = {random_kind(plain, rng), .at = now, .name = {name, strlen(name)},
                      .mines = last_cell_mined};
    event.entry_number = ms_rng_below(rng, plain->count + 2);
    event.board_number = 1 + ms_rng_below(rng, BOARDS);
    event.stamp = (uint32_t)ms_rng_next(rng);
    event.by_owner = ms_rng_below(rng, 2);
    event.solver = (ms_solver_outcome)ms_rng_below(rng, 3);
    event.won = ms_rng_below(rng, 2);
    event.opened = event.won ? SAFE : ms_rng_below(rng, 2);
    event.elapsed_ms = (int64_t)ms_rng_below(rng, 2) << 33;
    event.game = (ms_id){{(uint8_t)event.entry_number, (uint8_t)event.board_number}};
    event.game.bytes[MS_ID_BYTES - 1] = ms_rng_below(rng, 10) == 0;
    if (event.kind == MS_EVENT_FINISHED) /* Its report may be late. */
        event.at -= (int64_t)ms_rng_below(rng, 10) * EVENT_MS;
    return event;
}

static ms_standing totals_of(const model *plain, uint32_t number) {
    const entrant *who = &plain->entrants[number];
    ms_standing row = {.entry_number = number};
    for (uint32_t board = 1; board <= BOARDS; board++) {
        const ms_event *result = &who->finished[board];
        row.finished += result->kind != 0;
        row.solver_wins += result->kind && who->dealt[board].solver == MS_SOLVER_WON;
        row.won += result->won;
        row.opened += result->opened;
        row.elapsed_ms += result->won ? result->elapsed_ms : 0;
        row.has_game_in_play |= who->dealt[board].kind && !result->kind;
    }
    return row;
}

static int64_t score_of(const ms_standing *row) {
    return ((int64_t)row->won << 50) + ((int64_t)row->opened << 40) - row->elapsed_ms;
}

static int by_rank(const void *one, const void *other) {
    const ms_standing *a = one;
    const ms_standing *b = other;
    if (score_of(a) != score_of(b))
        return score_of(a) > score_of(b) ? -1 : 1;
    return (int)a->entry_number - (int)b->entry_number;
}

typedef struct {
    const model *plain;
    const ms_challenge *challenge;
    ms_viewer viewer;
    int64_t now;
} reading;

static bool sees_all(const reading *read) {
    return read->viewer.owner || !read->plain->same_boards || is_closed(read->plain, read->now);
}

static bool sees_board(const reading *read, uint32_t board) {
    const uint32_t own = read->viewer.entry_number;
    return sees_all(read) ||
           (has(read->plain, own) && read->plain->entrants[own].finished[board].kind);
}

static void assert_row(const reading *read, const ms_standing *row, const ms_standing *expected) {
    const entrant *who = &read->plain->entrants[expected->entry_number];
    assert_int_equal(row->entry_number, expected->entry_number);
    assert_string_equal(row->name, who->name);
    assert_int_equal(row->stamp, who->entered.stamp);
    assert_int_equal(row->rank, expected->rank);
    assert_int_equal(row->finished, expected->finished);
    assert_int_equal(score_of(row), score_of(expected));
    assert_int_equal(row->shows_id, read->viewer.owner && who->entered.by_owner);

    const bool own = row->entry_number == read->viewer.entry_number;
    assert_int_equal(row->shows_solver_wins, own || sees_all(read));
    assert_int_equal(row->solver_wins, row->shows_solver_wins ? expected->solver_wins : 0);
    assert_int_equal(row->shows_latest_game, who->latest && sees_board(read, who->latest));
    const ms_id *latest = &who->dealt[row->shows_latest_game ? who->latest : 0].game;
    assert_memory_equal(&row->latest_game, latest, sizeof(ms_id));
    assert_int_equal(row->has_game_in_play,
                     expected->has_game_in_play && !is_closed(read->plain, read->now));
    if (row->has_game_in_play) {
        const uint32_t board = row->game_in_play.bytes[1];
        assert_true(who->dealt[board].kind && !who->finished[board].kind);
    }
}

static void assert_standings(const reading *read, ms_rng *rng) {
    ms_standing expected[MAX_ENTRANTS];
    uint32_t count = 0;
    for (uint32_t number = 1; number <= read->plain->count; number++) {
        if (has(read->plain, number))
            expected[count++] = totals_of(read->plain, number);
    }
    qsort(expected, count, sizeof *expected, by_rank);
    for (uint32_t i = 0; i < count; i++) {
        const bool ties = i > 0 && score_of(&expected[i]) == score_of(&expected[i - 1]);
        expected[i].rank = ties ? expected[i - 1].rank : i + 1;
        ms_standing row;
        assert_true(ms_challenge_standing(read->challenge, read->viewer, read->now,
                                          expected[i].entry_number, &row));
        assert_row(read, &row, &expected[i]);
    }
    assert_int_equal(ms_challenge_summarise(read->challenge, read->now).entry_count, count);

    ms_standing rows[MAX_ENTRANTS];
    const uint32_t offset = ms_rng_below(rng, count + 1);
    const uint32_t limit = ms_rng_below(rng, MAX_ENTRANTS);
    const uint32_t read_count =
        ms_challenge_standings(read->challenge, read->viewer, read->now, offset, limit, rows);
    assert_int_equal(read_count, limit < count - offset ? limit : count - offset);
    for (uint32_t i = 0; i < read_count; i++)
        assert_row(read, &rows[i], &expected[offset + i]);
}

static void assert_next_result(const reading *read, ms_results_cursor *cursor, uint32_t number,
                               uint32_t board) {
    const entrant *who = &read->plain->entrants[number];
    ms_game_result row;
    assert_int_equal(
        ms_challenge_results(read->challenge, read->viewer, read->now, cursor, 1, &row), 1);
    assert_int_equal(row.entry_number, number);
    assert_int_equal(row.board_number, board);
    assert_string_equal(row.name, who->name);
    assert_int_equal(row.won, who->finished[board].won);
    assert_int_equal(row.opened, who->finished[board].opened);
    assert_int_equal(row.elapsed_ms, who->finished[board].elapsed_ms);
    assert_int_equal(row.solver, who->dealt[board].solver);
    assert_memory_equal(&row.game, &who->dealt[board].game, sizeof(ms_id));
}

static void assert_results(const reading *read, ms_rng *rng) {
    const uint32_t only = ms_rng_below(rng, 2) ? 0 : ms_rng_below(rng, read->plain->count + 2);
    const uint32_t skip = ms_rng_below(rng, 3);
    ms_results_cursor cursor = {.entry_number = only, .skip = skip};
    uint32_t total = 0;
    for (uint32_t number = 1; number <= read->plain->count; number++) {
        for (uint32_t board = 1; board <= BOARDS; board++) {
            const bool shown = has(read->plain, number) && (only == 0 || only == number) &&
                               read->plain->entrants[number].finished[board].kind &&
                               sees_board(read, board);
            if (shown && ++total > skip)
                assert_next_result(read, &cursor, number, board);
        }
    }
    ms_game_result row;
    assert_int_equal(
        ms_challenge_results(read->challenge, read->viewer, read->now, &cursor, 1, &row), 0);
    assert_int_equal(ms_challenge_count_results(read->challenge, read->viewer, read->now, only),
                     total);
}

static void assert_attempts(const model *plain, const ms_challenge *challenge) {
    uint32_t place = 0;
    ms_attempt attempt;
    for (uint32_t number = 1; number <= plain->count; number++) {
        uint32_t first_unfinished = 0;
        for (uint32_t board = 1; board <= BOARDS && has(plain, number); board++) {
            const entrant *who = &plain->entrants[number];
            if (!who->finished[board].kind && !first_unfinished)
                first_unfinished = board;
            if (who->finished[board].kind || !who->dealt[board].kind)
                continue;
            assert_true(ms_challenge_next_in_play(challenge, &place, &attempt));
            assert_memory_equal(&attempt.game, &who->dealt[board].game, sizeof(ms_id));
        }
        const bool found = ms_challenge_attempt(challenge, number, 0, &attempt);
        assert_int_equal(found ? attempt.board_number : 0, first_unfinished);
    }
    assert_false(ms_challenge_next_in_play(challenge, &place, &attempt));
}

static void assert_agrees(const model *plain, const ms_challenge *challenge, int64_t now,
                          ms_rng *rng) {
    const uint32_t number = ms_rng_below(rng, plain->count + 1);
    const ms_viewer viewers[] = {
        {0}, {.owner = true}, {false, number, plain->entrants[number].entered.stamp}};
    for (size_t i = 0; i < sizeof viewers / sizeof *viewers; i++) {
        const reading read = {plain, challenge, viewers[i], now};
        assert_standings(&read, rng);
        assert_results(&read, rng);
    }
    assert_int_equal(ms_challenge_knows(challenge, viewers[2]), number == 0 || has(plain, number));
    assert_attempts(plain, challenge);
    assert_int_equal(ms_challenge_summarise(challenge, now).closed, is_closed(plain, now));
    assert_int_equal(ms_challenge_summarise(challenge, now).closes_at, plain->closes_at);
}

typedef struct {
    ms_challenge *challenge;
    uint32_t check;
} replica;

/* The record is first offered with a bit changed, and cut short. */
static void record(const ms_challenge *live, const ms_event *event, replica *copy, ms_rng *rng) {
    uint32_t check = copy->check;
    size_t size = 0;
    uint8_t *bytes = ms_challenge_encode(live, event, &check, &size);
    assert_non_null(bytes);
    const uint32_t place = ms_rng_below(rng, (uint32_t)size);
    const uint8_t bit = (uint8_t)(1 << ms_rng_below(rng, 8));
    bytes[place] ^= bit;
    assert_int_equal(ms_challenge_replay(bytes, size, &copy->challenge, &copy->check), MS_DAMAGED);
    bytes[place] ^= bit;
    assert_int_equal(ms_challenge_replay(bytes, place, &copy->challenge, &copy->check), MS_DAMAGED);
    assert_int_equal(ms_challenge_replay(bytes, size, &copy->challenge, &copy->check), MS_OK);
    assert_int_equal(ms_challenge_replay(bytes, size, &copy->challenge, &copy->check), MS_DAMAGED);
    assert_int_equal(copy->check, check);
    free(bytes);
}

static void play_one_challenge(unsigned seed, unsigned outcomes[]) {
    ms_rng rng = ms_rng_from_seed(seed);
    const ms_challenge_settings settings = {.game = {.grid = {3, 3}, .mines = 1},
                                            .boards = BOARDS,
                                            .duration_seconds = 2 + seed % 3,
                                            .same_boards = seed % 4 != 0};
    static model plain;
    plain = (model){settings.same_boards,
                    .closes_at = CREATED_AT + (int64_t)settings.duration_seconds * 1000};
    ms_challenge *live = ms_challenge_new(&settings, CREATED_AT);
    replica copy = {0};
    record(live, NULL, &copy, &rng);

    for (int64_t now = CREATED_AT; now < CREATED_AT + EVENTS * EVENT_MS; now += EVENT_MS) {
        char name[8];
        const ms_event event = random_event(&plain, &rng, now, name);
        const ms_result expected = play_model(&plain, &event);
        const size_t most =
            ms_challenge_bytes(live) + (expected == MS_OK ? ms_challenge_growth(live, &event) : 0);
        if (expected == MS_OK)
            record(live, &event, &copy, &rng);
        assert_int_equal(ms_challenge_play(live, &event), expected);
        assert_true(ms_challenge_bytes(live) <= most);
        outcomes[expected]++;
        assert_agrees(&plain, live, now, &rng);
        assert_agrees(&plain, copy.challenge, now, &rng);
    }
    ms_challenge_free(live);
    ms_challenge_free(copy.challenge);
}

static void a_challenge_and_its_replay_agree_with_the_model(void **state) {
    (void)state;
    unsigned outcomes[MS_OUT_OF_TURN + 1] = {0};
    for (unsigned seed = 0; seed < scaled_count(150); seed++)
        play_one_challenge(seed, outcomes);
    const ms_result met[] = {MS_OK, MS_NO_ENTRANT, MS_NAME_TAKEN, MS_CHALLENGE_CLOSED,
                             MS_OUT_OF_TURN};
    for (size_t i = 0; i < sizeof met / sizeof *met; i++)
        assert_true(outcomes[met[i]] > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_challenge_and_its_replay_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
