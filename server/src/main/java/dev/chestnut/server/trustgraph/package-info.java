/**
 * TrustGraph's gateway, in both of its dialects. Releases between them mix the two, so each key of a request is read
 * on its own, and a client's version is never guessed.
 */
package dev.chestnut.server.trustgraph;
