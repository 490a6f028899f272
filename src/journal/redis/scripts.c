/* The text of the Lua scripts that Redis runs for the journal. */
#include "journal/redis/scripts.h"

/* Makes a string of a macro's value. It takes two steps, since # alone would quote its name. */
#define QUOTE(text) #text
#define VALUE_OF(macro) QUOTE(macro)

// clang-format off
#define CONSTANTS                                                                                  \
    "local DONE, NO_CHAIN, CONFLICT, DAMAGED, NEWER_FORMAT, EXISTS = 0, 1, 2, 3, 4, 5\n"           \
    "local HEADER_SIZE = " VALUE_OF(MS_REDIS_HEADER_SIZE) "\n"                                     \
    "local ELEMENT_FORMAT = " VALUE_OF(MS_REDIS_ELEMENT_FORMAT) "\n"                               \
    "local KEYS_FORMAT = " VALUE_OF(MS_REDIS_KEYS_FORMAT) "\n"                                     \
    "local key = KEYS[1]\n"
// clang-format on

/* Sets `head` to the header of the chain's last element, or ends the script. */
#define FIND_HEAD                                                                                  \
    CONSTANTS                                                                                      \
    "local last = redis.call('LINDEX', key, -1)\n"                                                 \
    "if not last then return NO_CHAIN end\n"                                                       \
    "if (last:byte() or 0) > ELEMENT_FORMAT then return NEWER_FORMAT end\n"                        \
    "local head = last:sub(1, HEADER_SIZE)\n"

#define PUSH_RECORD                                                                                \
    "redis.call('RPUSH', key, ARGV[1] .. ARGV[2])\n"                                               \
    "if ARGV[3] ~= '' then redis.call('PEXPIRE', key, ARGV[3]) end\n"

static const char create[] =
    CONSTANTS "if redis.call('LLEN', key) > 0 then return EXISTS end\n" PUSH_RECORD "return DONE\n";

/* The last element may be of an earlier format, so only the positions in the two headers are
 * compared. No format is 0: the read that follows a conflict reports such an element as damaged. */
static const char append[] = FIND_HEAD
    "if head:byte() == 0 or head:sub(2) ~= ARGV[4]:sub(2) then return CONFLICT end\n" PUSH_RECORD
    "redis.call('PUBLISH', key, ARGV[5])\n"
    "return DONE\n";

/* Finds the first element that is wanted by binary search, and answers with a slice of the list
 * from there. Each element raises the version by at least one, which narrows the range to search;
 * in a game with no batches it leaves just one candidate. A slice ends after 512 elements, or with
 * the one that takes it past 128 KiB. */
static const char read_slice[] =
    FIND_HEAD "local function version(element)\n"
              "  return #element < HEADER_SIZE and 0 or (struct.unpack('>I4', element, 2))\n"
              "end\n"
              "if #head < HEADER_SIZE then return DAMAGED end\n"
              "local from, newest = tonumber(ARGV[1]), version(head)\n"
              "if from > newest then return {head} end\n"
              "if from == newest then return {head, last} end\n"
              "local top = redis.call('LLEN', key) - 1\n"
              "local low, high = math.max(0, top - (newest - from)), math.min(top, from)\n"
              "while low < high do\n"
              "  local middle = math.floor((low + high) / 2)\n"
              "  if version(redis.call('LINDEX', key, middle)) < from then low = middle + 1\n"
              "  else high = middle end\n"
              "end\n"
              "local slice, size = {head}, 0\n"
              "for first = low, math.min(top, low + 511), 16 do\n"
              "  for _, element in ipairs(redis.call('LRANGE', key, first, first + 15)) do\n"
              "    slice[#slice + 1], size = element, size + #element\n"
              "    if size > 131072 then return slice end\n"
              "  end\n"
              "end\n"
              "return slice\n";

static const char remove_chain[] = FIND_HEAD "redis.call('DEL', key)\n"
                                             "redis.call('PUBLISH', key, ARGV[1])\n"
                                             "return DONE\n";

/* PEXPIRE deletes a key whose time has come. */
static const char keep_games[] =
    CONSTANTS "for _, game in ipairs(KEYS) do\n"
              "  redis.call('PEXPIRE', game, ARGV[1])\n"
              "  if tonumber(ARGV[1]) <= 0 then redis.call('PUBLISH', game, ARGV[2]) end\n"
              "end\n"
              "return DONE\n";

/* SET NX serves as a trial write: a Redis that is full or read-only refuses it, even where it would
 * change nothing. */
static const char check[] =
    CONSTANTS "local format = tonumber(redis.call('GET', key) or KEYS_FORMAT)\n"
              "if not (format and format >= 1 and format <= KEYS_FORMAT) then\n"
              "  return NEWER_FORMAT\n"
              "end\n"
              "redis.call('SET', key, KEYS_FORMAT, 'NX')\n"
              "redis.call('PUBLISH', key, '')\n"
              "return DONE\n";

/* It writes only where it must, so a full Redis still gives the key that it has. A value of the
 * wrong type or length is of no use as a key, and counts as none. */
static const char agree_on_key[] =
    "local stored = redis.pcall('GET', KEYS[1])\n"
    "if type(stored) == 'string' and #stored == #ARGV[1] then return stored end\n"
    "redis.call('SET', KEYS[1], ARGV[1])\n"
    "return ARGV[1]\n";

const char *const ms_scripts[MS_SCRIPT_COUNT] = {
    [MS_SCRIPT_CREATE] = create,       [MS_SCRIPT_APPEND] = append, [MS_SCRIPT_READ] = read_slice,
    [MS_SCRIPT_REMOVE] = remove_chain, [MS_SCRIPT_CHECK] = check,   [MS_SCRIPT_KEY] = agree_on_key,
    [MS_SCRIPT_KEEP] = keep_games,
};
