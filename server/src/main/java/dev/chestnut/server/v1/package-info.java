/** Chestnut's own HTTP API, which {@code openapi.json} describes. */
package dev.chestnut.server.v1;
