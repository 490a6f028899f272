/* The rules of a challenge: which event may come next, and what each one changes. */
#include <stdlib.h>
#include <string.h>

#include "challenge/order.h"
#include "minesweeper/bytes.h"

_Static_assert(MS_MAX_CHALLENGE_CELLS <= UINT16_MAX, "an attempt counts its cells in 16 bits");

/* What each place in the three arrays of entrants takes. */
static const size_t bytes_a_place = sizeof(ms_entrant *) + 2 * sizeof(uint16_t);

static bool is_closed(const ms_challenge *challenge, const ms_event *event) {
    return ms_challenge_summarise(challenge, event->at).closed;
}

static uint32_t max_entrants(const ms_challenge *challenge) {
    const uint32_t by_attempts = MS_MAX_ATTEMPTS / challenge->settings.boards;
    return by_attempts < MS_MAX_ENTRANTS ? by_attempts : MS_MAX_ENTRANTS;
}

static bool has_board(const ms_challenge *challenge, const ms_event *event) {
    return event->board_number >= 1 && event->board_number <= challenge->settings.boards;
}

/* NULL where the board has not been dealt to the entrant. */
static ms_kept_attempt *attempt_of(const ms_challenge *challenge, const ms_event *event) {
    return ms_attempt_at(ms_entrant_at(challenge, event->entry_number), event->board_number);
}

static bool is_laid(const ms_challenge *challenge, const ms_event *event) {
    return ms_board_list_find(&challenge->boards, event->board_number) != NULL;
}

static ms_result in_turn(bool follows) {
    return follows ? MS_OK : MS_OUT_OF_TURN;
}

static ms_result check_entered(const ms_challenge *challenge, const ms_event *event) {
    if (is_closed(challenge, event))
        return MS_CHALLENGE_CLOSED;
    if (challenge->entrant_count == max_entrants(challenge))
        return MS_CHALLENGE_FULL;
    const bool taken = !event->recorded && ms_challenge_find_name(challenge, event->name) > 0;
    return taken ? MS_NAME_TAKEN : MS_OK;
}

static ms_result check_laid(const ms_challenge *challenge, const ms_event *event) {
    if (is_closed(challenge, event))
        return MS_CHALLENGE_CLOSED;
    return in_turn(challenge->settings.same_boards && has_board(challenge, event) &&
                   !is_laid(challenge, event));
}

static ms_result check_dealt(const ms_challenge *challenge, const ms_event *event) {
    if (!ms_challenge_has_entrant(challenge, event->entry_number))
        return MS_NO_ENTRANT;
    if (is_closed(challenge, event))
        return MS_CHALLENGE_CLOSED;
    return in_turn(has_board(challenge, event) && !attempt_of(challenge, event) &&
                   (!challenge->settings.same_boards || is_laid(challenge, event)));
}

/* A result may arrive after the closing, if its game ended before it and the standings are not yet
 * settled. A game that ends in the very millisecond of closing may have been played after it. */
static ms_result check_finished(const ms_challenge *challenge, const ms_event *event) {
    if (!ms_challenge_has_entrant(challenge, event->entry_number))
        return MS_NO_ENTRANT;
    if (event->at >= challenge->closes_at || challenge->settled)
        return MS_CHALLENGE_CLOSED;
    const ms_kept_attempt *attempt = attempt_of(challenge, event);
    return in_turn(attempt && attempt->state == MS_ATTEMPT_IN_PLAY &&
                   memcmp(&attempt->game, &event->game, sizeof(ms_id)) == 0);
}

ms_result ms_challenge_check(const ms_challenge *challenge, const ms_event *event) {
    switch (event->kind) {
    case MS_EVENT_ENTERED:
        return check_entered(challenge, event);
    case MS_EVENT_LAID:
        return check_laid(challenge, event);
    case MS_EVENT_DEALT:
        return check_dealt(challenge, event);
    case MS_EVENT_FINISHED:
        return check_finished(challenge, event);
    case MS_EVENT_REMOVED:
        return ms_challenge_has_entrant(challenge, event->entry_number) ? MS_OK : MS_NO_ENTRANT;
    case MS_EVENT_CLOSED:
        return is_closed(challenge, event) ? MS_CHALLENGE_CLOSED : MS_OK;
    case MS_EVENT_SETTLED:
        return in_turn(is_closed(challenge, event) && !challenge->settled);
    }
    return MS_OUT_OF_TURN;
}

