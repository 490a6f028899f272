/* Turns a chain's name into its Redis key, and a game's key back into its id. */
#include "journal/redis/key.h"

#include <string.h>

static const char *const prefixes[MS_CHAIN_KIND_COUNT] = {
    [MS_CHAIN_GAME] = "minesweeper:{",
    [MS_CHAIN_CHALLENGE] = "minesweeper:challenge:{",
};

const char *ms_redis_key_format(const ms_chain *chain, char key[MS_REDIS_KEY_SIZE]) {
    char *id = stpcpy(key, prefixes[chain->kind]);
    ms_id_format(&chain->id, id);
    memcpy(id + MS_ID_LENGTH, "}", sizeof "}");
    return key;
}

bool ms_redis_key_parse(const char *key, size_t length, ms_id *id) {
    const size_t prefix = strlen(prefixes[MS_CHAIN_GAME]);
    return length == prefix + MS_ID_LENGTH + 1 && ms_id_parse(key + prefix, MS_ID_LENGTH, id);
}
