/* The ranking, and the list of names in use. */
#include "challenge/order.h"

#include <string.h>

_Static_assert(MS_MAX_ENTRANTS <= UINT16_MAX, "an order holds entry numbers in 16 bits");

/* What is searched for. An entry number of 0 stands before every entrant that it ties with. */
typedef struct {
    const ms_entrant *entrant;
    uint32_t entry_number;
} key;

/* Negative where `a` comes first, and 0 for a tie. */
typedef int comparison(const ms_entrant *a, const ms_entrant *b);

static int compare_scores(const ms_entrant *a, const ms_entrant *b) {
    if (a->won != b->won)
        return a->won > b->won ? -1 : 1;
    if (a->opened != b->opened)
        return a->opened > b->opened ? -1 : 1;
    return (a->elapsed_ms > b->elapsed_ms) - (a->elapsed_ms < b->elapsed_ms);
}

static int compare_names(const ms_entrant *a, const ms_entrant *b) {
    return ms_label_compare(a->name, b->name);
}

/* How many of the first `count` in `order` come before `wanted`. */
static uint32_t place_of(const ms_challenge *challenge, const uint16_t *order, uint32_t count,
                         comparison *compare, key wanted) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const int sign = compare(ms_entrant_at(challenge, order[middle]), wanted.entrant);
        if (sign < 0 || (sign == 0 && order[middle] < wanted.entry_number))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static key key_of(const ms_challenge *challenge, uint32_t entry_number) {
    return (key){ms_entrant_at(challenge, entry_number), entry_number};
}

/* Inserts among the first `count`, and so writes over the number after them. */
static void insert(const ms_challenge *challenge, uint16_t *order, uint32_t count,
                   comparison *compare, uint32_t entry_number) {
    const uint32_t place =
        place_of(challenge, order, count, compare, key_of(challenge, entry_number));
    memmove(&order[place + 1], &order[place], (count - place) * sizeof *order);
    order[place] = (uint16_t)entry_number;
}

static void erase(const ms_challenge *challenge, uint16_t *order, comparison *compare,
                  uint32_t entry_number) {
    const uint32_t count = challenge->listed_count;
    const uint32_t place =
        place_of(challenge, order, count, compare, key_of(challenge, entry_number));
    memmove(&order[place], &order[place + 1], (count - place - 1) * sizeof *order);
}

void ms_order_add(ms_challenge *challenge, uint32_t entry_number) {
    insert(challenge, challenge->by_rank, challenge->listed_count, compare_scores, entry_number);
    insert(challenge, challenge->by_name, challenge->listed_count, compare_names, entry_number);
    challenge->listed_count++;
}

void ms_order_remove(ms_challenge *challenge, uint32_t entry_number) {
    erase(challenge, challenge->by_rank, compare_scores, entry_number);
    erase(challenge, challenge->by_name, compare_names, entry_number);
    challenge->listed_count--;
}

/* A result never makes a score worse: time is added only together with a win, which counts for
 * more. So the new place is among the places ahead of the old one. */
void ms_order_add_score(ms_challenge *challenge, uint32_t entry_number,
                        const ms_kept_attempt *game) {
    const uint32_t old_place = place_of(challenge, challenge->by_rank, challenge->listed_count,
                                        compare_scores, key_of(challenge, entry_number));
    ms_entrant *entrant = ms_entrant_at(challenge, entry_number);
    entrant->opened += game->opened;
    if (game->state == MS_ATTEMPT_WON) {
        entrant->won++;
        entrant->elapsed_ms += game->elapsed_ms;
    }
    insert(challenge, challenge->by_rank, old_place, compare_scores, entry_number);
}

uint32_t ms_challenge_find_name(const ms_challenge *challenge, ms_label name) {
    const ms_entrant wanted = {.name = name};
    const uint32_t place = place_of(challenge, challenge->by_name, challenge->listed_count,
                                    compare_names, (key){&wanted, 0});
    if (place == challenge->listed_count)
        return 0;
    const uint32_t entry_number = challenge->by_name[place];
    return compare_names(ms_entrant_at(challenge, entry_number), &wanted) == 0 ? entry_number : 0;
}

uint32_t ms_order_rank(const ms_challenge *challenge, uint32_t entry_number) {
    return 1 + place_of(challenge, challenge->by_rank, challenge->listed_count, compare_scores,
                        (key){ms_entrant_at(challenge, entry_number), 0});
}
