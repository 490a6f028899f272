/* Parses the address of a Redis server. */
#include "journal/redis/address.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"

enum {
    LAST_PORT = 65535
};

/* Decodes escapes such as %40. A '%' without two hexadecimal digits after it stands for itself, so
 * that a password that was pasted in unescaped still works. */
static bool decode(const char *text, const char *end, ms_redis_credential *credential) {
    while (text < end) {
        if (credential->size == sizeof credential->bytes)
            return false;
        char byte = *text++;
        if (byte == '%' && end - text >= 2 && isxdigit((unsigned char)text[0]) &&
            isxdigit((unsigned char)text[1])) {
            const char digits[] = {text[0], text[1], '\0'};
            byte = (char)strtol(digits, NULL, 16);
            text += 2;
        }
        credential->bytes[credential->size++] = byte;
    }
    return true;
}

static bool take_credentials(const char **text, ms_redis_address *address) {
    const char *start = *text;
    const char *end = strrchr(start, '@');
    if (!end)
        return true;
    *text = end + 1;
    const char *colon = memchr(start, ':', (size_t)(end - start));
    if (!colon)
        return decode(start, end, &address->password);
    return decode(start, colon, &address->user) && decode(colon + 1, end, &address->password);
}

static bool skip(const char **text, char expected) {
    if (**text != expected)
        return false;
    ++*text;
    return true;
}

/* Copies a run of one or more `allowed` characters. */
static bool take(const char **text, const char *allowed, char *out, size_t out_size) {
    const size_t length = strspn(*text, allowed);
    if (length == 0 || length >= out_size)
        return false;
    memcpy(out, *text, length);
    out[length] = '\0';
    *text += length;
    return true;
}

static bool take_host(const char **text, ms_redis_address *address) {
    if (!skip(text, '['))
        return take(text, NAME_CHARACTERS, address->host, sizeof address->host);
    return take(text, NAME_CHARACTERS ":%", address->host, sizeof address->host) && skip(text, ']');
}

static bool take_port(const char **text, ms_redis_address *address) {
    if (!take(text, DIGITS, address->port, sizeof address->port))
        return false;
    const long port = strtol(address->port, NULL, 10);
    return port >= 1 && port <= LAST_PORT;
}

const char *ms_redis_address_parse(const char *text, ms_redis_address *address) {
    *address = (ms_redis_address){.port = "6379", .database = "0"};
    if (!take_credentials(&text, address))
        return "its user or password is longer than 1024 bytes";
    if (!take_host(&text, address))
        return "its host must be a name, an IPv4 address, or an IPv6 address in brackets";
    if (skip(&text, ':') && !take_port(&text, address))
        return "its port must be a number from 1 to 65535";
    if (skip(&text, '/') && *text && *text != '?' &&
        !take(&text, DIGITS, address->database, sizeof address->database))
        return "its database must be a number";
    (void)skip(&text, '/');
    if (*text == '?')
        return "it takes no options, so leave out the ? and what follows it";
    if (*text)
        return "after its // it must have the form [USER:PASSWORD@]HOST:PORT[/DB]";

    const bool bracketed = strchr(address->host, ':') != NULL;
    (void)snprintf(address->name, sizeof address->name, "Redis at %s%s%s:%s", bracketed ? "[" : "",
                   address->host, bracketed ? "]" : "", address->port);
    return NULL;
}
