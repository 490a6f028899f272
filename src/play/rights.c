/* Seals and opens ids, and derives those of rematches. rights.h shows what a sealed id holds. */
#include "minesweeper/rights.h"

#include <assert.h>
#include <nettle/siv-cmac.h>
#include <string.h>

#include "minesweeper/bytes.h"

enum {
    SHORT_SIZE = 1 + MS_ID_BYTES,
    ENTRY_SIZE = SHORT_SIZE + 4 + 4,
    MAX_SEALED_SIZE = SIV_DIGEST_SIZE + ENTRY_SIZE,
};

static_assert(2 * MAX_SEALED_SIZE == MS_MAX_ID_LENGTH, "an entry's id is the longest");
static_assert(MS_JOURNAL_KEY_BYTES == SIV_CMAC_AES128_KEY_SIZE, "the key is the cipher's");

/* SIV stays safe under a fixed nonce. Each use of the key has its own, so that the id of a rematch
 * can never be a part of a sealed id. */
static const uint8_t sealing_nonce[] = {'s'};
static const uint8_t rematch_nonce[] = {'r'};
static const uint8_t stamp_nonce[] = {'i'};

static void set_key(ms_store *store, struct siv_cmac_aes128_ctx *cipher) {
    uint8_t key[MS_JOURNAL_KEY_BYTES];
    ms_store_key(store, key);
    siv_cmac_aes128_set_key(cipher, key);
}

void ms_grant_format(ms_store *store, const ms_grant *grant, char text[MS_ID_TEXT_SIZE]) {
    if (grant->right == MS_RIGHT_PLAY || grant->right == MS_RIGHT_VISIT) {
        ms_id_format(&grant->id, text);
        return;
    }
    struct siv_cmac_aes128_ctx cipher;
    set_key(store, &cipher);

    uint8_t plain[ENTRY_SIZE];
    uint8_t *out = ms_bytes_put(plain, grant->right, 1);
    out = mempcpy(out, grant->id.bytes, MS_ID_BYTES);
    out = ms_bytes_put(out, grant->entry_number, 4);
    ms_bytes_put(out, grant->stamp, 4);
    const size_t size =
        (size_t)SIV_DIGEST_SIZE + (grant->right == MS_RIGHT_ENTRY ? ENTRY_SIZE : SHORT_SIZE);
    uint8_t sealed[MAX_SEALED_SIZE];
    siv_cmac_aes128_encrypt_message(&cipher, sizeof sealing_nonce, sealing_nonce, 0, NULL, size,
                                    sealed, plain);
    ms_hex_format(sealed, size, text);
}

static bool unseal(ms_store *store, const char *text, size_t length, ms_grant *grant) {
    const size_t size = length / 2;
    uint8_t sealed[MAX_SEALED_SIZE];
    if ((size != SIV_DIGEST_SIZE + SHORT_SIZE && size != SIV_DIGEST_SIZE + ENTRY_SIZE) ||
        !ms_hex_parse(text, length, sealed, size))
        return false;
    struct siv_cmac_aes128_ctx cipher;
    set_key(store, &cipher);

    uint8_t plain[ENTRY_SIZE] = {0};
    if (!siv_cmac_aes128_decrypt_message(&cipher, sizeof sealing_nonce, sealing_nonce, 0, NULL,
                                         size - SIV_DIGEST_SIZE, plain, sealed))
        return false;
    ms_reader in = {.next = plain, .left = sizeof plain};
    grant->right = (ms_right)ms_bytes_take(&in, 1);
    memcpy(grant->id.bytes, ms_bytes_skip(&in, MS_ID_BYTES), MS_ID_BYTES);
    grant->entry_number = (uint32_t)ms_bytes_take(&in, 4);
    grant->stamp = (uint32_t)ms_bytes_take(&in, 4);
    return true;
}

bool ms_grant_parse(ms_store *store, const char *text, size_t length, ms_right own,
                    ms_grant *grant) {
    ms_id id;
    if (!ms_id_parse(text, length, &id))
        return unseal(store, text, length, grant);
    *grant = (ms_grant){.right = own, .id = id};
    return true;
}

/* The tag of SIV is a keyed hash of the message, and has the size of an id. */
void ms_rematch_id(ms_store *store, const ms_id *first, ms_id *rematch) {
    struct siv_cmac_aes128_ctx cipher;
    set_key(store, &cipher);
    uint8_t sealed[SIV_DIGEST_SIZE + MS_ID_BYTES];
    siv_cmac_aes128_encrypt_message(&cipher, sizeof rematch_nonce, rematch_nonce, 0, NULL,
                                    sizeof sealed, sealed, first->bytes);
    memcpy(rematch->bytes, sealed, MS_ID_BYTES);
}

uint32_t ms_entry_stamp(ms_store *store, const ms_id *challenge, bool by_owner, const char *key) {
    struct siv_cmac_aes128_ctx cipher;
    set_key(store, &cipher);
    uint8_t plain[SHORT_SIZE] = {by_owner};
    memcpy(&plain[1], challenge->bytes, MS_ID_BYTES);
    uint8_t sealed[SIV_DIGEST_SIZE + SHORT_SIZE];
    siv_cmac_aes128_encrypt_message(&cipher, sizeof stamp_nonce, stamp_nonce, strlen(key),
                                    (const uint8_t *)key, sizeof sealed, sealed, plain);
    return (uint32_t)ms_bytes_take(&(ms_reader){.next = sealed, .left = sizeof sealed}, 4);
}
