/* Parses, prints and compares IP addresses and networks. */
#include "minesweeper/address.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    IPV4_OFFSET = 12
};

static ms_address from_ipv4(const struct in_addr *ipv4) {
    ms_address address = {0};
    memset(&address.s6_addr[IPV4_OFFSET - 2], 0xff, 2);
    memcpy(&address.s6_addr[IPV4_OFFSET], ipv4, sizeof *ipv4);
    return address;
}

bool ms_address_parse(const char *text, size_t length, ms_address *address) {
    char copy[INET6_ADDRSTRLEN + sizeof "[]:65535"];
    if (length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';

    char *bracket = strchr(copy, ']');
    if (copy[0] == '[' && bracket) {
        *bracket = '\0';
        return inet_pton(AF_INET6, copy + 1, address) == 1;
    }
    if (inet_pton(AF_INET6, copy, address) == 1)
        return true;

    struct in_addr ipv4;
    copy[strcspn(copy, ":")] = '\0';
    if (inet_pton(AF_INET, copy, &ipv4) != 1)
        return false;
    *address = from_ipv4(&ipv4);
    return true;
}

ms_address ms_address_from_socket(const struct sockaddr *socket_address) {
    if (socket_address->sa_family == AF_INET)
        return from_ipv4(&((const struct sockaddr_in *)socket_address)->sin_addr);
    return ((const struct sockaddr_in6 *)socket_address)->sin6_addr;
}

void ms_address_format(const ms_address *address, char text[INET6_ADDRSTRLEN]) {
    if (IN6_IS_ADDR_V4MAPPED(address))
        inet_ntop(AF_INET, &address->s6_addr[IPV4_OFFSET], text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, address, text, INET6_ADDRSTRLEN);
}

bool ms_address_is_loopback(const ms_address *address) {
    return IN6_IS_ADDR_LOOPBACK(address) ||
           (IN6_IS_ADDR_V4MAPPED(address) && address->s6_addr[IPV4_OFFSET] == 127);
}

uint64_t ms_address_client_key(const ms_address *address) {
    uint64_t key;
    memcpy(&key, &address->s6_addr[IN6_IS_ADDR_V4MAPPED(address) ? 8 : 0], sizeof key);
    return key;
}

bool ms_address_parse_network(const char *text, ms_network *network) {
    const size_t length = strcspn(text, "/");
    network->prefix_bits = 128;
    if (!ms_address_parse(text, length, &network->address))
        return false;
    if (text[length] == '\0')
        return true;

    const char *digits = &text[length + 1];
    const unsigned implied = memchr(text, ':', length) ? 0 : 8 * IPV4_OFFSET;
    char *end;
    const unsigned long bits = strtoul(digits, &end, 10);
    network->prefix_bits = implied + (unsigned)bits;
    return isdigit((unsigned char)*digits) && *end == '\0' && bits <= 128 - implied;
}

bool ms_address_in_network(const ms_address *address, const ms_network *network) {
    const uint8_t *a = address->s6_addr;
    const uint8_t *b = network->address.s6_addr;
    const unsigned whole = network->prefix_bits / 8;
    const unsigned rest = network->prefix_bits % 8;
    return memcmp(a, b, whole) == 0 && (rest == 0 || (a[whole] ^ b[whole]) >> (8 - rest) == 0);
}