static size_t layout_size(const ms_challenge *challenge) {
    return ms_packed_size(ms_grid_cells(challenge->settings.game.grid));
}

/* The size of the block that the event needs, or 0. */
static size_t block_size(const ms_challenge *challenge, const ms_event *event) {
    if (event->kind == MS_EVENT_LAID)
        return layout_size(challenge);
    if (event->kind == MS_EVENT_ENTERED)
        return sizeof(ms_entrant) + event->name.length + 1;
    return 0;
}

static size_t block_bytes(const ms_challenge *challenge, const ms_event *event) {
    const size_t size = block_size(challenge, event);
    const size_t blocks =
        event->kind == MS_EVENT_ENTERED ? 2 : 1; /* The list of attempts is one. */
    return size > 0 ? size + blocks * MS_BLOCK_OVERHEAD : 0;
}

/* How many places the arrays of entrants must gain for the event. */
static uint32_t new_places(const ms_challenge *challenge, const ms_event *event) {
    const bool full = challenge->entrant_count == challenge->capacity;
    return event->kind == MS_EVENT_ENTERED && full ? challenge->capacity / 2 + 2 : 0;
}

size_t ms_challenge_growth(const ms_challenge *challenge, const ms_event *event) {
    if (event->kind == MS_EVENT_DEALT)
        return ms_board_list_growth(&ms_entrant_at(challenge, event->entry_number)->attempts);
    if (event->kind == MS_EVENT_LAID)
        return block_bytes(challenge, event) + ms_board_list_growth(&challenge->boards);
    return block_bytes(challenge, event) + new_places(challenge, event) * bytes_a_place;
}

static bool grow_order(uint16_t **order, uint32_t capacity) {
    uint16_t *grown = realloc(*order, capacity * sizeof *grown);
    if (grown)
        *order = grown;
    return grown != NULL;
}

static bool add_places(ms_challenge *challenge, uint32_t places) {
    const uint32_t capacity = challenge->capacity + places;
    void *entrants = realloc((void *)challenge->entrants, capacity * sizeof(ms_entrant *));
    if (!entrants)
        return false;
    challenge->entrants = (ms_entrant **)entrants;
    if (!grow_order(&challenge->by_rank, capacity) || !grow_order(&challenge->by_name, capacity))
        return false;
    challenge->capacity = capacity;
    challenge->bytes += places * bytes_a_place;
    return true;
}

static bool reserve_item(ms_challenge *challenge, ms_board_list *list) {
    const size_t growth = ms_board_list_growth(list);
    const bool reserved = ms_board_list_reserve(list);
    challenge->bytes += reserved ? growth : 0;
    return reserved;
}

bool ms_challenge_prepare(ms_challenge *challenge, const ms_event *event, void **block) {
    const uint32_t places = new_places(challenge, event);
    const size_t size = block_size(challenge, event);
    *block = NULL;
    if (event->kind == MS_EVENT_DEALT)
        return reserve_item(challenge, &ms_entrant_at(challenge, event->entry_number)->attempts);
    if ((places > 0 && !add_places(challenge, places)) ||
        (event->kind == MS_EVENT_LAID && !reserve_item(challenge, &challenge->boards)))
        return false;
    if (event->kind != MS_EVENT_ENTERED && event->kind != MS_EVENT_LAID)
        return true;
    *block = calloc(1, size);
    return *block != NULL;
}

