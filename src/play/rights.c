/* Seals and opens ids, and derives those of rematches. rights.h shows what a sealed id holds. */
#include "minesweeper/rights.h"

#include <assert.h>
#include <nettle/siv-cmac.h>
#include <string.h>

enum {
    ID_AT = 1,
    NUMBER_AT = ID_AT + MS_ID_BYTES,
    STAMP_AT = NUMBER_AT + 4,
    SHORT_SIZE = NUMBER_AT,
    ENTRY_SIZE = STAMP_AT + 4,
    MAX_SEALED_SIZE = SIV_DIGEST_SIZE + ENTRY_SIZE,
};

static_assert(2 * MAX_SEALED_SIZE == MS_MAX_ID_LENGTH, "an entry's id is the longest");
static_assert(MS_JOURNAL_KEY_BYTES == SIV_CMAC_AES128_KEY_SIZE, "the key is the cipher's");

/* SIV stays safe under a fixed nonce. Each use of the key has its own, so that the id of a rematch
 * can never be a part of a sealed id. */
static const uint8_t sealing_nonce[] = {'s'};
static const uint8_t rematch_nonce[] = {'r'};

static bool set_key(ms_store *store, struct siv_cmac_aes128_ctx *cipher) {
    uint8_t key[MS_JOURNAL_KEY_BYTES];
    if (!ms_store_key(store, key))
        return false;
    siv_cmac_aes128_set_key(cipher, key);
    return true;
}

static void put_number(uint8_t *bytes, uint32_t number) {
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint32_t number_at(const uint8_t *bytes) {
    uint32_t number = 0;
    for (unsigned i = 0; i < 4; i++)
        number |= (uint32_t)bytes[i] << 8 * i;
    return number;
}

bool ms_grant_format(ms_store *store, const ms_grant *grant, char text[MS_ID_TEXT_SIZE]) {
    if (grant->right == MS_RIGHT_PLAY || grant->right == MS_RIGHT_VISIT) {
        ms_id_format(&grant->id, text);
        return true;
    }
    struct siv_cmac_aes128_ctx cipher;
    if (!set_key(store, &cipher))
        return false;

    uint8_t plain[ENTRY_SIZE] = {(uint8_t)grant->right};
    memcpy(&plain[ID_AT], grant->id.bytes, MS_ID_BYTES);
    put_number(&plain[NUMBER_AT], grant->entry_number);
    put_number(&plain[STAMP_AT], grant->stamp);
    const size_t size =
        (size_t)SIV_DIGEST_SIZE + (grant->right == MS_RIGHT_ENTRY ? ENTRY_SIZE : SHORT_SIZE);
    uint8_t sealed[MAX_SEALED_SIZE];
    siv_cmac_aes128_encrypt_message(&cipher, sizeof sealing_nonce, sealing_nonce, 0, NULL, size,
                                    sealed, plain);
    ms_hex_format(sealed, size, text);
    return true;
}

static ms_result unseal(ms_store *store, const char *text, size_t length, ms_grant *grant) {
    const size_t size = length / 2;
    uint8_t sealed[MAX_SEALED_SIZE];
    if ((size != SIV_DIGEST_SIZE + SHORT_SIZE && size != SIV_DIGEST_SIZE + ENTRY_SIZE) ||
        !ms_hex_parse(text, length, sealed, size))
        return MS_NOT_FOUND;
    struct siv_cmac_aes128_ctx cipher;
    if (!set_key(store, &cipher))
        return MS_UNAVAILABLE;

    uint8_t plain[ENTRY_SIZE] = {0};
    if (!siv_cmac_aes128_decrypt_message(&cipher, sizeof sealing_nonce, sealing_nonce, 0, NULL,
                                         size - SIV_DIGEST_SIZE, plain, sealed))
        return MS_NOT_FOUND;
    *grant = (ms_grant){
        .right = (ms_right)plain[0],
        .entry_number = number_at(&plain[NUMBER_AT]),
        .stamp = number_at(&plain[STAMP_AT]),
    };
    memcpy(grant->id.bytes, &plain[ID_AT], MS_ID_BYTES);
    return MS_OK;
}

ms_result ms_grant_parse(ms_store *store, const char *text, size_t length, ms_right own,
                         ms_grant *grant) {
    ms_id id;
    if (!ms_id_parse(text, length, &id))
        return unseal(store, text, length, grant);
    *grant = (ms_grant){.right = own, .id = id};
    return MS_OK;
}

/* The tag of SIV is a keyed hash of the message, and has the size of an id. */
ms_result ms_rematch_id(ms_store *store, const ms_id *first, ms_id *rematch) {
    struct siv_cmac_aes128_ctx cipher;
    if (!set_key(store, &cipher))
        return MS_UNAVAILABLE;
    uint8_t sealed[SIV_DIGEST_SIZE + MS_ID_BYTES];
    siv_cmac_aes128_encrypt_message(&cipher, sizeof rematch_nonce, rematch_nonce, 0, NULL,
                                    sizeof sealed, sealed, first->bytes);
    memcpy(rematch->bytes, sealed, MS_ID_BYTES);
    return MS_OK;
}
