/* The replies that show one game: the whole of it, or the outcome of some moves. Each takes the
 * call's open game over. Those that follow a move need no allocation and cannot fail, so a recorded
 * move is always answered. */
#ifndef API_GAME_REPLY_H
#define API_GAME_REPLY_H

#include "api/call.h"
#include "api/request/format.h"

/* Answers with the game as it stands now. */
void ms_answer_game(ms_call *call, unsigned status, ms_format format);

/* The same, but as text the board is followed by `footer`, which the reply frees. */
void ms_answer_game_with_footer(ms_call *call, unsigned status, ms_format format, char *footer);

/* Answers with the game as it was after move `version`. It may answer with a problem instead. */
void ms_answer_earlier_game(ms_call *call, ms_format format, uint32_t version);

/* Answers with an Outcome, which has the board after the moves if ?board=true asks for it, or with
 * that board as text. `says_applied` adds the
 * member that tells how many moves of a batch were made. */
void ms_answer_outcome(ms_call *call, ms_format format, const ms_batch *batch,
                       const ms_batch_outcome *outcome, bool says_applied);

/* Once the JSON of one of these replies has been read to its end, this starts the body again as
 * text, of the same version. Returns the game's own id, which lasts as long as the reply. */
const ms_id *ms_answer_again_as_text(ms_call *call);

#endif