static void enter(ms_challenge *challenge, const ms_event *event, ms_entrant *entrant) {
    char *name = (char *)(entrant + 1);
    memcpy(name, event->name.text, event->name.length);
    entrant->name = (ms_label){name, event->name.length};
    entrant->attempts.item_size = sizeof(ms_kept_attempt);
    entrant->stamp = event->stamp;
    entrant->by_owner = event->by_owner;
    challenge->entrants[challenge->entrant_count++] = entrant;
    ms_order_add(challenge, challenge->entrant_count);
}

static void lay(ms_challenge *challenge, const ms_event *event, uint8_t *mines) {
    memcpy(mines, event->mines, layout_size(challenge));
    const bool given = challenge->settings.given_boards;
    const ms_laid_board board = {
        .board_number = (uint16_t)event->board_number,
        .start = (uint16_t)(given ? event->start : challenge->settings.start),
        .solver = (uint8_t)event->solver,
        .solver_has_played = !given,
        .mines = mines,
    };
    ms_board_list_insert(&challenge->boards, &board);
}

static void deal(ms_challenge *challenge, const ms_event *event) {
    const ms_kept_attempt attempt = {
        .board_number = (uint16_t)event->board_number,
        .game = event->game,
        .state = MS_ATTEMPT_IN_PLAY,
        .solver = (uint8_t)event->solver,
    };
    ms_entrant *entrant = ms_entrant_at(challenge, event->entry_number);
    ms_board_list_insert(&entrant->attempts, &attempt);
    entrant->latest_board = event->board_number;
    entrant->in_play++;

    /* The solver plays a given board as it is first dealt, since playing thousands of them at the
     * challenge's creation would take minutes. */
    ms_laid_board *board = ms_board_list_find(&challenge->boards, event->board_number);
    if (board && !board->solver_has_played) {
        board->solver = attempt.solver;
        board->solver_has_played = true;
    }
}

static void finish(ms_challenge *challenge, const ms_event *event) {
    ms_kept_attempt *attempt = attempt_of(challenge, event);
    attempt->state = event->won ? MS_ATTEMPT_WON : MS_ATTEMPT_LOST;
    attempt->resigned = event->resigned;
    attempt->opened = (uint16_t)event->opened;
    attempt->elapsed_ms = event->elapsed_ms;
    ms_order_add_score(challenge, event->entry_number, attempt);

    ms_entrant *entrant = ms_entrant_at(challenge, event->entry_number);
    entrant->finished++;
    entrant->solver_wins += attempt->solver == MS_SOLVER_WON;
    entrant->in_play--;
    while (ms_kept_attempt_is_finished(ms_attempt_at(entrant, entrant->finished_in_row + 1)))
        entrant->finished_in_row++;
}

static void remove_entrant(ms_challenge *challenge, uint32_t entry_number) {
    ms_entrant *entrant = ms_entrant_at(challenge, entry_number);
    ms_order_remove(challenge, entry_number);
    entrant->removed = true;
}

void ms_challenge_apply(ms_challenge *challenge, const ms_event *event, void *block) {
    challenge->bytes += block_bytes(challenge, event);
    switch (event->kind) {
    case MS_EVENT_ENTERED:
        enter(challenge, event, block);
        break;
    case MS_EVENT_LAID:
        lay(challenge, event, block);
        break;
    case MS_EVENT_DEALT:
        deal(challenge, event);
        break;
    case MS_EVENT_FINISHED:
        finish(challenge, event);
        break;
    case MS_EVENT_REMOVED:
        remove_entrant(challenge, event->entry_number);
        break;
    case MS_EVENT_CLOSED:
        challenge->closed_early = true;
        challenge->closes_at = event->at;
        break;
    case MS_EVENT_SETTLED:
        challenge->settled = true;
        break;
    }
}

ms_result ms_challenge_play(ms_challenge *challenge, const ms_event *event) {
    const ms_result result = ms_challenge_check(challenge, event);
    void *block = NULL;
    if (result != MS_OK)
        return result;
    if (!ms_challenge_prepare(challenge, event, &block))
        return MS_NO_MEMORY;
    ms_challenge_apply(challenge, event, block);
    return MS_OK;
}
