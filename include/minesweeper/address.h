/* IP addresses and networks, by which the server tells clients and proxies apart. An IPv4 address
 * is held in its IPv6 form, ::ffff:192.0.2.1, so that one type serves for both. */
#ifndef MINESWEEPER_ADDRESS_H
#define MINESWEEPER_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

typedef struct in6_addr ms_address;

typedef struct {
    ms_address address;
    unsigned prefix_bits; /* Counted in the IPv6 form, so an IPv4 /8 has 104. */
} ms_network;

/* Takes the forms that proxies write: 192.0.2.1, 192.0.2.1:80, 2001:db8::1, [2001:db8::1]:80. */
bool ms_address_parse(const char *text, size_t length, ms_address *address);

ms_address ms_address_from_socket(const struct sockaddr *socket_address);
void ms_address_format(const ms_address *address, char text[INET6_ADDRSTRLEN]);
bool ms_address_is_loopback(const ms_address *address);

/* Returns the number that identifies a client: all of an IPv4 address, or the first 64 bits of an
 * IPv6 one. */
uint64_t ms_address_client_key(const ms_address *address);

/* Reads a single address, or a range such as 10.0.0.0/8. */
bool ms_address_parse_network(const char *text, ms_network *network);
bool ms_address_in_network(const ms_address *address, const ms_network *network);

#endif
