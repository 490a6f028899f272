/* What every handler under /challenges needs: the challenge that the path names, who is asking, and
 * the words for what can go wrong. It is to challenges what held_game.h is to games. */
#ifndef API_HELD_CHALLENGE_H
#define API_HELD_CHALLENGE_H

#include "api/call.h"
#include "minesweeper/challenge_play.h"

/* A challenge that is kept open, for a call or for as long as its reply is being written. */
typedef struct {
    ms_store *store;
    ms_stored_challenge *stored;
    ms_viewer viewer;
} ms_held_challenge;

typedef void ms_challenge_handler(ms_call *call, ms_held_challenge *held);

/* Opens the challenge of the call's grant and runs `handler`. Then it releases the challenge,
 * unless a reply has taken it. */
void ms_with_challenge(ms_call *call, ms_challenge_handler *handler);

/* Goes on only if the challenge of the grant, and its entry if it names one, are there. */
bool ms_challenge_require_existing(ms_call *call);

ms_held_challenge ms_held_challenge_take(ms_held_challenge *held);
void ms_held_challenge_release(ms_held_challenge *held);

/* These write the id of an owner or an entrant, and the watch id of a game. The caller has checked
 * that the client may have it. */
void ms_held_challenge_id(const ms_held_challenge *held, ms_viewer holder,
                          char text[MS_ID_TEXT_SIZE]);
void ms_held_challenge_watch_id(const ms_held_challenge *held, const ms_id *game,
                                char text[MS_ID_TEXT_SIZE]);

/* As ms_call_require_ok, for a result that is about a challenge. */
bool ms_challenge_require_ok(ms_call *call, ms_result result);

bool ms_challenge_refuse_entry_number(ms_call *call, uint32_t entry_number);
bool ms_challenge_refuse_as_full(ms_call *call, const ms_challenge_settings *settings);

#endif
