/* Turns a game's id into its Redis key, and back. */
#include "journal/redis/key.h"

#include <string.h>

static const char PREFIX[] = "minesweeper:{";

enum {
    PREFIX_LENGTH = sizeof PREFIX - 1
};

const char *ms_redis_key_format(const ms_id *id, char key[MS_REDIS_KEY_SIZE]) {
    memcpy(key, PREFIX, PREFIX_LENGTH);
    ms_id_format(id, key + PREFIX_LENGTH);
    memcpy(key + PREFIX_LENGTH + MS_ID_LENGTH, "}", sizeof "}");
    return key;
}

bool ms_redis_key_parse(const char *key, size_t length, ms_id *id) {
    return length == MS_REDIS_KEY_SIZE - 1 && ms_id_parse(key + PREFIX_LENGTH, MS_ID_LENGTH, id);
}
