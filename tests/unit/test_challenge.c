/* A challenge's names, limits and records, one case at a time. */
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "minesweeper/bytes.h"
#include "minesweeper/challenge_events.h"

#define LABEL(text) ((ms_label){text, sizeof(text) - 1})
#define TIMES_8(text) text text text text text text text text

static const ms_challenge_settings small = {
    .title = {"T", 1},
    .game = {.grid = {3, 3}, .mines = 1, .first_click = MS_FIRST_CLICK_SAFE},
    .start = 4,
    .boards = 2,
    .duration_seconds = 60,
    .same_boards = true,
    .open_entry = true,
};

static void a_name_is_trimmed_and_judged(void **state) {
    (void)state;
    const struct {
        ms_label given;
        ms_label_fault fault;
        const char *cleaned;
    } cases[] = {
        {LABEL(" \tAda  Lovelace\r\n"), MS_LABEL_OK, "Ada  Lovelace"},
        {LABEL("\uFEFF\u3000李 明\u00A0\u200B"), MS_LABEL_OK, "李 明"},
        {LABEL("👩\u200D🔬"), MS_LABEL_OK, "👩\u200D🔬"},
        {LABEL(" " TIMES_8("😀😀😀😀") " "), MS_LABEL_OK, TIMES_8("😀😀😀😀")},
        {LABEL(TIMES_8("abcd") "e"), .fault = MS_LABEL_TOO_LONG},
        {{NULL, 0}, .fault = MS_LABEL_EMPTY},
        {LABEL(" \u2003\n"), .fault = MS_LABEL_EMPTY},
        {LABEL("a\tb"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("a\0"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("\x1b[2J"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("a\x7f"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("a\xc2\x9b"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("a\u2028b"), .fault = MS_LABEL_HAS_CONTROL},
        {LABEL("caf\xe9"), .fault = MS_LABEL_NOT_UTF8},
        {LABEL("\x80"), .fault = MS_LABEL_NOT_UTF8},
        {LABEL("\xc3("), .fault = MS_LABEL_NOT_UTF8},
        {LABEL("\xc0\xaf"), .fault = MS_LABEL_NOT_UTF8},
        {LABEL("\xed\xa0\x80"), .fault = MS_LABEL_NOT_UTF8},
        {LABEL("\xf4\x90\x80\x80"), .fault = MS_LABEL_NOT_UTF8},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ms_label label = cases[i].given;
        assert_int_equal(ms_label_clean(&label, MS_MAX_NAME_CHARACTERS), cases[i].fault);
        if (!cases[i].cleaned)
            continue;
        assert_int_equal(label.length, strlen(cases[i].cleaned));
        assert_memory_equal(label.text, cases[i].cleaned, label.length);
    }
    assert_int_equal(ms_label_compare(LABEL("Zoë"), LABEL("zOë")), 0);
    assert_int_equal(ms_label_compare(LABEL("Zoë"), LABEL("ZoË")), 0);
    assert_int_equal(ms_label_compare(LABEL("Lệ"), LABEL("le\u0302\u200D\u0323")), 0);
    assert_int_equal(ms_label_compare(LABEL("\u200E a\u1680\u200E b"), LABEL("a b")), 0);
    assert_true(ms_label_compare(LABEL("Zoe"), LABEL("Zoë")) < 0);
    assert_true(ms_label_compare(LABEL("ab"), LABEL("a b")) > 0);
    assert_int_not_equal(ms_label_compare(LABEL("a["), LABEL("a{")), 0);
}

static ms_result enter(ms_challenge *challenge, uint32_t number) {
    char name[16];
    const int length = snprintf(name, sizeof name, "bot %u", number);
    return ms_challenge_play(challenge,
                             &(ms_event){MS_EVENT_ENTERED, .name = {name, (size_t)length}});
}

static void entrants_are_limited_and_removed_ones_still_count(void **state) {
    (void)state;
    const uint32_t limits[][2] = {{1, 10000}, {10, 10000}, {11, 9090}, {10000, 10}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        ms_challenge_settings settings = small;
        settings.boards = limits[i][0];
        ms_challenge *challenge = ms_challenge_new(&settings, 0);
        for (uint32_t number = 1; number <= limits[i][1]; number++)
            assert_int_equal(enter(challenge, number), MS_OK);
        const ms_event removal = {MS_EVENT_REMOVED, .entry_number = 1};
        assert_int_equal(ms_challenge_play(challenge, &removal), MS_OK);
        assert_int_equal(enter(challenge, 1), MS_CHALLENGE_FULL);
        assert_true(ms_challenge_bytes(challenge) < 9 << 19);
        ms_challenge_free(challenge);
    }
}

static void an_entrant_is_known_by_its_stamp_too(void **state) {
    (void)state;
    ms_challenge *challenge = ms_challenge_new(&small, 0);
    const ms_event event = {MS_EVENT_ENTERED, .name = LABEL("A"), .stamp = 7};
    assert_int_equal(ms_challenge_play(challenge, &event), MS_OK);
    assert_true(ms_challenge_knows(challenge, (ms_viewer){false, 1, 7}));
    assert_false(ms_challenge_knows(challenge, (ms_viewer){false, 1, 8}));
    assert_false(ms_challenge_knows(challenge, (ms_viewer){false, 2, 7}));
    ms_challenge_free(challenge);
}

/* One record of each kind, without its checksum. They were worked out from the documented layout,
 * and must never change. */
#define TIME(low) low "\0\0\0\0\0"
#define GAME_ID "0123456789abcdef"
#define CREATION                                                                                   \
    "\0" TIME("\x10") "\3\0\3\0\1\0"                                                               \
                      "\1\0\x0a"                                                                   \
                      "\4\0\2\0"                                                                   \
                      "\x3c\0\0\0"                                                                 \
                      "\1\0T"                                                                      \
                      "\7\0\0\0\1\1\0A"

static const uint8_t last_cell_mined[] = {0, 1};

static const struct {
    ms_event event;
    ms_label bytes;
} story[] = {
#define RECORD(text)                                                                               \
    { text, sizeof(text) - 1 }
#define THE_GAME                                                                                   \
    {                                                                                              \
        { '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f' }         \
    }
    {{MS_EVENT_ENTERED, .at = 16, .name = {"A", 1}, .stamp = 7, .by_owner = true},
     RECORD(CREATION)},
    {{MS_EVENT_ENTERED, .at = 17, .name = {"B", 1}, .stamp = 0x01020304},
     RECORD("\1" TIME("\x11") "\4\3\2\1\0\1\0B")},
    {{MS_EVENT_LAID, .at = 18, .board_number = 2, .mines = last_cell_mined,
      .solver = MS_SOLVER_WON},
     RECORD("\2" TIME("\x12") "\2\0\2\0\1")},
    {{MS_EVENT_DEALT, 19, 1, 2, .solver = MS_SOLVER_WON, .game = THE_GAME},
     RECORD("\3" TIME("\x13") "\1\0\2\0\2" GAME_ID)},
    {{MS_EVENT_DEALT, 20, 2, 2, .solver = MS_SOLVER_WON, .game = THE_GAME},
     RECORD("\3" TIME("\x14") "\2\0\2\0\2" GAME_ID)},
    {{MS_EVENT_FINISHED, 21, 1, 2, .game = THE_GAME, .won = true, .opened = 8, .elapsed_ms = 2},
     RECORD("\4" TIME("\x15") "\1\0\2\0\1\x08\0" TIME("\2"))},
    {{MS_EVENT_REMOVED, 22, .entry_number = 1}, RECORD("\5" TIME("\x16") "\1\0")},
    {{MS_EVENT_CLOSED, .at = 23}, RECORD("\6" TIME("\x17"))},
    {{MS_EVENT_SETTLED, .at = 24}, RECORD("\7" TIME("\x18"))},
};

enum {
    STORY_LENGTH = sizeof story / sizeof *story
};

static void the_records_are_as_documented(void **state) {
    (void)state;
    ms_challenge *challenge = ms_challenge_new(&small, 16);
    uint32_t check = 0;
    for (size_t i = 0; i < STORY_LENGTH; i++) {
        assert_int_equal(ms_challenge_play(challenge, &story[i].event), MS_OK);
        size_t size = 0;
        uint8_t *bytes = ms_challenge_encode(challenge, i ? &story[i].event : NULL, &check, &size);
        assert_int_equal(size, story[i].bytes.length + 4);
        assert_memory_equal(bytes, story[i].bytes.text, size - 4);
        free(bytes);
    }
    assert_true(ms_challenge_summarise(challenge, 0).settled);
    assert_int_equal(ms_challenge_kept_until(challenge, NULL), 23 + INT64_C(30) * 86400000);
    ms_challenge_free(challenge);
}

/* Replays a record of the story with a sound checksum, and with one byte set where `place` is in
 * it. A place just past its end makes it a byte longer. */
static ms_result replay(size_t index, size_t place, uint8_t value, ms_challenge **challenge,
                        uint32_t *check) {
    uint8_t bytes[64];
    const size_t size = story[index].bytes.length + (place == story[index].bytes.length);
    memcpy(bytes, story[index].bytes.text, story[index].bytes.length);
    if (place < size)
        bytes[place] = value;
    ms_bytes_put(&bytes[size], ms_bytes_check(index ? *check : MS_FIRST_CHECK, bytes, size), 4);
    return ms_challenge_replay(bytes, size + 4, challenge, check);
}

static void a_record_that_no_server_wrote_is_refused(void **state) {
    (void)state;
    const struct {
        const char *fault;
        size_t record;
        size_t place;
        uint8_t value;
    } cases[] = {
        {"a later format", 0, 0, 0x10},
        {"an event first", 0, 0, 1},
        {"a time past the calendar", 0, 6, 0xff},
        {"no width", 0, 7, 0},
        {"too wide", 0, 8, 4},
        {"no safe cell", 0, 11, 9},
        {"an unprotected start", 0, 13, MS_FIRST_CLICK_ANY},
        {"a grade without no_guess", 0, 14, MS_LOGIC_EASY},
        {"an unknown option", 0, 15, 0x2a},
        {"given boards that are missing", 0, 15, 0x1a},
        {"a start off the board", 0, 16, 9},
        {"no boards", 0, 18, 0},
        {"too many boards", 0, 19, 40},
        {"no duration", 0, 20, 0},
        {"too long a duration", 0, 23, 1},
        {"a control in the title", 0, 26, 7},
        {"half an entrant", 0, 35, 0},
        {"a later format", 1, 0, 0x11},
        {"a second creation", 1, 0, 0},
        {"neither true nor false", 1, 11, 2},
        {"a name past the end", 1, 12, 2},
        {"a name that is not UTF-8", 1, 14, 0xe9},
        {"board 0", 2, 7, 0},
        {"a board past the last", 2, 7, 3},
        {"an unknown outcome", 2, 9, 3},
        {"a mine too many", 2, 10, 1},
        {"a mine off the board", 2, 11, 2},
        {"an unknown entrant", 3, 7, 3},
        {"a board not laid", 3, 9, 1},
        {"a board dealt twice", 4, 7, 1},
        {"a board not dealt", 5, 9, 1},
        {"a loss with every cell open", 5, 11, 0},
        {"a resignation with every cell open", 5, 11, 2},
        {"an unknown ending", 5, 11, 3},
        {"a win with a cell hidden", 5, 12, 7},
        {"entrant 0", 6, 7, 0},
        {"settled while open", 7, 0, MS_EVENT_SETTLED},
        {"a byte too many", 7, 7, 0},
        {"closed twice", 8, 0, MS_EVENT_CLOSED},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ms_challenge *challenge = NULL;
        uint32_t check = 0;
        for (size_t index = 0; index < STORY_LENGTH; index++) {
            if (index == cases[i].record &&
                replay(index, cases[i].place, cases[i].value, &challenge, &check) != MS_DAMAGED)
                fail_msg("taken: %s", cases[i].fault);
            assert_int_equal(replay(index, SIZE_MAX, 0, &challenge, &check), MS_OK);
        }
        ms_challenge_free(challenge);
    }
}

static void stored_names_that_now_count_as_one_both_stay(void **state) {
    (void)state;
    ms_challenge *challenge = NULL;
    uint32_t check = 0;
    assert_int_equal(replay(0, SIZE_MAX, 0, &challenge, &check), MS_OK);
    assert_int_equal(replay(1, 14, 'a', &challenge, &check), MS_OK);
    assert_int_equal(ms_challenge_summarise(challenge, 0).entry_count, 2);
    for (size_t index = 2; index < STORY_LENGTH; index++)
        assert_int_equal(replay(index, SIZE_MAX, 0, &challenge, &check), MS_OK);
    assert_int_equal(ms_challenge_find_name(challenge, (ms_label){"A", 1}), 2);
    ms_challenge_free(challenge);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_trimmed_and_judged),
        cmocka_unit_test(entrants_are_limited_and_removed_ones_still_count),
        cmocka_unit_test(an_entrant_is_known_by_its_stamp_too),
        cmocka_unit_test(the_records_are_as_documented),
        cmocka_unit_test(a_record_that_no_server_wrote_is_refused),
        cmocka_unit_test(stored_names_that_now_count_as_one_both_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
