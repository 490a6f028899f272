/* Creating, opening, entering and closing a challenge, and what else takes a single event. */
#include <stdlib.h>
#include <string.h>

#include "minesweeper/rights.h"
#include "minesweeper/solver.h"
#include "minesweeper/system.h"
#include "play/challenges/results.h"

/* A rematch is missed only where another request's attempt to create it has just failed. */
enum {
    MAX_REMATCH_TRIES = 8
};

static ms_event entering(ms_label name, bool by_owner, int64_t now) {
    ms_event event = {MS_EVENT_ENTERED, .at = now, .name = name, .by_owner = by_owner};
    ms_system_random(&event.stamp, sizeof event.stamp);
    return event;
}

bool ms_play_choose_start(const ms_settings *game, uint32_t *start) {
    char *symbols = malloc(ms_grid_cells(game->grid));
    if (!symbols)
        return false;
    memset(symbols, MS_SYMBOL_HIDDEN, ms_grid_cells(game->grid));
    *start = ms_solver_first_choice(game, symbols).cell;
    free(symbols);
    return true;
}

static ms_result create(ms_store *store, const ms_id *id, const ms_new_challenge *wanted,
                        ms_stored_challenge **stored, uint32_t *refused, size_t *added) {
    const int64_t now = ms_system_wall_ms();
    ms_challenge *challenge = ms_challenge_new(&wanted->settings, now);
    if (!challenge)
        return MS_NO_MEMORY;

    ms_result result = MS_OK;
    const uint32_t given = wanted->settings.given_boards ? wanted->settings.boards : 0;
    for (uint32_t i = 0; result == MS_OK && i < given; i++) {
        const ms_event event = {MS_EVENT_LAID, .at = now, .board_number = i + 1,
                                .mines = wanted->given[i].mines, .start = wanted->given[i].start};
        result = ms_challenge_play(challenge, &event);
    }
    for (uint32_t i = 0; result == MS_OK && i < wanted->name_count; i++) {
        const ms_event event = entering(wanted->names[i], true, now);
        result = ms_challenge_play(challenge, &event);
        *refused = i;
    }
    if (result == MS_OK)
        return ms_store_create_challenge(store, id, challenge, now, stored, added);
    ms_challenge_free(challenge);
    return result;
}

ms_result ms_play_create_challenge(ms_store *store, const ms_new_challenge *wanted,
                                   ms_stored_challenge **stored, uint32_t *refused, size_t *added) {
    ms_id id;
    ms_system_random(&id, sizeof id);
    return create(store, &id, wanted, stored, refused, added);
}

ms_result ms_play_open_challenge(ms_store *store, const ms_id *id, ms_viewer viewer,
                                 ms_stored_challenge **stored) {
    const int64_t now = ms_system_wall_ms();
    ms_stored_challenge *opened = NULL;
    const ms_result result = ms_store_open_challenge(store, id, MS_TO_READ, now, &opened);
    if (result != MS_OK)
        return result;

    const bool known = ms_challenge_knows(ms_stored_challenge_lock(opened), viewer);
    ms_stored_challenge_unlock(opened);
    if (!known) {
        ms_store_release_challenge(store, opened);
        return MS_NO_ENTRANT;
    }
    ms_results_search(store, opened, now);
    *stored = opened;
    return MS_OK;
}

/* False unless the challenge has an entrant with the event's name and stamp. */
static bool find_entrant(ms_stored_challenge *stored, const ms_event *event, ms_viewer *entrant) {
    const ms_challenge *challenge = ms_stored_challenge_lock(stored);
    *entrant = (ms_viewer){.entry_number = ms_challenge_find_name(challenge, event->name),
                           .stamp = event->stamp};
    const bool found = entrant->entry_number > 0 && ms_challenge_knows(challenge, *entrant);
    ms_stored_challenge_unlock(stored);
    return found;
}

ms_result ms_play_enter(ms_store *store, ms_stored_challenge *stored, ms_viewer viewer,
                        ms_new_entry wanted, ms_viewer *entrant, size_t *added) {
    if (!viewer.owner && !ms_stored_challenge_settings(stored)->open_entry)
        return MS_ENTRY_NOT_OPEN;
    ms_event event = entering(wanted.name, viewer.owner, ms_system_wall_ms());
    if (wanted.idempotency_key)
        event.stamp = ms_entry_stamp(store, ms_stored_challenge_id(stored), viewer.owner,
                                     wanted.idempotency_key);
    const ms_result result = ms_store_change_challenge(store, stored, &event, event.at, added);
    if (find_entrant(stored, &event, entrant))
        return result == MS_OK ? MS_OK : MS_EXISTS;
    return result == MS_OK ? MS_NO_ENTRANT : result;
}

ms_result ms_play_close_challenge(ms_store *store, ms_stored_challenge *stored) {
    const ms_event event = {MS_EVENT_CLOSED, .at = ms_system_wall_ms()};
    const ms_result result = ms_store_change_challenge(store, stored, &event, event.at, NULL);
    if (result == MS_OK)
        ms_results_search(store, stored, event.at);
    return result == MS_CHALLENGE_CLOSED ? MS_OK : result;
}

ms_result ms_play_remove_entrant(ms_store *store, ms_stored_challenge *stored,
                                 uint32_t entry_number) {
    const ms_event event = {MS_EVENT_REMOVED, .at = ms_system_wall_ms(),
                            .entry_number = entry_number};
    return ms_store_change_challenge(store, stored, &event, event.at, NULL);
}

ms_result ms_play_rematch_challenge(ms_store *store, const ms_stored_challenge *first,
                                    const ms_id *rematch_id, ms_stored_challenge **rematch,
                                    bool *is_new, size_t *added) {
    ms_new_challenge wanted = {.settings = *ms_stored_challenge_settings(first)};
    wanted.settings.given_boards = false;
    wanted.settings.open_entry = true;
    *is_new = false;
    for (int tries = 0; tries < MAX_REMATCH_TRIES; tries++) {
        ms_result result = ms_play_open_challenge(store, rematch_id, (ms_viewer){0}, rematch);
        if (result != MS_NOT_FOUND)
            return result;
        uint32_t refused = 0;
        result = create(store, rematch_id, &wanted, rematch, &refused, added);
        *is_new = result == MS_OK;
        if (result != MS_EXISTS)
            return result;
    }
    return MS_BUSY;
}
