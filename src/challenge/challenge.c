/* Making and freeing a challenge, and finding its entrants, attempts and boards. */
#include <stdlib.h>
#include <string.h>

#include "challenge/state.h"

ms_challenge *ms_challenge_new(const ms_challenge_settings *settings, int64_t now) {
    const size_t size = sizeof(ms_challenge) + settings->title.length + 1;
    ms_challenge *challenge = calloc(1, size);
    if (!challenge)
        return NULL;

    if (settings->title.length > 0)
        memcpy(challenge->title, settings->title.text, settings->title.length);
    challenge->settings = *settings;
    challenge->settings.title.text = challenge->title;
    challenge->boards.item_size = sizeof(ms_laid_board);
    challenge->created_at = now;
    challenge->closes_at = now + (int64_t)settings->duration_seconds * 1000;
    challenge->bytes = size + (size_t)5 * MS_BLOCK_OVERHEAD; /* Itself, and its four arrays. */
    return challenge;
}

void ms_challenge_free(ms_challenge *challenge) {
    if (!challenge)
        return;
    for (uint32_t i = 0; i < challenge->entrant_count; i++) {
        free(challenge->entrants[i]->attempts.items);
        free(challenge->entrants[i]);
    }
    ms_laid_board *boards = challenge->boards.items;
    for (uint32_t i = 0; i < challenge->boards.count; i++)
        free(boards[i].mines);
    free(boards);
    free((void *)challenge->entrants);
    free(challenge->by_rank);
    free(challenge->by_name);
    free(challenge);
}

size_t ms_challenge_bytes(const ms_challenge *challenge) {
    return challenge->bytes;
}

const ms_challenge_settings *ms_challenge_settings_of(const ms_challenge *challenge) {
    return &challenge->settings;
}

/* Once it is settled it stays closed, also for a server whose clock is behind. */
ms_challenge_summary ms_challenge_summarise(const ms_challenge *challenge, int64_t now) {
    return (ms_challenge_summary){
        .created_at = challenge->created_at,
        .closes_at = challenge->closes_at,
        .closed = challenge->closed_early || challenge->settled || now >= challenge->closes_at,
        .settled = challenge->settled,
        .entry_count = challenge->listed_count,
    };
}

int64_t ms_challenge_kept_until(const ms_challenge *challenge, const ms_event *next) {
    const bool closes = next && next->kind == MS_EVENT_CLOSED;
    return (closes ? next->at : challenge->closes_at) + (int64_t)MS_CHALLENGE_KEPT_SECONDS * 1000;
}

bool ms_challenge_has_entrant(const ms_challenge *challenge, uint32_t entry_number) {
    return entry_number >= 1 && entry_number <= challenge->entrant_count &&
           !ms_entrant_at(challenge, entry_number)->removed;
}

bool ms_challenge_knows(const ms_challenge *challenge, ms_viewer viewer) {
    return viewer.entry_number == 0 ||
           (ms_challenge_has_entrant(challenge, viewer.entry_number) &&
            ms_entrant_at(challenge, viewer.entry_number)->stamp == viewer.stamp);
}

static ms_attempt describe(uint32_t entry_number, const ms_kept_attempt *kept) {
    return (ms_attempt){entry_number, kept->board_number, (ms_attempt_state)kept->state,
                        kept->game};
}

bool ms_challenge_attempt(const ms_challenge *challenge, uint32_t entry_number,
                          uint32_t board_number, ms_attempt *attempt) {
    if (!ms_challenge_has_entrant(challenge, entry_number))
        return false;
    const ms_entrant *entrant = ms_entrant_at(challenge, entry_number);
    if (board_number == 0)
        board_number = entrant->finished_in_row + 1;
    if (board_number > challenge->settings.boards)
        return false;

    const ms_kept_attempt *kept = ms_attempt_at(entrant, board_number);
    *attempt = kept ? describe(entry_number, kept)
                    : (ms_attempt){entry_number, board_number, .state = MS_ATTEMPT_NOT_DEALT};
    return true;
}

const ms_kept_attempt *ms_challenge_step(const ms_challenge *challenge, uint32_t *place) {
    const uint32_t boards = challenge->settings.boards;
    const uint32_t entrants_before = *place / boards;
    const ms_kept_attempt *attempt = ms_board_list_find_from(
        &ms_entrant_at(challenge, entrants_before + 1)->attempts, *place % boards + 1);
    *place = entrants_before * boards + (attempt ? attempt->board_number : boards);
    return attempt;
}

bool ms_challenge_next_dealt(const ms_challenge *challenge, uint32_t *place, ms_attempt *attempt) {
    const uint32_t boards = challenge->settings.boards;
    while (*place < challenge->entrant_count * boards) {
        const uint32_t entry_number = *place / boards + 1;
        const ms_kept_attempt *kept = ms_challenge_step(challenge, place);
        if (kept) {
            *attempt = describe(entry_number, kept);
            return true;
        }
    }
    return false;
}

bool ms_challenge_next_in_play(const ms_challenge *challenge, uint32_t *place,
                               ms_attempt *attempt) {
    while (ms_challenge_next_dealt(challenge, place, attempt)) {
        if (attempt->state == MS_ATTEMPT_IN_PLAY &&
            ms_challenge_has_entrant(challenge, attempt->entry_number))
            return true;
    }
    return false;
}

bool ms_challenge_board_from(const ms_challenge *challenge, uint32_t board_number,
                             ms_shared_board *board) {
    const ms_laid_board *laid = ms_board_list_find_from(&challenge->boards, board_number);
    if (laid)
        *board = (ms_shared_board){laid->board_number, laid->start, laid->mines,
                                   (ms_solver_outcome)laid->solver, laid->solver_has_played};
    return laid != NULL;
}
