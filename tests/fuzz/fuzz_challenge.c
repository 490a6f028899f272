/* A challenge's chain of records, each a byte of length and then its bytes. The checksum is added
 * here, since no mutation would find it.
 *
 * A refused record changes nothing, so a copy that is given only the others stays the same. After
 * each, the standings are in order, and are what the results add up to. */
#include "fuzz.h"

#include "minesweeper/bytes.h"
#include "minesweeper/challenge_events.h"

enum {
    CHECK_SIZE = 4,
    MAX_ROWS = 256, /* More entrants than this do not fit in an input. */
};

static const ms_viewer owner = {.owner = true};

typedef struct {
    ms_challenge *challenge;
    uint32_t check;
} chain;

static ms_result replay(chain *onto, const uint8_t *bytes, size_t size) {
    uint8_t *record = malloc(size + CHECK_SIZE);
    assert(record);
    memcpy(record, bytes, size);
    const uint32_t before = onto->challenge ? onto->check : MS_FIRST_CHECK;
    ms_bytes_put(record + size, ms_bytes_check(before, bytes, size), CHECK_SIZE);
    const ms_result result =
        ms_challenge_replay(record, size + CHECK_SIZE, &onto->challenge, &onto->check);
    free(record);
    return result;
}

static void check_totals(const ms_challenge *challenge, const ms_standing *row) {
    ms_standing sum = {0};
    ms_results_cursor cursor = {.entry_number = row->entry_number};
    for (ms_game_result result; ms_challenge_results(challenge, owner, 0, &cursor, 1, &result);) {
        sum.finished++;
        sum.won += result.won;
        sum.opened += result.opened;
        sum.elapsed_ms += result.won ? result.elapsed_ms : 0;
        sum.solver_wins += result.solver == MS_SOLVER_WON;
    }
    assert(sum.finished == row->finished && sum.won == row->won && sum.opened == row->opened &&
           sum.elapsed_ms == row->elapsed_ms && sum.solver_wins == row->solver_wins);

    /* Stored names may count as one, and then the first of them is found. */
    const ms_label name = {row->name, strlen(row->name)};
    ms_standing first;
    assert(ms_challenge_standing(challenge, owner, 0, ms_challenge_find_name(challenge, name),
                                 &first));
    assert(first.entry_number <= row->entry_number &&
           ms_label_compare(name, (ms_label){first.name, strlen(first.name)}) == 0);
}

/* Positive where `a` ranks above `b`. */
static int64_t lead(const ms_standing *a, const ms_standing *b) {
    if (a->won != b->won)
        return (int64_t)a->won - b->won;
    return a->opened != b->opened ? (int64_t)a->opened - b->opened : b->elapsed_ms - a->elapsed_ms;
}

static void check_same(const ms_challenge *challenge, const ms_challenge *copy) {
    static ms_standing rows[MAX_ROWS];
    static ms_standing copied[MAX_ROWS];
    const uint32_t count = ms_challenge_standings(challenge, owner, 0, 0, MAX_ROWS, rows);
    assert(count == ms_challenge_standings(copy, owner, 0, 0, MAX_ROWS, copied));
    assert(ms_challenge_kept_until(challenge, NULL) == ms_challenge_kept_until(copy, NULL));
    for (uint32_t i = 0; i < count; i++) {
        assert(rows[i].entry_number == copied[i].entry_number && lead(&rows[i], &copied[i]) == 0 &&
               rows[i].has_game_in_play == copied[i].has_game_in_play);
        const int64_t behind = i > 0 ? lead(&rows[i - 1], &rows[i]) : 1;
        assert(behind >= 0 && rows[i].rank == (behind > 0 ? i + 1 : rows[i - 1].rank));
        check_totals(challenge, &rows[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chain read = {0};
    chain copy = {0};
    for (size_t next = 0; next < size && data[next] < size - next; next += 1U + data[next]) {
        const ms_result result = replay(&read, &data[next + 1], data[next]);
        assert(result == MS_OK || result == MS_DAMAGED);
        if (result == MS_OK)
            assert(replay(&copy, &data[next + 1], data[next]) == MS_OK);
        assert(read.check == copy.check && !read.challenge == !copy.challenge);
        if (read.challenge)
            check_same(read.challenge, copy.challenge);
    }
    ms_challenge_free(read.challenge);
    ms_challenge_free(copy.challenge);
    return 0;
}
