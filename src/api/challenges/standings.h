/* The replies that show a challenge with its standings, or one entry.
 *
 * Ranks change with every result, so the rows of a reply are copied at one moment, and none is lost
 * or repeated however slowly it is read. The memory for them is taken before the handler changes
 * anything, so that a change that was made can always be answered:
 *
 *     if (ms_standings_prepare(call, &query) && ... change the challenge ...)
 *         ms_answer_standings(call, 200, &held); */
#ifndef API_STANDINGS_H
#define API_STANDINGS_H

#include "api/challenges/held_challenge.h"
#include "api/challenges/table_query.h"

/* The response keeps the memory, and gives it back if a problem is answered instead. */
bool ms_standings_prepare(ms_call *call, const ms_table_query *query);

/* Answers with what the holder of the challenge may see, and takes the challenge over. */
void ms_answer_standings(ms_call *call, unsigned status, ms_held_challenge *held);

/* Answers with one entry, as its own id shows it. */
void ms_answer_entry(ms_call *call, unsigned status, const ms_held_challenge *held,
                     ms_viewer entrant);

#endif
